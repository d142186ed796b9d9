/*
 * Prints the modelDescription.xml of the model it is linked with. The first argument is the FMI version, 2 or 3.
 * The others are the names of the C files in the sources/ folder of an FMI 2 FMU, if it has one.
 */
#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "guid.h"
#include "instance.h"
#include "model.h"
#include "units.h"

static bool isFmi3;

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
    if (isFmi3) {
        puts("    canGetAndSetFMUState=\"true\" canSerializeFMUState=\"true\"/>");
        return;
    }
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
    printExponent("A", unit->A);
    printExponent("K", unit->K);
    printExponent("rad", unit->rad);
    printRealAttribute("factor", unit->factor);
    if (unit->offset != 0) {
        printRealAttribute("offset", unit->offset);
    }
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

/* Each enumeration has a type with the name of its variable. */
static void printTypeDefinitions(void) {
    bool opened = false;
    for (size_t i = 0; !isFmi3 && i < model.variableCount; i++) {
        const char *item = model.variables[i].items;
        if (item) {
            printf("%s    <SimpleType name=\"%s.Items\">\n      <Enumeration>\n", opened ? "" : "  <TypeDefinitions>\n",
                   model.variables[i].name);
            opened = true;
            for (int value = 0; *item; value++) {
                int length = (int) strcspn(item, " ");
                printf("        <Item name=\"%.*s\" value=\"%d\"/>\n", length, item, value);
                item += length + (item[length] == ' ');
            }
            puts("      </Enumeration>\n    </SimpleType>");
        }
    }
    if (opened) {
        puts("  </TypeDefinitions>");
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
    static const char *const fmi3Types[] = {
        [TYPE_REAL] = "Float64", [TYPE_INTEGER] = "Int32", [TYPE_BOOLEAN] = "Boolean", [TYPE_STRING] = "String"};
    static const char *const causalities[] = {
        [CAUSALITY_PARAMETER] = "parameter", [CAUSALITY_INPUT] = "input", [CAUSALITY_OUTPUT] = "output",
        [CAUSALITY_LOCAL] = "local"};
    static const char *const initials[] = {
        [CAUSALITY_PARAMETER] = "exact", [CAUSALITY_INPUT] = NULL, [CAUSALITY_OUTPUT] = "calculated",
        [CAUSALITY_LOCAL] = "calculated"};
    bool hasStart = variable->causality == CAUSALITY_PARAMETER || variable->causality == CAUSALITY_INPUT;

    printf("    <%s", isFmi3 ? fmi3Types[variable->type] : "ScalarVariable");
    printAttribute("name", variable->name);
    printf(" valueReference=\"%zu\"", reference);
    printAttribute("causality", causalities[variable->causality]);
    printAttribute("variability", variabilityOf(variable));
    printAttribute("initial", initials[variable->causality]);
    printAttribute("description", variable->description);
    if (!isFmi3 && variable->items) {
        printf(">\n      <Enumeration declaredType=\"%s.Items\"", variable->name);
    } else if (!isFmi3) {
        printf(">\n      <%s", types[variable->type]);
    }
    printAttribute("unit", variable->unit);
    if (variable->min < variable->max) {
        printRealAttribute("min", variable->min);
        printRealAttribute("max", variable->max);
    }
    if (isFmi3 && variable->type == TYPE_STRING && hasStart) {
        printf("><Start");
        printAttribute("value", variable->start.string ? variable->start.string : "");
        puts("/></String>");
        return;
    }
    if (hasStart) {
        printStart(variable);
    }
    puts(isFmi3 ? "/>" : "/>\n    </ScalarVariable>");
}

static void printModelVariables(void) {
    puts("  <ModelVariables>");
    for (size_t i = 0; i < model.variableCount; i++) {
        printVariable(&model.variables[i], i);
    }
    if (isFmi3) {
        printf("    <Float64 name=\"time\" valueReference=\"%zu\" causality=\"independent\"/>\n", model.variableCount);
    }
    puts("  </ModelVariables>");
}

/* The ModelStructure of FMI 2 counts variables from 1; that of FMI 3 uses value references. */
static size_t handleOf(size_t reference) {
    return isFmi3 ? reference : reference + 1;
}

static size_t handleOfInput(const char *name) {
    for (size_t i = 0; i < model.variableCount; i++) {
        if (model.variables[i].causality == CAUSALITY_INPUT && strcmp(model.variables[i].name, name) == 0) {
            return handleOf(i);
        }
    }
    rejectModel("there is no input", name);
}

/* An unknown without a dependencies attribute may depend on everything. */
static void printOutputsAs(const char *element, bool withDependencies) {
    if (!isFmi3) {
        printf("    <%ss>\n", element);
    }
    for (size_t i = 0; i < model.variableCount; i++) {
        const Variable *variable = &model.variables[i];
        if (variable->causality != CAUSALITY_OUTPUT) {
            continue;
        }
        printf("      <%s %s=\"%zu\"", isFmi3 ? element : "Unknown", isFmi3 ? "valueReference" : "index", handleOf(i));
        if (withDependencies && variable->feedThroughFrom) {
            printf(" dependencies=\"%zu\"", handleOfInput(variable->feedThroughFrom));
        } else if (withDependencies) {
            printAttribute("dependencies", "");
        }
        puts("/>");
    }
    if (!isFmi3) {
        printf("    </%ss>\n", element);
    }
}

static void printModelStructure(void) {
    puts("  <ModelStructure>");
    printOutputsAs("Output", true);
    printOutputsAs("InitialUnknown", false);
    puts("  </ModelStructure>");
}

int main(int argumentCount, char *arguments[]) {
    if (argumentCount < 2) {
        rejectModel("the FMI version is missing after", arguments[0]);
    }
    isFmi3 = strcmp(arguments[1], "3") == 0;
    Guid guid = modelGuid();
    puts("<?xml version=\"1.0\" encoding=\"UTF-8\"?>");
    printf("<fmiModelDescription fmiVersion=\"%s.0\"", arguments[1]);
    printAttribute("modelName", model.name);
    printAttribute(isFmi3 ? "instantiationToken" : "guid", guid.text);
    printAttribute("description", model.description);
    puts("\n  generationTool=\"TSpec\" variableNamingConvention=\"structured\">");
    printCoSimulation(arguments + 2, argumentCount - 2);
    printUnitDefinitions();
    printTypeDefinitions();
    printLogCategories();
    printDefaultExperiment();
    printModelVariables();
    printModelStructure();
    puts("</fmiModelDescription>");
    return fflush(stdout) == 0 && !ferror(stdout) ? EXIT_SUCCESS : EXIT_FAILURE;
}
