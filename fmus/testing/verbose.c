/* Logs nothing while its logging is off, not even why it fails. While it is on, it logs and prints at every step. */
#include <stdio.h>

#include "instance.h"

#define LINES_PER_STEP 20

typedef struct {
    double u;
    bool asRemark, logging;
} Verbose;

static const Variable variables[] = {
    {INPUT(Verbose, u), .description = "It fails above 1"},
    {PARAMETER(Verbose, asRemark), .description = "Whether the reason has the status OK"},
    {OUTPUT(Verbose, logging), .description = "Whether its logging is on"},
};

static Outcome check(void *state, Instance *instance) {
    Verbose *verbose = state;
    verbose->logging = instance->logsRemarks;
    if (verbose->u <= 1) {
        return OUTCOME_OK;
    }
    if (verbose->logging && !verbose->asRemark) {
        return fail(instance, "the valve cannot open to %g", verbose->u);
    }
    logRemark(instance, "the valve cannot open to %g", verbose->u);
    return OUTCOME_FAILED;
}

static Outcome step(void *state, double time, double stepSize, Instance *instance) {
    (void) time, (void) stepSize;
    for (int line = 0; instance->logsRemarks && line < LINES_PER_STEP; line++) {
        logRemark(instance, "remark %d", line);
        printf("printed %d\n", line);
    }
    return check(state, instance);
}

const Model model = {
    .name = "Verbose",
    .description = "Says nothing, or too much",
    .variables = variables,
    .variableCount = COUNT_OF(variables),
    .stateSize = sizeof(Verbose),
    .stopTime = 1,
    .stepSize = 0.01,
    .initialise = check,
    .step = step,
};
