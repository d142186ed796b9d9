/* The FMI 3.0 functions that get and set variables. All variables are scalars, so there is a value per reference. */
#include <string.h>

#include "fmi3.h"
#include "instance.h"

static bool requireScalars(Instance *instance, size_t count, size_t valueCount) {
    if (count != valueCount) {
        fail(instance, "%zu scalar variables do not have %zu values", count, valueCount);
    }
    return count == valueCount;
}

#define ACCESSORS(Name, Value, Member, type) \
    FMI3_FUNCTION(fmi3Status, fmi3Get##Name)(fmi3Instance instance, const fmi3ValueReference references[], \
            size_t count, Value values[], size_t valueCount) { \
        if (!requireScalars(instance, count, valueCount)) { \
            return fmi3Error; \
        } \
        refreshOutputs(instance); \
        for (size_t i = 0; i < count; i++) { \
            const Member *value = valueToRead(instance, references[i], type); \
            if (!value) { \
                return fmi3Error; \
            } \
            values[i] = *value; \
        } \
        return fmi3OK; \
    } \
    FMI3_FUNCTION(fmi3Status, fmi3Set##Name)(fmi3Instance instance, const fmi3ValueReference references[], \
            size_t count, const Value values[], size_t valueCount) { \
        if (!requireScalars(instance, count, valueCount)) { \
            return fmi3Error; \
        } \
        for (size_t i = 0; i < count; i++) { \
            Member *value = valueToWrite(instance, references[i], type); \
            if (!value) { \
                return fmi3Error; \
            } \
            *value = values[i]; \
        } \
        return fmi3OK; \
    }

ACCESSORS(Float64, double, double, TYPE_REAL)
ACCESSORS(Int32, int32_t, int, TYPE_INTEGER)
ACCESSORS(Boolean, bool, bool, TYPE_BOOLEAN)

FMI3_FUNCTION(fmi3Status, fmi3GetString)(fmi3Instance instance, const fmi3ValueReference references[], size_t count,
        const char *values[], size_t valueCount) {
    if (!requireScalars(instance, count, valueCount)) {
        return fmi3Error;
    }
    refreshOutputs(instance);
    for (size_t i = 0; i < count; i++) {
        values[i] = valueToRead(instance, references[i], TYPE_STRING);
        if (!values[i]) {
            return fmi3Error;
        }
    }
    return fmi3OK;
}

FMI3_FUNCTION(fmi3Status, fmi3SetString)(fmi3Instance instance, const fmi3ValueReference references[], size_t count,
        const char *const values[], size_t valueCount) {
    if (!requireScalars(instance, count, valueCount)) {
        return fmi3Error;
    }
    for (size_t i = 0; i < count; i++) {
        char *value = valueToWrite(instance, references[i], TYPE_STRING);
        if (!value) {
            return fmi3Error;
        }
        if (!values[i] || strlen(values[i]) >= sizeof(Text)) {
            fail(instance, "%s takes a string of at most %zu bytes", model.variables[references[i]].name,
                 sizeof(Text) - 1);
            return fmi3Error;
        }
        /* The importer may hand back the pointer that fmi3GetString gave it. */
        memmove(value, values[i], strlen(values[i]) + 1);
    }
    return fmi3OK;
}
