package org.tspec.audit.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tspec.audit.AuditPlan;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.SampleMath;
import org.tspec.core.trace.StepSize;

/** Finds from trial runs how long the experiments must be. */
final class TimeScaleEstimator {
    /** The length of a run where nothing proposes one. */
    private static final int USUAL_ROWS = 1000;

    private static final int MOST_ROWS = 400_000;

    /** The longest experiment, in the runs that the FMUs propose, and in the holds of a small step. */
    private static final int LONGEST_IN_STOPS = 6;

    private static final int LONGEST_IN_HOLDS = 24;

    /** Trial steps, each from one share of the range to another. The later ones get round a fault in the middle. */
    private static final double[][] TRIALS = {{0.45, 0.55}, {0.15, 0.35}, {0.65, 0.85}};

    private final AuditPlan plan;
    private final ExperimentRunner runner;
    private final int proposed;
    private int most;
    private boolean moving;
    private boolean hurried;
    private List<VariedInput> inputs;

    TimeScaleEstimator(AuditPlan plan, ExperimentRunner runner, List<VariedInput> inputs) {
        this.plan = plan;
        this.runner = runner;
        this.inputs = inputs;
        StepSize step = plan.signals().step();
        most = plan.durationNanos().isPresent()
                ? Grid.covering(plan.durationNanos().getAsLong(), step).rows()
                : Math.min(
                        MOST_ROWS,
                        AuditPlan.MOST_VALUES
                                / Math.max(1, plan.signals().outputs().size()));
        long stop = plan.stopNanos().isPresent() ? step.lastRow(plan.stopNanos().getAsLong()) : USUAL_ROWS;
        proposed = (int) Math.min(Math.max(stop, TimeScale.LEAST_ROWS), most);
    }

    /** Runs the system at its start values, and returns the inputs with each reference starting where its output does. */
    List<VariedInput> start() {
        Schedule rest = Schedule.constant(
                longestAtRest(), inputs.stream().collect(Collectors.toMap(VariedInput::name, VariedInput::initial)));
        Response first = runner.run(rest.lasting(Math.min(most, TimeScale.LEAST_ROWS)));
        Outcome.Aborted failure = runner.run(rest).failure();
        if (failure != null && failure.cause() == Outcome.Cause.ENDED_BY_MODEL) {
            runner.forgetFailures();
            most = failure.rows();
        }
        if (most < TimeScale.LEAST_ROWS) {
            throw new ExperimentRunner.StoppedException("the model ends its run after " + most
                    + " samples, which are too few for an audit; shorten the timestep");
        }
        // The first sample of some FMUs is 0 until they have taken a step.
        inputs = inputs.stream()
                .map(input -> input.output() == null || first.failed()
                        ? input
                        : input.startingAt(first.output(input.tracker())[1]))
                .toList();
        return inputs;
    }

    /** The time scale of each of some inputs. They share the lead, in which all inputs move. */
    List<TimeScale> estimate(List<VariedInput> moved) {
        List<Integer> holds = moved.stream().map(this::hold).toList();
        int wait = holds.stream().mapToInt(hold -> hold).max().orElse(proposed / 2);
        int startup = 0;
        var traverses = new ArrayList<Integer>();
        for (int index = 0; index < moved.size(); index++) {
            VariedInput input = moved.get(index);
            int hold = holds.get(index);
            if (input.output() == null) {
                traverses.add(hold);
                continue;
            }
            startup = Math.max(startup, arrival(input, input.initial(), hold));
            traverses.add(Math.max(arrival(input, input.at(0.1), hold), arrival(input, input.at(0.9), hold)));
        }
        int slowest =
                Math.max(wait, traverses.stream().mapToInt(rows -> rows).max().orElse(0));
        int longest = plan.durationNanos().isPresent()
                ? most
                : Math.min(
                        most, Math.max(LONGEST_IN_STOPS * proposed, Math.max(LONGEST_IN_HOLDS * wait, 12 * slowest)));
        int started = startup;
        return IntStream.range(0, moved.size())
                .mapToObj(index -> TimeScale.fitted(
                        started,
                        2 * slowest,
                        wait,
                        holds.get(index),
                        2 * (traverses.get(index) + holds.get(index)),
                        longest))
                .toList();
    }

    /** Whether a loop needs more time to settle than the longest experiment can give it. */
    boolean isHurried() {
        return hurried;
    }

    /** The length of a run at the start values, which is the longest one of a system that has no input to move. */
    int longestAtRest() {
        return plan.durationNanos().isPresent() ? most : Math.min(most, LONGEST_IN_STOPS * proposed);
    }

    /** Where no trial settles, the experiments will show why. */
    private int hold(VariedInput input) {
        OptionalInt settling = input.output() == null
                ? freeSettling(input)
                : Stream.of(TRIALS)
                        .map(trial -> settling(input, input.at(trial[0]), input.at(trial[1])))
                        .filter(OptionalInt::isPresent)
                        .findFirst()
                        .orElse(OptionalInt.empty());
        hurried |= settling.isEmpty() && moving;
        return Math.max(TimeScale.LEAST_HOLD, settling.isPresent() ? settling.getAsInt() * 3 / 2 : proposed / 2);
    }

    /** A gentle start, and the same with a step after so many rows. Both last twice that long. */
    private List<Response> trial(VariedInput input, double from, double to, int rows) {
        Schedule base = Schedule.constant(
                2 * rows, inputs.stream().collect(Collectors.toMap(VariedInput::name, VariedInput::initial)));
        for (VariedInput other : inputs) {
            base = base.ramp(other.name(), 0, rows / 4, other.equals(input) ? from : other.operating());
        }
        return runner.run(List.of(base, base.step(input.name(), rows, to)));
    }

    private static double[] difference(List<Response> trial, String output) {
        int row = trial.getFirst().rows() / 2;
        return SampleMath.minus(
                trial.getLast().output(output, row), trial.getFirst().output(output, row));
    }

    /** Lengthens a trial until its step has settled. It starts short, so that a fault of later times does not disturb it. */
    private OptionalInt settling(VariedInput input, double from, double to) {
        double size = to - from;
        double earlier = Double.NaN;
        for (int rows = Math.max(TimeScale.LEAST_HOLD, proposed / 9); ; rows = Math.min(3 * rows, most / 2)) {
            List<Response> trial = trial(input, from, to, rows);
            double[] response = difference(trial, input.tracker());
            double negligible = Thresholds.NEGLIGIBLE * input.span();
            TailStatistics tail = TailStatistics.of(response, rows * 3 / 5, negligible);
            TailStatistics base = TailStatistics.of(trial.getFirst().output(input.tracker()), rows * 4 / 5, negligible);
            boolean swings = tail.swings(input.span()) && (tail.decays() || tail.swing() > 0.2 * size);
            boolean last = rows >= most / 2;
            boolean calm = !swings
                    && Math.abs(tail.drift()) < (last ? 0.15 : 0.015) * size + tail.scatter()
                    && tail.scatter() < 0.15 * size
                    && !(tail.decays() && tail.scatter() > 0.01 * size && !last)
                    && (last || Math.abs(base.drift()) < 0.1 * size);
            boolean repeated = Math.abs(tail.last() - earlier) < 0.03 * size;
            if (calm && tail.last() > 0.3 * size && (last || repeated || Math.abs(tail.last() - size) < 0.1 * size)) {
                double noise = SampleMath.spread(Arrays.copyOfRange(response, rows * 3 / 5, rows));
                hurried |= SampleMath.settlingRow(response, tail.last(), 0.1 * size + 3 * tail.scatter()) > most / 4
                        || Math.abs(base.drift()) > 0.2 * size;
                return OptionalInt.of(
                        SampleMath.settlingRow(response, tail.last(), Math.max(0.02 * size, last ? 0 : noise)));
            }
            boolean hopeless = rows > proposed && (swings ? !tail.decays() : calm && repeated);
            moving |= last
                    && (!swings || tail.decays())
                    && Math.abs(tail.drift())
                                    + Math.abs(base.drift())
                                    + (tail.crossings() < 8 || tail.decays() ? tail.scatter() : 0)
                            > 0.05 * size;
            if (last || hopeless || !Double.isFinite(tail.last()) || Math.abs(tail.last()) > 10 * input.span()) {
                return OptionalInt.empty();
            }
            earlier = tail.last();
        }
    }

    /** The longest that any output takes of those that settle at all. */
    private OptionalInt freeSettling(VariedInput input) {
        OptionalInt quick = freeSettling(input, Math.min(proposed / 2, most / 2));
        return quick.isPresent() ? quick : freeSettling(input, Math.min(3 * proposed, most / 2));
    }

    private OptionalInt freeSettling(VariedInput input, int rows) {
        List<Response> trial = trial(input, input.at(0.45), input.at(0.55), rows);
        return plan.signals().outputs().stream()
                .map(output -> difference(trial, output.name()))
                .mapToInt(response ->
                        SampleMath.settlingRow(response, response[rows - 1], 0.02 * SampleMath.peak(response)))
                .filter(settled -> settled > 0 && settled < rows * 4 / 5)
                .max();
    }

    /** When the output is near its end, if its reference has a level from time 0 on; 0 if it has no such end. */
    private int arrival(VariedInput input, double level, int hold) {
        for (int rows = Math.min(6 * hold, most); ; rows = Math.min(4 * rows, most)) {
            double[] output =
                    runner.run(AuditContext.startAt(inputs, input, level, rows)).output(input.tracker());
            TailStatistics tail = TailStatistics.of(output, rows * 3 / 4, Thresholds.NEGLIGIBLE * input.span());
            if (tail.swings(input.span()) || !Double.isFinite(tail.last())) {
                return 0;
            }
            if (Math.abs(tail.drift()) < 0.01 * input.span()) {
                double[] smooth = SampleMath.smoothed(output, hold / 50);
                double band = Math.max(0.02 * input.span(), 0.1 * Math.abs(tail.last() - output[1]));
                return level == input.initial()
                        ? Math.min(SampleMath.settlingRow(smooth, tail.last(), band), rows / 2)
                        : SampleMath.firstRow(smooth, value -> Math.abs(value - tail.last()) <= band);
            }
            if (rows >= Math.min(most, 96L * hold)) {
                return 0;
            }
        }
    }
}
