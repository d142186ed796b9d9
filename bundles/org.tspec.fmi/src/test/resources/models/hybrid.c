/* A model-exchange FMU with every kind of event, for the FMI version in VERSION. It samples u every 0.1 s. */
#include <math.h>
#include <string.h>

#if VERSION == 2
#include "fmi2Functions.h"
#define FMI(name) fmi2##name
#define VALUE_COUNT
#else
#include "fmi3Functions.h"
#define FMI(name) fmi3##name
#define VALUE_COUNT , size_t valueCount
#endif

enum { X, V, U, RATE, KIND, TICKS, SAMPLE, LATEST, COUNT };
enum { LAG, BALL, ENDS_AT_SECOND_TICK, SAWTOOTH, DISCARDS_BELOW_ZERO, CHATTERS, RESTLESS, UNDEFINED, TICKS_AT_ZERO };

static double value[COUNT], now, direction;
static int inContinuousTime, updates;

static void *create(void) {
    memset(value, 0, sizeof value);
    value[X] = value[RATE] = 1;
    direction = -1;
    now = inContinuousTime = updates = 0;
    return value;
}

static double nextTick(void) {
    return (value[TICKS] + 1) / 10;
}

/* Exported under a name that the C library has too, which must not take its place. */
FMI(Status) advance(FMI(Boolean) *again, FMI(Boolean) *ends, FMI(Boolean) *timed, double *eventTime) {
    value[SAMPLE] = now >= nextTick() ? value[U] : value[SAMPLE];
    value[TICKS] += value[KIND] == TICKS_AT_ZERO && updates++ == 0 ? -1 : now >= nextTick();
    if (value[KIND] == BALL && value[X] <= 0 && value[V] < 0) {
        value[V] *= -0.5;
    }
    if (value[KIND] == SAWTOOTH && value[X] > 2) {
        value[X] -= 1;
    }
    direction = value[X] > 0 ? -1 : 1;
    *again = value[KIND] == RESTLESS;
    *ends = value[KIND] == ENDS_AT_SECOND_TICK && value[TICKS] == 2;
    *timed = 1;
    *eventTime = nextTick();
    return inContinuousTime ? FMI(Error) : FMI(OK);
}

static FMI(Status) derive(double *derivatives) {
    int kind = (int) value[KIND];
    derivatives[X] = kind == BALL ? value[V] : kind == SAWTOOTH ? 1 : kind == CHATTERS ? direction
                   : kind == UNDEFINED && now > 0.5 ? NAN : value[RATE] * (value[U] - value[X]);
    derivatives[V] = kind == BALL ? -2 : 0;
    if (kind == DISCARDS_BELOW_ZERO && value[X] < 0) {
        derivatives[X] = 1e6;
        return FMI(Discard);
    }
    return FMI(OK);
}

#if VERSION == 2
#define GET fmi2GetReal
#define SET fmi2SetReal
void *fmi2Instantiate(fmi2String name, fmi2Type type, fmi2String guid, fmi2String resources,
        const fmi2CallbackFunctions *callbacks, fmi2Boolean visible, fmi2Boolean logs) {
    return type == fmi2ModelExchange ? create() : NULL;
}
fmi2Status fmi2SetupExperiment(void *self, int hasTolerance, double tolerance, double start, int stops, double stop) {
    return fmi2OK;
}
fmi2Status fmi2EnterInitializationMode(void *self) { return fmi2OK; }
fmi2Status fmi2GetDerivatives(void *self, double *derivatives, size_t count) { return derive(derivatives); }
fmi2Status fmi2NewDiscreteStates(void *self, fmi2EventInfo *info) {
    return advance(&info->newDiscreteStatesNeeded, &info->terminateSimulation, &info->nextEventTimeDefined,
                   &info->nextEventTime);
}
#else
#define GET fmi3GetFloat64
#define SET fmi3SetFloat64
void *fmi3InstantiateModelExchange(fmi3String name, fmi3String token, fmi3String resources, bool visible, bool logs,
        void *environment, fmi3LogMessageCallback logger) {
    return create();
}
fmi3Status fmi3EnterInitializationMode(void *self, bool hasTolerance, double tolerance, double start, bool stops,
        double stop) {
    return fmi3OK;
}
fmi3Status fmi3GetContinuousStateDerivatives(void *self, double *derivatives, size_t count) {
    return derive(derivatives);
}
fmi3Status fmi3UpdateDiscreteStates(void *self, bool *again, bool *ends, bool *nominals, bool *states, bool *timed,
        double *eventTime) {
    *nominals = *states = true;
    return advance(again, ends, timed, eventTime);
}
#endif

FMI(Status) GET(void *self, const unsigned *references, size_t count, double *values VALUE_COUNT) {
    for (size_t i = 0; i < count; i++) {
        values[i] = value[references[i]];
    }
    return FMI(OK);
}

/* The input is discrete, so it may change only in an event. */
FMI(Status) SET(void *self, const unsigned *references, size_t count, const double *values VALUE_COUNT) {
    for (size_t i = 0; i < count; i++) {
        value[references[i]] = values[i];
    }
    return inContinuousTime ? FMI(Error) : FMI(OK);
}

FMI(Status) FMI(CompletedIntegratorStep)(void *self, FMI(Boolean) final, FMI(Boolean) *event, FMI(Boolean) *ends) {
    *event = value[KIND] == SAWTOOTH && value[X] > 2;
    *ends = 0;
    return FMI(OK);
}

FMI(Status) FMI(GetEventIndicators)(void *self, double *indicators, size_t count) {
    indicators[0] = value[KIND] == BALL || value[KIND] == CHATTERS ? value[X] : 0;
    return count == 1 ? FMI(OK) : FMI(Error);
}

FMI(Status) FMI(GetContinuousStates)(void *self, double *states, size_t count) {
    memcpy(states, value, count * sizeof(double));
    return count == 2 ? FMI(OK) : FMI(Error);
}

FMI(Status) FMI(SetContinuousStates)(void *self, const double *states, size_t count) {
    memcpy(value, states, count * sizeof(double));
    return inContinuousTime ? FMI(OK) : FMI(Error);
}

FMI(Status) FMI(GetNominalsOfContinuousStates)(void *self, double *nominals, size_t count) {
    nominals[X] = nominals[V] = 1;
    return FMI(OK);
}

FMI(Status) FMI(SetTime)(void *self, double time) {
    now = time;
    value[LATEST] = fmax(value[LATEST], time);
    return FMI(OK);
}
FMI(Status) FMI(EnterEventMode)(void *self) { return inContinuousTime-- == 1 ? FMI(OK) : FMI(Error); }
FMI(Status) FMI(EnterContinuousTimeMode)(void *self) { return inContinuousTime++ == 0 ? FMI(OK) : FMI(Error); }
FMI(Status) FMI(ExitInitializationMode)(void *self) { return FMI(OK); }
FMI(Status) FMI(Terminate)(void *self) { return FMI(OK); }
void FMI(FreeInstance)(void *self) {}
