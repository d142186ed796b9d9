package org.tspec.falsify.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.trace.Trace;
import org.tspec.expression.monitor.Requirement;

/** What the simulations have shown. It keeps the traces of the worst alone. */
final class EvaluationHistory {
    private static final int MOST_KEPT_CRASHES = 3;
    private static final int MOST_TIME_OUTS = 3;
    private static final int MOST_CRASHES_AT_THE_START = 20;

    private final List<RequirementObjective> objectives;
    private final List<Attempt> crashed = new ArrayList<>();
    private @Nullable Attempt undefined;
    private int simulations;
    private int crashes;
    private int timeOuts;

    EvaluationHistory(List<Requirement> requirements) {
        objectives = requirements.stream().map(RequirementObjective::new).toList();
    }

    void record(Attempt simulation) {
        simulations++;
        Outcome.Aborted failure = simulation.evaluated().run().failure();
        if (failure != null) {
            timeOuts += failure.cause() == Outcome.Cause.TIMED_OUT ? 1 : 0;
            if (++crashes <= MOST_KEPT_CRASHES) {
                crashed.add(simulation);
            }
            return;
        }
        if (undefined == null && hasNonFinite(simulation.evaluated().run().trace())) {
            undefined = simulation;
        }
        for (int place = 0; place < objectives.size(); place++) {
            objectives.get(place).observe(simulation, place);
        }
    }

    private static boolean hasNonFinite(Trace trace) {
        return trace.names().stream()
                .anyMatch(name -> !Arrays.stream(trace.column(name)).allMatch(Double::isFinite));
    }

    /** Why it would only waste time to go on, if it would. */
    Optional<String> reasonToStop() {
        if (timeOuts >= MOST_TIME_OUTS) {
            return Optional.of(timeOuts + " simulations timed out");
        }
        return crashes == simulations && crashes >= MOST_CRASHES_AT_THE_START
                ? Optional.of("no simulation was completed")
                : Optional.empty();
    }

    List<RequirementObjective> objectives() {
        return objectives;
    }

    /** The worst observation of each requirement; none until a simulation has been completed. */
    List<RequirementObjective.Observation> worst() {
        return objectives.stream()
                .map(RequirementObjective::worst)
                .filter(Objects::nonNull)
                .toList();
    }

    int simulations() {
        return simulations;
    }

    int crashes() {
        return crashes;
    }

    /** The first simulations that were not completed. */
    List<Attempt> crashed() {
        return crashed;
    }

    /** The first simulation with a NaN or an infinity in an output. */
    Optional<Attempt> undefined() {
        return Optional.ofNullable(undefined);
    }
}
