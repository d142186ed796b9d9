/* A car on a slope: a drive with a lag, engine braking, air drag, rolling resistance and a brake. */
#include <math.h>

#include "model.h"

#define KMH_PER_MPS 3.6

static const double GRAVITY = 9.81;         /* m/s^2 */
static const double AIR_DENSITY = 1.2;      /* kg/m^3 */
static const double ROLLING = 0.012;        /* a share of the weight */
static const double DRIVE_FORCE = 3200;     /* N, from closed to full throttle */
static const double ENGINE_BRAKING = 750;   /* N */
static const double BRAKE_FORCE = 5000;     /* N */
static const double DRIVE_LAG = 0.4;        /* s */
static const double INITIAL_SPEED = 80;     /* km/h */
static const double LONGEST_SUBSTEP = 0.005; /* s */

typedef struct {
    double throttle, slope;
    bool brake;
    double speed;
    double mass, dragArea;
    double force; /* N, of the drive */
} Car;

static const Variable variables[] = {
    {INPUT(Car, throttle), .description = "Throttle, from 0 to 1"},
    {INPUT(Car, brake), .description = "Whether the brake is applied"},
    {INPUT(Car, slope), .unit = "%", .min = -4, .max = 6, .description = "Slope of the road, uphill above 0"},
    {OUTPUT(Car, speed), .unit = "km/h", .description = "Speed"},
    {PARAMETER(Car, mass), .start.real = 1500, .unit = "kg", .description = "Mass"},
    {PARAMETER(Car, dragArea), .start.real = 0.75, .description = "Drag coefficient times frontal area, in m^2"},
};

/* In N, on a level road. */
static double resistance(const Car *car) {
    double speed = car->speed / KMH_PER_MPS;
    return ENGINE_BRAKING + ROLLING * car->mass * GRAVITY + AIR_DENSITY / 2 * car->dragArea * speed * speed;
}

static void setInitialState(void *state, double startTime) {
    (void) startTime;
    Car *car = state;
    car->speed = INITIAL_SPEED;
    car->force = resistance(car);
}

static Outcome step(void *state, double time, double stepSize, Instance *instance) {
    (void) time, (void) instance;
    Car *car = state;
    int count = (int) ceil(stepSize / LONGEST_SUBSTEP);
    double substep = stepSize / count;
    double load = car->mass * GRAVITY * car->slope / 100 + (car->brake ? BRAKE_FORCE : 0);
    for (int i = 0; i < count; i++) {
        car->force += (DRIVE_FORCE * car->throttle - car->force) * substep / DRIVE_LAG;
        double acceleration = (car->force - resistance(car) - load) / car->mass;
        car->speed = fmax(0, car->speed + KMH_PER_MPS * acceleration * substep);
    }
    return OUTCOME_OK;
}

const Model model = {
    .name = "Car",
    .description = "Longitudinal motion of a car",
    .variables = variables,
    .variableCount = COUNT_OF(variables),
    .stateSize = sizeof(Car),
    .stopTime = 60,
    .stepSize = 0.05,
    .setInitialState = setInitialState,
    .step = step,
};
