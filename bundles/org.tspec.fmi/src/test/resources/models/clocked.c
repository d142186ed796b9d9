/* An FMI 3 FMU with each kind of clock, for both interfaces. It refuses every call that the standard forbids. */
#include <math.h>
#include <string.h>

#include "fmi3Functions.h"

/* The count of each clock's ticks has the reference of the clock plus COUNTS, and is clocked by it. */
enum { CONSTANT, FIXED, CHANGING, COUNTDOWN, TRIGGERED, ALARM, COUNTS, HELD = 2 * COUNTS, SAMPLED, U, X, SIZE, ALL };
enum { INSTANTIATED, CONFIGURING, INITIALIZING, EVENT, RUNNING };

static double value[ALL], now, alarmTime, interval[COUNTS];
static bool active[COUNTS], changed[COUNTS], alarmReported, setInStep, steps;
static int mode;

#define REQUIRE(condition) if (!(condition)) return fmi3Error
#define ENTER(name, from, to) fmi3Status fmi3##name(void *self) { REQUIRE(mode == from); mode = to; return fmi3OK; }
ENTER(EnterConfigurationMode, INSTANTIATED, CONFIGURING)
ENTER(ExitConfigurationMode, CONFIGURING, INSTANTIATED)
ENTER(ExitInitializationMode, INITIALIZING, EVENT)
ENTER(EnterStepMode, EVENT, RUNNING)
ENTER(EnterContinuousTimeMode, EVENT, RUNNING)

void *fmi3InstantiateCoSimulation(fmi3String name, fmi3String token, fmi3String resources, bool visible, bool logs,
        bool events, bool early, const uint32_t *required, size_t requiredCount, void *environment,
        fmi3LogMessageCallback logger, fmi3IntermediateUpdateCallback update) {
    steps = true;
    return events && early ? value : NULL;
}

void *fmi3InstantiateModelExchange(fmi3String name, fmi3String token, fmi3String resources, bool visible, bool logs,
        void *environment, fmi3LogMessageCallback logger) {
    return value;
}

fmi3Status fmi3EnterInitializationMode(void *self, bool hasTolerance, double tolerance, double start, bool stops,
        double stop) {
    mode = INITIALIZING;
    interval[FIXED] = 0.25 * fmax(1, value[SIZE]), interval[CHANGING] = 0.1;
    changed[FIXED] = changed[CHANGING] = true;
    alarmTime = 0.37;
    return fmi3OK;
}

/* The alarm is the model's own event, which it does not announce. It starts the countdown. */
fmi3Status fmi3EnterEventMode(void *self) {
    REQUIRE(mode == RUNNING);
    mode = EVENT;
    setInStep = false;
    if (now >= alarmTime) {
        alarmTime = INFINITY, interval[COUNTDOWN] = 0.2;
        active[ALARM] = changed[COUNTDOWN] = true;
        value[COUNTS + ALARM]++;
    }
    return fmi3OK;
}

fmi3Status fmi3SetClock(void *self, const uint32_t *references, size_t count, const bool *values) {
    for (size_t i = 0; i < count; i++) {
        REQUIRE(mode == EVENT && values[i] && !active[references[i]] && references[i] != ALARM);
        active[references[i]] = true;
        value[COUNTS + references[i]]++;
        if (references[i] == CHANGING) {
            interval[CHANGING] *= 2;
            changed[CHANGING] = true;
        }
    }
    return fmi3OK;
}

fmi3Status fmi3GetClock(void *self, const uint32_t *references, size_t count, bool *values) {
    REQUIRE(mode == EVENT && references[0] == ALARM);
    values[0] = active[ALARM] && !alarmReported;
    alarmReported = active[ALARM];
    return fmi3OK;
}

fmi3Status fmi3GetIntervalDecimal(void *self, const uint32_t *references, size_t count, double *intervals,
        fmi3IntervalQualifier *qualifiers) {
    REQUIRE(mode == INITIALIZING || mode == EVENT);
    intervals[0] = interval[references[0]];
    qualifiers[0] = changed[references[0]] ? 2 : intervals[0] > 0 ? 1 : 0;
    changed[references[0]] = false;
    return fmi3OK;
}

fmi3Status fmi3UpdateDiscreteStates(void *self, bool *again, bool *ends, bool *nominals, bool *states, bool *timed,
        double *eventTime) {
    REQUIRE(mode == EVENT);
    memset(active, 0, sizeof active);
    *again = *ends = *timed = false;
    return fmi3OK;
}

fmi3Status fmi3GetFloat64(void *self, const uint32_t *references, size_t count, double *values, size_t size) {
    for (size_t i = 0; i < count; i++) {
        uint32_t reference = references[i];
        REQUIRE(!setInStep && (reference > SAMPLED || active[reference >= HELD ? CONSTANT : reference - COUNTS]));
        values[i] = reference == SAMPLED ? value[HELD] + value[U] : value[reference];
    }
    return fmi3OK;
}

fmi3Status fmi3SetFloat64(void *self, const uint32_t *references, size_t count, const double *values, size_t size) {
    for (size_t i = 0; i < count; i++) {
        REQUIRE(references[i] != HELD || mode <= INITIALIZING || active[CONSTANT]);
        REQUIRE((references[i] == SIZE) == (mode == CONFIGURING));
        value[references[i]] = values[i];
    }
    setInStep = steps && mode == RUNNING;
    return fmi3OK;
}

/* X is the integral of U. It advances by 0.03 s at most, and returns early from a longer step. */
fmi3Status fmi3DoStep(void *self, double time, double size, bool final, bool *event, bool *ends, bool *early,
        double *reached) {
    REQUIRE(mode == RUNNING && fabs(time - now) < 1e-12 && size > 0);
    now = fmin(time + fmin(size, 0.03), alarmTime);
    value[X] += value[U] * (now - time);
    *event = now >= alarmTime, *ends = setInStep = false, *early = now < time + size, *reached = now;
    return fmi3OK;
}

fmi3Status fmi3SetTime(void *self, double time) { now = time; return fmi3OK; }
fmi3Status fmi3SetContinuousStates(void *self, const double *x, size_t count) { value[X] = *x; return fmi3OK; }
fmi3Status fmi3GetContinuousStates(void *self, double *x, size_t count) { *x = value[X]; return fmi3OK; }
fmi3Status fmi3GetNominalsOfContinuousStates(void *self, double *x, size_t count) { *x = 1; return fmi3OK; }
fmi3Status fmi3GetContinuousStateDerivatives(void *self, double *x, size_t count) { *x = value[U]; return fmi3OK; }
fmi3Status fmi3GetEventIndicators(void *self, double *z, size_t count) { *z = fmin(1, alarmTime - now); return fmi3OK; }
fmi3Status fmi3CompletedIntegratorStep(void *self, bool final, bool *event, bool *ends) { return fmi3OK; }
fmi3Status fmi3Terminate(void *self) { return fmi3OK; }
void fmi3FreeInstance(void *self) {}
