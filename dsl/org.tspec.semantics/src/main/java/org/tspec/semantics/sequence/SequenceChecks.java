package org.tspec.semantics.sequence;

import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.xtext.EcoreUtil2;
import org.jspecify.annotations.Nullable;
import org.tspec.expression.Expr;
import org.tspec.expression.MathFunction;
import org.tspec.model.Drive;
import org.tspec.model.Expect;
import org.tspec.model.Input;
import org.tspec.model.Matches;
import org.tspec.model.Port;
import org.tspec.model.Reference;
import org.tspec.model.Sequence;
import org.tspec.model.Statement;
import org.tspec.model.SystemDeclaration;
import org.tspec.model.SystemJob;
import org.tspec.model.Wait;
import org.tspec.semantics.common.Body;
import org.tspec.semantics.common.Definitions;
import org.tspec.semantics.common.ExpressionContext;
import org.tspec.semantics.common.Problem;
import org.tspec.semantics.common.ProblemReporter;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.common.ValueType;
import org.tspec.semantics.expression.Builtins;
import org.tspec.semantics.expression.Elaborator;
import org.tspec.semantics.expression.StaticValue;
import org.tspec.semantics.expression.TypeRules;
import org.tspec.semantics.system.FmuLookup;
import org.tspec.semantics.system.SystemLookup;
import org.tspec.syntax.SourceText;

/** The drives and the waits of a job's sequence. Its expectations are checked with the job's others. */
public record SequenceChecks(ProblemReporter reporter, SystemJob job) {
    private static final int MOST_STEPS = 400;

    /** Samples times the signals that a run with a sequence keeps in memory. */
    private static final long MOST_VALUES = 100_000_000;

    /** A wait has a state, the time since it, and what its condition remembers. */
    private static final int SIGNALS_PER_STEP = 3;

    public void check() {
        reporter.requireUnique(Body.all(job, Sequence.class), _ -> "the sequence", "join their steps in one");
        Body.first(job, Sequence.class).ifPresent(this::check);
    }

    private void check(Sequence sequence) {
        reporter.attempt(() -> requireRoom(sequence));
        reporter.each(EcoreUtil2.typeSelect(sequence.getSteps(), Expect.class).stream(), this::checkFigures);
        var sinceWait = new HashSet<Input>();
        Wait before = null;
        for (Statement step : sequence.getSteps()) {
            if (step instanceof Wait wait) {
                reporter.attempt(() -> check(wait));
                checkEdges(before, wait);
                before = wait;
                sinceWait.clear();
            } else if (step instanceof Drive drive) {
                boolean late = before != null;
                reporter.attempt(() -> check(drive, late));
                if (!sinceWait.add(drive.getInput()) && !drive.getInput().eIsProxy()) {
                    reporter.error(Problem.LOST_STIMULUS.at(
                            drive,
                            "this replaces the drive of '" + drive.getInput().getName()
                                    + "' before it at the same moment, so that one never arrives",
                            "put a wait between them, or remove one"));
                }
            }
        }
        reporter.each(Definitions.allIn(sequence, Matches.class).stream().limit(1), _ -> {
            throw Problem.MISPLACED.at(
                    sequence, "'matches' cannot be used in a sequence", "expect it after the sequence's last brace");
        });
    }

    /** A figure does not start at the moment of its expectation, as the windows of operators do. */
    private void checkFigures(Expect expect) {
        for (Reference call : Definitions.allIn(expect, Reference.class)) {
            Builtins.usedBy(call).filter(Builtins::isMetric).ifPresent(figure -> {
                throw Problem.MISPLACED.at(
                        expect,
                        "'" + figure.word() + "' is a figure of the whole run, and would not count from this moment",
                        "expect it after the sequence's last brace, or state the limit with always[A, B]");
            });
        }
    }

    private void checkEdges(@Nullable Wait before, Wait wait) {
        if (before != null
                && before.getCondition() != null
                && wait.getCondition() != null
                && SourceText.text(before.getCondition()).equals(SourceText.text(wait.getCondition()))
                && SourceText.text(wait.getCondition()).matches("(rises|falls|changes) ?\\(.*")) {
            reporter.warn(Problem.NO_EFFECT.at(
                    wait,
                    "this starts at the sample at which the wait before it ends, and so sees the same edge",
                    "to wait for the next one, write: wait until elapsed > 0 s and "
                            + SourceText.text(wait.getCondition())));
        }
    }

    private void requireRoom(Sequence sequence) {
        int steps = sequence.getSteps().size();
        long signals =
                Body.all(SpecException.resolved(job.getSystem()), Port.class).count() + (long) SIGNALS_PER_STEP * steps;
        long samples = SystemLookup.stepOf(job).lastRow(StaticValue.durationOf(job)) + 1;
        if (steps > MOST_STEPS || samples > MOST_VALUES / signals) {
            throw Problem.TOO_LARGE.at(
                    sequence,
                    steps > MOST_STEPS
                            ? "this sequence has more than " + MOST_STEPS + " steps"
                            : "this run has " + samples + " samples, and the limit with this sequence is "
                                    + MOST_VALUES / signals,
                    "split the test");
        }
    }

    private void check(Wait wait) {
        if (wait.getCondition() != null) {
            TypeRules.condition(
                    wait.getCondition(), new Elaborator(ExpressionContext.WAIT, job).scalar(wait.getCondition()));
        }
        if (wait.getCondition() == null
                && SpecException.unlessBroken(() -> new Elaborator(ExpressionContext.WAIT, job).scalar(wait.getTime()))
                        .filter(value -> value.type() == ValueType.BOOLEAN)
                        .isPresent()) {
            throw Problem.TYPE.at(
                    wait,
                    "expected a time, but this is a condition",
                    "replace this with: wait until " + SourceText.text(wait.getTime()));
        }
        if (wait.getTime() != null) {
            StaticValue.nanos(wait.getTime());
        }
    }

    private void check(Drive drive, boolean late) {
        Expr value = FmuLookup.valueFor(
                        FmuLookup.variableOf(drive.getInput()),
                        drive.getValue(),
                        new Elaborator(SequenceFeature.DRIVE, job))
                .expr();
        Set<MathFunction> switches = Set.of(MathFunction.STEP, MathFunction.RAMP, MathFunction.PULSE);
        if (late
                && value.parts(Expr.Call.class).stream()
                        .map(Expr.Call::function)
                        .anyMatch(switches::contains)) {
            reporter.warn(Problem.NO_EFFECT.at(
                    drive.getValue(),
                    "step, ramp and pulse count from the start of the run, and may be over when the sequence gets here",
                    "to count from this moment, use elapsed, as in: min(1, elapsed / 2 s)"));
        }
    }

    /** Another system runs the sequence for itself, and so needs the signals that it drives and waits for. */
    public void checkPeer(SystemDeclaration peer) {
        Body.first(job, Sequence.class)
                .ifPresent(sequence -> Body.withSteps(job, Statement.class)
                        .filter(step -> step.eContainer().equals(sequence) && !(step instanceof Expect))
                        .flatMap(step -> Stream.concat(
                                Body.inputOf(step).stream(),
                                Definitions.allIn(step, Reference.class).stream()
                                        .map(Reference::getTarget)))
                        .filter(used -> used instanceof Port && !used.eIsProxy())
                        .filter(port -> SystemLookup.port(peer, port.getName())
                                .filter(port.eClass()::isInstance)
                                .isEmpty())
                        .findFirst()
                        .ifPresent(port -> reporter.error(Problem.UNKNOWN_NAME.at(
                                sequence,
                                "'" + peer.getName() + "' runs this sequence too, and has no signal like '"
                                        + port.getName() + "'",
                                "declare it there"))));
    }
}
