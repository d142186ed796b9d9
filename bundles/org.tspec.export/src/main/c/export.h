/*
 * What both versions of FMI share in how the library shows itself. The file that includes this defines FUNCTION,
 * and Result as its version's status.
 */
#ifndef EXPORT_H
#define EXPORT_H

#include "instance.h"

#define JOIN_TOKENS(prefix, name) prefix##name
#define JOIN_EXPANDED(prefix, name) JOIN_TOKENS(prefix, name)

/* The bodies of the functions that get and set `count` variables. */
#define GET_VALUES(type, Value) \
    for (size_t index = 0; index < count; index++) { \
        double value; \
        if (getValue(instance, references[index], type, &value) != STATUS_OK) { \
            return STATUS_ERROR; \
        } \
        values[index] = (Value) value; \
    } \
    return STATUS_OK

#define SET_VALUES(type) \
    for (size_t index = 0; index < count; index++) { \
        if (setValue(instance, references[index], type, (double) values[index]) != STATUS_OK) { \
            return STATUS_ERROR; \
        } \
    } \
    return STATUS_OK

/* The signatures are the standard's, whichever of their arguments a function reads. */
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wunused-parameter"
#endif

/* Importers look up every function of the standard. The first of the arguments is `instance`. */
#define UNSUPPORTED(name, ...) \
    FUNCTION(Result, name)(__VA_ARGS__) { \
        return unsupported(instance, #name); \
    }

/* For a type that no variable has. */
#define NO_VARIABLES(name, ...) \
    FUNCTION(Result, name)(void *instance, REFERENCES, __VA_ARGS__) { \
        return count == 0 ? STATUS_OK : unsupported(instance, #name); \
    }

#define REFERENCES const unsigned references[], size_t count

#endif
