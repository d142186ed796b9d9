/*
 * A single-rod hydraulic cylinder, positioned through an overlapped proportional valve. It integrates the valve's
 * flow, and retracts faster than it extends. A PI controller reads an incremental scale and demands a speed.
 */
#include <math.h>
#include <stdint.h>

#include "model.h"

static const double PERIOD = 0.002; /* s between two samples of the controller */

typedef struct {
    double target, load, position, command;
    int bug;
    double kp, ki, extendLimit, retractLimit, overlapCompensation;
    double extendSpeed, retractSpeed, overlap, spoolLag, leakage;
    double countsPerInch, jitter;

    double current, spool;           /* shares of full travel */
    int lastCount, count;            /* of the scale */
    double measured, setpoint;       /* mm */
    double integral, saturatedFor;   /* mm/s, s */
    uint16_t lastFetch;              /* timer ticks of 0.2 ms */
    bool derated;
    uint32_t seed, samples;
    double pending; /* s not yet simulated */
} Loop;

static const Variable variables[] = {
    {INPUT(Loop, target), .start.real = 100, .min = 0, .max = 400, .unit = "mm",
     .description = "Demanded position"},
    {INPUT(Loop, load), .start.real = 0, .min = 0, .max = 8000, .unit = "N",
     .description = "Force against the rod"},
    {OUTPUT(Loop, position), .unit = "mm", .description = "Position of the rod"},
    {OUTPUT(Loop, command), .description = "Valve command, from -1 to 1"},
    {PARAMETER(Loop, bug), .description = "The bug to switch on, from 1 to 12, or 0 for none"},
};

static const Variable controllerVariables[] = {
    {INPUT(Loop, target), .start.real = 100, .min = 0, .max = 400, .unit = "mm"},
    {INPUT(Loop, measured), .start.real = 60, .unit = "mm"},
    {OUTPUT(Loop, command)},
    {LOCAL(Loop, setpoint), .unit = "mm"},
    {LOCAL(Loop, integral), .unit = "mm/s"},
    {LOCAL(Loop, derated)},
    {PARAMETER(Loop, kp), .start.real = 9, .description = "In 1/s"},
    {PARAMETER(Loop, ki), .start.real = 12, .description = "In 1/s2"},
    {PARAMETER(Loop, extendLimit), .start.real = 300, .unit = "mm/s"},
    {PARAMETER(Loop, retractLimit), .start.real = 480, .unit = "mm/s"},
    {PARAMETER(Loop, overlapCompensation), .start.real = 0.06},
    {PARAMETER(Loop, bug)},
};

static const Variable plantVariables[] = {
    {INPUT(Loop, command)},
    {INPUT(Loop, load), .start.real = 0, .min = 0, .max = 8000, .unit = "N"},
    {OUTPUT(Loop, position), .unit = "mm"},
    {LOCAL(Loop, current)},
    {LOCAL(Loop, spool)},
    {PARAMETER(Loop, extendSpeed), .start.real = 300, .unit = "mm/s"},
    {PARAMETER(Loop, retractSpeed), .start.real = 480, .unit = "mm/s"},
    {PARAMETER(Loop, overlap), .start.real = 0.06},
    {PARAMETER(Loop, spoolLag), .start.real = 0.02, .unit = "s"},
    {PARAMETER(Loop, leakage), .start.real = 60, .unit = "mm/s", .description = "At a load of 90 kN"},
    {PARAMETER(Loop, bug)},
};

static const Variable sensorVariables[] = {
    {INPUT(Loop, position), .start.real = 60, .unit = "mm"},
    {OUTPUT(Loop, measured), .unit = "mm"},
    {LOCAL(Loop, count)},
    {PARAMETER(Loop, countsPerInch), .start.real = 2000},
    {PARAMETER(Loop, jitter), .start.real = 0.6, .description = "In counts"},
    {PARAMETER(Loop, bug)},
};

#include "parts.h"

static double clamp(double value, double low, double high) {
    return value < low ? low : value > high ? high : value;
}

/* Uniform in [-1, 1). */
static double noise(Loop *s) {
    s->seed = s->seed * 1664525u + 1013904223u;
    return (s->seed >> 8) / 8388608.0 - 1;
}

static void advancePlant(Loop *s, double dt) {
    s->current += dt * (clamp(s->command, -1, 1) - s->current) / 0.012;
    s->spool += dt * (s->current + 0.01 - s->spool) / s->spoolLag;
    double opening = (s->spool - clamp(s->spool, -s->overlap, s->overlap)) / (1 - s->overlap), share = s->load / 90000;
    bool extends = s->bug == 15 ? s->position > 0 : opening > 0;
    double flow = s->bug == 16 ? opening * fabs(opening) : opening;
    double speed = flow * (extends ? s->extendSpeed * sqrt(1 - share) : s->retractSpeed * sqrt(1 + share));
    double travel = dt * (speed - s->leakage * share);
    s->position = clamp(s->position + (s->bug == 17 ? trunc(travel * 100) / 100 : travel), -60, 460);
}

/* The scale has 2000 counts to the inch. */
static void sense(Loop *s) {
    int32_t count = (int32_t) lround(s->position * 2000 / 25.4 + s->jitter * noise(s));
    int32_t moved = count - s->lastCount;
    s->lastCount = count;
    s->count += s->bug == 6 ? (int32_t) clamp(moved, -64, 63) : s->bug == 13 ? moved & ~1 : moved;
    int32_t raw = s->bug == 2 ? (int16_t) (s->count + 2500) - 2500 : s->count;
    if (s->bug != 14 || s->samples % 50 == 0) {
        s->measured = raw * (s->bug == 10 ? 25.0 : 25.4) / s->countsPerInch;
    }
}

/* The fieldbus delivers the target every 4 ms, as a coarse and a fine word. */
static void fetchSetpoint(Loop *s) {
    uint16_t now = (uint16_t) (s->samples * 10);
    if ((s->bug == 7 ? now - s->lastFetch : (uint16_t) (now - s->lastFetch)) >= 20 || s->samples == 0) {
        s->lastFetch = now;
        double coarse = floor(s->target / 250);
        s->setpoint = coarse * (s->bug == 9 ? 260 : 250) + (s->target - 250 * coarse);
    }
}

static void control(Loop *s) {
    fetchSetpoint(s);
    double error = s->setpoint - s->measured;
    bool inPosition = fabs(error) < (s->bug == 3 ? 10 : 0.01);
    double wanted = (s->derated ? 2.5 : s->kp) * error + s->integral;
    /* Slows the rod before the end of its stroke. */
    double room = s->bug == 8 ? 400 - s->measured : fmax(450 - s->measured, 0);
    double cushion = sqrt(2 * 4000 * room);
    double speed = clamp(wanted, -s->retractLimit, s->extendLimit);
    speed = speed <= cushion ? speed : cushion;
    bool holds = s->bug == 1 ? false : s->bug == 11 ? wanted > speed : wanted != speed;
    if (!holds && !inPosition) {
        s->integral += PERIOD * s->ki * error;
    }
    s->saturatedFor = wanted != speed ? s->saturatedFor + PERIOD : 0;
    s->derated = s->bug == 12 ? s->derated || s->saturatedFor > 0.7 : s->saturatedFor > 3;
    bool extends = s->bug == 4 ? speed < 0 : speed > 0;
    double opening = speed / (extends ? s->extendLimit : s->retractLimit);
    double kick = (s->bug == 5 ? 6 : s->overlapCompensation) * clamp(opening / 0.01, -1, 1);
    s->command = inPosition && s->bug == 3 ? 0 : clamp(opening * (1 - s->overlapCompensation) + kick, -1, 1);
}

static void setInitialState(void *state, double startTime) {
    (void) startTime;
    Loop *s = state;
    s->seed = 2609;
    s->position = s->measured = 60;
}

static Outcome step(void *state, double time, double stepSize, Instance *instance) {
    (void) time;
    Loop *s = state;
    for (s->pending += stepSize; s->pending > 0.999 * PERIOD; s->pending -= PERIOD) {
        if (HAS(Sensor)) {
            sense(s);
        }
        if (HAS(Controller)) {
            control(s);
        }
        for (int i = 0; HAS(Plant) && i < 4; i++) {
            advancePlant(s, PERIOD / 4);
        }
        s->samples++;
    }
    return !HAS(Plant) || isfinite(s->position) ? OUTCOME_OK : fail(instance, "the position is not finite");
}

const Model model = {
    LOOP_OR_PART("HydraulicRam"),
    .description = "Hydraulic cylinder with a PI position controller",
    .stateSize = sizeof(Loop),
    .stopTime = 4,
    .stepSize = 0.002,
    .step = step,
};
