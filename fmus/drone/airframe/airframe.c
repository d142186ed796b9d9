/*
 * The body, motors and sensors of a Crazyflie 2.1 quadcopter with a flow deck. The equations are those of the
 * simulator by Mandrioli et al., oddities included. The world's z axis points up.
 */
#include "crazyflie.h"

static const double MASS = 0.031;                          /* kg */
static const double ARM = 0.046;                           /* m */
static const double LIFT = 2.2e-8;                         /* N per (rad/s)^2 of a rotor */
static const double ROTOR_DRAG = 2e-9;                     /* N m per (rad/s)^2 */
static const double TOP_ROTOR_SPEED = 2500;                /* rad/s */
static const Vector INERTIA = {1.66e-5, 1.66e-5, 2.93e-5}; /* kg m^2 */
static const Vector DRAG = {0.92e-6, 0.91e-6, 1.03e-6};    /* kg/s */

static const double GROUND_CLEARANCE = 0.001;              /* m */
static const double LONGEST_SUBSTEP = 0.001;               /* s */
static const double LOWEST_FLOW_HEIGHT = 0.01;             /* m */
static const double HALF_CONE = 7.5 / DEGREES_PER_RAD;     /* rad, of the range sensor */

/* The continuous state, or its rate of change. */
typedef struct {
    Vector position; /* m, in the world */
    Vector velocity; /* m/s, in the world */
    Quaternion attitude;
    Vector spin;     /* rad/s, in the body */
} Motion;

/* What stays constant over a sub-step, as accelerations. */
typedef struct {
    double thrust;  /* m/s^2 */
    double gravity; /* m/s^2 */
    Vector torque;  /* rad/s^2 */
} Load;

typedef struct {
    double pwm1, pwm2, pwm3, pwm4;
    Motion motion;
    Vector acceleration;
    double range, flowX, flowY;
} Airframe;

#define MOTOR(member, place) {INPUT(Airframe, member), .description = "Duty of the " place " motor, from 0 to 65535"}
#define READING(name, member) VARIABLE(Airframe, member, name, CAUSALITY_OUTPUT)

static const Variable variables[] = {
    MOTOR(pwm1, "front right"),
    MOTOR(pwm2, "rear right"),
    MOTOR(pwm3, "rear left"),
    MOTOR(pwm4, "front left"),
    {READING("x", motion.position.x), .unit = "m", .description = "True position, forward at the start"},
    {READING("y", motion.position.y), .unit = "m", .description = "True position, to the left at the start"},
    {READING("z", motion.position.z), .unit = "m", .description = "True height"},
    {READING("vx", motion.velocity.x), .unit = "m/s", .description = "True velocity along x"},
    {READING("vy", motion.velocity.y), .unit = "m/s", .description = "True velocity along y"},
    {READING("vz", motion.velocity.z), .unit = "m/s", .description = "True velocity along z"},
    {READING("qw", motion.attitude.w), .description = "True attitude quaternion, body to world: scalar part"},
    {READING("qx", motion.attitude.x), .description = "True attitude quaternion: x part"},
    {READING("qy", motion.attitude.y), .description = "True attitude quaternion: y part"},
    {READING("qz", motion.attitude.z), .description = "True attitude quaternion: z part"},
    {READING("gyroX", motion.spin.x), .unit = "rad/s", .description = "Gyro, about the body's x axis"},
    {READING("gyroY", motion.spin.y), .unit = "rad/s", .description = "Gyro, about the body's y axis"},
    {READING("gyroZ", motion.spin.z), .unit = "rad/s", .description = "Gyro, about the body's z axis"},
    {READING("accX", acceleration.x), .unit = "m/s2", .description = "Accelerometer, x axis"},
    {READING("accY", acceleration.y), .unit = "m/s2", .description = "Accelerometer, y axis"},
    {READING("accZ", acceleration.z), .unit = "m/s2", .description = "Accelerometer, z axis"},
    {OUTPUT(Airframe, range), .unit = "m", .description = "Distance that the range sensor sees to the ground"},
    {OUTPUT(Airframe, flowX), .description = "Optical flow along x, in pixels per frame"},
    {OUTPUT(Airframe, flowY), .description = "Optical flow along y, in pixels per frame"},
};

/* In (rad/s)^2. The motors have no lag: this solves the fitted thrust curve for the speed. */
static inline double rotorSpeedSquared(double pwm) {
    const double quadratic = 9.78e-8, vertex = 1.97e-7 / (2 * quadratic);
    double duty = clamp(pwm, 0, FULL_DUTY) * (1 / FULL_DUTY);
    double speed = vertex + sqrt(vertex * vertex + duty * (0.35 + 0.26 * duty) * (1 / quadratic));
    return speed > TOP_ROTOR_SPEED ? TOP_ROTOR_SPEED * TOP_ROTOR_SPEED : speed * speed;
}

static Load loadOf(const Airframe *airframe) {
    const double lever = LIFT * ARM / sqrt(2);
    double s1 = rotorSpeedSquared(airframe->pwm1), s2 = rotorSpeedSquared(airframe->pwm2);
    double s3 = rotorSpeedSquared(airframe->pwm3), s4 = rotorSpeedSquared(airframe->pwm4);
    return (Load) {
        .thrust = LIFT / MASS * (s1 + s2 + s3 + s4),
        .gravity = airframe->motion.position.z < GROUND_CLEARANCE ? 0 : GRAVITY,
        .torque = {lever / INERTIA.x * ((s3 + s4) - (s1 + s2)), lever / INERTIA.y * ((s2 + s3) - (s1 + s4)),
                   ROTOR_DRAG / INERTIA.z * ((s2 + s4) - (s1 + s3))},
    };
}

/* The body's z axis in the world. */
static inline Vector upOf(Quaternion q) {
    return (Vector) {2 * (q.x * q.z + q.w * q.y), 2 * (q.y * q.z - q.w * q.x), 1 - 2 * (q.x * q.x + q.y * q.y)};
}

static inline Vector accelerationOf(Load load, Vector up, Vector velocity) {
    return (Vector) {load.thrust * up.x - DRAG.x / MASS * velocity.x, load.thrust * up.y - DRAG.y / MASS * velocity.y,
                     load.thrust * up.z - DRAG.z / MASS * velocity.z - load.gravity};
}

static inline Motion rateOf(Load load, Motion motion) {
    Vector w = motion.spin;
    return (Motion) {
        .position = motion.velocity,
        .velocity = accelerationOf(load, upOf(motion.attitude), motion.velocity),
        .attitude = product(motion.attitude, (Quaternion) {0, w.x / 2, w.y / 2, w.z / 2}),
        .spin = {load.torque.x - (INERTIA.z - INERTIA.y) / INERTIA.x * w.y * w.z,
                 load.torque.y - (INERTIA.x - INERTIA.z) / INERTIA.y * w.z * w.x,
                 load.torque.z - (INERTIA.y - INERTIA.x) / INERTIA.z * w.x * w.y},
    };
}

static inline Motion advanced(Motion base, double duration, Motion rate) {
    Quaternion q = base.attitude, dq = rate.attitude;
    return (Motion) {plusScaled(base.position, duration, rate.position),
                     plusScaled(base.velocity, duration, rate.velocity),
                     {q.w + duration * dq.w, q.x + duration * dq.x, q.y + duration * dq.y, q.z + duration * dq.z},
                     plusScaled(base.spin, duration, rate.spin)};
}

/* One RK4 step. The ground stops the position but not the velocity, so the drone lifts off with a jump. */
static Motion integrate(Load load, Motion start, double duration) {
    static const double weights[] = {1.0 / 6, 1.0 / 3, 1.0 / 3, 1.0 / 6}, nextProbes[] = {0.5, 0.5, 1, 0};
    Motion probe = start, end = start;
    for (size_t stage = 0; stage < COUNT_OF(weights); stage++) {
        Motion rate = rateOf(load, probe);
        end = advanced(end, weights[stage] * duration, rate);
        probe = advanced(start, nextProbes[stage] * duration, rate);
    }
    end.attitude = normalised(end.attitude);
    if (end.position.z < GROUND_CLEARANCE) {
        end.position.z = 0;
    }
    return end;
}

/* The cosine of the angle between the vertical and the nearest ray of the range sensor's cone. */
static double nearestRayCosine(double tiltCosine) {
    return tiltCosine >= cos(HALF_CONE)
        ? 1 : tiltCosine * cos(HALF_CONE) + sqrt(1 - tiltCosine * tiltCosine) * sin(HALF_CONE);
}

/* Returns false if the range sensor no longer faces the ground. */
static bool readSensors(Airframe *airframe, Load load) {
    const Motion *motion = &airframe->motion;
    Vector up = upOf(motion->attitude);
    /* As in the original, this mixes the world's frame with the body's. */
    airframe->acceleration = plusScaled(accelerationOf(load, up, motion->velocity), GRAVITY, up);
    double perHeight = up.z / clamp(motion->position.z, LOWEST_FLOW_HEIGHT, INFINITY);
    airframe->flowX = FLOW_GAIN * (motion->velocity.x * perHeight - FLOW_ROTATION_FACTOR * motion->spin.y);
    airframe->flowY = FLOW_GAIN * (motion->velocity.y * perHeight + FLOW_ROTATION_FACTOR * motion->spin.x);
    double rayCosine = nearestRayCosine(up.z);
    airframe->range = motion->position.z / rayCosine;
    return rayCosine > 0;
}

static void setInitialState(void *state, double startTime) {
    (void) startTime;
    Airframe *airframe = state;
    airframe->motion = (Motion) {.attitude.w = 1};
    readSensors(airframe, (Load) {0});
}

static Outcome step(void *state, double time, double stepSize, Instance *instance) {
    (void) time;
    Airframe *airframe = state;
    if (!isfinite(airframe->pwm1 + airframe->pwm2 + airframe->pwm3 + airframe->pwm4)) {
        return fail(instance, "the motor duties must be finite");
    }
    for (double remaining = stepSize; remaining > 0;) {
        /* The margin keeps rounding from leaving a sliver of a step. */
        double substep = remaining < 1.001 * LONGEST_SUBSTEP ? remaining : LONGEST_SUBSTEP;
        Load load = loadOf(airframe);
        airframe->motion = integrate(load, airframe->motion, substep);
        remaining -= substep;
        if (!readSensors(airframe, load)) {
            return fail(instance, "the drone is lost: it turned over");
        }
    }
    return OUTCOME_OK;
}

const Model model = {
    .name = "Airframe",
    .description = "Body, motors and sensors of a Crazyflie quadcopter",
    .variables = variables,
    .variableCount = COUNT_OF(variables),
    .stateSize = sizeof(Airframe),
    .stopTime = 10,
    .stepSize = 0.001,
    .setInitialState = setInitialState,
    .step = step,
};
