/* The controller: PID loops from position over velocity and angle to angular rate, and the motor mixer. */
#ifndef CASCADE_H
#define CASCADE_H

#include "crazyflie.h"

/* Where the drone is, as far as the controller knows. */
typedef struct {
    Vector position; /* m */
    Vector velocity; /* m/s, in the world */
    Quaternion attitude;
} Pose;

typedef struct {
    double kp, ki, kd;
} Gains;

/* The memory of one PID. */
typedef struct {
    double integral, lastError;
} Pid;

/* One stage of the cascade. The x and y axes, which are roll and pitch in the inner stages, share their gains. */
typedef struct {
    Gains xyGains, zGains;
    Pid x, y, z;
} Stage;

/* All but the gains start at zero. */
typedef struct {
    Stage position, velocity, angle, rate;
    Vector angleTarget; /* deg */
    double thrust;      /* counts */
    double pwm[4];      /* counts */
} Cascade;

/* The ZYX Euler angles in deg, with the controller's signs. */
Vector anglesOf(Quaternion attitude);

/* The outer loops, at 100 Hz. `yaw` is from anglesOf. */
void controlPosition(Cascade *cascade, Vector reference, const Pose *pose, double yaw);

/* The inner loops and the mixer, at 500 Hz. `angles` are from anglesOf, and `gyro` is in rad/s. */
void controlAttitude(Cascade *cascade, Vector angles, Vector gyro);

#endif
