package org.tspec.expression;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.TimeWindow;
import org.tspec.core.trace.Tolerance;
import org.tspec.core.trace.Waveform;

/** A well-typed expression with a number or a truth value at each row. Times are in seconds, and truth is 1 or 0. */
public sealed interface Expr extends Serializable {
    /** The direct sub-expressions. */
    default List<Expr> operands() {
        return switch (this) {
            case Literal _, Time _, Variable _, Recorded _ -> List.of();
            case Measure measure -> measure.signals();
            case Matches matches -> List.of(matches.actual(), matches.baseline());
            case Arithmetic(var _, var left, var right, var _) -> List.of(left, right);
            case Comparison(var _, var left, var right) -> List.of(left, right);
            case Call(var _, var arguments) -> arguments;
            case Lookup lookup -> List.of(lookup.argument());
            case Not(var operand) -> List.of(operand);
            case And(var left, var right) -> List.of(left, right);
            case Or(var left, var right) -> List.of(left, right);
            case Choice(var condition, var whenTrue, var whenFalse) -> List.of(condition, whenTrue, whenFalse);
            case Always(var _, var operand) -> List.of(operand);
            case Eventually(var _, var operand) -> List.of(operand);
            case Until(var _, var left, var right) -> List.of(left, right);
            case Unless(var left, var right) -> List.of(left, right);
            case Whenever(var trigger, var response) -> List.of(trigger, response);
            case Within within -> List.of(within.operand());
            case Reach reach -> List.of(reach.left(), reach.right());
            case Guard guard -> List.of(guard.trigger(), guard.response());
        };
    }

    /** Its operands, with those of its own kind replaced by theirs: A, B and C for "A and B and C". */
    default List<Expr> chain() {
        return operands().stream()
                .flatMap(operand -> operand.getClass() == getClass() ? operand.chain().stream() : Stream.of(operand))
                .toList();
    }

    /** This expression and all below it, parents first. */
    default List<Expr> flatten() {
        var all = new ArrayList<Expr>(List.of(this));
        for (int index = 0; index < all.size(); index++) {
            all.addAll(all.get(index).operands());
        }
        return all;
    }

    /** Those of {@link #flatten} that are of one kind. */
    default <T extends Expr> List<T> parts(Class<T> kind) {
        return flatten().stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    /** Whether it is a temporal formula, or joins one. An atom is none, also where it takes its value from the past. */
    default boolean isTemporal() {
        return this instanceof TemporalFormula
                || (!(this instanceof Atom) && operands().stream().anyMatch(Expr::isTemporal));
    }

    /** Whether its value at a row needs no other row. */
    default boolean isPointwise() {
        return flatten().stream().allMatch(part -> switch (part) {
            case TemporalFormula _, Measure _ -> false;
            case Call call -> !call.function().readsOtherRows();
            case Atom _, Not _, And _, Or _, Choice _ -> true;
        });
    }

    /** A condition with the same truth and no margin: its robustness is infinite. */
    default Expr withoutMargin() {
        return new Choice(this, new Literal(1), new Literal(0));
    }

    /** The reverse of {@link #withoutMargin}; any other expression as it is. */
    default Expr withMargin() {
        return this instanceof Choice(var condition, Literal(double one), Literal(double zero)) && one == 1 && zero == 0
                ? condition
                : this;
    }

    /** Neither a connective nor temporal: a monitor takes its value from the {@code Evaluator}. */
    sealed interface Atom extends Expr {}

    /** The same value at every row. */
    record Literal(double value) implements Atom {}

    /** The time of the row. */
    record Time() implements Atom {}

    /** A signal from outside the run, such as a column of a table. It is NaN where it has no value. */
    record Recorded(Function<Grid, double[]> sampler, Function<Grid, Optional<Waveform>> waveform) implements Atom {
        /** One that is held between the samples of a grid. */
        public Recorded(Function<Grid, double[]> sampler) {
            this(sampler, _ -> Optional.empty());
        }
    }

    /**
     * One figure of a whole run, and so the same at every row.
     *
     * @param signals the signal, then its reference if the metric takes one
     * @param bandPercent for the settling time, the band around the reference in percent of the step
     * @param window counted from the start of the run
     */
    record Measure(Metric metric, List<Expr> signals, double bandPercent, TimeWindow window) implements Atom {}

    /** A value that whoever evaluates the expression supplies. */
    sealed interface Variable extends Atom {}

    /** An input, an output, a measure of a test, or an evolved number. */
    record Signal(String name) implements Variable {}

    /** One channel of an operand of a metamorphic relation. */
    record Channel(String operand, String channel) implements Variable {}

    /** The largest factor that keeps an operand's input in range. */
    record Headroom(String operand) implements Variable {}

    /**
     * Two numbers combined.
     *
     * @param onTimes whether an operand is a time, so that the result is put back on a whole nanosecond, or on a sample, where only
     *     rounding has moved it off
     */
    record Arithmetic(ArithmeticOperator operator, Expr left, Expr right, boolean onTimes) implements Atom {}

    /** Two numbers compared. */
    record Comparison(ComparisonOperator operator, Expr left, Expr right) implements Atom {}

    /** A built-in function applied. */
    record Call(MathFunction function, List<Expr> arguments) implements Atom {}

    /** A table's value at the argument: linear between its points, which ascend in {@code from}, and held outside. */
    record Lookup(Expr argument, List<Double> from, List<Double> to) implements Atom {
        double at(double value) {
            int found = Collections.binarySearch(from, value + 0.0);
            int above = -found - 1;
            if (Double.isNaN(value) || found >= 0 || above == 0 || above == from.size()) {
                return Double.isNaN(value) ? value : to.get(found >= 0 ? found : Math.max(0, above - 1));
            }
            double share = (value - from.get(above - 1)) / (from.get(above) - from.get(above - 1));
            return to.get(above - 1) + share * (to.get(above) - to.get(above - 1));
        }
    }

    /** Logical negation. */
    record Not(Expr operand) implements Expr {}

    /** Both hold. */
    record And(Expr left, Expr right) implements Expr {}

    /** At least one holds. */
    record Or(Expr left, Expr right) implements Expr {}

    /** One of two values, by a condition that does not look ahead. */
    record Choice(Expr condition, Expr whenTrue, Expr whenFalse) implements Expr {}

    /**
     * A formula that looks at other rows. A monitor judges it; it has a plain value only if it looks back alone.
     * The monitor and the runtime of testers know four primitives: {@link Within}, {@link Reach}, {@link Guard} and {@link Matches}.
     */
    sealed interface TemporalFormula extends Expr {}

    /** A temporal operator of the language. Its definition is all that gives it a meaning. */
    sealed interface Shorthand extends TemporalFormula {
        /** The same in primitives, around the very same operands, so that explanations can quote those. */
        Expr definition();
    }

    /** The operand holds at every row of the window. */
    record Always(TimeWindow window, Expr operand) implements Shorthand {
        @Override
        public Expr definition() {
            return new Within(Quantifier.EVERY, SignedWindow.ahead(window), operand);
        }
    }

    /** The operand holds at some row of the window. */
    record Eventually(TimeWindow window, Expr operand) implements Shorthand {
        @Override
        public Expr definition() {
            return new Within(Quantifier.SOME, SignedWindow.ahead(window), operand);
        }
    }

    /** The right side holds at some row of the window, and the left at every row from now to just before it. */
    record Until(TimeWindow window, Expr left, Expr right) implements Shorthand {
        @Override
        public Expr definition() {
            return new Reach(SignedWindow.ahead(window), left, right);
        }
    }

    /** The left side holds until the right side does, or else to the end of the run. */
    record Unless(Expr left, Expr right) implements Shorthand {
        @Override
        public Expr definition() {
            return new Or(release(), new Within(Quantifier.EVERY, SignedWindow.REST_OF_RUN, left));
        }

        /** The first of its two ways to hold. Where both fail, the left side of this one shows why. */
        public Reach release() {
            return new Reach(SignedWindow.REST_OF_RUN, left, right);
        }
    }

    /** From now on the trigger implies the response. Nothing is tested unless the trigger holds at some row. */
    record Whenever(Expr trigger, Expr response) implements Shorthand {
        @Override
        public Expr definition() {
            return new Within(Quantifier.EVERY, SignedWindow.REST_OF_RUN, new Guard(trigger, response));
        }
    }

    /** At how many rows of a window something must hold. */
    enum Quantifier {
        EVERY,
        SOME
    }

    /** The operand holds at every row of the window, or at some. */
    record Within(Quantifier quantifier, SignedWindow window, Expr operand) implements TemporalFormula {}

    /**
     * The right side holds at some row of the window, and the left at every row on the way there: from now, up to but
     * not including that row. This is "until" in a window ahead, and "since" in one behind.
     */
    record Reach(SignedWindow window, Expr left, Expr right) implements TemporalFormula {
        public Reach {
            if (window.fromNanos() < 0 && window.toNanos() > 0) {
                throw new IllegalArgumentException(window + " lies both behind and ahead");
            }
        }
    }

    /**
     * At this row, the trigger implies the response. Unlike in a disjunction, the trigger is a condition that the run
     * must meet whatever the response is, and a temporal response may be undefined until the trigger first holds.
     */
    record Guard(Expr trigger, Expr response) implements TemporalFormula {
        /** A formula with the same truth and robustness. */
        public Expr asDisjunction() {
            return new Or(new Not(trigger), response);
        }
    }

    /**
     * At this row, a signal lies in the band around its baseline. That is unknown where the baseline has no value.
     *
     * @param name what results call the signal
     * @param throughNanos the time that the run must reach for the comparison to be complete
     */
    record Matches(String name, Expr actual, Expr baseline, Tolerance tolerance, long throughNanos)
            implements TemporalFormula {
        /** The name under which a monitor gets a signal of another system. No name in a spec has a backtick. */
        public static String signalOf(String system, String signal) {
            return system + "`" + signal;
        }
    }
}
