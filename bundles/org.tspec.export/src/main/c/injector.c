/* The faults on one input. The first variable takes the undisturbed value, and the second gives the disturbed one. */
#include "instance.h"

/* In TSpec's order. */
typedef enum { FAULT_DELAY, FAULT_GAIN, FAULT_OFFSET, FAULT_NOISE, FAULT_STUCK, FAULT_STUCK_AT } FaultKind;

typedef struct {
    FaultKind kind;
    /* The rows in which it acts, inclusive. */
    int first, last;
    /* For a delay, in rows. */
    double amount;
    /* What a delay has received in each row, or a Gaussian number for each row of a noise. */
    double *column;
    /* What a delay gives before time 0, or what is stuck. */
    double kept;
} Fault;

typedef struct {
    int faultCount;
    Fault *faults;
    /* The output during the latest step. */
    double latest;
} Injector;

static double disturb(const Fault *fault, double value, int row) {
    if (row < fault->first || row > fault->last) {
        return value;
    }
    switch (fault->kind) {
    case FAULT_DELAY: {
        int source = row - (int) fault->amount;
        return source == row ? value : source >= 0 ? fault->column[source] : isnan(fault->kept) ? value : fault->kept;
    }
    case FAULT_GAIN:
        return value * fault->amount;
    case FAULT_OFFSET:
        return value + fault->amount;
    case FAULT_NOISE:
        return value + fault->amount * fault->column[row - fault->first];
    case FAULT_STUCK:
        return row == fault->first ? value : fault->kept;
    default:
        return fault->amount;
    }
}

static void sample(Instance *instance, int row, bool skipped) {
    (void) skipped; /* The input has been held over such a row. */
    Injector *injector = instance->behaviour.state;
    double value = instance->variables[0].value;
    for (int index = 0; index < injector->faultCount; index++) {
        Fault *fault = &injector->faults[index];
        if (fault->kind == FAULT_DELAY) {
            fault->column[row] = value;
        }
        if (fault->kind == FAULT_DELAY ? isnan(fault->kept) : row == fault->first) {
            fault->kept = value;
        }
        value = disturb(fault, value, row);
    }
    injector->latest = value;
}

/* An initial value is what a delay gives until the first row comes through. */
static void begin(Instance *instance) {
    if (instance->inputSet) {
        sample(instance, 0, false);
    }
}

/* An importer that steps the FMU and then gets its output is given the answer to the input that it has set. */
static void updateOutputs(Instance *instance) {
    const Injector *injector = instance->behaviour.state;
    double value = injector->latest;
    if (instance->row == instance->sampled && hasFreshInputs(instance)) {
        value = instance->variables[0].value;
        for (int index = 0; index < injector->faultCount; index++) {
            value = disturb(&injector->faults[index], value, instance->row);
        }
    }
    instance->variables[1].value = value;
}

static void readFault(Reader *reader, int rows, Fault *fault) {
    fault->kind = (FaultKind) readInteger(reader, 0, FAULT_STUCK_AT);
    fault->first = readInteger(reader, 0, rows);
    fault->last = readInteger(reader, 0, rows - 1);
    fault->amount = fault->kind == FAULT_DELAY ? readInteger(reader, 0, rows) : readNumber(reader);
    fault->kept = NAN;
    if (fault->kind == FAULT_DELAY) {
        fault->column = allocate(reader, (size_t) rows, sizeof(double));
    } else if (fault->kind == FAULT_NOISE) {
        int length;
        fault->column = readColumn(reader, &length);
        expect(reader, length > fault->last - fault->first);
    }
}

Behaviour readInjector(Reader *reader, Instance *instance) {
    Injector *injector = allocate(reader, 1, sizeof *injector);
    if (expect(reader, instance->variableCount == 2)) {
        injector->faults = readList(reader, &injector->faultCount, sizeof(Fault));
        for (int index = 0; index < injector->faultCount; index++) {
            readFault(reader, instance->grid.rows, &injector->faults[index]);
        }
    }
    return (Behaviour) {injector, updateOutputs, sample, begin};
}
