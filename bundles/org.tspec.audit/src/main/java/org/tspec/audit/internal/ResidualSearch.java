package org.tspec.audit.internal;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tspec.audit.AuditPlan;
import org.tspec.core.job.JobContext;
import org.tspec.core.job.Journal;
import org.tspec.core.job.TraceStore;
import org.tspec.core.option.OptionDefinition;
import org.tspec.core.result.Findings;
import org.tspec.core.result.Symptom;
import org.tspec.core.simulation.EnumerationType;
import org.tspec.core.simulation.Interval;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.simulation.Ports;
import org.tspec.core.simulation.Simulator;
import org.tspec.core.simulation.Stimulus;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.SampleMath;
import org.tspec.core.trace.Trace;
import org.tspec.search.SearchConfiguration;
import org.tspec.search.SearchDetails;
import org.tspec.search.SearchKind;
import org.tspec.search.SearchOptions;
import org.tspec.search.SearchPlan;

/**
 * Spends the rest of the budget on the genetic search, over the levels that the loop follows. Its fitness is the distance
 * of the outputs from their {@link Envelope}, so that neither saturation nor a known symptom attracts it.
 */
final class ResidualSearch {
    /** The probes of a search, and one small generation. */
    private static final int LEAST_SIMULATIONS = 50;

    /** How many of the fittest tests are then run on until the loop is at rest, and what that may cost. */
    private static final int FOLLOWED_UP = 2;

    private static final int RESERVE = 6 * FOLLOWED_UP;

    /** The share of the range from which a departure is a defect, and no note. */
    static final double DEFECT = 0.03;

    private static final String DESCRIPTION = "an input that the search found";

    /**
     * What the experiments have shown of one reference.
     *
     * @param overshoot the largest, as a share of the step
     * @param settling the longest that a step took, in rows
     */
    record Knowledge(AuditContext context, Interval followed, SmallSignalRange small, double overshoot, int settling) {}

    private final List<Knowledge> loops;
    private final AuditContext context;
    private final Schedule lead;
    private final int start;

    /** {@code loops} has the references to move, in the order of the system's inputs. Any other rests at its operating point. */
    ResidualSearch(List<Knowledge> loops) {
        this.loops = loops;
        context = loops.getFirst().context();
        lead = context.approach(loops.stream()
                .collect(Collectors.toMap(
                        ResidualSearch::input, loop -> loop.followed().middle())));
        start = context.scale().lead();
    }

    private static String input(Knowledge loop) {
        return loop.context().input().name();
    }

    void run(JobContext job) {
        int window = loops.stream()
                .mapToInt(
                        loop -> Math.max(loop.settling(), loop.context().scale().hold()))
                .max()
                .orElseThrow();
        int rows = Math.min(
                3 * window, context.scale().longest() - start - context.scale().hold());
        if (context.runner().remaining() < LEAST_SIMULATIONS + RESERVE || rows < TimeScale.LEAST_HOLD) {
            return;
        }
        var traces = new HashMap<String, Trace>();
        TraceStore store = (name, trace) -> {
            traces.put(name, trace);
            return name;
        };
        AuditPlan plan = context.plan();
        var search = new SearchPlan(
                plan.name(), plan.system(), plan.linearity(), configuration(rows), List.of(), envelope(window));
        Findings found = new SearchKind()
                .run(
                        search,
                        _ -> new OperatingRange(),
                        new JobContext(
                                job.seed(), job.parallelism(), (_, _, _) -> {}, store, Journal.NONE, job.nanoClock()));
        // The search takes an interruption for the end of its own job.
        job.progress()
                .report(
                        context.runner().simulations(),
                        context.runner().simulations() + context.runner().remaining(),
                        "search");
        if (found.details() instanceof SearchDetails details) {
            details.archive().stream()
                    .filter(test -> test.falsification() > 0)
                    .flatMap(test -> Stream.ofNullable(traces.get(test.trace())))
                    .forEach(this::judge);
        }
    }

    private SearchConfiguration configuration(int rows) {
        double span =
                loops.stream().mapToDouble(loop -> loop.context().span()).max().orElseThrow();
        Map<OptionDefinition, Number> options = Map.ofEntries(
                Map.entry(SearchOptions.BUDGET, context.runner().remaining() - RESERVE),
                Map.entry(SearchOptions.WARMUP, 0),
                Map.entry(SearchOptions.ERROR_THRESHOLD, 1000 * span),
                Map.entry(SearchOptions.SIMILARITY, 0.05 * span),
                Map.entry(SearchOptions.PENALTY_RATE, 0),
                Map.entry(SearchOptions.POPULATION, 12),
                Map.entry(SearchOptions.OFFSPRING, 20),
                Map.entry(SearchOptions.FINDINGS, 0),
                Map.entry(SearchOptions.TRACES, FOLLOWED_UP),
                Map.entry(SearchOptions.SNAPSHOTS, 0));
        return new SearchConfiguration(
                context.plan().signals().step().nanosAt(rows - 1),
                options.entrySet().stream()
                        .collect(Collectors.toMap(
                                option -> option.getKey().key(),
                                option -> option.getValue().doubleValue())),
                loops.stream()
                        .collect(Collectors.toMap(
                                loop -> loop.context().output(),
                                loop -> loop.followed().halfWidth() / 5)),
                List.of());
    }

    private Envelope envelope(int window) {
        return new Envelope(
                window,
                0.15
                        + 1.5
                                * loops.stream()
                                        .mapToDouble(Knowledge::overshoot)
                                        .max()
                                        .orElseThrow(),
                loops.stream().map(this::margin).toList(),
                loops.stream().map(loop -> loop.context().span()).toList());
    }

    private double margin(Knowledge loop) {
        double known = context.observations().stream()
                .filter(seen -> seen.symptom() != Symptom.SATURATION
                        && seen.output().equals(loop.context().output()))
                .mapToDouble(Observation::size)
                .max()
                .orElse(0);
        double noise = SettlingResult.of(
                        context.runner().run(lead), start, loop.context().input())
                .tail()
                .scatter();
        return Thresholds.ERROR * loop.context().span()
                + 2 * known
                + 4 * noise
                + 2 * loop.small().floor();
    }

    private Schedule schedule(Trace inputs) {
        int rows = inputs.grid().rows();
        List<String> moved = loops.stream().map(ResidualSearch::input).toList();
        Schedule schedule = lead.lasting(start + rows)
                .with(new Schedule.Playback(DESCRIPTION, start, Trace.of(inputs.grid(), moved, inputs::column), false));
        for (String input : moved) {
            schedule = schedule.step(input, start + rows - 1, inputs.column(input)[rows - 1]);
        }
        return schedule;
    }

    /** A departure that lasts has the name of what it ends in. */
    private void judge(Trace test) {
        Schedule schedule = schedule(test);
        var steady = new SteadyStateCheck(context);
        int rows = Math.min(
                schedule.rows() + context.scale().traverse(), context.scale().longest());
        SettlingResult hold =
                steady.settle(List.of(schedule.lasting(rows)), schedule.rows()).getFirst();
        int known = context.observations().size();
        Schedule fresh = context.approach(
                loops.stream().collect(Collectors.toMap(ResidualSearch::input, loop -> schedule.level(input(loop)))));
        if (!steady.restsAsBefore(hold, fresh, margin(loops.getFirst()) / 2)
                && context.observations().size() > known) {
            return;
        }
        for (Knowledge loop : loops) {
            String output = loop.context().output();
            double[] edge = test.column(output + ".expected");
            double[] departure = SampleMath.minus(test.column(output), edge);
            int row = SampleMath.peakRow(departure);
            if (Math.abs(departure[row]) >= Thresholds.ERROR * loop.context().span()) {
                MessageFormatter words = context.words();
                int reach = 1 + context.scale().hold() / 20;
                Prediction limit = Prediction.of(edge[row]);
                context.report(
                        Symptom.UNEXPLAINED,
                        output,
                        departure[row],
                        "on " + DESCRIPTION + ", " + output + " reaches "
                                + words.level(output, test.column(output)[row]) + " at "
                                + words.time(start + row) + ", which is " + words.size(output, departure[row])
                                + " beyond what its reference, its overshoot and the other symptoms explain",
                        new Evidence(hold.run(), start + row - reach, start + row + reach, limit, limit, (int)
                                Math.signum(departure[row])));
            }
        }
    }

    /** The system as the search sees it: it starts at the middle of the followed levels, and has only those. */
    private final class OperatingRange implements Simulator {
        @Override
        public Ports ports() {
            Ports own = context.plan().signals();
            return new Ports(
                    own.step(),
                    own.startNanos(),
                    loops.stream()
                            .map(loop -> new Ports.In(input(loop), "", loop.followed(), 0, false, EnumerationType.NONE))
                            .toList(),
                    loops.stream()
                            .map(loop -> new Ports.Out(loop.context().output(), "", input(loop)))
                            .toList());
        }

        @Override
        public List<Outcome> simulate(List<Stimulus> batch) {
            List<String> names = ports().outputs().stream().map(Ports.Out::name).toList();
            return context
                    .runner()
                    .run(batch.stream()
                            .map(stimulus -> schedule(stimulus.inputs()))
                            .toList())
                    .stream()
                    .<Outcome>map(run -> run.failure() != null
                            ? run.failure()
                            : new Outcome.Completed(Trace.of(
                                    new Grid(ports().step(), run.rows() - start),
                                    names,
                                    name -> run.output(name, start))))
                    .toList();
        }
    }
}
