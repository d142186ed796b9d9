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
} Scrutiny;

static void checkDefined(Scrutiny *scrutiny, const Formula *formula, int from, int to) {
    for (int row = from; row <= to; row++) {
        scrutiny->undefined |= isnan(valueAt(formula, scrutiny->workspace.trace, row)) != 0;
    }
}

/* Takes the measures, innermost first, and checks the signals. */
static void survey(Scrutiny *scrutiny, Formula *formula) {
    for (int index = 0; index < formula->operandCount; index++) {
        survey(scrutiny, &formula->operands[index]);
    }
    if (formula->kind == SIGNAL) {
        for (int row = 0; row <= scrutiny->lastRow; row++) {
            scrutiny->undefined |= !isfinite(valueAt(formula, scrutiny->workspace.trace, row));
        }
    } else if (formula->kind == MEASURE) {
        formula->measured = measure(formula, scrutiny->workspace.trace);
        scrutiny->vacuous |= formula->measured.doubtful;
        scrutiny->unmeasured |= !formula->measured.evident;
    }
}

static void inspect(Scrutiny *scrutiny, const Formula *formula, int from, int to);

static void inspectWithin(Scrutiny *scrutiny, Window window, const Formula *operand, int from, int to) {
    if (window.missesGrid) {
        scrutiny->vacuous = true;
    } else {
        inspect(scrutiny, operand, from + window.first, to + window.last);
    }
}

static void inspectWhenever(Scrutiny *scrutiny, const Formula *whenever, int from) {
    const Formula *trigger = whenever->operands, *response = &whenever->operands[1];
    const double *holds = interpret(trigger, TRUTH, scrutiny->workspace);
    int fired = from;
    while (fired <= scrutiny->lastRow && !(holds[fired] > 0)) {
        fired++;
    }
    inspect(scrutiny, trigger, from, scrutiny->lastRow);
    if (response->temporal || trigger->temporal) {
        inspect(scrutiny, response, response->temporal ? fired : from, scrutiny->lastRow);
        return;
    }
    for (int row = from; row <= scrutiny->lastRow; row++) {
        if (valueAt(trigger, scrutiny->workspace.trace, row) != 0) {
            checkDefined(scrutiny, response, row, row);
        }
    }
}

/* Looks at all that the formula's values in some rows depend on. */
static void inspect(Scrutiny *scrutiny, const Formula *formula, int from, int to) {
    const Formula *operands = formula->operands;
    to = lower(to, scrutiny->lastRow);
    if (from > to) {
        return;
    }
    if (!formula->temporal) {
        checkDefined(scrutiny, formula, from, to);
        return;
    }
    switch (formula->kind) {
    case ALWAYS:
    case EVENTUALLY:
        inspectWithin(scrutiny, formula->window, operands, from, to);
        break;
    case UNTIL:
        inspect(scrutiny, operands, from, to + higher(0, formula->window.last - 1));
        inspectWithin(scrutiny, formula->window, &operands[1], from, to);
        break;
    case WHENEVER:
        inspectWhenever(scrutiny, formula, from);
        break;
    case MATCHES:
        checkDefined(scrutiny, operands, from, to);
        if (!formula->band.recorded) {
            checkDefined(scrutiny, &operands[1], from, to);
        }
        scrutiny->vacuous |= formula->band.outlastsRun;
        break;
    default:
        for (int index = 0; index < formula->operandCount; index++) {
            inspect(scrutiny, &operands[index], from, to);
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
    return height;
}

Judgement judge(Requirement *requirement, Workspace workspace) {
    Formula *formula = &requirement->formula;
    Scrutiny scrutiny = {.workspace = workspace, .lastRow = workspace.trace->grid.rows - 1};
    survey(&scrutiny, formula);
    inspect(&scrutiny, formula, 0, 0);
    if (scrutiny.undefined) {
        return (Judgement) {FAILED, -INFINITY};
    }
    double robustness = interpret(formula, ROBUSTNESS, workspace)[0] + 0.0;
    double holds = interpret(formula, TRUTH, workspace)[0];
    if (holds < 0) {
        return (Judgement) {FAILED, robustness};
    }
    for (int index = 0; index < requirement->preconditionCount; index++) {
        Formula *precondition = &requirement->preconditions[index];
        survey(&scrutiny, precondition);
        scrutiny.vacuous |= !(interpret(precondition, TRUTH, workspace)[0] > 0);
    }
    if (holds > 0 && !scrutiny.vacuous) {
        return (Judgement) {PASSED, robustness};
    }
    return (Judgement) {UNDECIDED, scrutiny.unmeasured ? INFINITY : robustness};
}
