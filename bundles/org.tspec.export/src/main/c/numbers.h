/* Time and arithmetic as TSpec has them, where C's own would give another result. */
#ifndef NUMBERS_H
#define NUMBERS_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#define NANOS_PER_SECOND 1e9

/* An exact fraction of seconds, in lowest terms. Both a nanosecond and the step are a whole number of ticks. */
typedef struct {
    double numerator, denominator, ticksPerSecond;
} StepSize;

/* Row k is at k times the step. */
typedef struct {
    StepSize step;
    int rows;
} Grid;

/* Unlike fmin and fmax, these two pass a NaN on, and put -0 below 0. */
static inline double least(double a, double b) {
    return isnan(a) || a < b || (a == b && signbit(a)) ? a : b;
}

static inline double most(double a, double b) {
    return -least(-a, -b);
}

static inline int lower(int a, int b) {
    return a < b ? a : b;
}

static inline int higher(int a, int b) {
    return a > b ? a : b;
}

/* A half goes up, what is out of range goes to the nearest end, and NaN gives 0. */
static inline int64_t rounded(double value) {
    if (!(fabs(value) < 0x1p63)) {
        return isnan(value) ? 0 : value > 0 ? INT64_MAX : INT64_MIN;
    }
    return (int64_t) floor(value) + (value - floor(value) >= 0.5);
}

static inline int64_t nanosOf(double seconds) {
    return rounded(seconds * NANOS_PER_SECOND);
}

static inline double secondsOf(int64_t nanos) {
    return (double) nanos / NANOS_PER_SECOND;
}

static inline double secondsAt(Grid grid, int row) {
    return row * grid.step.numerator / grid.step.denominator;
}

static inline bool hasWholeNanos(Grid grid) {
    return grid.step.ticksPerSecond == NANOS_PER_SECOND;
}

/* Exact for a whole number of nanoseconds. */
static inline double stepNanos(Grid grid) {
    return grid.step.numerator * (NANOS_PER_SECOND / grid.step.denominator);
}

/* To the nearest nanosecond. */
static inline int64_t nanosAt(Grid grid, int row) {
    return hasWholeNanos(grid) ? row * (int64_t) stepNanos(grid) : nanosOf(secondsAt(grid, row));
}

#endif
