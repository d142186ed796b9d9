package org.tspec.core.simulation;

/** A closed range of numbers. */
public record Interval(double low, double high) {
    public Interval {
        if (!(low <= high)) {
            throw new IllegalArgumentException("the range [" + low + ", " + high + "] is empty");
        }
    }

    public double middle() {
        return low / 2 + high / 2;
    }

    public double halfWidth() {
        return high / 2 - low / 2;
    }
}
