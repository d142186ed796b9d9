/*
 * A two-link arm in a vertical plane, whose joints are coupled by inertia and gravity. Each has a geared motor, a
 * resolver and a PID controller with gravity feed-forward. Angles are in rad inside; 0 is level and stretched.
 */
#include <math.h>

#include "model.h"

enum {
    HEALTHY, LIMIT_OF_OTHER_JOINT, ATAN_FOR_ATAN2, STALL_TIMER_KEPT, INTEGRAL_SHARED, CABLE_IGNORED, HOME_MISPLACED,
    GRAVITY_TABLE_ENDS, RESET_ON_TARGET, STALE_PERIOD, WINDOW_IN_RAD, QUEUE_FILLS, FOLDED_GAINS_LATCH,
    SIGN_LOST, SINE_SCALE, MULTIPLEXER_UNSETTLED, FOREARM_ANGLE_RELATIVE, LOAD_SIGN, STOPS_OF_OTHER_JOINT
};
enum { SHOULDER, ELBOW, JOINTS };

#define DEG (PI / 180)
#define QUEUED 256

static const double PERIOD = 0.005, SUBSTEP = 0.001;                       /* s */
static const double TORQUE_LIMIT[] = {48, 18};                             /* N m */
static const double STOPS[][2] = {{-85 * DEG, 85 * DEG}, {-25 * DEG, 145 * DEG}};
/* The elbow's resolver is driven by a cable over the shoulder, and picks up this share of its angle. */
static const double CABLE = 0.04;

typedef struct {
    double measured, speed, target, setpoint, integral, stalled;
    double queue[QUEUED];
} Servo;

typedef struct {
    double shoulderTarget, elbowTarget, load, shoulder, elbow, shoulderTorque, elbowTorque;
    int bug;
    double kp[JOINTS], ki[JOINTS], kd[JOINTS]; /* N m per rad, rad s and rad/s */
    double setpointLag;
    double drag[JOINTS]; /* N m s */
    double upperArmMoment, forearmMoment, inertia;
    double cableShare, resolution;

    double angle[JOINTS], speed[JOINTS], torque[JOINTS];
    double rotor[JOINTS], reading[JOINTS];
    double untilSample; /* s */

    Servo servo[JOINTS];
    double homeShift;
    unsigned samples, written, read;
    bool folded;
} Arm;

static const Variable variables[] = {
    {INPUT(Arm, shoulderTarget), .min = -60, .max = 60, .unit = "deg", .description = "Demanded shoulder angle"},
    {INPUT(Arm, elbowTarget), .start.real = 45, .min = 0, .max = 120, .unit = "deg",
     .description = "Demanded elbow angle"},
    {INPUT(Arm, load), .start.real = 4, .min = 0, .max = 8, .unit = "N", .description = "Downward pull on the hand"},
    {OUTPUT(Arm, shoulder), .unit = "deg", .description = "True shoulder angle"},
    {OUTPUT(Arm, elbow), .unit = "deg", .description = "True elbow angle"},
    {OUTPUT(Arm, shoulderTorque), .unit = "N.m", .description = "Shoulder torque, from -48 to 48"},
    {OUTPUT(Arm, elbowTorque), .unit = "N.m", .description = "Elbow torque, from -18 to 18"},
    {PARAMETER(Arm, bug), .description = "The bug to switch on, from 1 to 12, or 0 for none"},
};

static const Variable controllerVariables[] = {
    {INPUT(Arm, shoulderTarget), .min = -60, .max = 60, .unit = "deg"},
    {INPUT(Arm, elbowTarget), .start.real = 45, .min = 0, .max = 120, .unit = "deg"},
    {VARIABLE(Arm, reading[SHOULDER], "shoulderReading", CAUSALITY_INPUT), .unit = "rad"},
    {VARIABLE(Arm, reading[ELBOW], "elbowReading", CAUSALITY_INPUT), .unit = "rad"},
    {OUTPUT(Arm, shoulderTorque), .unit = "N.m"},
    {OUTPUT(Arm, elbowTorque), .unit = "N.m"},
    {VARIABLE(Arm, servo[SHOULDER].setpoint, "shoulderSetpoint", CAUSALITY_LOCAL), .unit = "rad"},
    {VARIABLE(Arm, servo[ELBOW].setpoint, "elbowSetpoint", CAUSALITY_LOCAL), .unit = "rad"},
    {VARIABLE(Arm, servo[SHOULDER].integral, "shoulderIntegral", CAUSALITY_LOCAL), .unit = "N.m"},
    {VARIABLE(Arm, servo[ELBOW].integral, "elbowIntegral", CAUSALITY_LOCAL), .unit = "N.m"},
    {LOCAL(Arm, folded)},
    {VARIABLE(Arm, kp[SHOULDER], "shoulderKp", CAUSALITY_PARAMETER), .start.real = 120},
    {VARIABLE(Arm, ki[SHOULDER], "shoulderKi", CAUSALITY_PARAMETER), .start.real = 90},
    {VARIABLE(Arm, kd[SHOULDER], "shoulderKd", CAUSALITY_PARAMETER), .start.real = 14},
    {VARIABLE(Arm, kp[ELBOW], "elbowKp", CAUSALITY_PARAMETER), .start.real = 40},
    {VARIABLE(Arm, ki[ELBOW], "elbowKi", CAUSALITY_PARAMETER), .start.real = 30},
    {VARIABLE(Arm, kd[ELBOW], "elbowKd", CAUSALITY_PARAMETER), .start.real = 3},
    {PARAMETER(Arm, setpointLag), .start.real = 0.4, .unit = "s"},
    {PARAMETER(Arm, bug)},
};

static const Variable plantVariables[] = {
    {VARIABLE(Arm, torque[SHOULDER], "shoulderTorque", CAUSALITY_INPUT), .unit = "N.m"},
    {VARIABLE(Arm, torque[ELBOW], "elbowTorque", CAUSALITY_INPUT), .unit = "N.m"},
    {INPUT(Arm, load), .start.real = 4, .min = 0, .max = 8, .unit = "N"},
    {OUTPUT(Arm, shoulder), .unit = "deg"},
    {OUTPUT(Arm, elbow), .unit = "deg"},
    {VARIABLE(Arm, speed[SHOULDER], "shoulderSpeed", CAUSALITY_LOCAL), .unit = "rad/s"},
    {VARIABLE(Arm, speed[ELBOW], "elbowSpeed", CAUSALITY_LOCAL), .unit = "rad/s"},
    {VARIABLE(Arm, drag[SHOULDER], "shoulderDrag", CAUSALITY_PARAMETER), .start.real = 20},
    {VARIABLE(Arm, drag[ELBOW], "elbowDrag", CAUSALITY_PARAMETER), .start.real = 8},
    {PARAMETER(Arm, upperArmMoment), .start.real = 20, .unit = "N.m"},
    {PARAMETER(Arm, forearmMoment), .start.real = 8, .unit = "N.m"},
    {PARAMETER(Arm, inertia), .start.real = 3, .unit = "kg.m2"},
    {PARAMETER(Arm, bug)},
};

static const Variable sensorVariables[] = {
    {VARIABLE(Arm, angle[SHOULDER], "shoulder", CAUSALITY_INPUT), .unit = "rad"},
    {VARIABLE(Arm, angle[ELBOW], "elbow", CAUSALITY_INPUT), .unit = "rad"},
    {VARIABLE(Arm, reading[SHOULDER], "shoulderReading", CAUSALITY_OUTPUT), .unit = "rad"},
    {VARIABLE(Arm, reading[ELBOW], "elbowReading", CAUSALITY_OUTPUT), .unit = "rad"},
    {VARIABLE(Arm, rotor[ELBOW], "elbowRotor", CAUSALITY_LOCAL), .unit = "rad"},
    {PARAMETER(Arm, cableShare), .start.real = 0.04},
    {PARAMETER(Arm, resolution), .start.real = 0.01, .unit = "deg"},
    {PARAMETER(Arm, bug)},
};

#include "parts.h"

static double clamp(double value, double low, double high) {
    return value < low ? low : value > high ? high : value;
}

/* Both links are 0.5 m long. */
static void advancePlant(Arm *arm, double duration) {
    const double *q = arm->angle, *w = arm->speed;
    double m11 = arm->inertia + 1.2 * cos(q[1]), m12 = 0.8 + 0.6 * cos(q[1]), m22 = 0.8, whirl = 0.6 * sin(q[1]);
    double slope = arm->bug == FOREARM_ANGLE_RELATIVE ? q[1] : q[0] + q[1];
    double forearm = (arm->forearmMoment + 0.5 * arm->load) * cos(slope);
    double upperArm = (arm->upperArmMoment + (arm->bug == LOAD_SIGN ? -0.5 : 0.5) * arm->load) * cos(q[0]);
    double torque[JOINTS];
    for (int j = 0; j < JOINTS; j++) {
        torque[j] = clamp(arm->torque[j], -TORQUE_LIMIT[j], TORQUE_LIMIT[j]);
    }
    double net1 = torque[0] - arm->drag[0] * w[0] - upperArm - forearm + whirl * w[1] * (2 * w[0] + w[1]);
    double net2 = torque[1] - arm->drag[1] * w[1] - forearm - whirl * w[0] * w[0];
    double determinant = m11 * m22 - m12 * m12;
    double acceleration[] = {(m22 * net1 - m12 * net2) / determinant, (m11 * net2 - m12 * net1) / determinant};
    for (int j = 0; j < JOINTS; j++) {
        arm->speed[j] += acceleration[j] * duration;
        double free = arm->angle[j] + arm->speed[j] * duration;
        const double *stops = STOPS[arm->bug == STOPS_OF_OTHER_JOINT ? SHOULDER : j];
        arm->angle[j] = clamp(free, stops[0], stops[1]);
        arm->speed[j] = arm->angle[j] == free ? arm->speed[j] : 0;
    }
}

static void sense(Arm *arm, int joint) {
    arm->rotor[joint] = arm->angle[joint] + (joint == ELBOW ? arm->cableShare * arm->angle[SHOULDER] : 0);
    double sine = sin(arm->rotor[joint]) * (arm->bug == SINE_SCALE ? 4096.0 / 3600 : 1);
    double cosine = cos(arm->rotor[joint]);
    double angle = arm->bug == ATAN_FOR_ATAN2 ? atan(sine / cosine)
                 : arm->bug == SIGN_LOST ? acos(cosine) : atan2(sine, cosine);
    if (arm->bug == MULTIPLEXER_UNSETTLED && joint == SHOULDER) {
        angle += 0.03 * (arm->reading[ELBOW] - angle);
    }
    arm->reading[joint] = round(angle / (arm->resolution * DEG)) * arm->resolution * DEG;
}

static void measure(Arm *arm, double shoulder, double elbow) {
    if (arm->bug == HOME_MISPLACED && shoulder < -48 * DEG) {
        arm->homeShift = (-45 - -48) * DEG; /* The home switch is at -48 deg, and on record at -45 deg. */
    }
    double angles[] = {shoulder + arm->homeShift, elbow - (arm->bug == CABLE_IGNORED ? 0 : CABLE * shoulder)};
    for (int j = 0; j < JOINTS; j++) {
        Servo *servo = &arm->servo[j];
        servo->speed += 0.3 * ((angles[j] - servo->measured) / PERIOD - servo->speed);
        servo->measured = angles[j];
    }
}

/* Targets arrive through a queue. The faulty reader loses every fiftieth turn and never catches up. */
static void receiveTargets(Arm *arm) {
    if (arm->written - arm->read < QUEUED) {
        arm->servo[SHOULDER].queue[arm->written % QUEUED] = arm->shoulderTarget * DEG;
        arm->servo[ELBOW].queue[arm->written++ % QUEUED] = arm->elbowTarget * DEG;
    }
    bool reads = ++arm->samples % 50 != 0 || arm->bug != QUEUE_FILLS;
    for (int j = 0; j < JOINTS; j++) {
        Servo *servo = &arm->servo[j];
        double target = reads ? servo->queue[arm->read % QUEUED] : servo->target;
        if (arm->bug == RESET_ON_TARGET && target != servo->target) {
            servo->integral = 0;
        }
        if (arm->bug != WINDOW_IN_RAD || fabs(target - servo->target) > 0.05) { /* meant as deg */
            servo->target = target;
        }
        servo->setpoint += (servo->target - servo->setpoint) * PERIOD / arm->setpointLag;
    }
    arm->read += reads;
}

static Outcome control(Arm *arm, double shoulder, double elbow, Instance *instance) {
    measure(arm, shoulder, elbow);
    receiveTargets(arm);
    /* The feed-forward knows nothing of the load, and its masses are a tenth too small. */
    double lift = arm->servo[SHOULDER].setpoint, forearm = 7.2 * cos(lift + arm->servo[ELBOW].setpoint);
    double upperArm = arm->bug == GRAVITY_TABLE_ENDS && lift > 32 * DEG ? 0 : 18 * cos(lift);
    double gravity[] = {upperArm + forearm, forearm};
    /* A softer shoulder spares the arm when it is folded against itself. The faulty test is early and latches. */
    double bend = arm->servo[ELBOW].measured;
    arm->folded = arm->bug == FOLDED_GAINS_LATCH ? arm->folded || bend > 105 * DEG : bend > 140 * DEG;

    for (int j = 0; j < JOINTS; j++) {
        Servo *servo = &arm->servo[j];
        double *integral = arm->bug == INTEGRAL_SHARED ? &arm->servo[SHOULDER].integral : &servo->integral;
        double error = (servo->setpoint - servo->measured) * (arm->folded && j == SHOULDER ? 0.4 : 1);
        double wanted = arm->kp[j] * error + *integral - arm->kd[j] * servo->speed + gravity[j];
        double limit = TORQUE_LIMIT[arm->bug == LIMIT_OF_OTHER_JOINT ? SHOULDER : j];
        if (fabs(wanted) < limit || wanted * error < 0) {
            *integral += arm->ki[j] * error * (arm->bug == STALE_PERIOD && j == ELBOW ? 0.1 : PERIOD);
        }
        arm->torque[j] = clamp(wanted, -TORQUE_LIMIT[j], TORQUE_LIMIT[j]);
        if (arm->bug == STALL_TIMER_KEPT && arm->torque[j] != wanted && (servo->stalled += PERIOD) > 5) {
            return fail(instance, "joint %d has been at its torque limit for 5 s", j + 1);
        }
    }
    return OUTCOME_OK;
}

static void publishOutputs(Arm *arm) {
    arm->shoulder = arm->angle[SHOULDER] / DEG;
    arm->elbow = arm->angle[ELBOW] / DEG;
    arm->shoulderTorque = arm->torque[SHOULDER];
    arm->elbowTorque = arm->torque[ELBOW];
}

static void setInitialState(void *state, double startTime) {
    (void) startTime;
    Arm *arm = state;
    arm->angle[ELBOW] = 30 * DEG;
    arm->servo[ELBOW].measured = arm->servo[ELBOW].target = arm->servo[ELBOW].setpoint = arm->angle[ELBOW];
    arm->rotor[ELBOW] = arm->reading[ELBOW] = arm->angle[ELBOW];
    publishOutputs(arm);
}

static Outcome step(void *state, double time, double stepSize, Instance *instance) {
    (void) time;
    Arm *arm = state;
    const double rounding = 1e-6 * SUBSTEP;
    for (double remaining = stepSize; remaining > rounding;) {
        if (arm->untilSample <= rounding) {
            arm->untilSample += PERIOD;
            if (HAS(Sensor)) {
                sense(arm, SHOULDER);
                sense(arm, ELBOW);
            }
            if (HAS(Controller) && control(arm, arm->reading[SHOULDER], arm->reading[ELBOW], instance) != OUTCOME_OK) {
                return OUTCOME_FAILED;
            }
        }
        double duration = fmin(SUBSTEP, fmin(remaining, arm->untilSample));
        if (HAS(Plant)) {
            advancePlant(arm, duration);
        }
        arm->untilSample -= duration;
        remaining -= duration;
    }
    publishOutputs(arm);
    return OUTCOME_OK;
}

const Model model = {
    LOOP_OR_PART("Arm"),
    .description = "Two-link arm with a PID controller on each joint",
    .stateSize = sizeof(Arm),
    .stopTime = 10,
    .stepSize = 0.01,
    .step = step,
};
