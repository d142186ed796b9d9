/*
 * Five cars in a row, from the falsification benchmarks of ARCH-COMP. They drive towards minus infinity. Throttle and
 * brake move the first, and each of the others switches between three modes by its gap to the car ahead.
 *
 * Within a mode the motion has a closed form, so the only error is in the time of a switch, which bisection finds.
 */
#include <math.h>

#include "model.h"

enum { CARS = 5, BISECTIONS = 30 };

static const double START_GAP = 10;
/* Within 100 s two cars part at 200 a second at most, so in this time a gap cannot cross a mode's band of 5. */
static const double LONGEST_SUBSTEP = 0.02; /* s */

typedef enum { KEEPING, CHASING, BRAKING } Mode;

typedef struct {
    double y[CARS];
    double v[CARS];
} Motion;

typedef struct {
    double throttle, brake;
    double y1, y2, y3, y4, y5;

    Motion motion;
    Mode mode[CARS]; /* the leader's is unused */
} Convoy;

static const Variable variables[] = {
    {INPUT(Convoy, throttle), .description = "Throttle of the first car, from 0 to 1"},
    {INPUT(Convoy, brake), .description = "Brake of the first car, from 0 to 1"},
    {OUTPUT(Convoy, y1), .description = "Position of the first car"},
    {OUTPUT(Convoy, y2), .description = "Position of the second car"},
    {OUTPUT(Convoy, y3), .description = "Position of the third car"},
    {OUTPUT(Convoy, y4), .description = "Position of the fourth car"},
    {OUTPUT(Convoy, y5), .description = "Position of the fifth car"},
};

/* (x - 1 + exp(-x)) / x^2, by its series where the difference would cancel. */
static double secondOrderShare(double x) {
    return fabs(x) < 1e-3 ? 0.5 - x / 6 + x * x / 24 - x * x * x / 120 : (x + expm1(-x)) / (x * x);
}

/* The motion after `time` in the present modes. The followers' signs are odd, and are those of the benchmark. */
static Motion after(const Convoy *convoy, double time) {
    Motion motion = convoy->motion;
    double acceleration = -convoy->throttle - convoy->brake * motion.v[0];
    double share = secondOrderShare(convoy->brake * time);
    motion.y[0] += time * (motion.v[0] + acceleration * time * share);
    motion.v[0] += acceleration * time * (1 - convoy->brake * time * share);
    for (int car = 1; car < CARS; car++) {
        switch (convoy->mode[car]) {
            case KEEPING: /* v' = 0, y' = v */
                motion.y[car] += motion.v[car] * time;
                break;
            case CHASING: /* v' = 1, y' = -v */
                motion.y[car] -= time * (motion.v[car] + time / 2);
                motion.v[car] += time;
                break;
            case BRAKING: { /* v' = -v, y' = -v */
                double change = motion.v[car] * expm1(-time);
                motion.y[car] += change;
                motion.v[car] += change;
                break;
            }
        }
    }
    return motion;
}

static Mode nextMode(Mode mode, const Motion *motion, int car) {
    double gap = motion->y[car] - motion->y[car - 1];
    switch (mode) {
        case KEEPING:
            return gap >= 15 ? CHASING : gap <= 5 ? BRAKING : KEEPING;
        case CHASING:
            return gap <= 10 ? KEEPING : CHASING;
        default:
            return gap >= 20 ? CHASING : BRAKING;
    }
}

static bool switches(const Convoy *convoy, const Motion *motion) {
    for (int car = 1; car < CARS; car++) {
        if (nextMode(convoy->mode[car], motion, car) != convoy->mode[car]) {
            return true;
        }
    }
    return false;
}

/* Advances by `time`, or to just past the first switch before that, and returns how far it got. */
static double advance(Convoy *convoy, double time) {
    Motion end = after(convoy, time);
    if (switches(convoy, &end)) {
        double early = 0;
        for (int round = 0; round < BISECTIONS; round++) {
            double middle = (early + time) / 2;
            Motion there = after(convoy, middle);
            if (switches(convoy, &there)) {
                time = middle;
                end = there;
            } else {
                early = middle;
            }
        }
        for (int car = 1; car < CARS; car++) {
            convoy->mode[car] = nextMode(convoy->mode[car], &end, car);
        }
    }
    convoy->motion = end;
    return time;
}

static void publishOutputs(Convoy *convoy) {
    convoy->y1 = convoy->motion.y[0];
    convoy->y2 = convoy->motion.y[1];
    convoy->y3 = convoy->motion.y[2];
    convoy->y4 = convoy->motion.y[3];
    convoy->y5 = convoy->motion.y[4];
}

static void setInitialState(void *state, double startTime) {
    (void) startTime;
    Convoy *convoy = state;
    for (int car = 0; car < CARS; car++) {
        convoy->motion.y[car] = START_GAP * car;
        convoy->motion.v[car] = 0;
        convoy->mode[car] = KEEPING;
    }
    publishOutputs(convoy);
}

static Outcome step(void *state, double time, double stepSize, Instance *instance) {
    (void) time;
    Convoy *convoy = state;
    if (!(convoy->throttle >= 0 && convoy->throttle <= 1 && convoy->brake >= 0 && convoy->brake <= 1)) {
        return fail(instance, "throttle (%g) and brake (%g) must be from 0 to 1", convoy->throttle, convoy->brake);
    }
    for (double remaining = stepSize; remaining > 0;) {
        remaining -= advance(convoy, fmin(remaining, LONGEST_SUBSTEP));
    }
    publishOutputs(convoy);
    return OUTCOME_OK;
}

const Model model = {
    .name = "ChasingCars",
    .description = "Five cars, of which four follow the one ahead by switching between modes",
    .variables = variables,
    .variableCount = COUNT_OF(variables),
    .stateSize = sizeof(Convoy),
    .stopTime = 100,
    .stepSize = 0.1,
    .setInitialState = setInitialState,
    .step = step,
};
