/* The FMI 3.0 functions that save and restore an instance. Saved or serialised, a state is a copy of its Simulation. */
#include <stdlib.h>
#include <string.h>

#include "fmi3.h"
#include "instance.h"

static fmi3Status copyInto(Instance *instance, fmi3FMUState *state, const void *source) {
    if (!*state) {
        *state = malloc(simulationSize());
    }
    if (!*state) {
        fail(instance, "out of memory");
        return fmi3Error;
    }
    memcpy(*state, source, simulationSize());
    return fmi3OK;
}

static bool requireRoomForState(Instance *instance, size_t size) {
    if (size < simulationSize()) {
        fail(instance, "a serialised state has %zu bytes, not %zu", simulationSize(), size);
        return false;
    }
    return true;
}

FMI3_FUNCTION(fmi3Status, fmi3GetFMUState)(fmi3Instance component, fmi3FMUState *state) {
    Instance *instance = component;
    return copyInto(instance, state, instance->simulation);
}

FMI3_FUNCTION(fmi3Status, fmi3SetFMUState)(fmi3Instance component, fmi3FMUState state) {
    Instance *instance = component;
    if (!state) {
        fail(instance, "the state to restore is null");
        return fmi3Error;
    }
    memcpy(instance->simulation, state, simulationSize());
    return fmi3OK;
}

FMI3_FUNCTION(fmi3Status, fmi3FreeFMUState)(fmi3Instance component, fmi3FMUState *state) {
    (void) component;
    if (state) {
        free(*state);
        *state = NULL;
    }
    return fmi3OK;
}

FMI3_FUNCTION(fmi3Status, fmi3SerializedFMUStateSize)(fmi3Instance component, fmi3FMUState state, size_t *size) {
    (void) component, (void) state;
    *size = simulationSize();
    return fmi3OK;
}

FMI3_FUNCTION(fmi3Status, fmi3SerializeFMUState)(fmi3Instance component, fmi3FMUState state, uint8_t bytes[],
        size_t size) {
    if (!requireRoomForState(component, size)) {
        return fmi3Error;
    }
    memcpy(bytes, state, simulationSize());
    return fmi3OK;
}

FMI3_FUNCTION(fmi3Status, fmi3DeserializeFMUState)(fmi3Instance component, const uint8_t bytes[], size_t size,
        fmi3FMUState *state) {
    /* Unlike fmi3GetFMUState, this function is not promised an initialised pointer. */
    *state = NULL;
    return requireRoomForState(component, size) ? copyInto(component, state, bytes) : fmi3Error;
}
