#include "instance.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "files.h"

/* The share of a row by which an importer's clock may miss it. A sum of steps drifts, and 1/60 s was rounded. */
#define SAME_ROW 0.01

/* Sums of a few distances in rows stay within an int. */
#define MOST_ROWS (INT_MAX / 4)

Status report(const Log *log, Status status, const char *format, ...) {
    if (log->callback && (log->verbose || status != STATUS_OK)) {
        char message[1024];
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(message, sizeof message, format, arguments);
        va_end(arguments);
        const char *problem = status == STATUS_WARNING ? "logStatusWarning" : "logStatusError";
        log->write(log, status, status == STATUS_OK ? "logEvents" : problem, message);
    }
    return status;
}

Status unsupported(Instance *instance, const char *function) {
    return instance ? report(&instance->log, STATUS_ERROR, "%s is not supported", function) : STATUS_ERROR;
}

Status setLogging(Instance *instance, bool on, size_t count, const char *const categories[]) {
    if (!instance) {
        return STATUS_ERROR;
    }
    bool meant = count == 0;
    for (size_t index = 0; index < count; index++) {
        meant |= strcmp(categories[index], "logEvents") == 0;
    }
    instance->log.verbose = meant ? on : instance->log.verbose;
    return STATUS_OK;
}

static void readVariables(Reader *reader, Instance *instance) {
    Grid grid;
    grid.step.numerator = readNumber(reader);
    grid.step.denominator = readNumber(reader);
    grid.step.ticksPerSecond = readNumber(reader);
    grid.rows = readInteger(reader, 1, MOST_ROWS);
    if (expect(reader, stepNanos(grid) >= 0.5 && stepNanos(grid) * (grid.rows + 1) < 0x1p62
                           && grid.step.ticksPerSecond >= NANOS_PER_SECOND)) {
        instance->grid = grid;
    }
    instance->variables = readList(reader, &instance->variableCount, sizeof(Variable));
    for (int index = 0; index < instance->variableCount; index++) {
        Variable *variable = &instance->variables[index];
        variable->name = readText(reader);
        variable->type = (Type) readInteger(reader, 0, TYPE_BOOLEAN);
        variable->isInput = readFlag(reader);
        variable->isParameter = readFlag(reader);
        variable->value = readNumber(reader);
    }
}

Status resetInstance(Instance *instance) {
    if (!instance) {
        return STATUS_ERROR;
    }
    Reader *reader = &instance->reader;
    releaseAll(reader);
    *instance = (Instance) {.log = instance->log, .data = instance->data, .size = instance->size};
    *reader = (Reader) {.next = instance->data, .left = instance->size};
    readHeader(reader);
    instance->token = readText(reader);
    readVariables(reader, instance);
    bool injects = readFlag(reader);
    if (!reader->failure) {
        instance->behaviour = (injects ? readInjector : readTest)(reader, instance);
    }
    if (!expect(reader, reader->left == 0)) {
        return report(&instance->log, STATUS_ERROR, "%s", reader->failure);
    }
    instance->phase = INSTANTIATED;
    return STATUS_OK;
}

Instance *openInstance(Log log, const char *folder, const char *token) {
    size_t nameSize = strlen(log.instanceName) + 1;
    Instance *instance = calloc(1, sizeof *instance + nameSize);
    if (!instance) {
        report(&log, STATUS_ERROR, "there is not enough memory");
        return NULL;
    }
    instance->log = log;
    instance->log.instanceName = memcpy(instance + 1, log.instanceName, nameSize);
    instance->data = folder ? readFile(folder, "tspec.bin", &instance->size) : NULL;
    if (!instance->data) {
        report(&log, STATUS_ERROR, "cannot read tspec.bin in the FMU's resources, %s",
               folder ? folder : "whose location the importer did not give");
    } else if (resetInstance(instance) == STATUS_OK) {
        if (token && strcmp(token, instance->token) == 0) {
            return instance;
        }
        report(&log, STATUS_ERROR, "the model description and resources/tspec.bin belong to different FMUs");
    }
    closeInstance(instance);
    return NULL;
}

void closeInstance(Instance *instance) {
    if (instance) {
        releaseAll(&instance->reader);
        free(instance->data);
        free(instance);
    }
}

static bool isIn(Instance *instance, unsigned phases, const char *function) {
    if (instance && !(instance->phase & phases)) {
        report(&instance->log, STATUS_ERROR, "%s is not allowed in this state of the FMU", function);
    }
    return instance && (instance->phase & phases);
}

Status enterPhase(Instance *instance, unsigned from, Phase to, const char *function) {
    if (!isIn(instance, from, function)) {
        return STATUS_ERROR;
    }
    instance->phase = to;
    instance->upToDate = false;
    return STATUS_OK;
}

Status setStartTime(Instance *instance, double time) {
    if (!isIn(instance, INSTANTIATED | INITIALIZING, "setting the start time")) {
        return STATUS_ERROR;
    }
    if (!isfinite(time)) {
        return report(&instance->log, STATUS_ERROR, "cannot start at %g s", time);
    }
    instance->time = instance->startTime = time;
    return STATUS_OK;
}

Status exitInitialization(Instance *instance) {
    Status status = enterPhase(instance, INITIALIZING, STEPPING, "ExitInitializationMode");
    if (status == STATUS_OK) {
        instance->inputSetInitially = instance->inputSet;
        if (instance->behaviour.begin) {
            instance->behaviour.begin(instance);
        }
    }
    return status;
}

Status advance(Instance *instance, double from, double stepSize) {
    if (!isIn(instance, STEPPING, "DoStep")) {
        return STATUS_ERROR;
    }
    double rowSeconds = secondsAt(instance->grid, 1);
    if (!isfinite(from + stepSize) || stepSize < 0 || from < instance->time - rowSeconds / 2) {
        return report(&instance->log, STATUS_ERROR, "cannot step by %g s from %g s, as the time is %g s", stepSize,
                      from, instance->time);
    }
    if (stepSize == 0) {
        return STATUS_OK;
    }
    double start = (from - instance->startTime) / rowSeconds, length = stepSize / rowSeconds;
    double slack = least(SAME_ROW, length / 4);
    instance->row = (int) most(instance->row, least(instance->grid.rows - 1, start + length + slack));
    for (; instance->sampled < least(instance->grid.rows, start + length - slack); instance->sampled++) {
        instance->behaviour.sample(instance, instance->sampled, fabs(instance->sampled - start) > SAME_ROW);
    }
    instance->time = from + stepSize;
    instance->inputSetBefore = instance->inputSet;
    instance->inputSet = instance->upToDate = false;
    return STATUS_OK;
}

bool hasFreshInputs(const Instance *instance) {
    return instance->inputSet || !instance->inputSetBefore;
}

bool carries(Type type, double value) {
    if (type <= TYPE_FLOAT64) {
        return true;
    }
    if (!isfinite(value) || value != floor(value)) {
        return false;
    }
    int bits = 8 << (type - TYPE_INT8) / 2;
    bool isSigned = (type - TYPE_INT8) % 2 == 0;
    return type == TYPE_BOOLEAN || (value >= (isSigned ? -ldexp(1, bits - 1) : 0) && value < ldexp(1, bits - isSigned));
}

static Variable *findVariable(Instance *instance, unsigned reference, Type type) {
    if (reference < (unsigned) instance->variableCount && instance->variables[reference].type == type) {
        return &instance->variables[reference];
    }
    report(&instance->log, STATUS_ERROR, "no variable of this type has the value reference %u", reference);
    return NULL;
}

Status getValue(Instance *instance, unsigned reference, Type type, double *value) {
    if (!isIn(instance, INSTANTIATED | INITIALIZING | STEPPING | TERMINATED, "getting a variable")) {
        return STATUS_ERROR;
    }
    if (reference == (unsigned) instance->variableCount && type == TYPE_FLOAT64) {
        *value = instance->time;
        return STATUS_OK;
    }
    const Variable *variable = findVariable(instance, reference, type);
    if (!variable) {
        return STATUS_ERROR;
    }
    if (!instance->upToDate) {
        instance->behaviour.updateOutputs(instance);
        instance->upToDate = true;
    }
    instance->read |= !variable->isInput && !variable->isParameter;
    *value = type == TYPE_BOOLEAN ? variable->value != 0 : carries(type, variable->value) ? variable->value : 0;
    return STATUS_OK;
}

Status setValue(Instance *instance, unsigned reference, Type type, double value) {
    Variable *variable = isIn(instance, INSTANTIATED | INITIALIZING | STEPPING, "setting a variable")
        ? findVariable(instance, reference, type)
        : NULL;
    if (!variable) {
        return STATUS_ERROR;
    }
    if (variable->isParameter && instance->phase != STEPPING) {
        variable->value = value;
        return STATUS_OK;
    }
    if (!variable->isInput) {
        /* Some importers write every start value back, as the standard lets them. The data has the last word. */
        return instance->phase != STEPPING ? STATUS_OK
                                           : report(&instance->log, STATUS_ERROR, "%s is not an input", variable->name);
    }
    variable->value = type == TYPE_BOOLEAN ? value != 0 : value;
    variable->given = instance->inputSet = true;
    instance->upToDate = false;
    return STATUS_OK;
}
