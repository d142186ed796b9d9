/*
 * Lets the file of a loop also give three FMUs. With -DPART=Controller, Plant or Sensor it is that part alone.
 *
 * All four share the state and the step function, which runs what HAS(part) allows. So a signal between two parts is
 * one member of the state, and an output of one and an input of the other. A tunable constant is a Real parameter of
 * one part only; elsewhere, and in the closed loop, it has its start value.
 *
 * Include this after the tables `variables` (of the closed loop), `controllerVariables`, `plantVariables` and
 * `sensorVariables`, and open the `model` with LOOP_OR_PART.
 */
#ifndef PARTS_H
#define PARTS_H

#include <string.h>

#include "model.h"

#define QUOTE(word) #word
#define TEXT_OF(macro) QUOTE(macro)
#define JOIN(first, second) first##second
#define TABLE_OF(part) JOIN(TABLE_OF_, part)
#define TABLE_OF_Controller controllerVariables
#define TABLE_OF_Plant plantVariables
#define TABLE_OF_Sensor sensorVariables

#ifdef PART
#define OWN_TABLE TABLE_OF(PART)
#define PART_NAME TEXT_OF(PART)
#else
#define OWN_TABLE variables
#define PART_NAME ""
#endif

#define HAS(part) isBuilt(TABLE_OF(part))
#define LOOP_OR_PART(loopName) \
    .name = loopName PART_NAME, .variables = OWN_TABLE, .variableCount = COUNT_OF(OWN_TABLE), \
    .setInitialState = setInitialStateOfPart

/* Of the whole loop, with the signals between the parts. */
static void setInitialState(void *state, double startTime);

static bool isBuilt(const Variable *part) {
    const Variable *own = OWN_TABLE;
    return own == variables || own == part;
}

static void setConstants(char *state, const Variable *table, size_t count) {
    for (const Variable *row = table; table != OWN_TABLE && row < table + count; row++) {
        if (row->causality == CAUSALITY_PARAMETER && row->type == TYPE_REAL) {
            memcpy(state + row->offset, &row->start.real, sizeof(double));
        }
    }
}

/* Leaves the inputs, which are Real or Integer, as the importer has set them. */
static void setInitialStateOfPart(void *state, double startTime) {
    char before[model.stateSize];
    memcpy(before, state, sizeof before);
    setConstants(state, controllerVariables, COUNT_OF(controllerVariables));
    setConstants(state, plantVariables, COUNT_OF(plantVariables));
    setConstants(state, sensorVariables, COUNT_OF(sensorVariables));
    setInitialState(state, startTime);
    for (const Variable *row = OWN_TABLE; row < OWN_TABLE + COUNT_OF(OWN_TABLE); row++) {
        if (row->causality == CAUSALITY_INPUT) {
            size_t size = row->type == TYPE_REAL ? sizeof(double) : sizeof(int);
            memcpy((char *) state + row->offset, before + row->offset, size);
        }
    }
}

#endif
