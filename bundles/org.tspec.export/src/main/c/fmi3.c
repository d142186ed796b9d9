/* FMI 3.0 for co-simulation, without event mode. */
#include "export.h"

/* An importer that compiles the sources itself may define FMI3_FUNCTION_PREFIX. */
#ifdef FMI3_FUNCTION_PREFIX
#define FUNCTION(result, name) EXPORTED result JOIN_EXPANDED(FMI3_FUNCTION_PREFIX, name)
#else
#define FUNCTION(result, name) EXPORTED result name
#endif

typedef void (*fmi3LogMessageCallback)(void *environment, Status status, const char *category, const char *message);

static void writeLog(const Log *log, Status status, const char *category, const char *message) {
    ((fmi3LogMessageCallback) log->callback)(log->environment, status, category, message);
}

FUNCTION(const char *, fmi3GetVersion)(void) {
    return "3.0";
}

FUNCTION(Instance *, fmi3InstantiateCoSimulation)(const char *name, const char *token, const char *resources,
        bool visible, bool loggingOn, bool eventModeUsed, bool earlyReturnAllowed, const uint32_t intermediates[],
        size_t intermediateCount, void *environment, fmi3LogMessageCallback logMessage, void (*update)(void)) {
    (void) visible, (void) earlyReturnAllowed, (void) intermediates, (void) intermediateCount, (void) update;
    Log log = {writeLog, (void (*)(void)) logMessage, environment, name ? name : "", loggingOn};
    if (eventModeUsed) {
        report(&log, STATUS_ERROR, "this FMU has no event mode");
        return NULL;
    }
    return openInstance(log, resources, token);
}

FUNCTION(Instance *, fmi3InstantiateModelExchange)(void) {
    return NULL;
}

FUNCTION(Instance *, fmi3InstantiateScheduledExecution)(void) {
    return NULL;
}

FUNCTION(void, fmi3FreeInstance)(Instance *instance) {
    closeInstance(instance);
}

FUNCTION(Status, fmi3SetDebugLogging)(Instance *instance, bool on, size_t count, const char *const categories[]) {
    return setLogging(instance, on, count, categories);
}

FUNCTION(Status, fmi3EnterInitializationMode)(Instance *instance, bool hasTolerance, double tolerance,
        double startTime, bool hasStopTime, double stopTime) {
    (void) hasTolerance, (void) tolerance, (void) hasStopTime, (void) stopTime;
    Status status = enterPhase(instance, INSTANTIATED, INITIALIZING, "EnterInitializationMode");
    return status == STATUS_OK ? setStartTime(instance, startTime) : status;
}

FUNCTION(Status, fmi3ExitInitializationMode)(Instance *instance) {
    return exitInitialization(instance);
}

FUNCTION(Status, fmi3DoStep)(Instance *instance, double from, double stepSize, bool noRollback, bool *eventNeeded,
        bool *terminate, bool *earlyReturn, double *reached) {
    (void) noRollback;
    Status status = advance(instance, from, stepSize);
    *eventNeeded = *terminate = *earlyReturn = false;
    *reached = status == STATUS_OK ? from + stepSize : from;
    return status;
}

FUNCTION(Status, fmi3Terminate)(Instance *instance) {
    return enterPhase(instance, STEPPING | TERMINATED, TERMINATED, "Terminate");
}

FUNCTION(Status, fmi3Reset)(Instance *instance) {
    return resetInstance(instance);
}

static Status refuseArrays(Instance *instance) {
    return unsupported(instance, "more or less than one value for each variable");
}

#define ACCESSORS(Name, type, Value) \
    FUNCTION(Status, fmi3Get##Name)(Instance *instance, const uint32_t references[], size_t count, Value values[], \
            size_t valueCount) { \
        if (valueCount != count) { \
            return refuseArrays(instance); \
        } \
        GET_VALUES(type, Value); \
    } \
    FUNCTION(Status, fmi3Set##Name)(Instance *instance, const uint32_t references[], size_t count, \
            const Value values[], size_t valueCount) { \
        if (valueCount != count) { \
            return refuseArrays(instance); \
        } \
        SET_VALUES(type); \
    }

ACCESSORS(Float32, TYPE_FLOAT32, float)
ACCESSORS(Float64, TYPE_FLOAT64, double)
ACCESSORS(Int8, TYPE_INT8, int8_t)
ACCESSORS(UInt8, TYPE_UINT8, uint8_t)
ACCESSORS(Int16, TYPE_INT16, int16_t)
ACCESSORS(UInt16, TYPE_UINT16, uint16_t)
ACCESSORS(Int32, TYPE_INT32, int32_t)
ACCESSORS(UInt32, TYPE_UINT32, uint32_t)
ACCESSORS(Int64, TYPE_INT64, int64_t)
ACCESSORS(UInt64, TYPE_UINT64, uint64_t)
ACCESSORS(Boolean, TYPE_BOOLEAN, bool)
NO_VARIABLES(fmi3GetString)
NO_VARIABLES(fmi3SetString)
NO_VARIABLES(fmi3GetBinary)
NO_VARIABLES(fmi3SetBinary)
NO_VARIABLES(fmi3GetClock)
NO_VARIABLES(fmi3SetClock)

UNSUPPORTED(fmi3GetFMUState)
UNSUPPORTED(fmi3SetFMUState)
UNSUPPORTED(fmi3FreeFMUState)
UNSUPPORTED(fmi3SerializedFMUStateSize)
UNSUPPORTED(fmi3SerializeFMUState)
UNSUPPORTED(fmi3DeserializeFMUState)
UNSUPPORTED(fmi3EnterEventMode)
UNSUPPORTED(fmi3EnterConfigurationMode)
UNSUPPORTED(fmi3ExitConfigurationMode)
UNSUPPORTED(fmi3EnterStepMode)
UNSUPPORTED(fmi3EnterContinuousTimeMode)
UNSUPPORTED(fmi3EvaluateDiscreteStates)
UNSUPPORTED(fmi3UpdateDiscreteStates)
UNSUPPORTED(fmi3GetNumberOfVariableDependencies)
UNSUPPORTED(fmi3GetVariableDependencies)
UNSUPPORTED(fmi3GetDirectionalDerivative)
UNSUPPORTED(fmi3GetAdjointDerivative)
UNSUPPORTED(fmi3GetOutputDerivatives)
UNSUPPORTED(fmi3GetIntervalDecimal)
UNSUPPORTED(fmi3GetIntervalFraction)
UNSUPPORTED(fmi3GetShiftDecimal)
UNSUPPORTED(fmi3GetShiftFraction)
UNSUPPORTED(fmi3SetIntervalDecimal)
UNSUPPORTED(fmi3SetIntervalFraction)
UNSUPPORTED(fmi3SetShiftDecimal)
UNSUPPORTED(fmi3SetShiftFraction)
UNSUPPORTED(fmi3CompletedIntegratorStep)
UNSUPPORTED(fmi3SetTime)
UNSUPPORTED(fmi3SetContinuousStates)
UNSUPPORTED(fmi3GetContinuousStateDerivatives)
UNSUPPORTED(fmi3GetEventIndicators)
UNSUPPORTED(fmi3GetContinuousStates)
UNSUPPORTED(fmi3GetNominalsOfContinuousStates)
UNSUPPORTED(fmi3GetNumberOfEventIndicators)
UNSUPPORTED(fmi3GetNumberOfContinuousStates)
UNSUPPORTED(fmi3ActivateModelPartition)
