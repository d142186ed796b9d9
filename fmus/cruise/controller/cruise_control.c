/*
 * A PI cruise controller with modes. The brake pedal overrides it, and the resume button makes it active again. It can switch
 * off at a low speed, stops on overvoltage, and cools its throttle actuator with a fan.
 */
#include <math.h>

#include "model.h"

enum { OFF, ACTIVE, OVERRIDE, FAULT };

typedef struct {
    double target, speed, voltage;
    bool brake, resume, cancel;
    double throttle;
    int mode;
    bool fault, chime, fan;
    double kp, ki, leastSpeed;
    bool antiWindup;
    double integral; /* a share of full throttle */
    double overvoltageFor, chimeLeft, fanLocked; /* s */
} Cruise;

/* What holds the car at its initial speed on a level road. */
static const double INITIAL_THROTTLE = 0.36;

static const double ENGAGING_SPEED = 40; /* km/h, from which it can be resumed */
static const double MOST_VOLTAGE = 16;   /* V */
static const double DEBOUNCE_TIME = 3;   /* s */
static const double CHIME_TIME = 0.5;    /* s */
static const double FAN_THROTTLE = 0.8;
static const double FAN_LOCK_TIME = 15;  /* s between two switchings, which spares the relay */
static const double ROUNDING = 1e-9;     /* s, of a sum of steps */

static const Variable variables[] = {
    {INPUT(Cruise, target), .start.real = 80, .unit = "km/h", .min = 50, .max = 150, .description = "Speed to hold"},
    {INPUT(Cruise, speed), .start.real = 80, .unit = "km/h", .description = "Speed as measured"},
    {INPUT(Cruise, brake), .description = "Whether the driver presses the brake pedal"},
    {INPUT(Cruise, resume), .description = "Whether the driver presses the resume button"},
    {INPUT(Cruise, cancel), .description = "Whether the driver presses the cancel button"},
    {INPUT(Cruise, voltage), .start.real = 13.5, .unit = "V", .description = "Supply voltage"},
    {OUTPUT(Cruise, throttle), .description = "Throttle, from 0 to 1"},
    {OUTPUT(Cruise, mode), .items = "OFF ACTIVE OVERRIDE FAULT", .description = "Operating mode"},
    {OUTPUT(Cruise, fault), .description = "Whether an overvoltage is stored"},
    {OUTPUT(Cruise, chime), .description = "Sounds when the controller stops being active"},
    {OUTPUT(Cruise, fan), .description = "The relay of the actuator's fan"},
    {PARAMETER(Cruise, kp), .start.real = 0.06, .description = "Proportional gain, per km/h"},
    {PARAMETER(Cruise, ki), .start.real = 0.008, .description = "Integral gain, per km/h and second"},
    {PARAMETER(Cruise, leastSpeed), .unit = "km/h", .description = "Speed below which it switches off"},
    {PARAMETER(Cruise, antiWindup), .start.boolean = true,
     .description = "Whether the integrator stops while the throttle is at a limit"},
};

static void setInitialState(void *state, double startTime) {
    (void) startTime;
    Cruise *cruise = state;
    cruise->mode = ACTIVE;
    cruise->integral = cruise->throttle = INITIAL_THROTTLE;
}

static int nextMode(const Cruise *cruise) {
    if (cruise->fault) {
        return FAULT;
    }
    if (cruise->cancel || cruise->speed < cruise->leastSpeed || cruise->mode == FAULT) {
        return OFF;
    }
    if (cruise->brake) {
        return cruise->mode == ACTIVE ? OVERRIDE : cruise->mode;
    }
    return cruise->resume && cruise->speed >= ENGAGING_SPEED ? ACTIVE : cruise->mode;
}

static double control(Cruise *cruise, double stepSize) {
    double error = cruise->target - cruise->speed;
    double wanted = cruise->kp * error + cruise->integral;
    double throttle = fmin(fmax(wanted, 0), 1);
    if (throttle == wanted || !cruise->antiWindup) {
        cruise->integral += cruise->ki * error * stepSize;
    }
    return throttle;
}

static Outcome step(void *state, double time, double stepSize, Instance *instance) {
    (void) time, (void) instance;
    Cruise *cruise = state;
    cruise->overvoltageFor = cruise->voltage > MOST_VOLTAGE ? cruise->overvoltageFor + stepSize : 0;
    cruise->fault = cruise->overvoltageFor > DEBOUNCE_TIME + ROUNDING || (cruise->fault && !cruise->cancel);

    int mode = nextMode(cruise);
    cruise->chimeLeft = cruise->mode == ACTIVE && mode != ACTIVE ? CHIME_TIME : fmax(0, cruise->chimeLeft - stepSize);
    cruise->chime = cruise->chimeLeft > ROUNDING;
    cruise->mode = mode;
    cruise->throttle = mode == ACTIVE ? control(cruise, stepSize) : 0;

    cruise->fanLocked = fmax(0, cruise->fanLocked - stepSize);
    if (cruise->fanLocked < ROUNDING && cruise->fan != (cruise->throttle > FAN_THROTTLE)) {
        cruise->fan = !cruise->fan;
        cruise->fanLocked = FAN_LOCK_TIME;
    }
    return OUTCOME_OK;
}

const Model model = {
    .name = "CruiseControl",
    .description = "PI cruise controller with modes",
    .variables = variables,
    .variableCount = COUNT_OF(variables),
    .stateSize = sizeof(Cruise),
    .stopTime = 60,
    .stepSize = 0.05,
    .setInitialState = setInitialState,
    .step = step,
};
