#include "instance.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static void logFormatted(Instance *instance, bool isFailure, const char *format, va_list arguments) {
    Text message;
    vsnprintf(message, sizeof message, format, arguments);
    instance->log(instance, isFailure, message);
}

void logRemark(Instance *instance, const char *format, ...) {
    if (instance->logsRemarks) {
        va_list arguments;
        va_start(arguments, format);
        logFormatted(instance, false, format, arguments);
        va_end(arguments);
    }
}

Outcome fail(Instance *instance, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    logFormatted(instance, true, format, arguments);
    va_end(arguments);
    instance->simulation->phase = PHASE_FAILED;
    return OUTCOME_FAILED;
}

size_t simulationSize(void) {
    return sizeof(Simulation) + model.stateSize;
}

static void *valueOf(Instance *instance, const Variable *variable) {
    return (char *) instance->simulation->state + variable->offset;
}

static void writeStartValue(const Variable *variable, void *value) {
    switch (variable->type) {
    case TYPE_REAL:
        *(double *) value = variable->start.real;
        break;
    case TYPE_INTEGER:
        *(int *) value = variable->start.integer;
        break;
    case TYPE_BOOLEAN:
        *(bool *) value = variable->start.boolean;
        break;
    case TYPE_STRING:
        snprintf(value, sizeof(Text), "%s", variable->start.string ? variable->start.string : "");
        break;
    }
}

void resetInstance(Instance *instance) {
    memset(instance->simulation, 0, simulationSize());
    instance->simulation->phase = PHASE_INSTANTIATED;
    for (size_t i = 0; i < model.variableCount; i++) {
        writeStartValue(&model.variables[i], valueOf(instance, &model.variables[i]));
    }
}

static const char *describePhase(Phase phase) {
    switch (phase) {
    case PHASE_INSTANTIATED:
        return "before initialisation";
    case PHASE_INITIALISING:
        return "during initialisation";
    case PHASE_STEPPING:
        return "after initialisation";
    case PHASE_ENDED_BY_MODEL:
    case PHASE_TERMINATED:
        return "after termination";
    default:
        return "after an error";
    }
}

bool requirePhase(Instance *instance, unsigned phases, const char *action) {
    Phase phase = instance->simulation->phase;
    if (!(phase & phases)) {
        fail(instance, "%s is not allowed %s", action, describePhase(phase));
        return false;
    }
    return true;
}

static void deriveInitialState(Simulation *simulation) {
    if (model.setInitialState) {
        model.setInitialState(simulation->state, simulation->time);
    }
}

static Outcome enterPhaseAfter(Simulation *simulation, Outcome outcome) {
    simulation->phase = outcome == OUTCOME_OK ? PHASE_STEPPING
                      : outcome == OUTCOME_TERMINATED ? PHASE_ENDED_BY_MODEL : PHASE_FAILED;
    return outcome;
}

Outcome endInitialisation(Instance *instance) {
    if (!requirePhase(instance, PHASE_INITIALISING, "ending initialisation")) {
        return OUTCOME_FAILED;
    }
    Simulation *simulation = instance->simulation;
    deriveInitialState(simulation);
    return enterPhaseAfter(simulation, model.initialise ? model.initialise(simulation->state, instance) : OUTCOME_OK);
}

Outcome stepInstance(Instance *instance, double time, double stepSize) {
    if (!requirePhase(instance, PHASE_STEPPING, "a step")) {
        return OUTCOME_FAILED;
    }
    if (!(stepSize > 0 && isfinite(stepSize))) {
        return fail(instance, "the step size %g is not a positive number", stepSize);
    }
    Simulation *simulation = instance->simulation;
    Outcome outcome = model.step(simulation->state, time, stepSize, instance);
    if (outcome == OUTCOME_OK) {
        simulation->time = time + stepSize;
    }
    return enterPhaseAfter(simulation, outcome);
}

void refreshOutputs(Instance *instance) {
    Simulation *simulation = instance->simulation;
    if (simulation->phase & (PHASE_INSTANTIATED | PHASE_INITIALISING)) {
        deriveInitialState(simulation);
    }
    if (model.refresh) {
        model.refresh(simulation->state);
    }
}

static const Variable *findVariable(Instance *instance, size_t reference, Type type) {
    if (reference >= model.variableCount || model.variables[reference].type != type) {
        fail(instance, "no variable of this type has the value reference %zu", reference);
        return NULL;
    }
    return &model.variables[reference];
}

const void *valueToRead(Instance *instance, size_t reference, Type type) {
    /* FMI 3 requires a variable for the time. It follows the model's own. */
    if (reference == model.variableCount && type == TYPE_REAL) {
        return &instance->simulation->time;
    }
    const Variable *variable = findVariable(instance, reference, type);
    return variable ? valueOf(instance, variable) : NULL;
}

void *valueToWrite(Instance *instance, size_t reference, Type type) {
    static const unsigned writablePhases[] = {
        [CAUSALITY_PARAMETER] = PHASE_INSTANTIATED | PHASE_INITIALISING,
        [CAUSALITY_INPUT] = PHASE_INSTANTIATED | PHASE_INITIALISING | PHASE_STEPPING,
        [CAUSALITY_OUTPUT] = 0,
        [CAUSALITY_LOCAL] = 0,
    };
    const Variable *variable = findVariable(instance, reference, type);
    if (!variable) {
        return NULL;
    }
    Phase phase = instance->simulation->phase;
    if (!(phase & writablePhases[variable->causality])) {
        fail(instance, "%s cannot be set %s", variable->name,
             variable->causality == CAUSALITY_OUTPUT ? "as it is an output"
             : variable->causality == CAUSALITY_LOCAL ? "as it is a local variable" : describePhase(phase));
        return NULL;
    }
    return valueOf(instance, variable);
}
