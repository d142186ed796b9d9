package org.tspec.audit.internal;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;
import org.tspec.audit.AuditPlan;
import org.tspec.core.job.JobContext;
import org.tspec.core.job.Progress;
import org.tspec.core.simulation.Interval;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.simulation.Ports;
import org.tspec.core.simulation.Rewiring;
import org.tspec.core.simulation.Simulator;
import org.tspec.core.simulation.Stimulus;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.SampleMath;
import org.tspec.core.trace.Trace;
import org.tspec.expression.Evaluator;
import org.tspec.expression.Expr;

/** Simulates schedules within the budget, each once as long as it is remembered, and keeps the simplest one that failed. */
final class ExperimentRunner {
    private static final long MOST_CACHED_VALUES = 12_000_000;

    /** Each costs the start of a worker. */
    private static final int MOST_DEAD_WORKERS = 6;

    private final AuditPlan plan;
    private final Ports ports;
    private final OutcomeJournal simulator;
    private final Progress progress;
    private final int budget;
    private final Comparator<Response> simplest;
    private final SequencedMap<Schedule, Response> cache = new LinkedHashMap<>();
    private final Map<String, Interval> extremes = new HashMap<>();
    private @Nullable Response failed;
    private long cachedValues;
    private int simulations;
    private int deadWorkers;
    private int longestCompleted;
    private boolean timedOut;
    private String stage = "";

    /** Ends the experiments. Its message says why. */
    static final class StoppedException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        StoppedException(String message) {
            super(message);
        }
    }

    ExperimentRunner(AuditPlan plan, Simulator system, JobContext job, int budget) {
        this.plan = plan;
        this.budget = budget;
        ports = system.ports();
        simulator = new OutcomeJournal(system, job);
        progress = job.progress();
        simplest = Comparator.comparing(
                        (Response response) -> response.schedule().usesGuessedRange(plan))
                .thenComparingInt(response -> response.schedule().moves())
                .thenComparingInt(Response::rows);
    }

    /** Names what the next experiments are for, in the progress. */
    void begin(String name) {
        stage = name;
    }

    Response run(Schedule schedule) {
        return run(List.of(schedule)).getFirst();
    }

    List<Response> run(List<Schedule> schedules) {
        var known = new HashMap<Schedule, Response>();
        schedules.stream().filter(cache::containsKey).forEach(schedule -> known.put(schedule, cache.get(schedule)));
        List<Schedule> fresh = schedules.stream()
                .filter(schedule -> !known.containsKey(schedule))
                .distinct()
                .toList();
        if (!fresh.isEmpty()) {
            requireRoom(fresh.size());
            progress.report(simulations, budget, stage);
            List<Outcome> outcomes =
                    simulator.simulate(fresh.stream().map(this::stimulus).toList());
            simulations += fresh.size();
            for (int index = 0; index < fresh.size(); index++) {
                known.put(fresh.get(index), record(Response.of(fresh.get(index), outcomes.get(index), ports)));
            }
        }
        return schedules.stream()
                .map(schedule -> Objects.requireNonNull(known.get(schedule)))
                .toList();
    }

    private void requireRoom(int count) {
        if (timedOut) {
            throw new StoppedException(
                    "the audit ended early, as a simulation timed out; if the FMU is only slow, raise the system's timeout");
        }
        if (deadWorkers >= MOST_DEAD_WORKERS) {
            throw new StoppedException("the audit ended early, as the FMU crashed " + deadWorkers + " times");
        }
        if (count > remaining()) {
            throw new StoppedException("the budget of " + budget + " ended in the experiments on " + stage
                    + "; they need 250 to 350 simulations for each reference");
        }
    }

    private Response record(Response response) {
        Outcome.Aborted failure = response.failure();
        if (failure == null) {
            longestCompleted = Math.max(longestCompleted, response.rows());
            response.outputs()
                    .forEach((name, values) -> extremes.merge(
                            name,
                            new Interval(-SampleMath.highest(-1, values), SampleMath.highest(1, values)),
                            (one, other) -> new Interval(
                                    Math.min(one.low(), other.low()), Math.max(one.high(), other.high()))));
        } else {
            boolean late = failure.cause() == Outcome.Cause.TIMED_OUT;
            timedOut |= late;
            deadWorkers += failure.cause() == Outcome.Cause.CRASHED ? 1 : 0;
            // A run that is much longer than all before it may time out in a sound FMU.
            boolean onlySlow = late && longestCompleted > 0 && response.rows() > 4L * longestCompleted;
            if (!onlySlow && (failed == null || simplest.compare(response, failed) < 0)) {
                failed = response;
            }
        }
        cache.put(response.schedule(), response);
        cachedValues += values(response);
        while (cachedValues > MOST_CACHED_VALUES) {
            cachedValues -= values(cache.pollFirstEntry().getValue());
        }
        return response;
    }

    private static long values(Response response) {
        return (long) response.rows() * response.outputs().size();
    }

    private Stimulus stimulus(Schedule schedule) {
        Schedule.Injection step = schedule.injection();
        return new Stimulus(
                inputs(schedule),
                Map.of(),
                null,
                step == null ? Map.of() : Map.of(step.target(), Rewiring.step(step.size(), step.row())));
    }

    /** The samples of every input of the system. */
    Trace inputs(Schedule schedule) {
        var grid = new Grid(ports.step(), schedule.rows());
        var columns = new LinkedHashMap<String, double[]>();
        for (Ports.In input : ports.inputs()) {
            Expr drive = plan.drives().getOrDefault(input.name(), new Expr.Literal(input.restValue()));
            columns.put(
                    input.name(),
                    schedule.samples(input.name(), () -> Evaluator.over(grid).ownValues(drive)));
        }
        return new Trace(grid, columns);
    }

    /** The least and the greatest value of an output in all runs so far. */
    Interval extremes(String output) {
        return extremes.getOrDefault(output, new Interval(0, 0));
    }

    Optional<Response> simplestFailure() {
        return Optional.ofNullable(failed);
    }

    /** For a failure that is by design. */
    void forgetFailures() {
        failed = null;
    }

    int simulations() {
        return simulations;
    }

    int remaining() {
        return budget - simulations;
    }
}
