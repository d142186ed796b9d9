/* A car on an on-ramp that looks for a gap between two others, in a frame that moves with the traffic. */
#include "drive.h"
#include "model.h"

/* In m. */
#define CAR_LENGTH 4.5
#define CAR_WIDTH 1.8
#define LANE_WIDTH 3.5
#define HOP 10.0
#define ARRIVED 0.3
/* In m/s: a neighbour that is slower than this counts as steady. */
#define STEADY 0.8
/* In m/s2. */
#define MAX_ACCELERATION 4.0
#define MAX_LATERAL_ACCELERATION 2.5

typedef enum { WATCHING, ADVANCING, CHANGING, FOLLOWING } Phase;

typedef struct {
    double leadPosition, leadSpeed, rearPosition, rearSpeed;
    double position, offset, speed, gap;
    double startPosition, rampLength, acceptedGap, headway, watchTime;
    double acceleration, lateralSpeed, lateralAcceleration, slot, lane, watched;
    Phase phase;
} Ego;

static const Variable variables[] = {
    {INPUT(Ego, leadPosition), .start.real = 15, .unit = "m", .description = "Position of the first car in the other lane"},
    {INPUT(Ego, leadSpeed), .unit = "m/s", .description = "Its speed relative to the traffic"},
    {INPUT(Ego, rearPosition), .start.real = 5, .unit = "m", .description = "Position of the second car in the other lane"},
    {INPUT(Ego, rearSpeed), .unit = "m/s", .description = "Its speed relative to the traffic"},
    {OUTPUT(Ego, position), .unit = "m", .description = "Position of the car's middle"},
    {OUTPUT(Ego, offset), .unit = "m", .description = "Distance from the middle of the ramp towards the other lane"},
    {OUTPUT(Ego, speed), .unit = "m/s", .description = "Speed relative to the traffic"},
    {OUTPUT(Ego, gap), .unit = "m", .description = "Distance from its body to that of the nearest car"},
    {PARAMETER(Ego, startPosition), .start.real = 5, .unit = "m", .description = "Position at the start"},
    {PARAMETER(Ego, rampLength), .start.real = 100, .unit = "m", .description = "Where the ramp ends"},
    {PARAMETER(Ego, acceptedGap), .start.real = 8, .unit = "m", .description = "Least distance from a slot that it takes to another car's middle"},
    {PARAMETER(Ego, headway), .start.real = 8, .unit = "m", .description = "Distance that it keeps to the middle of the car ahead"},
    {PARAMETER(Ego, watchTime), .start.real = 0.4, .unit = "s", .description = "How long the traffic must be steady before it decides"},
};

static double gapTo(const Ego *ego, double other) {
    return hypot(fmax(0, fabs(other - ego->position) - CAR_LENGTH), fmax(0, fabs(LANE_WIDTH - ego->offset) - CAR_WIDTH));
}

static void measure(Ego *ego) {
    ego->gap = fmin(gapTo(ego, ego->leadPosition), gapTo(ego, ego->rearPosition));
}

static double nearestTo(const Ego *ego, double place) {
    return fmin(fabs(ego->leadPosition - place), fabs(ego->rearPosition - place));
}

static void setInitialState(void *state, double startTime) {
    (void) startTime;
    Ego *ego = state;
    ego->position = ego->slot = ego->startPosition;
    measure(ego);
}

/* Once the traffic is steady, it takes the slot ahead in the other lane if that is free, and else moves up the ramp. */
static void watch(Ego *ego, double dt) {
    bool steady = fabs(ego->leadSpeed) < STEADY && fabs(ego->rearSpeed) < STEADY;
    ego->watched = steady ? ego->watched + dt : 0;
    if (ego->watched > ego->watchTime && ego->slot + HOP < ego->rampLength) {
        ego->slot += HOP;
        ego->phase = nearestTo(ego, ego->slot) >= ego->acceptedGap ? CHANGING : ADVANCING;
        ego->watched = 0;
    }
}

/* Where to drive. Behind a car it minds the headway, and not who follows. */
static double decide(Ego *ego, double dt) {
    switch (ego->phase) {
        case WATCHING:
            watch(ego, dt);
            break;
        case ADVANCING:
            ego->phase = fabs(ego->slot - ego->position) < ARRIVED ? WATCHING : ADVANCING;
            break;
        case CHANGING:
            ego->lane = nearestTo(ego, ego->position) > CAR_LENGTH + 1 ? LANE_WIDTH : ego->lane;
            ego->phase = fabs(LANE_WIDTH - ego->offset) < ARRIVED ? FOLLOWING : CHANGING;
            break;
        case FOLLOWING: {
            double ahead = ego->rearPosition > ego->slot ? ego->rearPosition : ego->leadPosition;
            return ahead > ego->slot ? fmin(ego->slot, ahead - ego->headway) : ego->slot;
        }
    }
    return ego->slot;
}

static Outcome step(void *state, double time, double stepSize, Instance *instance) {
    (void) time, (void) instance;
    Ego *ego = state;
    double parts = ceil(stepSize / DRIVE_STEP), dt = stepSize / parts;
    for (double part = 0; part < parts; part++) {
        driveTo(decide(ego, dt), MAX_ACCELERATION, dt, &ego->position, &ego->speed, &ego->acceleration);
        driveTo(ego->lane, MAX_LATERAL_ACCELERATION, dt, &ego->offset, &ego->lateralSpeed, &ego->lateralAcceleration);
    }
    measure(ego);
    return OUTCOME_OK;
}

const Model model = {
    .name = "EgoCar",
    .description = "Car with a gap-acceptance and lane-change controller",
    .variables = variables,
    .variableCount = COUNT_OF(variables),
    .stateSize = sizeof(Ego),
    .stopTime = 60,
    .stepSize = 0.05,
    .setInitialState = setInitialState,
    .step = step,
};
