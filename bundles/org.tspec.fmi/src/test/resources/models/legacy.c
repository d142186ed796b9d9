/* An FMI 1.0 FMU whose real grows by its integer each second: in co-simulation only while it is enabled. */
#include <stddef.h>

typedef struct {
    void *logger, *allocateMemory, *freeMemory, *stepFinished;
} Callbacks;

static double real;
static int integer;
static char enabled[2];

/* An error, unless the caller passes the component that it was given. */
#define STATUS(self) (self == &real ? 0 : 3)

#define ACCESSORS(Name, Type, place) \
    int Model_fmiGet##Name(void *self, const unsigned *references, size_t count, Type *values) { \
        for (size_t i = 0; i < count; i++) values[i] = place; \
        return STATUS(self); \
    } \
    int Model_fmiSet##Name(void *self, const unsigned *references, size_t count, const Type *values) { \
        for (size_t i = 0; i < count; i++) place = values[i]; \
        return STATUS(self); \
    }

ACCESSORS(Real, double, real)
ACCESSORS(Integer, int, integer)
ACCESSORS(Boolean, char, enabled[references[i]])

void *Model_fmiInstantiateSlave(const char *name, const char *guid, const char *location, const char *mimeType,
        double timeout, char visible, char interactive, Callbacks callbacks, char logs) {
    return &real;
}

int Model_fmiDoStep(void *self, double time, double size, char isNew) {
    real += enabled[0] && enabled[1] ? integer * size : 0;
    return time < 2 && isNew ? STATUS(self) : 3;
}

int Model_fmiInitializeSlave(void *self, double start, char stops, double stop) { return 0; }
int Model_fmiTerminateSlave(void *self) { return 0; }
void Model_fmiFreeSlaveInstance(void *self) {}

/* In model exchange, a time event at 0.75 s negates the real. */
typedef struct {
    void *logger, *allocateMemory, *freeMemory;
} ModelCallbacks;

typedef struct {
    char converged, referencesChanged, statesChanged, ends, timed;
    double eventTime;
} EventInfo;

static double now;

void *Model_fmiInstantiateModel(const char *name, const char *guid, ModelCallbacks callbacks, char logs) {
    return callbacks.logger && callbacks.freeMemory && guid[0] == 'g' && !logs ? &real : NULL;
}

int Model_fmiEventUpdate(void *self, char intermediate, EventInfo *info) {
    real = now == 0.75 ? -real : real;
    *info = (EventInfo) {1, 0, 1, 0, now < 0.75, 0.75};
    return STATUS(self);
}

int Model_fmiInitialize(void *self, char controlled, double tolerance, EventInfo *info) {
    return controlled && tolerance == 1e-6 ? Model_fmiEventUpdate(self, 0, info) : 3;
}

int Model_fmiSetTime(void *self, double time) { now = time; return 0; }
int Model_fmiSetContinuousStates(void *self, const double *states, size_t count) { real = *states; return 0; }
int Model_fmiGetContinuousStates(void *self, double *states, size_t count) { *states = real; return 0; }
int Model_fmiGetNominalContinuousStates(void *self, double *nominals, size_t count) { *nominals = 1; return 0; }
int Model_fmiGetDerivatives(void *self, double *derivatives, size_t count) { *derivatives = integer; return 0; }
int Model_fmiCompletedIntegratorStep(void *self, char *event) { *event = 0; return 0; }
int Model_fmiTerminate(void *self) { return 0; }
void Model_fmiFreeModelInstance(void *self) {}
