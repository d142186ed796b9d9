/* The C types of FMI 2.0 on its "default" platform, and the macro that exports a function. */
#ifndef FMI2_H
#define FMI2_H

#include <stddef.h>

#include "export.h"

typedef void *fmi2Component;
typedef void *fmi2FMUstate;
typedef unsigned int fmi2ValueReference;
typedef double fmi2Real;
typedef int fmi2Integer;
typedef int fmi2Boolean;
typedef const char *fmi2String;
typedef char fmi2Byte;

typedef enum { fmi2OK, fmi2Warning, fmi2Discard, fmi2Error, fmi2Fatal, fmi2Pending } fmi2Status;
typedef enum { fmi2ModelExchange, fmi2CoSimulation } fmi2Type;
typedef enum { fmi2DoStepStatus, fmi2PendingStatus, fmi2LastSuccessfulTime, fmi2Terminated } fmi2StatusKind;

typedef void (*fmi2CallbackLogger)(void *environment, fmi2String instanceName, fmi2Status status,
                                   fmi2String category, fmi2String format, ...);

typedef struct {
    fmi2CallbackLogger logger;
    void *(*allocateMemory)(size_t count, size_t size);
    void (*freeMemory)(void *memory);
    void (*stepFinished)(void *environment, fmi2Status status);
    void *componentEnvironment;
} fmi2CallbackFunctions;

/* An importer that compiles the sources itself may define FMI2_FUNCTION_PREFIX. */
#ifdef FMI2_FUNCTION_PREFIX
#define FMI2_FUNCTION(result, name) EXPORTED result JOIN_EXPANDED(FMI2_FUNCTION_PREFIX, name)
#else
#define FMI2_FUNCTION(result, name) EXPORTED result name
#endif

#endif
