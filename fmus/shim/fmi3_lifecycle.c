/* The FMI 3.0 functions that create, initialise, step and end an instance. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fmi3.h"
#include "guid.h"
#include "instance.h"

/* The instance comes first, so an fmi3Instance points to both. */
typedef struct {
    Instance instance;
    fmi3LogMessageCallback logger;
    void *environment;
} Component;

static void logToImporter(Instance *instance, bool isFailure, const char *message) {
    Component *component = (Component *) instance;
    if (component->logger) {
        char line[sizeof(Text) + 32];
        snprintf(line, sizeof line, "%s at t = %g", message, instance->simulation->time);
        component->logger(component->environment, isFailure ? fmi3Error : fmi3OK,
                          isFailure ? LOG_CATEGORY_ERROR : LOG_CATEGORY_REMARK, line);
    }
}

static fmi3Instance refuseInstance(fmi3LogMessageCallback logger, void *environment, const char *reason) {
    if (logger) {
        Text line;
        snprintf(line, sizeof line, "cannot instantiate %s: %s", model.name, reason);
        logger(environment, fmi3Error, LOG_CATEGORY_ERROR, line);
    }
    return NULL;
}

FMI3_FUNCTION(const char *, fmi3GetVersion)(void) {
    return "3.0";
}

FMI3_FUNCTION(fmi3Instance, fmi3InstantiateCoSimulation)(const char *name, const char *token, const char *resources,
        bool visible, bool loggingOn, bool eventModeUsed, bool earlyReturnAllowed,
        const fmi3ValueReference intermediateVariables[], size_t intermediateCount, void *environment,
        fmi3LogMessageCallback logger, void (*intermediateUpdate)(void)) {
    (void) name, (void) resources, (void) visible, (void) earlyReturnAllowed;
    (void) intermediateVariables, (void) intermediateCount, (void) intermediateUpdate;
    if (eventModeUsed) {
        return refuseInstance(logger, environment, "it has no event mode");
    }
    Guid expected = modelGuid();
    if (!token || strcmp(token, expected.text) != 0) {
        return refuseInstance(logger, environment, "the token is not that of its model description");
    }
    Component *component = malloc(sizeof(Component));
    Simulation *simulation = malloc(simulationSize());
    if (!component || !simulation) {
        free(component);
        free(simulation);
        return refuseInstance(logger, environment, "out of memory");
    }
    *component = (Component) {
        {.simulation = simulation, .logsRemarks = loggingOn, .log = logToImporter}, logger, environment};
    resetInstance(&component->instance);
    return component;
}

FMI3_FUNCTION(void, fmi3FreeInstance)(fmi3Instance component) {
    Instance *instance = component;
    if (instance) {
        free(instance->simulation);
        free(component);
    }
}

FMI3_FUNCTION(fmi3Status, fmi3SetDebugLogging)(fmi3Instance component, bool loggingOn, size_t count,
        const char *const categories[]) {
    Instance *instance = component;
    if (concernsRemarks(count, categories)) {
        instance->logsRemarks = loggingOn;
    }
    return fmi3OK;
}

FMI3_FUNCTION(fmi3Status, fmi3EnterInitializationMode)(fmi3Instance component, bool hasTolerance, double tolerance,
        double startTime, bool hasStopTime, double stopTime) {
    (void) hasTolerance, (void) tolerance, (void) hasStopTime, (void) stopTime;
    Instance *instance = component;
    if (!requirePhase(instance, PHASE_INSTANTIATED, "starting initialisation")) {
        return fmi3Error;
    }
    instance->simulation->time = startTime;
    instance->simulation->phase = PHASE_INITIALISING;
    return fmi3OK;
}

FMI3_FUNCTION(fmi3Status, fmi3ExitInitializationMode)(fmi3Instance component) {
    return endInitialisation(component) == OUTCOME_FAILED ? fmi3Error : fmi3OK;
}

FMI3_FUNCTION(fmi3Status, fmi3DoStep)(fmi3Instance component, double time, double stepSize,
        bool noEarlierStateWillBeSet, bool *needsEventHandling, bool *endsSimulation, bool *returnsEarly,
        double *lastSuccessfulTime) {
    (void) noEarlierStateWillBeSet;
    Instance *instance = component;
    Outcome outcome = stepInstance(instance, time, stepSize);
    *needsEventHandling = *returnsEarly = false;
    *endsSimulation = outcome == OUTCOME_TERMINATED;
    *lastSuccessfulTime = instance->simulation->time;
    return outcome == OUTCOME_OK ? fmi3OK : outcome == OUTCOME_TERMINATED ? fmi3Discard : fmi3Error;
}

FMI3_FUNCTION(fmi3Status, fmi3Terminate)(fmi3Instance component) {
    Instance *instance = component;
    if (!requirePhase(instance, PHASE_STEPPING | PHASE_ENDED_BY_MODEL, "terminating")) {
        return fmi3Error;
    }
    instance->simulation->phase = PHASE_TERMINATED;
    return fmi3OK;
}

FMI3_FUNCTION(fmi3Status, fmi3Reset)(fmi3Instance component) {
    resetInstance(component);
    return fmi3OK;
}
