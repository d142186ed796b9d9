#include "monitor.h"

/* The reasons not to trust a formula's value at time 0. */
typedef struct {
    Workspace workspace;
    int lastRow;
    /* A signal that it reads is not finite, or a condition is NaN at a row that counts. */
    bool undefined;
    /* It could hold without having been put to the test. */
    bool vacuous;
    /* One of its measures has no value to speak of. */
    bool unmeasured;
} Validity;

static void checkDefined(Validity *validity, const Formula *formula, int from, int to) {
    for (int row = from; row <= to; row++) {
        validity->undefined |= isnan(valueAt(formula, validity->workspace.trace, row)) != 0;
    }
}

/* Takes the measures, innermost first, and checks the signals. */
static void takeMeasures(Validity *validity, Formula *formula) {
    for (int index = 0; index < formula->operandCount; index++) {
        takeMeasures(validity, &formula->operands[index]);
    }
    if (formula->kind == SIGNAL) {
        for (int row = 0; row <= validity->lastRow; row++) {
            validity->undefined |= !isfinite(valueAt(formula, validity->workspace.trace, row));
        }
    } else if (formula->kind == MEASURE) {
        formula->measured = measure(formula, validity->workspace.trace);
        validity->vacuous |= formula->measured.doubtful;
        validity->unmeasured |= !formula->measured.evident;
    }
}

/* The formula may have been judged on other outputs before. */
static void prepare(Validity *validity, Formula *formula) {
    forgetHistory(formula);
    takeMeasures(validity, formula);
}

static void inspect(Validity *validity, const Formula *formula, int from, int to);

static void inspectWithin(Validity *validity, Window window, const Formula *operand, int from, int to) {
    if (window.missesGrid) {
        validity->vacuous = true;
    } else {
        inspect(validity, operand, from + window.first, to + window.last);
    }
}

static void inspectGuard(Validity *validity, const Formula *guard, int from, int to) {
    const Formula *trigger = guard->operands, *response = &guard->operands[1];
    inspect(validity, trigger, from, to);
    const double *holds = interpret(trigger, TRUTH, validity->workspace);
    for (int row = from; row <= to; row++) {
        if (response->temporal && holds[row] > 0) {
            inspect(validity, response, row, to);
            return;
        }
        if (!response->temporal && holds[row] >= 0) {
            checkDefined(validity, response, row, row);
        }
    }
}

/* Looks at all that the formula's values in some rows depend on. */
static void inspect(Validity *validity, const Formula *formula, int from, int to) {
    const Formula *operands = formula->operands;
    from = higher(from, 0);
    to = lower(to, validity->lastRow);
    if (from > to) {
        return;
    }
    if (!formula->temporal) {
        checkDefined(validity, formula, from, to);
        return;
    }
    switch (formula->kind) {
    case WITHIN:
        inspectWithin(validity, formula->window, operands, from, to);
        break;
    case REACH:
        /* The left side need not hold at the far edge. */
        inspect(validity, operands, from + lower(0, formula->window.first + 1),
                to + higher(0, formula->window.last - 1));
        inspectWithin(validity, formula->window, &operands[1], from, to);
        break;
    case GUARD:
        inspectGuard(validity, formula, from, to);
        break;
    case MATCHES:
        checkDefined(validity, operands, from, to);
        if (!formula->band.recorded) {
            checkDefined(validity, &operands[1], from, to);
        }
        validity->vacuous |= formula->band.outlastsRun;
        break;
    case LITERAL: case TIME: case SIGNAL: case COLUMN: case MEASURE: case ARITHMETIC: case TIME_ARITHMETIC:
    case COMPARISON: case CALL: case LOOKUP: case NOT: case AND: case OR: case CHOICE:
        for (int index = 0; index < formula->operandCount; index++) {
            inspect(validity, &operands[index], from, to);
        }
    }
}

int readRequirement(Reader *reader, const Trace *trace, Requirement *requirement) {
    requirement->name = readText(reader);
    readFormula(reader, trace, &requirement->formula);
    int height = requirement->formula.height;
    requirement->preconditions = readList(reader, &requirement->preconditionCount, sizeof(Formula));
    for (int index = 0; index < requirement->preconditionCount; index++) {
        readFormula(reader, trace, &requirement->preconditions[index]);
        height = higher(height, requirement->preconditions[index].height);
    }
    if (readFlag(reader) && (requirement->relaxed = allocate(reader, 1, sizeof(Formula)))) {
        readFormula(reader, trace, requirement->relaxed);
        height = higher(height, requirement->relaxed->height);
    }
    return height;
}

Judgement judge(Requirement *requirement, Workspace workspace) {
    Formula *formula = &requirement->formula;
    Validity validity = {.workspace = workspace, .lastRow = workspace.trace->grid.rows - 1};
    prepare(&validity, formula);
    inspect(&validity, formula, 0, 0);
    if (validity.undefined) {
        return (Judgement) {FAILED, -INFINITY};
    }
    double robustness = interpret(formula, ROBUSTNESS, workspace)[0] + 0.0;
    double holds = interpret(formula, TRUTH, workspace)[0];
    if (holds < 0) {
        return (Judgement) {FAILED, robustness};
    }
    for (int index = 0; index < requirement->preconditionCount; index++) {
        Formula *precondition = &requirement->preconditions[index];
        prepare(&validity, precondition);
        validity.vacuous |= !(interpret(precondition, TRUTH, workspace)[0] > 0);
    }
    if (holds == 0 && requirement->relaxed) {
        prepare(&validity, requirement->relaxed);
        holds = interpret(requirement->relaxed, TRUTH, workspace)[0];
    }
    if (holds > 0 && !validity.vacuous) {
        return (Judgement) {PASSED, robustness};
    }
    return (Judgement) {UNDECIDED, validity.unmeasured ? INFINITY : robustness};
}
