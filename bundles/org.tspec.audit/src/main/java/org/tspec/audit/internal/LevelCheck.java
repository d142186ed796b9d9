package org.tspec.audit.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tspec.core.result.Symptom;
import org.tspec.core.trace.SampleMath;

/** The assumption that the loop reaches and keeps every level of a reference, as far as its actuator goes. */
record LevelCheck(AuditContext context) {
    private static final int MOST_BUMPS = 2;

    /** The shares of the range within which an output is near its reference: if it is at rest and answers that, and otherwise. */
    private static final double NEAR_IF_ANSWERING = 0.4;

    private static final double NEAR = 0.1;

    /** Holds the levels, and reports what that shows. */
    LevelSurvey check() {
        VariedInput input = context.input();
        List<Double> bumps = sweep();
        var steady = new SteadyStateCheck(context);
        List<SettlingResult> holds =
                steady
                        .settle(
                                levels(bumps).stream().map(context::approach).toList(),
                                context.scale().lead())
                        .stream()
                        .filter(hold -> hold.state() != SettlingResult.State.FAILED)
                        .toList();
        if (holds.isEmpty()) {
            return new LevelSurvey(List.of(), List.of(), bumps);
        }
        List<SettlingResult> unresponsive = steady.unresponsive(holds);
        List<SettlingResult> low = limit(input, holds, unresponsive, -1);
        List<SettlingResult> high = limit(input, holds.reversed(), unresponsive, 1);
        List<SettlingResult> inner = holds.stream()
                .filter(hold -> !low.contains(hold) && !high.contains(hold))
                .toList();
        List<SettlingResult> usable = inner.stream()
                .filter(hold -> isUsable(hold, unresponsive.contains(hold)))
                .toList();
        // An offset may drive the actuator to its limit. The output is not lost there.
        double offset = usable.stream()
                .filter(hold -> !unresponsive.contains(hold))
                .mapToDouble(hold -> Math.abs(hold.error()))
                .max()
                .orElse(0);
        boolean limited = inner.size() >= LevelSurvey.LEAST_USABLE;
        (limited ? inner : holds)
                .forEach(hold ->
                        steady.report(hold, unresponsive.contains(hold) && Math.abs(hold.error()) > 1.5 * offset));
        List<SettlingResult> limits = limited
                ? Stream.of(low, high).flatMap(end -> end.stream().limit(1)).toList()
                : List.of();
        limits.forEach(steady::reportLimit);
        doubtUnsettled(inner);
        // A slow swing may be at its top in every short hold.
        List<SettlingResult> following = inner.stream()
                .filter(hold -> hold.state() == SettlingResult.State.FOLLOWS)
                .toList();
        context
                .runner()
                .run(Stream.of(1, 3, 5)
                        .filter(_ -> !following.isEmpty())
                        .map(sixths -> following
                                .get(following.size() * sixths / 6)
                                .run()
                                .schedule()
                                .lasting(context.scale().longest()))
                        .toList())
                .stream()
                .map(run -> steady.judge(run, context.scale().lead()))
                .filter(hold -> hold.state() == SettlingResult.State.OSCILLATES)
                .forEach(hold -> steady.report(hold, false));
        return new LevelSurvey(usable.stream().map(hold -> own(hold, input)).toList(), limits, bumps);
    }

    /** Evenly spread ones, 0, and those on either side of a bump. */
    private Set<Double> levels(List<Double> bumps) {
        VariedInput input = context.input();
        var levels = new TreeSet<Double>();
        IntStream.rangeClosed(0, LevelSurvey.INTERVALS)
                .forEach(index -> levels.add(input.at((double) index / LevelSurvey.INTERVALS)));
        if (levels.stream().allMatch(level -> Math.abs(level) > 1e-9 * input.span())) {
            levels.add(input.clamp(0));
        }
        bumps.forEach(level ->
                DoubleStream.of(-0.01, 0.01).forEach(share -> levels.add(input.clamp(level + share * input.span()))));
        return levels;
    }

    private boolean isUsable(SettlingResult hold, boolean unresponsive) {
        double near = hold.isAtRest() && !unresponsive ? NEAR_IF_ANSWERING : NEAR;
        return Math.abs(hold.error()) < near * hold.reference().span()
                && (hold.state() != SettlingResult.State.OSCILLATES || isHunting(hold));
    }

    /** A slow tail at a few levels is no reason for doubt, unless it is far off. */
    private void doubtUnsettled(List<SettlingResult> holds) {
        boolean mostRest = holds.stream().filter(SettlingResult::isAtRest).count() >= holds.size() / 2;
        holds.stream()
                .filter(hold -> hold.state() == SettlingResult.State.MOVES)
                .filter(hold -> Math.abs(hold.error()) + hold.tail().swing()
                        > (mostRest ? NEAR : 2 * Thresholds.ERROR)
                                * hold.reference().span())
                .findFirst()
                .ifPresent(hold -> context.doubts()
                        .add(context.words().situation(hold.run().schedule()) + ", " + hold.output()
                                + " has not come to rest after "
                                + context.words().time(hold.run().rows()) + "; give the audit a longer duration"));
    }

    /** The holds from one end of the range in which the output stops short at the same value, which no level further in exceeds. */
    private static List<SettlingResult> limit(
            VariedInput input, List<SettlingResult> fromEnd, List<SettlingResult> unresponsive, int side) {
        SettlingResult end = fromEnd.getFirst();
        double tolerance = Thresholds.ERROR * input.span();
        List<SettlingResult> limited = fromEnd.stream()
                .takeWhile(hold -> hold.state() != SettlingResult.State.OSCILLATES
                        && side * own(hold, input).error() <= -tolerance / 2)
                .takeWhile(hold -> Math.abs(own(hold, input).tail().last()
                                - own(end, input).tail().last())
                        <= Math.max(
                                tolerance,
                                0.2
                                        * Math.abs(own(hold, input).level()
                                                - own(end, input).level())))
                .toList();
        boolean furthest = fromEnd.stream()
                .skip(limited.size())
                .limit(1)
                .noneMatch(hold -> side
                                * (own(hold, input).tail().last()
                                        - own(end, input).tail().last())
                        > tolerance);
        return furthest && unresponsive.contains(end) ? limited : List.of();
    }

    /** Whether an output wanders about its reference so slowly that a step can be tried in between, as it does in a dead band, or may swing by design. */
    private boolean isHunting(SettlingResult hold) {
        boolean accepted = context.plan().acceptances().stream()
                .anyMatch(one -> one.symptom() == Symptom.OSCILLATION || one.symptom() == Symptom.DEAD_ZONE);
        return hold.tail().swing() < 0.05 * context.span()
                && (accepted
                        || hold.tail().period() == 0
                        || hold.tail().period() > context.scale().hold());
    }

    private static SettlingResult own(SettlingResult hold, VariedInput input) {
        return hold.reference().equals(input) ? hold : SettlingResult.of(hold.run(), hold.since(), input);
    }

    /** Ramps slowly over the whole range. A sound loop lags by an amount that changes slowly, so a fault between two holds shows as a bump. */
    private List<Double> sweep() {
        VariedInput input = context.input();
        TimeScale scale = context.scale();
        int rows = Math.min(scale.longest() - scale.lead(), 20 * Math.max(scale.hold(), scale.traverse() / 3));
        Schedule up = context.approach(input.at(0)).ramp(input.name(), scale.lead(), scale.lead() + rows, input.at(1));
        Schedule down =
                context.approach(input.at(1)).ramp(input.name(), scale.lead(), scale.lead() + rows, input.at(0));
        var bumps = new ArrayList<Double>();
        for (Response run : context.runner()
                .run(Stream.of(up, down)
                        .map(one -> one.lasting(scale.lead() + rows))
                        .toList())) {
            double[] output = SampleMath.smoothed(run.output(context.output(), scale.lead()), scale.hold() / 30);
            double[] bump = SampleMath.minus(output, SampleMath.smoothed(output, scale.hold() / 2));
            Arrays.fill(bump, 0, Math.min(rows, scale.hold()), 0);
            Arrays.fill(bump, Math.max(0, rows - scale.hold() / 2), rows, 0);
            int row = SampleMath.peakRow(bump);
            double level = input.clamp(
                    (output[row] + run.schedule().samples(input.name(), () -> output)[scale.lead() + row]) / 2);
            boolean stands = Math.abs(bump[row]) > Math.max(0.003 * input.span(), 4 * SampleMath.rms(bump, 0, rows));
            if (stands
                    && bumps.size() < MOST_BUMPS
                    && bumps.stream().allMatch(other -> Math.abs(other - level) > 0.02 * input.span())) {
                bumps.add(level);
            }
        }
        return bumps;
    }
}
