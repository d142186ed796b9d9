/* A fixed-step model, as code generators make them. It runs every tick that is due, and refuses a step that is off by
   1e-6 of itself, a step that does not follow the last one, and a step past the stop time. RATE is in Hz. */
#include <math.h>

#include "fmi2Functions.h"

enum { TICKS, BEGAN, ELAPSED, COUNT };

static double value[COUNT], stopTime;

void *fmi2Instantiate(fmi2String name, fmi2Type type, fmi2String guid, fmi2String resources,
        const fmi2CallbackFunctions *callbacks, fmi2Boolean visible, fmi2Boolean logs) {
    value[TICKS] = value[ELAPSED] = 0;
    return value;
}

fmi2Status fmi2SetupExperiment(void *self, int hasTolerance, double tolerance, double start, int stops, double stop) {
    value[BEGAN] = start;
    stopTime = stop;
    return fmi2OK;
}

fmi2Status fmi2DoStep(void *self, double time, double size, fmi2Boolean final) {
    if (fabs(size * RATE - 1) > 1e-6 || fabs(time - value[BEGAN] - value[ELAPSED]) > 1e-12 || time + size > stopTime) {
        return fmi2Error;
    }
    value[ELAPSED] = time + size - value[BEGAN];
    value[TICKS] = floor((value[ELAPSED] + 1e-12) * RATE);
    return fmi2OK;
}

fmi2Status fmi2GetReal(void *self, const unsigned *references, size_t count, double *values) {
    for (size_t i = 0; i < count; i++) {
        values[i] = value[references[i]];
    }
    return fmi2OK;
}

fmi2Status fmi2SetReal(void *self, const unsigned *references, size_t count, const double *values) { return fmi2Error; }
fmi2Status fmi2EnterInitializationMode(void *self) { return fmi2OK; }
fmi2Status fmi2ExitInitializationMode(void *self) { return fmi2OK; }
fmi2Status fmi2Terminate(void *self) { return fmi2OK; }
void fmi2FreeInstance(void *self) {}
