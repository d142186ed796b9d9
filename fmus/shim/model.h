/*
 * What a model gives to the shim. A model is one C file that defines `model`, and knows nothing of FMI.
 *
 * Its variables and its hidden state live in one struct, the "state". The shim allocates it zeroed, writes the start
 * values and saves it with memcpy, so it must hold no pointers.
 */
#ifndef MODEL_H
#define MODEL_H

#include <stdbool.h>
#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define PI 3.14159265358979323846

/* The value of a String variable, with its terminator. The shim refuses a longer one. */
typedef char Text[1024];

/* The members of the state that hold these are a double, an int, a bool and a Text. */
typedef enum { TYPE_REAL, TYPE_INTEGER, TYPE_BOOLEAN, TYPE_STRING } Type;

/* A parameter is fixed once initialisation has ended. A local can be read, but not connected. */
typedef enum { CAUSALITY_PARAMETER, CAUSALITY_INPUT, CAUSALITY_OUTPUT, CAUSALITY_LOCAL } Causality;

typedef struct {
    const char *name;
    Type type;
    Causality causality;
    /* Where the value is in the state, in bytes. */
    size_t offset;
    /* Zero, false or empty when left out. Outputs and locals have none. */
    union {
        double real;
        int integer;
        bool boolean;
        const char *string;
    } start;
    /* For a Real: a name from units.c, or NULL. */
    const char *unit;
    /* For a Real: the range that it declares. It has none if both are left out. */
    double min, max;
    /* For an Integer of FMI 2: the names of its values from 0 on, with a space between them, or NULL. */
    const char *items;
    /* For an output: the name of the input that it follows without a step in between, or NULL. */
    const char *feedThroughFrom;
    const char *description;
} Variable;

/* These open a row of the variable table. The type is the member's, so the table cannot contradict the struct. */
#define PARAMETER(State, member) VARIABLE(State, member, #member, CAUSALITY_PARAMETER)
#define INPUT(State, member) VARIABLE(State, member, #member, CAUSALITY_INPUT)
#define OUTPUT(State, member) VARIABLE(State, member, #member, CAUSALITY_OUTPUT)
#define LOCAL(State, member) VARIABLE(State, member, #member, CAUSALITY_LOCAL)
#define VARIABLE(State, member, variableName, variableCausality) \
    .name = variableName, .causality = variableCausality, .offset = offsetof(State, member), \
    .type = _Generic(&((State *) 0)->member, \
        double *: TYPE_REAL, int *: TYPE_INTEGER, bool *: TYPE_BOOLEAN, Text *: TYPE_STRING)

typedef enum {
    OUTCOME_OK,
    /* The model ends the simulation without a fault, and has not taken the step. */
    OUTCOME_TERMINATED,
    OUTCOME_FAILED
} Outcome;

/* The running instance, as far as a model needs it for logging. */
typedef struct Instance Instance;

typedef struct {
    /* A C identifier. It also names the FMU and its library. */
    const char *name;
    const char *description;
    /* A variable's position in this table is its value reference. */
    const Variable *variables;
    size_t variableCount;
    size_t stateSize;
    /* The default experiment, in s. It starts at 0. */
    double stopTime;
    double stepSize;

    /*
     * Optional. Derives the initial state and outputs from the parameters and inputs. It runs before every read
     * during initialisation and once more at its end, so it has no other effect.
     */
    void (*setInitialState)(void *state, double startTime);
    /* Optional. Runs once per simulation, after the last setInitialState, and may refuse the parameters. */
    Outcome (*initialise)(void *state, Instance *instance);
    /* Advances from `time` by `stepSize` > 0, both in s, with the inputs held. */
    Outcome (*step)(void *state, double time, double stepSize, Instance *instance);
    /* Optional. Runs before every read, for the outputs with direct feed-through. */
    void (*refresh)(void *state);
} Model;

extern const Model model;

#if defined(__MINGW32__) && !defined(__clang__)
/* There, plain printf names the C89 dialect of Windows, which has no %zu. */
#define PRINTF_LIKE __attribute__((format(gnu_printf, 2, 3)))
#elif defined(__GNUC__)
#define PRINTF_LIKE __attribute__((format(printf, 2, 3)))
#else
#define PRINTF_LIKE
#endif

/* Logs a remark if the importer has turned logging on. The shim appends the time. */
void logRemark(Instance *instance, const char *format, ...) PRINTF_LIKE;

/* Logs the reason for a failure, whether logging is on or not, and returns OUTCOME_FAILED. */
Outcome fail(Instance *instance, const char *format, ...) PRINTF_LIKE;

#endif
