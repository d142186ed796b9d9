/* The value of a formula at each row of a complete run, in time linear in the run. */
#ifndef TEMPORAL_H
#define TEMPORAL_H

#include "formula.h"

typedef enum {
    /* Discrete-time STL robustness, over the rows that exist. */
    ROBUSTNESS,
    /* Positive for true and negative for false; 0 where the answer depends on rows after the end. */
    TRUTH
} Reading;

/* Working memory. It is passed by value, so the columns that a function takes are free again when it returns. */
typedef struct {
    const Trace *trace;
    double *spare;
    int *queue;
} Workspace;

/* Allocates enough for formulas up to a height. */
INTERNAL Workspace newWorkspace(Reader *reader, const Trace *trace, int height);

/* The result is valid until the workspace is used again. The formula's measures have been taken. */
INTERNAL const double *interpret(const Formula *formula, Reading reading, Workspace workspace);

#endif
