/*
 * A four-cylinder spark-ignition engine whose speed is held by a PI controller on the throttle. The equations are
 * those of MathWorks' engine timing example, after Crossley and Cook.
 *
 * Each half turn of the crank is an event, at which the air charges move on and the controller runs. Between events
 * the throttle and the burning charge are constant, and RK4 integrates the rest.
 */
#include <math.h>

#include "model.h"

#define RAD_PER_S_PER_RPM (PI / 30)

/* The flow through the throttle is sonic below this ratio of pressures. Ambient pressure is 1 bar. */
static const double CRITICAL_RATIO = 0.5;

/* The fitted equations mean nothing outside this range. */
static const double STALL_RPM = 50;
static const double RUNAWAY_RPM = 30000;

static const double LONGEST_SUBSTEP = 0.01;  /* s */
static const double SHORTEST_SUBSTEP = 1e-6; /* s */
/* The most that one sub-step may cover of the manifold's time constant, and of the way left to ambient pressure. */
static const double TIME_CONSTANT_SHARE = 0.5;
static const double PRESSURE_GAP_SHARE = 0.15;

/* The continuous state, or its rate of change. */
typedef struct {
    double speed;    /* rad/s */
    double pressure; /* bar */
    double angle;    /* rad turned since the last event */
    double intake;   /* g of air drawn since the last event */
} Motion;

typedef struct {
    double demand, load, kp, ki;
    double maxThrottle, sparkAdvance, airFuelRatio, manifoldGain, inertia;
    double speed, throttle, pressure;

    Motion motion;
    double compressedCharge; /* g */
    double burningCharge;    /* g */
    double integral;         /* deg */
    double integralRate;     /* deg/s, as decided at the last event */
    double sinceEvent;       /* s */
} Engine;

static const Variable variables[] = {
    {INPUT(Engine, demand), .start.real = 2000, .unit = "rpm", .description = "Demanded engine speed"},
    {OUTPUT(Engine, speed), .unit = "rpm", .description = "Engine speed"},
    {OUTPUT(Engine, throttle), .unit = "deg", .description = "Throttle angle, from 0 to 70"},
    {OUTPUT(Engine, pressure), .unit = "bar", .description = "Absolute pressure in the intake manifold"},
    {PARAMETER(Engine, load), .start.real = 25, .unit = "N.m", .description = "Load torque"},
    {PARAMETER(Engine, kp), .start.real = 0.0614, .unit = "deg.s/rad",
     .description = "Proportional gain, on the speed error in rad/s"},
    {PARAMETER(Engine, ki), .start.real = 0.0723, .unit = "deg/rad",
     .description = "Integral gain, on the speed error in rad/s"},
    {PARAMETER(Engine, maxThrottle), .start.real = 70, .unit = "deg", .description = "The controller's limit"},
    {PARAMETER(Engine, sparkAdvance), .start.real = 15, .unit = "deg", .description = "Spark advance"},
    {PARAMETER(Engine, airFuelRatio), .start.real = 14.6, .description = "Mass of air per mass of fuel"},
    {PARAMETER(Engine, manifoldGain), .start.real = 0.41328, .unit = "bar/g",
     .description = "Pressure in the manifold per mass of air, RT/V"},
    {PARAMETER(Engine, inertia), .start.real = 0.14, .unit = "kg.m2", .description = "Moment of inertia"},
};

static double clamp(double value, double low, double high) {
    return value < low ? low : value > high ? high : value;
}

/* In g/s, for an angle in deg. */
static double sonicFlow(double throttle) {
    return 2.821 + throttle * (-0.05231 + throttle * (0.10299 - 0.00063 * throttle));
}

/* The share of the sonic flow that enters the manifold. It is negative above ambient pressure. */
static double flowShare(double pressure) {
    double ratio = pressure <= 1 ? pressure : 1 / pressure;
    double share = ratio < CRITICAL_RATIO ? 1 : 2 * sqrt(ratio - ratio * ratio);
    return pressure <= 1 ? share : -share;
}

/* From the manifold into the cylinders, in g/s. */
static double pumpedFlow(double speed, double pressure) {
    return -0.366 + speed * pressure * (0.08979 - 0.0337 * pressure + 0.0001 * speed);
}

/* In N m, for a charge in g. */
static double torque(const Engine *engine, double speed, double charge) {
    const double mixture = engine->airFuelRatio, spark = engine->sparkAdvance;
    return -181.3 + 21.91 * mixture - 0.85 * mixture * mixture + 0.26 * spark - 0.0028 * spark * spark
         + charge * (379.36 + 2.55 * spark - 0.05 * spark * spark)
         + speed * (0.027 + 0.00048 * spark - 0.000107 * speed);
}

static inline Motion rateOf(const Engine *engine, Motion motion) {
    double outflow = pumpedFlow(motion.speed, motion.pressure);
    return (Motion) {
        .speed = (torque(engine, motion.speed, engine->burningCharge) - engine->load) / engine->inertia,
        .pressure = engine->manifoldGain * (sonicFlow(engine->throttle) * flowShare(motion.pressure) - outflow),
        .angle = motion.speed,
        .intake = outflow,
    };
}

static inline Motion plusScaled(Motion base, double factor, Motion term) {
    return (Motion) {base.speed + factor * term.speed, base.pressure + factor * term.pressure,
                     base.angle + factor * term.angle, base.intake + factor * term.intake};
}

/* One RK4 step. `k1` is the present rate. */
static void integrate(Engine *engine, Motion k1, double duration) {
    Motion start = engine->motion;
    Motion k2 = rateOf(engine, plusScaled(start, duration / 2, k1));
    Motion k3 = rateOf(engine, plusScaled(start, duration / 2, k2));
    Motion k4 = rateOf(engine, plusScaled(start, duration, k3));
    engine->motion = plusScaled(start, duration / 6, plusScaled(plusScaled(k1, 1, k4), 2, plusScaled(k2, 1, k3)));
    engine->sinceEvent += duration;
}

/*
 * In s. The flow share falls like a square root towards ambient pressure, so with the throttle wide open the
 * manifold's time constant shrinks from tens of milliseconds to about a tenth of one.
 */
static double longestAccurateSubstep(const Engine *engine, Motion rate) {
    double pressure = engine->motion.pressure;
    double longest = LONGEST_SUBSTEP;
    double allowedChange = PRESSURE_GAP_SHARE * fabs(1 - pressure);
    if (fabs(rate.pressure) * longest > allowedChange) {
        longest = allowedChange / fabs(rate.pressure);
    }
    if (pressure > CRITICAL_RATIO) {
        double shareSlope = fabs((4 * pressure - 2) / flowShare(pressure));
        double inverseTimeConstant = engine->manifoldGain * sonicFlow(engine->throttle) * shareSlope;
        if (inverseTimeConstant * longest > TIME_CONSTANT_SHARE) {
            longest = TIME_CONSTANT_SHARE / inverseTimeConstant;
        }
    }
    return clamp(longest, SHORTEST_SUBSTEP, LONGEST_SUBSTEP);
}

/* In s, at constant acceleration, which is close enough within one sub-step. Infinite if the crank stops first. */
static double timeToEvent(Motion motion, double acceleration) {
    double angleLeft = PI - motion.angle;
    if (angleLeft <= 0) {
        return 0;
    }
    double finalSpeedSquared = motion.speed * motion.speed + 2 * acceleration * angleLeft;
    return finalSpeedSquared > 0 ? 2 * angleLeft / (motion.speed + sqrt(finalSpeedSquared)) : INFINITY;
}

/* The integral advances by forward Euler, and rests while the error pushes a saturated throttle further out. */
static void control(Engine *engine) {
    double error = engine->demand * RAD_PER_S_PER_RPM - engine->motion.speed;
    engine->integral += engine->integralRate * engine->sinceEvent;
    double wanted = engine->kp * error + engine->integral;
    bool windsUp = (wanted > engine->maxThrottle && error > 0) || (wanted < 0 && error < 0);
    engine->integralRate = windsUp ? 0 : engine->ki * error;
    engine->throttle = clamp(wanted, 0, engine->maxThrottle);
}

static void fireCrankEvent(Engine *engine) {
    control(engine);
    engine->burningCharge = engine->compressedCharge;
    engine->compressedCharge = engine->motion.intake;
    engine->motion.intake = 0;
    /* Keeping the remainder stops the small errors of timeToEvent from adding up. */
    engine->motion.angle -= PI;
    engine->sinceEvent = 0;
}

static void publishOutputs(Engine *engine) {
    engine->speed = engine->motion.speed / RAD_PER_S_PER_RPM;
    engine->pressure = engine->motion.pressure;
}

/* The equilibrium at 2000 rpm under a load of 25 N m, whatever the parameters are. */
static void setInitialState(void *state, double startTime) {
    (void) startTime;
    Engine *engine = state;
    engine->motion = (Motion) {.speed = 209.48, .pressure = 0.543};
    engine->throttle = engine->integral = 8.973;
    engine->burningCharge = engine->compressedCharge = 0.152;
    publishOutputs(engine);
}

static Outcome initialise(void *state, Instance *instance) {
    const Engine *engine = state;
    if (!isfinite(engine->load) || !isfinite(engine->kp) || !isfinite(engine->ki)) {
        return fail(instance, "load (%g), kp (%g) and ki (%g) must be finite", engine->load, engine->kp, engine->ki);
    }
    if (!(engine->inertia > 0 && engine->manifoldGain > 0)) {
        return fail(instance, "inertia (%g) and manifoldGain (%g) must be above 0", engine->inertia,
                    engine->manifoldGain);
    }
    return OUTCOME_OK;
}

static Outcome step(void *state, double time, double stepSize, Instance *instance) {
    (void) time;
    Engine *engine = state;
    if (!isfinite(engine->demand)) {
        return fail(instance, "the demand (%g) must be finite", engine->demand);
    }
    for (double remaining = stepSize; remaining > 0;) {
        Motion rate = rateOf(engine, engine->motion);
        double substep = clamp(remaining, 0, longestAccurateSubstep(engine, rate));
        double untilEvent = timeToEvent(engine->motion, rate.speed);
        bool reachesEvent = untilEvent <= substep;
        if (reachesEvent) {
            substep = untilEvent;
        }
        integrate(engine, rate, substep);
        remaining -= substep;
        if (reachesEvent) {
            fireCrankEvent(engine);
        }
        if (engine->motion.speed < STALL_RPM * RAD_PER_S_PER_RPM) {
            return fail(instance, "the engine stalled: its speed fell below %g rpm", STALL_RPM);
        }
        if (!(engine->motion.speed < RUNAWAY_RPM * RAD_PER_S_PER_RPM)) {
            return fail(instance, "the engine ran away: its speed rose above %g rpm", RUNAWAY_RPM);
        }
    }
    publishOutputs(engine);
    return OUTCOME_OK;
}

const Model model = {
    .name = "Engine",
    .description = "Spark-ignition engine with a crank-triggered PI speed controller",
    .variables = variables,
    .variableCount = COUNT_OF(variables),
    .stateSize = sizeof(Engine),
    .stopTime = 10,
    .stepSize = 0.01,
    .setInitialState = setInitialState,
    .initialise = initialise,
    .step = step,
};
