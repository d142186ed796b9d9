/*
 * An erbium-doped fibre amplifier whose output power is held by a PI controller on the pump diode's current. The
 * monitor photodiode is noisy, and the incoming signal's power disturbs the loop. Powers are in mW.
 */
#include <math.h>
#include <stdint.h>

#include "model.h"

static const double PERIOD = 0.0005; /* s, of the controller */
enum { SUBSTEPS = 10 };

typedef struct {
    double target, signal, power, pump;
    int bug;
    double kp, ki, smoothing, signalGain, currentLimit, countsPerMilliwatt;
    double threshold, slope, rollOff, driverLag, lifetime;
    double sensitivity, noiseLevel, darkLevel;

    long substeps;
    double pending; /* s not yet integrated */
    double current, light;     /* A, mW */
    double filtered, setpoint; /* mW */
    double integral;           /* A */
    double dark;               /* mW */
    double history[16];        /* mW */
    uint32_t seed, samples;
    bool derated;
    double counts;
    double junction; /* K above the case */
    long conversion, conversions;
} Loop;

static const Variable variables[] = {
    {INPUT(Loop, target), .start.real = 40, .min = 10, .max = 100, .description = "Demanded power in mW"},
    {INPUT(Loop, signal), .start.real = 1, .min = 0.5, .max = 1.5, .description = "Incoming power in mW"},
    {OUTPUT(Loop, power), .description = "Measured output power in mW"},
    {OUTPUT(Loop, pump), .unit = "A", .description = "Demanded pump current"},
    {PARAMETER(Loop, bug), .description = "The bug that is switched on, from 1 to 12, or 0 for none"},
};

static const Variable controllerVariables[] = {
    {INPUT(Loop, target), .start.real = 40, .min = 10, .max = 100, .description = "In mW"},
    {INPUT(Loop, signal), .start.real = 1, .min = 0.5, .max = 1.5, .description = "In mW"},
    {INPUT(Loop, counts), .start.real = 1280},
    {OUTPUT(Loop, pump), .unit = "A"},
    {LOCAL(Loop, filtered)},
    {LOCAL(Loop, integral), .unit = "A"},
    {LOCAL(Loop, derated)},
    {PARAMETER(Loop, kp), .start.real = 0.006, .description = "In A/mW"},
    {PARAMETER(Loop, ki), .start.real = 0.8, .description = "In A/(mW s)"},
    {PARAMETER(Loop, smoothing), .start.real = 0.4, .min = 0, .max = 1},
    {PARAMETER(Loop, signalGain), .start.real = 0.0008},
    {PARAMETER(Loop, currentLimit), .start.real = 0.55, .unit = "A"},
    {PARAMETER(Loop, countsPerMilliwatt), .start.real = 32},
    {PARAMETER(Loop, bug)},
};

static const Variable plantVariables[] = {
    {INPUT(Loop, pump), .start.real = 0.2155, .unit = "A"},
    {INPUT(Loop, signal), .start.real = 1, .min = 0.5, .max = 1.5, .description = "In mW"},
    {OUTPUT(Loop, light), .description = "In mW"},
    {LOCAL(Loop, current), .unit = "A"},
    {PARAMETER(Loop, threshold), .start.real = 0.05, .unit = "A"},
    {PARAMETER(Loop, slope), .start.real = 250, .description = "In mW/A"},
    {PARAMETER(Loop, rollOff), .start.real = 0.2, .description = "In 1/A"},
    {PARAMETER(Loop, driverLag), .start.real = 0.001, .unit = "s"},
    {PARAMETER(Loop, lifetime), .start.real = 0.008, .unit = "s"},
    {PARAMETER(Loop, bug)},
};

static const Variable sensorVariables[] = {
    {INPUT(Loop, light), .start.real = 40, .description = "In mW"},
    {OUTPUT(Loop, counts)},
    {PARAMETER(Loop, sensitivity), .start.real = 32, .description = "In counts/mW"},
    {PARAMETER(Loop, noiseLevel), .start.real = 0.16, .description = "In mW"},
    {PARAMETER(Loop, darkLevel), .start.real = 0, .description = "In mW"},
    {PARAMETER(Loop, bug)},
};

#include "parts.h"

static double clamp(double value, double low, double high) {
    return value < low ? low : value > high ? high : value;
}

static void advancePlant(Loop *s, double dt) {
    double drive = s->current < s->threshold ? 0 : s->current - s->threshold; /* A above the lasing threshold */
    if (s->bug == 13) {
        /* The diode's curve has a row for every 0.05 A, and its fraction is counted from the wrong end. */
        double row = floor(drive / 0.05);
        drive = 0.05 * (row + 1 - (drive / 0.05 - row));
    }
    double signal = s->bug == 14 ? 1 + 10 * log10(s->signal) : s->signal; /* Bug 14 passes it in dBm. */
    double steady = s->slope * drive * (1 - s->rollOff * drive) * (0.75 + 0.25 * signal);
    if (s->bug == 15) {
        s->junction += dt * 120 * s->current; /* Nothing cools it. */
        steady *= exp(-s->junction / 110);
    }
    double change = dt * (s->pump - s->current) / s->driverLag;
    s->current += s->bug == 16 ? clamp(change, -dt * 2, dt * 2) : change; /* The driver slews at 2 A/ms. */
    s->light += dt * (steady - s->light) / s->lifetime;
}

/* In counts, with noise of 0.08 mW rms and a resolution of 1/32 mW. */
static void sense(Loop *s) {
    double noise = -1.5;
    for (int i = 0; i < 3; i++) {
        s->seed = s->seed * 1664525u + 1013904223u;
        noise += s->seed / 4294967296.0;
    }
    double light = s->light + s->noiseLevel * noise + s->darkLevel;
    if (s->bug == 17) {
        light *= 1 - 2.5e-4 * light; /* The correction for the photodiode's compression has the wrong sign. */
    }
    double counts = round(s->sensitivity * light);
    if (s->bug == 18) {
        /* The high byte is read before the conversion ends, and the low byte after it. */
        long latest = lround(counts);
        counts = (s->conversion & ~0xFF) | (latest & 0xFF);
        s->conversion = latest;
    }
    /* Bug 19 updates the output in the task of the display. */
    if (s->bug != 19 || s->conversions++ % 20 == 0) {
        s->counts = counts;
    }
    s->power = s->counts / s->sensitivity;
}

static void control(Loop *s) {
    double power = s->counts / s->countsPerMilliwatt;
    s->history[s->samples++ % 16] = power;
    power = s->history[(s->samples - (s->bug == 1 ? 0 : 1)) % 16];
    if (s->bug == 2 && power > 64) {
        power *= 0.96; /* The high range of the monitor lacks its own calibration. */
    }
    /* The dark level may only be learnt with the pump off. */
    if (s->bug == 3 && s->samples % 1500 == 0) {
        s->dark += 0.05 * power;
    }
    if (s->bug == 4 && s->pump <= 0) {
        s->dark += 0.005 * (power - s->dark); /* The fibre is still glowing. */
    }
    s->filtered += s->smoothing * (power - s->dark - s->filtered);

    s->setpoint = s->bug == 5 ? pow(10, round(40 * log10(s->target)) / 40) : s->target;
    double error = s->setpoint - s->filtered;
    if (s->bug == 6) {
        error = (int16_t) lround(error * 512) / 512.0;
    }
    /* The feed-forward cancels most of a change of the incoming power. */
    double feedForward = -s->signalGain * s->setpoint * (s->signal - 1);
    if (s->bug == 7) {
        feedForward = s->signalGain * s->setpoint * (1.0 / (int) (s->signal * 1.5) - 1) * s->signal;
        feedForward -= 0.2 * feedForward; /* A margin against over-compensation. */
    }
    double wanted = s->kp * error + s->integral + feedForward;
    double limited = clamp(wanted, 0, s->currentLimit);
    bool held = (wanted > (s->bug == 8 ? 5.5 : s->currentLimit) && error > 0) || (wanted < 0 && error < 0);
    if (!held) {
        s->integral += (s->bug == 9 && error < 0 ? 0.16 : s->ki) * PERIOD * error;
    }
    if (s->bug == 10) {
        s->integral = clamp(s->integral, -0.37, 0.37);
    }
    /* The over-power trip must release once the power is back in range. */
    s->derated = power > (s->bug == 11 ? 96 : 130) || (s->bug == 11 && s->derated);
    s->pump = s->derated ? 0 : limited;
    if (s->bug == 12) {
        s->pump = round(s->pump * 25) / 25; /* The converter's low byte is never written. */
    }
}

static void setInitialState(void *state, double startTime) {
    (void) startTime;
    Loop *s = state;
    s->seed = 7919;
    s->light = s->power = s->filtered = 40;
    s->counts = s->conversion = lround(s->sensitivity * s->light);
    s->current = s->pump = s->integral = 0.2155;
    for (size_t i = 0; i < COUNT_OF(s->history); i++) {
        s->history[i] = 40;
    }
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
    }
    return OUTCOME_OK;
}

const Model model = {
    LOOP_OR_PART("FibreAmplifier"),
    .description = "Erbium fibre amplifier with automatic power control",
    .stateSize = sizeof(Loop),
    .stopTime = 0.4,
    .stepSize = 0.0005,
    .step = step,
};
