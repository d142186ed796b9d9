/* The FMI 2.0 functions that get and set variables. */
#include <string.h>

#include "fmi2.h"
#include "instance.h"

FMI2_FUNCTION(fmi2Status, fmi2GetReal)(fmi2Component component, const fmi2ValueReference references[],
        size_t count, fmi2Real values[]) {
    refreshOutputs(component);
    for (size_t i = 0; i < count; i++) {
        const double *value = valueToRead(component, references[i], TYPE_REAL);
        if (!value) {
            return fmi2Error;
        }
        values[i] = *value;
    }
    return fmi2OK;
}

FMI2_FUNCTION(fmi2Status, fmi2SetReal)(fmi2Component component, const fmi2ValueReference references[],
        size_t count, const fmi2Real values[]) {
    for (size_t i = 0; i < count; i++) {
        double *value = valueToWrite(component, references[i], TYPE_REAL);
        if (!value) {
            return fmi2Error;
        }
        *value = values[i];
    }
    return fmi2OK;
}

FMI2_FUNCTION(fmi2Status, fmi2GetInteger)(fmi2Component component, const fmi2ValueReference references[],
        size_t count, fmi2Integer values[]) {
    refreshOutputs(component);
    for (size_t i = 0; i < count; i++) {
        const int *value = valueToRead(component, references[i], TYPE_INTEGER);
        if (!value) {
            return fmi2Error;
        }
        values[i] = *value;
    }
    return fmi2OK;
}

FMI2_FUNCTION(fmi2Status, fmi2SetInteger)(fmi2Component component, const fmi2ValueReference references[],
        size_t count, const fmi2Integer values[]) {
    for (size_t i = 0; i < count; i++) {
        int *value = valueToWrite(component, references[i], TYPE_INTEGER);
        if (!value) {
            return fmi2Error;
        }
        *value = values[i];
    }
    return fmi2OK;
}

FMI2_FUNCTION(fmi2Status, fmi2GetBoolean)(fmi2Component component, const fmi2ValueReference references[],
        size_t count, fmi2Boolean values[]) {
    refreshOutputs(component);
    for (size_t i = 0; i < count; i++) {
        const bool *value = valueToRead(component, references[i], TYPE_BOOLEAN);
        if (!value) {
            return fmi2Error;
        }
        values[i] = *value;
    }
    return fmi2OK;
}

FMI2_FUNCTION(fmi2Status, fmi2SetBoolean)(fmi2Component component, const fmi2ValueReference references[],
        size_t count, const fmi2Boolean values[]) {
    for (size_t i = 0; i < count; i++) {
        bool *value = valueToWrite(component, references[i], TYPE_BOOLEAN);
        if (!value) {
            return fmi2Error;
        }
        *value = values[i];
    }
    return fmi2OK;
}

FMI2_FUNCTION(fmi2Status, fmi2GetString)(fmi2Component component, const fmi2ValueReference references[],
        size_t count, fmi2String values[]) {
    refreshOutputs(component);
    for (size_t i = 0; i < count; i++) {
        const char *value = valueToRead(component, references[i], TYPE_STRING);
        if (!value) {
            return fmi2Error;
        }
        values[i] = value;
    }
    return fmi2OK;
}

FMI2_FUNCTION(fmi2Status, fmi2SetString)(fmi2Component component, const fmi2ValueReference references[],
        size_t count, const fmi2String values[]) {
    for (size_t i = 0; i < count; i++) {
        char *value = valueToWrite(component, references[i], TYPE_STRING);
        if (!value) {
            return fmi2Error;
        }
        if (!values[i] || strlen(values[i]) >= sizeof(Text)) {
            fail(component, "%s takes a string of at most %zu bytes", model.variables[references[i]].name,
                 sizeof(Text) - 1);
            return fmi2Error;
        }
        /* The importer may hand back the pointer that fmi2GetString gave it. */
        memmove(value, values[i], strlen(values[i]) + 1);
    }
    return fmi2OK;
}
