#include "temporal.h"

#define UNKNOWN 0

typedef enum { LOWEST = -1, HIGHEST = 1 } Extreme;

/* A level holds two columns while it works on its operands, and the deepest needs a few more. */
Workspace newWorkspace(Reader *reader, const Trace *trace, int height) {
    size_t rows = (size_t) trace->grid.rows;
    double *spare = allocate(reader, rows, (2 * (size_t) height + 3) * sizeof(double));
    return (Workspace) {trace, spare, allocate(reader, 2 * rows, sizeof(int))};
}

static double *take(Workspace *workspace) {
    double *column = workspace->spare;
    workspace->spare += workspace->trace->grid.rows;
    return column;
}

static double orElse(double value, double forNaN) {
    return isnan(value) ? forNaN : value;
}

/* At each row, the extreme over the rows from `first` to `last` ahead that exist and hold a number. */
static void slide(Column source, int first, int last, Extreme extreme, Workspace workspace, double *result) {
    const double *values = source.values;
    int rows = workspace.trace->grid.rows, length = lower(source.length, 2 * rows);
    /* The rows that can still be a window's extreme. */
    int *queue = workspace.queue;
    int head = 0, tail = 0, next = 0;
    for (int row = 0; row < rows; row++) {
        for (; next < length && next - row <= last; next++) {
            if (!isnan(values[next])) {
                while (tail > head && extreme * values[queue[tail - 1]] <= extreme * values[next]) {
                    tail--;
                }
                queue[tail++] = next;
            }
        }
        while (head < tail && queue[head] - row < first) {
            head++;
        }
        result[row] = head < tail ? values[queue[head]] : extreme * -INFINITY;
    }
}

/* A NaN that is left lies in a row that does not count (see monitor.c), and must not spoil the others. */
static Column withoutNaN(double *values, int rows) {
    for (int row = 0; row < rows; row++) {
        values[row] = orElse(values[row], UNKNOWN);
    }
    return (Column) {values, rows};
}

/* The lowest value is that of "at every row", the highest that of "at some row". */
static void within(Window window, Extreme extreme, double *operand, Reading reading, Workspace workspace,
        double *result) {
    int rows = workspace.trace->grid.rows;
    slide(withoutNaN(operand, rows), window.first, window.last, extreme, workspace, result);
    if (reading == TRUTH && window.bounded) {
        /* A window that holds no row decides nothing either. */
        for (int row = window.missesGrid ? 0 : rows - window.last; row < rows; row++) {
            result[row] = extreme * most(extreme * result[row], UNKNOWN);
        }
    }
}

/*
 * Left holds on the way to the window, from its near edge left holds until right does, and right holds in the window.
 * The rows are taken against the window's direction, so that the second part follows from its last value.
 */
static void reach(Window window, double *left, double *right, Reading reading, Workspace workspace, double *result) {
    int rows = workspace.trace->grid.rows;
    bool behind = window.first < 0 || window.last < 0;
    int nearest = behind ? window.last : window.first;
    double *onTheWay = take(&workspace);
    slide(withoutNaN(left, rows), behind ? nearest + 1 : 0, behind ? 0 : nearest - 1, LOWEST, workspace, onTheWay);
    within(window, HIGHEST, right, reading, workspace, result);
    double fromEdge = reading == TRUTH && (behind ? window.missesGrid : window.bounded) ? UNKNOWN : -INFINITY;
    for (int count = 0; count < rows; count++) {
        int row = behind ? count : rows - 1 - count, edge = row + nearest;
        if (edge >= 0 && edge < rows) {
            fromEdge = most(right[edge], least(left[edge], fromEdge));
        }
        result[row] = least(result[row], least(onTheWay[row], fromEdge));
    }
}

static double allowance(const Band *band, double baseline) {
    return most(band->absolute, band->relative * fabs(baseline));
}

static void matches(const Formula *formula, Reading reading, Workspace workspace, double *result) {
    const Trace *trace = workspace.trace;
    const Band *band = &formula->band;
    const Formula *expected = &formula->operands[1];
    Column baseline = {take(&workspace), trace->grid.rows};
    if (expected->kind == COLUMN) {
        baseline = trace->columns[expected->choice];
    } else {
        for (int row = 0; row < trace->grid.rows; row++) {
            baseline.values[row] = valueAt(expected, trace, row);
        }
    }
    double *low = take(&workspace), *high = take(&workspace);
    slide(baseline, -band->behind, band->ahead, LOWEST, workspace, low);
    slide(baseline, -band->behind, band->ahead, HIGHEST, workspace, high);
    for (int row = 0; row < trace->grid.rows; row++) {
        double actual = valueAt(formula->operands, trace, row);
        double margin = least(allowance(band, low[row]) - (low[row] - actual),
                              allowance(band, high[row]) - (actual - high[row]));
        if (isnan(margin) || isnan(baseline.values[row])) {
            result[row] = reading == ROBUSTNESS ? INFINITY : UNKNOWN;
        } else {
            result[row] = reading == ROBUSTNESS ? margin : margin >= 0 ? 1 : -1;
        }
    }
}

static double marginAt(const Formula *comparison, const Trace *trace, int row) {
    double left = valueAt(comparison->operands, trace, row), right = valueAt(&comparison->operands[1], trace, row);
    if (left == right) {
        return 0; /* Also for two infinities, whose difference is not a number. */
    }
    switch (comparison->choice) {
    case LESS:
    case LESS_OR_EQUAL:
        return right - left;
    case EQUAL:
        return -fabs(left - right);
    case NOT_EQUAL:
        return fabs(left - right);
    default:
        return left - right;
    }
}

static int countDoubts(const Formula *formula) {
    int count = formula->kind == MEASURE && formula->measured.doubtful;
    for (int index = 0; index < formula->operandCount; index++) {
        count += countDoubts(&formula->operands[index]);
    }
    return count;
}

/* A doubtful measure decides a comparison only if what the run shows of it is past an upper limit already. */
static bool isUndecided(const Formula *comparison, const Trace *trace) {
    int doubts = countDoubts(comparison);
    if (doubts != 1 || comparison->choice >= EQUAL) {
        return doubts > 0;
    }
    const Formula *limited = &comparison->operands[comparison->choice >= GREATER];
    bool undecided = limited->kind != MEASURE || !limited->measured.doubtful || !limited->measured.evident;
    for (int row = 0; !undecided && row < trace->grid.rows; row++) {
        undecided = valueAt(comparison, trace, row) != 0;
    }
    return undecided;
}

static void condition(const Formula *formula, Reading reading, const Trace *trace, double *result) {
    bool compares = formula->kind == COMPARISON;
    bool undecided = compares && reading == TRUTH && isUndecided(formula, trace);
    for (int row = 0; row < trace->grid.rows; row++) {
        if (compares && reading == ROBUSTNESS) {
            result[row] = marginAt(formula, trace, row);
        } else {
            result[row] = undecided ? UNKNOWN : valueAt(formula, trace, row) == 0 ? -INFINITY : INFINITY;
        }
    }
}

/* Where a NaN beside a guard would matter, the monitor has failed the formula already. */
static double connect(Extreme extreme, double left, double right) {
    return extreme * most(extreme * orElse(left, right), extreme * orElse(right, left));
}

static void evaluate(const Formula *formula, Reading reading, Workspace workspace, double *result);

static double *operand(const Formula *formula, int index, Reading reading, Workspace *workspace) {
    double *values = take(workspace);
    evaluate(&formula->operands[index], reading, *workspace, values);
    return values;
}

/* The robustness of a condition at the row before, or that of its rising edge. */
static void againstPrevious(const Formula *formula, Workspace workspace, double *result) {
    const double *now = operand(formula, 0, ROBUSTNESS, &workspace);
    for (int row = 0; row < workspace.trace->grid.rows; row++) {
        double previous = now[higher(0, row - 1)];
        result[row] = formula->choice == PREVIOUS ? previous : connect(LOWEST, now[row], -previous);
    }
}

static void evaluatePair(const Formula *formula, Reading reading, Workspace workspace, double *result) {
    int rows = workspace.trace->grid.rows, first = formula->kind == CHOICE;
    double *left = operand(formula, first, reading, &workspace);
    double *right = operand(formula, first + 1, reading, &workspace);
    if (formula->kind == REACH) {
        reach(formula->window, left, right, reading, workspace, result);
        return;
    }
    for (int row = 0; row < rows; row++) {
        if (formula->kind == CHOICE) {
            double chosen = valueAt(formula->operands, workspace.trace, row);
            result[row] = isnan(chosen) ? NAN : chosen != 0 ? left[row] : right[row];
        } else {
            double one = formula->kind == GUARD ? -left[row] : left[row];
            result[row] = connect(formula->kind == AND ? LOWEST : HIGHEST, one, right[row]);
        }
    }
}

static void evaluate(const Formula *formula, Reading reading, Workspace workspace, double *result) {
    switch (formula->kind) {
    case NOT:
        evaluate(formula->operands, reading, workspace, result);
        for (int row = 0; row < workspace.trace->grid.rows; row++) {
            result[row] = -result[row];
        }
        break;
    case WITHIN: {
        double *values = operand(formula, 0, reading, &workspace);
        within(formula->window, formula->choice == EVERY ? LOWEST : HIGHEST, values, reading, workspace, result);
        break;
    }
    case AND:
    case OR:
    case CHOICE:
    case REACH:
    case GUARD:
        evaluatePair(formula, reading, workspace, result);
        break;
    case MATCHES:
        matches(formula, reading, workspace, result);
        break;
    case LITERAL: case TIME: case SIGNAL: case COLUMN: case MEASURE: case ARITHMETIC: case TIME_ARITHMETIC:
    case COMPARISON: case CALL: case LOOKUP:
        if (reading == ROBUSTNESS && formula->kind == CALL && (formula->choice == PREVIOUS || formula->choice == RISES)) {
            againstPrevious(formula, workspace, result);
        } else {
            condition(formula, reading, workspace.trace, result);
        }
    }
}

const double *interpret(const Formula *formula, Reading reading, Workspace workspace) {
    double *result = take(&workspace);
    evaluate(formula, reading, workspace, result);
    return result;
}
