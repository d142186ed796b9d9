/* An FMI 2 FMU for both interfaces: y = k u + w + x, within ± limit, where x' = a u. q is the integral of w. In
   co-simulation w moves by its slope. With LAZY defined, a step is needed before y answers. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "fmi2Functions.h"

enum { X, Q, U, W, K, A, LIMIT, Y, SETS_OF_K, SLOPE, RUNNING, COUNT };

static double value[COUNT] = {[K] = 1, [LIMIT] = 1e9};
static char text[64];

static void compute(void) {
    value[Y] = fmax(-value[LIMIT], fmin(value[LIMIT], value[K] * value[U] + value[W] + value[X]));
}

fmi2Status fmi2GetReal(void *self, const unsigned *references, size_t count, double *values) {
#ifdef LAZY
    if (!value[RUNNING])
#endif
        compute();
    while (count--) values[count] = value[references[count]];
    return fmi2OK;
}

fmi2Status fmi2SetReal(void *self, const unsigned *references, size_t count, const double *values) {
    while (count--) {
        value[references[count]] = values[count];
        value[SETS_OF_K] += references[count] == K && value[RUNNING];
    }
    return fmi2OK;
}

fmi2Status fmi2DoStep(void *self, double time, double size, int final) {
    value[X] += size * value[A] * value[U];
    value[Q] += size * (value[W] + value[SLOPE] * size / 2);
    value[W] += size * value[SLOPE];
    compute();
    return fmi2OK;
}

fmi2Status fmi2SetRealInputDerivatives(void *self, const unsigned *references, size_t count, const int *orders,
        const double *values) {
    value[SLOPE] = values[0];
    return count == 1 && references[0] == W && orders[0] == 1 ? fmi2OK : fmi2Error;
}

fmi2Status fmi2GetFMUstate(void *self, void **state) {
    *state = memcpy(*state ? *state : malloc(sizeof value), value, sizeof value);
    return fmi2OK;
}

fmi2Status fmi2GetDerivatives(void *self, double *derivatives, size_t count) {
    derivatives[X] = value[A] * value[U], derivatives[Q] = value[W];
    return fmi2OK;
}

void *fmi2Instantiate(fmi2String name, fmi2Type type, fmi2String guid, fmi2String resources,
        const fmi2CallbackFunctions *callbacks, int visible, int logs) {
    return value;
}

#define OK(name, parameters, work) fmi2Status fmi2##name parameters { work; return fmi2OK; }
OK(SetString, (void *self, const unsigned *r, size_t n, const fmi2String *values), strncpy(text, values[0], 63))
OK(GetString, (void *self, const unsigned *r, size_t n, fmi2String *values), values[0] = text)
OK(SetFMUstate, (void *self, void *state), memcpy(value, state, sizeof value))
OK(FreeFMUstate, (void *self, void **state), free(*state))
OK(GetContinuousStates, (void *self, double *x, size_t n), memcpy(x, value, 2 * sizeof *x))
OK(SetContinuousStates, (void *self, const double *x, size_t n), memcpy(value, x, 2 * sizeof *x))
OK(GetNominalsOfContinuousStates, (void *self, double *x, size_t n), x[0] = x[1] = 1)
OK(NewDiscreteStates, (void *self, fmi2EventInfo *info), memset(info, 0, sizeof *info))
OK(CompletedIntegratorStep, (void *self, int final, int *event, int *ends), *event = *ends = 0)
OK(SetupExperiment, (void *self, int hasTolerance, double tolerance, double start, int stops, double stop), )
OK(ExitInitializationMode, (void *self), value[RUNNING] = 1)
OK(SetTime, (void *self, double time), )
OK(EnterInitializationMode, (void *self), )
OK(EnterEventMode, (void *self), )
OK(EnterContinuousTimeMode, (void *self), )
OK(Terminate, (void *self), )
void fmi2FreeInstance(void *self) {}
