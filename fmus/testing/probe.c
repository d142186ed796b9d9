/* Shows through its outputs what an importer did to it: which values it set, and when. */
#include <stdatomic.h>
#include <string.h>

#include "model.h"

#define IGNORED_VALUE 1

typedef struct {
    double u, gain, ignored;
    int gear, offset;
    bool enable, inverted;
    Text label;

    double echo, clock, initialInput, twice, thrice, fourTimes;
    int gearEcho, labelLength, starts;
    bool enableEcho;
} Probe;

/* Shared by all instances on purpose: it reveals whether the library was loaded anew. */
static atomic_int initialisations;

static const Variable variables[] = {
    {INPUT(Probe, u), .description = "Real input"},
    {INPUT(Probe, gear), .start.integer = 1, .description = "Integer input"},
    {INPUT(Probe, enable), .description = "Boolean input"},
    {PARAMETER(Probe, gain), .start.real = 1, .description = "Factor from u to echo"},
    {PARAMETER(Probe, offset), .description = "Added to gear in gearEcho"},
    {PARAMETER(Probe, inverted), .description = "Whether enableEcho is the opposite of enable"},
    {PARAMETER(Probe, label), .description = "Text that labelLength measures"},
    {PARAMETER(Probe, ignored), .start.real = IGNORED_VALUE, .description = "Accepts any value and stays 1"},
    {OUTPUT(Probe, echo), .feedThroughFrom = "u", .description = "gain * u"},
    {OUTPUT(Probe, gearEcho), .feedThroughFrom = "gear", .description = "gear + offset"},
    {OUTPUT(Probe, enableEcho), .feedThroughFrom = "enable", .description = "enable xor inverted"},
    {OUTPUT(Probe, labelLength), .description = "Length of label in bytes"},
    {OUTPUT(Probe, clock), .unit = "s", .description = "End time of the last step, or the start time"},
    {OUTPUT(Probe, initialInput), .description = "u as it was when initialisation ended"},
    {OUTPUT(Probe, starts), .description = "Initialisations since the library was loaded"},
    {VARIABLE(Probe, twice, "der(h)", CAUSALITY_OUTPUT), .feedThroughFrom = "u", .description = "2 * u"},
    {VARIABLE(Probe, thrice, "bus.x[3]", CAUSALITY_OUTPUT), .feedThroughFrom = "u", .description = "3 * u"},
    {VARIABLE(Probe, fourTimes, "output", CAUSALITY_OUTPUT), .feedThroughFrom = "u", .description = "4 * u"},
};

static void setInitialState(void *state, double startTime) {
    Probe *probe = state;
    probe->clock = startTime;
    probe->initialInput = probe->u;
}

static Outcome initialise(void *state, Instance *instance) {
    (void) state;
    logRemark(instance, "initialisation %d has ended", ++initialisations);
    return OUTCOME_OK;
}

static Outcome step(void *state, double time, double stepSize, Instance *instance) {
    (void) instance;
    Probe *probe = state;
    probe->clock = time + stepSize;
    return OUTCOME_OK;
}

static void refresh(void *state) {
    Probe *probe = state;
    probe->ignored = IGNORED_VALUE;
    probe->echo = probe->gain * probe->u;
    /* Unsigned, so that an overflow wraps round instead of being undefined. */
    probe->gearEcho = (int) ((unsigned) probe->gear + (unsigned) probe->offset);
    probe->enableEcho = probe->enable != probe->inverted;
    probe->labelLength = (int) strlen(probe->label);
    probe->starts = initialisations;
    probe->twice = 2 * probe->u;
    probe->thrice = 3 * probe->u;
    probe->fourTimes = 4 * probe->u;
}

const Model model = {
    .name = "Probe",
    .description = "Echoes its inputs and parameters of every type",
    .variables = variables,
    .variableCount = COUNT_OF(variables),
    .stateSize = sizeof(Probe),
    .stopTime = 10,
    .stepSize = 0.01,
    .setInitialState = setInitialState,
    .initialise = initialise,
    .step = step,
    .refresh = refresh,
};
