/*
 * An electric chamber furnace of 20 kW that starts cold. Heat takes two minutes to cross the muffle, and leaves by
 * conduction and radiation, which balance full power at about 1080 degC. A PI controller sets the heater's voltage.
 */
#include <math.h>
#include <stdint.h>

#include "model.h"

enum {
    HEALTHY, INTEGRAL_LIMIT_IN_COUNTS, ONE_SIDED_ANTI_WINDUP, NO_COLD_JUNCTION, SEGMENT_CONSTANT, AGEING_IN_MINUTES,
    ROOT_BEFORE_LIMIT, READING_MASKED, INTEGRAL_TRUNCATED, DUTY_AS_INTEGER, BAND_UNSCALED, HOLD_LATCHES, COOLING_GAIN,
    PEAK_HELD, MANTISSA_SHORT, RADIATION_IN_CELSIUS, TRANSIT_STALE, POWER_LINEAR
};

/* The dead time, in samples. */
#define DELAY 12

static const double PERIOD = 10, SUBSTEP = 2.5; /* s */
static const double AMBIENT = 25;               /* degC */

typedef struct {
    double target, temperature, power;
    int bug;
    double kp, integralTime, band, ageingRate, powerLimit;
    double ratedPower, capacity, elementLag, conduction, radiation;
    double sheathLag, coldJunction, noise;

    double voltage;        /* share of the mains */
    double transit[DELAY]; /* W */
    int slot;
    double arriving, heat; /* W, before and after the elements' lag */
    double junction, measured; /* degC */
    double millivolts;
    uint32_t seed;
    double untilSample; /* s */

    double wanted, integral; /* % */
    double runTime;          /* s */
    bool hold;
} Furnace;

static const Variable variables[] = {
    {INPUT(Furnace, target), .start.real = 600, .min = 200, .max = 1200, .unit = "degC",
     .description = "Demanded temperature"},
    {OUTPUT(Furnace, temperature), .unit = "degC", .description = "True temperature of the chamber"},
    {OUTPUT(Furnace, power), .unit = "%", .description = "Power of the heater, from 0 to 100"},
    {PARAMETER(Furnace, bug), .description = "The bug to switch on, from 1 to 12, or 0 for none"},
};

static const Variable controllerVariables[] = {
    {INPUT(Furnace, target), .start.real = 600, .min = 200, .max = 1200, .unit = "degC"},
    {INPUT(Furnace, measured), .start.real = 25, .unit = "degC"},
    {OUTPUT(Furnace, voltage), .description = "Share of the mains"},
    {LOCAL(Furnace, wanted), .unit = "%"},
    {LOCAL(Furnace, integral), .unit = "%"},
    {LOCAL(Furnace, hold)},
    {PARAMETER(Furnace, kp), .start.real = 0.45, .description = "In %/K"},
    {PARAMETER(Furnace, integralTime), .start.real = 1800, .unit = "s"},
    {PARAMETER(Furnace, band), .start.real = 0.2, .description = "In K"},
    {PARAMETER(Furnace, ageingRate), .start.real = 0.001, .description = "Per hour"},
    {PARAMETER(Furnace, powerLimit), .start.real = 100, .unit = "%"},
    {PARAMETER(Furnace, bug)},
};

static const Variable plantVariables[] = {
    {INPUT(Furnace, voltage), .description = "Share of the mains"},
    {OUTPUT(Furnace, temperature), .unit = "degC"},
    {LOCAL(Furnace, power), .unit = "%"},
    {LOCAL(Furnace, heat), .unit = "W"},
    {PARAMETER(Furnace, ratedPower), .start.real = 20e3, .unit = "W"},
    {PARAMETER(Furnace, capacity), .start.real = 60e3, .description = "In J/K"},
    {PARAMETER(Furnace, elementLag), .start.real = 150, .unit = "s"},
    {PARAMETER(Furnace, conduction), .start.real = 8, .description = "In W/K"},
    {PARAMETER(Furnace, radiation), .start.real = 3.45e-9, .description = "In W/K4"},
    {PARAMETER(Furnace, bug)},
};

static const Variable sensorVariables[] = {
    {INPUT(Furnace, temperature), .start.real = 25, .unit = "degC"},
    {OUTPUT(Furnace, measured), .unit = "degC"},
    {LOCAL(Furnace, junction), .unit = "degC"},
    {LOCAL(Furnace, millivolts)},
    {PARAMETER(Furnace, sheathLag), .start.real = 30, .unit = "s"},
    {PARAMETER(Furnace, coldJunction), .start.real = 25, .unit = "degC"},
    {PARAMETER(Furnace, noise), .start.real = 0.3, .description = "In K"},
    {PARAMETER(Furnace, bug)},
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

static void feedHeater(Furnace *furnace) {
    double voltage = clamp(furnace->voltage, 0, 1);
    furnace->power = 100 * voltage * (furnace->bug == POWER_LINEAR ? 1 : voltage);
    furnace->arriving = furnace->transit[furnace->slot];
    if (furnace->bug != TRANSIT_STALE || voltage > 0) {
        furnace->transit[furnace->slot] = furnace->ratedPower * furnace->power / 100;
    }
    furnace->slot = (furnace->slot + 1) % DELAY;
}

static double fourthPower(const Furnace *furnace, double celsius) {
    double kelvin = celsius + (furnace->bug == RADIATION_IN_CELSIUS ? 0 : 273.15), square = kelvin * kelvin;
    return square * square;
}

static void advancePlant(Furnace *furnace, double duration) {
    double loss = furnace->conduction * (furnace->temperature - AMBIENT)
                + furnace->radiation * (fourthPower(furnace, furnace->temperature) - fourthPower(furnace, AMBIENT));
    furnace->heat += (furnace->arriving - furnace->heat) * duration / furnace->elementLag;
    furnace->temperature += (furnace->heat - loss) / furnace->capacity * duration;
}

/* The thermocouple's voltage in mV. Its slope changes at 30 mV. */
static double sense(Furnace *furnace) {
    double rise = furnace->junction - AMBIENT + furnace->noise * noise(&furnace->seed);
    return rise < 720 ? rise / 24 : 30 + (rise - 720) / 26;
}

/* The transmitter, in degC to a quarter. */
static double measure(const Furnace *furnace, double millivolts) {
    double knee = furnace->bug == SEGMENT_CONSTANT ? 680 : 720;
    double rise = millivolts < 30 ? 24 * millivolts : knee + 26 * (millivolts - 30);
    long quarters = lround(4 * (rise + (furnace->bug == NO_COLD_JUNCTION ? 0 : furnace->coldJunction)));
    if (furnace->bug == MANTISSA_SHORT) {
        quarters &= quarters < 2048 ? ~0 : ~0xff; /* Its second range shifts by 8 bits. */
    }
    if (furnace->bug == PEAK_HELD) {
        return fmax(quarters / 4.0, furnace->measured - 0.25);
    }
    return (furnace->bug == READING_MASKED ? quarters & 0xfff : quarters) / 4.0;
}

static void integrate(Furnace *furnace, double error, double wanted) {
    bool atTop = wanted > furnace->powerLimit && error > 0, atBottom = wanted < 0 && error < 0;
    double increment = furnace->kp * error * PERIOD / furnace->integralTime;
    if (furnace->bug == INTEGRAL_LIMIT_IN_COUNTS) {
        furnace->integral = clamp(furnace->integral + increment, 0, 255);
        return;
    }
    if (furnace->bug == INTEGRAL_TRUNCATED) {
        increment = (int) (increment * 10) / 10.0; /* in 0.1 % */
    }
    furnace->hold = (atBottom && furnace->bug != ONE_SIDED_ANTI_WINDUP)
                 || (furnace->hold && furnace->bug == HOLD_LATCHES);
    if (!atTop && !furnace->hold) {
        furnace->integral += increment;
    }
}

static void control(Furnace *furnace) {
    double error = furnace->target - furnace->measured;
    /* The band, stored in 0.01 K, keeps some of the noise off the thyristors. */
    double band = furnace->bug == BAND_UNSCALED ? 20 : furnace->band;
    error -= clamp(error, -band, band);
    if (furnace->bug == COOLING_GAIN && error < 0) {
        error *= 0.25; /* the relative gain of a cooler, which is not fitted */
    }
    /* Old elements give less heat, so the gain rises by 0.1 % per hour of service. */
    furnace->runTime += PERIOD;
    double ageing = 1 + furnace->ageingRate * furnace->runTime / (furnace->bug == AGEING_IN_MINUTES ? 60 : 3600);
    double wanted = furnace->wanted = ageing * furnace->kp * error + furnace->integral;
    integrate(furnace, error, wanted);

    double duty = wanted / 100, most = furnace->powerLimit / 100;
    if (furnace->bug == DUTY_AS_INTEGER) {
        duty = (double) lround(duty);
    }
    furnace->voltage = furnace->bug == ROOT_BEFORE_LIMIT ? clamp(sqrt(duty), 0, sqrt(most))
                                                         : sqrt(clamp(duty, 0, most));
}

static void setInitialState(void *state, double startTime) {
    (void) startTime;
    Furnace *furnace = state;
    furnace->temperature = furnace->junction = furnace->measured = AMBIENT;
    furnace->seed = 90127;
}

static Outcome step(void *state, double time, double stepSize, Instance *instance) {
    (void) time;
    (void) instance;
    Furnace *furnace = state;
    const double rounding = 1e-6 * SUBSTEP;
    for (double remaining = stepSize; remaining > rounding;) {
        if (furnace->untilSample <= rounding) {
            furnace->untilSample += PERIOD;
            if (HAS(Sensor)) {
                furnace->millivolts = sense(furnace);
                furnace->measured = measure(furnace, furnace->millivolts);
            }
            if (HAS(Controller)) {
                control(furnace);
            }
            if (HAS(Plant)) {
                feedHeater(furnace);
            }
        }
        double duration = fmin(SUBSTEP, fmin(remaining, furnace->untilSample));
        if (HAS(Plant)) {
            advancePlant(furnace, duration);
        }
        if (HAS(Sensor)) {
            furnace->junction += (furnace->temperature - furnace->junction) * duration / furnace->sheathLag;
        }
        furnace->untilSample -= duration;
        remaining -= duration;
    }
    return OUTCOME_OK;
}

const Model model = {
    LOOP_OR_PART("Furnace"),
    .description = "Electric furnace with dead time under PI control",
    .stateSize = sizeof(Furnace),
    .stopTime = 21600,
    .stepSize = 10,
    .step = step,
};
