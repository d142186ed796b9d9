package org.tspec.audit.internal;

import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.tspec.core.simulation.Interval;

/**
 * How the loop holds levels across the range of a reference.
 *
 * @param usable the levels at which it stays near its reference, rising. Other checks work there
 * @param limits the holds at the ends of the range that the actuator cannot reach
 * @param bumps the levels at which a slow sweep was disturbed
 */
record LevelSurvey(List<SettlingResult> usable, List<SettlingResult> limits, List<Double> bumps) {
    static final int INTERVALS = 20;

    /** An output that follows over less of its range does not merely lack actuator. */
    static final int LEAST_USABLE = 5;

    /** By how much two runs may rest apart because the loop misses most of its levels anyway; 0 if it does not. */
    double uncertainty() {
        List<SettlingResult> off = usable.stream()
                .filter(hold -> hold.state() != SettlingResult.State.FOLLOWS)
                .toList();
        return off.size() < usable.size() / 3
                ? 0
                : 2.2
                        * off.stream()
                                .mapToDouble(hold ->
                                        Math.abs(hold.error()) + hold.tail().swing())
                                .max()
                                .orElse(0);
    }

    /** Whether small steps can be tried. */
    boolean hasRoom() {
        return usable.size() >= LEAST_USABLE;
    }

    /** The longest stretch of the range with no level that is not usable. */
    Interval followed() {
        double gap = 1.01 * usable.getFirst().reference().span() / INTERVALS;
        var best = new Interval(usable.getFirst().level(), usable.getFirst().level());
        double start = best.low();
        for (int index = 1; index < usable.size(); index++) {
            double level = usable.get(index).level();
            start = level - usable.get(index - 1).level() > gap ? level : start;
            best = level - start > 2 * best.halfWidth() ? new Interval(start, level) : best;
        }
        return best;
    }

    /** The level at a share of that stretch. */
    double at(double share) {
        Interval range = followed();
        return Math.clamp(range.low() + 2 * share * range.halfWidth(), range.low(), range.high());
    }

    /** Whether the levels from one to another have a usable hold on either side, and only such between. */
    boolean covers(double from, double to) {
        double spacing = usable.getFirst().reference().span() / INTERVALS;
        return DoubleStream.of(from, (from + to) / 2, to)
                .allMatch(level -> Stream.of(-1, 1)
                        .allMatch(side -> usable.stream()
                                .mapToDouble(hold -> side * (hold.level() - level) / spacing)
                                .anyMatch(distance -> distance > -1e-6 && distance < 1 - 1e-6)));
    }
}
