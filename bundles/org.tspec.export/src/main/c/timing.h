/* What the outputs of a system tell about the master's timing. TSpec's TimingSensitivity explains the figures. */
#ifndef TIMING_H
#define TIMING_H

#include "monitor.h"

/* The outputs near some others: each within its radius, as a root mean square over the rows. */
typedef struct {
    double *radii;
    Column *centre;
} Region;

typedef struct {
    /* Of the reference run. */
    Verdict verdict;
    /* By how many rows a master may deliver an output later than TSpec does. */
    int mostDelay;
    int outputCount, regionCount;
    /* The first lies around the reference run, and the others where other timings lead. */
    Region *regions;
} Timing;

INTERNAL Timing readTiming(Reader *reader, int rows);

/* Whether the outputs are so near the reference run that no other timing can have given them. */
INTERNAL bool isTimedExactly(const Timing *timing, const Column *outputs);

/* Whether the exported system could give the outputs under another timing. */
INTERNAL bool isExplainedByTiming(const Timing *timing, const Column *outputs);

#endif
