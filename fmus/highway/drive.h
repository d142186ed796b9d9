/* One axis of a car that is steered to a place: a point mass behind a lagging, limited actuator. */
#ifndef DRIVE_H
#define DRIVE_H

#include <math.h>

/* The longest step of the integration, in s. */
#define DRIVE_STEP 0.005

/*
 * Advances by `dt` <= DRIVE_STEP, in s, with at most `limit`, in m/s2. The speed demand follows a braking curve at three
 * quarters of the limit, which turns into a straight line near the target.
 */
static inline void driveTo(double target, double limit, double dt, double *position, double *speed, double *acceleration) {
    const double lag = 0.05, speedGain = 8, positionGain = 2.5;
    double distance = target - *position, braking = 0.75 * limit, knee = braking / positionGain;
    double wanted = copysign(sqrt(2 * braking * fabs(distance) + knee * knee) - knee, distance);
    double demand = fmax(-limit, fmin(limit, speedGain * (wanted - *speed)));
    *acceleration += dt * (demand - *acceleration) / lag;
    *speed += dt * *acceleration;
    *position += dt * *speed;
}

#endif
