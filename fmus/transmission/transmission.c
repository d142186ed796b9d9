/*
 * A car with a four-speed automatic transmission, from the falsification benchmarks of ARCH-COMP: an engine, a torque
 * converter, and a shift logic that runs every 40 ms. The equations are those of MathWorks' example, as Hoxha, Abbas
 * and Fainekos adapted it.
 */
#include <math.h>

#include "lookup.h"
#include "model.h"

enum { GEARS = 4, STAGES = 6, CONFIRMING_TICKS = 2 };

static const double LONGEST_SUBSTEP = 0.01; /* s */
static const double TICK = 0.04;            /* s */
static const double ROUNDING = 1e-9;        /* s */

static const double GEAR_RATIO[GEARS] = {2.393, 1.450, 1.000, 0.677};
static const double FINAL_DRIVE = 3.23;
static const double ENGINE_INERTIA = 0.021991488283555904; /* lbf ft per rpm/s */
static const double VEHICLE_INERTIA = 12.094147857312473;  /* lbf ft per rpm/s */
static const double MPH_PER_WHEEL_RPM = 2 * PI * 60 / 5280;
static const double LOWEST_RPM = 600, HIGHEST_RPM = 6000;

static const double MAP_THROTTLE[] = {0, 20, 30, 40, 50, 60, 70, 80, 90, 100};
static const double MAP_RPM[] = {799, 1200, 1599, 1999, 2400, 2800, 3199, 3599, 3999, 4400, 4800};
static const double ENGINE_TORQUE[COUNT_OF(MAP_THROTTLE)][COUNT_OF(MAP_RPM)] = {
    {-40, -44, -49, -53, -57, -61, -65, -70, -74, -78, -82},
    {215, 117, 85, 66, 44, 29, 10, -2, -13, -22, -32},
    {245, 208, 178, 148, 122, 104, 85, 66, 48, 33, 18},
    {264, 260, 241, 219, 193, 167, 152, 133, 119, 96, 85},
    {264, 279, 282, 275, 260, 238, 223, 208, 189, 171, 152},
    {267, 290, 293, 297, 290, 275, 260, 256, 234, 212, 193},
    {267, 297, 305, 305, 305, 301, 293, 282, 267, 249, 226},
    {267, 301, 308, 312, 319, 323, 319, 316, 297, 279, 253},
    {267, 301, 312, 319, 327, 327, 327, 327, 312, 293, 267},
    {267, 301, 312, 319, 327, 334, 334, 334, 319, 305, 275},
};

/* The torque converter, by the ratio of its turbine's speed to the engine's. */
static const double SPEED_RATIO[] = {0,    0.1,  0.2,  0.3,  0.4,  0.5,  0.6,  0.7,  0.8,  0.81, 0.82,
                                     0.83, 0.84, 0.85, 0.86, 0.87, 0.88, 0.89, 0.9,  0.92, 0.94};
static const double CAPACITY_FACTOR[COUNT_OF(SPEED_RATIO)] = {
    137.4652089938063,  137.06501915685197, 135.86444964598905, 135.6643547275119,  137.56525645304487,
    140.3665853117251,  145.2689108144154,  152.87251771654735, 162.97731109964374, 164.2779280697452,
    166.17882979527823, 167.97968406157264, 170.08068070558275, 172.78196210502438, 175.3831960452274,
    179.58518933324765, 183.58708770279083, 189.8900776348212,  197.69377945543027, 215.90241703685155,
    244.51599037908485};
static const double TORQUE_RATIO[COUNT_OF(SPEED_RATIO)] = {2.232, 2.075, 1.975, 1.846, 1.720, 1.564, 1.409,
                                                           1.254, 1.096, 1.080, 1.061, 1.043, 1.028, 1.012,
                                                           1.002, 1.002, 1.001, 0.998, 0.999, 1.001, 1.002};

/* The speeds in mph at which each gear is left, by the throttle. */
static const double UP_THROTTLE[] = {0, 25, 35, 50, 90, 100};
static const double UP_SPEED[GEARS][COUNT_OF(UP_THROTTLE)] = {
    {10, 10, 15, 23, 40, 40}, {30, 30, 30, 41, 70, 70}, {50, 50, 50, 60, 100, 100}, {1e6, 1e6, 1e6, 1e6, 1e6, 1e6}};
static const double DOWN_THROTTLE[] = {0, 5, 40, 50, 90, 100};
static const double DOWN_SPEED[GEARS][COUNT_OF(DOWN_THROTTLE)] = {
    {0, 0, 0, 0, 0, 0}, {5, 5, 5, 5, 30, 30}, {20, 20, 25, 30, 50, 50}, {35, 35, 40, 50, 80, 80}};

/* The fifth-order method of Dormand and Prince. The last row gives the step. */
static const double WEIGHTS[STAGES][STAGES] = {
    {1.0 / 5},
    {3.0 / 40, 9.0 / 40},
    {44.0 / 45, -56.0 / 15, 32.0 / 9},
    {19372.0 / 6561, -25360.0 / 2187, 64448.0 / 6561, -212.0 / 729},
    {9017.0 / 3168, -355.0 / 33, 46732.0 / 5247, 49.0 / 176, -5103.0 / 18656},
    {35.0 / 384, 0, 500.0 / 1113, 125.0 / 192, -2187.0 / 6784, 11.0 / 84},
};

/* The continuous state in rpm, or its rate of change. */
typedef struct {
    double engine, wheel;
} Motion;

typedef struct {
    double throttle, brake;
    double speed, rpm;
    int gear;

    Motion motion;
    int pendingShift; /* +1 or -1 while a shift waits to be confirmed, else 0 */
    int pendingTicks;
    double untilTick; /* s */
} Car;

static const Variable variables[] = {
    {INPUT(Car, throttle), .unit = "%", .min = 0, .max = 100, .description = "Throttle"},
    {INPUT(Car, brake), .unit = "lbf.ft", .min = 0, .max = 325, .description = "Brake torque"},
    {OUTPUT(Car, speed), .unit = "mph", .description = "Speed of the car"},
    {OUTPUT(Car, rpm), .unit = "rpm", .description = "Engine speed"},
    {OUTPUT(Car, gear), .description = "The gear of the last step, from 1 to 4"},
};

static double limitedRpm(double rpm) {
    return fmin(fmax(rpm, LOWEST_RPM), HIGHEST_RPM);
}

static Motion rates(const Car *car, Place throttle, Motion motion) {
    double ratio = GEAR_RATIO[car->gear - 1], rpm = limitedRpm(motion.engine);
    Place slip = PLACE(SPEED_RATIO, ratio * FINAL_DRIVE * motion.wheel / rpm), engine = PLACE(MAP_RPM, rpm);
    double root = rpm / lookUp(CAPACITY_FACTOR, slip), impellerTorque = root * root;
    double outputTorque = ratio * impellerTorque * lookUp(TORQUE_RATIO, slip);
    double speed = MPH_PER_WHEEL_RPM * motion.wheel;
    double load = ((speed > 0) - (speed < 0)) * (40 + 0.02 * speed * speed + car->brake);
    return (Motion) {(LOOK_UP(ENGINE_TORQUE, throttle, engine) - impellerTorque) / ENGINE_INERTIA,
                     (FINAL_DRIVE * outputTorque - load) / VEHICLE_INERTIA};
}

static void integrate(Car *car, double time) {
    Place throttle = PLACE(MAP_THROTTLE, car->throttle);
    Motion slopes[STAGES], motion = car->motion;
    for (int stage = 0; stage < STAGES; stage++) {
        slopes[stage] = rates(car, throttle, motion);
        motion = car->motion;
        for (int earlier = 0; earlier <= stage; earlier++) {
            motion.engine += time * WEIGHTS[stage][earlier] * slopes[earlier].engine;
            motion.wheel += time * WEIGHTS[stage][earlier] * slopes[earlier].wheel;
        }
    }
    car->motion = (Motion) {limitedRpm(motion.engine), motion.wheel};
}

/* One tick of the shift logic. A shift is made once its threshold has been passed for two further ticks. */
static void selectGear(Car *car) {
    double speed = MPH_PER_WHEEL_RPM * car->motion.wheel;
    double up = lookUp(UP_SPEED[car->gear - 1], PLACE(UP_THROTTLE, car->throttle));
    double down = lookUp(DOWN_SPEED[car->gear - 1], PLACE(DOWN_THROTTLE, car->throttle));
    if (car->pendingShift == 0) {
        /* The brake's sign can leave a standing car a little below 0 mph, and there is no gear below the first. */
        car->pendingShift = speed > up ? 1 : speed < down && car->gear > 1 ? -1 : 0;
        car->pendingTicks = 0;
    } else if (car->pendingShift > 0 ? speed < up : speed > down) {
        car->pendingShift = 0;
    } else if (++car->pendingTicks >= CONFIRMING_TICKS) {
        car->gear += car->pendingShift;
        car->pendingShift = 0;
    }
}

static void publishOutputs(Car *car) {
    car->speed = MPH_PER_WHEEL_RPM * car->motion.wheel;
    car->rpm = car->motion.engine;
}

static void setInitialState(void *state, double startTime) {
    (void) startTime;
    Car *car = state;
    car->motion = (Motion) {1000, 0};
    car->gear = 1;
    car->untilTick = TICK;
    publishOutputs(car);
}

static Outcome step(void *state, double time, double stepSize, Instance *instance) {
    (void) time;
    Car *car = state;
    if (!(car->throttle >= 0 && car->throttle <= 100 && car->brake >= 0 && car->brake <= 325)) {
        return fail(instance, "throttle (%g) must be from 0 to 100, and brake (%g) from 0 to 325", car->throttle, car->brake);
    }
    for (double remaining = stepSize; remaining > ROUNDING;) {
        if (car->untilTick < ROUNDING) {
            selectGear(car);
            car->untilTick = TICK;
        }
        double substep = fmin(fmin(remaining, LONGEST_SUBSTEP), car->untilTick);
        integrate(car, substep);
        car->untilTick -= substep;
        remaining -= substep;
    }
    publishOutputs(car);
    return OUTCOME_OK;
}

const Model model = {
    .name = "Transmission",
    .description = "A car with an engine, a torque converter and a four-speed automatic transmission",
    .variables = variables,
    .variableCount = COUNT_OF(variables),
    .stateSize = sizeof(Car),
    .stopTime = 30,
    .stepSize = 0.01,
    .setInitialState = setInitialState,
    .step = step,
};
