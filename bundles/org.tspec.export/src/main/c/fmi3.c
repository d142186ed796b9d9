/* FMI 3.0 for co-simulation, without event mode. */
#include "export.h"

/*
 * An importer that compiles the sources brings fmi3Functions.h, which decides whether the functions get the prefix.
 * Without that header they are built for a shared library, and so have none, unless the compiler is given one.
 */
#if defined(__has_include)
#if __has_include("fmi3Functions.h")
#define HAS_HEADER
#endif
#endif

#ifdef HAS_HEADER
#ifndef FMI3_FUNCTION_PREFIX
#define FMI3_FUNCTION_PREFIX tspec_runtime_
#endif
#include "fmi3Functions.h"
#define FUNCTION(result, name) result name
#else
#ifdef FMI3_FUNCTION_PREFIX
#define FUNCTION(result, name) EXPORTED result JOIN_EXPANDED(FMI3_FUNCTION_PREFIX, name)
#else
#define FUNCTION(result, name) EXPORTED result name
#endif

typedef Status fmi3Status;
typedef int fmi3DependencyKind, fmi3IntervalQualifier;
typedef void (*fmi3IntermediateUpdateCallback)(void);
typedef void (*fmi3LogMessageCallback)(void *environment, Status status, const char *category, const char *message);
#endif

typedef fmi3Status Result;

static void writeLog(const Log *log, Status status, const char *category, const char *message) {
    ((fmi3LogMessageCallback) log->callback)(log->environment, status, category, message);
}

FUNCTION(const char *, fmi3GetVersion)(void) {
    return "3.0";
}

FUNCTION(void *, fmi3InstantiateCoSimulation)(const char *name, const char *token, const char *resources,
        bool visible, bool loggingOn, bool eventModeUsed, bool earlyReturnAllowed, const uint32_t intermediates[],
        size_t intermediateCount, void *environment, fmi3LogMessageCallback logMessage,
        fmi3IntermediateUpdateCallback update) {
    Log log = {writeLog, (void (*)(void)) logMessage, environment, name ? name : "", loggingOn};
    if (eventModeUsed) {
        report(&log, STATUS_ERROR, "this FMU has no event mode");
        return NULL;
    }
    return openInstance(log, resources, token);
}

FUNCTION(void *, fmi3InstantiateModelExchange)(const char *name, const char *token, const char *resources,
        bool visible, bool loggingOn, void *environment, fmi3LogMessageCallback logMessage) {
    return NULL;
}

FUNCTION(void *, fmi3InstantiateScheduledExecution)(const char *name, const char *token, const char *resources,
        bool visible, bool loggingOn, void *environment, fmi3LogMessageCallback logMessage, void (*update)(void *),
        void (*lock)(void), void (*unlock)(void)) {
    return NULL;
}

FUNCTION(void, fmi3FreeInstance)(void *instance) {
    closeInstance(instance);
}

FUNCTION(Result, fmi3SetDebugLogging)(void *instance, bool on, size_t count, const char *const categories[]) {
    return setLogging(instance, on, count, categories);
}

FUNCTION(Result, fmi3EnterInitializationMode)(void *instance, bool hasTolerance, double tolerance,
        double startTime, bool hasStopTime, double stopTime) {
    Status status = enterPhase(instance, INSTANTIATED, INITIALIZING, "EnterInitializationMode");
    return status == STATUS_OK ? setStartTime(instance, startTime) : status;
}

FUNCTION(Result, fmi3ExitInitializationMode)(void *instance) {
    return exitInitialization(instance);
}

FUNCTION(Result, fmi3DoStep)(void *instance, double from, double stepSize, bool noRollback, bool *eventNeeded,
        bool *terminate, bool *earlyReturn, double *reached) {
    Status status = advance(instance, from, stepSize);
    *eventNeeded = *terminate = *earlyReturn = false;
    *reached = status == STATUS_OK ? from + stepSize : from;
    return status;
}

FUNCTION(Result, fmi3Terminate)(void *instance) {
    return enterPhase(instance, STEPPING | TERMINATED, TERMINATED, "Terminate");
}

FUNCTION(Result, fmi3Reset)(void *instance) {
    return resetInstance(instance);
}

static Status refuseArrays(Instance *instance) {
    return unsupported(instance, "more or less than one value for each variable");
}

#define ACCESSORS(Name, type, Value) \
    FUNCTION(Result, fmi3Get##Name)(void *instance, REFERENCES, Value values[], size_t valueCount) { \
        if (valueCount != count) { \
            return refuseArrays(instance); \
        } \
        GET_VALUES(type, Value); \
    } \
    FUNCTION(Result, fmi3Set##Name)(void *instance, REFERENCES, const Value values[], size_t valueCount) { \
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
NO_VARIABLES(fmi3GetString, const char *values[], size_t valueCount)
NO_VARIABLES(fmi3SetString, const char *const values[], size_t valueCount)
NO_VARIABLES(fmi3GetBinary, size_t sizes[], const uint8_t *values[], size_t valueCount)
NO_VARIABLES(fmi3SetBinary, const size_t sizes[], const uint8_t *const values[], size_t valueCount)
NO_VARIABLES(fmi3GetClock, bool values[])
NO_VARIABLES(fmi3SetClock, const bool values[])

UNSUPPORTED(fmi3GetFMUState, void *instance, void **state)
UNSUPPORTED(fmi3SetFMUState, void *instance, void *state)
UNSUPPORTED(fmi3FreeFMUState, void *instance, void **state)
UNSUPPORTED(fmi3SerializedFMUStateSize, void *instance, void *state, size_t *size)
UNSUPPORTED(fmi3SerializeFMUState, void *instance, void *state, uint8_t bytes[], size_t size)
UNSUPPORTED(fmi3DeserializeFMUState, void *instance, const uint8_t bytes[], size_t size, void **state)
UNSUPPORTED(fmi3EnterEventMode, void *instance)
UNSUPPORTED(fmi3EnterConfigurationMode, void *instance)
UNSUPPORTED(fmi3ExitConfigurationMode, void *instance)
UNSUPPORTED(fmi3EnterStepMode, void *instance)
UNSUPPORTED(fmi3EnterContinuousTimeMode, void *instance)
UNSUPPORTED(fmi3EvaluateDiscreteStates, void *instance)
UNSUPPORTED(fmi3UpdateDiscreteStates, void *instance, bool *again, bool *terminate, bool *newNominals,
    bool *newStates, bool *hasNextEvent, double *nextEvent)
UNSUPPORTED(fmi3GetNumberOfVariableDependencies, void *instance, unsigned reference, size_t *count)
UNSUPPORTED(fmi3GetVariableDependencies, void *instance, unsigned reference, size_t elements[], unsigned knowns[],
    size_t knownElements[], fmi3DependencyKind kinds[], size_t count)
UNSUPPORTED(fmi3GetDirectionalDerivative, void *instance, REFERENCES, const unsigned knowns[], size_t knownCount,
    const double seed[], size_t seedCount, double values[], size_t valueCount)
UNSUPPORTED(fmi3GetAdjointDerivative, void *instance, REFERENCES, const unsigned knowns[], size_t knownCount,
    const double seed[], size_t seedCount, double values[], size_t valueCount)
UNSUPPORTED(fmi3GetOutputDerivatives, void *instance, REFERENCES, const int32_t orders[], double values[],
    size_t valueCount)
UNSUPPORTED(fmi3GetIntervalDecimal, void *instance, REFERENCES, double values[], fmi3IntervalQualifier qualifiers[])
UNSUPPORTED(fmi3GetIntervalFraction, void *instance, REFERENCES, uint64_t counters[], uint64_t resolutions[],
    fmi3IntervalQualifier qualifiers[])
UNSUPPORTED(fmi3GetShiftDecimal, void *instance, REFERENCES, double values[])
UNSUPPORTED(fmi3GetShiftFraction, void *instance, REFERENCES, uint64_t counters[], uint64_t resolutions[])
UNSUPPORTED(fmi3SetIntervalDecimal, void *instance, REFERENCES, const double values[])
UNSUPPORTED(fmi3SetIntervalFraction, void *instance, REFERENCES, const uint64_t counters[],
    const uint64_t resolutions[])
UNSUPPORTED(fmi3SetShiftDecimal, void *instance, REFERENCES, const double values[])
UNSUPPORTED(fmi3SetShiftFraction, void *instance, REFERENCES, const uint64_t counters[], const uint64_t resolutions[])
UNSUPPORTED(fmi3CompletedIntegratorStep, void *instance, bool noRollback, bool *event, bool *terminate)
UNSUPPORTED(fmi3SetTime, void *instance, double time)
UNSUPPORTED(fmi3SetContinuousStates, void *instance, const double values[], size_t count)
UNSUPPORTED(fmi3GetContinuousStateDerivatives, void *instance, double values[], size_t count)
UNSUPPORTED(fmi3GetEventIndicators, void *instance, double values[], size_t count)
UNSUPPORTED(fmi3GetContinuousStates, void *instance, double values[], size_t count)
UNSUPPORTED(fmi3GetNominalsOfContinuousStates, void *instance, double values[], size_t count)
UNSUPPORTED(fmi3GetNumberOfEventIndicators, void *instance, size_t *count)
UNSUPPORTED(fmi3GetNumberOfContinuousStates, void *instance, size_t *count)
UNSUPPORTED(fmi3ActivateModelPartition, void *instance, unsigned clock, double time)
