/* Lookup tables that interpolate and extrapolate linearly. An axis has at least two points, and ascends. */
#ifndef LOOKUP_H
#define LOOKUP_H

#include <stddef.h>

/* A place on an axis: `share` of the way from the point `index` to the next. Outside the axis it leaves 0 to 1. */
typedef struct {
    size_t index;
    double share;
} Place;

#define PLACE(axis, value) placeOn(axis, sizeof(axis) / sizeof((axis)[0]), value)

static inline Place placeOn(const double *axis, size_t points, double value) {
    size_t index = 0;
    while (index + 2 < points && value >= axis[index + 1]) {
        index++;
    }
    return (Place) {index, (value - axis[index]) / (axis[index + 1] - axis[index])};
}

static inline double lookUp(const double *values, Place place) {
    return values[place.index] + place.share * (values[place.index + 1] - values[place.index]);
}

/* In a two-dimensional array. */
#define LOOK_UP(table, row, column) betweenRows((table)[(row).index], (table)[(row).index + 1], row, column)

static inline double betweenRows(const double *lower, const double *upper, Place row, Place column) {
    double low = lookUp(lower, column);
    return low + row.share * (lookUp(upper, column) - low);
}

#endif
