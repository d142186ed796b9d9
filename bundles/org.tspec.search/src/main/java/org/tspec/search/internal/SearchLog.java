package org.tspec.search.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.tspec.core.job.TraceStore;
import org.tspec.core.trace.Trace;
import org.tspec.expression.monitor.Requirement;
import org.tspec.search.SearchDetails;

/** Keeps what goes wrong in a search: failed simulations, programs left out, and broken requirements. */
public final class SearchLog {
    /** A model that nearly always crashes must not fill the disk. */
    private static final int MOST_SAVED_CRASHES = 200;

    private final List<RequirementTracker> watches;
    private final TraceStore traces;
    private final List<SearchDetails.Crash> crashed = new ArrayList<>();
    private final TrackingLog tracking = new TrackingLog();
    private long crashes;
    private long outOfRange;
    private long farFetched;
    private long repeated;
    private boolean notFinite;
    private @Nullable Program undefined;

    public SearchLog(List<Requirement> requirements, TraceStore traces) {
        this.traces = traces;
        watches = requirements.stream().map(RequirementTracker::new).toList();
    }

    void record(Program program, EvaluationRecord fate, OperatingPointSimulator bench) {
        switch (fate.kind()) {
            case CRASHED ->
                recordCrash(
                        program.toString(),
                        fate.message(),
                        () -> bench.stimulus(FollowUp.inputOf(program, bench)).inputs());
            case OUT_OF_RANGE -> outOfRange++;
            case TRIED -> repeated++;
            case FAR_FETCHED -> farFetched++;
            case UNDEFINED -> undefined = undefined == null || program.size() < undefined.size() ? program : undefined;
            case MEASURED, UNDERIVABLE -> {}
        }
    }

    /** Simulates probes, and records those that fail. */
    List<Response> probe(OperatingPointSimulator bench, List<double[][]> inputs) {
        List<Response> responses = bench.simulate(inputs);
        for (int index = 0; index < inputs.size(); index++) {
            double[][] input = inputs.get(index);
            if (responses.get(index) instanceof Response.Unusable(String message)) {
                recordCrash("a probe run", message, () -> bench.stimulus(input).inputs());
            }
        }
        return responses;
    }

    public void recordCrash(String program, String message, Supplier<Trace> inputs) {
        crashes++;
        notFinite |= OperatingPointSimulator.isNotFinite(message);
        if (crashes <= MOST_SAVED_CRASHES) {
            crashed.add(new SearchDetails.Crash(program, message, traces.save("crash-" + crashes, inputs.get())));
        }
    }

    List<RequirementTracker> watches() {
        return watches;
    }

    /** The worst test for each requirement that is broken. */
    List<Candidate.Measured> counterexamples() {
        return watches.stream()
                .flatMap(watch -> watch.counterexample().stream())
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
