/* The extended Kalman filter, which fuses gyro, accelerometer, range and optical flow. */
#ifndef KALMAN_H
#define KALMAN_H

#include "crazyflie.h"

/* Three each of the position in the world, the velocity in the body and the error of the attitude. */
enum { FILTER_STATES = 9 };

typedef struct {
    double at[3][3];
} Matrix;

typedef struct {
    Vector gyro;         /* rad/s */
    Vector acceleration; /* m/s^2 */
    double range;        /* m */
    double flowX, flowY; /* pixels per frame */
} Readings;

typedef struct {
    Vector position;      /* m, in the world */
    Vector bodyVelocity;  /* m/s */
    Vector attitudeError; /* rad; zero between ticks */
    Quaternion attitude;
    /* The attitude as of the end of the last tick. */
    Matrix rotation;
    /* Always symmetric. */
    double covariance[FILTER_STATES][FILTER_STATES];
} Filter;

/* At rest at the origin, and unsure of its position. */
void startFilter(Filter *filter);

/* Runs what is due in the millisecond `tick`, counted from 0. Returns whether the estimate has changed. */
bool runFilter(Filter *filter, long long tick, const Readings *readings);

/* In m/s, in the world. */
Vector estimatedVelocity(const Filter *filter);

#endif
