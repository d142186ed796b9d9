package org.tspec.semantics.sequence;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.eclipse.xtext.EcoreUtil2;
import org.eclipse.xtext.nodemodel.util.NodeModelUtils;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.TimeWindow;
import org.tspec.core.trace.Times;
import org.tspec.expression.ComparisonOperator;
import org.tspec.expression.Equation;
import org.tspec.expression.Expr;
import org.tspec.expression.MathFunction;
import org.tspec.expression.Quantity;
import org.tspec.expression.SequenceAgent;
import org.tspec.expression.SignedWindow;
import org.tspec.expression.monitor.Requirement;
import org.tspec.model.Drive;
import org.tspec.model.Expect;
import org.tspec.model.Sequence;
import org.tspec.model.Statement;
import org.tspec.model.SystemJob;
import org.tspec.model.Wait;
import org.tspec.semantics.check.InputSampling;
import org.tspec.semantics.common.Body;
import org.tspec.semantics.common.ExpressionContext;
import org.tspec.semantics.expression.Elaborator;
import org.tspec.semantics.expression.ExpectLookup;
import org.tspec.semantics.expression.PartOrigins;
import org.tspec.semantics.expression.StaticValue;
import org.tspec.semantics.expression.TypeRules;
import org.tspec.semantics.system.FmuLookup;
import org.tspec.semantics.system.SystemLookup;
import org.tspec.syntax.SourceText;

/**
 * Lowers a sequence to equations and plain requirements. Each wait gets a state, which is true from the sample at which
 * the wait ends. The inputs are functions of these states, and an expectation is a {@code whenever} on one of them.
 */
public final class SequenceTranslator {
    /** The name of the requirement that every sequence has. */
    private static final String FINISHES = "the sequence finishes";

    /** More than rounding to a whole nanosecond moves a time, and less than lies between two of them. */
    private static final double SLACK_SECONDS = 0.75e-9;

    private static final Expr TRUE = new Expr.Literal(1);

    private final SystemJob job;
    private final List<Equation> states = new ArrayList<>();
    private final List<Requirement> requirements = new ArrayList<>();
    /** By the name of an input, the drive that is in force at the present step. */
    private final Map<String, Expr> inForce = new LinkedHashMap<>();
    /** Likewise its value at any sample, by the steps so far. */
    private final Map<String, Expr> inputs = new LinkedHashMap<>();

    private final List<Expr> ends = new ArrayList<>();
    private final PartOrigins ofEnds = new PartOrigins();

    /** A sequence as it is run, and what is expected of that run. */
    public record Lowered(SequenceAgent agent, List<Requirement> requirements) {}

    private SequenceTranslator(SystemJob job) {
        this.job = job;
    }

    /** The sequence of a valid job, if it has one. */
    public static Optional<Lowered> of(SystemJob job) {
        return Body.first(job, Sequence.class).map(sequence -> new SequenceTranslator(job).lower(sequence));
    }

    private Lowered lower(Sequence sequence) {
        for (Drive drive : EcoreUtil2.typeSelect(sequence.getSteps(), Drive.class)) {
            String name = drive.getInput().getName();
            inForce.put(name, new Expr.Signal(SequenceAgent.given(name)));
        }
        inputs.putAll(inForce);
        for (Statement step : sequence.getSteps()) {
            switch (step) {
                case Drive drive -> add(drive);
                case Wait wait -> add(wait);
                default -> add((Expect) step);
            }
        }
        ends.stream()
                .reduce(Expr.And::new)
                .ifPresent(all -> requirements.add(new Requirement(FINISHES, FINISHES, all, lineOf(sequence), ofEnds)));
        List<String> waits = EcoreUtil2.typeSelect(sequence.getSteps(), Wait.class).stream()
                .map(SequenceTranslator::nameOf)
                .toList();
        List<Equation> driven = inputs.entrySet().stream()
                .map(input -> new Equation(input.getKey(), input.getValue()))
                .toList();
        return new Lowered(new SequenceAgent(states, driven, waits), requirements);
    }

    /** True from the sample at which the present step is reached. */
    private Expr reached() {
        return states.isEmpty()
                ? new Expr.Literal(1)
                : new Expr.Signal(states.getLast().name());
    }

    private Expr elapsed() {
        return states.isEmpty() ? new Expr.Time() : new Expr.Call(MathFunction.HELD_FOR, List.of(reached()));
    }

    private Expr elapsedIs(ComparisonOperator operator, double seconds) {
        return new Expr.Comparison(operator, elapsed(), new Expr.Literal(seconds));
    }

    /** True at that one sample. */
    private Expr moment() {
        return firstSampleOf(reached());
    }

    private static Expr firstSampleOf(Expr state) {
        var since = new Expr.Call(MathFunction.HELD_FOR, List.of(state));
        return new Expr.And(state, new Expr.Comparison(ComparisonOperator.EQUAL, since, new Expr.Literal(0)))
                .withoutMargin();
    }

    /** A step must not see the drives after it, although they act from the same sample. */
    private Elaborator elaborator(ExpressionContext context, Expr isPresentStep) {
        return new Elaborator(context, job, name -> {
            if (name.equals(SequenceFeature.ELAPSED_SIGNAL)) {
                return elapsed();
            }
            Expr drive = inForce.get(name);
            return drive == null ? new Expr.Signal(name) : new Expr.Choice(isPresentStep, drive, new Expr.Signal(name));
        });
    }

    private void add(Drive drive) {
        String name = drive.getInput().getName();
        Expr value = FmuLookup.valueFor(
                        FmuLookup.variableOf(drive.getInput()),
                        drive.getValue(),
                        elaborator(SequenceFeature.DRIVE, TRUE))
                .expr();
        inForce.put(name, value);
        if (!states.isEmpty()) {
            expectToArrive(drive);
        }
        inputs.compute(name, (_, before) -> new Expr.Choice(reached(), value, Objects.requireNonNull(before)));
    }

    /** An FMU takes its inputs at the start of its steps, so a drive after the start of the last one has no effect. */
    private void expectToArrive(Drive drive) {
        double last = Times.seconds(InputSampling.of(job, drive.getInput()).lastNanos());
        Expr inTime = new Expr.And(
                reached(),
                new Expr.Comparison(ComparisonOperator.LESS, new Expr.Time(), new Expr.Literal(last + SLACK_SECONDS)));
        ofEnds.addTrigger(
                inTime,
                "'" + SourceText.text(drive) + "' in line " + lineOf(drive)
                        + " comes at the end of the run, and never arrives; lengthen the run");
        ends.add(new Expr.Whenever(inTime, TRUE));
    }

    private void add(Wait wait) {
        Expr over;
        if (wait.getCondition() == null) {
            over = elapsedIs(
                    ComparisonOperator.GREATER, Times.seconds(StaticValue.nanos(wait.getTime())) - SLACK_SECONDS);
        } else {
            Elaborator elaborator = elaborator(ExpressionContext.WAIT, reached());
            over = TypeRules.condition(wait.getCondition(), elaborator.scalar(wait.getCondition()))
                    .expr();
            if (wait.getTime() != null) {
                long limit = StaticValue.nanos(wait.getTime());
                expectInTime(wait, over, limit, elaborator);
                over = new Expr.And(elapsedIs(ComparisonOperator.LESS, Times.seconds(limit) + SLACK_SECONDS), over);
            }
        }
        Expr ended = new Expr.Within(
                Expr.Quantifier.SOME, SignedWindow.behind(TimeWindow.REST_OF_RUN), new Expr.And(reached(), over));
        states.add(new Equation(nextState(), ended));
        Expr end = reached();
        ofEnds.addTrigger(
                end,
                neverPast(wait)
                        + (wait.getCondition() != null && wait.getTime() != null
                                ? ""
                                : "; lengthen the run if the system needs more time"));
        ends.add(new Expr.Whenever(end, TRUE));
    }

    private String nextState() {
        return "`wait " + (states.size() + 1);
    }

    private static String neverPast(Wait wait) {
        return "the sequence never got past " + nameOf(wait);
    }

    private static String nameOf(Wait wait) {
        return "'" + SourceText.text(wait) + "' in line " + lineOf(wait);
    }

    /** Is judged where the wait ends, with the time left as its margin; or at its limit, with the margin of its condition. */
    private void expectInTime(Wait wait, Expr condition, long limitNanos, Elaborator elaborator) {
        StepSize step = SystemLookup.stepOf(job);
        double limit = step.secondsAt(step.lastRow(limitNanos));
        var ended = new Expr.Signal(nextState());
        Expr missed =
                new Expr.And(new Expr.And(reached(), new Expr.Not(ended)), elapsedIs(ComparisonOperator.EQUAL, limit));
        Expr decided = new Expr.Or(firstSampleOf(ended), missed).withoutMargin();
        Expr inTime = elapsedIs(ComparisonOperator.LESS_OR_EQUAL, limit);
        Expr came =
                new Expr.Within(Expr.Quantifier.SOME, SignedWindow.behind(new TimeWindow(0, limitNanos)), condition);
        elaborator.origins().addQuantity(inTime, Quantity.SECONDS);
        String text = SourceText.text(wait);
        expect(text, text, new Expr.Whenever(decided, new Expr.Choice(ended, inTime, came)), wait, elaborator);
    }

    private void add(Expect expect) {
        Elaborator elaborator = elaborator(ExpressionContext.TEST_EXPECTATION, moment());
        String text = SourceText.text(ExpectLookup.condition(expect));
        expect(
                ExpectLookup.name(expect).orElse(text),
                text,
                new Expr.Whenever(
                        moment(), elaborator.formula(expect.getCondition()).expr()),
                expect,
                elaborator);
    }

    private void expect(String name, String text, Expr.Whenever formula, Statement step, Elaborator elaborator) {
        elaborator
                .origins()
                .addTrigger(
                        formula.trigger(),
                        step instanceof Wait wait ? neverPast(wait) : "the sequence did not get this far");
        requirements.add(new Requirement(name, text, formula, lineOf(step), elaborator.origins()));
    }

    private static int lineOf(Statement step) {
        return NodeModelUtils.getNode(step).getStartLine();
    }
}
