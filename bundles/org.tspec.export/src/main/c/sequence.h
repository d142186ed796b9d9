/* A test's sequence. Each wait has a state, which is 1 from the row at which it ends, and the inputs follow from these. */
#ifndef SEQUENCE_H
#define SEQUENCE_H

#include "formula.h"

typedef struct {
    const Trace *trace;
    /* The columns of the system's outputs, from the first to just before the last. The states come right after them. */
    int firstOutput, firstState;
    int stateCount, driveCount;
    Formula *states;
    Assignment *drives;
} Sequence;

INTERNAL Sequence *readSequence(Reader *reader, const Trace *trace, int inputCount, int signalCount, int stateCount);

/*
 * Writes the states and the driven inputs of a row, which it may be given again. The rows before must be final, or else
 * it must start again at row 0. Without the outputs of the row, no wait for one of them ends.
 */
INTERNAL void runSequence(const Sequence *sequence, int row, bool hasOutputs);

#endif
