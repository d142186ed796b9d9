/*
 * The flight software of a Crazyflie 2.1, as in the simulator by Mandrioli et al.: a Kalman filter and a cascade of
 * PID loops, on a tick of 1 ms.
 *
 * A tick takes in the sensors' readings of the millisecond before, and sets the motors for the millisecond that begins.
 * A master should therefore step this model first, and the airframe with its new outputs.
 */
#include "cascade.h"
#include "kalman.h"

enum { TICKS_PER_SECOND = 1000, TICKS_PER_OUTER_LOOP = 10, TICKS_PER_INNER_LOOP = 2 };

/* The original's first tick is its number 1, and the readings of that reach the filter one tick later. */
enum { FIRST_CONTROL_TICK = 1, FIRST_FILTER_TICK = 2 };

/* In ticks. A step that ends this close to a tick, by rounding, leaves it to the next. */
static const double TICK_MARGIN = 1e-3;

typedef struct {
    Vector reference;
    Readings readings;
    Pose truth;
    bool useTrueState;
    Cascade cascade;
    Filter filter;

    Pose estimate;
    Vector estimatedAngles; /* deg */
    double startTime;       /* s */
    long long nextTick;
} Autopilot;

#define IN(name, member) VARIABLE(Autopilot, member, name, CAUSALITY_INPUT)
#define OUT(name, member) VARIABLE(Autopilot, member, name, CAUSALITY_OUTPUT)
#define GAIN(name, member, value, text) \
    {VARIABLE(Autopilot, cascade.member, name, CAUSALITY_PARAMETER), .start.real = value, .description = text}
#define GAINS(loop, gains, p, i, d, from, to) \
    GAIN(loop "Kp", gains.kp, p, "Proportional gain, from the error of " from " to " to), \
    GAIN(loop "Ki", gains.ki, i, "Integral gain, per s, from the error of " from " to " to), \
    GAIN(loop "Kd", gains.kd, d, "Derivative gain, in s, from the error of " from " to " to)

static const Variable variables[] = {
    {IN("xRef", reference.x), .unit = "m", .description = "Demanded position along x"},
    {IN("yRef", reference.y), .unit = "m", .description = "Demanded position along y"},
    {IN("zRef", reference.z), .start.real = 0.85, .unit = "m", .description = "Demanded height"},
    {IN("gyroX", readings.gyro.x), .unit = "rad/s", .description = "Gyro, about the body's x axis"},
    {IN("gyroY", readings.gyro.y), .unit = "rad/s", .description = "Gyro, about the body's y axis"},
    {IN("gyroZ", readings.gyro.z), .unit = "rad/s", .description = "Gyro, about the body's z axis"},
    {IN("accX", readings.acceleration.x), .unit = "m/s2", .description = "Accelerometer, x axis"},
    {IN("accY", readings.acceleration.y), .unit = "m/s2", .description = "Accelerometer, y axis"},
    {IN("accZ", readings.acceleration.z), .start.real = 9.81, .unit = "m/s2", .description = "Accelerometer, z axis"},
    {IN("range", readings.range), .unit = "m", .description = "Distance to the ground"},
    {IN("flowX", readings.flowX), .description = "Optical flow along x, in pixels per frame"},
    {IN("flowY", readings.flowY), .description = "Optical flow along y, in pixels per frame"},
    {IN("x", truth.position.x), .unit = "m", .description = "True position along x, for useTrueState"},
    {IN("y", truth.position.y), .unit = "m", .description = "True position along y, for useTrueState"},
    {IN("z", truth.position.z), .unit = "m", .description = "True height, for useTrueState"},
    {IN("vx", truth.velocity.x), .unit = "m/s", .description = "True velocity along x, for useTrueState"},
    {IN("vy", truth.velocity.y), .unit = "m/s", .description = "True velocity along y, for useTrueState"},
    {IN("vz", truth.velocity.z), .unit = "m/s", .description = "True velocity along z, for useTrueState"},
    {IN("qw", truth.attitude.w), .start.real = 1, .description = "True attitude, for useTrueState: scalar part"},
    {IN("qx", truth.attitude.x), .description = "True attitude, for useTrueState: x part"},
    {IN("qy", truth.attitude.y), .description = "True attitude, for useTrueState: y part"},
    {IN("qz", truth.attitude.z), .description = "True attitude, for useTrueState: z part"},
    {OUT("pwm1", cascade.pwm[0]), .description = "Duty of the front right motor, from 0 to 65535"},
    {OUT("pwm2", cascade.pwm[1]), .description = "Duty of the rear right motor, from 0 to 65535"},
    {OUT("pwm3", cascade.pwm[2]), .description = "Duty of the rear left motor, from 0 to 65535"},
    {OUT("pwm4", cascade.pwm[3]), .description = "Duty of the front left motor, from 0 to 65535"},
    {OUT("xEstimate", estimate.position.x), .unit = "m", .description = "The filter's position along x"},
    {OUT("yEstimate", estimate.position.y), .unit = "m", .description = "The filter's position along y"},
    {OUT("zEstimate", estimate.position.z), .unit = "m", .description = "The filter's height"},
    {PARAMETER(Autopilot, useTrueState), .description = "Whether the controller sees the true state, not the filter's"},
    GAINS("xyPosition", position.xyGains, 2, 0, 0, "x or y in m", "a velocity in m/s"),
    GAINS("zPosition", position.zGains, 2, 0.5, 0, "z in m", "a velocity in m/s"),
    GAINS("xyVelocity", velocity.xyGains, 25, 1, 0, "vx or vy in m/s", "a tilt in deg"),
    GAINS("zVelocity", velocity.zGains, 25, 15, 0, "vz in m/s", "a duty in thousands"),
    GAINS("tiltAngle", angle.xyGains, 6, 3, 0, "roll or pitch in deg", "a rate in deg/s"),
    GAINS("yawAngle", angle.zGains, 6, 1, 0.35, "yaw in deg", "a rate in deg/s"),
    GAINS("tiltRate", rate.xyGains, 250, 500, 2.5, "the roll or pitch rate in deg/s", "a difference of duties"),
    GAINS("yawRate", rate.zGains, 120, 16.7, 0, "the yaw rate in deg/s", "a duty"),
};

static void publishEstimate(Autopilot *autopilot) {
    const Filter *filter = &autopilot->filter;
    autopilot->estimate = (Pose) {filter->position, estimatedVelocity(filter), filter->attitude};
    autopilot->estimatedAngles = anglesOf(filter->attitude);
}

static void runTick(Autopilot *autopilot, long long tick) {
    if (tick >= FIRST_FILTER_TICK && runFilter(&autopilot->filter, tick - FIRST_FILTER_TICK, &autopilot->readings)) {
        publishEstimate(autopilot);
    }
    if (tick < FIRST_CONTROL_TICK || tick % TICKS_PER_INNER_LOOP != 0) {
        return;
    }
    const Pose *pose = autopilot->useTrueState ? &autopilot->truth : &autopilot->estimate;
    Vector angles = autopilot->useTrueState ? anglesOf(pose->attitude) : autopilot->estimatedAngles;
    if (tick % TICKS_PER_OUTER_LOOP == 0) {
        controlPosition(&autopilot->cascade, autopilot->reference, pose, angles.z);
    }
    controlAttitude(&autopilot->cascade, angles, autopilot->readings.gyro);
}

static void setInitialState(void *state, double startTime) {
    Autopilot *autopilot = state;
    autopilot->startTime = startTime;
    startFilter(&autopilot->filter);
    publishEstimate(autopilot);
}

static Outcome step(void *state, double time, double stepSize, Instance *instance) {
    Autopilot *autopilot = state;
    if (!isfinite(autopilot->reference.x + autopilot->reference.y + autopilot->reference.z)) {
        return fail(instance, "xRef, yRef and zRef must be finite");
    }
    double end = (time + stepSize - autopilot->startTime) * TICKS_PER_SECOND - TICK_MARGIN;
    while ((double) autopilot->nextTick < end) {
        runTick(autopilot, autopilot->nextTick++);
    }
    const double *pwm = autopilot->cascade.pwm;
    if (isnan(pwm[0] + pwm[1] + pwm[2] + pwm[3])) {
        return fail(instance, "the drone is lost: a gain, a reading or the estimate is no longer finite");
    }
    return OUTCOME_OK;
}

const Model model = {
    .name = "Autopilot",
    .description = "Kalman filter and PID cascade of a Crazyflie quadcopter",
    .variables = variables,
    .variableCount = COUNT_OF(variables),
    .stateSize = sizeof(Autopilot),
    .stopTime = 10,
    .stepSize = 0.001,
    .setInitialState = setInitialState,
    .step = step,
};
