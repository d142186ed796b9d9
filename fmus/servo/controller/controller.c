/* A proportional controller. It samples its target in each step, and follows the measurement at once. */
#include "model.h"

typedef struct {
    double target, measured, command, kp;
    double sampledTarget;
} Controller;

static const Variable variables[] = {
    {INPUT(Controller, target), .description = "Position to reach"},
    {INPUT(Controller, measured), .description = "Position as measured"},
    {OUTPUT(Controller, command), .feedThroughFrom = "measured", .description = "kp * (target - measured)"},
    {PARAMETER(Controller, kp), .start.real = 4, .description = "Gain"},
};

static void setInitialState(void *state, double startTime) {
    (void) startTime;
    Controller *controller = state;
    controller->sampledTarget = controller->target;
}

static Outcome step(void *state, double time, double stepSize, Instance *instance) {
    (void) time, (void) stepSize, (void) instance;
    Controller *controller = state;
    controller->sampledTarget = controller->target;
    return OUTCOME_OK;
}

static void refresh(void *state) {
    Controller *controller = state;
    controller->command = controller->kp * (controller->sampledTarget - controller->measured);
}

const Model model = {
    .name = "Controller",
    .description = "Proportional position controller",
    .variables = variables,
    .variableCount = COUNT_OF(variables),
    .stateSize = sizeof(Controller),
    .stopTime = 10,
    .stepSize = 0.01,
    .setInitialState = setInitialState,
    .step = step,
    .refresh = refresh,
};
