/* An FMI 2 co-simulation FMU with the habits of real ones. Its GUID chooses one; its only variable is an output. */
#include <locale.h>
#include <stdio.h>
#include <string.h>

#include "fmi2Functions.h"

#ifdef NEEDS_HELPER
double helper(void);
#endif

static const fmi2CallbackFunctions *callbacks;
static char habit[32];
static double output;

/* Reads resources/value.txt as exported code does: it decodes the URI itself, and parses in the user's locale. */
static int readResource(const char *uri) {
    char path[4096], *end = path;
    if (strncmp(uri, "file:///", 8) != 0) {
        return 0;
    }
    for (uri += 7; *uri; uri++) {
        unsigned byte = (unsigned char) *uri;
        if (byte <= ' ' || byte > '~') {
            return 0;
        }
        if (byte == '%') {
            sscanf(uri + 1, "%2x", &byte);
            uri += 2;
        }
        *end++ = (char) byte;
    }
    strcpy(end, "/value.txt");
    FILE *file = fopen(path, "r");
    setlocale(LC_NUMERIC, "");
    return file && fscanf(file, "%lf", &output) == 1 && fclose(file) == 0;
}

void *fmi2Instantiate(fmi2String name, fmi2Type type, fmi2String guid, fmi2String resources,
        const fmi2CallbackFunctions *functions, fmi2Boolean visible, fmi2Boolean logs) {
    callbacks = functions;
    snprintf(habit, sizeof habit, "%s", guid);
#ifdef NEEDS_HELPER
    output = helper();
#endif
    if (strcmp(habit, "licence") == 0) {
        callbacks->logger(NULL, name, fmi2Error, "", "License checkout failed");
        return NULL;
    }
    return strcmp(habit, "resource") != 0 || readResource(resources) ? habit : NULL;
}

fmi2Status fmi2DoStep(void *self, double time, double size, fmi2Boolean final) {
    if (strcmp(habit, "logger") == 0) {
        callbacks->freeMemory(callbacks->allocateMemory(1, 8));
        callbacks->logger(NULL, "", fmi2Warning, "", "%d %s %.2f %ld %g %c 100%%", -3, "three", size, 1L << 40, 1e9, 'z');
    }
    return strncmp(habit, "discard", 7) == 0 ? fmi2Discard : fmi2OK;
}

fmi2Status fmi2GetBooleanStatus(void *self, fmi2StatusKind kind, fmi2Boolean *ended) {
    *ended = kind == fmi2Terminated && strcmp(habit, "discardToEnd") == 0;
    return fmi2OK;
}

fmi2Status fmi2GetRealStatus(void *self, fmi2StatusKind kind, double *reached) {
    *reached = 0.25;
    return kind == fmi2LastSuccessfulTime ? fmi2OK : fmi2Discard;
}

fmi2Status fmi2GetReal(void *self, const unsigned *references, size_t count, double *values) {
    *values = output;
    return fmi2OK;
}

fmi2Status fmi2SetReal(void *self, const unsigned *references, size_t count, const double *values) { return fmi2Error; }
fmi2Status fmi2SetupExperiment(void *self, int hasTolerance, double tolerance, double start, int stops, double stop) {
    return fmi2OK;
}
fmi2Status fmi2EnterInitializationMode(void *self) { return fmi2OK; }
fmi2Status fmi2ExitInitializationMode(void *self) { return fmi2OK; }
fmi2Status fmi2Terminate(void *self) { return fmi2OK; }
void fmi2FreeInstance(void *self) {}
