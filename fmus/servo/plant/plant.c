/* A massless slider in a damper: position' = force / damping, which is exact for a held force. */
#include "model.h"

typedef struct {
    double force, position, damping, startPosition;
} Plant;

static const Variable variables[] = {
    {INPUT(Plant, force), .description = "Force on the slider"},
    {OUTPUT(Plant, position), .description = "Position of the slider"},
    {PARAMETER(Plant, damping), .start.real = 1, .description = "Force per speed"},
    {PARAMETER(Plant, startPosition), .description = "Position at the start"},
};

static void setInitialState(void *state, double startTime) {
    (void) startTime;
    Plant *plant = state;
    plant->position = plant->startPosition;
}

static Outcome step(void *state, double time, double stepSize, Instance *instance) {
    (void) time, (void) instance;
    Plant *plant = state;
    plant->position += stepSize * plant->force / plant->damping;
    return OUTCOME_OK;
}

const Model model = {
    .name = "Plant",
    .description = "Slider in a damper",
    .variables = variables,
    .variableCount = COUNT_OF(variables),
    .stateSize = sizeof(Plant),
    .stopTime = 10,
    .stepSize = 0.001,
    .setInitialState = setInitialState,
    .step = step,
};
