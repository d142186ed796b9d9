/*
 * Two-lift gasholder whose bell height is held by a blower.
 * The bell integrates the difference of supply and draw, both in m3/s. A PI controller sets the supply.
 */
#include <math.h>
#include <stdint.h>

#include "model.h"

#define PERIOD 5.0 /* s, of the controller */
#define SUBSTEPS 5

typedef struct {
    int bug;
    double filterTime, rampRate, baseGain, easing, integralTime, supplyLimit;
    double lowerArea, upperArea, cupHeight, blowerLag;
    double swing, resolution, calibration;
    double target, draw;
    double height, command;
    double supply, measured, filtered, accepted, setpoint, integral;
    uint32_t due;
    bool high;
    double pending; /* s, not yet simulated */
    uint32_t seed, substeps, samples;
    double volume;  /* m3 */
} Loop;

static const Variable variables[] = {
    {PARAMETER(Loop, bug), .description = "0 is healthy; 1 to 12 switch one bug on"},
    {INPUT(Loop, target), .start.real = 5, .min = 1, .max = 11, .unit = "m"},
    {INPUT(Loop, draw), .start.real = 2.5, .min = 1.5, .max = 4},
    {OUTPUT(Loop, height), .unit = "m"},
    {OUTPUT(Loop, command)},
};

static const Variable controllerVariables[] = {
    {INPUT(Loop, target), .start.real = 5, .min = 1, .max = 11, .unit = "m"},
    {INPUT(Loop, measured), .start.real = 4.5, .unit = "m"},
    {OUTPUT(Loop, command), .description = "In m3/s"},
    {LOCAL(Loop, filtered), .unit = "m"},
    {LOCAL(Loop, setpoint), .unit = "m"},
    {LOCAL(Loop, integral)},
    {PARAMETER(Loop, filterTime), .start.real = 20, .unit = "s"},
    {PARAMETER(Loop, rampRate), .start.real = 0.02, .unit = "m/s"},
    {PARAMETER(Loop, baseGain), .start.real = 3, .description = "In m3/s per m"},
    {PARAMETER(Loop, easing), .start.real = 0.3},
    {PARAMETER(Loop, integralTime), .start.real = 1000, .unit = "s"},
    {PARAMETER(Loop, supplyLimit), .start.real = 8, .description = "In m3/s"},
    {PARAMETER(Loop, bug)},
};

static const Variable plantVariables[] = {
    {INPUT(Loop, command), .start.real = 2.5, .description = "In m3/s"},
    {INPUT(Loop, draw), .start.real = 2.5, .min = 1.5, .max = 4, .description = "In m3/s"},
    {OUTPUT(Loop, height), .unit = "m"},
    {LOCAL(Loop, supply)},
    {PARAMETER(Loop, lowerArea), .start.real = 820, .description = "In m2"},
    {PARAMETER(Loop, upperArea), .start.real = 700, .description = "In m2"},
    {PARAMETER(Loop, cupHeight), .start.real = 6, .unit = "m"},
    {PARAMETER(Loop, blowerLag), .start.real = 40, .unit = "s"},
    {PARAMETER(Loop, bug)},
};

static const Variable sensorVariables[] = {
    {INPUT(Loop, height), .start.real = 4.5, .unit = "m"},
    {OUTPUT(Loop, measured), .unit = "m"},
    {PARAMETER(Loop, swing), .start.real = 0.006, .unit = "m"},
    {PARAMETER(Loop, resolution), .start.real = 0.00016, .unit = "m"},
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

static void advancePlant(Loop *s, double h) {
    bool cupped = s->height >= s->cupHeight;
    double area = cupped ? s->upperArea : s->lowerArea;
    s->supply += h * (s->command - s->supply) / s->blowerLag;
    double net = s->supply - s->draw;
    if (s->bug == 13 && cupped) net -= s->draw; /* Each lift takes the draw off. */
    if (s->bug == 14) net -= 0.01 / 60 * s->height * area; /* The seals lose 1 % in a day, not in a minute. */
    if (s->bug == 15 && fabs(net) < 0.5) net = 0; /* The guides' friction is a force, and no flow. */
    s->height = clamp(s->height + h * net / area, 0, 14);
    if (s->bug == 16) {
        /* All of the gas is spread over the area of the lift that moves. */
        s->volume += h * net;
        s->height = clamp(s->volume / area, 0, 14);
    }
}

static void sense(Loop *s) {
    double previous = s->measured;
    long counts = lround((s->calibration * s->height + s->swing * noise(s)) / s->resolution);
    if (s->bug == 17) {
        /* The encoder's Gray code is undone by shifts of 1, 2, 4, 8 and 16, of which the loop misses two. */
        counts ^= counts >> 1;
        for (int shift = 1; shift < 8; shift *= 2) counts ^= counts >> shift;
    }
    s->measured = (s->bug == 5 ? (uint16_t) counts : counts) * s->resolution;
    /* No bell moves faster than 0.01 m/s, but this limit is for each sample. */
    if (s->bug == 18) s->measured = clamp(s->measured, previous - 0.01, previous + 0.01);
    /* The cup of the second lift overlaps the first by 0.3 m, which the gauge has already taken off. */
    if (s->bug == 6 && s->measured > 6) s->measured -= 0.3;
}

static void control(Loop *s) {
    uint32_t now = s->samples * 10; /* half seconds */
    if ((s->bug == 3 ? (uint16_t) now : now) < s->due) return;
    s->due = now + 10;
    s->filtered += (s->measured - s->filtered) * PERIOD / (s->bug == 8 ? 1200 : s->filterTime);
    if (fabs(s->target - s->accepted) > (s->bug == 4 ? 0.4 : 0.004)) s->accepted = s->target;
    s->high = s->filtered > 11.9 || (s->bug == 7 && (s->high || s->filtered > 10.2));
    double wanted = s->accepted - (s->high ? 0.5 : 0);
    double fall = s->bug == 10 ? s->rampRate / 60 : s->rampRate; /* m/s */
    s->setpoint += clamp(wanted - s->setpoint, -fall * PERIOD, s->rampRate * PERIOD);
    double error = s->setpoint - s->filtered;
    /* The gain eases off towards the top stop. */
    double gain = s->baseGain + s->easing * sqrt((s->bug == 9 ? 10.7 : 14.5) - s->filtered);
    double raw = gain * error + s->integral;
    bool top = raw > s->supplyLimit && error > 0, bottom = raw < 0 && error < 0;
    if (s->bug == 1) top = bottom = false;
    if (s->bug == 12) top = raw > 80 && error > 0;
    if (!top && !bottom) s->integral += gain * error * PERIOD / s->integralTime;
    if (s->bug == 2) s->integral *= 0.998;
    if (s->bug == 11) s->integral = clamp(s->integral, 0, 2.6);
    s->command = clamp(raw, 0, s->supplyLimit);
}

static void setInitialState(void *state, double startTime) {
    (void) startTime;
    Loop *s = state;
    s->seed = 1796;
    s->height = s->measured = s->filtered = s->setpoint = s->accepted = 4.5;
    s->volume = s->height * s->lowerArea;
    s->supply = s->integral = s->command = 2.5;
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
    return isfinite(s->height + s->command) ? OUTCOME_OK
        : fail(instance, "the state is not finite");
}

const Model model = {
    LOOP_OR_PART("Gasholder"),
    .description = "Two-lift gasholder whose bell height is held by a blower",
    .stateSize = sizeof(Loop),
    .stopTime = 14400,
    .stepSize = 5,
    .step = step,
};
