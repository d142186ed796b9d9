/* Expressions, and their values at a row. The enumerations list TSpec's constants in TSpec's order. */
#ifndef FORMULA_H
#define FORMULA_H

#include "numbers.h"
#include "reader.h"

typedef enum {
    LITERAL, TIME, SIGNAL, COLUMN, MEASURE, ARITHMETIC, TIME_ARITHMETIC, COMPARISON, CALL, NOT, AND, OR, CHOICE,
    /* The temporal primitives, to which TSpec lowers the operators of its language. */
    WITHIN, REACH, GUARD, MATCHES
} Kind;

typedef enum { ADD, SUBTRACT, MULTIPLY, DIVIDE, REMAINDER } Arithmetic;
typedef enum { LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL, EQUAL, NOT_EQUAL } Comparison;
typedef enum { NEGATE, ABS, MINIMUM, MAXIMUM, FLOOR, SQRT, SIN, COS, EXP, STEP, RAMP, PULSE, DELAY, RATE } Function;
typedef enum { EVERY, SOME } Quantifier;
typedef enum { OVERSHOOT, SETTLING_TIME, RISE_TIME, STEADY_STATE_ERROR, RMS } Metric;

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
    /* Whether it has a temporal operator in it. */
    bool temporal;
    /* The levels from here to the deepest leaf, inclusive. */
    int height;
    int operandCount;
    struct Formula *operands;
} Formula;

/* It has a value for each row, and a baseline may have more. */
typedef struct {
    double *values;
    int length;
} Column;

typedef struct {
    Grid grid;
    Column *columns;
    int columnCount;
} Trace;

INTERNAL void readFormula(Reader *reader, const Trace *trace, Formula *formula);

/* Reads a formula that has no temporal operator. */
INTERNAL void readExpression(Reader *reader, const Trace *trace, Formula *formula);

/* Truth is 1 or 0. A NaN spreads, unless a connective or a choice is decided without it. */
INTERNAL double valueAt(const Formula *formula, const Trace *trace, int row);

/* Measures a complete run. The measures among the operands have been taken. */
INTERNAL Measurement measure(const Formula *formula, const Trace *trace);

#endif
