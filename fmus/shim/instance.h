/* One running copy of the model: its life cycle, its values and its log, whatever the FMI version. */
#ifndef INSTANCE_H
#define INSTANCE_H

#include "model.h"

#define LOG_CATEGORY_REMARK "logEvents"
#define LOG_CATEGORY_ERROR "logStatusError"

/* Bits, so that a set of phases is their union. */
typedef enum {
    PHASE_INSTANTIATED = 1,
    PHASE_INITIALISING = 2,
    PHASE_STEPPING = 4,
    PHASE_ENDED_BY_MODEL = 8,
    PHASE_TERMINATED = 16,
    PHASE_FAILED = 32
} Phase;

/* All that changes in a simulation, in one block of simulationSize() bytes without pointers. */
typedef struct {
    Phase phase;
    /* The start time, then the end of the last successful step, in s. */
    double time;
    max_align_t state[];
} Simulation;

struct Instance {
    Simulation *simulation;
    bool logsRemarks;
    void (*log)(Instance *instance, bool isFailure, const char *message);
    /* The importer's end of the log. Only `log` knows the real type of the logger. */
    void (*logger)(void);
    void *environment;
    const char *name;
};

size_t simulationSize(void);

/* Goes back to the start values and PHASE_INSTANTIATED. */
void resetInstance(Instance *instance);

/* Whether the instance is in one of `phases`. If not, logs that `action` is not allowed. */
bool requirePhase(Instance *instance, unsigned phases, const char *action);

Outcome endInitialisation(Instance *instance);

Outcome stepInstance(Instance *instance, double time, double stepSize);

/* Brings the outputs up to date. Call it before valueToRead. */
void refreshOutputs(Instance *instance);

/* The address of a variable's value, or NULL, with the reason logged, if the access is not allowed. */
const void *valueToRead(Instance *instance, size_t reference, Type type);
void *valueToWrite(Instance *instance, size_t reference, Type type);

#endif
