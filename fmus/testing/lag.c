/* y' = (u - y) / tau, discretised exactly. It is linear unless a rate limit is set. */
#include <math.h>

#include "model.h"

typedef struct {
    double u, y, tau, y0, rateLimit;
} Lag;

static const Variable variables[] = {
    {INPUT(Lag, u), .description = "Value that y approaches"},
    {OUTPUT(Lag, y), .description = "Lagged input"},
    {PARAMETER(Lag, tau), .start.real = 0.2, .unit = "s", .description = "Time constant"},
    {PARAMETER(Lag, y0), .description = "Value of y at the start"},
    {PARAMETER(Lag, rateLimit), .description = "Largest change of y per second, if > 0"},
};

static void setInitialState(void *state, double startTime) {
    (void) startTime;
    Lag *lag = state;
    lag->y = lag->y0;
}

static Outcome initialise(void *state, Instance *instance) {
    const Lag *lag = state;
    return lag->tau > 0 ? OUTCOME_OK : fail(instance, "tau (%g) must be positive", lag->tau);
}

static Outcome step(void *state, double time, double stepSize, Instance *instance) {
    (void) time, (void) instance;
    Lag *lag = state;
    double change = (lag->u - lag->y) * -expm1(-stepSize / lag->tau);
    double largestChange = lag->rateLimit * stepSize;
    if (lag->rateLimit > 0 && fabs(change) > largestChange) {
        change = copysign(largestChange, change);
    }
    lag->y += change;
    return OUTCOME_OK;
}

const Model model = {
    .name = "Lag",
    .description = "First-order lag with an optional rate limit",
    .variables = variables,
    .variableCount = COUNT_OF(variables),
    .stateSize = sizeof(Lag),
    .stopTime = 10,
    .stepSize = 0.01,
    .setInitialState = setInitialState,
    .initialise = initialise,
    .step = step,
};
