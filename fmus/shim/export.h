/*
 * The functions that FMI 2 and FMI 3 have alike. The file that includes this defines:
 * - FUNCTION(result, Name), which exports the function of that name with the version's prefix;
 * - STATE(Verb), the name of a function on a saved state, and DESERIALIZE, one of those verbs;
 * - the type Boolean;
 * - VALUE_COUNT, the last parameter of a getter or setter with its comma, and CHECK_VALUE_COUNT, a statement.
 */
#ifndef EXPORT_H
#define EXPORT_H

#include <stdlib.h>
#include <string.h>

#include "guid.h"
#include "instance.h"

#if defined(_WIN32)
#define EXPORTED __declspec(dllexport)
#elif defined(__GNUC__)
#define EXPORTED __attribute__((visibility("default")))
#else
#define EXPORTED
#endif

#define JOIN_TOKENS(prefix, name) prefix##name
#define JOIN_EXPANDED(prefix, name) JOIN_TOKENS(prefix, name)

typedef enum { STATUS_OK, STATUS_WARNING, STATUS_DISCARD, STATUS_ERROR } Status;

static Status statusOf(Outcome outcome) {
    return outcome == OUTCOME_OK ? STATUS_OK : outcome == OUTCOME_TERMINATED ? STATUS_DISCARD : STATUS_ERROR;
}

static Status changePhase(Instance *instance, unsigned from, Phase to, const char *action) {
    if (!requirePhase(instance, from, action)) {
        return STATUS_ERROR;
    }
    instance->simulation->phase = to;
    return STATUS_OK;
}

static bool isOwnGuid(const char *guid) {
    Guid expected = modelGuid();
    return guid && strcmp(guid, expected.text) == 0;
}

/* A copy of the settings with a simulation at its start; NULL if there is not enough memory. */
static Instance *newInstance(Instance settings, const char *name) {
    Instance *instance = malloc(sizeof(Instance) + strlen(name) + 1);
    settings.simulation = malloc(simulationSize());
    if (!instance || !settings.simulation) {
        free(instance);
        free(settings.simulation);
        return NULL;
    }
    *instance = settings;
    instance->name = strcpy((char *) (instance + 1), name);
    resetInstance(instance);
    return instance;
}

FUNCTION(void, FreeInstance)(Instance *instance) {
    if (instance) {
        free(instance->simulation);
        free(instance);
    }
}

/* An empty list of categories means all. */
FUNCTION(Status, SetDebugLogging)(Instance *instance, Boolean loggingOn, size_t count, const char *const categories[]) {
    bool concernsRemarks = count == 0;
    for (size_t i = 0; i < count; i++) {
        concernsRemarks |= strcmp(categories[i], LOG_CATEGORY_REMARK) == 0;
    }
    if (concernsRemarks) {
        instance->logsRemarks = loggingOn;
    }
    return STATUS_OK;
}

FUNCTION(Status, ExitInitializationMode)(Instance *instance) {
    return endInitialisation(instance) == OUTCOME_FAILED ? STATUS_ERROR : STATUS_OK;
}

FUNCTION(Status, Terminate)(Instance *instance) {
    return changePhase(instance, PHASE_STEPPING | PHASE_ENDED_BY_MODEL, PHASE_TERMINATED, "terminating");
}

FUNCTION(Status, Reset)(Instance *instance) {
    resetInstance(instance);
    return STATUS_OK;
}

/* `read` is what the importer gets of the address `value`. */
#define GETTER(Name, Value, Member, type, read) \
    FUNCTION(Status, Get##Name)(Instance *instance, const unsigned references[], size_t count, \
            Value values[] VALUE_COUNT) { \
        CHECK_VALUE_COUNT \
        refreshOutputs(instance); \
        for (size_t i = 0; i < count; i++) { \
            const Member *value = valueToRead(instance, references[i], type); \
            if (!value) { \
                return STATUS_ERROR; \
            } \
            values[i] = read; \
        } \
        return STATUS_OK; \
    }

#define ACCESSORS(Name, Value, Member, type) \
    GETTER(Name, Value, Member, type, *value) \
    FUNCTION(Status, Set##Name)(Instance *instance, const unsigned references[], size_t count, \
            const Value values[] VALUE_COUNT) { \
        CHECK_VALUE_COUNT \
        for (size_t i = 0; i < count; i++) { \
            Member *value = valueToWrite(instance, references[i], type); \
            if (!value) { \
                return STATUS_ERROR; \
            } \
            *value = values[i]; \
        } \
        return STATUS_OK; \
    }

ACCESSORS(Boolean, Boolean, bool, TYPE_BOOLEAN)
GETTER(String, const char *, char, TYPE_STRING, value)

FUNCTION(Status, SetString)(Instance *instance, const unsigned references[], size_t count,
        const char *const values[] VALUE_COUNT) {
    CHECK_VALUE_COUNT
    for (size_t i = 0; i < count; i++) {
        char *value = valueToWrite(instance, references[i], TYPE_STRING);
        if (!value) {
            return STATUS_ERROR;
        }
        if (!values[i] || strlen(values[i]) >= sizeof(Text)) {
            return statusOf(fail(instance, "%s takes a string of at most %zu bytes",
                                 model.variables[references[i]].name, sizeof(Text) - 1));
        }
        /* The importer may hand back the pointer that GetString gave it. */
        memmove(value, values[i], strlen(values[i]) + 1);
    }
    return STATUS_OK;
}

/* Saved or serialised, a state is a copy of its Simulation. */
static Status copyInto(Instance *instance, void **state, const void *source) {
    if (!*state) {
        *state = malloc(simulationSize());
    }
    if (!*state) {
        return statusOf(fail(instance, "out of memory"));
    }
    memcpy(*state, source, simulationSize());
    return STATUS_OK;
}

static bool requireRoomForState(Instance *instance, size_t size) {
    if (size < simulationSize()) {
        fail(instance, "a serialised state has %zu bytes, not %zu", simulationSize(), size);
    }
    return size >= simulationSize();
}

FUNCTION(Status, STATE(Get))(Instance *instance, void **state) {
    return copyInto(instance, state, instance->simulation);
}

FUNCTION(Status, STATE(Set))(Instance *instance, void *state) {
    if (!state) {
        return statusOf(fail(instance, "the state to restore is null"));
    }
    memcpy(instance->simulation, state, simulationSize());
    return STATUS_OK;
}

FUNCTION(Status, STATE(Free))(Instance *instance, void **state) {
    (void) instance;
    if (state) {
        free(*state);
        *state = NULL;
    }
    return STATUS_OK;
}

FUNCTION(Status, JOIN_EXPANDED(STATE(Serialized), Size))(Instance *instance, void *state, size_t *size) {
    (void) instance, (void) state;
    *size = simulationSize();
    return STATUS_OK;
}

FUNCTION(Status, STATE(Serialize))(Instance *instance, void *state, char bytes[], size_t size) {
    if (!requireRoomForState(instance, size)) {
        return STATUS_ERROR;
    }
    memcpy(bytes, state, simulationSize());
    return STATUS_OK;
}

FUNCTION(Status, STATE(DESERIALIZE))(Instance *instance, const char bytes[], size_t size, void **state) {
    /* Unlike the function that gets a state, this one is not promised an initialised pointer. */
    *state = NULL;
    return requireRoomForState(instance, size) ? copyInto(instance, state, bytes) : STATUS_ERROR;
}

/*
 * For a capability that the shim lacks. Importers look up every function of the standard. This declares only the
 * arguments that it reads: in C the caller removes the arguments, so further ones do no harm.
 */
#define UNSUPPORTED(Name) \
    FUNCTION(Status, Name)(Instance *instance) { \
        return statusOf(fail(instance, "%s is not supported", __func__)); \
    }

UNSUPPORTED(GetDirectionalDerivative)

#endif
