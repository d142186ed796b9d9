/* A first-order lag that misbehaves on request, to test how an importer copes. */
#define _POSIX_C_SOURCE 200809L

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "model.h"

static const double TAU = 0.2; /* s */
static const int SIMULATIONS_BEFORE_WEAR_OUT = 3;
static const char SIMULATION_COUNT_VARIABLE[] = "TSPEC_FAULTY_SIMULATIONS";

enum {
    MODE_HEALTHY = 0,
    /* These strike in every step with u > limit. */
    MODE_SEGFAULT = 1,
    MODE_HANG = 2,
    MODE_NAN = 3,
    MODE_ERROR = 4,
    MODE_TERMINATE = 5,
    MODE_EXIT = 6,
    MODE_PRINT = 7,
    MODE_ABORT = 8,
    /* These strike when initialisation ends, whatever u is. */
    MODE_REFUSE_INITIALISATION = 9,
    MODE_WEAR_OUT = 10
};

typedef struct {
    double u, y, limit;
    int mode;
} Faulty;

static const Variable variables[] = {
    {INPUT(Faulty, u), .description = "Value that y approaches"},
    {OUTPUT(Faulty, y), .description = "Lagged input"},
    {PARAMETER(Faulty, limit), .start.real = 1, .description = "Modes 1 to 8 strike in a step with u > limit"},
    {PARAMETER(Faulty, mode),
     .description = "0 healthy, 1 segfault, 2 hang, 3 NaN, 4 error, 5 terminate, 6 exit, 7 print, 8 abort, "
                    "9 failed initialisation, 10 segfault from the fourth initialisation in a process"},
};

static void segfault(void) {
    /* Volatile, or the compiler would drop the store or turn it into a trap with another signal. */
    volatile int *volatile nowhere = NULL;
    *nowhere = 0;
}

static _Noreturn void hang(void) {
    for (;;) {
        sleep(1);
    }
}

/* Returns the count, this simulation included. It is kept in the environment, which survives a library reload. */
static int countSimulation(void) {
    const char *earlier = getenv(SIMULATION_COUNT_VARIABLE);
    int count = (earlier ? atoi(earlier) : 0) + 1;
    char text[16];
    snprintf(text, sizeof text, "%d", count);
    setenv(SIMULATION_COUNT_VARIABLE, text, true);
    return count;
}

static void printTo(FILE *stream, const char *streamName, double time) {
    fprintf(stream, "Faulty writes to %s at t = %g\n", streamName, time);
    fflush(stream);
}

static Outcome initialise(void *state, Instance *instance) {
    const Faulty *faulty = state;
    if (faulty->mode < MODE_HEALTHY || faulty->mode > MODE_WEAR_OUT) {
        return fail(instance, "there is no mode %d", faulty->mode);
    }
    if (faulty->mode == MODE_REFUSE_INITIALISATION) {
        return fail(instance, "initialisation is refused in mode %d", faulty->mode);
    }
    if (faulty->mode == MODE_WEAR_OUT && countSimulation() > SIMULATIONS_BEFORE_WEAR_OUT) {
        segfault();
    }
    return OUTCOME_OK;
}

static Outcome misbehave(Faulty *faulty, double time, Instance *instance) {
    switch (faulty->mode) {
    case MODE_SEGFAULT:
        segfault();
        break;
    case MODE_HANG:
        hang();
    case MODE_NAN:
        faulty->y = NAN;
        break;
    case MODE_ERROR:
        return fail(instance, "input %g is above the limit %g", faulty->u, faulty->limit);
    case MODE_TERMINATE:
        logRemark(instance, "the model ends the simulation");
        return OUTCOME_TERMINATED;
    case MODE_EXIT:
        exit(0);
    case MODE_PRINT:
        printTo(stdout, "stdout", time);
        printTo(stderr, "stderr", time);
        break;
    case MODE_ABORT:
        abort();
    }
    return OUTCOME_OK;
}

static Outcome step(void *state, double time, double stepSize, Instance *instance) {
    Faulty *faulty = state;
    Outcome outcome = faulty->u > faulty->limit ? misbehave(faulty, time, instance) : OUTCOME_OK;
    if (outcome == OUTCOME_OK) {
        faulty->y += (faulty->u - faulty->y) * -expm1(-stepSize / TAU);
    }
    return outcome;
}

const Model model = {
    .name = "Faulty",
    .description = "First-order lag that misbehaves on request",
    .variables = variables,
    .variableCount = COUNT_OF(variables),
    .stateSize = sizeof(Faulty),
    .stopTime = 10,
    .stepSize = 0.01,
    .initialise = initialise,
    .step = step,
};
