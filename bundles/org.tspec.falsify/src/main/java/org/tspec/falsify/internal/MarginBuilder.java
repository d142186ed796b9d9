package org.tspec.falsify.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.TimeWindow;
import org.tspec.core.trace.Trace;
import org.tspec.expression.ArithmeticOperator;
import org.tspec.expression.ComparisonOperator;
import org.tspec.expression.Evaluator;
import org.tspec.expression.Expr;
import org.tspec.expression.MathFunction;
import org.tspec.expression.monitor.ColumnMath;
import org.tspec.expression.monitor.Precondition;
import org.tspec.expression.monitor.Requirement;
import org.tspec.expression.monitor.RobustnessTrace;

/**
 * Takes the {@link Margins} of a trace. Each requirement gives one objective for each part of its conjunctions, and then
 * one for its triggers if it has any.
 *
 * <p>The margins differ from the monitor's where those give no direction. That of a gear, a mode or a Boolean leans
 * towards its next value, the more the sooner that comes.
 */
final class MarginBuilder {
    /** A longer trace is thinned, keeping the extremes. */
    private static final int MOST_ROWS = 4096;
    /** Of a comparison of whole numbers that is on its limit, and of a Boolean. */
    private static final double HALF_STEP = 0.5;
    /** The share of a step by which a margin leans. */
    private static final double LEANING = 0.3;

    private final Trace trace;
    private final Evaluator evaluator;
    private final StepSize step;
    private final int stride;
    private final List<double[]> columns = new ArrayList<>();
    private final List<Margins.Kind> kinds = new ArrayList<>();

    /**
     * Where a part stands in its formula.
     *
     * @param positive whether it must hold, and not its negation
     * @param condition whether it is in the condition of an implication
     * @param atAllRows whether the nearest window around it needs all its rows
     * @param sought whether it is in a trigger that the search steers towards, which needs every margin it can get
     */
    private record Context(boolean positive, boolean condition, boolean atAllRows, boolean sought) {
        static final Context REQUIREMENT = new Context(true, false, true, false);
        static final Context TRIGGER = new Context(false, false, true, true);

        Context negated() {
            return new Context(!positive, condition, atAllRows, sought);
        }

        Context inCondition() {
            return new Context(positive, !sought, atAllRows, sought);
        }

        Context inWindow(boolean all) {
            return new Context(positive, condition, all, sought);
        }
    }

    private MarginBuilder(Trace trace) {
        this.trace = trace;
        evaluator = Evaluator.over(trace);
        step = trace.grid().step();
        stride = Math.ceilDiv(trace.grid().rows(), MOST_ROWS);
    }

    static Margins of(List<Requirement> requirements, Trace trace) {
        var builder = new MarginBuilder(trace);
        var objectives = new ArrayList<Margins.Objective>();
        for (int index = 0; index < requirements.size(); index++) {
            int requirement = index;
            Expr formula = requirements.get(index).formula();
            builder.formula(formula, Context.REQUIREMENT)
                    .conjuncts()
                    .forEach(part -> objectives.add(new Margins.Objective(requirement, false, part)));
            Precondition.triggers(formula).stream()
                    .map(trigger -> builder.formula(trigger.formula(), Context.TRIGGER))
                    .reduce((one, other) -> new MarginFormula.Junction(false, one, other))
                    .ifPresent(unmet -> objectives.add(new Margins.Objective(requirement, true, unmet)));
        }
        return new Margins(objectives, builder.columns.toArray(double[][]::new), builder.kinds);
    }

    private MarginFormula formula(Expr expr, Context at) {
        return switch (expr) {
            case Expr.Shorthand shorthand -> formula(shorthand.definition(), at);
            case Expr.Guard guard -> formula(guard.asDisjunction(), at);
            case Expr.Not(var operand) -> formula(operand, at.negated());
            case Expr.And(var left, var right) ->
                new MarginFormula.Junction(at.positive(), formula(left, at), formula(right, at));
            case Expr.Or(var left, var right) -> {
                Context before = left instanceof Expr.Not ? at.inCondition() : at;
                yield new MarginFormula.Junction(!at.positive(), formula(left, before), formula(right, at));
            }
            case Expr.Within(var quantifier, var window, var operand) -> {
                boolean all = (quantifier == Expr.Quantifier.EVERY) == at.positive();
                yield new MarginFormula.Window(
                        all,
                        Math.floorDiv(window.firstRow(step), stride),
                        Math.ceilDiv(window.lastRow(step), stride),
                        window.isBounded(),
                        formula(operand, at.inWindow(all)));
            }
            case Expr.Comparison comparison -> {
                Expr sides = withoutAbs(comparison);
                yield sides instanceof Expr.Comparison ? leaf(expr, at) : formula(sides, at);
            }
            case Expr.Matches matches -> band(matches, at);
            case Expr.Choice _ when at.sought() && !expr.withMargin().equals(expr) -> formula(expr.withMargin(), at);
            case Expr.Atom _, Expr.Choice _, Expr.Reach _ -> leaf(expr, at);
        };
    }

    /** A limit on a magnitude is two limits, each of which is linear in the signal. */
    private static Expr withoutAbs(Expr.Comparison comparison) {
        ComparisonOperator operator = comparison.operator();
        if (operator == ComparisonOperator.EQUAL || operator == ComparisonOperator.NOT_EQUAL) {
            return comparison;
        }
        BinaryOperator<Expr> ifLeft = operator.holds(0, 1) ? Expr.And::new : Expr.Or::new;
        BinaryOperator<Expr> ifRight = operator.holds(0, 1) ? Expr.Or::new : Expr.And::new;
        return sides(comparison.left())
                .map(side -> sides(comparison.right())
                        .<Expr>map(other -> new Expr.Comparison(operator, side, other))
                        .reduce(ifRight)
                        .orElseThrow())
                .reduce(ifLeft)
                .orElseThrow();
    }

    /** The terms of which a number is the largest. */
    private static Stream<Expr> sides(Expr number) {
        if (number instanceof Expr.Call(var function, var arguments) && function == MathFunction.ABS) {
            Expr signal = arguments.getFirst();
            return Stream.of(
                    signal, new Expr.Arithmetic(ArithmeticOperator.SUBTRACT, new Expr.Literal(0), signal, false));
        }
        return Stream.of(number);
    }

    /** Likewise a band has an upper and a lower edge. */
    private MarginFormula band(Expr.Matches matches, Context at) {
        double[] above = finite(robustness(matches));
        double[] below = above.clone();
        double[] difference = evaluator.values((one, other) -> one - other, matches.actual(), matches.baseline());
        for (int row = 0; row < difference.length; row++) {
            double distance = Double.isFinite(difference[row]) ? difference[row] : 0;
            above[row] += Math.abs(distance) - distance;
            below[row] += Math.abs(distance) + distance;
        }
        return new MarginFormula.Junction(
                at.positive(),
                add(signed(above, at), Margins.Kind.SIGNAL, at),
                add(signed(below, at), Margins.Kind.SIGNAL, at));
    }

    private MarginFormula leaf(Expr expr, Context at) {
        double[] margins = robustness(expr);
        boolean discrete = Arrays.stream(margins).allMatch(margin -> margin == Math.rint(margin));
        finite(margins);
        if (discrete && expr instanceof Expr.Comparison) {
            double[] truth = evaluator.values(expr);
            Arrays.setAll(margins, row -> margins[row] != 0 ? margins[row] : (truth[row] > 0 ? 1 : -1) * HALF_STEP);
        }
        signed(margins, at);
        Margins.Kind kind = !expr.parts(Expr.Measure.class).isEmpty()
                ? Margins.Kind.MEASURE
                : !discrete ? Margins.Kind.SIGNAL : at.condition() ? Margins.Kind.GATE : Margins.Kind.STEPS;
        if (kind == Margins.Kind.STEPS) {
            lean(margins);
        }
        return add(margins, kind, at);
    }

    /** At each row, in a new array. */
    private double[] robustness(Expr expr) {
        return new RobustnessTrace(new Expr.Always(TimeWindow.REST_OF_RUN, expr), trace)
                .margin()
                .orElseThrow();
    }

    private static double[] signed(double[] margins, Context at) {
        return at.positive() ? margins : ColumnMath.negate(margins);
    }

    /** An infinity becomes twice the largest number, and a NaN counts as far from a violation. */
    private static double[] finite(double[] margins) {
        double largest = HALF_STEP / 2;
        for (double margin : margins) {
            largest = Double.isFinite(margin) ? Math.max(largest, Math.abs(margin)) : largest;
        }
        double limit = Math.min(2 * largest, Margins.LARGEST);
        Arrays.setAll(margins, row -> Double.isNaN(margins[row]) ? limit : Math.clamp(margins[row], -limit, limit));
        return margins;
    }

    /** Keeps each sign. The last stretch leans on as it came: a mode that came earlier is nearer to the next. */
    private static void lean(double[] margins) {
        int rows = margins.length;
        double direction = 0;
        for (UnitHypercube.Block stretch : new UnitHypercube.Block(0, rows).stretches(margins)) {
            boolean last = stretch.to() == rows;
            double level = margins[stretch.from()];
            direction = last ? direction : Math.signum(margins[stretch.to()] - level);
            for (int row = stretch.from(); row < stretch.to(); row++) {
                double nearness = last
                        ? (row - stretch.from()) / (3.0 * rows)
                        : 1 - Math.sqrt((stretch.to() - row) / (double) rows);
                margins[row] = level + LEANING * Math.min(1, Math.abs(level)) * direction * nearness;
            }
        }
    }

    private MarginFormula add(double[] margins, Margins.Kind kind, Context at) {
        double[] extremes = stride == 1
                ? margins
                : at.atAllRows()
                        ? ColumnMath.slidingMin(margins, 0, stride - 1)
                        : ColumnMath.slidingMax(margins, 0, stride - 1);
        double[] thinned = new double[Math.ceilDiv(margins.length, stride)];
        Arrays.setAll(thinned, row -> extremes[row * stride]);
        columns.add(thinned);
        kinds.add(kind);
        return new MarginFormula.Leaf(columns.size() - 1);
    }
}
