/*
 * A belt dryer for wood chips. Heat dries them exponentially towards an equilibrium, the casing warms slowly, and the
 * belt needs 45 s to the moisture meter. A PI controller with a Smith predictor works on the logarithm of the moisture,
 * the "dryness". Its model is as wrong as one from a step test is. The driest end of the range is out of reach.
 */
#include <math.h>
#include <stdint.h>

#include "model.h"

enum {
    NO_ANTI_WINDUP = 1, DELAY_IN_MINUTES, ARCSINE_DOMAIN, INTEGER_TARGET, MODEL_GAINS_DIFFER, TRACKING_SIGN,
    FLOAT_CLOCK, STAGE_BASE, READER_SLIPS, CLOSING_RATE, WRITE_ON_CHANGE, ZERO_ACCUMULATES,
    TILE_IS_SENT, DRY_BASIS, BELT_COUNTER_WRAPS, CASING_LOSS_FIXED, VALVE_LINEAR
};
enum { BELT_TICKS = 180, TICKS_PER_SAMPLE = 8, HISTORY_LENGTH = 36, MODEL_DELAY = 24 /* samples */ };

static const double TICK = 0.25;                 /* s */
static const double PERIOD = 2;                  /* s */
static const double INLET = 22, EQUILIBRIUM = 3; /* % moisture */

typedef struct {
    double target, moisture, heat;
    int bug;
    double gain, integralTime, modelGain, modelLag, leastHeat, valveRate;
    double inletMoisture, dryingRate, burnerLag, chipsLag, casingLag;
    double sensitivity, tileCorrection, noise;

    double valve;              /* rad */
    double air, chips, casing; /* % of heat, lagged */
    double belt[BELT_TICKS];   /* % moisture */
    double pending;            /* s not yet simulated */
    unsigned ticks;
    uint32_t seed;

    double history[HISTORY_LENGTH], modelled; /* dryness */
    double integral, demand;                  /* % of heat */
    double zero, measured;                    /* % moisture */
    double lastClock;                         /* s */
    unsigned samples;
    unsigned skipped;
} Dryer;

static const Variable variables[] = {
    {INPUT(Dryer, target), .min = 5, .max = 17, .start.real = 12, .unit = "%", .description = "Demanded moisture"},
    {OUTPUT(Dryer, moisture), .unit = "%", .description = "Moisture of the chips at the meter"},
    {OUTPUT(Dryer, heat), .unit = "%", .description = "Burner command, from 8 to 100"},
    {PARAMETER(Dryer, bug), .description = "0 for the healthy loop, or the bug from 1 to 12"},
};

static const Variable controllerVariables[] = {
    {INPUT(Dryer, target), .start.real = 12, .min = 5, .max = 17, .unit = "%"},
    {INPUT(Dryer, measured), .start.real = 13, .unit = "%"},
    {OUTPUT(Dryer, valve), .unit = "rad"},
    {OUTPUT(Dryer, heat), .unit = "%"},
    {LOCAL(Dryer, modelled)},
    {LOCAL(Dryer, integral), .unit = "%"},
    {LOCAL(Dryer, demand), .unit = "%"},
    {PARAMETER(Dryer, gain), .start.real = 85, .description = "In % of heat per dryness"},
    {PARAMETER(Dryer, integralTime), .start.real = 55, .unit = "s"},
    {PARAMETER(Dryer, modelGain), .start.real = 0.02, .description = "In dryness per % of heat"},
    {PARAMETER(Dryer, modelLag), .start.real = 60, .unit = "s"},
    {PARAMETER(Dryer, leastHeat), .start.real = 8, .unit = "%"},
    {PARAMETER(Dryer, valveRate), .start.real = 10, .description = "In %/s"},
    {PARAMETER(Dryer, bug)},
};

static const Variable plantVariables[] = {
    {INPUT(Dryer, valve), .unit = "rad"},
    {OUTPUT(Dryer, moisture), .unit = "%"},
    {LOCAL(Dryer, air), .unit = "%"},
    {LOCAL(Dryer, chips), .unit = "%"},
    {LOCAL(Dryer, casing), .unit = "%"},
    {PARAMETER(Dryer, inletMoisture), .start.real = 22, .unit = "%"},
    {PARAMETER(Dryer, dryingRate), .start.real = 0.0235, .description = "Per % of heat"},
    {PARAMETER(Dryer, burnerLag), .start.real = 9, .unit = "s", .description = "While it heats up"},
    {PARAMETER(Dryer, chipsLag), .start.real = 48, .unit = "s"},
    {PARAMETER(Dryer, casingLag), .start.real = 220, .unit = "s"},
    {PARAMETER(Dryer, bug)},
};

static const Variable sensorVariables[] = {
    {INPUT(Dryer, moisture), .start.real = 13, .unit = "%"},
    {OUTPUT(Dryer, measured), .unit = "%"},
    {LOCAL(Dryer, zero), .unit = "%"},
    {PARAMETER(Dryer, sensitivity), .start.real = 100, .description = "In counts per %"},
    {PARAMETER(Dryer, tileCorrection), .start.real = 0.06, .unit = "%"},
    {PARAMETER(Dryer, noise), .start.real = 1.2, .description = "In counts"},
    {PARAMETER(Dryer, bug)},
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

/* For a steady heat in %. */
static double moistureAt(const Dryer *d, double heat) {
    return EQUILIBRIUM + (d->inletMoisture - EQUILIBRIUM) * exp(-heat * (d->dryingRate - 0.000025 * heat));
}

static void advancePlant(Dryer *d) {
    double flame = 100 * (d->bug == VALVE_LINEAR ? d->valve / (PI / 2) : sin(d->valve));
    d->air += TICK * (flame - d->air) / (flame > d->air ? d->burnerLag : 11);
    d->chips += TICK * (d->air - d->chips) / d->chipsLag;
    d->casing += TICK * (d->air - (d->bug == CASING_LOSS_FIXED ? 28 : d->casing)) / d->casingLag;
    double *place = &d->belt[(d->bug == BELT_COUNTER_WRAPS ? (uint8_t) d->ticks : d->ticks) % BELT_TICKS];
    d->moisture = *place;
    *place = moistureAt(d, 0.9 * d->chips + 0.1 * d->casing);
}

/* In steps of 0.01 %. The meter reads 0.06 % high, which a check against its reference tile finds every 10 min. */
static double sense(Dryer *d) {
    unsigned sinceCheck = d->ticks / TICKS_PER_SAMPLE % 300;
    if (sinceCheck == 0) {
        d->zero = (d->bug == ZERO_ACCUMULATES ? d->zero : 0) + d->tileCorrection;
    }
    double seen = d->bug == TILE_IS_SENT && sinceCheck >= 295 ? 8 : d->moisture;
    if (d->bug == DRY_BASIS && seen > 14) {
        seen /= 1 - seen / 100; /* The upper range is per dry mass. */
    }
    return round(d->sensitivity * (seen + 0.06) + d->noise * noise(&d->seed)) / 100 - d->zero;
}

static double dryness(double moisture) {
    return log((INLET - EQUILIBRIUM) / (moisture - EQUILIBRIUM));
}

/* The dryness that is on the belt and has not reached the meter. */
static double predictChange(Dryer *d) {
    d->modelled += PERIOD / d->modelLag * (d->modelGain * d->demand - d->modelled);
    d->history[d->samples % HISTORY_LENGTH] = d->modelled;
    unsigned delay = d->bug == DELAY_IN_MINUTES ? (unsigned) lround(MODEL_DELAY / 60.0) : MODEL_DELAY;
    /* The read position is kept apart from the write position, and must advance at full heat too. */
    if (d->bug == READER_SLIPS && d->demand >= 100 && d->skipped < HISTORY_LENGTH - 1 - MODEL_DELAY) {
        d->skipped++;
    }
    double delayed = d->history[(d->samples + HISTORY_LENGTH - delay - d->skipped) % HISTORY_LENGTH];
    d->samples++;
    return d->modelled - (d->bug == MODEL_GAINS_DIFFER ? 0.96 : 1) * delayed;
}

/* In s since the last sample, from a clock that has been running for a year. */
static double elapsed(Dryer *d) {
    double clock = 33550000 + d->samples * PERIOD;
    clock = d->bug == FLOAT_CLOCK ? (float) clock : clock;
    double since = d->samples > 1 ? clock - d->lastClock : PERIOD;
    d->lastClock = clock;
    /* An implausible interval is not integrated. */
    return since < 1.5 * PERIOD ? since : 0;
}

/* In dryness. */
static double predictError(Dryer *d, double measured) {
    double target = clamp(d->bug == INTEGER_TARGET ? round(d->target) : d->target, 4, 20);
    double change = predictChange(d);
    return dryness(target) - dryness(fmax(measured, 3.5)) - change;
}

/* In % of heat. The second burner takes over what is above 55 %. */
static double splitRange(const Dryer *d, double heat) {
    double second = heat > 55 ? heat - (d->bug == STAGE_BASE ? 45 : 55) : 0;
    return fmin(heat, 55) + fmin(second, 45);
}

static void control(Dryer *d, double measured) {
    double error = predictError(d, measured), since = elapsed(d);
    double wanted = d->gain * error + d->integral;
    double heat = clamp(wanted, d->leastHeat, 100);
    double excess = d->bug == NO_ANTI_WINDUP ? 0 : d->bug == TRACKING_SIGN ? heat - wanted : wanted - heat;
    d->integral = clamp(d->integral + since * (d->gain * error - excess) / d->integralTime, -1000, 1000);

    double closing = d->bug == CLOSING_RATE ? 0.02 : d->valveRate;
    d->demand += clamp(heat - d->demand, -closing * PERIOD, d->valveRate * PERIOD);
    double command = splitRange(d, d->demand);
    if (d->bug != WRITE_ON_CHANGE || fabs(command - d->heat) > 6) {
        d->heat = command;
    }
    /* The inverse of the butterfly valve's curve. */
    d->valve = asin((d->bug == ARCSINE_DOMAIN && wanted > heat ? wanted : d->heat) / 100);
}

static void setInitialState(void *state, double startTime) {
    (void) startTime;
    Dryer *d = state;
    d->heat = d->demand = d->air = d->chips = d->casing = d->integral = 28;
    d->moisture = moistureAt(d, d->heat);
    d->measured = d->moisture;
    d->valve = asin(d->heat / 100);
    d->modelled = d->modelGain * d->heat;
    for (int i = 0; i < BELT_TICKS; i++) {
        d->belt[i] = d->moisture;
    }
    for (int i = 0; i < HISTORY_LENGTH; i++) {
        d->history[i] = d->modelled;
    }
    d->seed = 5531;
}

static Outcome step(void *state, double time, double stepSize, Instance *instance) {
    (void) time, (void) instance;
    Dryer *d = state;
    for (d->pending += stepSize; d->pending > TICK * 0.999; d->pending -= TICK) {
        if (d->ticks % TICKS_PER_SAMPLE == 0) {
            if (HAS(Sensor)) {
                d->measured = sense(d);
            }
            if (HAS(Controller)) {
                control(d, d->measured);
            }
        }
        if (HAS(Plant)) {
            advancePlant(d);
        }
        d->ticks++;
    }
    return OUTCOME_OK;
}

const Model model = {
    LOOP_OR_PART("Dryer"),
    .description = "Belt dryer with dead time under a Smith predictor",
    .stateSize = sizeof(Dryer),
    .stopTime = 1500,
    .stepSize = 1,
    .step = step,
};
