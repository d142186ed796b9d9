/* A sensor without a state. Its variables are named to fit between the plant and the controller. */
#include "model.h"

typedef struct {
    double position, measured, scale, bias;
} Sensor;

static const Variable variables[] = {
    {INPUT(Sensor, position), .description = "True position"},
    {OUTPUT(Sensor, measured), .feedThroughFrom = "position", .description = "scale * position + bias"},
    {PARAMETER(Sensor, scale), .start.real = 1, .description = "Reading per position"},
    {PARAMETER(Sensor, bias), .description = "Reading at position 0"},
};

static Outcome step(void *state, double time, double stepSize, Instance *instance) {
    (void) state, (void) time, (void) stepSize, (void) instance;
    return OUTCOME_OK;
}

static void refresh(void *state) {
    Sensor *sensor = state;
    sensor->measured = sensor->scale * sensor->position + sensor->bias;
}

const Model model = {
    .name = "Sensor",
    .description = "Linear position sensor",
    .variables = variables,
    .variableCount = COUNT_OF(variables),
    .stateSize = sizeof(Sensor),
    .stopTime = 10,
    .stepSize = 0.001,
    .step = step,
    .refresh = refresh,
};
