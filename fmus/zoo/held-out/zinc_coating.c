/*
 * Galvanising line whose air knives set the coating weight.
 * The gauge (g/m2) is 40 m downstream. The blower cannot wipe thinner than 55 to 70 g/m2, by line speed.
 */
#include <math.h>
#include <stdint.h>

#include "model.h"

#define PERIOD 0.5 /* s, of the controller */
#define SUBSTEPS 5

typedef struct {
    int bug;
    double kp, ki, smoothing, speedGain, leastPressure, mostPressure;
    double riseLag, fallLag, coatingAtOneBar, speedExponent, pressureExponent;
    double noiseLevel, decayRate, calibration;
    double target, lineSpeed;
    double coating, command;
    double pressure, travel, strip[400], measured, filtered, integral, setpoint, trim;
    int cell, starved;
    double pending; /* s, not yet simulated */
    uint32_t seed, substeps, samples;
    double scanSum; /* g/m2 */
} Loop;

static const Variable variables[] = {
    {PARAMETER(Loop, bug), .description = "0 is healthy; 1 to 12 switch one bug on"},
    {INPUT(Loop, target), .start.real = 120, .min = 40, .max = 200},
    {INPUT(Loop, lineSpeed), .start.real = 2, .min = 1.6, .max = 2.4, .unit = "m/s"},
    {OUTPUT(Loop, coating)},
    {OUTPUT(Loop, command), .unit = "bar"},
};

static const Variable controllerVariables[] = {
    {INPUT(Loop, target), .start.real = 120, .min = 40, .max = 200, .description = "In g/m2"},
    {INPUT(Loop, lineSpeed), .start.real = 2, .min = 1.6, .max = 2.4, .unit = "m/s"},
    {INPUT(Loop, measured), .start.real = 119.5, .description = "In g/m2"},
    {OUTPUT(Loop, command), .unit = "bar"},
    {LOCAL(Loop, filtered)},
    {LOCAL(Loop, integral)},
    {LOCAL(Loop, starved)},
    {PARAMETER(Loop, kp), .start.real = 0.25},
    {PARAMETER(Loop, ki), .start.real = 0.011, .description = "In 1/m"},
    {PARAMETER(Loop, smoothing), .start.real = 0.2, .min = 0, .max = 1},
    {PARAMETER(Loop, speedGain), .start.real = 0.857},
    {PARAMETER(Loop, leastPressure), .start.real = 0.07, .unit = "bar"},
    {PARAMETER(Loop, mostPressure), .start.real = 0.6, .unit = "bar"},
    {PARAMETER(Loop, bug)},
};

static const Variable plantVariables[] = {
    {INPUT(Loop, command), .start.real = 0.24, .unit = "bar"},
    {INPUT(Loop, lineSpeed), .start.real = 2, .min = 1.6, .max = 2.4, .unit = "m/s"},
    {OUTPUT(Loop, coating), .description = "At the gauge, in g/m2"},
    {LOCAL(Loop, pressure), .unit = "bar"},
    {PARAMETER(Loop, riseLag), .start.real = 4, .unit = "s"},
    {PARAMETER(Loop, fallLag), .start.real = 6, .unit = "s"},
    {PARAMETER(Loop, coatingAtOneBar), .start.real = 44, .description = "In g/m2"},
    {PARAMETER(Loop, speedExponent), .start.real = 0.6},
    {PARAMETER(Loop, pressureExponent), .start.real = 0.7},
    {PARAMETER(Loop, bug)},
};

static const Variable sensorVariables[] = {
    {INPUT(Loop, coating), .start.real = 119.5, .description = "In g/m2"},
    {OUTPUT(Loop, measured), .description = "In g/m2"},
    {PARAMETER(Loop, noiseLevel), .start.real = 0.4, .description = "In g/m2"},
    {PARAMETER(Loop, decayRate), .start.real = 0.0002, .description = "In 1/h"},
    {PARAMETER(Loop, calibration), .start.real = 1},
    {PARAMETER(Loop, bug)},
};

#include "parts.h"

static double clamp(double x, double low, double high) {
    return x < low ? low : x > high ? high : x;
}

/* Uniform in [-1, 1). */
static double noise(Loop *s) {
    s->seed = s->seed * 1664525u + 1013904223u;
    return s->seed / 2147483648.0 - 1;
}

/* The strip is kept in cells of 0.1 m. */
static void advancePlant(Loop *s, double h) {
    s->pressure += h * (s->command - s->pressure) / (s->command > s->pressure ? s->riseLag : s->fallLag);
    double speed = s->bug == 13 ? (int) s->lineSpeed : s->lineSpeed;
    /* Bug 14 finds the row in the table of the knives, and does not interpolate. */
    double pressure = s->bug == 14 ? 0.04 * fmax(round(s->pressure / 0.04), 1) : s->pressure;
    double laid = s->coatingAtOneBar * pow(speed / 2, s->speedExponent) * pow(pressure, -s->pressureExponent);
    for (s->travel += h * s->lineSpeed; s->travel >= 0.1; s->travel -= 0.1) {
        s->cell = (s->cell + 1) % 400;
        s->coating += (s->strip[s->cell] - s->coating) * 0.02;
        /* Bug 15 writes through a byte, so the last cells keep what they had at the start. */
        s->strip[s->bug == 15 ? (uint8_t) s->cell : s->cell] = laid;
        if (s->bug == 16) {
            s->travel -= 0.1; /* An `if` stands in place of the loop. */
            break;
        }
    }
}

static void sense(Loop *s) {
    double value = s->calibration * s->coating + s->noiseLevel * noise(s);
    /* The correction for the hardening of the beam is applied to a value that has had it. */
    if (s->bug == 17) value += 2e-4 * value * value;
    /* Every 5 minutes the head checks a standard of 100 g/m2 for 10 s, and should hold its output meanwhile. */
    if (s->bug == 18 && s->samples % 600 >= 580) value = 100;
    if (s->bug == 19) {
        s->scanSum += value; /* The mean is never started again at the end of a scan. */
        value = s->scanSum / (s->samples + 1);
    }
    /* The source decays. */
    double hours = s->samples * PERIOD / (s->bug == 1 ? 15 : 3600);
    s->measured = round(value * exp(-s->decayRate * hours) * 10) / 10;
    if (s->bug == 2) s->measured = (uint8_t) lround(s->measured / 0.75) * 0.75;
}

/* Works on logarithms, in which the gain of the knives is constant. */
static void control(Loop *s) {
    s->filtered += (s->measured - s->filtered) * s->smoothing;
    if (s->bug != 3 || fabs(s->target - s->setpoint) > 0.05 * s->setpoint) s->setpoint = s->target;
    if (s->bug == 4 && s->starved > 200) s->trim = 6;
    double wanted = s->setpoint + s->trim + (s->bug == 5 && s->setpoint >= 140 ? 5 : 0);
    double error = log((s->filtered - (s->bug == 6 ? 68 : 0)) / (wanted - (s->bug == 6 ? 68 : 0)));
    if (s->bug == 6 && isfinite(error)) error *= (wanted - 68) / wanted;
    double ki = s->ki * s->lineSpeed; /* 1/s, as the dead time falls with speed */
    if (s->bug == 7) ki = s->ki * 6 * s->lineSpeed;
    if (s->bug == 8 && error < 0) ki *= 0.3;
    const double low = log(s->leastPressure), high = log(s->mostPressure);
    double feedForward = s->speedGain * log(s->lineSpeed / 2);
    s->integral += ki * error * PERIOD;
    if (s->bug == 9) s->integral += (log(0.24) - s->integral) * 0.0006;
    double ceiling = s->bug == 10 ? INFINITY : s->bug == 11 ? 0.6 : high;
    s->integral = clamp(s->integral, low - feedForward, ceiling - feedForward);
    double raw = s->integral + feedForward + s->kp * error;
    s->starved = raw >= high ? s->starved + 1 : 0;
    s->command = exp(clamp(raw, low, high));
    if (s->bug == 12) s->command = fmax(0.07, (int) (s->command * 50) / 50.0);
}

static void setInitialState(void *state, double startTime) {
    (void) startTime;
    Loop *s = state;
    s->seed = 2180;
    s->pressure = s->command = 0.24;
    s->integral = log(0.24);
    s->coating = s->measured = s->filtered = s->setpoint = 119.5;
    for (int i = 0; i < 400; i++) s->strip[i] = s->coating;
}

static Outcome step(void *state, double time, double stepSize, Instance *instance) {
    (void) time;
    Loop *s = state;
    const double h = PERIOD / SUBSTEPS;
    for (s->pending += stepSize; s->pending > h / 2; s->pending -= h) {
        if (s->substeps++ % SUBSTEPS == 0) {
            if (HAS(Sensor)) sense(s);
            if (HAS(Controller)) control(s);
            s->samples++;
        }
        if (HAS(Plant)) advancePlant(s, h);
    }
    return isfinite(s->coating + s->command) ? OUTCOME_OK
        : fail(instance, "the state is not finite");
}

const Model model = {
    LOOP_OR_PART("ZincCoating"),
    .description = "Galvanising line whose air knives set the coating weight",
    .stateSize = sizeof(Loop),
    .stopTime = 900,
    .stepSize = 0.5,
    .step = step,
};
