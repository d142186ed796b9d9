/* FMI 2.0 for co-simulation, on its "default" platform: a Boolean is an int, and a component is the instance. */
#include <stdlib.h>

#include "export.h"
#include "files.h"

/*
 * An importer that compiles the sources brings fmi2Functions.h, which decides whether the functions get the prefix.
 * Without that header they are built for a shared library, and so have none, unless the compiler is given one.
 */
#if defined(__has_include)
#if __has_include("fmi2Functions.h")
#define HAS_HEADER
#endif
#endif

#ifdef HAS_HEADER
#ifndef FMI2_FUNCTION_PREFIX
#define FMI2_FUNCTION_PREFIX tspec_runtime_
#endif
#include "fmi2Functions.h"
#define FUNCTION(result, name) result name
#else
#ifdef FMI2_FUNCTION_PREFIX
#define FUNCTION(result, name) EXPORTED result JOIN_EXPANDED(FMI2_FUNCTION_PREFIX, name)
#else
#define FUNCTION(result, name) EXPORTED result name
#endif

typedef Status fmi2Status;
typedef enum { fmi2ModelExchange, fmi2CoSimulation } fmi2Type;
typedef enum { fmi2DoStepStatus, fmi2PendingStatus, fmi2LastSuccessfulTime, fmi2Terminated } fmi2StatusKind;

typedef void (*fmi2CallbackLogger)(void *environment, const char *instanceName, Status status, const char *category,
                                   const char *format, ...);

typedef struct {
    fmi2CallbackLogger logger;
    void *(*allocateMemory)(size_t count, size_t size);
    void (*freeMemory)(void *memory);
    void (*stepFinished)(void *environment, Status status);
    void *componentEnvironment;
} fmi2CallbackFunctions;
#endif

typedef fmi2Status Result;

/* The message goes as the format, because an importer that is not written in C may not see further arguments. */
static void writeLog(const Log *log, Status status, const char *category, const char *message) {
    char format[2048];
    size_t length = 0;
    for (; *message && length + 2 < sizeof format; message++) {
        format[length++] = *message;
        if (*message == '%' || *message == '#') {
            format[length++] = *message;
        }
    }
    format[length] = '\0';
    ((fmi2CallbackLogger) log->callback)(log->environment, log->instanceName, status, category, format);
}

FUNCTION(const char *, fmi2GetTypesPlatform)(void) {
    return "default";
}

FUNCTION(const char *, fmi2GetVersion)(void) {
    return "2.0";
}

FUNCTION(void *, fmi2Instantiate)(const char *name, fmi2Type type, const char *guid, const char *resources,
        const fmi2CallbackFunctions *callbacks, int visible, int loggingOn) {
    Log log = {.write = writeLog, .instanceName = name ? name : "", .verbose = loggingOn};
    if (callbacks) {
        log.callback = (void (*)(void)) callbacks->logger;
        log.environment = callbacks->componentEnvironment;
    }
    if (type != fmi2CoSimulation) {
        report(&log, STATUS_ERROR, "this FMU is for co-simulation only");
        return NULL;
    }
    char *folder = resources ? pathOfUri(resources) : NULL;
    Instance *instance = openInstance(log, folder, guid);
    free(folder);
    return instance;
}

FUNCTION(void, fmi2FreeInstance)(void *instance) {
    closeInstance(instance);
}

FUNCTION(Result, fmi2SetDebugLogging)(void *instance, int on, size_t count, const char *const categories[]) {
    return setLogging(instance, on, count, categories);
}

FUNCTION(Result, fmi2SetupExperiment)(void *instance, int hasTolerance, double tolerance, double startTime,
        int hasStopTime, double stopTime) {
    return setStartTime(instance, startTime);
}

FUNCTION(Result, fmi2EnterInitializationMode)(void *instance) {
    return enterPhase(instance, INSTANTIATED, INITIALIZING, "EnterInitializationMode");
}

FUNCTION(Result, fmi2ExitInitializationMode)(void *instance) {
    return exitInitialization(instance);
}

FUNCTION(Result, fmi2DoStep)(void *instance, double from, double stepSize, int noRollback) {
    return advance(instance, from, stepSize);
}

FUNCTION(Result, fmi2Terminate)(void *instance) {
    return enterPhase(instance, STEPPING | TERMINATED, TERMINATED, "Terminate");
}

FUNCTION(Result, fmi2Reset)(void *instance) {
    return resetInstance(instance);
}

#define ACCESSORS(Name, type, Value) \
    FUNCTION(Result, fmi2Get##Name)(void *instance, REFERENCES, Value values[]) { \
        GET_VALUES(type, Value); \
    } \
    FUNCTION(Result, fmi2Set##Name)(void *instance, REFERENCES, const Value values[]) { \
        SET_VALUES(type); \
    }

ACCESSORS(Real, TYPE_FLOAT64, double)
ACCESSORS(Integer, TYPE_INT32, int)
ACCESSORS(Boolean, TYPE_BOOLEAN, int)
NO_VARIABLES(fmi2GetString, const char *values[])
NO_VARIABLES(fmi2SetString, const char *const values[])

/* A status that is not available is answered with a discard, and is no error. */

FUNCTION(Result, fmi2GetRealStatus)(void *instance, fmi2StatusKind kind, double *value) {
    if (!instance || kind != fmi2LastSuccessfulTime) {
        return STATUS_DISCARD;
    }
    *value = ((Instance *) instance)->time;
    return STATUS_OK;
}

FUNCTION(Result, fmi2GetBooleanStatus)(void *instance, fmi2StatusKind kind, int *value) {
    if (!instance || kind != fmi2Terminated) {
        return STATUS_DISCARD;
    }
    *value = false;
    return STATUS_OK;
}

#define NO_STATUS(name, Value) \
    FUNCTION(Result, name)(void *instance, fmi2StatusKind kind, Value *value) { \
        return STATUS_DISCARD; \
    }

NO_STATUS(fmi2GetStatus, Result)
NO_STATUS(fmi2GetIntegerStatus, int)
NO_STATUS(fmi2GetStringStatus, const char *)

UNSUPPORTED(fmi2CancelStep, void *instance)
UNSUPPORTED(fmi2GetFMUstate, void *instance, void **state)
UNSUPPORTED(fmi2SetFMUstate, void *instance, void *state)
UNSUPPORTED(fmi2FreeFMUstate, void *instance, void **state)
UNSUPPORTED(fmi2SerializedFMUstateSize, void *instance, void *state, size_t *size)
UNSUPPORTED(fmi2SerializeFMUstate, void *instance, void *state, char bytes[], size_t size)
UNSUPPORTED(fmi2DeSerializeFMUstate, void *instance, const char bytes[], size_t size, void **state)
UNSUPPORTED(fmi2GetDirectionalDerivative, void *instance, REFERENCES, const unsigned knowns[], size_t knownCount,
    const double seed[], double values[])
UNSUPPORTED(fmi2SetRealInputDerivatives, void *instance, REFERENCES, const int orders[], const double values[])
UNSUPPORTED(fmi2GetRealOutputDerivatives, void *instance, REFERENCES, const int orders[], double values[])
