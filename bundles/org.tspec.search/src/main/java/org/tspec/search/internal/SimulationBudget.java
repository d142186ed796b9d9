package org.tspec.search.internal;

import java.util.List;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.tspec.core.job.JobContext;
import org.tspec.core.job.Journal;
import org.tspec.search.SearchConfiguration;

/** Counts a search's simulations and its wall time, and shares out its budget among its stages. */
public final class SimulationBudget {
    private static final String MISLED = "misled by snapshots";

    private final SearchConfiguration.Limits limits;
    private final Journal journal;
    private final LongSupplier clock;
    private long simulations;
    private long reserved;
    private boolean misled;

    /** The clock's value at which the search would have begun, had it never been broken off. */
    private long origin;

    private long elapsed;
    private int readings;
    private long stageSimulations = Long.MAX_VALUE;
    private long stageNanos = Long.MAX_VALUE;
    private long simulationsBeforeStage;
    private long nanosBeforeStage;

    /** Thrown where simulations that cannot be left out would pass the budget. */
    public static final class Overdrawn extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    public SimulationBudget(SearchConfiguration.Limits limits, JobContext context) {
        this.limits = limits;
        journal = context.journal();
        clock = context.nanoClock();
        origin = clock.getAsLong();
        misled = journal.recall(MISLED).isPresent();
    }

    long simulations() {
        return simulations;
    }

    void charge(int count) {
        if (simulations + count > limits.simulations().orElse(Long.MAX_VALUE)) {
            throw new Overdrawn();
        }
        simulations += count;
    }

    /** Notes that the simulations so far may be wrong. A resumed search builds on them, so the journal is told. */
    void noteMisled() {
        if (!misled) {
            misled = true;
            journal.note(MISLED, List.of("yes"));
        }
    }

    boolean wasMisled() {
        return misled;
    }

    /** Starts a stage that may use a share of what is left. */
    void allot(double share) {
        simulationsBeforeStage = simulations;
        limits.simulations()
                .ifPresent(most -> stageSimulations =
                        Math.min((long) (share * (double) (most - simulations)), most - simulations - reserved));
        limits.wallNanos().ifPresent(most -> {
            nanosBeforeStage = readClock();
            stageNanos = (long) (share * (double) (most - nanosBeforeStage));
        });
    }

    /** Keeps so many simulations of the budget from the stages that follow. */
    void reserve(int count) {
        reserved = count;
    }

    /** Starts a stage that may use the reserved simulations. */
    void allotReserve() {
        simulationsBeforeStage = simulations;
        stageSimulations = limits.simulations().isPresent() ? reserved : Long.MAX_VALUE;
        reserved = 0;
    }

    /** How many more simulations the stage may run. */
    long allowance() {
        return stageSimulations - (simulations - simulationsBeforeStage);
    }

    boolean isSpent() {
        return allowance() <= 0 || (limits.wallNanos().isPresent() && readClock() - nanosBeforeStage >= stageNanos);
    }

    /** The share of its allotment that the stage has used, as of the last look at the clock. */
    double used() {
        return Math.max(
                (double) (simulations - simulationsBeforeStage) / (double) Math.max(1, stageSimulations),
                (double) (elapsed - nanosBeforeStage) / (double) Math.max(1, stageNanos));
    }

    /** Through the journal, so that a resumed search decides as it did before, and its earlier time counts. */
    private long readClock() {
        String key = "clock " + readings++;
        Optional<List<String>> earlier = journal.recall(key);
        if (earlier.isPresent()) {
            elapsed = Long.parseLong(earlier.get().getFirst());
            origin = clock.getAsLong() - elapsed;
        } else {
            elapsed = clock.getAsLong() - origin;
            journal.note(key, List.of(Long.toString(elapsed)));
        }
        return elapsed;
    }
}
