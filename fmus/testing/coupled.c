/*
 * Two linear axes that disturb each other, discretised exactly:
 *
 *     x' = ((xRef - x) + coupling (yRef - y)) / TAU + wind
 *     y' = ((yRef - y) + coupling (xRef - x)) / TAU + wind
 *
 * The sum of the axes decays at the rate (1 + coupling) / TAU and their difference at (1 - coupling) / TAU.
 */
#include <math.h>

#include "model.h"

static const double TAU = 0.2; /* s */
static const double START_POSITION = 5;

typedef struct {
    double xRef, yRef, wind, x, y, coupling;
} Coupled;

static const Variable variables[] = {
    {INPUT(Coupled, xRef), .description = "Reference for x"},
    {INPUT(Coupled, yRef), .description = "Reference for y"},
    {INPUT(Coupled, wind), .description = "Drift per second, the same on both axes"},
    {OUTPUT(Coupled, x), .description = "Position on the first axis"},
    {OUTPUT(Coupled, y), .description = "Position on the second axis"},
    {PARAMETER(Coupled, coupling), .start.real = 0.3, .description = "Weight of the other axis's error, in (-1, 1)"},
};

static void setInitialState(void *state, double startTime) {
    (void) startTime;
    Coupled *axes = state;
    axes->x = axes->y = START_POSITION;
}

static Outcome initialise(void *state, Instance *instance) {
    const Coupled *axes = state;
    if (!(fabs(axes->coupling) < 1)) {
        return fail(instance, "coupling (%g) must be between -1 and 1 for the axes to be stable", axes->coupling);
    }
    return OUTCOME_OK;
}

/* Both axes go through the same operations, so swapping them swaps the results bit for bit. */
static Outcome step(void *state, double time, double stepSize, Instance *instance) {
    (void) time, (void) instance;
    Coupled *axes = state;
    double windOffset = axes->wind * TAU / (1 + axes->coupling);
    double xToRest = axes->xRef + windOffset - axes->x;
    double yToRest = axes->yRef + windOffset - axes->y;
    double sumProgress = -expm1(-(1 + axes->coupling) * stepSize / TAU);
    double differenceProgress = -expm1(-(1 - axes->coupling) * stepSize / TAU);
    double own = (sumProgress + differenceProgress) / 2;
    double other = (sumProgress - differenceProgress) / 2;
    axes->x += own * xToRest + other * yToRest;
    axes->y += own * yToRest + other * xToRest;
    return OUTCOME_OK;
}

const Model model = {
    .name = "Coupled",
    .description = "Two symmetric linear axes that disturb each other",
    .variables = variables,
    .variableCount = COUNT_OF(variables),
    .stateSize = sizeof(Coupled),
    .stopTime = 10,
    .stepSize = 0.01,
    .setInitialState = setInitialState,
    .initialise = initialise,
    .step = step,
};
