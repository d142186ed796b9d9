/*
 * Computes its outputs as generated block diagrams do: as initialisation ends and after each step, but never on a read.
 * The integral advances by forward Euler, on the input of that last computation.
 */
#include "model.h"

typedef struct {
    double u, gain, bias, count, y, integral, rate;
    int mode;
} Deferred;

static const Variable variables[] = {
    {INPUT(Deferred, u), .description = "Input"},
    {PARAMETER(Deferred, gain), .start.real = 1, .description = "Factor from u to y"},
    {PARAMETER(Deferred, bias), .description = "Added to y"},
    {PARAMETER(Deferred, count), .description = "Grows by 1 with each computation"},
    {OUTPUT(Deferred, y), .description = "gain * u + bias"},
    {OUTPUT(Deferred, integral), .description = "Integral of u"},
    {OUTPUT(Deferred, mode), .description = "10, once it is computed"},
};

static Outcome compute(void *state, Instance *instance) {
    (void) instance;
    Deferred *block = state;
    block->y = block->gain * block->u + block->bias;
    block->rate = block->u;
    block->mode = 10;
    block->count++;
    return OUTCOME_OK;
}

static Outcome step(void *state, double time, double stepSize, Instance *instance) {
    (void) time;
    Deferred *block = state;
    block->integral += stepSize * block->rate;
    return compute(state, instance);
}

const Model model = {
    .name = "Deferred",
    .description = "Has no outputs until initialisation has ended",
    .variables = variables,
    .variableCount = COUNT_OF(variables),
    .stateSize = sizeof(Deferred),
    .stopTime = 10,
    .stepSize = 0.5,
    .initialise = compute,
    .step = step,
};
