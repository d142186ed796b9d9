/*
 * The longitudinal motion of a light aircraft under an altitude autopilot. The equations and tables are those of
 * MathWorks' SkyHogg example as Mandrioli et al. wired it, oddities included. The body's z axis points down.
 *
 * The controller runs at 60 Hz. Between its runs the elevator command is constant, and RK4 integrates the rest.
 */
#include <math.h>

#include "model.h"

#define DEGREES_PER_RAD (180 / PI)
#define METRES_PER_FOOT 0.3048

static const double GRAVITY = 9.8;          /* m/s^2, at 2000 m */
static const double WING_AREA = 20.9775;    /* m^2 */
static const double CHORD = 1.7526;         /* m */
static const double TRIM_ALTITUDE = 2000;   /* m */
static const double TRIM_SPEED = 93.1048;   /* m/s */
static const double TRIM_PITCH = 0.017092;  /* rad */

static const double ACTUATOR_DAMPING = 0.7;
static const double MAX_ELEVATOR = 20;       /* deg */

/* The atmosphere's formula ends here, and the equations mean nothing at a standstill. */
static const double CEILING = 11000;        /* m */
static const double LEAST_SPEED = 5;        /* m/s */

static const double CONTROL_RATE = 60;      /* Hz */
static const double LONGEST_SUBSTEP = 1.0 / 120; /* s */
/* In s. Times that differ by less are the same but for rounding. */
static const double TIME_MARGIN = 1e-9;

/* By angle of attack, at Mach 0.3 and 7000 ft. The centre of pressure is in chords. */
static const double ALPHAS[] = {-16, -12, -8, -4, -2, 0, 2, 4, 8, 12};
static const double LIFT[] = {-1.323, -1.066, -0.693, -0.315, -0.133, 0.042, 0.220, 0.404, 0.784, 1.134};
static const double DRAG[] = {0.102, 0.075, 0.046, 0.029, 0.026, 0.025, 0.027, 0.032, 0.052, 0.082};
static const double MOMENT[] = {0.0847, 0.0685, 0.0538, 0.0341, 0.0218, 0.0073, -0.0092, -0.0268, -0.0643, -0.1262};
static const double PRESSURE_CENTRE[] = {-0.065, -0.065, -0.078, -0.108, -0.163, 0.175, -0.042, -0.066, -0.082, -0.112};

/* By elevator angle. The moment is that at 1000 ft. */
static const double ELEVATORS[] = {-20, -10, 0, 10, 20};
static const double ELEVATOR_LIFT[] = {-0.053, -0.038, 0, 0.038, 0.053};
static const double ELEVATOR_DRAG[] = {0.00206, 0.00109, 0, 0.00091, 0.00181};
static const double ELEVATOR_MOMENT[] = {0.1015, 0.0726, 0, -0.0726, -0.1016};

/* The share of the elevator's moment that is left, by altitude in ft. */
static const double FEET[] = {1000, 3000, 5000, 7000, 9000};
static const double MOMENT_SHARE[] = {1, 0.74, 0.366, 0, 0};

/* Per degree that the aircraft pitches, or the angle of attack grows, while it flies half a chord. */
static const double LIFT_BY_PITCH_RATE = 0.07327, MOMENT_BY_PITCH_RATE = -0.07613;
static const double LIFT_BY_ALPHA_RATE = 0.0176, MOMENT_BY_ALPHA_RATE = -0.0374;

/* The continuous state, or its rate of change. */
typedef struct {
    double u, w;         /* m/s, forward and down in the body */
    double pitchRate;    /* rad/s */
    double pitch;        /* rad */
    double altitude;     /* m */
    double elevator;     /* deg */
    double elevatorRate; /* deg/s */
} Motion;

/* What the altitude decides. It changes too slowly to matter within a sub-step. */
typedef struct {
    double density; /* kg/m^3 */
    double momentShare;
} Air;

/* The memory of a filter (z - zero) / (z - pole). */
typedef struct {
    double lastInput, lastOutput;
} Section;

typedef struct {
    double demand;
    bool pitchDamping;
    double altitudeGain, altitudeReset, pitchGain, pitchReset;
    double actuatorFrequency, thrust, mass, inertia;
    double pitch, airspeed;

    Motion motion;
    Section altitudeIntegral, altitudeLead, pitchIntegral;
    double elevatorCommand; /* deg */
    double untilControl;    /* s */
} Aircraft;

static const Variable variables[] = {
    {INPUT(Aircraft, demand), .start.real = 2000, .unit = "m", .description = "Demanded altitude"},
    {VARIABLE(Aircraft, motion.altitude, "altitude", CAUSALITY_OUTPUT), .unit = "m", .description = "Altitude"},
    {OUTPUT(Aircraft, pitch), .unit = "deg", .description = "Pitch angle, positive nose up"},
    {OUTPUT(Aircraft, airspeed), .unit = "m/s", .description = "True airspeed"},
    {VARIABLE(Aircraft, motion.elevator, "elevator", CAUSALITY_OUTPUT), .unit = "deg",
     .description = "Elevator angle, from -20 to 20; positive pitches the nose down"},
    {PARAMETER(Aircraft, pitchDamping),
     .description = "Whether the rates of pitch and of the angle of attack reach the aerodynamics"},
    {PARAMETER(Aircraft, altitudeGain), .start.real = 0.0337283240400683, .unit = "rad/m",
     .description = "Gain of the loop from the altitude error to the demanded pitch"},
    {PARAMETER(Aircraft, altitudeReset), .start.real = 1 - 0.998853192323097,
     .description = "The share of the altitude error that its integral takes up in each run of the controller"},
    {PARAMETER(Aircraft, pitchGain), .start.real = -261.8699347622, .unit = "deg/rad",
     .description = "Gain of the loop from the pitch error to the elevator"},
    {PARAMETER(Aircraft, pitchReset), .start.real = 1 - 0.999268009521977,
     .description = "The share of the pitch error that its integral takes up in each run of the controller"},
    {PARAMETER(Aircraft, actuatorFrequency), .start.real = 44, .unit = "rad/s",
     .description = "Natural frequency of the elevator's actuator"},
    {PARAMETER(Aircraft, thrust), .start.real = 2512.574, .unit = "N",
     .description = "Thrust; nothing controls the speed"},
    {PARAMETER(Aircraft, mass), .start.real = 1299.214, .unit = "kg", .description = "Mass"},
    {PARAMETER(Aircraft, inertia), .start.real = 6928.93, .unit = "kg.m2", .description = "Moment of inertia in pitch"},
};

/* A place in a table. Outside the table the share leaves 0 to 1, which extrapolates. */
typedef struct {
    size_t index;
    double share;
} Place;

static inline Place locate(const double *breakpoints, size_t count, double value) {
    size_t index = 0;
    while (index + 2 < count && value >= breakpoints[index + 1]) {
        index++;
    }
    return (Place) {index, (value - breakpoints[index]) / (breakpoints[index + 1] - breakpoints[index])};
}

static inline double lookUp(const double *table, Place place) {
    return table[place.index] + place.share * (table[place.index + 1] - table[place.index]);
}

static double clamp(double value, double low, double high) {
    return value < low ? low : value > high ? high : value;
}

/* The standard atmosphere of 1976. */
static Air airAt(double altitude) {
    return (Air) {1.225 * pow(1 - 2.25577e-5 * altitude, 4.25588),
                  lookUp(MOMENT_SHARE, locate(FEET, COUNT_OF(FEET), altitude / METRES_PER_FOOT))};
}

static Motion rateOf(const Aircraft *aircraft, Air air, Motion m) {
    double speed = sqrt(m.u * m.u + m.w * m.w), alphaCosine = m.u / speed, alphaSine = m.w / speed;
    double pressureForce = air.density * speed * speed * WING_AREA / 2, push = pressureForce / aircraft->mass;
    double elevator = clamp(m.elevator, -MAX_ELEVATOR, MAX_ELEVATOR);
    Place byAlpha = locate(ALPHAS, COUNT_OF(ALPHAS), DEGREES_PER_RAD * atan2(m.w, m.u));
    Place byElevator = locate(ELEVATORS, COUNT_OF(ELEVATORS), elevator);

    double lift = lookUp(LIFT, byAlpha), drag = lookUp(DRAG, byAlpha), elevatorLift = lookUp(ELEVATOR_LIFT, byElevator);
    /* As wired, the elevator's drag pushes forward and its lift pushes down, at the wing's centre of pressure. */
    double forward = lift * alphaSine - drag * alphaCosine + lookUp(ELEVATOR_DRAG, byElevator);
    double down = -lift * alphaCosine - drag * alphaSine + elevatorLift;
    double moment = lookUp(MOMENT, byAlpha) + air.momentShare * lookUp(ELEVATOR_MOMENT, byElevator)
                  - lookUp(PRESSURE_CENTRE, byAlpha) * elevatorLift;

    double pitchSine = sin(m.pitch), pitchCosine = cos(m.pitch);
    double du = push * forward + aircraft->thrust / aircraft->mass - GRAVITY * pitchSine - m.pitchRate * m.w;
    double dw = push * down + GRAVITY * pitchCosine + m.pitchRate * m.u;
    if (aircraft->pitchDamping) {
        double perRate = DEGREES_PER_RAD * CHORD / (2 * speed);
        double pitchLift = push * LIFT_BY_PITCH_RATE * perRate * m.pitchRate;
        double liftPerAlphaRate = push * LIFT_BY_ALPHA_RATE * perRate;
        /* The rate of the angle of attack depends on the lift that it causes, so it is solved for. */
        double alphaRate = (alphaCosine * dw - alphaSine * du - pitchLift) / (speed + liftPerAlphaRate);
        double extraLift = pitchLift + liftPerAlphaRate * alphaRate;
        du += extraLift * alphaSine;
        dw -= extraLift * alphaCosine;
        moment += perRate * (MOMENT_BY_PITCH_RATE * m.pitchRate + MOMENT_BY_ALPHA_RATE * alphaRate);
    }
    double frequency = aircraft->actuatorFrequency;
    return (Motion) {
        .u = du,
        .w = dw,
        .pitchRate = pressureForce * moment * (CHORD / aircraft->inertia),
        .pitch = m.pitchRate,
        .altitude = m.u * pitchSine - m.w * pitchCosine,
        .elevator = m.elevatorRate,
        .elevatorRate = frequency * (frequency * (aircraft->elevatorCommand - m.elevator)
                                     - 2 * ACTUATOR_DAMPING * m.elevatorRate),
    };
}

static inline Motion plusScaled(Motion base, double factor, Motion term) {
    return (Motion) {base.u + factor * term.u, base.w + factor * term.w, base.pitchRate + factor * term.pitchRate,
                     base.pitch + factor * term.pitch, base.altitude + factor * term.altitude,
                     base.elevator + factor * term.elevator, base.elevatorRate + factor * term.elevatorRate};
}

/* One RK4 step, after which the elevator is held at its stop if it has passed it. */
static void integrate(Aircraft *aircraft, double duration) {
    Motion start = aircraft->motion;
    Air air = airAt(start.altitude);
    Motion k1 = rateOf(aircraft, air, start);
    Motion k2 = rateOf(aircraft, air, plusScaled(start, duration / 2, k1));
    Motion k3 = rateOf(aircraft, air, plusScaled(start, duration / 2, k2));
    Motion k4 = rateOf(aircraft, air, plusScaled(start, duration, k3));
    Motion end = plusScaled(start, duration / 6, plusScaled(plusScaled(k1, 1, k4), 2, plusScaled(k2, 1, k3)));
    if (fabs(end.elevator) > MAX_ELEVATOR) {
        end.elevator = copysign(MAX_ELEVATOR, end.elevator);
        end.elevatorRate = 0;
    }
    aircraft->motion = end;
}

static double filter(Section *section, double input, double zero, double pole) {
    section->lastOutput = pole * section->lastOutput + input - zero * section->lastInput;
    section->lastInput = input;
    return section->lastOutput;
}

/* Altitude error to pitch, and pitch error to elevator. Neither loop limits its output or guards against wind-up. */
static void control(Aircraft *aircraft) {
    double error = aircraft->demand - aircraft->motion.altitude;
    double integrated = filter(&aircraft->altitudeIntegral, error, 1 - aircraft->altitudeReset, 1);
    double led = filter(&aircraft->altitudeLead, integrated, 0.977076159863424, 0.920841826994512);
    double pitchError = aircraft->altitudeGain * led - aircraft->motion.pitch;
    double command = aircraft->pitchGain * filter(&aircraft->pitchIntegral, pitchError, 1 - aircraft->pitchReset, 1);
    aircraft->elevatorCommand = clamp(command, -MAX_ELEVATOR, MAX_ELEVATOR);
}

static void publishOutputs(Aircraft *aircraft) {
    Motion motion = aircraft->motion;
    aircraft->pitch = DEGREES_PER_RAD * motion.pitch;
    aircraft->airspeed = sqrt(motion.u * motion.u + motion.w * motion.w);
}

/* Level flight. The controller's memory is empty, so the aircraft sags a little at first. */
static void setInitialState(void *state, double startTime) {
    (void) startTime;
    Aircraft *aircraft = state;
    aircraft->motion = (Motion) {.u = TRIM_SPEED * cos(TRIM_PITCH), .w = TRIM_SPEED * sin(TRIM_PITCH),
                                 .pitch = TRIM_PITCH, .altitude = TRIM_ALTITUDE};
    publishOutputs(aircraft);
}

static Outcome step(void *state, double time, double stepSize, Instance *instance) {
    (void) time;
    Aircraft *aircraft = state;
    if (!isfinite(aircraft->demand)) {
        return fail(instance, "the demand (%g) must be finite", aircraft->demand);
    }
    for (double remaining = stepSize; remaining > TIME_MARGIN;) {
        if (aircraft->untilControl < TIME_MARGIN) {
            control(aircraft);
            aircraft->untilControl += 1 / CONTROL_RATE;
        }
        double substep = clamp(clamp(remaining, 0, aircraft->untilControl), 0, LONGEST_SUBSTEP);
        integrate(aircraft, substep);
        remaining -= substep;
        aircraft->untilControl -= substep;
        Motion motion = aircraft->motion;
        if (!(motion.altitude > 0 && motion.altitude < CEILING)) {
            return fail(instance, "the aircraft is lost: its altitude left 0 to %g m", CEILING);
        }
        if (!(motion.u * motion.u + motion.w * motion.w > LEAST_SPEED * LEAST_SPEED)) {
            return fail(instance, "the aircraft is lost: its speed fell below %g m/s", LEAST_SPEED);
        }
    }
    publishOutputs(aircraft);
    return OUTCOME_OK;
}

const Model model = {
    .name = "Aircraft",
    .description = "Longitudinal motion of a light aircraft with an altitude autopilot",
    .variables = variables,
    .variableCount = COUNT_OF(variables),
    .stateSize = sizeof(Aircraft),
    .stopTime = 120,
    .stepSize = 0.05,
    .setInitialState = setInitialState,
    .step = step,
};
