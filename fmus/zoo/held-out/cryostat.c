/*
 * A sample holder on a cold head, warmed by a heater. Its heat capacity grows thirtyfold from 10 K to 80 K, so the
 * PI controller's gains are interpolated in a table of temperatures. It cools only through its link to the head.
 */
#include <math.h>
#include <stdint.h>

#include "model.h"

static const double PERIOD = 0.2; /* s, of the controller */
enum { SUBSTEPS = 10 };

typedef struct {
    double target, temperature, heater;
    int bug;
    double gainFactor, integralRate, integralBase, powerLimit, resistance;
    double heaterLag, baseCapacity, capacityGrowth, conductance, headTemperature;
    double diodeLag, countsPerKelvin, calibration;

    long substeps;
    double pending; /* s not yet integrated */
    double heat, integral;   /* W */
    double diode, setpoint;  /* K */
    double peak;             /* K */
    float uptime;            /* s */
    uint16_t samples;
    double load, gain;       /* W, W/K */
    double reading;          /* K */
    double settling;         /* s */
    bool upperRange;
} Loop;

static const Variable variables[] = {
    {INPUT(Loop, target), .start.real = 30, .min = 10, .max = 80, .description = "Demanded temperature in K"},
    {OUTPUT(Loop, temperature), .description = "Temperature in K"},
    {OUTPUT(Loop, heater), .unit = "W", .description = "Heater power"},
    {PARAMETER(Loop, bug), .description = "The bug that is switched on, from 1 to 12, or 0 for none"},
};

static const Variable controllerVariables[] = {
    {INPUT(Loop, target), .start.real = 30, .min = 10, .max = 80, .description = "In K"},
    {INPUT(Loop, reading), .start.real = 30, .description = "In K"},
    {OUTPUT(Loop, heater), .unit = "W"},
    {LOCAL(Loop, setpoint)},
    {LOCAL(Loop, gain)},
    {LOCAL(Loop, integral), .unit = "W"},
    {PARAMETER(Loop, gainFactor), .start.real = 1},
    {PARAMETER(Loop, integralRate), .start.real = 0.04, .description = "In 1/s"},
    {PARAMETER(Loop, integralBase), .start.real = 0.012, .description = "In W/(K s)"},
    {PARAMETER(Loop, powerLimit), .start.real = 25, .unit = "W"},
    {PARAMETER(Loop, resistance), .start.real = 25, .description = "Of the heater, in ohm"},
    {PARAMETER(Loop, bug)},
};

static const Variable plantVariables[] = {
    {INPUT(Loop, heater), .start.real = 6, .unit = "W"},
    {INPUT(Loop, load), .start.real = 0, .min = 0, .max = 3, .unit = "W", .description = "Heat from the experiment"},
    {OUTPUT(Loop, temperature), .description = "In K"},
    {LOCAL(Loop, heat), .unit = "W"},
    {PARAMETER(Loop, heaterLag), .start.real = 2, .unit = "s"},
    {PARAMETER(Loop, baseCapacity), .start.real = 0.5, .description = "In J/K"},
    {PARAMETER(Loop, capacityGrowth), .start.real = 0.004, .description = "In J/K3"},
    {PARAMETER(Loop, conductance), .start.real = 0.25, .description = "In W/K"},
    {PARAMETER(Loop, headTemperature), .start.real = 6, .description = "In K"},
    {PARAMETER(Loop, bug)},
};

static const Variable sensorVariables[] = {
    {INPUT(Loop, temperature), .start.real = 30, .description = "In K"},
    {OUTPUT(Loop, reading), .description = "In K"},
    {LOCAL(Loop, diode)},
    {PARAMETER(Loop, diodeLag), .start.real = 1.2, .unit = "s"},
    {PARAMETER(Loop, countsPerKelvin), .start.real = 200},
    {PARAMETER(Loop, calibration), .start.real = 1},
    {PARAMETER(Loop, bug)},
};

#include "parts.h"

static double clamp(double value, double low, double high) {
    return value < low ? low : value > high ? high : value;
}

/* In W/K, at 10, 20, ... 80 K. */
static const double GAINS[] = {0.14, 0.32, 0.62, 1.04, 1.58, 2.24, 3.02, 3.92};

static void advancePlant(Loop *s, double dt) {
    double at = s->bug == 13 ? 30 : s->temperature; /* Bug 13 computes the capacity once, at the start. */
    double capacity = s->baseCapacity + s->capacityGrowth * at * at; /* J/K */
    s->heat += dt * ((s->bug == 14 ? trunc(s->heater) : s->heater) - s->heat) / s->heaterLag;
    double loss = s->conductance * (s->temperature - s->headTemperature);
    if (s->bug == 15) {
        /* The sample radiates to its shield from 20 cm2, but by a temperature that is already in K. */
        loss += 5.67e-8 * 2e-3 * pow(s->temperature + 273.15, 4);
    }
    double gained = s->heat + s->load - loss;
    if (s->bug == 16 && fabs(gained / capacity) < 0.1) {
        return; /* The test for a steady state saves time, and is far too wide. */
    }
    s->temperature += dt * gained / capacity;
}

/* In K, to 5 mK. */
static void sense(Loop *s) {
    double kelvin = s->calibration * s->diode;
    if (s->bug == 17 && kelvin > 40) {
        kelvin = 40 + 2.5 * (int) ((kelvin - 40) / 2.5); /* The coarse part of the curve is not interpolated. */
    }
    if (s->bug == 18) {
        kelvin -= 1e-3 * 1.1 * 12000 / kelvin; /* Self-heating is taken off for 1 mA, not for 10 uA. */
    }
    /* Bug 19 holds the reading after a change of range for 25 s in place of 25 ms. */
    if (s->bug == 19 && s->upperRange != (kelvin > (s->upperRange ? 33 : 36))) {
        s->upperRange = !s->upperRange;
        s->settling = 25;
    }
    s->settling -= PERIOD;
    if (s->settling <= 0) {
        s->reading = round(kelvin * s->countsPerKelvin) / s->countsPerKelvin;
    }
}

static double scheduledGain(const Loop *s, double kelvin) {
    double position = clamp(kelvin / 10 - 1, 0, 7);
    int row = (int) fmin(position, 6);
    if (s->bug == 1) {
        return GAINS[7 - row];
    }
    if (s->bug == 2 && row == 1) {
        return 10 * GAINS[2]; /* A misplaced decimal point. */
    }
    return GAINS[row] + (position - row) * (GAINS[row + 1] - GAINS[row]);
}

static void control(Loop *s) {
    double kelvin = s->reading;
    if (s->bug == 3 && kelvin > 50 && kelvin < 60) {
        kelvin = 50 + (kelvin - 50) * 0.75; /* This segment of the diode's curve has the wrong slope. */
    }
    s->peak = fmax(s->peak, kelvin);
    s->setpoint = s->bug == 4 ? s->target * 1.024 : s->target; /* Bug 4 scales by 1024 for 1000. */
    double error = s->setpoint - kelvin;
    if (s->bug == 5 && fabs(error) < 1.8) {
        error = 0;
    }
    double kp = s->gain = s->gainFactor * scheduledGain(s, s->bug == 6 ? s->peak : kelvin);
    double ki = s->integralRate * kp + s->integralBase; /* W/(K s) */

    /* Bug 7 takes the period from a float uptime, which stops advancing at 2^22 s. */
    double dt = PERIOD;
    if (s->bug == 7) {
        float now = s->uptime + (float) PERIOD;
        dt = now - s->uptime;
        s->uptime = now;
    }
    if (s->bug == 8 && error < 0) {
        kp = GAINS[0]; /* The cooling table was never filled in. */
    }
    double wanted = kp * error + s->integral;
    bool high = wanted > s->powerLimit && error > 0, low = wanted < 0 && error < 0;
    if (!(high && s->bug != 9) && !(low && s->bug != 10)) {
        s->integral += ki * dt * error;
    }
    /* The current source takes amperes for a heater of 25 ohm. */
    double amperes = sqrt((s->bug == 11 ? fmin(wanted, 25) : clamp(wanted, 0, s->powerLimit)) / s->resistance);
    /* A heater that has been at full power for an hour is cut off. */
    s->samples = wanted < s->powerLimit ? 0 : s->samples + (s->samples < UINT16_MAX);
    if (s->samples > 18000) {
        amperes = 0;
    }
    if (s->bug == 12 && kelvin > 72) {
        amperes = 1; /* The over-temperature branch writes the limit in place of zero. */
    }
    s->heater = 25 * amperes * amperes;
}

static void setInitialState(void *state, double startTime) {
    (void) startTime;
    Loop *s = state;
    s->temperature = s->diode = s->reading = s->setpoint = s->peak = 30;
    s->gain = s->gainFactor * GAINS[2];
    s->heat = s->heater = s->integral = 6;
    s->uptime = 4193200; /* The controller has been on for 48 days. */
}

static Outcome step(void *state, double time, double stepSize, Instance *instance) {
    (void) time;
    (void) instance;
    Loop *s = state;
    const double dt = PERIOD / SUBSTEPS;
    for (s->pending += stepSize; s->pending > dt / 2; s->pending -= dt) {
        if (s->substeps++ % SUBSTEPS == 0) {
            if (HAS(Sensor)) {
                sense(s);
            }
            if (HAS(Controller)) {
                control(s);
            }
        }
        if (HAS(Plant)) {
            advancePlant(s, dt);
        }
        if (HAS(Sensor)) {
            s->diode += dt * (s->temperature - s->diode) / s->diodeLag;
        }
    }
    return OUTCOME_OK;
}

const Model model = {
    LOOP_OR_PART("Cryostat"),
    .description = "Cryostat sample holder with a gain-scheduled heater",
    .stateSize = sizeof(Loop),
    .stopTime = 600,
    .stepSize = 0.2,
    .step = step,
};
