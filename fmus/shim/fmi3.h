/* The C types of FMI 3.0 that the shim uses, and the macro that exports a function. */
#ifndef FMI3_H
#define FMI3_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "export.h"

typedef void *fmi3Instance;
typedef void *fmi3FMUState;
typedef uint32_t fmi3ValueReference;

typedef enum { fmi3OK, fmi3Warning, fmi3Discard, fmi3Error, fmi3Fatal } fmi3Status;

typedef void (*fmi3LogMessageCallback)(void *environment, fmi3Status status, const char *category, const char *message);

/* An importer that compiles the sources itself may define FMI3_FUNCTION_PREFIX. */
#ifdef FMI3_FUNCTION_PREFIX
#define FMI3_FUNCTION(result, name) EXPORTED result JOIN_EXPANDED(FMI3_FUNCTION_PREFIX, name)
#else
#define FMI3_FUNCTION(result, name) EXPORTED result name
#endif

#endif
