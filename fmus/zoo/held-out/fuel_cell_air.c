/*
 * Air path of a fuel cell with a compressor and a back-pressure valve.
 * Each actuator moves both the flow (g/s) and the gauge pressure. Two PI loops are partly decoupled.
 */
#include <math.h>
#include <stdint.h>

#include "model.h"

#define PERIOD 0.01 /* s, of the controller */
#define SUBSTEPS 5

typedef struct {
    int bug;
    double flowKp, flowKi, decoupling, pressureKp, pressureKi, pressureRamp;
    double compressorLag, valveLag, delivery, valveCapacity, storage;
    double flowSmoothing, pressureSmoothing, flowCalibration;
    double flowTarget, pressureTarget;
    double flow, pressure, drive, valve;
    double speed, opening, flowSeen, pressureSeen, flowIntegral, valveIntegral, flowSetpoint, pressureSetpoint;
    bool surged;
    double pending; /* s, not yet simulated */
    uint32_t seed, substeps, samples;
    double bleed;   /* g/s */
} Loop;

static const Variable variables[] = {
    {PARAMETER(Loop, bug), .description = "0 is healthy; 1 to 12 switch one bug on"},
    {INPUT(Loop, flowTarget), .start.real = 50, .min = 30, .max = 90},
    {INPUT(Loop, pressureTarget), .start.real = 0.7, .min = 0.4, .max = 1.4, .unit = "bar"},
    {OUTPUT(Loop, flow)},
    {OUTPUT(Loop, pressure), .unit = "bar"},
    {OUTPUT(Loop, drive)},
    {OUTPUT(Loop, valve)},
};

static const Variable controllerVariables[] = {
    {INPUT(Loop, flowTarget), .start.real = 50, .min = 30, .max = 90, .description = "In g/s"},
    {INPUT(Loop, pressureTarget), .start.real = 0.7, .min = 0.4, .max = 1.4, .unit = "bar"},
    {INPUT(Loop, flowSeen), .start.real = 45, .description = "In g/s"},
    {INPUT(Loop, pressureSeen), .start.real = 0.6, .unit = "bar"},
    {INPUT(Loop, speed), .start.real = 0.448},
    {OUTPUT(Loop, drive)},
    {OUTPUT(Loop, valve)},
    {LOCAL(Loop, pressureSetpoint), .unit = "bar"},
    {LOCAL(Loop, flowIntegral)},
    {LOCAL(Loop, valveIntegral)},
    {PARAMETER(Loop, flowKp), .start.real = 0.006},
    {PARAMETER(Loop, flowKi), .start.real = 0.025},
    {PARAMETER(Loop, decoupling), .start.real = 0.12},
    {PARAMETER(Loop, pressureKp), .start.real = 0.5},
    {PARAMETER(Loop, pressureKi), .start.real = 0.6},
    {PARAMETER(Loop, pressureRamp), .start.real = 0.02, .description = "In bar per sample"},
    {PARAMETER(Loop, bug)},
};

static const Variable plantVariables[] = {
    {INPUT(Loop, drive), .start.real = 0.448},
    {INPUT(Loop, valve), .start.real = 0.363},
    {INPUT(Loop, bleed), .start.real = 0, .min = 0, .max = 10, .description = "A leak, in g/s"},
    {OUTPUT(Loop, flow), .description = "In g/s"},
    {OUTPUT(Loop, pressure), .unit = "bar"},
    {OUTPUT(Loop, speed)},
    {LOCAL(Loop, opening)},
    {PARAMETER(Loop, compressorLag), .start.real = 0.2, .unit = "s"},
    {PARAMETER(Loop, valveLag), .start.real = 0.08, .unit = "s"},
    {PARAMETER(Loop, delivery), .start.real = 130, .description = "In g/s at full speed"},
    {PARAMETER(Loop, valveCapacity), .start.real = 160},
    {PARAMETER(Loop, storage), .start.real = 40, .description = "In g/bar"},
    {PARAMETER(Loop, bug)},
};

static const Variable sensorVariables[] = {
    {INPUT(Loop, flow), .start.real = 45, .description = "In g/s"},
    {INPUT(Loop, pressure), .start.real = 0.6, .unit = "bar"},
    {OUTPUT(Loop, flowSeen), .description = "In g/s"},
    {OUTPUT(Loop, pressureSeen), .unit = "bar"},
    {PARAMETER(Loop, flowSmoothing), .start.real = 0.3, .min = 0, .max = 1},
    {PARAMETER(Loop, pressureSmoothing), .start.real = 0.3, .min = 0, .max = 1},
    {PARAMETER(Loop, flowCalibration), .start.real = 1},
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
    s->speed += h * clamp((s->drive - s->speed) / s->compressorLag, -0.25, 0.4);
    s->opening += h * clamp((s->valve - s->opening) / s->valveLag, s->bug == 14 ? -0.15 : -1.5, 1.5);
    /* Bug 15 reads the compressor's map at the nearest line of speed. */
    double line = s->bug == 15 ? round(s->speed * 20) / 20 : s->speed;
    if (s->bug == 13) line *= line; /* That is the fan law for the pressure, not for the flow. */
    s->flow = fmax(0, s->delivery * line - 22 * s->pressure);
    double drop = s->bug == 16 ? s->pressure + 1.013 : s->pressure; /* Bug 16 takes the absolute pressure. */
    double net = s->flow - s->bleed - s->valveCapacity * s->opening * sqrt(drop);
    s->pressure = fmax(0, s->pressure + h * net / s->storage);
}

static void sense(Loop *s) {
    double flow = s->flowCalibration * s->flow + 0.2 * noise(s);
    double pressure = round((s->pressure + 0.002 * noise(s)) * 1000) / 1000;
    /* The flow meter is linearised in two segments, which meet at 65 g/s. */
    if (s->bug == 1 && flow > 65) flow -= 2.2;
    if (s->bug == 2) pressure = (uint16_t) lround(pressure * 50000) / 50000.0;
    /* The meter gives a mass flow, which needs no correction for the density at its calibration. */
    if (s->bug == 17) flow *= sqrt((pressure + 1.013) / 1.613);
    s->flowSeen += (flow - s->flowSeen) * (s->bug == 3 ? 0.002 : s->flowSmoothing);
    if (s->bug != 4 || s->samples < 8192) s->pressureSeen += (pressure - s->pressureSeen) * s->pressureSmoothing;
}

static void control(Loop *s) {
    s->surged = s->bug == 5 && (s->surged || (s->flowSeen < 40 && s->pressureSeen > 1.1));
    s->flowSetpoint = s->flowTarget + (s->surged ? 4 : 0);
    double fall = s->bug == 6 ? 0.0002 : s->pressureRamp;
    s->pressureSetpoint += clamp(s->pressureTarget - s->pressureSetpoint, -fall, s->pressureRamp);

    double error = s->flowSetpoint - s->flowSeen;
    if (s->bug == 7 && fabs(error) < 2) error = 0;
    double raw = s->flowIntegral + s->flowKp * error + s->decoupling * s->pressureSeen;
    s->drive = clamp(raw, 0.1, 1);
    /* The integrator waits while the compressor is at its torque limit. */
    double lead = s->drive - s->speed;
    bool limited = (error > 0 && (lead > 0.08 || raw > 1)) || (error < 0 && (lead < -0.05 || raw < 0.1));
    if (!limited || s->bug == 8) s->flowIntegral += PERIOD * s->flowKi * error;

    error = s->pressureSeen - s->pressureSetpoint;
    /* The opening that passes the flow; the valve map is tabulated from 0.45 bar. */
    double cell = (s->pressureSetpoint - 0.45) / 0.95;
    double shape = sqrt(s->bug == 10 ? cell : fmax(cell, 0));
    double feedForward = s->flowSeen * (0.0088 - 0.0038 * shape);
    raw = feedForward + s->valveIntegral + s->pressureKp * error;
    s->valve = clamp(raw, 0.05, 1);
    if (raw == s->valve || (raw > 1) == (error < 0)) s->valveIntegral += PERIOD * s->pressureKi * error;
    if (s->bug == 9) s->valveIntegral = fmin(s->valveIntegral, 0.02);
    if (s->bug == 11) s->valveIntegral *= 0.985;
    if (s->bug == 12) s->valve = (int) (s->valve * 16) / 16.0;
}

static void setInitialState(void *state, double startTime) {
    (void) startTime;
    Loop *s = state;
    s->seed = 2400;
    s->flow = s->flowSeen = 45;
    s->pressure = s->pressureSeen = s->pressureSetpoint = 0.6;
    s->speed = s->drive = 0.448;
    s->opening = s->valve = 0.363;
    s->flowIntegral = 0.376;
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
    return isfinite(s->flow + s->pressure + s->drive + s->valve) ? OUTCOME_OK
        : fail(instance, "the state is not finite");
}

const Model model = {
    LOOP_OR_PART("FuelCellAir"),
    .description = "Air path of a fuel cell with a compressor and a back-pressure valve",
    .stateSize = sizeof(Loop),
    .stopTime = 30,
    .stepSize = 0.01,
    .step = step,
};
