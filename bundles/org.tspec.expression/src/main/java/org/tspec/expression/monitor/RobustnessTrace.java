package org.tspec.expression.monitor;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.tspec.core.trace.TimeWindow;
import org.tspec.core.trace.Tolerance;
import org.tspec.core.trace.Trace;
import org.tspec.expression.Evaluator;
import org.tspec.expression.Expr;

/** What helps to understand the verdict on a formula: its margin over time, its bands, and a shift in time. */
public record RobustnessTrace(Expr formula, Trace trace) {
    private static final String MARGIN = "margin";

    /** The columns of an expectation's own trace; none if there is nothing to plot. */
    public Map<String, double[]> columns() {
        var columns = new LinkedHashMap<String, double[]>();
        for (Expr.Matches matches : VerdictValidityCheck.parts(formula, Expr.Matches.class)) {
            if (!trace.names().contains(matches.name())) {
                columns.putIfAbsent(matches.name(), Evaluator.over(trace).values(matches.actual()));
            }
            var band = new ToleranceBand(matches, trace, 0);
            columns.putIfAbsent(matches.name() + ".expected", band.expected());
            columns.putIfAbsent(matches.name() + ".lower", band.lower());
            columns.putIfAbsent(matches.name() + ".upper", band.upper());
        }
        margin().ifPresent(margin -> columns.put(MARGIN, margin));
        return columns;
    }

    /** The formula's margin at each row, if it is temporal. */
    public Optional<double[]> margin() {
        return margin(formula, new StlEvaluator(trace, StlEvaluator.Reading.ROBUSTNESS));
    }

    /**
     * The robustness of what the outermost temporal operator ranges over, and NaN outside its window. Of two formulas
     * that are joined, the one counts that gives the whole its robustness.
     */
    private Optional<double[]> margin(Expr part, StlEvaluator robustness) {
        if (!part.isTemporal()) {
            return Optional.empty();
        }
        return switch (part) {
            case Expr.Always(var window, var operand) -> Optional.of(within(window, operand, robustness));
            case Expr.Eventually(var window, var operand) -> Optional.of(within(window, operand, robustness));
            case Expr.Whenever whenever -> margin(StlEvaluator.asAlways(whenever), robustness);
            case Expr.Not(var operand) -> margin(operand, robustness).map(SlidingWindows::negate);
            case Expr.And _, Expr.Or _ -> {
                Expr left = part.operands().getFirst();
                boolean decides = robustness.values(left)[0] == robustness.values(part)[0];
                yield margin(decides ? left : part.operands().getLast(), robustness);
            }
            default -> Optional.of(robustness.values(part));
        };
    }

    private static double[] within(TimeWindow window, Expr operand, StlEvaluator robustness) {
        StlEvaluator.Rows rows = robustness.within(window, 0);
        double[] values = robustness.values(operand);
        Arrays.setAll(values, row -> row >= rows.first() && row <= rows.last() ? values[row] + 0.0 : Double.NaN);
        return values;
    }

    /** For a formula that failed: whether it would not, were its baselines one step later or earlier. */
    public Optional<String> shiftHint() {
        if (VerdictValidityCheck.parts(formula, Expr.Matches.class).isEmpty()) {
            return Optional.empty();
        }
        long step = (long) Math.ceil(trace.grid().step().nanos());
        return IntStream.of(1, -1)
                .filter(shift -> survives(matches -> new ToleranceBand(matches, trace, shift)))
                // A shift leaves the row at one end without a baseline, and that alone must not be what helps.
                .filter(shift -> !survives(matches -> new ToleranceBand(matches, trace, 0)
                        .without(shift > 0 ? 0 : trace.grid().rows() - 1)))
                .mapToObj(shift -> "it would match with a shift of one step: the signal is "
                        + trace.grid().step().format()
                        + (shift > 0 ? " later" : " earlier") + " than the baseline"
                        + (survives(matches -> new ToleranceBand(widened(matches, shift * step), trace, 0))
                                ? ", which a step more of '" + (shift > 0 ? "lagging" : "leading") + "' allows"
                                : ""))
                .findFirst();
    }

    private boolean survives(Function<Expr.Matches, ToleranceBand> bands) {
        return new StlEvaluator(trace, StlEvaluator.Reading.TRUTH, bands).values(formula)[0] >= 0;
    }

    private static Expr.Matches widened(Expr.Matches matches, long laterNanos) {
        Tolerance given = matches.tolerance();
        var wider = new Tolerance(
                given.absolute(),
                given.relative(),
                given.leadingNanos() + Math.max(0, -laterNanos),
                given.laggingNanos() + Math.max(0, laterNanos));
        return new Expr.Matches(matches.name(), matches.actual(), matches.baseline(), wider, matches.throughNanos());
    }
}
