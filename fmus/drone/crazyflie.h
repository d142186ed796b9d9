/* What the airframe and the autopilot must agree on: the sensors' constants, and rotations. */
#ifndef CRAZYFLIE_H
#define CRAZYFLIE_H

#include <math.h>

#include "model.h"

#define DEGREES_PER_RAD (180 / PI)

static const double GRAVITY = 9.81;     /* m/s^2 */
static const double FULL_DUTY = 65535;  /* counts */
/* Pixels per rad/s of apparent motion: frames of 10 ms, and 30 pixels across 4.2 degrees. */
static const double FLOW_GAIN = 0.01 * 30 / 4.2 * DEGREES_PER_RAD;
/* How much more the image moves with a rotation than with the same apparent motion of the ground. */
static const double FLOW_ROTATION_FACTOR = 1.25;

typedef struct {
    double x, y, z;
} Vector;

/* From the body to the world. */
typedef struct {
    double w, x, y, z;
} Quaternion;

static inline double clamp(double value, double low, double high) {
    return value < low ? low : value > high ? high : value;
}

static inline Vector scaled(double factor, Vector v) {
    return (Vector) {factor * v.x, factor * v.y, factor * v.z};
}

static inline Vector plusScaled(Vector base, double factor, Vector term) {
    return (Vector) {base.x + factor * term.x, base.y + factor * term.y, base.z + factor * term.z};
}

static inline Vector cross(Vector a, Vector b) {
    return (Vector) {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline Quaternion product(Quaternion a, Quaternion b) {
    return (Quaternion) {a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z, a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                         a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x, a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w};
}

static inline Quaternion normalised(Quaternion q) {
    double factor = 1 / sqrt(q.w * q.w + q.x * q.x + q.y * q.y + q.z * q.z);
    return (Quaternion) {factor * q.w, factor * q.x, factor * q.y, factor * q.z};
}

#endif
