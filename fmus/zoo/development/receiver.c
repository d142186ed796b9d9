/*
 * An air receiver, filled from a 10 bar main through an equal-percentage valve and emptied by a consumer's nozzle.
 * The valve's effect grows fivefold over the range, so the PI controller is scheduled on the setpoint. Pressures are
 * gauge pressures unless they say otherwise.
 */
#include <math.h>
#include <stdint.h>

#include "model.h"

enum {
    HEALTHY, SWITCH_NOT_BUMPLESS, GAIN_TYPO, ABSOLUTE_PRESSURE, COMMAND_BAND, TRACKING_SIGN, TRACKING_IN_MS,
    FILTER_IN_INTEGERS, ZERO_UNDER_PRESSURE, BREAKPOINT_TWICE, ROW_ONLY_RISES, UNSIGNED_TERM, INTEGRAL_LEAKS,
    OUTPUT_CLIPS, CURVATURE_ADDED, SENT_ON_CHANGE, CHOKE_ON_GAUGE, STEM_IN_INTEGERS, DEMAND_READ_ONCE
};

static const double PERIOD = 0.02, SUBSTEP = 0.005; /* s */
static const double ATMOSPHERE = 1;                 /* bar absolute */

/* In bar, %/bar and %/(bar s). */
typedef struct {
    double pressure, kp, ki;
} Row;

static const Row SCHEDULE[] = {{1, 44, 26}, {2, 30, 18}, {3.5, 20, 12}, {5, 15, 10}, {7, 12, 10}, {8, 11, 11}};

typedef struct {
    double target, demand, pressure, command;
    int bug;
    double kpFactor, kiFactor, setpointSamples, filterWeight, strokeRate, barPerVolt;
    double mainPressure, valveCapacity, rangeability, valveLag, nozzleSize;
    double voltsPerBar, noise;

    double actual, inflow;  /* bar, bar/s */
    double opening, nozzle; /* % */
    double signal;          /* V */
    uint32_t seed;
    double untilSample; /* s */

    double filtered, setpoint, zero; /* bar */
    double integral, sent;           /* % */
    double kp, lastKi;
    int row, sinceZero;
} Receiver;

static const Variable variables[] = {
    {INPUT(Receiver, target), .start.real = 4, .min = 1, .max = 8, .unit = "bar", .description = "Demanded pressure"},
    {INPUT(Receiver, demand), .start.real = 70, .min = 40, .max = 100, .unit = "%",
     .description = "Opening of the consumer's nozzle"},
    {OUTPUT(Receiver, pressure), .unit = "bar", .description = "Pressure as the transmitter gives it"},
    {OUTPUT(Receiver, command), .unit = "%", .description = "Demanded opening of the valve, from 0 to 100"},
    {PARAMETER(Receiver, bug), .description = "The bug to switch on, from 1 to 12, or 0 for none"},
};

static const Variable controllerVariables[] = {
    {INPUT(Receiver, target), .start.real = 4, .min = 1, .max = 8, .unit = "bar"},
    {INPUT(Receiver, signal), .start.real = 0.5, .unit = "V"},
    {OUTPUT(Receiver, command), .unit = "%"},
    {LOCAL(Receiver, filtered), .unit = "bar"},
    {LOCAL(Receiver, setpoint), .unit = "bar"},
    {LOCAL(Receiver, kp), .description = "In %/bar"},
    {LOCAL(Receiver, integral), .unit = "%"},
    {PARAMETER(Receiver, kpFactor), .start.real = 1},
    {PARAMETER(Receiver, kiFactor), .start.real = 1},
    {PARAMETER(Receiver, setpointSamples), .start.real = 16, .description = "Time constant of the setpoint's filter"},
    {PARAMETER(Receiver, filterWeight), .start.real = 0.35, .description = "Of the newest reading"},
    {PARAMETER(Receiver, strokeRate), .start.real = 80, .description = "In %/s, to spare the stem's packing"},
    {PARAMETER(Receiver, barPerVolt), .start.real = 2},
    {PARAMETER(Receiver, bug)},
};

static const Variable plantVariables[] = {
    {INPUT(Receiver, command), .start.real = 35.7, .unit = "%"},
    {INPUT(Receiver, demand), .start.real = 70, .min = 40, .max = 100, .unit = "%"},
    {VARIABLE(Receiver, actual, "pressure", CAUSALITY_OUTPUT), .unit = "bar"},
    {LOCAL(Receiver, opening), .unit = "%"},
    {LOCAL(Receiver, inflow), .description = "In bar/s"},
    {PARAMETER(Receiver, mainPressure), .start.real = 11, .unit = "bar", .description = "Absolute"},
    {PARAMETER(Receiver, valveCapacity), .start.real = 9, .description = "In bar/s"},
    {PARAMETER(Receiver, rangeability), .start.real = 40},
    {PARAMETER(Receiver, valveLag), .start.real = 0.15, .unit = "s"},
    {PARAMETER(Receiver, nozzleSize), .start.real = 0.006, .description = "In 1/s per %"},
    {PARAMETER(Receiver, bug)},
};

static const Variable sensorVariables[] = {
    {VARIABLE(Receiver, actual, "pressure", CAUSALITY_INPUT), .start.real = 1, .unit = "bar"},
    {OUTPUT(Receiver, signal), .unit = "V"},
    {VARIABLE(Receiver, pressure, "reading", CAUSALITY_LOCAL), .unit = "bar"},
    {PARAMETER(Receiver, voltsPerBar), .start.real = 0.5},
    {PARAMETER(Receiver, noise), .start.real = 0.004, .unit = "bar"},
    {PARAMETER(Receiver, bug)},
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

/* Both flows are in bar/s. The inflow is choked below half of the main's pressure. */
static void advancePlant(Receiver *receiver, double duration) {
    double absolute = receiver->actual + ATMOSPHERE;
    double behindValve = receiver->bug == CHOKE_ON_GAUGE ? receiver->actual : absolute;
    double subsonic = clamp(2 * behindValve / receiver->mainPressure - 1, 0, 1);
    receiver->inflow = receiver->valveCapacity * pow(receiver->rangeability, receiver->opening / 100 - 1)
                     * sqrt(1 - subsonic * subsonic);
    if (receiver->bug != DEMAND_READ_ONCE || receiver->nozzle == 0) {
        receiver->nozzle = receiver->demand;
    }
    double outflow = receiver->nozzleSize * receiver->nozzle * absolute * sqrt(clamp(receiver->actual, 0, 1));
    double travel = (clamp(receiver->command, 0, 100) - receiver->opening) * -expm1(-duration / receiver->valveLag);
    receiver->opening += receiver->bug == STEM_IN_INTEGERS ? trunc(travel * 10) / 10 : travel; /* in 0.1 % */
    receiver->actual += (receiver->inflow - outflow) * duration;
}

static void sense(Receiver *receiver) {
    receiver->pressure = receiver->actual + receiver->noise * noise(&receiver->seed);
    if (receiver->bug == CURVATURE_ADDED) {
        receiver->pressure += 0.012 * receiver->pressure * (10 - receiver->pressure); /* of another diaphragm */
    }
    double volts = receiver->pressure * receiver->voltsPerBar;
    if (receiver->bug != SENT_ON_CHANGE || fabs(volts - receiver->signal) > 0.1) {
        receiver->signal = receiver->bug == OUTPUT_CLIPS ? fmin(volts, 3.3) : volts;
    }
}

/* Every 30 s, a vented transmitter has its zero trimmed by at most 0.1 bar. */
static double measure(Receiver *receiver, double reading) {
    if (++receiver->sinceZero == 1500) {
        receiver->sinceZero = 0;
        if (receiver->target <= 0 || receiver->bug == ZERO_UNDER_PRESSURE) {
            receiver->zero += clamp(reading - receiver->zero, -0.1, 0.1);
        }
    }
    receiver->filtered += receiver->filterWeight * (reading - receiver->zero - receiver->filtered);
    return receiver->filtered + (receiver->bug == ABSOLUTE_PRESSURE ? ATMOSPHERE : 0);
}

static Row schedule(Receiver *receiver) {
    int row = receiver->bug == ROW_ONLY_RISES ? receiver->row : 0;
    while (row + 2 < (int) COUNT_OF(SCHEDULE) && receiver->setpoint > SCHEDULE[row + 1].pressure) {
        row++;
    }
    receiver->row = row;
    Row low = SCHEDULE[row], high = SCHEDULE[row + 1];
    if (receiver->bug == SWITCH_NOT_BUMPLESS) {
        return low;
    }
    if (receiver->bug == GAIN_TYPO) {
        low.kp *= row == 3 ? 10 : 1;
        high.kp *= row == 2 ? 10 : 1;
    }
    if (receiver->bug == BREAKPOINT_TWICE && row == 4) {
        high.pressure = low.pressure;
    }
    double share = fmax((receiver->setpoint - low.pressure) / (high.pressure - low.pressure), 0);
    return (Row) {receiver->setpoint, low.kp + share * (high.kp - low.kp), low.ki + share * (high.ki - low.ki)};
}

static void control(Receiver *receiver, double reading) {
    double gap = receiver->target - receiver->setpoint;
    /* The faulty filter counts in 0.01 bar. */
    double samples = receiver->setpointSamples;
    receiver->setpoint += receiver->bug == FILTER_IN_INTEGERS ? trunc(round(gap * 100) / samples) / 100 : gap / samples;
    Row gains = schedule(receiver);
    receiver->kp = gains.kp *= receiver->kpFactor;
    gains.ki *= receiver->kiFactor;
    if (receiver->bug == SWITCH_NOT_BUMPLESS && receiver->lastKi > 0) {
        receiver->integral *= gains.ki / receiver->lastKi; /* as when the gain multiplies the sum of the errors */
    }
    receiver->lastKi = gains.ki;

    double error = receiver->setpoint - measure(receiver, reading);
    double proportional = receiver->bug == UNSIGNED_TERM ? fmax(gains.kp * error, 0) : gains.kp * error;
    double wanted = proportional + receiver->integral, limited = clamp(wanted, 0, 100);
    /* Back-calculation in a third of the integral time takes the valve off its limit early. */
    double trackingTime = gains.kp / gains.ki / 3 * (receiver->bug == TRACKING_IN_MS ? 1000 : 1);
    double excess = receiver->bug == TRACKING_SIGN ? limited - wanted : wanted - limited;
    receiver->integral += (gains.ki * error - excess / trackingTime) * PERIOD;
    receiver->integral = clamp(receiver->integral, -1000, 1000); /* the range of its register */
    if (receiver->bug == INTEGRAL_LEAKS) {
        receiver->integral *= 0.9995;
    }

    if (receiver->bug != COMMAND_BAND || fabs(limited - receiver->sent) > 5) {
        receiver->sent = limited; /* The faulty link sends only changes of 5 %. */
    }
    double stroke = receiver->strokeRate * PERIOD;
    receiver->command += clamp(receiver->sent - receiver->command, -stroke, stroke);
}

static void setInitialState(void *state, double startTime) {
    (void) startTime;
    Receiver *receiver = state;
    receiver->pressure = receiver->actual = receiver->filtered = receiver->setpoint = 1;
    receiver->command = receiver->opening = receiver->integral = receiver->sent = 35.7;
    receiver->signal = receiver->pressure * receiver->voltsPerBar;
    receiver->kp = SCHEDULE[0].kp * receiver->kpFactor;
    receiver->seed = 5519;
}

static Outcome step(void *state, double time, double stepSize, Instance *instance) {
    (void) time;
    (void) instance;
    Receiver *receiver = state;
    const double rounding = 1e-6 * SUBSTEP;
    for (double remaining = stepSize; remaining > rounding;) {
        if (receiver->untilSample <= rounding) {
            receiver->untilSample += PERIOD;
            if (HAS(Sensor)) {
                sense(receiver);
            }
            if (HAS(Controller)) {
                control(receiver, receiver->signal * receiver->barPerVolt);
            }
        }
        double duration = fmin(SUBSTEP, fmin(remaining, receiver->untilSample));
        if (HAS(Plant)) {
            advancePlant(receiver, duration);
        }
        receiver->untilSample -= duration;
        remaining -= duration;
    }
    return OUTCOME_OK;
}

const Model model = {
    LOOP_OR_PART("Receiver"),
    .description = "Pressure in an air receiver under gain-scheduled PI control",
    .stateSize = sizeof(Receiver),
    .stopTime = 20,
    .stepSize = 0.02,
    .step = step,
};
