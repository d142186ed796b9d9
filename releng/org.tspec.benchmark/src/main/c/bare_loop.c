/*
 * The least that any importer must do to co-simulate FMI 2 and FMI 3 FMUs whose signals are all reals.
 *
 * Usage: bare-loop PLAN INPUTS SIMULATIONS. BareLoop.java writes the two files and describes them. Prints the seconds
 * that the simulations took, and the sum of their last rows.
 */
#define _POSIX_C_SOURCE 200809L
#include <dlfcn.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { MOST_FMUS = 4, MOST_SIGNALS = 64, LONGEST_TEXT = 4096 };

/* The variables that one call moves, and where each is among the system's signals. */
typedef struct {
    size_t count;
    unsigned references[MOST_SIGNALS];
    int signals[MOST_SIGNALS];
} Transfer;

typedef struct {
    int version;
    char token[LONGEST_TEXT];
    Transfer inputs, outputs;
    void *library, *instance;
    void *set, *get, *step;
} Fmu;

typedef struct {
    int rows, stimulusCount, inputCount, outputCount, fmuCount;
    long long stepNanos;
    Fmu fmus[MOST_FMUS];
    /* The system's inputs come first, then its outputs. */
    double signals[MOST_SIGNALS];
} System;

typedef int Call(void *instance);
typedef int Transfer2(void *instance, const unsigned *references, size_t count, double *values);
typedef int Transfer3(void *instance, const unsigned *references, size_t count, double *values, size_t valueCount);
typedef int Step2(void *instance, double time, double size, int isFinal);
typedef int Step3(void *instance, double time, double size, bool isFinal, bool *event, bool *ends, bool *early,
                  double *reached);
typedef void *Instantiate2(const char *name, int type, const char *guid, const char *resources, const void *callbacks,
                           int visible, int logging);
typedef void *Instantiate3(const char *name, const char *token, const char *resources, bool visible, bool logging,
                           bool events, bool early, const unsigned *intermediates, size_t intermediateCount,
                           void *environment, void *log, void *update);
typedef int SetUp2(void *instance, int hasTolerance, double tolerance, double start, int hasStop, double stop);
typedef int Enter3(void *instance, bool hasTolerance, double tolerance, double start, bool hasStop, double stop);

static void require(bool holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "bare-loop: %s failed\n", what);
        exit(1);
    }
}

static void log2ToStderr(void *environment, const char *name, int status, const char *category, const char *format,
                         ...) {
    (void) environment, (void) name, (void) status, (void) category;
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
}

/* Finds a function by its name without "fmi2" or "fmi3". */
static void *function(const Fmu *fmu, const char *name) {
    char symbol[64];
    snprintf(symbol, sizeof symbol, "fmi%d%s", fmu->version, name);
    void *address = dlsym(fmu->library, symbol);
    require(address, symbol);
    return address;
}

static void readTransfer(FILE *plan, Transfer *transfer) {
    require(fscanf(plan, "%zu", &transfer->count) == 1 && transfer->count <= MOST_SIGNALS, "reading a count");
    for (size_t i = 0; i < transfer->count; i++) {
        require(fscanf(plan, "%u %d", &transfer->references[i], &transfer->signals[i]) == 2
                && transfer->signals[i] < MOST_SIGNALS, "reading a variable");
    }
}

static void readPlan(const char *path, System *system) {
    FILE *plan = fopen(path, "r");
    require(plan && fscanf(plan, "%d %lld %d %d %d %d", &system->rows, &system->stepNanos, &system->stimulusCount,
                           &system->inputCount, &system->outputCount, &system->fmuCount) == 6
            && system->fmuCount <= MOST_FMUS, "reading the plan");
    for (Fmu *fmu = system->fmus; fmu < system->fmus + system->fmuCount; fmu++) {
        char library[LONGEST_TEXT];
        require(fscanf(plan, "%d %4095[^\n] %4095[^\n]", &fmu->version, library, fmu->token) == 3, "reading an FMU");
        readTransfer(plan, &fmu->inputs);
        readTransfer(plan, &fmu->outputs);
        fmu->library = dlopen(library, RTLD_NOW);
        require(fmu->library, library);
        fmu->set = function(fmu, fmu->version == 2 ? "SetReal" : "SetFloat64");
        fmu->get = function(fmu, fmu->version == 2 ? "GetReal" : "GetFloat64");
        fmu->step = function(fmu, "DoStep");
    }
    fclose(plan);
}

static inline int move(const Fmu *fmu, void *call, const Transfer *transfer, double *values) {
    return fmu->version == 2
        ? ((Transfer2 *) call)(fmu->instance, transfer->references, transfer->count, values)
        : ((Transfer3 *) call)(fmu->instance, transfer->references, transfer->count, values, transfer->count);
}

static inline void setInputs(const Fmu *fmu, const double *signals) {
    double values[MOST_SIGNALS];
    for (size_t i = 0; i < fmu->inputs.count; i++) {
        values[i] = signals[fmu->inputs.signals[i]];
    }
    require(move(fmu, fmu->set, &fmu->inputs, values) == 0, "setting inputs");
}

static inline void getOutputs(const Fmu *fmu, double *signals) {
    double values[MOST_SIGNALS];
    require(move(fmu, fmu->get, &fmu->outputs, values) == 0, "getting outputs");
    for (size_t i = 0; i < fmu->outputs.count; i++) {
        signals[fmu->outputs.signals[i]] = values[i];
    }
}

static inline void step(const Fmu *fmu, double time, double size) {
    bool event, ends, early;
    double reached;
    int status = fmu->version == 2
        ? ((Step2 *) fmu->step)(fmu->instance, time, size, true)
        : ((Step3 *) fmu->step)(fmu->instance, time, size, true, &event, &ends, &early, &reached);
    require(status == 0, "a step");
}

static void start(Fmu *fmu) {
    static void *const callbacks[5] = {log2ToStderr, calloc, free};
    enum { CO_SIMULATION = 1 };
    if (fmu->version == 2) {
        fmu->instance = ((Instantiate2 *) function(fmu, "Instantiate"))("bare", CO_SIMULATION, fmu->token, "file:///",
                                                                        callbacks, false, false);
        require(fmu->instance && ((SetUp2 *) function(fmu, "SetupExperiment"))(fmu->instance, 0, 0, 0, 0, 0) == 0
                && ((Call *) function(fmu, "EnterInitializationMode"))(fmu->instance) == 0, "starting");
    } else {
        fmu->instance = ((Instantiate3 *) function(fmu, "InstantiateCoSimulation"))(
            "bare", fmu->token, NULL, false, false, false, false, NULL, 0, NULL, NULL, NULL);
        require(fmu->instance
                && ((Enter3 *) function(fmu, "EnterInitializationMode"))(fmu->instance, 0, 0, 0, 0, 0) == 0, "starting");
    }
    require(((Call *) function(fmu, "ExitInitializationMode"))(fmu->instance) == 0, "initialising");
}

/* Both tables hold one row after the other. */
static void simulate(System *system, const double *inputs, double *outputs) {
    Fmu *first = system->fmus, *end = first + system->fmuCount;
    double *signals = system->signals, size = (double) system->stepNanos / 1e9;
    for (Fmu *fmu = first; fmu < end; fmu++) {
        start(fmu);
        getOutputs(fmu, signals);
    }
    for (int row = 0; ; row++) {
        for (int i = 0; i < system->outputCount; i++) {
            *outputs++ = signals[system->inputCount + i];
        }
        if (row == system->rows - 1) {
            break;
        }
        for (int i = 0; i < system->inputCount; i++) {
            signals[i] = *inputs++;
        }
        double time = (double) (row * system->stepNanos) / 1e9;
        for (Fmu *fmu = first; fmu < end; fmu++) {
            setInputs(fmu, signals);
            step(fmu, time, size);
            getOutputs(fmu, signals);
        }
    }
    for (Fmu *fmu = first; fmu < end; fmu++) {
        require(((Call *) function(fmu, "Terminate"))(fmu->instance) == 0, "terminating");
        ((void (*)(void *)) function(fmu, "FreeInstance"))(fmu->instance);
    }
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double) time.tv_sec + (double) time.tv_nsec / 1e9;
}

int main(int argumentCount, char **arguments) {
    static System system;
    require(argumentCount == 4, "reading the arguments PLAN INPUTS SIMULATIONS");
    readPlan(arguments[1], &system);
    size_t perStimulus = (size_t) system.rows * system.inputCount, perResult = (size_t) system.rows * system.outputCount;
    double *inputs = calloc(perStimulus * system.stimulusCount, sizeof(double));
    double *outputs = calloc(perResult, sizeof(double));
    FILE *file = fopen(arguments[2], "rb");
    require(inputs && outputs && file
            && fread(inputs, perStimulus * sizeof(double), system.stimulusCount, file) == (size_t) system.stimulusCount,
            "reading the inputs");

    int simulations = atoi(arguments[3]);
    double sum = 0, began = now();
    for (int index = 0; index < simulations; index++) {
        simulate(&system, inputs + index % system.stimulusCount * perStimulus, outputs);
        for (size_t i = perResult - system.outputCount; i < perResult; i++) {
            sum += outputs[i];
        }
    }
    printf("%.9f %.17g\n", now() - began, sum);
    return 0;
}
