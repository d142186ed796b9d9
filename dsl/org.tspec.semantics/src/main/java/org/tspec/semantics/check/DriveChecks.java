package org.tspec.semantics.check;

import static org.tspec.semantics.common.SpecException.quietly;

import java.util.List;
import java.util.NavigableSet;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.eclipse.xtext.EcoreUtil2;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.Times;
import org.tspec.expression.Expr;
import org.tspec.expression.FormulaWaveform;
import org.tspec.model.Binary;
import org.tspec.model.Conditional;
import org.tspec.model.Drive;
import org.tspec.model.Expression;
import org.tspec.model.FunctionDeclaration;
import org.tspec.model.Member;
import org.tspec.model.RecordLiteral;
import org.tspec.model.Reference;
import org.tspec.model.SystemJob;
import org.tspec.semantics.common.ExpressionContext;
import org.tspec.semantics.common.Problem;
import org.tspec.semantics.common.ProblemReporter;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.common.TypedValue;
import org.tspec.semantics.common.ValueType;
import org.tspec.semantics.expression.Builtins;
import org.tspec.semantics.expression.ConstantRules;
import org.tspec.semantics.expression.Elaborator;
import org.tspec.semantics.expression.RecordShape;
import org.tspec.semantics.expression.WaveFeature;
import org.tspec.syntax.SourceText;

/**
 * Finds the parts of a drive's formula that never reach the FMU, so that a test would pass without them. One rule finds
 * them: a part that is meant to change has its idle value at every sample. Its kind only chooses that value and the words.
 */
final class DriveChecks {
    private static final String WITHOUT = "; to run without it, replace this with: ";
    private static final Set<Builtins> SWITCHES = Set.of(Builtins.STEP, Builtins.RAMP, Builtins.PULSE);

    private final ProblemReporter reporter;
    private final SystemJob job;
    private final InputSampling sampling;
    private final Elaborator elaborator;

    /** The sum of the delays around the formula. */
    private final long delayNanos;

    private final SampledSignal signal;
    private final boolean pointwise;

    /** The times at which the formula jumps or bends. */
    private final NavigableSet<Long> edges = new TreeSet<>();

    private DriveChecks(
            ProblemReporter reporter, SystemJob job, InputSampling sampling, Expression formula, long delayNanos) {
        this.reporter = reporter;
        this.job = job;
        this.sampling = sampling;
        this.delayNanos = delayNanos;
        elaborator = new Elaborator(ExpressionContext.DRIVE, job);
        signal = sampled(formula);
        pointwise = signal.isPointwise();
    }

    /** Throws the first error. Its warnings are the parts that the present case of a sweep switches off. */
    static void check(ProblemReporter reporter, SystemJob job, Drive drive) {
        InputSampling sampling = InputSampling.of(job, drive.getInput());
        Expr formula = quietly(() -> new Elaborator(ExpressionContext.DRIVE, job).scalar(drive.getValue()))
                .expr();
        boolean hasWaveform = FormulaWaveform.of(formula, sampling.run()).isPresent();
        new DriveChecks(reporter, job, hasWaveform ? sampling : sampling.held(), drive.getValue(), 0)
                .check(drive.getValue());
    }

    private void check(Expression formula) {
        visit(formula);
        if (pointwise && !sampling.isFollowed()) {
            AliasingCheck.requireSamplesBetween(edges, formula, signal);
        }
    }

    /** What a constant switches off is left out. */
    private void visit(Expression part) {
        switch (part) {
            case Conditional choice
            when constant(choice.getCondition()).isPresent() ->
                enter(isZero(choice.getCondition()) ? choice.getWhenFalse() : choice.getWhenTrue(), 0);
            case Binary binary
            when List.of("*", "and").contains(binary.getOperator())
                    && (isZero(binary.getLeft()) || isZero(binary.getRight())) -> {}
            case Member member
            when member.getOwner() instanceof RecordLiteral record ->
                enter(RecordShape.pick(record, member.getKey()), 0);
            case Member _ -> {}
            case Reference call
            when call.isCall() && quietly(() -> elaborator.scalar(call)).type() == ValueType.ITEM -> {}
            case Reference call
            when Builtins.DELAY.isUsedBy(call) -> {
                StepSize step = sampling.run().step();
                long delay = step.nanosAt(step.nearestRow(
                        (double) nanos(call.getArguments().getLast()).orElse(0)));
                if (delayNanos + delay > sampling.lastNanos()) {
                    throw late(call, "0");
                }
                enter(call.getArguments().getFirst(), delay);
                checkFunction(call);
            }
            default -> {
                EcoreUtil2.typeSelect(part.eContents(), Expression.class).forEach(inner -> enter(inner, 0));
                if (part instanceof Reference call && call.isCall()) {
                    checkCall(call);
                } else if (part instanceof Binary binary) {
                    checkOperator(binary);
                } else if (part instanceof Conditional choice && staysAt(choice.getCondition(), 0)) {
                    switchedOff(sampling.lost(
                            choice.getCondition(),
                            "this holds at no sample, so its branch never arrives",
                            "make it hold for longer, or earlier" + WITHOUT + "false"));
                }
            }
        }
    }

    /** Where a delay or a rate hides the values between the samples, each operand is a formula of its own. */
    private void enter(Expression operand, long delay) {
        if (pointwise) {
            visit(operand);
        } else {
            new DriveChecks(reporter, job, sampling, operand, delayNanos + delay).check(operand);
        }
    }

    private boolean staysAt(Expression part, double idle) {
        return sampled(part).onlyValue(edges).stream().anyMatch(value -> value == idle);
    }

    private void checkCall(Reference call) {
        Builtins function = Builtins.usedBy(call).orElse(null);
        if (function == null) {
            checkOtherCall(call);
            return;
        }
        if (function == Builtins.SIN || function == Builtins.COS) {
            AliasingCheck.requireSlowSine(call, sampled(call.getArguments().getFirst()));
        }
        OptionalLong from = nanos(call.getArguments().getFirst());
        OptionalLong to = nanos(call.getArguments().getLast());
        if (!SWITCHES.contains(function) || from.isEmpty() || to.isEmpty()) {
            checkFunction(call);
            return;
        }
        long start = from.getAsLong() + delayNanos;
        long end = to.getAsLong() + delayNanos;
        edges.addAll(List.of(start, end));
        if (!staysAt(call, 0)) {
            return;
        }
        if (function != Builtins.PULSE || start > sampling.lastNanos()) {
            requireClosing(call, start, "0");
        } else if (start == end) {
            switchedOff(Problem.LOST_STIMULUS.at(
                    call,
                    "this pulse does not end after its start, so it never arrives",
                    "give the time of its end, not its width" + WITHOUT + "0"));
        } else {
            long widened =
                    sampling.nextNanos(start) - delayNanos + sampling.period().nanosAt(1);
            throw sampling.lost(
                    call,
                    "this pulse holds no sample, so it never arrives",
                    "shorten the timestep, or replace this with: pulse("
                            + SourceText.text(call.getArguments().getFirst()) + ", " + Times.format(widened) + ")");
        }
    }

    private void checkOtherCall(Reference call) {
        if (WaveFeature.CHIRP.isUsedBy(call)) {
            double fastest = call.getArguments().stream()
                    .mapToDouble(argument -> constant(argument).orElse(0))
                    .max()
                    .orElse(0);
            AliasingCheck.requireTwoSamples(call, 1 / fastest, sampling);
        } else if (WaveFeature.SQUARE.isUsedBy(call)) {
            constant(call.getArguments().getFirst())
                    .ifPresent(period -> AliasingCheck.requireTwoSamples(call, period, sampling));
        }
        checkFunction(call);
    }

    /** Finds a function that removes all of a signal, as in {@code max(0, time - 20 s)} in a run of 10 s. */
    private void checkFunction(Reference call) {
        OptionalDouble only = sampled(call).onlyValue(edges);
        boolean ownStimulus = call.getTarget() instanceof FunctionDeclaration
                && constant(call).isEmpty();
        if (only.isPresent()
                && (ownStimulus
                        || call.getArguments().stream()
                                .anyMatch(argument ->
                                        sampled(argument).onlyValue(edges).isEmpty()))) {
            switchedOff(sampling.lost(
                    call,
                    "this has the same value at every sample, so its change never arrives",
                    "lengthen the duration" + WITHOUT + Numbers.exact(only.getAsDouble())));
        }
    }

    private void checkOperator(Binary binary) {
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
                    AliasingCheck.requireTwoSamples(binary, Times.seconds(other.getAsLong()), sampling);
                }
            }
            case "==", "!=" -> {
                boolean idle = operator.equals("!=");
                if (sampled(binary).onlyValue(List.of(at)).equals(OptionalDouble.of(idle ? 1 : 0))) {
                    if (at <= sampling.lastNanos()) {
                        throw sampling.lost(
                                binary,
                                Times.format(at) + " is no sample, so this never changes",
                                "give the time of a sample" + WITHOUT + idle);
                    }
                    requireClosing(binary, at, String.valueOf(idle));
                }
            }
            case "<", "<=", ">", ">=" -> {
                boolean upper = operator.startsWith("<") == timeFirst;
                long edge = upper == operator.endsWith("=") ? at + 1 : at;
                edges.add(edge);
                // Like a pulse, a stretch between two times may outlast the run.
                boolean endsStretch = upper
                        && binary.eContainer() instanceof Binary both
                        && both.getOperator().equals("and");
                if (!endsStretch && staysAt(binary, upper ? 1 : 0)) {
                    requireClosing(binary, edge, String.valueOf(upper));
                }
            }
            default -> {}
        }
    }

    /** An edge after the last step may only take the input back to where it started, as the end of a pulse does. */
    private void requireClosing(Expression part, long edgeNanos, String idle) {
        if (pointwise && edgeNanos <= sampling.endNanos() + 1) {
            double after = signal.at(sampling.endNanos() + 1);
            if (after != signal.at(sampling.lastNanos()) && (after == signal.at(0) || after == 0)) {
                return;
            }
        }
        throw late(part, idle);
    }

    private SpecException late(Expression part, String idle) {
        return Problem.LOST_STIMULUS.at(
                part,
                "this never arrives: the last step of '" + sampling.instance() + "' starts at "
                        + Times.format(sampling.lastNanos()) + ", in a run of " + Times.format(sampling.endNanos()),
                "move it, or lengthen the duration" + WITHOUT + idle);
    }

    /** A sweep may switch a part off on purpose, for a case to compare the others with. */
    private void switchedOff(SpecException problem) {
        if (!ConstantRules.dependOnSweep(Stream.ofNullable(problem.place()), job)) {
            throw problem;
        }
        reporter.warn(problem);
    }

    private SampledSignal sampled(Expression part) {
        return new SampledSignal(quietly(() -> elaborator.scalar(part)).expr(), sampling, delayNanos);
    }

    private OptionalDouble constant(Expression part) {
        TypedValue typed = quietly(() -> elaborator.scalar(part));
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
