/*
 * A tester. Its variables are the system's inputs, the system's outputs, the verdict, the robustness and exactTiming.
 * The columns of its trace are those inputs and outputs, the variables of a game or the states of a sequence, and data.
 */
#include "agent.h"
#include "instance.h"
#include "sequence.h"
#include "timing.h"

typedef struct {
    Trace trace;
    int inputCount, signalCount;
    Timing timing;
    /* The outputs at the end of initialisation. */
    double *initialOutputs;
    /* Room for the outputs under another timing. */
    Column *shifted;
    int requirementCount;
    Requirement *requirements;
    Workspace workspace;
    /* What reacts to the system: one of the two, or none. */
    const Agent *agent;
    const Sequence *sequence;
    /* The inputs of the system that it drives. */
    const Assignment *drives;
    int driveCount;
    /* The play as of the latest sample, and a copy on which to try the present row. */
    Play play, trial;
    /* The importer has skipped a row. */
    bool incomplete;
    /* The importer had no outputs of the system to give in row 0, so those of row 1 stand in. */
    bool lacksFirstRow;
    /* The importer has been told that it takes the reactions late. */
    bool warned;
} Test;

static const char *wordFor(Verdict verdict) {
    return verdict == PASSED ? "passed" : verdict == FAILED ? "failed" : "undecided";
}

static double *cell(const Test *test, int signal, int row) {
    return &test->trace.columns[signal].values[row];
}

/* Row 0 of an output in the reference run. */
static double firstOutput(const Test *test, int signal) {
    return test->timing.regions[0].centre[signal - test->inputCount].values[0];
}

static void record(Test *test, const Instance *instance, int row) {
    for (int signal = test->inputCount; signal < test->signalCount; signal++) {
        *cell(test, signal, row) = instance->variables[signal].value;
    }
}

/* An agent answers the outputs of a row within that row. Until it has them, it holds its drives. */
static void updateOutputs(Instance *instance) {
    Test *test = instance->behaviour.state;
    const Play *play = &test->play;
    bool delivered = instance->sampled > 0 ? hasFreshInputs(instance) : instance->inputSet;
    bool answers = instance->phase == STEPPING && instance->row == instance->sampled
        && (delivered || test->inputCount == test->signalCount) && !(test->lacksFirstRow && instance->row == 1);
    if (test->sequence && instance->row >= instance->sampled) {
        if (answers) {
            record(test, instance, instance->row);
        }
        runSequence(test->sequence, instance->row, answers);
    } else if (test->agent && answers) {
        record(test, instance, instance->row);
        copyPlay(&test->trial, &test->play);
        react(&test->trial, instance->row);
        play = &test->trial;
    }
    for (int signal = 0; signal < test->inputCount; signal++) {
        instance->variables[signal].value = *cell(test, signal, instance->row);
    }
    for (int index = 0; test->agent && index < test->agent->driveCount; index++) {
        instance->variables[test->agent->drives[index].target].value = play->driven[index];
    }
}

/* A run on inputs that the system cannot be given is no run. A model that is not finite is broken in any case. */
static Verdict checkSignals(const Test *test, Instance *instance) {
    for (int signal = 0; signal < test->signalCount; signal++) {
        const Variable *variable = &instance->variables[signal];
        for (int row = 0; row < test->trace.grid.rows; row++) {
            double value = *cell(test, signal, row);
            if (!isfinite(value) || (!variable->isInput && !carries(variable->type, value))) {
                report(&instance->log, STATUS_WARNING, "%s is %g at %g s", variable->name, value,
                       secondsAt(test->trace.grid, row));
                return variable->isInput ? FAILED : UNDECIDED;
            }
        }
    }
    return PASSED;
}

static Judgement judgeRequirements(const Test *test, const Log *log) {
    Judgement all = {PASSED, INFINITY};
    for (int index = 0; index < test->requirementCount; index++) {
        Requirement *requirement = &test->requirements[index];
        Judgement one = judge(requirement, test->workspace);
        report(log, STATUS_OK, "%s: %s, robustness %g", requirement->name, wordFor(one.verdict), one.robustness);
        all = (Judgement) {worse(all.verdict, one.verdict), least(all.robustness, one.robustness)};
    }
    return all;
}

/* A stand-in must not decide the verdict, so the verdict must be the same with the reference run's row 0. */
static bool dependsOnFirstRow(Test *test, Verdict verdict) {
    for (int signal = test->inputCount; signal < test->signalCount; signal++) {
        *cell(test, signal, 0) = firstOutput(test, signal);
    }
    return judgeRequirements(test, &(Log) {0}).verdict != verdict;
}

/* An input that is not connected keeps its start value, on which a test must not pass. */
static Verdict checkConnections(const Test *test, Instance *instance) {
    Verdict verdict = PASSED;
    for (int signal = test->inputCount; signal < test->signalCount; signal++) {
        bool judged = false;
        for (int index = 0; index < test->requirementCount; index++) {
            judged |= readsSignal(&test->requirements[index].formula, signal, signal);
        }
        for (int index = 0; test->agent && index < test->agent->observationCount; index++) {
            judged |= readsSignal(&test->agent->observations[index].value, signal, signal);
        }
        for (int index = 0; test->sequence && index < test->sequence->stateCount; index++) {
            judged |= readsSignal(&test->sequence->states[index], signal, signal);
        }
        if (judged && !instance->variables[signal].given) {
            report(&instance->log, STATUS_WARNING, "%s was never set, so the test cannot pass; "
                   "connect it to the system's output", instance->variables[signal].name);
            verdict = UNDECIDED;
        }
    }
    return verdict;
}

static void swapColumns(Column *first, Column *second, int count) {
    for (int index = 0; index < count; index++) {
        Column kept = first[index];
        first[index] = second[index];
        second[index] = kept;
    }
}

/* The verdict on the outputs if they had arrived `delay` steps too late, or for -1 a step too early. */
static Verdict judgeWithout(Test *test, const Instance *instance, int delay) {
    Column *outputs = &test->trace.columns[test->inputCount];
    int outputCount = test->signalCount - test->inputCount, last = test->trace.grid.rows - 1;
    for (int index = 0; index < outputCount; index++) {
        for (int row = 0; row <= last; row++) {
            test->shifted[index].values[row] = row + delay < 0 && instance->inputSetInitially
                ? test->initialOutputs[index]
                : outputs[index].values[higher(0, lower(last, row + delay))];
        }
    }
    swapColumns(outputs, test->shifted, outputCount);
    Verdict verdict = judgeRequirements(test, &(Log) {0}).verdict;
    swapColumns(outputs, test->shifted, outputCount);
    return verdict;
}

/* Whether a master that steps the FMUs in another order than TSpec may have caused the verdict. */
static bool dependsOnTiming(Test *test, const Instance *instance, Verdict verdict) {
    const Timing *timing = &test->timing;
    const Column *outputs = &test->trace.columns[test->inputCount];
    if (instance->variables[test->signalCount + 2].value != 0 || isTimedExactly(timing, outputs)) {
        return false;
    }
    if (verdict != timing->verdict && isExplainedByTiming(timing, outputs)) {
        return true;
    }
    /* What reacts has acted on the outputs as they came, so they cannot be shifted afterwards. */
    for (int delay = -1; !test->agent && !test->sequence && delay <= timing->mostDelay; delay++) {
        if (delay != 0 && judgeWithout(test, instance, delay) != verdict) {
            return true;
        }
    }
    return false;
}

static void judgeRun(Test *test, Instance *instance) {
    Verdict signals = checkSignals(test, instance);
    if (signals == UNDECIDED) {
        return;
    }
    Judgement result = judgeRequirements(test, &instance->log);
    if (test->lacksFirstRow && dependsOnFirstRow(test, result.verdict)) {
        report(&instance->log, STATUS_WARNING, "the verdict depends on the outputs at the start, and is undecided");
        result.verdict = UNDECIDED;
    }
    if (test->agent) {
        Verdict game = test->lacksFirstRow && test->play.status == WRONG_START ? UNDECIDED : gameVerdict(&test->play);
        report(&instance->log, STATUS_OK, "the game: %s", wordFor(game));
        result.verdict = worse(result.verdict, game);
    }
    if (signals == PASSED && result.verdict != UNDECIDED && dependsOnTiming(test, instance, result.verdict)) {
        report(&instance->log, STATUS_WARNING, "cannot judge: the verdict depends on the order in which the master "
               "steps the FMUs; use run_with_fmpy.py, or step as wiring.json says and set exactTiming to true");
        result.verdict = UNDECIDED;
    }
    instance->variables[test->signalCount].value =
        worse(worse(result.verdict, signals), checkConnections(test, instance));
    instance->variables[test->signalCount + 1].value = result.robustness;
}

/* Some importers exchange nothing before their first step, and set every input to zero for it. */
static bool startsWithoutOutputs(const Test *test, const Instance *instance) {
    bool zeros = true, expected = true;
    for (int signal = test->inputCount; signal < test->signalCount; signal++) {
        zeros &= instance->variables[signal].value == 0;
        expected &= firstOutput(test, signal) == 0;
    }
    return zeros && !expected && !instance->read && !instance->inputSetInitially;
}

static void playRow(Test *test, Instance *instance, int row) {
    if (test->agent) {
        react(&test->play, row);
    } else if (test->sequence) {
        runSequence(test->sequence, row, true);
    }
    /* After a step that ends within the row, the importer can still get the reaction in time. */
    bool passed = instance->read && instance->row > row;
    for (int index = 0; !test->warned && passed && index < test->driveCount; index++) {
        const Variable *variable = &instance->variables[test->drives[index].target];
        if (variable->value != *cell(test, test->drives[index].target, row)) {
            test->warned = true;
            report(&instance->log, STATUS_WARNING, "%s reaches the system a step late at %g s; "
                   "step the tester by half a step before getting its outputs", variable->name,
                   secondsAt(test->trace.grid, row));
        }
    }
}

static void sample(Instance *instance, int row, bool skipped) {
    Test *test = instance->behaviour.state;
    if (skipped && !test->incomplete) {
        test->incomplete = true;
        report(&instance->log, STATUS_WARNING, "no step started at %g s, so the verdict stays undecided; "
               "step by %g s, or by a whole fraction of that", secondsAt(test->trace.grid, row),
               secondsAt(test->trace.grid, 1));
    }
    if (row == 0 && startsWithoutOutputs(test, instance)) {
        test->lacksFirstRow = true;
        report(&instance->log, STATUS_WARNING,
               "the importer gave no outputs of the system at the start; those of the next step stand in for them");
        return;
    }
    for (int taken = test->lacksFirstRow && row == 1 ? 0 : row; taken <= row; taken++) {
        record(test, instance, taken);
        playRow(test, instance, taken);
    }
    if (row == test->trace.grid.rows - 1 && !test->incomplete) {
        judgeRun(test, instance);
    }
}

static void begin(Instance *instance) {
    Test *test = instance->behaviour.state;
    for (int signal = test->inputCount; signal < test->signalCount; signal++) {
        test->initialOutputs[signal - test->inputCount] = instance->variables[signal].value;
    }
}

static Column *readColumns(Reader *reader, int rows, int *count) {
    Column *columns = readList(reader, count, sizeof *columns);
    for (int index = 0; index < *count; index++) {
        columns[index].values = readColumn(reader, &columns[index].length);
        expect(reader, columns[index].length >= rows);
    }
    return columns;
}

/* Returns the number of a game's variables, or of a sequence's states. */
static int readTrace(Reader *reader, const Instance *instance, Test *test) {
    int rows = instance->grid.rows, dataCount;
    test->timing = readTiming(reader, rows);
    int outputCount = test->timing.outputCount;
    test->initialOutputs = allocate(reader, (size_t) outputCount, sizeof(double));
    test->shifted = allocate(reader, (size_t) outputCount, sizeof(Column));
    for (int index = 0; test->shifted && index < outputCount; index++) {
        test->shifted[index] = (Column) {allocate(reader, (size_t) rows, sizeof(double)), rows};
    }
    Column *inputs = readColumns(reader, rows, &test->inputCount);
    int stateCount = readInteger(reader, 0, UINT16_MAX);
    Column *data = readColumns(reader, rows, &dataCount);
    test->signalCount = test->inputCount + outputCount;
    expect(reader, test->signalCount + 3 == instance->variableCount);
    int firstData = test->signalCount + stateCount;
    Column *columns = allocate(reader, (size_t) (firstData + dataCount), sizeof *columns);
    for (int index = 0; columns && index < firstData + dataCount; index++) {
        if (index < test->inputCount) {
            columns[index] = inputs[index];
        } else if (index < firstData) {
            columns[index] = (Column) {allocate(reader, (size_t) rows, sizeof(double)), rows};
        } else {
            columns[index] = data[index - firstData];
        }
    }
    test->trace = (Trace) {instance->grid, columns, firstData + dataCount};
    return stateCount;
}

Behaviour readTest(Reader *reader, Instance *instance) {
    Test *test = allocate(reader, 1, sizeof *test);
    if (test) {
        int stateCount = readTrace(reader, instance, test), height = 0;
        test->requirements = readList(reader, &test->requirementCount, sizeof(Requirement));
        for (int index = 0; index < test->requirementCount; index++) {
            height = higher(height, readRequirement(reader, &test->trace, &test->requirements[index]));
        }
        test->workspace = newWorkspace(reader, &test->trace, height);
        if (readFlag(reader)) {
            test->agent = readAgent(reader, &test->trace, test->inputCount, test->signalCount, stateCount);
        }
        if (test->agent) {
            test->play = newPlay(reader, test->agent);
            test->trial = newPlay(reader, test->agent);
            test->drives = test->agent->drives;
            test->driveCount = test->agent->driveCount;
        } else if (readFlag(reader)) {
            test->sequence = readSequence(reader, &test->trace, test->inputCount, test->signalCount, stateCount);
        }
        if (test->sequence) {
            test->drives = test->sequence->drives;
            test->driveCount = test->sequence->driveCount;
        }
    }
    return (Behaviour) {test, updateOutputs, sample, begin};
}
