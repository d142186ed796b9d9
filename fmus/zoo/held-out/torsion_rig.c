/*
 * Torsion test rig whose motor twists a stiffening specimen.
 * Rotor and specimen ring at about 10 Hz. A PID controller holds the torque and adds some damping.
 */
#include <math.h>
#include <stdint.h>

#include "model.h"

#define PERIOD 0.001 /* s, of the controller */
#define SUBSTEPS 10

typedef struct {
    int bug;
    double kp, ki, kd, feedForward, torqueLimit, unwinding, torquePerVolt;
    double motorLag, damping, inertia, stiffness, hardening;
    double noiseLevel, countsPerTorque, voltsPerTorque;
    double target;
    double torque, command;
    double twist, speed, motor, measured, previous, rate, integral, setpoint, zero, history[32];
    double pending; /* s, not yet simulated */
    uint32_t seed, substeps, samples;
    double load, voltage; /* N m, V */
} Loop;

static const Variable variables[] = {
    {PARAMETER(Loop, bug), .description = "0 is healthy; 1 to 12 switch one bug on"},
    {INPUT(Loop, target), .start.real = 40, .min = -200, .max = 200, .unit = "N.m"},
    {OUTPUT(Loop, torque), .unit = "N.m"},
    {OUTPUT(Loop, command), .unit = "N.m"},
};

static const Variable controllerVariables[] = {
    {INPUT(Loop, target), .start.real = 40, .min = -200, .max = 200, .unit = "N.m"},
    {INPUT(Loop, voltage), .start.real = 0, .unit = "V"},
    {OUTPUT(Loop, command), .unit = "N.m"},
    {LOCAL(Loop, measured), .unit = "N.m"},
    {LOCAL(Loop, rate)},
    {LOCAL(Loop, integral), .unit = "N.m"},
    {PARAMETER(Loop, kp), .start.real = 0.3},
    {PARAMETER(Loop, ki), .start.real = 11, .description = "In 1/s"},
    {PARAMETER(Loop, kd), .start.real = 0.0065, .unit = "s"},
    {PARAMETER(Loop, feedForward), .start.real = 0.5},
    {PARAMETER(Loop, torqueLimit), .start.real = 235, .unit = "N.m"},
    {PARAMETER(Loop, unwinding), .start.real = 40, .description = "In 1/s"},
    {PARAMETER(Loop, torquePerVolt), .start.real = 32},
    {PARAMETER(Loop, bug)},
};

static const Variable plantVariables[] = {
    {INPUT(Loop, command), .start.real = 0, .unit = "N.m"},
    {INPUT(Loop, load), .start.real = 0, .min = -40, .max = 40, .unit = "N.m", .description = "Acts on the rotor"},
    {OUTPUT(Loop, torque), .unit = "N.m"},
    {LOCAL(Loop, twist), .unit = "rad"},
    {LOCAL(Loop, speed), .unit = "rad/s"},
    {PARAMETER(Loop, motorLag), .start.real = 0.001, .unit = "s"},
    {PARAMETER(Loop, damping), .start.real = 2},
    {PARAMETER(Loop, inertia), .start.real = 0.25, .unit = "kg.m2"},
    {PARAMETER(Loop, stiffness), .start.real = 900},
    {PARAMETER(Loop, hardening), .start.real = 1500},
    {PARAMETER(Loop, bug)},
};

static const Variable sensorVariables[] = {
    {INPUT(Loop, torque), .start.real = 0, .unit = "N.m"},
    {OUTPUT(Loop, voltage), .unit = "V"},
    {PARAMETER(Loop, noiseLevel), .start.real = 0.15, .unit = "N.m"},
    {PARAMETER(Loop, countsPerTorque), .start.real = 180},
    {PARAMETER(Loop, voltsPerTorque), .start.real = 0.03125},
    {PARAMETER(Loop, bug)},
};

#include "parts.h"

static double clamp(double x, double low, double high) {
    return x < low ? low : x > high ? high : x;
}

/* Uniform in [-1, 1). */
static double noise(Loop *s) {
    s->seed = s->seed * 1664525u + 1013904223u;
    return s->seed / 2147483648.0 - 1;
}

static void advancePlant(Loop *s, double h) {
    /* Bug 13 holds the peak current against the drive's limit for the RMS current. */
    double demand = s->bug == 13 ? clamp(s->command, -250 / sqrt(2), 250 / sqrt(2)) : s->command;
    s->motor += h * (demand - s->motor) / s->motorLag;
    double friction = s->damping * (s->bug == 14 ? fabs(s->speed) : s->speed);
    s->speed += h * (s->motor + s->load - s->torque - friction) / s->inertia;
    s->twist += h * s->speed;
    /* Bug 15 takes the play of the coupling, 0.02 degrees, in rad. */
    double twist = s->bug == 15 ? s->twist - clamp(s->twist, -0.02, 0.02) : s->twist;
    s->torque = s->stiffness * twist + s->hardening * twist * twist * (s->bug == 16 ? 1 : twist);
}

static void sense(Loop *s) {
    double value = s->torque + s->noiseLevel * noise(s);
    /* The upper range of the amplifier starts at 110 N m and has its own zero. */
    if (s->bug == 1 && value > 110) value -= 12;
    long counts = lround(value * s->countsPerTorque);
    double torque = (s->bug == 2 ? (int16_t) counts : counts) / s->countsPerTorque;
    if (s->bug == 3 && counts < 0) torque *= 0.94;
    /* Peak tracking is meant for the report only. */
    if (s->bug == 4 && fabs(value) > 170) s->zero = 0.06 * value;
    s->voltage = (torque - s->zero) * s->voltsPerTorque;
}

static void control(Loop *s) {
    s->measured = s->voltage * s->torquePerVolt;
    s->rate += 0.5 * ((s->measured - s->previous) / PERIOD - s->rate);
    s->previous = s->measured;
    s->history[s->samples % 32] = s->rate;
    double rate = s->history[(s->samples + (s->bug == 5 ? 1 : 0)) % 32];
    s->setpoint = s->bug == 6 ? (int) (s->target / 16) * 16 : s->target;
    double error = s->setpoint - s->measured;
    if (s->bug == 7 && fabs(error) < 10) error = 0;
    if (s->bug == 12) error += 1.5 * s->samples * PERIOD; /* creep allowance, never bounded */
    double ki = s->ki;
    if (s->bug == 8 && error < 0) ki *= 0.25;
    /* The soft start reduces the torque for the first 50 ms. */
    uint32_t age = s->bug == 9 ? s->samples % 4096 : s->samples;
    double limit = age < 50 ? 60 : s->torqueLimit;
    double raw = s->integral + s->feedForward * s->setpoint + s->kp * error - s->kd * rate;
    if (s->bug == 10) raw += 0.02 * s->setpoint * s->measured / fabs(s->setpoint);
    s->command = clamp(raw, -limit, limit);
    s->integral += PERIOD * (ki * error + s->unwinding * (s->command - raw));
    if (s->bug == 11) s->integral -= PERIOD * 1.3 * s->integral;
}

static void setInitialState(void *state, double startTime) {
    (void) startTime;
    Loop *s = state;
    s->seed = 1900;
    s->command = 0;
}

static Outcome step(void *state, double time, double stepSize, Instance *instance) {
    (void) time;
    Loop *s = state;
    const double h = PERIOD / SUBSTEPS;
    for (s->pending += stepSize; s->pending > h / 2; s->pending -= h) {
        if (s->substeps++ % SUBSTEPS == 0) {
            if (HAS(Sensor)) sense(s);
            if (HAS(Controller)) control(s);
            s->samples++;
        }
        if (HAS(Plant)) advancePlant(s, h);
    }
    return isfinite(s->torque + s->command) ? OUTCOME_OK
        : fail(instance, "the state is not finite");
}

const Model model = {
    LOOP_OR_PART("TorsionRig"),
    .description = "Torsion test rig whose motor twists a stiffening specimen",
    .stateSize = sizeof(Loop),
    .stopTime = 2,
    .stepSize = 0.001,
    .step = step,
};
