/* Keeps state outside its instance, as generated code does, to test how an importer starts afresh. */
#define _POSIX_C_SOURCE 200809L

#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "model.h"

enum { NOISE_NONE, NOISE_FROM_C_LIBRARY, NOISE_FROM_CLOCK };

typedef struct {
    double u, y, gain;
    int noise, leak, process;
} Stateful;

static const Variable variables[] = {
    {INPUT(Stateful, u), .description = "Integrated into a global"},
    {OUTPUT(Stateful, y), .description = "The global, plus noise"},
    {OUTPUT(Stateful, process), .description = "The process id if leak is set, else 0"},
    {PARAMETER(Stateful, gain), .description = "Factor on u, kept in a global; 0 leaves the global as it is, 1 at first"},
    {PARAMETER(Stateful, noise), .description = "0 none, 1 from an unseeded rand(), 2 from the wall clock"},
    {PARAMETER(Stateful, leak), .description = "MiB that each initialisation allocates and never frees"},
};

static double integral;
static double keptGain = 1;
/* Volatile, or the compiler would drop the allocation. */
static void *volatile leaked;

static Outcome initialise(void *state, Instance *instance) {
    Stateful *stateful = state;
    if (stateful->gain != 0) {
        keptGain = stateful->gain;
    }
    if (stateful->leak > 0) {
        size_t bytes = (size_t) stateful->leak << 20;
        leaked = malloc(bytes);
        if (!leaked) {
            return fail(instance, "out of memory");
        }
        memset(leaked, 1, bytes);
        stateful->process = (int) getpid();
    }
    return OUTCOME_OK;
}

static double drawNoise(int source) {
    struct timespec now;
    switch (source) {
    case NOISE_FROM_C_LIBRARY:
        return 1e-3 * rand() / RAND_MAX;
    case NOISE_FROM_CLOCK:
        clock_gettime(CLOCK_REALTIME, &now);
        return 1e-12 * (double) now.tv_nsec;
    default:
        return 0;
    }
}

static Outcome step(void *state, double time, double stepSize, Instance *instance) {
    (void) time;
    (void) instance;
    Stateful *stateful = state;
    integral += keptGain * stateful->u * stepSize;
    stateful->y = integral + drawNoise(stateful->noise);
    return OUTCOME_OK;
}

const Model model = {
    .name = "Stateful",
    .description = "Integrator that keeps its state in globals",
    .variables = variables,
    .variableCount = COUNT_OF(variables),
    .stateSize = sizeof(Stateful),
    .stopTime = 10,
    .stepSize = 0.01,
    .initialise = initialise,
    .step = step,
};
