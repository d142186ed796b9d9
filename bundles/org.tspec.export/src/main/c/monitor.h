/* Judges a requirement on a complete run. */
#ifndef MONITOR_H
#define MONITOR_H

#include "temporal.h"

/* With the values of the output. */
typedef enum { UNDECIDED = -1, FAILED = 0, PASSED = 1 } Verdict;

typedef struct {
    Verdict verdict;
    /* Infinite where the run shows no margin. */
    double robustness;
} Judgement;

static inline Verdict worse(Verdict a, Verdict b) {
    return a == FAILED || b == PASSED ? a : b;
}

typedef struct {
    const char *name;
    Formula formula;
    /* What the run must show before the formula counts as passed, such as that the condition of an implication held. */
    int preconditionCount;
    Formula *preconditions;
    /* If not NULL, what is enough where the end of the run cuts off the last triggers. */
    Formula *relaxed;
} Requirement;

/* Returns the height of its highest formula. */
INTERNAL int readRequirement(Reader *reader, const Trace *trace, Requirement *requirement);

/*
 * A NaN or an infinite signal fails. An answer that depends on rows after the end, or that lacks a precondition, is
 * undecided.
 */
INTERNAL Judgement judge(Requirement *requirement, Workspace workspace);

#endif
