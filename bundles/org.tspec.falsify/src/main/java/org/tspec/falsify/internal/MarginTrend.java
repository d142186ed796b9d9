package org.tspec.falsify.internal;

import java.util.List;
import java.util.Optional;
import org.tspec.core.trace.Numbers;
import org.tspec.falsify.FalsifyDetails;
import org.tspec.falsify.FalsifyDetails.Step;

/** Says how a margin fell in a search that did not break it, so that its user can judge whether to search longer. */
final class MarginTrend {
    /** Fewer simulations show no trend. */
    private static final int FEWEST_SIMULATIONS = 4;
    /** A margin that lost less than this share in the second half has settled. */
    private static final double SETTLED = 0.05;

    private MarginTrend() {}

    /** Empty if the search ended before its budget, or had no margin to lower. */
    static Optional<String> of(FalsifyDetails.Margins margins, int simulations, int budget) {
        List<Step> steps = margins.steps();
        if (steps.isEmpty() || simulations < budget || simulations < FEWEST_SIMULATIONS) {
            return Optional.empty();
        }
        String subject = "the margin of \"" + margins.name() + "\" ";
        Step last = steps.getLast();
        if (Double.isInfinite(last.robustness())) {
            return Optional.of(subject + "is not a number, so it shows no trend; compare numbers where you can");
        }
        if (steps.size() == 1) {
            return Optional.of(subject + "never fell below its first value, " + Numbers.brief(last.robustness()));
        }
        Step halfway = steps.stream()
                .filter(step -> step.simulation() <= simulations / 2)
                .reduce((_, later) -> later)
                .orElse(steps.getFirst());
        String fall = subject + "fell from " + Numbers.brief(steps.getFirst().robustness()) + " to "
                + Numbers.brief(halfway.robustness()) + " by simulation " + halfway.simulation();
        return Optional.of(
                last.robustness() < (1 - SETTLED) * halfway.robustness()
                        ? fall + ", and to " + Numbers.brief(last.robustness()) + " by simulation " + last.simulation()
                                + ": it is still falling, so a larger budget may break it"
                        : fall + ", and " + (last.equals(halfway) ? "no" : "hardly any") + " further: it has settled");
    }
}
