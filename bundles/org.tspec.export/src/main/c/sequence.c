#include "sequence.h"

Sequence *readSequence(Reader *reader, const Trace *trace, int inputCount, int signalCount, int stateCount) {
    Sequence *sequence = allocate(reader, 1, sizeof *sequence);
    if (!sequence) {
        return NULL;
    }
    *sequence = (Sequence) {.trace = trace, .firstOutput = inputCount, .firstState = signalCount};
    sequence->states = readList(reader, &sequence->stateCount, sizeof(Formula));
    for (int index = 0; index < sequence->stateCount; index++) {
        readFormula(reader, trace, &sequence->states[index]);
    }
    sequence->drives = readAssignments(reader, trace, inputCount, &sequence->driveCount);
    return expect(reader, sequence->stateCount == stateCount) ? sequence : NULL;
}

static double compute(const Sequence *sequence, Formula *formula, int row) {
    if (row == 0) {
        forgetHistory(formula);
    }
    return valueAt(formula, sequence->trace, row);
}

void runSequence(const Sequence *sequence, int row, bool hasOutputs) {
    const Column *columns = sequence->trace->columns;
    for (int index = 0; index < sequence->stateCount; index++) {
        Formula *state = &sequence->states[index];
        double *values = columns[sequence->firstState + index].values;
        bool known = hasOutputs || !readsSignal(state, sequence->firstOutput, sequence->firstState - 1);
        values[row] = known ? compute(sequence, state, row) : row > 0 ? values[row - 1] : 0;
    }
    for (int index = 0; index < sequence->driveCount; index++) {
        Assignment *drive = &sequence->drives[index];
        columns[drive->target].values[row] = compute(sequence, &drive->value, row);
    }
}
