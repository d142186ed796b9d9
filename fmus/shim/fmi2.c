/* FMI 2.0 for co-simulation, on its "default" platform. A component is the instance. */

/* An importer that compiles the sources itself may define FMI2_FUNCTION_PREFIX. */
#ifdef FMI2_FUNCTION_PREFIX
#define FUNCTION(result, Name) EXPORTED result JOIN_EXPANDED(JOIN_EXPANDED(FMI2_FUNCTION_PREFIX, fmi2), Name)
#else
#define FUNCTION(result, Name) EXPORTED result JOIN_EXPANDED(fmi2, Name)
#endif

#define STATE(Verb) JOIN_EXPANDED(Verb, FMUstate)
#define DESERIALIZE DeSerialize
#define VALUE_COUNT
#define CHECK_VALUE_COUNT
typedef int Boolean;

#include "export.h"

typedef enum { fmi2ModelExchange, fmi2CoSimulation } fmi2Type;
typedef enum { fmi2DoStepStatus, fmi2PendingStatus, fmi2LastSuccessfulTime, fmi2Terminated } fmi2StatusKind;

typedef void (*Logger)(void *environment, const char *instanceName, Status status, const char *category,
                       const char *format, ...);

typedef struct {
    Logger logger;
    void *(*allocateMemory)(size_t count, size_t size);
    void (*freeMemory)(void *memory);
    void (*stepFinished)(void *environment, Status status);
    void *componentEnvironment;
} fmi2CallbackFunctions;

/* It passes a format with arguments, as many tools' FMUs do, so that the tests show that TSpec can read those. */
static void logToImporter(Instance *instance, bool isFailure, const char *message) {
    if (instance->logger) {
        ((Logger) instance->logger)(instance->environment, instance->name, isFailure ? STATUS_ERROR : STATUS_OK,
                                    isFailure ? LOG_CATEGORY_ERROR : LOG_CATEGORY_REMARK,
                                    "%s at t = %g", message, instance->simulation->time);
    }
}

static Instance *refuseInstance(const fmi2CallbackFunctions *callbacks, const char *name, const char *reason) {
    if (callbacks->logger) {
        callbacks->logger(callbacks->componentEnvironment, name, STATUS_ERROR, LOG_CATEGORY_ERROR,
                          "cannot instantiate %s: %s", model.name, reason);
    }
    return NULL;
}

FUNCTION(const char *, GetTypesPlatform)(void) {
    return "default";
}

FUNCTION(const char *, GetVersion)(void) {
    return "2.0";
}

FUNCTION(Instance *, Instantiate)(const char *name, fmi2Type type, const char *guid, const char *resources,
        const fmi2CallbackFunctions *callbacks, Boolean visible, Boolean loggingOn) {
    (void) resources, (void) visible;
    if (!name || !callbacks) {
        return NULL;
    }
    if (type != fmi2CoSimulation) {
        return refuseInstance(callbacks, name, "it supports co-simulation only");
    }
    if (!isOwnGuid(guid)) {
        return refuseInstance(callbacks, name, "the GUID is not that of its model description");
    }
    Instance *instance = newInstance((Instance) {.logsRemarks = loggingOn, .log = logToImporter,
        .logger = (void (*)(void)) callbacks->logger, .environment = callbacks->componentEnvironment}, name);
    return instance ? instance : refuseInstance(callbacks, name, "out of memory");
}

FUNCTION(Status, SetupExperiment)(Instance *instance, Boolean hasTolerance, double tolerance, double startTime,
        Boolean hasStopTime, double stopTime) {
    (void) hasTolerance, (void) tolerance, (void) hasStopTime, (void) stopTime;
    if (!requirePhase(instance, PHASE_INSTANTIATED, "setting up the experiment")) {
        return STATUS_ERROR;
    }
    instance->simulation->time = startTime;
    return STATUS_OK;
}

FUNCTION(Status, EnterInitializationMode)(Instance *instance) {
    return changePhase(instance, PHASE_INSTANTIATED, PHASE_INITIALISING, "starting initialisation");
}

FUNCTION(Status, DoStep)(Instance *instance, double time, double stepSize, Boolean noEarlierStateWillBeSet) {
    (void) noEarlierStateWillBeSet;
    return statusOf(stepInstance(instance, time, stepSize));
}

ACCESSORS(Real, double, double, TYPE_REAL)
ACCESSORS(Integer, int, int, TYPE_INTEGER)

/* A status that is not available is answered with a discard, and is no error. */

FUNCTION(Status, GetRealStatus)(Instance *instance, fmi2StatusKind kind, double *value) {
    if (kind != fmi2LastSuccessfulTime) {
        return STATUS_DISCARD;
    }
    *value = instance->simulation->time;
    return STATUS_OK;
}

FUNCTION(Status, GetBooleanStatus)(Instance *instance, fmi2StatusKind kind, Boolean *value) {
    if (kind != fmi2Terminated) {
        return STATUS_DISCARD;
    }
    *value = instance->simulation->phase == PHASE_ENDED_BY_MODEL;
    return STATUS_OK;
}

#define NO_STATUS(Name) \
    FUNCTION(Status, Name)(void) { \
        return STATUS_DISCARD; \
    }

NO_STATUS(GetStatus)
NO_STATUS(GetIntegerStatus)
NO_STATUS(GetStringStatus)

UNSUPPORTED(SetRealInputDerivatives)
UNSUPPORTED(GetRealOutputDerivatives)
UNSUPPORTED(CancelStep)
