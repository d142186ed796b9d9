package org.tspec.audit.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.tspec.core.result.Symptom;
import org.tspec.core.trace.SampleMath;

/**
 * The assumption that the response changes smoothly with the operating point. It covers the range with steps, each starting
 * where the last one ended, and looks closer where neighbours differ. A gradual change is the plant, or a schedule.
 */
record SmoothnessCheck(AuditContext context, LevelSurvey survey, SmallSignalRange small) {
    /** How many steps a change may touch, as one that crosses the level or overshoots into it is a mixture. */
    private static final int WINDOW = 4;

    /** How many steps a closer look takes, and by what factor they are smaller. */
    private static final int CLOSER_STEPS = 10;

    private static final int CLOSER = 3;
    private static final int MOST_PLACES = 3;

    /** Where the steps of a row change the most. {@code share} is that change, and {@code gradual} what its neighbours let expect. */
    private record Change(List<StepResponse> window, double share, double gradual) {}

    void check() {
        double size = context.span() / LevelSurvey.INTERVALS;
        List<StepResponse> coarse = steps(context.input().range().low(), size, LevelSurvey.INTERVALS);
        // An oscillation may need a step to start it.
        var steady = new SteadyStateCheck(context);
        List<Schedule> swinging = coarse.stream()
                .filter(step -> SettlingResult.of(step.run(), step.row(), context.input())
                                .tail()
                                .scatter()
                        > Thresholds.SWING * context.span() / 2)
                .map(step -> step.run().schedule())
                .toList();
        steady.settle(swinging, context.scale().lead()).stream()
                .filter(hold -> hold.state() == SettlingResult.State.OSCILLATES)
                .forEach(hold -> steady.report(hold, false));
        var places = new ArrayList<>(survey.bumps());
        IntStream.range(1, coarse.size() - 1)
                .filter(index -> coarse.get(index + 1).level(context)
                                - coarse.get(index - 1).level(context)
                        < 2.5 * size)
                .filter(index -> curvature(coarse, index) > small.tolerance(size) / 4)
                .boxed()
                .sorted(Comparator.comparingDouble(index -> -curvature(coarse, index)))
                .map(index -> coarse.get(index).level(context) + size / 2)
                .forEach(level -> {
                    if (places.stream().allMatch(other -> Math.abs(other - level) > 1.2 * size)) {
                        places.add(level);
                    }
                });
        for (double level : places.subList(0, Math.min(places.size(), MOST_PLACES))) {
            if (lookCloser(level, size / CLOSER, true)) {
                return;
            }
        }
    }

    /** How far a step is from the mean of its neighbours, which a steady change leaves at 0. */
    private static double curvature(List<StepResponse> steps, int index) {
        double[] own = steps.get(index).shape();
        double[] before = steps.get(index - 1).shape();
        double[] after = steps.get(index + 1).shape();
        return SampleMath.peak(SampleMath.of(own.length, row -> own[row] - (before[row] + after[row]) / 2));
    }

    private List<StepResponse> steps(double from, double size, int count) {
        return StepResponse.of(
                context,
                IntStream.range(0, count)
                        .mapToDouble(index -> size == context.span() / LevelSurvey.INTERVALS
                                        && from == context.input().range().low()
                                ? context.input().at((double) index / LevelSurvey.INTERVALS)
                                : from + index * size)
                        .filter(level -> survey.covers(level, level + size))
                        .mapToObj(level -> StepResponse.probe(context, level, size))
                        .toList());
    }

    private boolean lookCloser(double level, double wanted, boolean again) {
        double size = Math.max(wanted, Math.min(25 * small.floor(), context.span() / LevelSurvey.INTERVALS));
        Optional<Change> change = largestChange(steps(level - size * CLOSER_STEPS / 2, size, CLOSER_STEPS));
        if (change.isEmpty() || !(change.get().share() > small.tolerance(size))) {
            return false;
        }
        List<StepResponse> window = change.get().window();
        if (change.get().share() > small.tolerance(size) + 1.5 * change.get().gradual()) {
            return report(window, change.get().share());
        }
        return again && size == wanted && lookCloser(window.get(WINDOW / 2).level(context), size / CLOSER, false);
    }

    private Optional<Change> largestChange(List<StepResponse> steps) {
        return IntStream.range(1, steps.size() - WINDOW)
                .mapToObj(start -> {
                    List<StepResponse> window = steps.subList(start, start + WINDOW);
                    double outside = Math.max(
                            steps.get(start - 1).distance(window.getFirst()),
                            steps.get(start + WINDOW).distance(window.getLast()));
                    double inside = window.stream()
                            .mapToDouble(
                                    step -> Math.max(step.distance(window.getFirst()), step.distance(window.getLast())))
                            .max()
                            .orElseThrow();
                    return new Change(
                            window,
                            inside,
                            (WINDOW - 1)
                                    * Math.max(
                                            0,
                                            outside
                                                    - small.floor()
                                                            / window.getFirst().size()));
                })
                .filter(change -> Double.isFinite(change.share() + change.gradual()))
                .max(Comparator.comparingDouble(change -> change.share() - change.gradual()));
    }

    /** Either the two sides differ, or a step across the level gets a kick that those on either side do not. */
    private boolean report(List<StepResponse> window, double share) {
        StepResponse below = window.getFirst();
        StepResponse above = window.getLast();
        int middle = IntStream.range(1, WINDOW)
                .boxed()
                .max(Comparator.comparingDouble(index -> window.get(index).distance(window.get(index - 1))))
                .orElseThrow();
        StepResponse odd =
                window.stream().max(Comparator.comparingDouble(below::distance)).orElseThrow();
        Optional<List<StepResponse>> shown = share * below.size() >= Thresholds.DIFFERENCE * context.span()
                ? Optional.of(List.of(below, odd))
                : small.enlarged(below.size(), share, size -> {
                    double start = below.level(context) + below.size() - size;
                    double end = above.level(context);
                    return survey.covers(start, end + size)
                            ? StepResponse.of(
                                    context,
                                    List.of(
                                            StepResponse.probe(context, start, size),
                                            StepResponse.probe(context, end, size)))
                            : List.of();
                });
        shown.ifPresent(steps -> {
            MessageFormatter words = context.words();
            String output = context.output();
            StepResponse model = steps.getFirst();
            StepResponse other = steps.getLast();
            double difference = model.distance(other) * model.size();
            boolean shiftsRest =
                    Math.abs(other.end() - model.end()) > 2 * Math.abs(above.end() - below.end()) + share / 3;
            context.observations()
                    .add(new Observation(
                            Symptom.JUMP,
                            output,
                            difference,
                            "near " + words.level(output, window.get(middle).level(context)) + ", the response of "
                                    + output
                                    + " changes abruptly: a step of " + words.size(output, model.size()) + " up from "
                                    + words.level(output, other.level(context)) + " differs by up to "
                                    + words.size(output, difference)
                                    + " from the same step from " + words.level(output, model.level(context)),
                            other.against(model),
                            shiftsRest ? Observation.Trait.SHIFTS_REST : Observation.Trait.NONE));
        });
        return shown.isPresent();
    }
}
