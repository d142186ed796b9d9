/*
 * The tension of a film that runs between two driven rolls. The second roll's extra speed, the draw, stretches the
 * span, and the film that runs through relaxes it. A PI controller works on a noisy load cell under an eccentric
 * idler. The output comes from a second, better load cell.
 */
#include <math.h>
#include <stdint.h>

#include "model.h"

enum {
    HEALTHY, SPIKE_LOCKOUT, SHIFT_ROUNDS_DOWN, NO_ANTI_WINDUP, TARE_WHILE_RUNNING, THICKNESS_UNIT, NOISE_GATE,
    QUEUE_TAIL, BOOST_WITHOUT_ABS, SATURATION_LATCH, NEGATIVE_VARIANCE, THREADING_BIAS, FRICTION_KICK,
    NO_NEGATIVE_DRAW, RUN_OUT_UNIT, WRAP_IN_TURNS, SPEED_TWICE, ONE_CELL_CLIPS, CREEP_ADDED, PEAK_HOLD
};

static const double SUBSTEP = 0.0005; /* s */
static const double PERIOD = 0.002; /* s, of the controller */
enum { SUBSTEPS_PER_PERIOD = 4 };
enum { QUEUE = 128 };

typedef struct {
    double target, lineSpeed, tension, draw;
    int bug;
    double gain, integralTime, filterSamples, leastDraw, mostDraw, newtonsPerVolt;
    double stiffness, span, rollLag, idlerRadius;
    double noiseLevel, runOut, voltsPerNewton;

    double force, rollSpeed, idlerAngle; /* N, mm/s, rad */
    uint64_t seed;
    double queue[QUEUE], filtered, tare, mean; /* N */
    double meanSquare; /* N2 */
    int queueHead, filteredCounts;
    double integral; /* mm/s */
    double diameter; /* m */
    double limitedFor; /* s */
    bool held;
    double due; /* s still to be simulated */
    int phase; /* sub-steps since the controller ran */
    double voltage; /* V */
    double creep, peak; /* N */
} Loop;

static const Variable variables[] = {
    {INPUT(Loop, target), .min = 20, .max = 200, .start.real = 80, .unit = "N", .description = "Demanded tension"},
    {INPUT(Loop, lineSpeed), .min = 1, .max = 3, .start.real = 2, .unit = "m/s", .description = "Speed of the film"},
    {OUTPUT(Loop, tension), .unit = "N", .description = "Measured tension"},
    {OUTPUT(Loop, draw), .description = "Demanded extra speed in mm/s"},
    {PARAMETER(Loop, bug), .description = "The defect to switch on, from 1 to 12, or 0 for none"},
};

static const Variable controllerVariables[] = {
    {INPUT(Loop, target), .start.real = 80, .min = 20, .max = 200, .unit = "N"},
    {INPUT(Loop, lineSpeed), .start.real = 2, .min = 1, .max = 3, .unit = "m/s"},
    {INPUT(Loop, voltage), .start.real = 2.1875, .unit = "V"},
    {OUTPUT(Loop, draw), .unit = "mm/s"},
    {LOCAL(Loop, filtered), .unit = "N"},
    {LOCAL(Loop, integral), .unit = "mm/s"},
    {LOCAL(Loop, diameter), .unit = "m"},
    {PARAMETER(Loop, gain), .start.real = 0.6, .description = "In mm/s per N, for an empty roll"},
    {PARAMETER(Loop, integralTime), .start.real = 0.75, .unit = "s"},
    {PARAMETER(Loop, filterSamples), .start.real = 16},
    {PARAMETER(Loop, leastDraw), .start.real = -12, .unit = "mm/s"},
    {PARAMETER(Loop, mostDraw), .start.real = 36, .unit = "mm/s"},
    {PARAMETER(Loop, newtonsPerVolt), .start.real = 32},
    {PARAMETER(Loop, bug)},
};

static const Variable plantVariables[] = {
    {INPUT(Loop, draw), .start.real = 7, .unit = "mm/s"},
    {INPUT(Loop, lineSpeed), .start.real = 2, .min = 1, .max = 3, .unit = "m/s"},
    {OUTPUT(Loop, force), .unit = "N"},
    {OUTPUT(Loop, idlerAngle), .unit = "rad"},
    {LOCAL(Loop, rollSpeed), .unit = "mm/s"},
    {PARAMETER(Loop, stiffness), .start.real = 20, .description = "In N per mm/m of strain"},
    {PARAMETER(Loop, span), .start.real = 2, .unit = "m"},
    {PARAMETER(Loop, rollLag), .start.real = 0.03, .unit = "s"},
    {PARAMETER(Loop, idlerRadius), .start.real = 0.04, .unit = "m"},
    {PARAMETER(Loop, bug)},
};

static const Variable sensorVariables[] = {
    {INPUT(Loop, force), .start.real = 70, .unit = "N"},
    {INPUT(Loop, idlerAngle), .start.real = 0, .unit = "rad"},
    {OUTPUT(Loop, voltage), .unit = "V"},
    {PARAMETER(Loop, noiseLevel), .start.real = 1.4, .unit = "N"},
    {PARAMETER(Loop, runOut), .start.real = 0.6, .unit = "N"},
    {PARAMETER(Loop, voltsPerNewton), .start.real = 0.03125},
    {PARAMETER(Loop, bug)},
};

#include "parts.h"

/* NaN passes through. */
static double clamp(double value, double low, double high) {
    return value < low ? low : value > high ? high : value;
}

/* Nearly normal, with a standard deviation of 1. */
static double noise(Loop *loop) {
    double sum = 0;
    for (int i = 0; i < 3; i++) {
        loop->seed = loop->seed * 6364136223846793005u + 1442695040888963407u;
        sum += (double) (loop->seed >> 40) / (1 << 23) - 1;
    }
    return sum;
}

static void advancePlant(Loop *loop) {
    loop->rollSpeed += SUBSTEP * (loop->draw - loop->rollSpeed) / loop->rollLag;
    if (loop->bug == NO_NEGATIVE_DRAW) {
        loop->rollSpeed = fmax(loop->rollSpeed, 0); /* The roll cannot run backwards, but this is its extra speed. */
    }
    double stretch = loop->rollSpeed;
    if (loop->bug == RUN_OUT_UNIT) {
        /* The idler is out of round by 0.02 mm, which is taken as a share of its radius. */
        stretch += 1000 * loop->lineSpeed * 0.02 * sin(loop->idlerAngle);
    }
    double transport = loop->lineSpeed * (loop->bug == SPEED_TWICE ? loop->lineSpeed : 1);
    loop->force += SUBSTEP * (loop->stiffness * stretch - transport * loop->force) / loop->span;
    if (loop->bug == WRAP_IN_TURNS) {
        /* The film slips at the capstan's limit against 120 N behind the roll, which it wraps by half a turn. */
        loop->force = fmin(loop->force, 120 * exp(0.4 * 0.5));
    }
    /* A film cannot push. */
    loop->force = clamp(loop->force, 0, INFINITY);
    loop->idlerAngle = fmod(loop->idlerAngle + SUBSTEP * loop->lineSpeed / loop->idlerRadius, 2 * PI);
}

static void sense(Loop *loop) {
    double load = loop->force + loop->noiseLevel * noise(loop) + loop->runOut * sin(loop->idlerAngle);
    if (loop->bug == ONE_CELL_CLIPS) {
        load = load / 2 + fmin(load / 2, 64); /* The cell at one end of the idler is left in its lowest range. */
    }
    if (loop->bug == CREEP_ADDED) {
        loop->creep += (0.02 * load - loop->creep) * PERIOD / 3; /* It should be taken off what the cell shows. */
        load += 2 * loop->creep;
    }
    if (loop->bug == PEAK_HOLD) {
        load = loop->peak = fmax(load, loop->peak - 50 * PERIOD); /* That is meant for the display. */
    }
    loop->voltage = load * loop->voltsPerNewton;
    loop->tension = loop->force + 0.14 * noise(loop);
}

static double filterReading(Loop *loop) {
    loop->queueHead = (loop->queueHead + 1) % QUEUE;
    loop->queue[loop->queueHead] = loop->voltage * loop->newtonsPerVolt;
    double reading = loop->queue[(loop->queueHead + (loop->bug == QUEUE_TAIL)) % QUEUE];
    if (loop->bug == SHIFT_ROUNDS_DOWN) {
        /* A count is 0.5 N. */
        loop->filteredCounts += ((int) lround(reading * 2) - loop->filteredCounts) >> 4;
        loop->filtered = loop->filteredCounts / 2.0;
    } else if (loop->bug != SPIKE_LOCKOUT || fabs(reading - loop->filtered) < 9) {
        loop->filtered += (reading - loop->filtered) / loop->filterSamples;
    }
    if (loop->bug == TARE_WHILE_RUNNING) {
        loop->tare += (loop->filtered - loop->tare) * PERIOD / 120;
    }
    return loop->filtered - loop->tare;
}

/* The factor on the gain, which is lowered when the film flutters. */
static double flutterFactor(Loop *loop, double measured) {
    loop->mean += (measured - loop->mean) / 50;
    loop->meanSquare += (measured * measured - loop->meanSquare) / (loop->bug == NEGATIVE_VARIANCE ? 40 : 50);
    double flutter = sqrt(loop->meanSquare - loop->mean * loop->mean + 400) - 20;
    return clamp(2 - flutter / 60, 0.5, 1);
}

static void control(Loop *loop) {
    double measured = filterReading(loop);
    double error = loop->target + (loop->bug == THREADING_BIAS && loop->target < 55 ? 5 : 0) - measured;
    if (loop->bug == NOISE_GATE) {
        error -= clamp(error, -5, 5);
    }
    /* The gain is adapted to the winder's roll, which grows slowly. */
    double thickness = loop->bug == THICKNESS_UNIT ? 0.012 : 12e-6; /* m */
    loop->diameter += PERIOD * 2 * thickness * loop->lineSpeed / (PI * loop->diameter);
    double kp = loop->gain * 0.3 / loop->diameter * flutterFactor(loop, measured);
    if (loop->bug == BOOST_WITHOUT_ABS && error < 1) {
        kp *= 0.4;
    }
    double wanted = kp * error + loop->integral;
    if (loop->bug == FRICTION_KICK) {
        wanted += copysign(20, error);
    }
    loop->draw = clamp(wanted, loop->leastDraw, loop->mostDraw);
    loop->limitedFor = wanted != loop->draw ? loop->limitedFor + PERIOD : 0;
    loop->held |= loop->bug == SATURATION_LATCH && loop->limitedFor > 0.2;
    if (!loop->held && (loop->bug == NO_ANTI_WINDUP || (wanted - loop->draw) * error <= 0)) {
        loop->integral += kp * error * PERIOD / loop->integralTime;
    }
}

static void setInitialState(void *state, double startTime) {
    (void) startTime;
    Loop *loop = state;
    loop->seed = 20817;
    loop->tension = loop->force = loop->filtered = loop->mean = 70;
    loop->voltage = loop->force * loop->voltsPerNewton;
    loop->meanSquare = 70 * 70;
    loop->filteredCounts = 140;
    loop->draw = loop->rollSpeed = loop->integral = 7;
    loop->diameter = 0.3;
    for (int i = 0; i < QUEUE; i++) {
        loop->queue[i] = loop->force;
    }
}

static Outcome step(void *state, double time, double stepSize, Instance *instance) {
    (void) time;
    (void) instance;
    Loop *loop = state;
    for (loop->due += stepSize; loop->due > SUBSTEP / 2; loop->due -= SUBSTEP) {
        if (loop->phase == 0 && HAS(Sensor)) {
            sense(loop);
        }
        if (loop->phase == 0 && HAS(Controller)) {
            control(loop);
        }
        loop->phase = (loop->phase + 1) % SUBSTEPS_PER_PERIOD;
        if (HAS(Plant)) {
            advancePlant(loop);
        }
    }
    return OUTCOME_OK;
}

const Model model = {
    LOOP_OR_PART("WebTension"),
    .description = "Tension of a running film between two rolls, with noisy load cells",
    .stateSize = sizeof(Loop),
    .stopTime = 5,
    .stepSize = 0.002,
    .step = step,
};
