package org.tspec.audit.internal;

import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.tspec.core.result.Symptom;
import org.tspec.core.simulation.Interval;
import org.tspec.core.trace.SampleMath;

/**
 * Checks the outputs that track nothing. Their range is what the experiments have seen of them. One that grows steadily on
 * constant inputs, as a position or an energy does, is sound.
 *
 * @param holds runs with the context's input at rising levels; none if the system has no input to move
 */
record FreeOutputCheck(AuditContext context, List<Response> holds) {
    /** Beside a loop these are mostly commands, which its gain makes more restless than its output. */
    private static final double COMMAND_TOLERANCE = 7;

    /** By what factor the drift must grow from one twelfth of a run to the next: more than that of any low power of time. */
    private static final double ACCELERATING = 1.6;

    private static final int BISECTIONS = 7;
    private static final double ALIKE = 0.15;

    /** For an input that nothing tracks. */
    static List<Response> survey(AuditContext context) {
        return context.runner()
                .run(IntStream.rangeClosed(0, LevelSurvey.INTERVALS)
                        .mapToObj(index -> context.approach(context.input().at((double) index / LevelSurvey.INTERVALS)))
                        .toList());
    }

    void check() {
        List<Response> sound = holds.stream().filter(run -> !run.failed()).toList();
        if (sound.isEmpty() || context.freeOutputs().isEmpty()) {
            return;
        }
        var spans = new LinkedHashMap<String, Double>();
        for (String output : context.freeOutputs()) {
            Interval seen = context.runner().extremes(output);
            if (seen.halfWidth() > 1e-6 * Math.abs(seen.middle()) && seen.halfWidth() > 1e-12) {
                spans.put(output, 2 * seen.halfWidth() * (context.references().isEmpty() ? 1 : COMMAND_TOLERANCE));
            }
        }
        var restless = new LinkedHashSet<>(List.of(sound.get(sound.size() / 2), sound.getFirst(), sound.getLast()));
        spans.forEach((output, span) -> sound.stream()
                .max(Comparator.comparingDouble(run -> unrest(tail(run, output, span))))
                .filter(run -> unrest(tail(run, output, span)) > Thresholds.SWING * span)
                .ifPresent(restless::add));
        List<Response> lengthy = context.runner()
                .run(restless.stream()
                        .limit(6)
                        .map(run -> run.schedule().lasting(context.scale().longest()))
                        .toList());
        spans.forEach((output, span) -> {
            if (lengthy.stream().noneMatch(run -> reportsUnrest(run, output, span, sound)) && sound.size() > 2) {
                double finer = context.references().isEmpty() ? span : span / 3;
                checkJump(sound, output, finer);
                if (!leavesRest(sound.get(sound.size() / 2), output, finer)) {
                    checkTime(lengthy.getFirst(), output, finer);
                }
            }
        });
    }

    private TailStatistics tail(Response run, String output, double span) {
        return TailStatistics.of(
                run.output(output), (context.scale().lead() + run.rows()) / 2, Thresholds.NEGLIGIBLE * span);
    }

    private static double unrest(TailStatistics tail) {
        return Math.abs(tail.drift()) + tail.scatter();
    }

    private boolean reportsUnrest(Response run, String output, double span, List<Response> sound) {
        TailStatistics half = TailStatistics.of(run.output(output), run.rows() / 2, Thresholds.NEGLIGIBLE * span);
        return run.failed() || runsAway(run, output, half, span, sound) || oscillates(run, output, half, span);
    }

    /** {@code half} is the second half of the run. */
    private boolean runsAway(Response run, String output, TailStatistics half, double span, List<Response> sound) {
        MessageFormatter words = context.words();
        String start = words.situation(run.schedule()) + ", " + output;
        int from = run.rows() * 3 / 4;
        double[] late = run.output(output, run.rows() / 2);
        TailStatistics end = TailStatistics.of(run.output(output), from, Double.POSITIVE_INFINITY);
        // An integrator rests at one level at most.
        long restingLevels = sound.stream()
                .map(other -> tail(other, output, span))
                .filter(tail -> unrest(tail)
                        < 1e-3 * Math.abs(half.drift()) * context.scale().hold() / run.rows())
                .map(tail -> Math.rint(1e3 * tail.last() / span))
                .distinct()
                .count();
        double growth = (end.last() - end.second()) / (end.second() - end.first());
        boolean grows = half.crossings() < 4
                && Math.abs(end.drift())
                        > 0.02 * context.runner().extremes(output).halfWidth()
                && (growth > ACCELERATING || (growth > 0.97 && restingLevels > 3));
        // A swing that grows is an instability too, unless it has only begun in the last part of the run.
        boolean swingsUp = end.growth() > ACCELERATING * ACCELERATING
                && half.growth() > 100
                && SampleMath.spread(late)
                        > 0.02 * context.runner().extremes(output).halfWidth()
                && SampleMath.spread(Arrays.copyOfRange(late, 0, late.length / 4)) > 0;
        if (grows || swingsUp) {
            double value = run.output(output)[from];
            context.report(
                    Symptom.RUNAWAY,
                    output,
                    late[SampleMath.peakRow(late)] - value,
                    start + " grows without end, and has reached " + words.level(output, late[SampleMath.peakRow(late)])
                            + " after " + words.time(run.rows()),
                    new Evidence(
                            run,
                            from,
                            run.rows(),
                            Prediction.of(value),
                            Prediction.of(0).plus(1, run, run.rows() / 4),
                            0));
        }
        return grows || swingsUp;
    }

    private boolean oscillates(Response run, String output, TailStatistics half, double span) {
        MessageFormatter words = context.words();
        String start = words.situation(run.schedule()) + ", " + output;
        double[] late = run.output(output, run.rows() / 2);
        // An angle that wraps and a pulse train jump by most of their swing.
        boolean switches = SampleMath.peak(SampleMath.minus(Arrays.copyOfRange(late, 1, late.length), late))
                > 0.8 * SampleMath.spread(late);
        if (half.period() > 0 && half.amplitude() >= Thresholds.SWING * span && !half.decays() && !switches) {
            context.report(
                    Symptom.OSCILLATION,
                    output,
                    half.swing(),
                    start + SteadyStateCheck.swinging(words, output, half),
                    new Evidence(
                            run,
                            run.rows() / 2,
                            run.rows(),
                            Prediction.of(half.last()),
                            Prediction.of(0).plus(1, run, Math.max(1, half.period() / 2)),
                            0));
            return true;
        }
        return false;
    }

    /** Bisects where the steady value changes the most. A change that stays as the levels near each other is a jump. */
    private void checkJump(List<Response> sound, String output, double span) {
        ToDoubleFunction<Response> value = run -> tail(run, output, span).last();
        double[] changes = SampleMath.of(
                sound.size() - 1,
                index -> value.applyAsDouble(sound.get(index + 1)) - value.applyAsDouble(sound.get(index)));
        double[] excess = SampleMath.of(
                changes.length,
                index -> changes[index]
                        - (changes[index == 0 ? 1 : index - 1]
                                        + changes[index == changes.length - 1 ? index - 1 : index + 1])
                                / 2);
        int place = SampleMath.peakRow(excess);
        Response below = sound.get(place);
        Response above = sound.get(place + 1);
        String input = context.input().name();
        double change = Math.abs(excess[place]);
        // Friction changes its sign at 0, and so does the command that overcomes it.
        if (!context.references().isEmpty()
                && below.schedule().level(input) * above.schedule().level(input) <= 0) {
            return;
        }
        for (int count = 0; change >= Thresholds.ERROR * span && change >= Math.abs(excess[place]) / 2; count++) {
            double step = value.applyAsDouble(above) - value.applyAsDouble(below);
            if (count == BISECTIONS) {
                MessageFormatter words = context.words();
                context.report(
                        Symptom.JUMP,
                        output,
                        step,
                        "as " + input + " passes "
                                + words.level(input, above.schedule().level(input)) + ", the steady value of " + output
                                + " jumps "
                                + words.move(output, value.applyAsDouble(below), value.applyAsDouble(above)),
                        Evidence.of(above, context.scale().lead(), above.rows(), Prediction.of(below)));
                return;
            }
            Response middle = context.runner()
                    .run(context.approach(
                            (below.schedule().level(input) + above.schedule().level(input)) / 2));
            boolean lower = Math.abs(value.applyAsDouble(middle) - value.applyAsDouble(below)) > Math.abs(step) / 2;
            below = lower ? below : middle;
            above = lower ? middle : above;
            change = Math.abs(value.applyAsDouble(above) - value.applyAsDouble(below))
                    - 3 * unrest(tail(middle, output, span));
        }
    }

    /** Whether an output rests for as long as a step takes to settle, and later leaves that rest on the same inputs. */
    private boolean leavesRest(Response hold, String output, double span) {
        int rows = context.scale().hold();
        Response run = context.runner()
                .run(context.startAt(
                        hold.schedule().level(context.input().name()),
                        context.scale().longest()));
        double[] values = SampleMath.smoothed(run.output(output), rows / 10);
        int calm = IntStream.iterate(rows, row -> row < run.rows() / 2, row -> row + 1 + rows / 4)
                .filter(row ->
                        SampleMath.spread(Arrays.copyOfRange(values, row - rows, row)) < Thresholds.NEGLIGIBLE * span)
                .findFirst()
                .orElse(run.rows() - 1);
        double rest = values[calm];
        int onset = calm
                + SampleMath.firstRow(
                        Arrays.copyOfRange(values, calm, values.length),
                        value -> Math.abs(value - rest) > Thresholds.ERROR * span);
        TailStatistics end = TailStatistics.of(values, (onset + run.rows()) / 2, span);
        double shift = end.last() - rest;
        boolean abrupt = onset + rows < run.rows()
                && Math.abs(values[onset + rows] - values[Math.max(calm, onset - rows)]) > Math.abs(shift) / 2;
        if (abrupt && Math.abs(shift) > Thresholds.ERROR * span + 4 * end.scatter()) {
            MessageFormatter words = context.words();
            context.report(
                    Symptom.TIME_DEPENDENCE,
                    output,
                    shift,
                    words.situation(run.schedule()) + ", " + output + " rests until " + words.time(onset)
                            + " and then moves " + words.move(output, rest, end.last()),
                    new Evidence(
                            run,
                            onset,
                            onset + rows,
                            Prediction.of(rest),
                            Prediction.of(0).plus(1, run, onset + rows - calm),
                            0));
            return true;
        }
        return false;
    }

    /** An output that is still drifting at the first step is a slow state, or follows one, and may well answer differently later. */
    private void checkTime(Response rest, String output, double span) {
        TimeScale scale = context.scale();
        double[] early = Arrays.copyOf(rest.output(output), scale.lead() + scale.hold());
        if (!(Math.abs(TailStatistics.of(early, scale.lead(), span).drift()) < Thresholds.NEGLIGIBLE * span)
                || rest.rows() < early.length + 2 * scale.hold()) {
            return;
        }
        double level = rest.schedule().level(context.input().name());
        double size = (level > context.input().range().middle() ? -0.1 : 0.1) * context.span();
        List<StepResponse> steps = StepResponse.of(
                        context,
                        IntStream.of(
                                        scale.lead(),
                                        scale.lead() + 1 + scale.hold() / 11,
                                        rest.rows() - 1 - scale.hold() * 8 / 7,
                                        rest.rows() - scale.hold())
                                .mapToObj(row -> new StepResponse.Probe(rest.schedule(), row, size, scale.hold()))
                                .toList())
                .stream()
                .map(step -> step.seenAt(context, output))
                .toList();
        StepResponse first = steps.getFirst();
        // A command is rich in noise, and depends on where a step falls between two samples of the controller.
        ToDoubleBiFunction<Integer, Integer> distance = (one, other) -> SampleMath.peak(SampleMath.smoothed(
                SampleMath.minus(steps.get(one).shape(), steps.get(other).shape()), scale.hold() / 10));
        double share = Math.min(distance.applyAsDouble(0, 3), distance.applyAsDouble(1, 2));
        double chance = 3 * Math.max(distance.applyAsDouble(0, 1), distance.applyAsDouble(2, 3));
        if (share > ALIKE * SampleMath.peak(SampleMath.smoothed(first.shape(), scale.hold() / 10)) + chance
                && share * Math.abs(size) > Thresholds.DIFFERENCE * span) {
            MessageFormatter words = context.words();
            String input = context.input().name();
            context.report(
                    Symptom.TIME_DEPENDENCE,
                    output,
                    share * size,
                    output + " answers a step of " + input + " " + words.move(input, level, level + size) + " at "
                            + words.time(steps.getLast().row()) + " differently from the same step at "
                            + words.time(first.row())
                            + ", by up to " + words.size(output, share * size),
                    steps.getLast().against(first));
        }
    }
}
