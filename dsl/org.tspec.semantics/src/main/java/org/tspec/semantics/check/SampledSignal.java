package org.tspec.semantics.check;

import java.util.Collection;
import java.util.OptionalDouble;
import java.util.PrimitiveIterator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.Times;
import org.tspec.core.trace.Waveform;
import org.tspec.expression.Evaluator;
import org.tspec.expression.Expr;
import org.tspec.expression.FormulaWaveform;
import org.tspec.expression.PointFunction;

/**
 * A function of time in a drive, as the FMU gets it.
 *
 * @param delayNanos how much later that is than its own time, by the delays around it. All other times are the FMU's.
 */
record SampledSignal(Expr formula, InputSampling sampling, long delayNanos) {
    /** Less than lies between two times of the language, and more than rounding moves one. */
    private static final double SHORTEST_SECONDS = 0.5e-9;

    /** Whether its value at a time needs no other time. */
    boolean isPointwise() {
        return formula.isPointwise();
    }

    /** The value of one that {@link #isPointwise}, also between samples. */
    double at(long nanos) {
        long own = nanos - delayNanos;
        return Evaluator.over(new Grid(StepSize.ofNanos(Math.max(1, own)), 2)).values(formula)[own > 0 ? 1 : 0];
    }

    /**
     * The value that it has at every step of the FMU, if there is one. The last step and those at the {@code likely}
     * times are tried first, so that the search for a change mostly ends there, however long the run is.
     */
    OptionalDouble onlyValue(Collection<Long> likely) {
        if (formula instanceof Expr.Literal(double value)) {
            return OptionalDouble.of(value);
        }
        PrimitiveIterator.OfDouble values = samples(likely).iterator();
        double first = values.nextDouble();
        while (values.hasNext()) {
            if (values.nextDouble() != first) {
                return OptionalDouble.empty();
            }
        }
        boolean movesBetween = sampling.isFollowed()
                && FormulaWaveform.of(formula, sampling.run())
                        .filter(waveform -> leaves(waveform, first))
                        .isPresent();
        return movesBetween ? OptionalDouble.empty() : OptionalDouble.of(first);
    }

    /** Whether it has another value at one of the jumps and corners at which a solver stops, or just between two. */
    private boolean leaves(Waveform waveform, double value) {
        Grid run = sampling.run();
        double delay = Times.seconds(delayNanos);
        for (int row = (int) run.step().firstRow(delayNanos); row < run.rows() - 1; row++) {
            double end = run.secondsAt(row + 1) - delay;
            for (double from = run.secondsAt(row) - delay; from < end; ) {
                double to = waveform.nextBreak(from, end);
                if (to - from > SHORTEST_SECONDS
                        && (waveform.at(from + (to - from) / 2) != value
                                || waveform.at(to - SHORTEST_SECONDS) != value)) {
                    return true;
                }
                from = to;
            }
        }
        return false;
    }

    private DoubleStream samples(Collection<Long> likely) {
        StepSize period = sampling.period();
        Grid run = sampling.run();
        long first = period.firstRow(delayNanos);
        long last = period.lastRow(sampling.lastNanos());
        LongStream early =
                LongStream.concat(LongStream.of(first, last), likely.stream().mapToLong(period::firstRow));
        IntStream rows = LongStream.concat(early, LongStream.rangeClosed(first, last))
                .filter(step -> step >= first && step <= last)
                .mapToInt(step -> (int) run.step().nearestRow((double) (period.nanosAt(step) - delayNanos)));
        if (!isPointwise()) {
            double[] column = Evaluator.over(run).values(formula);
            return rows.mapToDouble(row -> column[row]);
        }
        PointFunction function = PointFunction.of(formula, _ -> 0);
        return rows.mapToDouble(row -> function.at(new double[] {run.secondsAt(row)}));
    }
}
