/* What takes its value from earlier rows. Each row costs a constant time, whatever the window. */
#include "formula.h"

/* More than rounding to a whole nanosecond moves a time, and less than lies between two of them. */
#define SLACK_NANOS 0.75

typedef enum { TOTAL, MISSES, STRETCH, AREA } Sum;

void allocateHistory(Reader *reader, const Trace *trace, Formula *formula) {
    bool behind = (formula->kind == WITHIN || formula->kind == REACH) && formula->window.last <= 0;
    if (behind || (formula->kind == CALL && formula->choice >= HELD_FOR)) {
        formula->history = allocate(reader, 2, sizeof(Recurrence));
        for (int index = 0; formula->history && index <= (formula->kind == REACH); index++) {
            formula->history[index].values = allocate(reader, (size_t) trace->grid.rows, sizeof(double));
        }
    }
}

void forgetHistory(Formula *formula) {
    if (formula->history) {
        formula->history[0].known = formula->history[1].known = 0;
    }
    for (int index = 0; index < formula->operandCount; index++) {
        forgetHistory(&formula->operands[index]);
    }
}

static double next(Sum sum, const Formula *operand, const Trace *trace, int row, double before) {
    double value = valueAt(operand, trace, row);
    switch (sum) {
    case TOTAL:
        return before + value;
    case MISSES:
        return before + (1 - value);
    case STRETCH:
        return value == 0 ? 0 : before + value;
    default:
        return before + (value + valueAt(operand, trace, higher(0, row - 1))) * (row ? secondsAt(trace->grid, 1) / 2 : 0);
    }
}

/* A sum over one operand up to a row. That row itself may still change, so it is not kept. */
static double sumAt(Sum sum, const Formula *formula, int index, const Trace *trace, int row) {
    Recurrence *history = &formula->history[index];
    while (history->known <= row) {
        int at = history->known;
        history->values[at] = next(sum, &formula->operands[index], trace, at, at ? history->values[at - 1] : 0);
        if (at == row) {
            break;
        }
        history->known++;
    }
    return history->values[row];
}

/* In how many of the rows from one to another, inclusive, an operand holds, or does not. */
static double countIn(Sum sum, const Formula *formula, int index, const Trace *trace, int from, int to) {
    if (to < higher(0, from)) {
        return 0;
    }
    double all = sumAt(sum, formula, index, trace, to);
    return all - (from > 0 ? sumAt(sum, formula, index, trace, from - 1) : 0);
}

static double any(double count) {
    return isnan(count) ? count : count > 0;
}

static double operatorAt(const Formula *formula, const Trace *trace, int row) {
    int from = row + formula->window.first, to = row + formula->window.last;
    if (formula->kind == WITHIN) {
        return formula->choice == EVERY ? 1 - any(countIn(MISSES, formula, 0, trace, from, to))
                                        : any(countIn(TOTAL, formula, 0, trace, from, to));
    }
    double held = sumAt(STRETCH, formula, 0, trace, row);
    return isnan(held) ? held : any(countIn(TOTAL, formula, 1, trace, higher(from, row - (int) least(held, row)), to));
}

static double countAt(const Formula *formula, const Trace *trace, int row) {
    double rows = row;
    if (formula->operandCount > 1) {
        double nanos = (double) nanosOf(valueAt(&formula->operands[1], trace, row));
        rows = most(0, least(rows, floor((nanos + SLACK_NANOS) / stepNanos(trace->grid))));
    }
    return countIn(TOTAL, formula, 0, trace, row - (int) rows, row);
}

double pastValueAt(const Formula *formula, const Trace *trace, int row) {
    if (formula->kind != CALL) {
        return operatorAt(formula, trace, row);
    }
    if (formula->choice == HELD_FOR) {
        double rows = sumAt(STRETCH, formula, 0, trace, row);
        return isnan(rows) ? rows : secondsAt(trace->grid, (int) most(0, least(rows - 1, row)));
    }
    if (formula->choice == COUNT || formula->choice == INTEGRAL) {
        return formula->choice == COUNT ? countAt(formula, trace, row) : sumAt(AREA, formula, 0, trace, row);
    }
    double previous = valueAt(formula->operands, trace, higher(0, row - 1));
    if (formula->choice == PREVIOUS) {
        return previous;
    }
    double now = valueAt(formula->operands, trace, row);
    return formula->choice == RISES ? now * (1 - previous) : isnan(now) || isnan(previous) ? NAN : now != previous;
}
