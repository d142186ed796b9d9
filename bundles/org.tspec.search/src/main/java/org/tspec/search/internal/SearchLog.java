package org.tspec.search.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.tspec.core.job.TraceStore;
import org.tspec.expression.monitor.Requirement;
import org.tspec.search.SearchDetails;

/** Keeps what goes wrong in a search: failed simulations, programs left out, and broken requirements. */
final class SearchLog {
    /** A model that nearly always crashes must not fill the disk. */
    private static final int MOST_SAVED_CRASHES = 200;

    private final List<RequirementTracker> trackers;
    private final TraceStore traces;
    private final List<SearchDetails.Crash> crashed = new ArrayList<>();
    private final TrackingLog tracking = new TrackingLog();
    private long crashes;
    private long outOfRange;
    private long farFetched;
    private long repeated;
    private boolean notFinite;
    private @Nullable Program undefined;

    /** {@code unit} is that of the distances, if they have one. */
    SearchLog(List<Requirement> requirements, @Nullable String unit, TraceStore traces) {
        this.traces = traces;
        trackers = requirements.stream()
                .map(requirement -> new RequirementTracker(requirement, unit))
                .toList();
    }

    void record(Program program, EvaluationRecord evaluation, OperatingPointSimulator simulator) {
        switch (evaluation.kind()) {
            case CRASHED ->
                recordCrash(
                        program.toString(),
                        evaluation.message(),
                        simulator,
                        () -> FollowUp.inputOf(program, simulator));
            case OUT_OF_RANGE -> outOfRange++;
            case TRIED -> repeated++;
            case FAR_FETCHED -> farFetched++;
            case UNDEFINED -> undefined = undefined == null || program.size() < undefined.size() ? program : undefined;
            case MEASURED, UNDERIVABLE -> {}
        }
    }

    /** Simulates probes, and records those that fail. */
    List<Response> probe(OperatingPointSimulator simulator, List<double[][]> inputs) {
        List<Response> responses = simulator.simulate(inputs);
        for (int index = 0; index < inputs.size(); index++) {
            double[][] input = inputs.get(index);
            if (responses.get(index) instanceof Response.Unusable(String message)) {
                recordCrash("a probe run", message, simulator, () -> input);
            }
        }
        return responses;
    }

    void recordCrash(String program, String message, OperatingPointSimulator simulator, Supplier<double[][]> input) {
        crashes++;
        notFinite |= OperatingPointSimulator.isNotFinite(message);
        if (crashes <= MOST_SAVED_CRASHES) {
            String trace = traces.save(
                    "crash-" + crashes, simulator.stimulus(input.get()).inputs());
            crashed.add(new SearchDetails.Crash(program, message, trace));
        }
    }

    List<RequirementTracker> trackers() {
        return trackers;
    }

    /** The worst test for each requirement that is broken. */
    List<Candidate.Measured> counterexamples() {
        return trackers.stream()
                .flatMap(tracker -> tracker.counterexample().stream())
                .toList();
    }

    TraceStore traces() {
        return traces;
    }

    List<SearchDetails.Crash> crashed() {
        return List.copyOf(crashed);
    }

    long crashes() {
        return crashes;
    }

    long outOfRange() {
        return outOfRange;
    }

    long skipped() {
        return repeated + farFetched;
    }

    /** How many programs amounted to an earlier one. */
    long repeated() {
        return repeated;
    }

    /** Whether any of the failed simulations ran through, with an output that is NaN or infinite. */
    boolean sawNotFinite() {
        return notFinite;
    }

    TrackingLog tracking() {
        return tracking;
    }

    /** The smallest program whose expected output is not finite, which shows a mistake in a rule. */
    Optional<Program> undefined() {
        return Optional.ofNullable(undefined);
    }
}
