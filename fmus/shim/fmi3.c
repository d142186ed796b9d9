/* FMI 3.0 for co-simulation, without event mode. */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* An importer that compiles the sources itself may define FMI3_FUNCTION_PREFIX. */
#ifdef FMI3_FUNCTION_PREFIX
#define FUNCTION(result, Name) EXPORTED result JOIN_EXPANDED(JOIN_EXPANDED(FMI3_FUNCTION_PREFIX, fmi3), Name)
#else
#define FUNCTION(result, Name) EXPORTED result JOIN_EXPANDED(fmi3, Name)
#endif

#define STATE(Verb) JOIN_EXPANDED(Verb, FMUState)
#define DESERIALIZE Deserialize
#define VALUE_COUNT , size_t valueCount
/* All variables are scalars, so there is a value per reference. */
#define CHECK_VALUE_COUNT \
    if (count != valueCount) { \
        return statusOf(fail(instance, "%zu scalar variables do not have %zu values", count, valueCount)); \
    }
typedef bool Boolean;

#include "export.h"

typedef void (*Logger)(void *environment, Status status, const char *category, const char *message);

static void logToImporter(Instance *instance, bool isFailure, const char *message) {
    if (instance->logger) {
        char line[sizeof(Text) + 32];
        snprintf(line, sizeof line, "%s at t = %g", message, instance->simulation->time);
        ((Logger) instance->logger)(instance->environment, isFailure ? STATUS_ERROR : STATUS_OK,
                                    isFailure ? LOG_CATEGORY_ERROR : LOG_CATEGORY_REMARK, line);
    }
}

static Instance *refuseInstance(Logger logger, void *environment, const char *reason) {
    if (logger) {
        Text line;
        snprintf(line, sizeof line, "cannot instantiate %s: %s", model.name, reason);
        logger(environment, STATUS_ERROR, LOG_CATEGORY_ERROR, line);
    }
    return NULL;
}

FUNCTION(const char *, GetVersion)(void) {
    return "3.0";
}

FUNCTION(Instance *, InstantiateCoSimulation)(const char *name, const char *token, const char *resources,
        bool visible, bool loggingOn, bool eventModeUsed, bool earlyReturnAllowed,
        const uint32_t intermediateVariables[], size_t intermediateCount, void *environment, Logger logger,
        void (*intermediateUpdate)(void)) {
    (void) name, (void) resources, (void) visible, (void) earlyReturnAllowed;
    (void) intermediateVariables, (void) intermediateCount, (void) intermediateUpdate;
    if (eventModeUsed) {
        return refuseInstance(logger, environment, "it has no event mode");
    }
    if (!isOwnGuid(token)) {
        return refuseInstance(logger, environment, "the token is not that of its model description");
    }
    Instance *instance = newInstance((Instance) {.logsRemarks = loggingOn, .log = logToImporter,
        .logger = (void (*)(void)) logger, .environment = environment}, "");
    return instance ? instance : refuseInstance(logger, environment, "out of memory");
}

FUNCTION(Instance *, InstantiateModelExchange)(void) {
    return NULL;
}

FUNCTION(Instance *, InstantiateScheduledExecution)(void) {
    return NULL;
}

FUNCTION(Status, EnterInitializationMode)(Instance *instance, bool hasTolerance, double tolerance, double startTime,
        bool hasStopTime, double stopTime) {
    (void) hasTolerance, (void) tolerance, (void) hasStopTime, (void) stopTime;
    Status status = changePhase(instance, PHASE_INSTANTIATED, PHASE_INITIALISING, "starting initialisation");
    if (status == STATUS_OK) {
        instance->simulation->time = startTime;
    }
    return status;
}

FUNCTION(Status, DoStep)(Instance *instance, double time, double stepSize, bool noEarlierStateWillBeSet,
        bool *needsEventHandling, bool *endsSimulation, bool *returnsEarly, double *lastSuccessfulTime) {
    (void) noEarlierStateWillBeSet;
    Outcome outcome = stepInstance(instance, time, stepSize);
    *needsEventHandling = *returnsEarly = false;
    *endsSimulation = outcome == OUTCOME_TERMINATED;
    *lastSuccessfulTime = instance->simulation->time;
    return statusOf(outcome);
}

ACCESSORS(Float64, double, double, TYPE_REAL)
ACCESSORS(Int32, int32_t, int, TYPE_INTEGER)

UNSUPPORTED(EnterEventMode)
UNSUPPORTED(EnterConfigurationMode)
UNSUPPORTED(ExitConfigurationMode)
UNSUPPORTED(EnterStepMode)
UNSUPPORTED(EnterContinuousTimeMode)
UNSUPPORTED(EvaluateDiscreteStates)
UNSUPPORTED(UpdateDiscreteStates)
UNSUPPORTED(GetFloat32)
UNSUPPORTED(SetFloat32)
UNSUPPORTED(GetInt8)
UNSUPPORTED(SetInt8)
UNSUPPORTED(GetUInt8)
UNSUPPORTED(SetUInt8)
UNSUPPORTED(GetInt16)
UNSUPPORTED(SetInt16)
UNSUPPORTED(GetUInt16)
UNSUPPORTED(SetUInt16)
UNSUPPORTED(GetUInt32)
UNSUPPORTED(SetUInt32)
UNSUPPORTED(GetInt64)
UNSUPPORTED(SetInt64)
UNSUPPORTED(GetUInt64)
UNSUPPORTED(SetUInt64)
UNSUPPORTED(GetBinary)
UNSUPPORTED(SetBinary)
UNSUPPORTED(GetClock)
UNSUPPORTED(SetClock)
UNSUPPORTED(GetNumberOfVariableDependencies)
UNSUPPORTED(GetVariableDependencies)
UNSUPPORTED(GetAdjointDerivative)
UNSUPPORTED(GetOutputDerivatives)
UNSUPPORTED(GetIntervalDecimal)
UNSUPPORTED(GetIntervalFraction)
UNSUPPORTED(GetShiftDecimal)
UNSUPPORTED(GetShiftFraction)
UNSUPPORTED(SetIntervalDecimal)
UNSUPPORTED(SetIntervalFraction)
UNSUPPORTED(SetShiftDecimal)
UNSUPPORTED(SetShiftFraction)
UNSUPPORTED(CompletedIntegratorStep)
UNSUPPORTED(SetTime)
UNSUPPORTED(SetContinuousStates)
UNSUPPORTED(GetContinuousStateDerivatives)
UNSUPPORTED(GetEventIndicators)
UNSUPPORTED(GetContinuousStates)
UNSUPPORTED(GetNominalsOfContinuousStates)
UNSUPPORTED(GetNumberOfEventIndicators)
UNSUPPORTED(GetNumberOfContinuousStates)
UNSUPPORTED(ActivateModelPartition)
