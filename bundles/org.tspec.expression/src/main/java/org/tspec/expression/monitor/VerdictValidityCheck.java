package org.tspec.expression.monitor;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.TimeWindow;
import org.tspec.core.trace.Times;
import org.tspec.core.trace.Trace;
import org.tspec.expression.Evaluator;
import org.tspec.expression.Expr;

/** Looks, in the rows that a formula's value at time 0 depends on, for reasons not to trust that value. */
public final class VerdictValidityCheck {
    private final Trace trace;
    private final Evaluator evaluator;
    private final IntStream.Builder undefinedRows = IntStream.builder();
    private final OptionalInt firstUndefinedRow;
    private @Nullable String vacuity;
    private @Nullable String shortfall;

    public VerdictValidityCheck(Trace trace, Expr formula) {
        this.trace = trace;
        this.evaluator = Evaluator.over(trace);
        for (Expr part : formula.flatten()) {
            if (part instanceof Expr.Signal(String name)) {
                firstNonFinite(trace.column(name)).ifPresent(undefinedRows);
            }
        }
        inspect(formula, 0, 0);
        for (Expr.Measure measure : parts(formula, Expr.Measure.class)) {
            String doubt = evaluator.measure(measure).doubt();
            vacuity = doubt == null ? vacuity : doubt;
        }
        firstUndefinedRow = undefinedRows.build().min();
    }

    /** The sub-expressions of one kind. */
    public static <T extends Expr> List<T> parts(Expr formula, Class<T> kind) {
        return formula.flatten().stream()
                .filter(kind::isInstance)
                .map(kind::cast)
                .toList();
    }

    /** The first row, from {@code from} to {@code to} inclusive, that holds NaN. */
    private static OptionalInt firstNaN(double[] values, int from, int to) {
        return IntStream.rangeClosed(from, to)
                .filter(row -> Double.isNaN(values[row]))
                .findFirst();
    }

    public static OptionalInt firstNonFinite(double[] values) {
        return IntStream.range(0, values.length)
                .filter(row -> !Double.isFinite(values[row]))
                .findFirst();
    }

    /** The first NaN or infinity in a signal that the formula reads, or NaN in a condition at a row that counts. */
    public OptionalInt firstUndefinedRow() {
        return firstUndefinedRow;
    }

    /** Why the formula could hold without having been put to the test, if it could. */
    public Optional<String> vacuity() {
        return Optional.ofNullable(vacuity);
    }

    /** Why the formula has no definite answer, if it has none. */
    public String uncertainty() {
        Grid grid = trace.grid();
        return shortfall != null
                ? shortfall
                : "a window reaches past the end of the run at " + Times.format(grid.nanosAt(grid.rows() - 1))
                        + "; lengthen the run or shorten the window";
    }

    private void inspect(Expr formula, long from, long to) {
        int last = (int) Math.min(to, trace.grid().rows() - 1);
        if (from > last) {
            return;
        }
        if (!formula.isTemporal()) {
            firstNaN(evaluator.values(formula), (int) from, last).ifPresent(undefinedRows);
            return;
        }
        StepSize step = trace.grid().step();
        switch (formula) {
            case Expr.Always(var window, var operand) -> inspectWithin(window, operand, from, last);
            case Expr.Eventually(var window, var operand) -> inspectWithin(window, operand, from, last);
            case Expr.Until(var window, var left, var right) -> {
                inspectWithin(new TimeWindow(0, Math.max(0, window.toNanos() - (long) step.nanos())), left, from, last);
                inspectWithin(window, right, from, last);
            }
            case Expr.Whenever whenever -> inspectWhenever(whenever, (int) from, last);
            case Expr.Matches matches -> inspectMatches(matches, (int) from, last);
            default -> formula.operands().forEach(operand -> inspect(operand, from, last));
        }
    }

    private void inspectMatches(Expr.Matches matches, int from, int to) {
        firstNaN(evaluator.values(matches.actual()), from, to).ifPresent(undefinedRows);
        Grid grid = trace.grid();
        OptionalInt gap = firstNaN(evaluator.values(matches.baseline()), from, to);
        if (!(matches.baseline() instanceof Expr.Recorded)) {
            gap.ifPresent(undefinedRows);
        } else if (gap.isPresent()) {
            shortfall = "the baseline of " + matches.name() + " has no value at "
                    + Times.format(grid.nanosAt(gap.getAsInt()))
                    + "; shorten the run, or compare a stretch with: always[A, B] ... matches";
        }
        if (matches.throughNanos() >= grid.nanosAt(grid.rows())) {
            vacuity = "the run ends at " + Times.format(grid.nanosAt(grid.rows() - 1)) + ", but the baseline of "
                    + matches.name() + " goes on to " + Times.format(matches.throughNanos())
                    + "; lengthen the run, or compare its rows alone with: always ... matches";
        }
    }

    private void inspectWhenever(Expr.Whenever whenever, int from, int to) {
        double[] trigger = new StlEvaluator(trace, StlEvaluator.Reading.TRUTH).values(whenever.trigger());
        OptionalInt fired = IntStream.range(from, trigger.length)
                .filter(row -> trigger[row] > 0)
                .findFirst();
        if (!whenever.response().isTemporal()) {
            inspect(StlEvaluator.asAlways(whenever), from, to);
        } else if (fired.isPresent()) {
            inspect(whenever.response(), fired.getAsInt(), trigger.length - 1L);
        }
        inspectWithin(TimeWindow.REST_OF_RUN, whenever.trigger(), from, to);
    }

    private void inspectWithin(TimeWindow window, Expr operand, long from, long to) {
        StepSize step = trace.grid().step();
        if (window.missesGrid(step)) {
            vacuity = "a window holds no sample; widen it or shorten the timestep";
        } else {
            inspect(
                    operand,
                    from + window.firstRow(step),
                    to + Math.min(window.lastRow(step), trace.grid().rows()));
        }
    }
}
