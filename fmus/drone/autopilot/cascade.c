#include "cascade.h"

static const double OUTER_RATE = 100;     /* Hz */
static const double INNER_RATE = 500;     /* Hz */
static const double MAX_TILT = 20;        /* deg */
static const double BASE_THRUST = 36000;  /* counts; hovering takes about 42600 */
static const double LEAST_THRUST = 20000; /* counts */
static const double THRUST_SCALE = 1000;  /* counts per unit of the vertical velocity loop */

/* The limit on the integral is the only guard against wind-up. */
static inline double runPid(Pid *pid, Gains gains, double error, double rate, double integralLimit) {
    pid->integral = clamp(pid->integral + error * (1 / rate), -integralLimit, integralLimit);
    double slope = (error - pid->lastError) * rate;
    pid->lastError = error;
    return gains.kp * error + gains.ki * pid->integral + gains.kd * slope;
}

static inline Vector runStage(Stage *stage, Vector target, Vector actual, double rate, double xyLimit, double zLimit) {
    return (Vector) {runPid(&stage->x, stage->xyGains, target.x - actual.x, rate, xyLimit),
                     runPid(&stage->y, stage->xyGains, target.y - actual.y, rate, xyLimit),
                     runPid(&stage->z, stage->zGains, target.z - actual.z, rate, zLimit)};
}

/* The controller counts pitch and yaw the other way round. */
static Vector inControllerDegrees(Vector rad) {
    return (Vector) {DEGREES_PER_RAD * rad.x, -DEGREES_PER_RAD * rad.y, -DEGREES_PER_RAD * rad.z};
}

Vector anglesOf(Quaternion q) {
    return inControllerDegrees((Vector) {atan2(2 * (q.y * q.z + q.w * q.x), 1 - 2 * (q.x * q.x + q.y * q.y)),
                                         asin(clamp(2 * (q.w * q.y - q.x * q.z), -1, 1)),
                                         atan2(2 * (q.x * q.y + q.w * q.z), 1 - 2 * (q.y * q.y + q.z * q.z))});
}

void controlPosition(Cascade *cascade, Vector reference, const Pose *pose, double yaw) {
    Vector velocityTarget = runStage(&cascade->position, reference, pose->position, OUTER_RATE, 5000, 5000);
    Vector push = runStage(&cascade->velocity, velocityTarget, pose->velocity, OUTER_RATE, 5000, 5000);
    double cosine = cos(yaw / DEGREES_PER_RAD), sine = sin(yaw / DEGREES_PER_RAD);
    cascade->angleTarget.x = clamp(-push.y * cosine - push.x * sine, -MAX_TILT, MAX_TILT);
    cascade->angleTarget.y = clamp(-push.x * cosine + push.y * sine, -MAX_TILT, MAX_TILT);
    cascade->thrust = clamp(BASE_THRUST + THRUST_SCALE * push.z, LEAST_THRUST, FULL_DUTY);
}

void controlAttitude(Cascade *cascade, Vector angles, Vector gyro) {
    Vector rateTarget = runStage(&cascade->angle, cascade->angleTarget, angles, INNER_RATE, 20, 360);
    Vector turn = runStage(&cascade->rate, rateTarget, inControllerDegrees(gyro), INNER_RATE, 33.3, 166.7);
    double roll = trunc(turn.x) / 2, pitch = trunc(turn.y) / 2, yaw = trunc(turn.z);
    cascade->pwm[0] = clamp(cascade->thrust - roll + pitch + yaw, 0, FULL_DUTY);
    cascade->pwm[1] = clamp(cascade->thrust - roll - pitch - yaw, 0, FULL_DUTY);
    cascade->pwm[2] = clamp(cascade->thrust + roll - pitch + yaw, 0, FULL_DUTY);
    cascade->pwm[3] = clamp(cascade->thrust + roll + pitch - yaw, 0, FULL_DUTY);
}
