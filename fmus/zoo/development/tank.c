/*
 * A tapered buffer tank, 3 m tall. A consumer draws a set flow from it, so the level is a pure integrator. A PI
 * controller refills it with a pump, and can lower the level only by waiting for the consumer.
 */
#include <math.h>
#include <stdint.h>

#include "model.h"

enum {
    HEALTHY, NO_ANTI_WINDUP, INTEGRAL_LIMIT_IN_PERCENT, LEVEL_WRAPS, SMALL_CHANGES_DROPPED, DAMPING_IN_MINUTES,
    ECHO_RANGE_ZERO, DEADLINE_WRAPS, ALARM_LATCHES, SNAP_WITHOUT_ABS, TABLE_TOO_SHORT, WRONG_SPAN, AVERAGE_DRIFTS,
    ECHO_GATE_LOCKS, CORRECTION_ROW, VAPOUR_ACCUMULATES, RUN_DOWN_IN_MINUTES, TAPER_SQUARED, NET_FLOW_WRAPS
};

#define AVERAGED 4

static const double PERIOD = 1, SUBSTEP = 0.25; /* s */
static const double HEIGHT = 3;                 /* m */
static const double COUNT = 1e-4;               /* m, the gauge's resolution */
/* In l/min per m, for every 0.5 m of level. The gain follows the cross-section. */
static const double GAINS[] = {320, 350, 380, 410, 440, 470, 500};

typedef struct {
    double target, draw, level, command;
    int bug;
    double gainFactor, integralTime, setpointLag, commandLimit, metresPerCount;
    double pumpLimit, pumpLag, bottomArea, taper;
    double damping, resolution, ripple;

    double inflow; /* l/min */
    double echo, damped, vapour; /* m, inside the gauge */
    double counts;
    uint32_t seed;
    double untilSample; /* s */

    double window[AVERAGED], sum; /* counts */
    int slot;
    double measured, accepted, setpoint; /* m */
    double gain, integral;               /* l/min per m, l/min */
    int32_t clock, deadline;   /* 0.1 s */
    bool highAlarm;
} Tank;

static const Variable variables[] = {
    {INPUT(Tank, target), .start.real = 1.2, .min = 0.5, .max = 2.5, .unit = "m", .description = "Demanded level"},
    {INPUT(Tank, draw), .start.real = 80, .min = 40, .max = 140, .unit = "l/min", .description = "Outflow"},
    {OUTPUT(Tank, level), .unit = "m", .description = "True level"},
    {OUTPUT(Tank, command), .unit = "l/min", .description = "Flow demanded of the pump, from 0 to 200"},
    {PARAMETER(Tank, bug), .description = "The bug to switch on, from 1 to 12, or 0 for none"},
};

static const Variable controllerVariables[] = {
    {INPUT(Tank, target), .start.real = 1.2, .min = 0.5, .max = 2.5, .unit = "m"},
    {INPUT(Tank, counts), .start.real = 10000},
    {OUTPUT(Tank, command), .unit = "l/min"},
    {LOCAL(Tank, measured), .unit = "m"},
    {LOCAL(Tank, setpoint), .unit = "m"},
    {LOCAL(Tank, gain)},
    {LOCAL(Tank, integral), .unit = "l/min"},
    {PARAMETER(Tank, gainFactor), .start.real = 1},
    {PARAMETER(Tank, integralTime), .start.real = 140, .unit = "s"},
    /* It takes most of the overshoot out of the PI's zero. */
    {PARAMETER(Tank, setpointLag), .start.real = 60, .unit = "s"},
    {PARAMETER(Tank, commandLimit), .start.real = 200, .unit = "l/min"},
    {PARAMETER(Tank, metresPerCount), .start.real = 1e-4, .unit = "m"},
    {PARAMETER(Tank, bug)},
};

static const Variable plantVariables[] = {
    {INPUT(Tank, command), .start.real = 80, .unit = "l/min"},
    {INPUT(Tank, draw), .start.real = 80, .min = 40, .max = 140, .unit = "l/min"},
    {OUTPUT(Tank, level), .unit = "m"},
    {LOCAL(Tank, inflow), .unit = "l/min"},
    {PARAMETER(Tank, pumpLimit), .start.real = 200, .unit = "l/min"},
    {PARAMETER(Tank, pumpLag), .start.real = 4, .unit = "s"},
    {PARAMETER(Tank, bottomArea), .start.real = 160, .description = "In l/m"},
    {PARAMETER(Tank, taper), .start.real = 30, .description = "In l/m per m"},
    {PARAMETER(Tank, bug)},
};

static const Variable sensorVariables[] = {
    {INPUT(Tank, level), .start.real = 1, .unit = "m"},
    {OUTPUT(Tank, counts)},
    {LOCAL(Tank, echo), .unit = "m"},
    {PARAMETER(Tank, damping), .start.real = 3, .unit = "s"},
    {PARAMETER(Tank, resolution), .start.real = 1e-4, .unit = "m"},
    {PARAMETER(Tank, ripple), .start.real = 0.002, .unit = "m"},
    {PARAMETER(Tank, bug)},
};

#include "parts.h"

static double clamp(double value, double low, double high) {
    return value < low ? low : value > high ? high : value;
}

/* Nearly normal, with a standard deviation of 1. */
static double noise(uint32_t *seed) {
    double sum = 0;
    for (int i = 0; i < 3; i++) {
        *seed = *seed * 1664525u + 1013904223u;
        sum += *seed / 2147483648.0 - 1;
    }
    return sum;
}

static void advancePlant(Tank *tank, double duration) {
    double widening = tank->taper * tank->level * (tank->bug == TAPER_SQUARED ? tank->level : 1);
    double litresPerMetre = tank->bottomArea + widening;
    double gap = clamp(tank->command, 0, tank->pumpLimit) - tank->inflow;
    double lag = tank->pumpLag * (tank->bug == RUN_DOWN_IN_MINUTES && gap < 0 ? 60 : 1);
    tank->inflow += gap * -expm1(-duration / lag);
    double net = tank->inflow - tank->draw;
    if (tank->bug == NET_FLOW_WRAPS) {
        net = (int16_t) lround(net * 400) / 400.0; /* in 2.5 ml/min */
    }
    tank->level = clamp(tank->level + net / 60 / litresPerMetre * duration, 0, HEIGHT);
}

/* A radar gauge over a rippling surface, in counts. It changes to its near range above 1.7 m. */
static void sense(Tank *tank) {
    double echo = tank->level + tank->ripple * noise(&tank->seed);
    if (tank->bug == ECHO_RANGE_ZERO && tank->level > 1.7) {
        echo -= 0.08; /* The near range measures from the antenna's tip, not from the flange. */
    }
    if (tank->bug == CORRECTION_ROW) {
        echo += 0.07 * fmax(1 - fabs(echo - 0.75) / 0.25, 0); /* The table of corrections should hold only zeros. */
    }
    if (tank->bug == VAPOUR_ACCUMULATES) {
        tank->vapour += 2e-5 * (HEIGHT - echo); /* Vapour slows the pulse by 20 ppm. */
        echo += tank->vapour;
    }
    /* The faulty gate against false echoes is so narrow that a fast fill leaves it for good. */
    if (tank->bug != ECHO_GATE_LOCKS || fabs(echo - tank->damped) < 0.035) {
        tank->echo = echo;
    }
    double damping = tank->bug == DAMPING_IN_MINUTES ? 3 * 60 : tank->damping;
    tank->damped += (tank->echo - tank->damped) * -expm1(-PERIOD / damping);
    tank->counts = tank->damped / tank->resolution;
}

/* The moving average of the gauge, in m. */
static double measure(Tank *tank, double counts) {
    double oldest = tank->window[tank->slot];
    tank->sum += round(counts) - (tank->bug == AVERAGE_DRIFTS ? floor(oldest) : round(oldest));
    tank->window[tank->slot] = counts;
    tank->slot = (tank->slot + 1) % AVERAGED;
    double level = tank->sum / AVERAGED * tank->metresPerCount;
    if (tank->bug == LEVEL_WRAPS) {
        level = (int16_t) lround(level * 16000) / 16000.0; /* in 1/16 mm */
    }
    return tank->bug == WRONG_SPAN ? level * 3.048 / HEIGHT : level; /* a span of 10 ft */
}

static void updateSetpoint(Tank *tank, double level) {
    if (tank->bug != SMALL_CHANGES_DROPPED || fabs(tank->target - tank->accepted) > 0.05 * 2) {
        tank->accepted = tank->target; /* The faulty link reports only changes of 5 % of the span. */
    }
    /* The faulty alarm sits inside the working range, and nothing acknowledges it. */
    tank->highAlarm = tank->bug == ALARM_LATCHES ? tank->highAlarm || level > 2.3 : level > 2.8;
    double gap = tank->accepted - (tank->highAlarm ? 0.1 : 0) - tank->setpoint;
    bool arrived = (tank->bug == SNAP_WITHOUT_ABS ? gap : fabs(gap)) < 1e-4;
    tank->setpoint += arrived ? gap : gap * PERIOD / tank->setpointLag;
}

static Outcome control(Tank *tank, Instance *instance) {
    double level = tank->measured = measure(tank, tank->counts);
    int32_t now = tank->bug == DEADLINE_WRAPS ? (int16_t) tank->clock : tank->clock;
    tank->clock += 10;
    if (now < tank->deadline) {
        return OUTCOME_OK;
    }
    tank->deadline = now + 10;
    updateSetpoint(tank, level);

    double place = clamp(level, 0, HEIGHT - COUNT) / 0.5;
    int row = (int) place, rows = tank->bug == TABLE_TOO_SHORT ? 6 : (int) COUNT_OF(GAINS);
    if (row + 1 >= rows) {
        return fail(instance, "the table of gains has no row %d", row + 1);
    }
    double gain = tank->gain = tank->gainFactor * (GAINS[row] + (place - row) * (GAINS[row + 1] - GAINS[row]));
    double error = tank->setpoint - level, wanted = gain * error + tank->integral;
    bool windsUp = (wanted > tank->commandLimit && error > 0) || (wanted < 0 && error < 0);
    if (!windsUp || tank->bug == NO_ANTI_WINDUP) {
        tank->integral += gain * error * PERIOD / tank->integralTime;
    }
    if (tank->bug == INTEGRAL_LIMIT_IN_PERCENT) {
        tank->integral = clamp(tank->integral, 0, 100);
    }
    tank->command = clamp(wanted, 0, tank->commandLimit);
    return OUTCOME_OK;
}

static void setInitialState(void *state, double startTime) {
    (void) startTime;
    Tank *tank = state;
    tank->level = tank->echo = tank->damped = tank->measured = tank->accepted = tank->setpoint = 1;
    tank->counts = tank->level / tank->resolution;
    tank->gain = tank->gainFactor * GAINS[2];
    tank->inflow = tank->command = tank->integral = 80;
    for (int i = 0; i < AVERAGED; i++) {
        tank->window[i] = round(tank->level / tank->metresPerCount);
    }
    tank->sum = AVERAGED * tank->window[0];
    tank->seed = 2741;
}

static Outcome step(void *state, double time, double stepSize, Instance *instance) {
    (void) time;
    Tank *tank = state;
    const double rounding = 1e-6 * SUBSTEP;
    for (double remaining = stepSize; remaining > rounding;) {
        if (tank->untilSample <= rounding) {
            tank->untilSample += PERIOD;
            if (HAS(Sensor)) {
                sense(tank);
            }
            if (HAS(Controller) && control(tank, instance) != OUTCOME_OK) {
                return OUTCOME_FAILED;
            }
        }
        double duration = fmin(SUBSTEP, fmin(remaining, tank->untilSample));
        if (HAS(Plant)) {
            advancePlant(tank, duration);
        }
        tank->untilSample -= duration;
        remaining -= duration;
    }
    return OUTCOME_OK;
}

const Model model = {
    LOOP_OR_PART("Tank"),
    .description = "Level of a buffer tank under PI control of its inflow pump",
    .stateSize = sizeof(Tank),
    .stopTime = 1200,
    .stepSize = 1,
    .step = step,
};
