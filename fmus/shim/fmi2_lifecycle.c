/* The FMI 2.0 functions that create, initialise, step and end an instance. */
#include <stdlib.h>
#include <string.h>

#include "fmi2.h"
#include "guid.h"
#include "instance.h"

/* The instance comes first, so an fmi2Component points to both. */
typedef struct {
    Instance instance;
    fmi2CallbackLogger logger;
    void *environment;
    char name[];
} Component;

static void logToImporter(Instance *instance, bool isFailure, const char *message) {
    Component *component = (Component *) instance;
    if (component->logger) {
        component->logger(component->environment, component->name, isFailure ? fmi2Error : fmi2OK,
                          isFailure ? LOG_CATEGORY_ERROR : LOG_CATEGORY_REMARK,
                          "%s at t = %g", message, instance->simulation->time);
    }
}

static fmi2Status statusOf(Outcome outcome) {
    return outcome == OUTCOME_OK ? fmi2OK : outcome == OUTCOME_TERMINATED ? fmi2Discard : fmi2Error;
}

static fmi2Status changePhase(Instance *instance, unsigned from, Phase to, const char *action) {
    if (!requirePhase(instance, from, action)) {
        return fmi2Error;
    }
    instance->simulation->phase = to;
    return fmi2OK;
}

static fmi2Component refuseInstance(const fmi2CallbackFunctions *callbacks, fmi2String name, const char *reason) {
    if (callbacks->logger) {
        callbacks->logger(callbacks->componentEnvironment, name, fmi2Error, LOG_CATEGORY_ERROR,
                          "cannot instantiate %s: %s", model.name, reason);
    }
    return NULL;
}

FMI2_FUNCTION(const char *, fmi2GetTypesPlatform)(void) {
    return "default";
}

FMI2_FUNCTION(const char *, fmi2GetVersion)(void) {
    return "2.0";
}

FMI2_FUNCTION(fmi2Component, fmi2Instantiate)(fmi2String name, fmi2Type type, fmi2String guid, fmi2String resources,
        const fmi2CallbackFunctions *callbacks, fmi2Boolean visible, fmi2Boolean loggingOn) {
    (void) resources, (void) visible;
    if (!name || !callbacks) {
        return NULL;
    }
    if (type != fmi2CoSimulation) {
        return refuseInstance(callbacks, name, "it supports co-simulation only");
    }
    Guid expected = modelGuid();
    if (!guid || strcmp(guid, expected.text) != 0) {
        return refuseInstance(callbacks, name, "the GUID is not that of its model description");
    }
    Component *component = malloc(sizeof(Component) + strlen(name) + 1);
    Simulation *simulation = malloc(simulationSize());
    if (!component || !simulation) {
        free(component);
        free(simulation);
        return refuseInstance(callbacks, name, "out of memory");
    }
    component->instance = (Instance) {.simulation = simulation, .logsRemarks = loggingOn, .log = logToImporter};
    component->logger = callbacks->logger;
    component->environment = callbacks->componentEnvironment;
    strcpy(component->name, name);
    resetInstance(&component->instance);
    return component;
}

FMI2_FUNCTION(void, fmi2FreeInstance)(fmi2Component component) {
    Instance *instance = component;
    if (instance) {
        free(instance->simulation);
        free(component);
    }
}

FMI2_FUNCTION(fmi2Status, fmi2SetDebugLogging)(fmi2Component component, fmi2Boolean loggingOn, size_t count,
        const fmi2String categories[]) {
    Instance *instance = component;
    if (concernsRemarks(count, categories)) {
        instance->logsRemarks = loggingOn;
    }
    return fmi2OK;
}

FMI2_FUNCTION(fmi2Status, fmi2SetupExperiment)(fmi2Component component, fmi2Boolean hasTolerance, fmi2Real tolerance,
        fmi2Real startTime, fmi2Boolean hasStopTime, fmi2Real stopTime) {
    (void) hasTolerance, (void) tolerance, (void) hasStopTime, (void) stopTime;
    Instance *instance = component;
    if (!requirePhase(instance, PHASE_INSTANTIATED, "setting up the experiment")) {
        return fmi2Error;
    }
    instance->simulation->time = startTime;
    return fmi2OK;
}

FMI2_FUNCTION(fmi2Status, fmi2EnterInitializationMode)(fmi2Component component) {
    return changePhase(component, PHASE_INSTANTIATED, PHASE_INITIALISING, "starting initialisation");
}

FMI2_FUNCTION(fmi2Status, fmi2ExitInitializationMode)(fmi2Component component) {
    return endInitialisation(component) == OUTCOME_FAILED ? fmi2Error : fmi2OK;
}

FMI2_FUNCTION(fmi2Status, fmi2DoStep)(fmi2Component component, fmi2Real time, fmi2Real stepSize,
        fmi2Boolean noEarlierStateWillBeSet) {
    (void) noEarlierStateWillBeSet;
    return statusOf(stepInstance(component, time, stepSize));
}

FMI2_FUNCTION(fmi2Status, fmi2Terminate)(fmi2Component component) {
    return changePhase(component, PHASE_STEPPING | PHASE_ENDED_BY_MODEL, PHASE_TERMINATED, "terminating");
}

FMI2_FUNCTION(fmi2Status, fmi2Reset)(fmi2Component component) {
    resetInstance(component);
    return fmi2OK;
}

FMI2_FUNCTION(fmi2Status, fmi2GetRealStatus)(fmi2Component component, fmi2StatusKind kind, fmi2Real *value) {
    const Instance *instance = component;
    if (kind != fmi2LastSuccessfulTime) {
        return fmi2Discard;
    }
    *value = instance->simulation->time;
    return fmi2OK;
}

FMI2_FUNCTION(fmi2Status, fmi2GetBooleanStatus)(fmi2Component component, fmi2StatusKind kind, fmi2Boolean *value) {
    const Instance *instance = component;
    if (kind != fmi2Terminated) {
        return fmi2Discard;
    }
    *value = instance->simulation->phase == PHASE_ENDED_BY_MODEL;
    return fmi2OK;
}
