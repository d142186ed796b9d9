/* Expressions, and their values at a row. The enumerations list TSpec's constants in TSpec's order. */
#ifndef FORMULA_H
#define FORMULA_H

#include "numbers.h"
#include "reader.h"

typedef enum {
    LITERAL, TIME, SIGNAL, COLUMN, MEASURE, ARITHMETIC, TIME_ARITHMETIC, COMPARISON, CALL, LOOKUP, NOT, AND, OR, CHOICE,
    /* The temporal primitives, to which TSpec lowers the operators of its language. */
    WITHIN, REACH, GUARD, MATCHES
} Kind;

typedef enum { ADD, SUBTRACT, MULTIPLY, DIVIDE, REMAINDER } Arithmetic;
typedef enum { LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL, EQUAL, NOT_EQUAL } Comparison;
typedef enum {
    NEGATE, ABS, MINIMUM, MAXIMUM, FLOOR, SQRT, SIN, COS, EXP, LOG, POW, SIGN, ROUND, TANH, ATAN2, STEP, RAMP, PULSE,
    DELAY, RATE, PREVIOUS, RISES, CHANGES, HELD_FOR, COUNT, INTEGRAL
} Function;
typedef enum { EVERY, SOME } Quantifier;
typedef enum { OVERSHOOT, SETTLING_TIME, RISE_TIME, STEADY_STATE_ERROR, RMS, MEAN, LARGEST, SMALLEST, FINAL } Metric;

/* So many rows ahead, inclusive; a negative number is behind. No distance is greater than the length of the run. */
typedef struct {
    int first, last;
    bool bounded;
    /* It lies wholly between two rows. */
    bool missesGrid;
} Window;

/* How far a signal may be from its baseline, in rows and in value. */
typedef struct {
    int behind, ahead;
    double absolute, relative;
    /* The baseline is a table, which may have gaps. */
    bool recorded;
    /* The comparison is complete only after the end of the run. */
    bool outlastsRun;
} Band;

typedef struct {
    double value;
    /* The run does not determine the value. */
    bool doubtful;
    /* The value is fit to break an upper limit all the same. */
    bool evident;
} Measurement;

/* Values of which each follows from the one before. Those of the first `known` rows are final. */
typedef struct {
    double *values;
    int known;
} Recurrence;

/* It has a value for each row, and a baseline may have more. */
typedef struct {
    double *values;
    int length;
} Column;

typedef struct Formula {
    Kind kind;
    /* The operator, the function, the quantifier, the metric, or the index of the column. */
    int choice;
    /* The literal, or the band of a settling time in percent. */
    double number;
    Window window;
    Band band;
    /* Of a measure, once the run is over. */
    Measurement measured;
    /* The points of a lookup table. */
    Column from, to;
    /* Of what looks back, one for each operand that needs it. */
    Recurrence *history;
    /* Whether it is a temporal operator, or joins one. */
    bool temporal;
    /* The levels from here to the deepest leaf, inclusive. */
    int height;
    int operandCount;
    struct Formula *operands;
} Formula;

typedef struct {
    Grid grid;
    Column *columns;
    int columnCount;
} Trace;

/* A value for an input of the system, or for a variable of a game. */
typedef struct {
    int target;
    Formula value;
} Assignment;

INTERNAL void readFormula(Reader *reader, const Trace *trace, Formula *formula);

/* Reads a list of them, for targets from 0 to just before `targets`. */
INTERNAL Assignment *readAssignments(Reader *reader, const Trace *trace, int targets, int *count);

/* Whether it reads one of the signals from `first` to `last`, inclusive. */
INTERNAL bool readsSignal(const Formula *formula, int first, int last);

/* Truth is 1 or 0. A NaN spreads, unless a connective or a choice is decided without it. */
INTERNAL double valueAt(const Formula *formula, const Trace *trace, int row);

/* The value of a function from PREVIOUS on, or of a temporal operator that looks back. The rows before must be final. */
INTERNAL double pastValueAt(const Formula *formula, const Trace *trace, int row);

/* Gives a formula the memory that pastValueAt needs, if any. */
INTERNAL void allocateHistory(Reader *reader, const Trace *trace, Formula *formula);

/* Makes a formula and its parts forget what they have kept of earlier rows. */
INTERNAL void forgetHistory(Formula *formula);

/* Measures a complete run. The measures among the operands have been taken. */
INTERNAL Measurement measure(const Formula *formula, const Trace *trace);

#endif
