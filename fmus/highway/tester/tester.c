/* A tester car that keeps its lane, and drives to a given place in a frame that moves with the traffic. */
#include "drive.h"
#include "model.h"

typedef struct {
    double target, position, speed, startPosition, maxAcceleration;
    double acceleration;
} Car;

static const Variable variables[] = {
    {INPUT(Car, target), .unit = "m", .description = "Where to drive"},
    {OUTPUT(Car, position), .unit = "m", .description = "Position of the car's middle"},
    {OUTPUT(Car, speed), .unit = "m/s", .description = "Speed relative to the traffic"},
    {PARAMETER(Car, startPosition), .unit = "m", .description = "Position at the start"},
    {PARAMETER(Car, maxAcceleration), .start.real = 4, .unit = "m/s2", .description = "Limit of the drive and the brakes"},
};

static void setInitialState(void *state, double startTime) {
    (void) startTime;
    Car *car = state;
    car->position = car->startPosition;
}

static Outcome step(void *state, double time, double stepSize, Instance *instance) {
    (void) time, (void) instance;
    Car *car = state;
    double parts = ceil(stepSize / DRIVE_STEP);
    for (double part = 0; part < parts; part++) {
        driveTo(car->target, car->maxAcceleration, stepSize / parts, &car->position, &car->speed, &car->acceleration);
    }
    return OUTCOME_OK;
}

const Model model = {
    .name = "TesterCar",
    .description = "Car that drives to a given place in its lane",
    .variables = variables,
    .variableCount = COUNT_OF(variables),
    .stateSize = sizeof(Car),
    .stopTime = 60,
    .stepSize = 0.05,
    .setInitialState = setInitialState,
    .step = step,
};
