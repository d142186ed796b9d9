/* Runs, but only just: it fails on any input, has an undefined output, and ends before its own stop time. */
#include <math.h>

#include "model.h"

static const double END = 3; /* s */

typedef struct {
    double u, y, undefined;
} Brittle;

static const Variable variables[] = {
    {INPUT(Brittle, u), .description = "Must stay 0"},
    {OUTPUT(Brittle, y), .description = "The time"},
    {OUTPUT(Brittle, undefined), .description = "NaN from the first step on"},
};

static Outcome step(void *state, double time, double stepSize, Instance *instance) {
    Brittle *brittle = state;
    if (brittle->u != 0) {
        return fail(instance, "u is %g and not 0", brittle->u);
    }
    if (time >= END) {
        return OUTCOME_TERMINATED;
    }
    brittle->y = time + stepSize;
    brittle->undefined = NAN;
    return OUTCOME_OK;
}

const Model model = {
    .name = "Brittle",
    .description = "Fails on any input, and ends the run at 3 s",
    .variables = variables,
    .variableCount = COUNT_OF(variables),
    .stateSize = sizeof(Brittle),
    .stopTime = 10,
    .stepSize = 0.1,
    .step = step,
};
