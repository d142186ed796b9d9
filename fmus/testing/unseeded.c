/* Takes its offset from a clock of whole seconds, as a model that calls srand(time(NULL)) takes its noise. */
#include <time.h>

#include "model.h"

typedef struct {
    double y;
} Unseeded;

static const Variable variables[] = {
    {OUTPUT(Unseeded, y), .description = "The wall time at initialisation, in seconds"},
};

static Outcome initialise(void *state, Instance *instance) {
    (void) instance;
    Unseeded *unseeded = state;
    unseeded->y = (double) time(NULL);
    return OUTCOME_OK;
}

static Outcome step(void *state, double now, double stepSize, Instance *instance) {
    (void) state, (void) now, (void) stepSize, (void) instance;
    return OUTCOME_OK;
}

const Model model = {
    .name = "Unseeded",
    .description = "Gives another output every second",
    .variables = variables,
    .variableCount = COUNT_OF(variables),
    .stateSize = sizeof(Unseeded),
    .stopTime = 1,
    .stepSize = 0.1,
    .initialise = initialise,
    .step = step,
};
