/*
 * The control of an engine's air-fuel ratio, from the falsification benchmarks of ARCH-COMP. The equations are those of
 * Jin, Deshmukh, Kapinski, Ueda and Butts.
 *
 * It advances in steps of 1 ms. The manifold's pressure is stiff at wide throttle, so it takes backward Euler steps; the
 * lags are exact for an input that is held over a step.
 */
#include <math.h>

#include "lookup.h"
#include "model.h"

enum { STEPS_PER_CONTROL = 10, WARM_UP_STEPS = 10000, SILENT_STEPS = 1000, PIPE_CELLS = 2048, MOST_ITERATIONS = 50 };

static const double STEP = 0.001;    /* s */
static const double ROUNDING = 1e-9; /* s */
static const double STOICHIOMETRIC = 14.7, RICH = 12.5;
static const double MANIFOLD_GAIN = 0.41328; /* bar/g */
static const double PUMPING_SHARE = 0.9;     /* of the flow that the controller expects */
static const double IDLE_THROTTLE = 8.8;     /* deg */

/* By the engine's speed in rpm, and the charge in g per cylinder. Only the rows that 900 to 1100 rpm reach. */
static const double FILM_RPM[] = {1000, 1500}, FILM_CHARGE[] = {0.1, 0.2, 0.3, 0.4};
static const double UNWETTED_SHARE[][COUNT_OF(FILM_CHARGE)] = {{0.8, 0.7, 0.66, 0.6}, {0.7, 0.66, 0.66, 0.6}};
static const double EVAPORATION_TIME[][COUNT_OF(FILM_CHARGE)] = {{0.4, 0.22, 0.2, 0.35}, {0.3, 0.22, 0.22, 0.3}};
static const double PIPE_RPM[] = {800, 1000, 1500}, PIPE_CHARGE[] = {0.05, 0.15, 0.2, 0.25};
static const double PIPE_DELAY[][COUNT_OF(PIPE_CHARGE)] = {
    {0.8, 0.4, 0.3, 0.25}, {0.6, 0.3, 0.25, 0.2}, {0.4, 0.2, 0.2, 0.2}};

/* The exhaust gas of one step. `entered` is how far all gas had moved by then, in lengths of the pipe. */
typedef struct {
    double entered, ratio;
} Parcel;

typedef struct {
    double pedal, rpm;
    double mu;
    bool openLoop;

    double angle;    /* deg above idle */
    double pressure; /* bar */
    double film;     /* g */
    Parcel pipe[PIPE_CELLS];
    long long steps, leaving; /* the numbers of the next parcel, and of the last that has left the pipe */
    double moved, sensed, measured;

    double estimatedPressure, integral, reference, fuel;
    bool power;
    double owed; /* s of communication steps that made no whole step yet */
} Engine;

static const Variable variables[] = {
    {INPUT(Engine, pedal), .unit = "deg", .min = 0, .max = 81.2, .description = "Pedal angle; power mode starts at 61.2"},
    {INPUT(Engine, rpm), .start.real = 1000, .unit = "rpm", .min = 900, .max = 1100, .description = "Engine speed"},
    {OUTPUT(Engine, mu), .description = "Relative error of the measured air-fuel ratio; 0 in the first second"},
    {OUTPUT(Engine, openLoop), .description = "Whether the controller ignores the sensor: in the first 10 s, and in power mode"},
};

static double limited(double value, double low, double high) {
    return fmin(fmax(value, low), high);
}

/* The flow into the cylinders in g/s, as the controller expects it. `speed` is in rad/s. */
static double pumped(double pressure, double speed) {
    return -0.366 + pressure * speed * (0.08979 - 0.0337 * pressure + 0.0001 * speed);
}

/* The flow through the throttle in g/s while it is sonic, below 0.5 bar. */
static double sonicFlow(double throttle) {
    return 2.821 + throttle * (-0.05231 + throttle * (0.10299 - 0.00063 * throttle));
}

static double flowShare(double pressure) {
    return pressure < 0.5 ? 1 : 2 * sqrt(pressure * (1 - pressure));
}

/* Newton's method in the root of the gap to ambient pressure, in which the flow's slope is bounded. */
static double nextPressure(double pressure, double sonic, double speed) {
    double root = sqrt(1 - pressure), gain = STEP * MANIFOLD_GAIN;
    for (int iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
        double next = 1 - root * root;
        double residual = next - pressure - gain * (sonic * flowShare(next) - PUMPING_SHARE * pumped(next, speed));
        double shareSlope = next < 0.5 ? 0 : 2 * (2 * next - 1) / sqrt(next);
        double pumpSlope = -2 * root * speed * (0.08979 - 2 * 0.0337 * next + 0.0001 * speed);
        double change = residual / (-2 * root - gain * (sonic * shareSlope - PUMPING_SHARE * pumpSlope));
        root = limited(root - change, root / 2, 1);
        if (fabs(change) < 1e-10) {
            break;
        }
    }
    return 1 - root * root;
}

/* Puts a parcel into the exhaust pipe, moves the gas on, and returns the ratio that reaches the sensor. */
static double transport(Engine *engine, double ratio, double delay) {
    engine->pipe[engine->steps % PIPE_CELLS] = (Parcel) {engine->moved, ratio};
    engine->moved += STEP / delay;
    double outlet = engine->moved - 1;
    if (outlet < 0) {
        return STOICHIOMETRIC;
    }
    while (engine->pipe[(engine->leaving + 1) % PIPE_CELLS].entered <= outlet) {
        engine->leaving++;
    }
    Parcel gone = engine->pipe[engine->leaving % PIPE_CELLS], next = engine->pipe[(engine->leaving + 1) % PIPE_CELLS];
    return gone.ratio + (next.ratio - gone.ratio) * (outlet - gone.entered) / (next.entered - gone.entered);
}

/* A feed-forward from the estimated air flow, trimmed by a PI controller in closed loop. */
static void control(Engine *engine, double throttle, double inflow, double speed) {
    bool warm = engine->steps >= WARM_UP_STEPS;
    engine->power = throttle >= (engine->power ? 50 : 70);
    engine->openLoop = !warm || engine->power;
    engine->reference = warm && engine->power ? RICH : STOICHIOMETRIC;
    double air = pumped(engine->estimatedPressure, speed), period = STEPS_PER_CONTROL * STEP, trim = 1;
    engine->estimatedPressure += period * MANIFOLD_GAIN * (inflow - air);
    if (!engine->openLoop) {
        double error = engine->measured - engine->reference;
        engine->integral += 0.14 * period * error;
        trim = fmax(0, 1 + 0.04 * error + engine->integral);
    }
    engine->fuel = limited(trim * air / engine->reference, 0.13, 1.66);
}

static void advance(Engine *engine) {
    double rpm = limited(engine->rpm, 900, 1100), speed = rpm * PI / 30;
    engine->angle -= expm1(-10 * STEP) * (engine->pedal - engine->angle);
    double throttle = limited(engine->angle + IDLE_THROTTLE, 0, 90), sonic = sonicFlow(throttle);
    engine->pressure = nextPressure(engine->pressure, sonic, speed);

    double air = PUMPING_SHARE * pumped(engine->pressure, speed), charge = PI * air / speed;
    Place row = PLACE(FILM_RPM, rpm), column = PLACE(FILM_CHARGE, charge);
    double unwetted = LOOK_UP(UNWETTED_SHARE, row, column);
    double evaporating = engine->film / LOOK_UP(EVAPORATION_TIME, row, column);
    engine->film += STEP * ((1 - unwetted) * engine->fuel - evaporating);

    row = PLACE(PIPE_RPM, rpm), column = PLACE(PIPE_CHARGE, charge);
    double arrived = transport(engine, air / (unwetted * engine->fuel + evaporating), LOOK_UP(PIPE_DELAY, row, column));
    engine->sensed -= expm1(-10 * STEP) * (arrived - engine->sensed);
    engine->measured -= expm1(-50 * STEP) * (engine->sensed - engine->measured);

    if (++engine->steps % STEPS_PER_CONTROL == 0) {
        control(engine, throttle, sonic * flowShare(engine->pressure), speed);
    }
    engine->mu = engine->steps < SILENT_STEPS ? 0 : engine->measured / engine->reference - 1;
}

static void setInitialState(void *state, double startTime) {
    (void) startTime;
    Engine *engine = state;
    engine->pressure = engine->estimatedPressure = 0.982;
    engine->film = 0.0112;
    engine->sensed = engine->measured = engine->reference = STOICHIOMETRIC;
    engine->fuel = 0.1726;
    engine->openLoop = true;
}

static Outcome step(void *state, double time, double stepSize, Instance *instance) {
    (void) time;
    Engine *engine = state;
    if (!(engine->pedal >= 0 && engine->pedal <= 81.2 && isfinite(engine->rpm))) {
        return fail(instance, "pedal (%g) must be from 0 to 81.2, and rpm (%g) finite", engine->pedal, engine->rpm);
    }
    for (engine->owed += stepSize; engine->owed > STEP - ROUNDING; engine->owed -= STEP) {
        advance(engine);
    }
    return OUTCOME_OK;
}

const Model model = {
    .name = "FuelControl",
    .description = "An engine's manifold, fuel film and exhaust, under a controller of the air-fuel ratio",
    .variables = variables,
    .variableCount = COUNT_OF(variables),
    .stateSize = sizeof(Engine),
    .stopTime = 50,
    .stepSize = 0.01,
    .setInitialState = setInitialState,
    .step = step,
};
