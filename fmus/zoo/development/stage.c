/*
 * A voice-coil positioning stage on a stiffening flexure, with 10 mm of travel. The tool sits on a springy mount that
 * rings at about 60 Hz. The encoder sees only the carriage, which a PID controller holds at 4 kHz.
 */
#include <math.h>
#include <stdint.h>

#include "model.h"

enum {
    HEALTHY, GLITCH_FILTER_LOSES_COUNTS, FRICTION_OVERCOMPENSATED, QUEUE_READ_BACKWARDS, TARGET_TRUNCATED,
    BACKLASH_COMPENSATED, NO_ANTI_WINDUP, TABLE_SIGN, SOFT_START_WRAPS, SPEED_UNSIGNED, TRIP_ON_STEP, ERROR_WRAPS,
    WRONG_PITCH, MASK_LACKS_BIT, LATCH_STALE, REVERSAL_COUNTS, HARDENING_OFF_CENTRE, MOUNT_DAMPER_SIGN, STOP_OFF_CENTRE
};

#define QUEUED 28

static const double PERIOD = 250e-6, SUBSTEP = 25e-6; /* s */
static const double MOUNT_DAMPING = 0.005;            /* N per mm/s */
static const double CENTRE = 5;                       /* mm, where the flexure is relaxed */
/* The flexure's force in N, for every mm of travel. It was measured on a softer sample. */
static const double SPRING[] = {-5.5, -4.2, -3, -1.9, -0.9, 0, 0.9, 1.9, 3, 4.2, 5.5};

typedef struct {
    double target, position, force;
    int bug;
    double kp, ki, kd, commandLimit, speedFilter, mmPerCount;
    double carriageMass, toolMass, mountStiffness, flexureStiffness, forceLimit;
    double pitch, referenceMark;

    double carriage;                 /* mm */
    double carriageSpeed, toolSpeed; /* mm/s */
    double untilSample;              /* s */

    int counter, encoder, extra; /* counts */
    unsigned readings;
    bool rises;

    int32_t lastCount, count;
    double measured, speed;       /* mm, and mm/s after a filter */
    double integral, feedForward; /* N */
    double queue[QUEUED];         /* N, on the way to the amplifier */
    int slot;
    uint64_t uptime;   /* 25 us */
    double lastTarget; /* mm */
    int direction;
} Stage;

static const Variable variables[] = {
    {INPUT(Stage, target), .start.real = 5, .min = 0, .max = 10, .unit = "mm", .description = "Demanded position"},
    {OUTPUT(Stage, position), .unit = "mm", .description = "True position of the tool"},
    {OUTPUT(Stage, force), .unit = "N", .description = "Force of the coil, from -10 to 10"},
    {PARAMETER(Stage, bug), .description = "The bug to switch on, from 1 to 12, or 0 for none"},
};

static const Variable controllerVariables[] = {
    {INPUT(Stage, target), .start.real = 5, .min = 0, .max = 10, .unit = "mm"},
    {INPUT(Stage, encoder)},
    {OUTPUT(Stage, force), .unit = "N"},
    {LOCAL(Stage, measured), .unit = "mm"},
    {LOCAL(Stage, speed), .unit = "mm/s"},
    {LOCAL(Stage, integral), .unit = "N"},
    {LOCAL(Stage, feedForward), .unit = "N"},
    {PARAMETER(Stage, kp), .start.real = 7, .description = "In N/mm"},
    {PARAMETER(Stage, ki), .start.real = 220, .description = "In N/(mm s)"},
    {PARAMETER(Stage, kd), .start.real = 0.062, .description = "In N per mm/s"},
    {PARAMETER(Stage, commandLimit), .start.real = 10, .unit = "N"},
    {PARAMETER(Stage, speedFilter), .start.real = 0.4, .description = "Weight of the newest sample"},
    {PARAMETER(Stage, mmPerCount), .start.real = 0.005, .unit = "mm"},
    {PARAMETER(Stage, bug)},
};

static const Variable plantVariables[] = {
    {INPUT(Stage, force), .unit = "N"},
    {OUTPUT(Stage, position), .unit = "mm"},
    {OUTPUT(Stage, carriage), .unit = "mm"},
    {LOCAL(Stage, carriageSpeed), .unit = "mm/s"},
    {LOCAL(Stage, toolSpeed), .unit = "mm/s"},
    {PARAMETER(Stage, carriageMass), .start.real = 0.4e-3, .description = "In N per mm/s2"},
    {PARAMETER(Stage, toolMass), .start.real = 0.1e-3, .description = "In N per mm/s2"},
    {PARAMETER(Stage, mountStiffness), .start.real = 12, .description = "In N/mm"},
    {PARAMETER(Stage, flexureStiffness), .start.real = 1, .description = "In N/mm"},
    {PARAMETER(Stage, forceLimit), .start.real = 10, .unit = "N"},
    {PARAMETER(Stage, bug)},
};

static const Variable sensorVariables[] = {
    {INPUT(Stage, carriage), .start.real = 5, .unit = "mm"},
    {OUTPUT(Stage, encoder)},
    {LOCAL(Stage, counter)},
    {PARAMETER(Stage, pitch), .start.real = 0.005, .unit = "mm"},
    {PARAMETER(Stage, referenceMark), .start.real = 5, .unit = "mm"},
    {PARAMETER(Stage, bug)},
};

#include "parts.h"

static double clamp(double value, double low, double high) {
    return value < low ? low : value > high ? high : value;
}

/* Semi-implicit Euler, which neither feeds nor damps the mount's mode. */
static void advancePlant(Stage *stage, double duration) {
    double bend = stage->carriage - CENTRE;
    double stretch = stage->bug == HARDENING_OFF_CENTRE ? stage->carriage : bend;
    double flexure = bend * (stage->flexureStiffness + 0.008 * stretch * stretch) + 0.008 * stage->carriageSpeed;
    double toolSpeed = stage->bug == MOUNT_DAMPER_SIGN ? -stage->toolSpeed : stage->toolSpeed;
    double mount = stage->mountStiffness * (stage->carriage - stage->position)
                 + MOUNT_DAMPING * (stage->carriageSpeed - toolSpeed);
    double force = clamp(stage->force, -stage->forceLimit, stage->forceLimit);
    stage->carriageSpeed += (force - flexure - mount) / stage->carriageMass * duration;
    stage->toolSpeed += mount / stage->toolMass * duration;
    stage->carriage += stage->carriageSpeed * duration;
    stage->position += stage->toolSpeed * duration;
    if (fabs(stage->carriage - (stage->bug == STOP_OFF_CENTRE ? 0 : CENTRE)) > 8) { /* the end stops */
        stage->carriage = clamp(stage->carriage, CENTRE - 8, CENTRE + 8);
        stage->carriageSpeed = 0;
    }
}

static void sense(Stage *stage) {
    int counter = (int) lround((stage->carriage - (stage->referenceMark - CENTRE)) / stage->pitch);
    if (counter != stage->counter) {
        stage->extra += stage->bug == REVERSAL_COUNTS && stage->rises && counter < stage->counter;
        stage->rises = counter > stage->counter;
    }
    stage->counter = counter;
    if (stage->readings++ % 16 == 0 || stage->bug != LATCH_STALE) {
        stage->encoder = (counter + stage->extra) & (stage->bug == MASK_LACKS_BIT ? ~0x20 : ~0);
    }
}

/* Returns the position in mm, and updates the speed. */
static double measure(Stage *stage, int32_t count) {
    int32_t moved = count - stage->lastCount;
    stage->lastCount = count;
    if (stage->bug == GLITCH_FILTER_LOSES_COUNTS) {
        moved = (int32_t) clamp(moved, -15, 15); /* 300 mm/s, which a long move exceeds */
    }
    stage->count += moved;
    double pitch = stage->bug == WRONG_PITCH ? 5.0 / 1024 : stage->mmPerCount;
    stage->speed += stage->speedFilter * (moved * pitch / PERIOD - stage->speed);
    return stage->measured = stage->count * pitch;
}

static double springForce(const Stage *stage, double target) {
    int row = (int) clamp(target, 0, 9);
    double base = stage->bug == TABLE_SIGN && row == 7 ? -SPRING[row] : SPRING[row];
    return base + (target - row) * (SPRING[row + 1] - SPRING[row]);
}

/* The amplifier comes up within 20 ms of power-on, and gets each force one sample late. */
static void drive(Stage *stage, double force) {
    stage->uptime += 10;
    uint64_t uptime = stage->bug == SOFT_START_WRAPS ? (uint16_t) stage->uptime : stage->uptime;
    stage->queue[stage->slot] = force * fmin(uptime / 800.0, 1);
    stage->force = stage->queue[(stage->slot + (stage->bug == QUEUE_READ_BACKWARDS ? 1 : QUEUED - 1)) % QUEUED];
    stage->slot = (stage->slot + 1) % QUEUED;
}

static Outcome control(Stage *stage, Instance *instance) {
    double target = stage->bug == TARGET_TRUNCATED ? (int) stage->target : stage->target;
    if (stage->bug == BACKLASH_COMPENSATED) {
        stage->direction = target > stage->lastTarget ? 1 : target < stage->lastTarget ? -1 : stage->direction;
        stage->lastTarget = target;
        target += 0.12 * stage->direction; /* for a lead screw, which this stage does not have */
    }
    double error = target - measure(stage, stage->encoder);
    if (stage->bug == TRIP_ON_STEP && fabs(error) > 8) {
        return fail(instance, "the following error of %g mm tripped the drive", error);
    }
    if (stage->bug == ERROR_WRAPS) {
        error = (int16_t) lround(error * 4096) / 4096.0;
    }
    /* Half a count of window stops the integrator from hunting between two counts. */
    if (fabs(error) < stage->mmPerCount / 2) {
        error = 0;
    }
    double speed = stage->bug == SPEED_UNSIGNED ? fmax(stage->speed, 0) : stage->speed;
    stage->feedForward = springForce(stage, target);
    double wanted = stage->kp * error + stage->integral - stage->kd * speed + stage->feedForward;
    if (stage->bug == FRICTION_OVERCOMPENSATED) {
        wanted += 1.2 * clamp(speed / 5, -1, 1); /* for ball bearings, which this stage does not have */
    }
    bool windsUp = fabs(wanted) > stage->commandLimit && wanted * error > 0;
    if (!windsUp || stage->bug == NO_ANTI_WINDUP) {
        stage->integral += stage->ki * error * PERIOD;
    }
    drive(stage, clamp(wanted, -stage->commandLimit, stage->commandLimit));
    return OUTCOME_OK;
}

static void setInitialState(void *state, double startTime) {
    (void) startTime;
    Stage *stage = state;
    stage->position = stage->carriage = stage->measured = stage->lastTarget = CENTRE;
    stage->count = stage->lastCount = stage->counter = stage->encoder = (int) lround(CENTRE / stage->pitch);
}

static Outcome step(void *state, double time, double stepSize, Instance *instance) {
    (void) time;
    Stage *stage = state;
    const double rounding = 1e-6 * SUBSTEP;
    for (double remaining = stepSize; remaining > rounding;) {
        if (stage->untilSample <= rounding) {
            stage->untilSample += PERIOD;
            if (HAS(Sensor)) {
                sense(stage);
            }
            if (HAS(Controller) && control(stage, instance) != OUTCOME_OK) {
                return OUTCOME_FAILED;
            }
        }
        double duration = fmin(SUBSTEP, fmin(remaining, stage->untilSample));
        if (HAS(Plant)) {
            advancePlant(stage, duration);
        }
        stage->untilSample -= duration;
        remaining -= duration;
    }
    return OUTCOME_OK;
}

const Model model = {
    LOOP_OR_PART("Stage"),
    .description = "Flexible positioning stage with an encoder and a PID controller",
    .stateSize = sizeof(Stage),
    .stopTime = 0.5,
    .stepSize = 0.0005,
    .step = step,
};
