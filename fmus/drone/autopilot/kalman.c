/*
 * The covariance is handled in blocks of 3 by 3. The transition matrix is block triangular and a measurement touches
 * two states at most, so no product of full matrices is formed.
 */
#include "kalman.h"

/* Where each block of states begins. */
enum { POSITION = 0, VELOCITY = 3, ATTITUDE = 6, HEIGHT = POSITION + 2 };

enum { TICKS_PER_PREDICTION = 10, TICKS_PER_RANGE = 25 };

static const double PREDICTION_STEP = 0.01;   /* s */
static const double LARGEST_VARIANCE = 100;
static const double FLOW_DEVIATION = 2;       /* pixels */
static const double LOWEST_FLOW_HEIGHT = 0.1; /* m */
static const double INITIAL_VARIANCES[FILTER_STATES] = {100, 100, 1, 0.01, 0.01, 0.01, 0.01, 0.01, 0.01};
/* Standard deviations, per tick. */
static const double PROCESS_NOISE[FILTER_STATES] = {5e-7, 5e-7, 1e-6, 0.1005, 0.1005, 1e-3, 1e-4, 1e-4, 1e-4};

/* The linearised step of the prediction. The other blocks are zero below the diagonal and the identity on it. */
typedef struct {
    Matrix rotation;        /* position by velocity, over the step */
    Vector velocity;        /* gives position by attitude */
    Vector spin;            /* gives velocity by velocity */
    Vector up;              /* gives velocity by attitude */
    Matrix attitudeByItself;
} Transition;

static inline Vector load(const double *values) {
    return (Vector) {values[0], values[1], values[2]};
}

static inline void store(double *values, Vector v) {
    values[0] = v.x;
    values[1] = v.y;
    values[2] = v.z;
}

static inline Vector times(const Matrix *m, Vector v) {
    return (Vector) {m->at[0][0] * v.x + m->at[0][1] * v.y + m->at[0][2] * v.z,
                     m->at[1][0] * v.x + m->at[1][1] * v.y + m->at[1][2] * v.z,
                     m->at[2][0] * v.x + m->at[2][1] * v.y + m->at[2][2] * v.z};
}

static Matrix matrixOf(Quaternion q) {
    return (Matrix) {{
        {1 - 2 * (q.y * q.y + q.z * q.z), 2 * (q.x * q.y - q.w * q.z), 2 * (q.x * q.z + q.w * q.y)},
        {2 * (q.x * q.y + q.w * q.z), 1 - 2 * (q.x * q.x + q.z * q.z), 2 * (q.y * q.z - q.w * q.x)},
        {2 * (q.x * q.z - q.w * q.y), 2 * (q.y * q.z + q.w * q.x), 1 - 2 * (q.x * q.x + q.y * q.y)},
    }};
}

/* The rotation about a vector by its length in rad. */
static Quaternion turnBy(Vector v) {
    double angle = sqrt(v.x * v.x + v.y * v.y + v.z * v.z);
    double factor = angle > 0 ? sin(angle / 2) / angle : 0;
    return (Quaternion) {cos(angle / 2), factor * v.x, factor * v.y, factor * v.z};
}

/* Replaces a vector of all states by its product with the transition matrix. */
static inline void propagate(const Transition *a, double *states) {
    const double dt = PREDICTION_STEP;
    Vector position = load(states + POSITION), velocity = load(states + VELOCITY), error = load(states + ATTITUDE);
    Vector travel = times(&a->rotation, plusScaled(velocity, -1, cross(a->velocity, error)));
    Vector loss = plusScaled(cross(a->spin, velocity), GRAVITY, cross(a->up, error));
    store(states + POSITION, plusScaled(position, dt, travel));
    store(states + VELOCITY, plusScaled(velocity, -dt, loss));
    store(states + ATTITUDE, times(&a->attitudeByItself, error));
}

static void transpose(double p[FILTER_STATES][FILTER_STATES]) {
    for (int row = 1; row < FILTER_STATES; row++) {
        for (int column = 0; column < row; column++) {
            double lower = p[row][column];
            p[row][column] = p[column][row];
            p[column][row] = lower;
        }
    }
}

/* Removes the asymmetry that rounding leaves. */
static void mirrorUpperTriangle(double p[FILTER_STATES][FILTER_STATES]) {
    for (int row = 1; row < FILTER_STATES; row++) {
        for (int column = 0; column < row; column++) {
            p[row][column] = p[column][row];
        }
    }
}

static void boundVariances(Filter *filter) {
    for (int i = 0; i < FILTER_STATES; i++) {
        filter->covariance[i][i] = clamp(filter->covariance[i][i], 0, LARGEST_VARIANCE);
    }
}

static void predict(Filter *filter, Vector gyro, Vector acceleration) {
    const double dt = PREDICTION_STEP;
    Vector velocity = filter->bodyVelocity, up = load(filter->rotation.at[2]);
    Transition transition = {filter->rotation, velocity, gyro, up, matrixOf(turnBy(scaled(-dt / 2, gyro)))};
    /* Propagating the rows gives P A', whose transpose is A P; doing so again gives A P A'. */
    for (int pass = 0; pass < 2; pass++) {
        for (int row = 0; row < FILTER_STATES; row++) {
            propagate(&transition, filter->covariance[row]);
        }
        (pass == 0 ? transpose : mirrorUpperTriangle)(filter->covariance);
    }

    Vector meanVelocity = times(&filter->rotation, plusScaled(velocity, dt / 2, acceleration));
    meanVelocity.z -= GRAVITY * dt / 2;
    filter->position = plusScaled(filter->position, dt, meanVelocity);
    Vector change = plusScaled(plusScaled(acceleration, -1, cross(gyro, velocity)), -GRAVITY, up);
    filter->bodyVelocity = plusScaled(velocity, dt, change);
    filter->attitude = normalised(product(filter->attitude, turnBy(scaled(dt, gyro))));
}

/*
 * Takes in one measurement, whose slope is `byHeight` in the height and `byOther` in the state `other`. With the
 * optimal gain, Joseph's form of the new covariance reduces to subtracting a symmetric product.
 */
static void correct(Filter *filter, double surprise, double deviation, double byHeight, int other, double byOther) {
    double spread[FILTER_STATES];
    for (int i = 0; i < FILTER_STATES; i++) {
        spread[i] = byHeight * filter->covariance[HEIGHT][i] + byOther * filter->covariance[other][i];
    }
    double precision = 1 / (byHeight * spread[HEIGHT] + byOther * spread[other] + deviation * deviation);
    filter->position = plusScaled(filter->position, precision * surprise, load(spread + POSITION));
    filter->bodyVelocity = plusScaled(filter->bodyVelocity, precision * surprise, load(spread + VELOCITY));
    filter->attitudeError = plusScaled(filter->attitudeError, precision * surprise, load(spread + ATTITUDE));
    for (int row = 0; row < FILTER_STATES; row++) {
        for (int column = 0; column < FILTER_STATES; column++) {
            filter->covariance[row][column] -= spread[row] * spread[column] * precision;
        }
    }
    boundVariances(filter);
}

static void correctByRange(Filter *filter, double range) {
    double height = filter->position.z, slope = 1 / filter->rotation.at[2][2];
    double deviation = 0.0025 * (1 + exp(2.92135 * (height - 2.5)));
    correct(filter, range - slope * height, deviation, slope, HEIGHT, 0);
}

static void correctByFlow(Filter *filter, const Readings *readings) {
    const double byRotation = FLOW_GAIN * FLOW_ROTATION_FACTOR;
    double height = clamp(filter->position.z, LOWEST_FLOW_HEIGHT, INFINITY);
    double slope = FLOW_GAIN * filter->rotation.at[2][2] / height;

    double byMotion = slope * filter->bodyVelocity.x;
    correct(filter, readings->flowX - (byMotion - byRotation * readings->gyro.y), FLOW_DEVIATION, -byMotion / height,
            VELOCITY, slope);
    byMotion = slope * filter->bodyVelocity.y;
    correct(filter, readings->flowY - (byMotion + byRotation * readings->gyro.x), FLOW_DEVIATION, -byMotion / height,
            VELOCITY + 1, slope);
}

/* Moves the error of the attitude into the attitude, and turns the covariance with it. */
static void absorbAttitudeError(Filter *filter) {
    Matrix turn = matrixOf(turnBy(scaled(-0.5, filter->attitudeError)));
    double (*p)[FILTER_STATES] = filter->covariance;
    for (int row = 0; row < FILTER_STATES; row++) {
        store(p[row] + ATTITUDE, times(&turn, load(p[row] + ATTITUDE)));
    }
    for (int column = ATTITUDE; column < FILTER_STATES; column++) {
        Vector turned = times(&turn, (Vector) {p[ATTITUDE][column], p[ATTITUDE + 1][column], p[ATTITUDE + 2][column]});
        p[ATTITUDE][column] = turned.x;
        p[ATTITUDE + 1][column] = turned.y;
        p[ATTITUDE + 2][column] = turned.z;
    }
    mirrorUpperTriangle(p);
    boundVariances(filter);

    filter->attitude = normalised(product(filter->attitude, turnBy(filter->attitudeError)));
    filter->rotation = matrixOf(filter->attitude);
    filter->attitudeError = (Vector) {0};
}

void startFilter(Filter *filter) {
    *filter = (Filter) {.attitude.w = 1};
    filter->rotation = matrixOf(filter->attitude);
    for (int i = 0; i < FILTER_STATES; i++) {
        filter->covariance[i][i] = INITIAL_VARIANCES[i];
    }
}

bool runFilter(Filter *filter, long long tick, const Readings *readings) {
    bool predicts = tick % TICKS_PER_PREDICTION == 0, ranges = tick % TICKS_PER_RANGE == 0;
    if (predicts) {
        predict(filter, readings->gyro, readings->acceleration);
    }
    if (ranges) {
        correctByRange(filter, readings->range);
    }
    if (predicts) {
        correctByFlow(filter, readings);
    }
    if (predicts || ranges) {
        absorbAttitudeError(filter);
    }
    for (int i = 0; i < FILTER_STATES; i++) {
        double variance = filter->covariance[i][i] + PROCESS_NOISE[i] * PROCESS_NOISE[i];
        filter->covariance[i][i] = variance < LARGEST_VARIANCE ? variance : LARGEST_VARIANCE;
    }
    return predicts || ranges;
}

Vector estimatedVelocity(const Filter *filter) {
    return times(&filter->rotation, filter->bodyVelocity);
}
