package org.tspec.semantics.check;

import java.util.NavigableSet;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.Times;
import org.tspec.expression.Expr;
import org.tspec.model.Expression;
import org.tspec.model.Reference;
import org.tspec.semantics.expression.Builtins;

/** Finds what a drive does between the samples: a wave that is too fast for them, or a pulse that lies between two. */
final class AliasingCheck {
    /** How near to half the sampling rate a sine may come before its samples are all about zero. */
    private static final double NYQUIST_SLACK = 1e-3;

    private AliasingCheck() {}

    /** Only for a constant frequency. */
    static void requireSlowSine(Reference call, SampledSignal angle) {
        if (angle.formula().flatten().stream()
                .allMatch(part ->
                        part instanceof Expr.Arithmetic || part instanceof Expr.Literal || part instanceof Expr.Time)) {
            long step = angle.sampling().period().nanosAt(1);
            long end = angle.delayNanos() + angle.sampling().endNanos();
            double first = angle.at(angle.delayNanos() + step) - angle.at(0);
            double last = angle.at(end + step) - angle.at(end);
            if (Math.abs(last - first) < NYQUIST_SLACK * Math.abs(first)) {
                requireTwoSamples(call, 2 * Math.PI * Times.seconds(step) / Math.abs(first), angle.sampling());
            }
        }
    }

    /** A sine must be slower than half the sampling rate. Any other wave may be just as fast. A solver follows any. */
    static void requireTwoSamples(Expression wave, double periodSeconds, InputSampling sampling) {
        double slack = Builtins.SIN.isUsedBy(wave) ? -NYQUIST_SLACK : NYQUIST_SLACK;
        if (!sampling.isFollowed() && periodSeconds < 2 * sampling.period().seconds() * (1 - slack)) {
            throw sampling.lost(
                    wave,
                    "this repeats every " + Numbers.brief(periodSeconds) + " s, so it arrives as another signal",
                    "lower its frequency, or shorten the timestep to less than half its period");
        }
    }

    /** A pulse may be made of two steps, two ramps or two comparisons. {@code edges} are the times of those. */
    static void requireSamplesBetween(NavigableSet<Long> edges, Expression place, SampledSignal signal) {
        InputSampling sampling = signal.sampling();
        long step = sampling.period().nanosAt(1);
        for (long from : edges.subSet(0L, false, sampling.lastNanos(), true)) {
            Long to = edges.higher(from);
            long next = sampling.nextNanos(from);
            if (to != null && next >= to) {
                double before = signal.at(next - step);
                double after = signal.at(next);
                double slope = Math.max(
                        Math.abs(before - signal.at(next - 2 * step)), Math.abs(signal.at(next + step) - after));
                double value = signal.at(from);
                double height = Math.max(value - Math.max(before, after), Math.min(before, after) - value);
                if (height > 2 * slope + 1e-9 * Math.abs(value)) {
                    throw sampling.lost(
                            place,
                            "what this does from " + Times.format(from) + " to " + Times.format(to)
                                    + " holds no sample, so it never arrives",
                            "make it last longer, or shorten the timestep");
                }
            }
        }
    }
}
