/*
 * The figures of a whole run. A step is an unbroken run of rows in which the reference changes. Its response lasts from
 * the first of them until the reference changes again.
 */
#include "formula.h"

/* The last fifth of a response shows whether it is over. */
#define PARTS 5

/* How much a signal at rest may still move, as a share of the step. */
#define REST 0.02

#define RISE_FROM 0.1
#define RISE_TO 0.9

static const Measurement IMPOSSIBLE = {.value = 0, .doubtful = true, .evident = false};

typedef struct {
    const Formula *signal;
    const Trace *trace;
    /* The rows, inclusive. */
    int first, last;
    /* The new level, and the signed size of the step. */
    double level, size;
} Response;

typedef struct {
    double low, high;
} Span;

static Measurement seen(double value, bool doubtful) {
    return (Measurement) {.value = value, .doubtful = doubtful, .evident = true};
}

static int tailRow(const Response *response) {
    return higher(response->first, response->last - higher(1, (response->last - response->first) / PARTS));
}

static Span tail(const Response *response) {
    Span span = {INFINITY, -INFINITY};
    for (int row = tailRow(response); row <= response->last; row++) {
        double value = valueAt(response->signal, response->trace, row);
        span = (Span) {least(span.low, value), most(span.high, value)};
    }
    return span;
}

static bool rests(const Response *response) {
    Span span = tail(response);
    return response->last - response->first >= PARTS && span.high - span.low <= REST * fabs(response->size);
}

/* The signal's distance beyond the new level, as a share of the step. */
static double beyond(const Response *response, int row) {
    return (valueAt(response->signal, response->trace, row) - response->level) / response->size;
}

static Measurement overshoot(const Response *response) {
    double peak = beyond(response, response->first);
    for (int row = response->first; row <= response->last; row++) {
        double value = beyond(response, row);
        peak = value > peak ? value : peak;
    }
    /* A signal that is still waiting out a dead time is at rest too. */
    return seen(100 * most(0, peak), peak < -0.5 || !rests(response));
}

static Measurement settlingTime(const Response *response, double bandPercent) {
    int settled = response->last + 1;
    while (settled > response->first && 100 * fabs(beyond(response, settled - 1)) <= bandPercent) {
        settled--;
    }
    bool stayed = settled <= tailRow(response) && response->last - response->first >= PARTS;
    return seen(secondsAt(response->trace->grid, settled - response->first), !stayed);
}

/* Finds the row, with a fraction, at which the signal has first come a share of its way; else gives the last row. */
static bool crosses(const Response *response, double share, double *crossing) {
    double mark = (1 - share) * beyond(response, response->first);
    for (int row = response->first + 1; row <= response->last; row++) {
        if (beyond(response, row) >= mark) {
            double before = beyond(response, row - 1);
            *crossing = row - 1 + (mark - before) / (beyond(response, row) - before);
            return true;
        }
    }
    *crossing = response->last;
    return false;
}

static Measurement riseTime(const Response *response) {
    if (beyond(response, response->first) >= RISE_TO - 1) {
        return IMPOSSIBLE;
    }
    double from, to;
    crosses(response, RISE_FROM, &from);
    bool risen = crosses(response, RISE_TO, &to);
    return seen((to - from) * secondsAt(response->trace->grid, 1), !risen);
}

static Measurement measureResponse(const Formula *formula, const Response *response) {
    switch (formula->choice) {
    case OVERSHOOT:
        return overshoot(response);
    case SETTLING_TIME:
        return settlingTime(response, formula->number);
    case RISE_TIME:
        return riseTime(response);
    default: {
        Span span = tail(response);
        return seen(most(span.high - response->level, response->level - span.low), !rests(response));
    }
    }
}

/* The first row from `row` in which the reference changes, or does not; past `last` if there is none. */
static int nextRow(const Formula *reference, const Trace *trace, int row, int last, bool changes) {
    while (row <= last && (valueAt(reference, trace, row) != valueAt(reference, trace, row - 1)) != changes) {
        row++;
    }
    return row;
}

/* The largest evident value, which is doubtful if that of any step is. */
static Measurement worstResponse(const Formula *formula, const Trace *trace, int first, int last) {
    const Formula *reference = &formula->operands[formula->operandCount - 1];
    Measurement worst = IMPOSSIBLE;
    bool doubtful = false;
    /* Nothing can have answered a change in the last row. */
    for (int start = nextRow(reference, trace, higher(1, first), last, true); start < last;) {
        int rest = nextRow(reference, trace, start, last, false);
        int end = nextRow(reference, trace, rest, last, true);
        double level = valueAt(reference, trace, rest - 1), before = valueAt(reference, trace, start - 1);
        if (rest > last) {
            doubtful = true;
        } else if (level != before) {
            Response response = {formula->operands, trace, start, end - 1, level, level - before};
            Measurement one = measureResponse(formula, &response);
            doubtful |= one.doubtful;
            if (one.evident) {
                worst = seen(worst.evident ? most(worst.value, one.value) : one.value, false);
            }
        }
        start = end;
    }
    worst.doubtful |= doubtful;
    return worst;
}

/* Of the values or of their squares. Kahan's summation gives TSpec's result to the last digit. */
static double mean(const Formula *signal, const Trace *trace, int first, int last, bool squared) {
    double sum = 0, excess = 0, plain = 0;
    for (int row = first; row <= last; row++) {
        double value = valueAt(signal, trace, row);
        value *= squared ? value : 1;
        double term = value - excess;
        double next = sum + term;
        excess = (next - sum) - term;
        sum = next;
        plain += value;
    }
    return isinf(plain) ? plain : (sum - excess) / (last - first + 1);
}

static double statistic(const Formula *formula, const Trace *trace, int first, int last) {
    if (formula->choice == RMS || formula->choice == MEAN) {
        double average = mean(formula->operands, trace, first, last, formula->choice == RMS);
        return formula->choice == RMS ? sqrt(average) : average;
    }
    double extreme = valueAt(formula->operands, trace, last);
    for (int row = first; row < last; row++) {
        extreme = (formula->choice == SMALLEST ? least : most)(extreme, valueAt(formula->operands, trace, row));
    }
    return extreme;
}

Measurement measure(const Formula *formula, const Trace *trace) {
    int first = formula->window.first, last = lower(formula->window.last, trace->grid.rows - 1);
    if (first > last) {
        return IMPOSSIBLE;
    }
    first = formula->choice == FINAL ? last : first;
    for (int index = 0; index < formula->operandCount; index++) {
        for (int row = first; row <= last; row++) {
            if (isnan(valueAt(&formula->operands[index], trace, row))) {
                return seen(NAN, false);
            }
        }
    }
    Measurement result = formula->choice >= RMS ? seen(statistic(formula, trace, first, last), false)
                                                : worstResponse(formula, trace, first, last);
    if (formula->window.bounded && formula->window.last > last) {
        result.doubtful = true;
        result.evident &= formula->choice < RMS || formula->choice == LARGEST;
    }
    return result;
}
