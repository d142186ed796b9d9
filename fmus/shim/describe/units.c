/* The units that a model may use. */
#include "units.h"

#include <string.h>

#include "model.h"

static const Unit units[] = {
    {"s", .s = 1, .factor = 1},
    {"m", .m = 1, .factor = 1},
    {"m/s", .m = 1, .s = -1, .factor = 1},
    {"m/s2", .m = 1, .s = -2, .factor = 1},
    {"rad/s", .s = -1, .rad = 1, .factor = 1},
    {"N.m", .kg = 1, .m = 2, .s = -2, .factor = 1},
    {"bar", .kg = 1, .m = -1, .s = -2, .factor = 1e5},
    {"rpm", .s = -1, .rad = 1, .factor = PI / 30},
    {"deg", .rad = 1, .factor = PI / 180},
    {"deg/rad", .factor = PI / 180},
    {"kg", .kg = 1, .factor = 1},
    {"kg.m2", .kg = 1, .m = 2, .factor = 1},
    {"N", .kg = 1, .m = 1, .s = -2, .factor = 1},
    {"rad/m", .m = -1, .rad = 1, .factor = 1},
    {"bar/g", .m = -1, .s = -2, .factor = 1e8},
    {"deg.s/rad", .s = 1, .factor = PI / 180},
    {"mm", .m = 1, .factor = 1e-3},
    {"km/h", .m = 1, .s = -1, .factor = 1 / 3.6},
    {"mph", .m = 1, .s = -1, .factor = 0.44704},
    {"lbf.ft", .kg = 1, .m = 2, .s = -2, .factor = 1.3558179483314004},
    {"l/min", .m = 3, .s = -1, .factor = 1e-3 / 60},
    {"W", .kg = 1, .m = 2, .s = -3, .factor = 1},
    {"A", .A = 1, .factor = 1},
    {"V", .kg = 1, .m = 2, .s = -3, .A = -1, .factor = 1},
    {"degC", .K = 1, .factor = 1, .offset = 273.15},
    {"%", .factor = 0.01},
    {"rad", .rad = 1, .factor = 1},
    {"deg/s", .s = -1, .rad = 1, .factor = PI / 180},
    {"mm/s", .m = 1, .s = -1, .factor = 1e-3},
};

const Unit *findUnit(const char *name) {
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (strcmp(units[i].name, name) == 0) {
            return &units[i];
        }
    }
    return NULL;
}
