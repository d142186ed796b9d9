package org.tspec.falsify.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.tspec.core.result.ExpectationResult;
import org.tspec.core.result.Verdict;
import org.tspec.core.trace.Trace;
import org.tspec.expression.Expr;
import org.tspec.expression.monitor.Precondition;
import org.tspec.expression.monitor.Requirement;
import org.tspec.falsify.FalsifyDetails;

/** One requirement, and the worst that the simulations so far have done to it. */
final class RequirementObjective {
    /** What one trace shows, from worst to least. */
    enum Status {
        VIOLATED,
        /** It was being violated when the run ended, or had only just stopped. A pass on other inputs cannot make up for that. */
        CUT_OFF,
        MET,
        /** Nothing was put to the test, as when a trigger never held. */
        IDLE
    }

    /** The judgement on one simulation. */
    record Observation(Attempt simulation, ExpectationResult result, Status status) {
        static final Comparator<Observation> WORST_FIRST =
                Comparator.comparing(Observation::status).thenComparingDouble(Observation::margin);

        double margin() {
            return marginOf(result);
        }
    }

    private final String name;
    private final boolean canFail;
    private final List<FalsifyDetails.Step> steps = new ArrayList<>();
    private long tested;
    private boolean triggered;
    private @Nullable Observation worst;

    RequirementObjective(Requirement requirement) {
        name = requirement.name();
        canFail = canFail(requirement.formula());
    }

    private static boolean canFail(Expr formula) {
        if (formula instanceof Expr.Whenever(var _, var response)) {
            return !response.equals(new Expr.Literal(1));
        }
        return !(formula instanceof Expr.And) || formula.operands().stream().anyMatch(RequirementObjective::canFail);
    }

    /** One that cannot is only tested or not, as that a sequence finishes. */
    boolean canFail() {
        return canFail;
    }

    private static double marginOf(ExpectationResult result) {
        return Objects.requireNonNullElse(result.robustness(), Double.POSITIVE_INFINITY);
    }

    /** {@code place} is that of the requirement in the simulation. */
    void observe(Attempt simulation, int place) {
        ExpectationResult result = simulation.evaluated().results().get(place);
        Expr formula = simulation.evaluated().requirements().get(place).formula();
        var observation = new Observation(
                simulation,
                result,
                status(result, formula, simulation.evaluated().run().withPeers()));
        if (worst == null || Observation.WORST_FIRST.compare(observation, worst) < 0) {
            worst = observation;
        }
        if (result.verdict() == Verdict.UNTESTED) {
            return;
        }
        tested++;
        if (steps.isEmpty() || observation.margin() < steps.getLast().robustness()) {
            String method = simulation.origin().label();
            steps.add(new FalsifyDetails.Step(simulation.number(), observation.margin(), method));
        }
    }

    private Status status(ExpectationResult result, Expr formula, Trace trace) {
        if (result.verdict() != Verdict.UNTESTED) {
            triggered = true;
            return result.verdict() == Verdict.PASSED ? Status.MET : Status.VIOLATED;
        }
        boolean fired = Precondition.triggers(formula).stream().allMatch(trigger -> trigger.isMet(trace));
        triggered |= fired;
        boolean unsettled = fired
                && Precondition.of(formula, trace.grid()).stream()
                        .anyMatch(needed -> needed instanceof Precondition.Persistence && !needed.isMet(trace));
        return marginOf(result) < 0 || unsettled ? Status.CUT_OFF : Status.IDLE;
    }

    /** Whether a simulation has met all its conditions. */
    boolean wasTriggered() {
        return triggered;
    }

    boolean isViolated() {
        return worst != null && worst.status() == Status.VIOLATED;
    }

    /** Null until a simulation has been completed. */
    @Nullable
    Observation worst() {
        return worst;
    }

    FalsifyDetails.Margins margins() {
        return new FalsifyDetails.Margins(name, tested, List.copyOf(steps));
    }
}
