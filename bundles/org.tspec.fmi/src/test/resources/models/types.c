/* An FMI 3 FMU with an array of each type. Reference 0 is a 2 by 3 matrix of Float64, and the other arrays have 2. */
#include <stdio.h>
#include <string.h>

#include "fmi3Functions.h"

/* Reference 1 is a Float64 pair: the sum of the numbers last set as C reads them, and the sum of all bytes of text. */
enum { SUMS = 1 };

static double matrix[6] = {1, 2, 3, 4, 5, 6}, sums[2];
static char strings[2][32] = {"a", "b"};
static uint8_t binaries[2][32] = {{1}, {2}};
static size_t binarySizes[2] = {1, 1};

#define PAIR(Type) \
    static fmi3##Type pair##Type[2]; \
    fmi3Status fmi3Get##Type(void *self, const uint32_t *references, size_t count, fmi3##Type *values, size_t size) { \
        memcpy(values, pair##Type, sizeof pair##Type); \
        return count == 1 && size == 2 ? fmi3OK : fmi3Error; \
    } \
    fmi3Status fmi3Set##Type(void *self, const uint32_t *references, size_t count, const fmi3##Type *values, \
            size_t size) { \
        memcpy(pair##Type, values, sizeof pair##Type); \
        sums[0] = (double) values[0] + (double) values[1]; \
        return count == 1 && size == 2 ? fmi3OK : fmi3Error; \
    }

PAIR(Float32) PAIR(Int8) PAIR(UInt8) PAIR(Int16) PAIR(UInt16) PAIR(Int32) PAIR(UInt32) PAIR(Int64) PAIR(UInt64)
PAIR(Boolean)

fmi3Status fmi3GetFloat64(void *self, const uint32_t *references, size_t count, double *values, size_t size) {
    sums[1] = 0;
    for (int i = 0; i < 64; i++) {
        sums[1] += (uint8_t) strings[i / 32][i % 32] + binaries[i / 32][i % 32];
    }
    for (size_t i = 0; i < count; i++) {
        size_t length = references[i] == SUMS ? 2 : 6;
        memcpy(values, references[i] == SUMS ? sums : matrix, length * sizeof(double));
        values += length;
        size -= length;
    }
    return size == 0 ? fmi3OK : fmi3Error;
}

fmi3Status fmi3SetFloat64(void *self, const uint32_t *references, size_t count, const double *values, size_t size) {
    memcpy(matrix, values, sizeof matrix);
    return count == 1 && size == 6 ? fmi3OK : fmi3Error;
}

fmi3Status fmi3GetString(void *self, const uint32_t *references, size_t count, fmi3String *values, size_t size) {
    values[0] = strings[0], values[1] = strings[1];
    return fmi3OK;
}

fmi3Status fmi3SetString(void *self, const uint32_t *references, size_t count, const fmi3String *values, size_t size) {
    memset(strings, 0, sizeof strings);
    for (size_t i = 0; i < size; i++) {
        snprintf(strings[i], sizeof strings[i], "%s", values[i]);
    }
    return fmi3OK;
}

fmi3Status fmi3GetBinary(void *self, const uint32_t *references, size_t count, size_t *sizes, fmi3Binary *values,
        size_t size) {
    values[0] = binaries[0], values[1] = binaries[1];
    memcpy(sizes, binarySizes, sizeof binarySizes);
    return fmi3OK;
}

fmi3Status fmi3SetBinary(void *self, const uint32_t *references, size_t count, const size_t *sizes,
        const fmi3Binary *values, size_t size) {
    memset(binaries, 0, sizeof binaries);
    for (size_t i = 0; i < size; i++) {
        memcpy(binaries[i], values[i], binarySizes[i] = sizes[i]);
    }
    return fmi3OK;
}

/* It insists on a resource path that ends in a separator, and on a logger in the right place. */
void *fmi3InstantiateCoSimulation(fmi3String name, fmi3String token, fmi3String resources, bool visible, bool logs,
        bool events, bool early, const uint32_t *required, size_t requiredCount, void *environment,
        fmi3LogMessageCallback logger, fmi3IntermediateUpdateCallback update) {
    logger(environment, fmi3OK, "", name);
    return resources[0] == '/' && resources[strlen(resources) - 1] == '/' && !events && !early ? matrix : NULL;
}

/* It ends the run at 1 s. */
fmi3Status fmi3DoStep(void *self, double time, double size, bool final, bool *event, bool *ends, bool *early,
        double *reached) {
    *event = *early = false;
    *ends = time + size >= 1;
    *reached = *ends ? 1 : time + size;
    return fmi3OK;
}

fmi3Status fmi3EnterInitializationMode(void *self, bool hasTolerance, double tolerance, double start, bool stops,
        double stop) {
    return fmi3OK;
}
fmi3Status fmi3ExitInitializationMode(void *self) { return fmi3OK; }
fmi3Status fmi3Terminate(void *self) { return fmi3OK; }
void fmi3FreeInstance(void *self) {}
