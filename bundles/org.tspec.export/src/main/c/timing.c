#include "timing.h"

Timing readTiming(Reader *reader, int rows) {
    Timing timing;
    timing.verdict = (Verdict) readInteger(reader, UNDECIDED, PASSED);
    timing.mostDelay = readInteger(reader, 0, rows);
    timing.outputCount = readInteger(reader, 0, (int) least(INT32_MAX, (double) reader->left));
    timing.regions = readList(reader, &timing.regionCount, sizeof(Region));
    for (int index = 0; expect(reader, timing.regionCount > 0) && index < timing.regionCount; index++) {
        Region *region = &timing.regions[index];
        region->radii = allocate(reader, (size_t) timing.outputCount, sizeof(double));
        region->centre = allocate(reader, (size_t) timing.outputCount, sizeof(Column));
        for (int output = 0; !reader->failure && output < timing.outputCount; output++) {
            region->radii[output] = readNumber(reader);
            region->centre[output].values = readColumn(reader, &region->centre[output].length);
            expect(reader, region->centre[output].length == rows);
        }
    }
    return timing;
}

static bool contains(const Region *region, const Column *outputs, int outputCount) {
    for (int output = 0; output < outputCount; output++) {
        const Column *centre = &region->centre[output];
        double sum = 0;
        for (int row = 0; row < centre->length; row++) {
            double difference = outputs[output].values[row] - centre->values[row];
            sum += difference * difference;
        }
        if (!isinf(region->radii[output]) && !(sqrt(sum / centre->length) <= region->radii[output])) {
            return false;
        }
    }
    return true;
}

bool isTimedExactly(const Timing *timing, const Column *outputs) {
    return contains(timing->regions, outputs, timing->outputCount);
}

bool isExplainedByTiming(const Timing *timing, const Column *outputs) {
    bool explained = false;
    for (int index = 1; index < timing->regionCount; index++) {
        explained |= contains(&timing->regions[index], outputs, timing->outputCount);
    }
    return explained;
}
