package org.tspec.semantics.check;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import org.eclipse.xtext.EcoreUtil2;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.Times;
import org.tspec.expression.Evaluator;
import org.tspec.expression.Expr;
import org.tspec.expression.MathFunction;
import org.tspec.model.Binary;
import org.tspec.model.Conditional;
import org.tspec.model.Constant;
import org.tspec.model.Drive;
import org.tspec.model.Expression;
import org.tspec.model.Reference;
import org.tspec.model.Sweep;
import org.tspec.model.SystemJob;
import org.tspec.semantics.common.Blocks;
import org.tspec.semantics.common.ExpressionContext;
import org.tspec.semantics.common.ProblemReporter;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.common.TypedValue;
import org.tspec.semantics.expression.Builtins;
import org.tspec.semantics.expression.Elaborator;
import org.tspec.syntax.SourceText;

/** Finds the parts of a drive's formula that never reach the FMU, so that a test would pass without them. */
final class DriveChecks {
    static final String CODE = "lost-stimulus";

    /** How near to half the sampling rate a sine may come before its samples are all about zero. */
    private static final double NYQUIST_SLACK = 1e-3;

    /** Longer runs would slow the editor down. */
    private static final int MOST_EVALUATED_SAMPLES = 1_000_000;

    private final ProblemReporter reporter;
    private final SystemJob job;
    private final Drive drive;
    private final InputSampling sampling;
    private final Elaborator elaborator;
    private final Expr signal;

    /** The times at which the formula jumps or bends. */
    private final TreeSet<Long> edges = new TreeSet<>();

    DriveChecks(ProblemReporter reporter, SystemJob job, Drive drive) {
        this.reporter = reporter;
        this.job = job;
        this.drive = drive;
        sampling = InputSampling.of(job, drive.getInput());
        elaborator = new Elaborator(ExpressionContext.DRIVE, job);
        signal =
                SpecException.quietly(() -> elaborator.scalar(drive.getValue())).expr();
    }

    void check() {
        reporter.attempt(() -> {
            visit(drive.getValue(), 0);
            if (isPointwise(signal)) {
                requireSamplesBetweenEdges();
            }
        });
    }

    /** {@code delayNanos} is the sum of the delays around the part. What a constant switches off is left out. */
    private void visit(Expression part, long delayNanos) {
        switch (part) {
            case Conditional choice
            when constant(choice.getCondition()).isPresent() ->
                visit(isZero(choice.getCondition()) ? choice.getWhenFalse() : choice.getWhenTrue(), delayNanos);
            case Binary binary
            when List.of("*", "and").contains(binary.getOperator())
                    && (isZero(binary.getLeft()) || isZero(binary.getRight())) -> {}
            case Reference call
            when Builtins.DELAY.isUsedBy(call) -> {
                long delay = delayNanos + nanos(call.getArguments().getLast()).orElse(0);
                requireInRun(call, delay, "0");
                visit(call.getArguments().getFirst(), delay);
            }
            default -> {
                if (part instanceof Reference call && call.isCall()) {
                    checkCall(call, delayNanos);
                } else if (part instanceof Binary binary) {
                    checkOperator(binary, delayNanos);
                }
                EcoreUtil2.typeSelect(part.eContents(), Expression.class).forEach(inner -> visit(inner, delayNanos));
                if (delayNanos == 0) {
                    requireEffect(part);
                }
            }
        }
    }

    /** Finds a function or a condition that removes all of a signal, as in {@code max(0, time - 20 s)} in a run of 10 s. */
    private void requireEffect(Expression part) {
        long count = sampling.period().lastRow(sampling.lastNanos()) + 1;
        if (count < 2 || count > MOST_EVALUATED_SAMPLES || isSwept(part)) {
            return;
        }
        Evaluator samples = Evaluator.over(new Grid(sampling.period(), (int) count));
        Function<Expression, DoubleSummaryStatistics> values =
                expression -> Arrays.stream(samples.values(SpecException.quietly(() -> elaborator.scalar(expression))
                                .expr()))
                        .summaryStatistics();
        Predicate<Expression> varies = expression ->
                values.andThen(range -> range.getMin() < range.getMax()).apply(expression);
        if (part instanceof Conditional choice
                && values.apply(choice.getCondition()).getMax() == 0) {
            throw new SpecException(
                    choice.getCondition(),
                    CODE,
                    "this holds at no sample, so its branch never arrives: " + sampling.describe(),
                    "make it hold for longer, or earlier; to run without it, replace this with: false");
        }
        if (part instanceof Reference call
                && call.getArguments().stream().anyMatch(varies)
                && !varies.test(call)
                && !Double.isNaN(values.apply(call).getMax())) {
            throw new SpecException(
                    call,
                    CODE,
                    "this has the same value at every sample, so its change never arrives: " + sampling.describe(),
                    "lengthen the duration; to run without it, replace this with: "
                            + Numbers.exact(values.apply(call).getMax()));
        }
    }

    /** A sweep may switch a part off on purpose, for a case to compare the others with. */
    private boolean isSwept(Expression part) {
        return Blocks.has(job, Sweep.class)
                && EcoreUtil2.eAllOfType(part, Reference.class).stream()
                        .anyMatch(use -> use.getTarget() instanceof Constant);
    }

    private void checkCall(Reference call, long delayNanos) {
        if (Builtins.SIN.isUsedBy(call) || Builtins.COS.isUsedBy(call)) {
            requireSlowSine(call);
        } else if (Builtins.STEP.isUsedBy(call) || Builtins.RAMP.isUsedBy(call) || Builtins.PULSE.isUsedBy(call)) {
            OptionalLong from = nanos(call.getArguments().getFirst());
            OptionalLong to = nanos(call.getArguments().getLast());
            if (from.isPresent() && to.isPresent()) {
                long start = from.getAsLong() + delayNanos;
                long end = to.getAsLong() + delayNanos;
                edges.addAll(List.of(start, end));
                // A ramp is still 0 at its start.
                requireInRun(call, Builtins.RAMP.isUsedBy(call) && end > start ? start + 1 : start, "0");
                if (Builtins.PULSE.isUsedBy(call) && !(start == end && isSwept(call))) {
                    requireSample(call, from.getAsLong(), start, end);
                }
            }
        }
    }

    private void requireSample(Reference pulse, long writtenNanos, long start, long end) {
        if (end <= start) {
            throw new SpecException(
                    pulse,
                    CODE,
                    "this pulse does not end after its start, so it never arrives",
                    "give the time of its end, not its width; to run without it, replace this with: 0");
        }
        if (sampling.nextNanos(start) >= end) {
            long widened = writtenNanos
                    + sampling.nextNanos(start)
                    - start
                    + sampling.period().nanosAt(1);
            throw new SpecException(
                    pulse,
                    CODE,
                    "this pulse holds no sample, so it never arrives: " + sampling.describe(),
                    "shorten the timestep, or replace this with: pulse("
                            + SourceText.text(pulse.getArguments().getFirst()) + ", " + Times.format(widened) + ")");
        }
    }

    private void checkOperator(Binary binary, long delayNanos) {
        boolean timeFirst = Builtins.TIME.isUsedBy(binary.getLeft());
        OptionalLong other = timeFirst || Builtins.TIME.isUsedBy(binary.getRight())
                ? nanos(timeFirst ? binary.getRight() : binary.getLeft())
                : OptionalLong.empty();
        if (other.isEmpty()) {
            return;
        }
        long at = other.getAsLong() + delayNanos;
        String operator = binary.getOperator();
        switch (operator) {
            case "%" -> {
                if (timeFirst && other.getAsLong() > 0) {
                    requireTwoSamples(binary, Times.seconds(other.getAsLong()), NYQUIST_SLACK);
                }
            }
            case "==", "!=" -> {
                String without = String.valueOf(operator.equals("!="));
                requireInRun(binary, at, without);
                if (sampling.nextNanos(at) != at) {
                    throw new SpecException(
                            binary,
                            CODE,
                            Times.format(at) + " is no sample, so this never changes: " + sampling.describe(),
                            "give the time of a sample; to run without it, replace this with: " + without);
                }
            }
            case "<", "<=", ">", ">=" -> {
                boolean upper = operator.startsWith("<") == timeFirst;
                long edge = upper == operator.endsWith("=") ? at + 1 : at;
                edges.add(edge);
                // Like a pulse, a stretch between two times may outlast the run.
                if (!(upper
                        && binary.eContainer() instanceof Binary both
                        && both.getOperator().equals("and"))) {
                    requireInRun(binary, edge, String.valueOf(upper));
                }
            }
            default -> {}
        }
    }

    /** {@code without} is the value that the part has in every step, if it comes too late. */
    private void requireInRun(Expression part, long startNanos, String without) {
        if (startNanos > sampling.lastNanos() && !closesProfile(startNanos)) {
            throw new SpecException(
                    part,
                    CODE,
                    "this never arrives: the last step of '" + sampling.instance() + "' starts at "
                            + Times.format(sampling.lastNanos()) + ", in a run of " + Times.format(sampling.endNanos()),
                    "move it, or lengthen the duration; to run without it, replace this with: " + without);
        }
    }

    /** Whether an edge at the very end only takes the input back to where it started, as the end of a pulse does. */
    private boolean closesProfile(long edgeNanos) {
        return edgeNanos <= sampling.endNanos() + 1 && isPointwise(signal) && isBackAtStart();
    }

    private boolean isBackAtStart() {
        double after = valueAt(signal, sampling.endNanos() + 1);
        double before = valueAt(signal, sampling.lastNanos());
        return after != before && (after == valueAt(signal, 0) || after == 0);
    }

    /** Only for a constant frequency. */
    private void requireSlowSine(Reference call) {
        Expr angle = elaborator.scalar(call.getArguments().getFirst()).expr();
        if (angle.flatten().stream()
                .allMatch(part ->
                        part instanceof Expr.Arithmetic || part instanceof Expr.Literal || part instanceof Expr.Time)) {
            long step = sampling.period().nanosAt(1);
            double first = valueAt(angle, step) - valueAt(angle, 0);
            double last = valueAt(angle, sampling.endNanos() + step) - valueAt(angle, sampling.endNanos());
            if (Math.abs(last - first) < NYQUIST_SLACK * Math.abs(first)) {
                requireTwoSamples(
                        call,
                        2 * Math.PI * Times.seconds(step) / Math.abs(first),
                        Builtins.SIN.isUsedBy(call) ? -NYQUIST_SLACK : NYQUIST_SLACK);
            }
        }
    }

    /** {@code slack} is the share by which the period may be shorter than two samples. */
    private void requireTwoSamples(Expression wave, double periodSeconds, double slack) {
        if (periodSeconds < 2 * sampling.period().seconds() * (1 - slack)) {
            throw new SpecException(
                    wave,
                    CODE,
                    "this repeats every " + Numbers.brief(periodSeconds) + " s, so it arrives as another signal: "
                            + sampling.describe(),
                    "lower its frequency, or shorten the timestep to less than half its period");
        }
    }

    /** A pulse may be made of two steps, two ramps or two comparisons. */
    private void requireSamplesBetweenEdges() {
        long step = sampling.period().nanosAt(1);
        for (long from : edges.subSet(0L, false, sampling.lastNanos(), true)) {
            Long to = edges.higher(from);
            long next = sampling.nextNanos(from);
            if (to != null && next >= to) {
                double before = valueAt(signal, next - step);
                double after = valueAt(signal, next);
                double slope = Math.max(
                        Math.abs(before - valueAt(signal, next - 2 * step)),
                        Math.abs(valueAt(signal, next + step) - after));
                double value = valueAt(signal, from);
                double height = Math.max(value - Math.max(before, after), Math.min(before, after) - value);
                if (height > 2 * slope + 1e-9 * Math.abs(value)) {
                    throw new SpecException(
                            drive.getValue(),
                            CODE,
                            "what this does from " + Times.format(from) + " to " + Times.format(to)
                                    + " holds no sample, so it never arrives: " + sampling.describe(),
                            "make it last longer, or shorten the timestep");
                }
            }
        }
    }

    private static boolean isPointwise(Expr expression) {
        return expression.flatten().stream()
                .noneMatch(part -> part instanceof Expr.Call(var function, var _)
                        && (function == MathFunction.DELAY || function == MathFunction.RATE));
    }

    private static double valueAt(Expr expression, long nanos) {
        return Evaluator.over(new Grid(StepSize.ofNanos(Math.max(1, nanos)), 2)).values(expression)[nanos > 0 ? 1 : 0];
    }

    private OptionalDouble constant(Expression part) {
        TypedValue typed = SpecException.quietly(() -> elaborator.scalar(part));
        return typed.constant() ? OptionalDouble.of(typed.value()) : OptionalDouble.empty();
    }

    private boolean isZero(Expression part) {
        return constant(part).orElse(1) == 0;
    }

    private OptionalLong nanos(Expression time) {
        return constant(time).stream()
                .filter(seconds -> !Double.isNaN(seconds))
                .mapToLong(seconds -> Times.nanos(Math.clamp(seconds, -2 * Times.MOST_SECONDS, 2 * Times.MOST_SECONDS)))
                .findFirst();
    }
}
