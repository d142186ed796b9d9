/* The FMI 2.0 functions that save and restore an instance. Saved or serialised, a state is a copy of its Simulation. */
#include <stdlib.h>
#include <string.h>

#include "fmi2.h"
#include "instance.h"

static fmi2Status copyInto(Instance *instance, fmi2FMUstate *state, const void *source) {
    if (!*state) {
        *state = malloc(simulationSize());
    }
    if (!*state) {
        fail(instance, "out of memory");
        return fmi2Error;
    }
    memcpy(*state, source, simulationSize());
    return fmi2OK;
}

static bool requireRoomForState(Instance *instance, size_t size) {
    if (size < simulationSize()) {
        fail(instance, "a serialised state has %zu bytes, not %zu", simulationSize(), size);
        return false;
    }
    return true;
}

FMI2_FUNCTION(fmi2Status, fmi2GetFMUstate)(fmi2Component component, fmi2FMUstate *state) {
    Instance *instance = component;
    return copyInto(instance, state, instance->simulation);
}

FMI2_FUNCTION(fmi2Status, fmi2SetFMUstate)(fmi2Component component, fmi2FMUstate state) {
    Instance *instance = component;
    if (!state) {
        fail(instance, "the state to restore is null");
        return fmi2Error;
    }
    memcpy(instance->simulation, state, simulationSize());
    return fmi2OK;
}

FMI2_FUNCTION(fmi2Status, fmi2FreeFMUstate)(fmi2Component component, fmi2FMUstate *state) {
    (void) component;
    if (state) {
        free(*state);
        *state = NULL;
    }
    return fmi2OK;
}

FMI2_FUNCTION(fmi2Status, fmi2SerializedFMUstateSize)(fmi2Component component, fmi2FMUstate state, size_t *size) {
    (void) component, (void) state;
    *size = simulationSize();
    return fmi2OK;
}

FMI2_FUNCTION(fmi2Status, fmi2SerializeFMUstate)(fmi2Component component, fmi2FMUstate state, fmi2Byte bytes[],
        size_t size) {
    if (!requireRoomForState(component, size)) {
        return fmi2Error;
    }
    memcpy(bytes, state, simulationSize());
    return fmi2OK;
}

FMI2_FUNCTION(fmi2Status, fmi2DeSerializeFMUstate)(fmi2Component component, const fmi2Byte bytes[], size_t size,
        fmi2FMUstate *state) {
    /* Unlike fmi2GetFMUstate, this function is not promised an initialised pointer. */
    *state = NULL;
    return requireRoomForState(component, size) ? copyInto(component, state, bytes) : fmi2Error;
}
