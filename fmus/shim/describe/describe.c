/*
 * Prints the FMI 2.0 modelDescription.xml of the model it is linked with.
 * The arguments are the names of the C files in the FMU's sources/ folder, if it has one.
 */
#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fmi2.h"
#include "guid.h"
#include "model.h"
#include "units.h"

static _Noreturn void rejectModel(const char *problem, const char *name) {
    fprintf(stderr, "%s: %s '%s'\n", model.name, problem, name);
    exit(EXIT_FAILURE);
}

/* Prints nothing for a NULL value. */
static void printAttribute(const char *name, const char *value) {
    if (!value) {
        return;
    }
    printf(" %s=\"", name);
    for (; *value; value++) {
        if (strchr("&<>\"\t\r\n", *value)) {
            printf("&#%d;", *value);
        } else {
            putchar(*value);
        }
    }
    putchar('"');
}

/* Uses no more digits than it takes to read the same double back. */
static void printRealAttribute(const char *name, double value) {
    char text[32];
    int digits = DBL_DIG;
    do {
        snprintf(text, sizeof text, "%.*g", digits++, value);
    } while (digits <= DBL_DECIMAL_DIG && strtod(text, NULL) != value);
    printAttribute(name, text);
}

static void printCoSimulation(char *sourceFiles[], int sourceFileCount) {
    printf("  <CoSimulation");
    printAttribute("modelIdentifier", model.name);
    puts(" canHandleVariableCommunicationStepSize=\"true\"");
    puts("    canNotUseMemoryManagementFunctions=\"true\" canGetAndSetFMUstate=\"true\"");
    puts("    canSerializeFMUstate=\"true\">");
    if (sourceFileCount > 0) {
        puts("    <SourceFiles>");
        for (int i = 0; i < sourceFileCount; i++) {
            printf("      <File");
            printAttribute("name", sourceFiles[i]);
            puts("/>");
        }
        puts("    </SourceFiles>");
    }
    puts("  </CoSimulation>");
}

static void printExponent(const char *baseUnit, int exponent) {
    if (exponent != 0) {
        printf(" %s=\"%d\"", baseUnit, exponent);
    }
}

static void printUnit(const char *name) {
    const Unit *unit = findUnit(name);
    if (!unit) {
        rejectModel("units.c lacks the unit", name);
    }
    printf("    <Unit");
    printAttribute("name", name);
    printf("><BaseUnit");
    printExponent("kg", unit->kg);
    printExponent("m", unit->m);
    printExponent("s", unit->s);
    printExponent("rad", unit->rad);
    printRealAttribute("factor", unit->factor);
    puts("/></Unit>");
}

static bool introducesUnit(const Variable *variable) {
    if (!variable->unit) {
        return false;
    }
    for (const Variable *earlier = model.variables; earlier < variable; earlier++) {
        if (earlier->unit && strcmp(earlier->unit, variable->unit) == 0) {
            return false;
        }
    }
    return true;
}

/* The schema forbids an empty UnitDefinitions. */
static void printUnitDefinitions(void) {
    bool opened = false;
    for (size_t i = 0; i < model.variableCount; i++) {
        if (introducesUnit(&model.variables[i])) {
            if (!opened) {
                puts("  <UnitDefinitions>");
                opened = true;
            }
            printUnit(model.variables[i].unit);
        }
    }
    if (opened) {
        puts("  </UnitDefinitions>");
    }
}

static void printLogCategories(void) {
    puts("  <LogCategories>");
    puts("    <Category name=\"" LOG_CATEGORY_REMARK "\"/>");
    puts("    <Category name=\"" LOG_CATEGORY_ERROR "\"/>");
    puts("  </LogCategories>");
}

static void printDefaultExperiment(void) {
    printf("  <DefaultExperiment startTime=\"0\"");
    printRealAttribute("stopTime", model.stopTime);
    printRealAttribute("stepSize", model.stepSize);
    puts("/>");
}

static void printStart(const Variable *variable) {
    switch (variable->type) {
    case TYPE_REAL:
        printRealAttribute("start", variable->start.real);
        break;
    case TYPE_INTEGER:
        printf(" start=\"%d\"", variable->start.integer);
        break;
    case TYPE_BOOLEAN:
        printAttribute("start", variable->start.boolean ? "true" : "false");
        break;
    case TYPE_STRING:
        printAttribute("start", variable->start.string ? variable->start.string : "");
        break;
    }
}

static const char *variabilityOf(const Variable *variable) {
    if (variable->causality == CAUSALITY_PARAMETER) {
        return "fixed";
    }
    return variable->type == TYPE_REAL ? "continuous" : "discrete";
}

static void printVariable(const Variable *variable, size_t reference) {
    static const char *const types[] = {
        [TYPE_REAL] = "Real", [TYPE_INTEGER] = "Integer", [TYPE_BOOLEAN] = "Boolean", [TYPE_STRING] = "String"};
    static const char *const causalities[] = {
        [CAUSALITY_PARAMETER] = "parameter", [CAUSALITY_INPUT] = "input", [CAUSALITY_OUTPUT] = "output"};
    static const char *const initials[] = {
        [CAUSALITY_PARAMETER] = "exact", [CAUSALITY_INPUT] = NULL, [CAUSALITY_OUTPUT] = "calculated"};

    printf("    <ScalarVariable");
    printAttribute("name", variable->name);
    printf(" valueReference=\"%zu\"", reference);
    printAttribute("causality", causalities[variable->causality]);
    printAttribute("variability", variabilityOf(variable));
    printAttribute("initial", initials[variable->causality]);
    printAttribute("description", variable->description);
    printf(">\n      <%s", types[variable->type]);
    printAttribute("unit", variable->unit);
    if (variable->causality != CAUSALITY_OUTPUT) {
        printStart(variable);
    }
    puts("/>\n    </ScalarVariable>");
}

static void printModelVariables(void) {
    puts("  <ModelVariables>");
    for (size_t i = 0; i < model.variableCount; i++) {
        printVariable(&model.variables[i], i);
    }
    puts("  </ModelVariables>");
}

/* ModelStructure counts variables from 1. */
static size_t indexOfInput(const char *name) {
    for (size_t i = 0; i < model.variableCount; i++) {
        if (model.variables[i].causality == CAUSALITY_INPUT && strcmp(model.variables[i].name, name) == 0) {
            return i + 1;
        }
    }
    rejectModel("there is no input", name);
}

/* An unknown without a dependencies attribute may depend on everything. */
static void printOutputsAs(const char *element, bool withDependencies) {
    printf("    <%s>\n", element);
    for (size_t i = 0; i < model.variableCount; i++) {
        const Variable *variable = &model.variables[i];
        if (variable->causality != CAUSALITY_OUTPUT) {
            continue;
        }
        printf("      <Unknown index=\"%zu\"", i + 1);
        if (withDependencies && variable->feedThroughFrom) {
            printf(" dependencies=\"%zu\"", indexOfInput(variable->feedThroughFrom));
        } else if (withDependencies) {
            printAttribute("dependencies", "");
        }
        puts("/>");
    }
    printf("    </%s>\n", element);
}

static void printModelStructure(void) {
    puts("  <ModelStructure>");
    printOutputsAs("Outputs", true);
    printOutputsAs("InitialUnknowns", false);
    puts("  </ModelStructure>");
}

int main(int argumentCount, char *arguments[]) {
    Guid guid = modelGuid();
    puts("<?xml version=\"1.0\" encoding=\"UTF-8\"?>");
    printf("<fmiModelDescription fmiVersion=\"2.0\"");
    printAttribute("modelName", model.name);
    printAttribute("guid", guid.text);
    printAttribute("description", model.description);
    puts("\n  generationTool=\"TSpec\" variableNamingConvention=\"structured\">");
    printCoSimulation(arguments + 1, argumentCount - 1);
    printUnitDefinitions();
    printLogCategories();
    printDefaultExperiment();
    printModelVariables();
    printModelStructure();
    puts("</fmiModelDescription>");
    return fflush(stdout) == 0 && !ferror(stdout) ? EXIT_SUCCESS : EXIT_FAILURE;
}
