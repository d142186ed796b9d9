/* Judges a requirement on a complete run. */
#ifndef MONITOR_H
#define MONITOR_H

#include "semantics.h"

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

/* A NaN fails. An answer that depends on rows after the end, or on a trigger that never fired, is undecided. */
INTERNAL Judgement judge(Formula *formula, Workspace workspace);

#endif
