/* An instance of the FMU, apart from the version of FMI: its variables, its clock, and the behaviour in its data. */
#ifndef INSTANCE_H
#define INSTANCE_H

#include "numbers.h"
#include "reader.h"

/* In TSpec's order. */
typedef enum {
    TYPE_FLOAT32, TYPE_FLOAT64, TYPE_INT8, TYPE_UINT8, TYPE_INT16, TYPE_UINT16, TYPE_INT32, TYPE_UINT32, TYPE_INT64,
    TYPE_UINT64, TYPE_BOOLEAN
} Type;

/* With the values of both versions of FMI. */
typedef int Status;
#define STATUS_OK 0
#define STATUS_WARNING 1
#define STATUS_DISCARD 2
#define STATUS_ERROR 3

typedef enum { INSTANTIATED = 1, INITIALIZING = 2, STEPPING = 4, TERMINATED = 8 } Phase;

/* A variable, whose value reference is its index. */
typedef struct {
    const char *name;
    Type type;
    bool isInput, isParameter;
    double value;
    /* Whether the importer has ever set it. */
    bool given;
} Variable;

typedef struct Instance Instance;

typedef struct {
    void *state;
    /* Brings the outputs up to date. It may be called at any time, and leaves no mark on the run. */
    void (*updateOutputs)(Instance *instance);
    /* Takes each row once and in order, as a step leaves it or, if it is skipped, passes it. */
    void (*sample)(Instance *instance, int row, bool skipped);
    /* Ends initialisation; may be NULL. */
    void (*begin)(Instance *instance);
} Behaviour;

/* The importer's end of the log. Only `write` knows the real type of the callback. */
typedef struct Log {
    void (*write)(const struct Log *log, Status status, const char *category, const char *message);
    void (*callback)(void);
    void *environment;
    const char *instanceName;
    /* Whether remarks are wanted. Warnings and errors always are. */
    bool verbose;
} Log;

struct Instance {
    Log log;
    /* The data file, for a reset. */
    unsigned char *data;
    size_t size;
    Reader reader;
    const char *token;
    Grid grid;
    int variableCount;
    Variable *variables;
    Behaviour behaviour;
    Phase phase;
    double startTime, time;
    /* The latest row whose time has come, and how many rows have been sampled. */
    int row, sampled;
    /* Whether an input was set since the latest step, and before it. */
    bool inputSet, inputSetBefore;
    /* Whether an input was set before initialisation ended, and whether an output was ever read. */
    bool inputSetInitially, read;
    /* Whether the outputs are up to date. */
    bool upToDate;
};

/* Reads tspec.bin in a folder, whose path is in UTF-8. Logs why if it returns NULL. */
INTERNAL Instance *openInstance(Log log, const char *folder, const char *token);
INTERNAL void closeInstance(Instance *instance);
INTERNAL Status resetInstance(Instance *instance);

/* Returns the status. */
INTERNAL Status report(const Log *log, Status status, const char *format, ...);
INTERNAL Status unsupported(Instance *instance, const char *function);
INTERNAL Status setLogging(Instance *instance, bool on, size_t count, const char *const categories[]);

/* Goes on to a phase from one of some others. */
INTERNAL Status enterPhase(Instance *instance, unsigned from, Phase to, const char *function);

/* Row 0 is at the start time. */
INTERNAL Status setStartTime(Instance *instance, double time);
INTERNAL Status exitInitialization(Instance *instance);
INTERNAL Status advance(Instance *instance, double from, double stepSize);

/* The reference after the last variable is the time. A value that the type cannot hold is given as 0. */
INTERNAL Status getValue(Instance *instance, unsigned reference, Type type, double *value);
INTERNAL Status setValue(Instance *instance, unsigned reference, Type type, double value);

/* Whether a variable of the type can pass the value on. */
INTERNAL bool carries(Type type, double value);

/*
 * Whether the inputs are those of the present row. They are not if the importer sets them for each step, but has not
 * done so since the latest.
 */
INTERNAL bool hasFreshInputs(const Instance *instance);

INTERNAL Behaviour readTest(Reader *reader, Instance *instance);
INTERNAL Behaviour readInjector(Reader *reader, Instance *instance);

#endif
