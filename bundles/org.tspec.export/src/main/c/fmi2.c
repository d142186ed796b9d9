/* FMI 2.0 for co-simulation, on its "default" platform: a Boolean is an int, and a component is the instance. */
#include <stdlib.h>

#include "export.h"
#include "files.h"

/* An importer that compiles the sources itself may define FMI2_FUNCTION_PREFIX. */
#ifdef FMI2_FUNCTION_PREFIX
#define FUNCTION(result, name) EXPORTED result JOIN_EXPANDED(FMI2_FUNCTION_PREFIX, name)
#else
#define FUNCTION(result, name) EXPORTED result name
#endif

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

FUNCTION(Instance *, fmi2Instantiate)(const char *name, fmi2Type type, const char *guid, const char *resources,
        const fmi2CallbackFunctions *callbacks, int visible, int loggingOn) {
    (void) visible;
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

FUNCTION(void, fmi2FreeInstance)(Instance *instance) {
    closeInstance(instance);
}

FUNCTION(Status, fmi2SetDebugLogging)(Instance *instance, int on, size_t count, const char *const categories[]) {
    return setLogging(instance, on, count, categories);
}

FUNCTION(Status, fmi2SetupExperiment)(Instance *instance, int hasTolerance, double tolerance, double startTime,
        int hasStopTime, double stopTime) {
    (void) hasTolerance, (void) tolerance, (void) hasStopTime, (void) stopTime;
    return setStartTime(instance, startTime);
}

FUNCTION(Status, fmi2EnterInitializationMode)(Instance *instance) {
    return enterPhase(instance, INSTANTIATED, INITIALIZING, "EnterInitializationMode");
}

FUNCTION(Status, fmi2ExitInitializationMode)(Instance *instance) {
    return exitInitialization(instance);
}

FUNCTION(Status, fmi2DoStep)(Instance *instance, double from, double stepSize, int noRollback) {
    (void) noRollback;
    return advance(instance, from, stepSize);
}

FUNCTION(Status, fmi2Terminate)(Instance *instance) {
    return enterPhase(instance, STEPPING | TERMINATED, TERMINATED, "Terminate");
}

FUNCTION(Status, fmi2Reset)(Instance *instance) {
    return resetInstance(instance);
}

#define ACCESSORS(Name, type, Value) \
    FUNCTION(Status, fmi2Get##Name)(Instance *instance, const unsigned references[], size_t count, Value values[]) { \
        GET_VALUES(type, Value); \
    } \
    FUNCTION(Status, fmi2Set##Name)(Instance *instance, const unsigned references[], size_t count, \
            const Value values[]) { \
        SET_VALUES(type); \
    }

ACCESSORS(Real, TYPE_FLOAT64, double)
ACCESSORS(Integer, TYPE_INT32, int)
ACCESSORS(Boolean, TYPE_BOOLEAN, int)
NO_VARIABLES(fmi2GetString)
NO_VARIABLES(fmi2SetString)

/* A status that is not available is answered with a discard, and is no error. */

FUNCTION(Status, fmi2GetRealStatus)(Instance *instance, fmi2StatusKind kind, double *value) {
    if (!instance || kind != fmi2LastSuccessfulTime) {
        return STATUS_DISCARD;
    }
    *value = instance->time;
    return STATUS_OK;
}

FUNCTION(Status, fmi2GetBooleanStatus)(Instance *instance, fmi2StatusKind kind, int *value) {
    if (!instance || kind != fmi2Terminated) {
        return STATUS_DISCARD;
    }
    *value = false;
    return STATUS_OK;
}

#define NO_STATUS(name) \
    FUNCTION(Status, name)(void) { \
        return STATUS_DISCARD; \
    }

NO_STATUS(fmi2GetStatus)
NO_STATUS(fmi2GetIntegerStatus)
NO_STATUS(fmi2GetStringStatus)

UNSUPPORTED(fmi2CancelStep)
UNSUPPORTED(fmi2GetFMUstate)
UNSUPPORTED(fmi2SetFMUstate)
UNSUPPORTED(fmi2FreeFMUstate)
UNSUPPORTED(fmi2SerializedFMUstateSize)
UNSUPPORTED(fmi2SerializeFMUstate)
UNSUPPORTED(fmi2DeSerializeFMUstate)
UNSUPPORTED(fmi2GetDirectionalDerivative)
UNSUPPORTED(fmi2SetRealInputDerivatives)
UNSUPPORTED(fmi2GetRealOutputDerivatives)
