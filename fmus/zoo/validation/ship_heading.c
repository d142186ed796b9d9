/*
 * The heading of a small ship relative to its fairway. The hull follows Nomoto's model with cubic damping, so the
 * heading integrates the rudder. The steering gear is rate-limited and has more travel to starboard. The autopilot
 * is a PID controller with a weighted target, on a magnetic compass and a rate gyro.
 */
#include <math.h>
#include <stdint.h>

#include "model.h"

enum {
    HEALTHY, NORTH_NOT_UNWRAPPED, NO_ANTI_WINDUP, ORDER_THRESHOLD, DEVIATION_SIGN, FILTER_UNIT, DEADLINE_WRAP,
    TURN_TEST_WITHOUT_ABS, ALARM_LATCH, ASIN_DOMAIN, INTEGRAL_CLAMP, GAIN_SWITCH_BUMP, INCREMENT_CLIPPED,
    GYRO_WRAPS, RADIAN_ROUNDED, DEFLECTION_IN_DEGREES, DAMPING_NOT_SQUARED, WIND_PAST_GAIN, PORT_RATE_TYPO
};

static const double SUBSTEP = 0.02; /* s */
static const double PERIOD = 0.2; /* s, of the controller */
enum { SUBSTEPS_PER_PERIOD = 10 };
static const double FAIRWAY = 320; /* deg from north */
static const double PORT_LIMIT = -25, STARBOARD_LIMIT = 30; /* deg */

typedef struct {
    double target, wind, heading, command;
    int bug;
    double kp, ki, kd, targetWeight, filterTime;
    double gearLag, gearRate, rudderGain, hullLag, cubicDamping;
    double fairway, ironDeflection, gyroGain;

    double rate, rudder; /* deg/s, deg */
    double deflection, compass, gyro; /* deg, deg from north, deg/s */
    double lastCompass, unwrapped, filteredHeading, order, integral; /* deg */
    double filteredRate; /* deg/s */
    uint16_t clock; /* in 10 ms */
    uint32_t deadline; /* in 10 ms */
    bool offCourse;
    double due; /* s still to be simulated */
    int phase; /* sub-steps since the controller ran */
} Loop;

static const Variable variables[] = {
    {INPUT(Loop, target), .min = -60, .max = 60, .start.real = 0, .unit = "deg", .description = "Ordered heading"},
    {INPUT(Loop, wind), .min = -4, .max = 4, .start.real = 0, .unit = "deg",
     .description = "Yaw moment of the wind, as a rudder angle"},
    {OUTPUT(Loop, heading), .unit = "deg", .description = "True heading"},
    {OUTPUT(Loop, command), .unit = "deg", .description = "Ordered rudder angle"},
    {PARAMETER(Loop, bug), .description = "The defect to switch on, from 1 to 12, or 0 for none"},
};

static const Variable controllerVariables[] = {
    {INPUT(Loop, target), .start.real = 0, .min = -60, .max = 60, .unit = "deg"},
    {INPUT(Loop, compass), .start.real = 320, .unit = "deg"},
    {INPUT(Loop, gyro), .unit = "deg/s"},
    {OUTPUT(Loop, command), .unit = "deg"},
    {LOCAL(Loop, order), .unit = "deg"},
    {LOCAL(Loop, filteredHeading), .unit = "deg"},
    {LOCAL(Loop, filteredRate), .unit = "deg/s"},
    {LOCAL(Loop, integral), .unit = "deg"},
    {LOCAL(Loop, offCourse)},
    {PARAMETER(Loop, kp), .start.real = 3},
    {PARAMETER(Loop, ki), .start.real = 0.1, .description = "In 1/s"},
    {PARAMETER(Loop, kd), .start.real = 22, .unit = "s"},
    {PARAMETER(Loop, targetWeight), .start.real = 0.35},
    {PARAMETER(Loop, filterTime), .start.real = 1.8, .unit = "s"},
    {PARAMETER(Loop, bug)},
};

static const Variable plantVariables[] = {
    {INPUT(Loop, command), .unit = "deg"},
    {INPUT(Loop, wind), .start.real = 0, .min = -4, .max = 4, .unit = "deg"},
    {OUTPUT(Loop, heading), .unit = "deg"},
    {OUTPUT(Loop, rate), .unit = "deg/s"},
    {LOCAL(Loop, rudder), .unit = "deg"},
    {PARAMETER(Loop, gearLag), .start.real = 0.8, .unit = "s"},
    {PARAMETER(Loop, gearRate), .start.real = 6, .unit = "deg/s"},
    {PARAMETER(Loop, rudderGain), .start.real = 0.12, .description = "In 1/s"},
    {PARAMETER(Loop, hullLag), .start.real = 12, .unit = "s"},
    {PARAMETER(Loop, cubicDamping), .start.real = 0.06, .description = "In s2/deg2"},
    {PARAMETER(Loop, bug)},
};

static const Variable sensorVariables[] = {
    {INPUT(Loop, heading), .unit = "deg"},
    {INPUT(Loop, rate), .unit = "deg/s"},
    {OUTPUT(Loop, compass), .unit = "deg"},
    {OUTPUT(Loop, gyro), .unit = "deg/s"},
    {LOCAL(Loop, deflection), .unit = "deg"},
    {PARAMETER(Loop, fairway), .start.real = 320, .unit = "deg"},
    {PARAMETER(Loop, ironDeflection), .start.real = 1.6, .unit = "deg"},
    {PARAMETER(Loop, gyroGain), .start.real = 1},
    {PARAMETER(Loop, bug)},
};

#include "parts.h"

/* NaN passes through. */
static double clamp(double value, double low, double high) {
    return value < low ? low : value > high ? high : value;
}

static void advancePlant(Loop *loop) {
    double gap = clamp(loop->command, PORT_LIMIT, STARBOARD_LIMIT) - loop->rudder;
    loop->rudder += SUBSTEP * clamp(gap / loop->gearLag, loop->bug == PORT_RATE_TYPO ? -0.6 : -loop->gearRate,
                                    loop->gearRate);
    double square = loop->cubicDamping * loop->rate * (loop->bug == DAMPING_NOT_SQUARED ? 1 : loop->rate);
    double moment = loop->bug == WIND_PAST_GAIN ? loop->rudderGain * loop->rudder + loop->wind
                                                : loop->rudderGain * (loop->rudder + loop->wind);
    loop->rate += SUBSTEP * (moment - loop->rate * (1 + square)) / loop->hullLag;
    loop->heading += SUBSTEP * loop->rate;
}

/* The ship's iron deflects the compass, which resolves 0.1 deg. */
static void sense(Loop *loop) {
    double angle = loop->bug == DEFLECTION_IN_DEGREES ? loop->heading : loop->heading * PI / 180;
    loop->deflection = loop->ironDeflection * sin(angle * 2);
    double bearing = round(10 * (loop->fairway + loop->heading + loop->deflection)) / 10;
    loop->compass = bearing - (loop->bug == RADIAN_ROUNDED ? 2 * PI * 57 : 360) * floor(bearing / 360);
    loop->gyro = loop->gyroGain * loop->rate;
    if (loop->bug == GYRO_WRAPS) {
        loop->gyro = (int16_t) lround(loop->gyro * 16000) / 16000.0;
    }
}

/* In deg, from a card with an entry every 15 deg of the reading. */
static double deviation(const Loop *loop, double reading) {
    double card[] = {-1.43, -1.6, -1.34, -0.76, 0, 0.76, 1.34, 1.6, 1.43};
    if (loop->bug == DEVIATION_SIGN) {
        card[6] = -1.34;
    }
    double place = fmin(fmax(reading / 15 + 4, 0), 7.999);
    int row = (int) place;
    return card[row] + (place - row) * (card[row + 1] - card[row]);
}

static double estimateHeading(Loop *loop) {
    double increment = loop->compass - loop->lastCompass;
    loop->lastCompass = loop->compass;
    if (loop->bug != NORTH_NOT_UNWRAPPED) {
        increment = remainder(increment, 360);
    }
    loop->unwrapped += loop->bug == INCREMENT_CLIPPED ? clamp(increment, -0.4, 0.4) : increment;
    return loop->unwrapped - deviation(loop, loop->unwrapped);
}

static bool isDue(Loop *loop) {
    loop->clock += 20;
    uint16_t lateness = (uint16_t) (loop->clock - loop->deadline);
    bool due = loop->bug == DEADLINE_WRAP ? loop->clock >= loop->deadline : lateness < 0x8000;
    if (due) {
        loop->deadline += 20;
    }
    return due;
}

static void control(Loop *loop) {
    if (!isDue(loop)) {
        return;
    }
    if (fabs(loop->target - loop->order) > (loop->bug == ORDER_THRESHOLD ? 4 : 0.04)) {
        loop->order = loop->target;
    }
    /* This keeps the waves out of the rudder. */
    double filterTime = loop->bug == FILTER_UNIT ? 18 : loop->filterTime;
    loop->filteredHeading += (estimateHeading(loop) - loop->filteredHeading) * PERIOD / filterTime;
    loop->filteredRate += (loop->gyro - loop->filteredRate) * PERIOD / filterTime;
    double heading = loop->filteredHeading, error = loop->order - heading;

    double kp = loop->bug == GAIN_SWITCH_BUMP && loop->order < -25 ? 4.5 : loop->kp, ki = loop->ki, kd = loop->kd;
    if (loop->bug == TURN_TEST_WITHOUT_ABS && !(error > 0.5)) {
        ki = 0.04;
    }
    /* More counter-rudder while far off course keeps the heel down. */
    loop->offCourse = fabs(error) > 75 || (loop->bug == ALARM_LATCH && loop->offCourse);
    if (loop->offCourse) {
        kd = 55;
    }
    if (loop->bug == ASIN_DOMAIN) {
        /* The wheel-over angle on a turning circle. */
        error = 100 * asin(error / 100);
    }
    loop->integral += ki * error * PERIOD;
    if (loop->bug == INTEGRAL_CLAMP) {
        loop->integral = clamp(loop->integral, -100, 100);
    }
    double wanted = kp * (loop->targetWeight * loop->order - heading) - kd * loop->filteredRate + loop->integral;
    loop->command = clamp(wanted, PORT_LIMIT, STARBOARD_LIMIT);
    if (loop->bug != NO_ANTI_WINDUP) {
        loop->integral += loop->command - wanted;
    }
}

static void setInitialState(void *state, double startTime) {
    (void) startTime;
    Loop *loop = state;
    loop->lastCompass = FAIRWAY;
    loop->compass = loop->fairway;
}

static Outcome step(void *state, double time, double stepSize, Instance *instance) {
    (void) time;
    (void) instance;
    Loop *loop = state;
    for (loop->due += stepSize; loop->due > SUBSTEP / 2; loop->due -= SUBSTEP) {
        if (loop->phase == 0) {
            if (HAS(Sensor)) {
                sense(loop);
            }
            if (HAS(Controller)) {
                control(loop);
            }
        }
        loop->phase = (loop->phase + 1) % SUBSTEPS_PER_PERIOD;
        if (HAS(Plant)) {
            advancePlant(loop);
        }
    }
    return OUTCOME_OK;
}

const Model model = {
    LOOP_OR_PART("ShipHeading"),
    .description = "Heading autopilot of a small ship",
    .stateSize = sizeof(Loop),
    .stopTime = 240,
    .stepSize = 0.2,
    .step = step,
};
