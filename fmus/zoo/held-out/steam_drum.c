/*
 * The water level in a boiler's drum, held by a PI controller on the feedwater valve. Cold feedwater collapses steam
 * bubbles, so the level first moves the wrong way: the plant is an integrator with a zero in the right half-plane.
 */
#include <math.h>
#include <stdint.h>
#include <stdlib.h>

#include "model.h"

static const double PERIOD = 1; /* s, of the controller */
enum { SUBSTEPS = 10 };

typedef struct {
    double target, level, valve;
    int bug;
    double kp, ki, setpointLag, filterLag, meteredSteam, flowLimit;
    double valveLag, fillRate, shrinkGain, shrinkLag;
    double countsPerMillimetre, tapDepth;

    long substeps;
    double pending; /* s not yet integrated */
    double feed;              /* % of full flow */
    double inventory, shrink; /* mm */
    double accepted, setpoint, filtered; /* mm */
    double integral, flow;    /* % */
    int32_t clock, due;       /* tenths of a second */
    bool alarm, gentle;
    double steam, lift;       /* % */
    int counts;
} Loop;

static const Variable variables[] = {
    {INPUT(Loop, target), .start.real = 0, .min = -100, .max = 100, .unit = "mm", .description = "Demanded level"},
    {OUTPUT(Loop, level), .unit = "mm", .description = "Level above normal"},
    {OUTPUT(Loop, valve), .unit = "%", .description = "Valve lift"},
    {PARAMETER(Loop, bug), .description = "The bug that is switched on, from 1 to 12, or 0 for none"},
};

static const Variable controllerVariables[] = {
    {INPUT(Loop, target), .start.real = 0, .min = -100, .max = 100, .unit = "mm"},
    {INPUT(Loop, counts), .start.integer = 3000},
    {OUTPUT(Loop, valve), .unit = "%"},
    {LOCAL(Loop, filtered), .unit = "mm"},
    {LOCAL(Loop, setpoint), .unit = "mm"},
    {LOCAL(Loop, integral), .unit = "%"},
    {PARAMETER(Loop, kp), .start.real = 0.9, .description = "In %/mm"},
    {PARAMETER(Loop, ki), .start.real = 0.0036, .description = "In %/(mm s)"},
    {PARAMETER(Loop, setpointLag), .start.real = 50, .unit = "s"},
    {PARAMETER(Loop, filterLag), .start.real = 3, .unit = "s"},
    {PARAMETER(Loop, meteredSteam), .start.real = 50, .unit = "%"},
    {PARAMETER(Loop, flowLimit), .start.real = 75, .unit = "%"},
    {PARAMETER(Loop, bug)},
};

static const Variable plantVariables[] = {
    {INPUT(Loop, valve), .start.real = 77.46, .unit = "%"},
    {INPUT(Loop, steam), .start.real = 60, .min = 50, .max = 68, .unit = "%"},
    {OUTPUT(Loop, level), .unit = "mm"},
    {LOCAL(Loop, feed), .unit = "%"},
    {LOCAL(Loop, shrink), .unit = "mm"},
    {PARAMETER(Loop, valveLag), .start.real = 5, .unit = "s"},
    {PARAMETER(Loop, fillRate), .start.real = 0.02, .description = "In mm/s per %"},
    {PARAMETER(Loop, shrinkGain), .start.real = 0.7, .description = "In mm per %"},
    {PARAMETER(Loop, shrinkLag), .start.real = 20, .unit = "s"},
    {PARAMETER(Loop, bug)},
};

static const Variable sensorVariables[] = {
    {INPUT(Loop, level), .start.real = 0, .unit = "mm"},
    {OUTPUT(Loop, counts)},
    {PARAMETER(Loop, countsPerMillimetre), .start.real = 10},
    {PARAMETER(Loop, tapDepth), .start.real = 300, .unit = "mm"},
    {PARAMETER(Loop, bug)},
};

#include "parts.h"

static double clamp(double value, double low, double high) {
    return value < low ? low : value > high ? high : value;
}

static void advancePlant(Loop *s, double dt) {
    const double surplus = s->feed - s->steam; /* % above the steam flow */
    /* Bug 13 lets the stem of the valve lag by a play of 0.03, which is meant in % and taken as a share. */
    s->lift = s->bug == 13 ? clamp(s->lift, s->valve - 3, s->valve + 3) : s->valve;
    double passed = s->bug == 14 ? s->lift : s->lift * s->lift / 100; /* Bug 14 lacks the characteristic. */
    s->feed += dt * (passed - s->feed) / s->valveLag;
    double rise = dt * s->fillRate * surplus;
    if (s->bug == 15) {
        rise = lround(rise * 100) / 100.0; /* The inventory is kept in hundredths of a mm, and loses the rest. */
    }
    s->inventory = clamp(s->inventory + rise, -400, 400);
    s->shrink += dt * (s->shrinkGain * (s->bug == 16 ? fabs(surplus) : surplus) - s->shrink) / s->shrinkLag;
    s->level = s->inventory - s->shrink;
}

/* In counts of 0.1 mm above the lower tap, which is at -300 mm. */
static void sense(Loop *s) {
    double head = clamp(s->level + s->tapDepth, 0, 600); /* mm */
    if (s->bug == 17) {
        head = 600 * sqrt(head / 600); /* The transmitter still takes the root, as for a flow. */
    }
    if (s->bug == 18) {
        head = (head + head + s->tapDepth) / 3; /* The loop over the three cells never refreshes the last. */
    }
    int counts = (int) lround(s->countsPerMillimetre * head);
    if (s->bug == 19) {
        counts &= ~0x20; /* The status flag is cleared in the wrong word. */
    }
    /* Bug 20 reports only a change of 1 % of the span. */
    if (s->bug != 20 || abs(counts - s->counts) >= 60) {
        s->counts = counts;
    }
}

static void control(Loop *s) {
    const int counts = s->counts;
    s->clock = s->bug == 6 ? (int16_t) (s->clock + 10) : s->clock + 10;
    if (s->clock < s->due) {
        return;
    }
    s->due = s->clock + 10;

    /* Bug 7 keeps the level in a register whose zero is the low alarm. */
    double level = s->bug == 7 ? (uint16_t) (counts - 2150) / 10.0 - 85 : counts / 10.0 - 300;
    if (s->bug == 8 && counts >= 3456) {
        level = (counts - 3456) / 10.0 + 40; /* The upper calibration segment starts at 45.6 mm. */
    }
    s->filtered += (level - s->filtered) / (s->bug == 5 ? 300 : s->filterLag);

    if (fabs(s->target - s->accepted) > (s->bug == 3 ? 10 : 0.01)) {
        s->accepted = s->target;
    }
    /* Smoothing the setpoint softens the inverse response. */
    double gap = s->accepted - s->setpoint;
    bool arrived = (s->bug == 9 ? gap : fabs(gap)) < 0.01;
    s->setpoint += arrived ? gap : gap / (s->gentle ? 300 : s->setpointLag);

    s->alarm = level > 180 || (s->bug == 10 && (s->alarm || level > 80));
    double error = s->setpoint - s->filtered;
    /* The steam meter reads 50 % for a true 60 %, and the integral makes up the rest. */
    double wanted = s->meteredSteam + (s->alarm ? 0.35 : s->kp) * error + s->integral;
    double limited = clamp(wanted, 30, s->flowLimit);
    if (s->bug == 12 && wanted < 30) {
        s->gentle = true;
    }
    if (s->bug == 1 || (wanted - limited) * error <= 0) {
        s->integral += s->ki * PERIOD * error;
    }
    if (s->bug == 2) {
        s->integral *= 0.996;
    }
    /* Moves too small to be worth the wear are dropped. */
    if (fabs(limited - s->flow) > (s->bug == 4 ? 7 : 0.02)) {
        s->flow = limited;
    }
    s->valve = s->bug == 11 ? clamp(10 * sqrt(wanted), 10 * sqrt(30), 10 * sqrt(75)) : 10 * sqrt(s->flow);
}

static void setInitialState(void *state, double startTime) {
    (void) startTime;
    Loop *s = state;
    s->feed = s->flow = s->steam = 60;
    s->valve = s->lift = 10 * sqrt(60);
    s->counts = (int) lround(s->countsPerMillimetre * s->tapDepth);
    s->integral = 10;
}

static Outcome step(void *state, double time, double stepSize, Instance *instance) {
    (void) time;
    (void) instance;
    Loop *s = state;
    const double dt = PERIOD / SUBSTEPS;
    for (s->pending += stepSize; s->pending > dt / 2; s->pending -= dt) {
        if (s->substeps++ % SUBSTEPS == 0) {
            if (HAS(Sensor)) {
                sense(s);
            }
            if (HAS(Controller)) {
                control(s);
            }
        }
        if (HAS(Plant)) {
            advancePlant(s, dt);
        }
    }
    return OUTCOME_OK;
}

const Model model = {
    LOOP_OR_PART("SteamDrum"),
    .description = "Water level in a boiler drum with shrink and swell",
    .stateSize = sizeof(Loop),
    .stopTime = 2000,
    .stepSize = 1,
    .step = step,
};
