package org.tspec.audit.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.tspec.core.result.Symptom;
import org.tspec.core.simulation.Interval;

/** The assumption that the loop reaches and keeps every reference. It judges the ends of other checks' experiments too. */
record SteadyStateCheck(AuditContext context) {
    /** The shares of the range by which an output is lost: if it no longer answers its reference, and in any case. */
    private static final double LOST = 0.1;

    private static final double FAR_OFF = 0.5;

    /** The share of the range by which an output swings whose actuator goes from one limit to the other. */
    private static final double WILD = 0.2;

    /** The least swing, as a share of the range, that is reported where nothing else explains it. */
    private static final double SLIGHT = 0.0015;

    /** Runs experiments, and lengthens those in which an output does not follow, until it is clear why. */
    List<SettlingResult> settle(List<Schedule> schedules, int since) {
        var holds = new ArrayList<>(context.runner().run(schedules).stream()
                .map(run -> judge(run, since))
                .toList());
        for (boolean first = true; ; first = false) {
            var open = new ArrayList<Integer>();
            for (int index = 0; index < holds.size(); index++) {
                SettlingResult hold = holds.get(index);
                boolean unclear = switch (hold.state()) {
                    case FOLLOWS, FAILED -> false;
                    case OFF, OSCILLATES -> first;
                    case MOVES, DIVERGES -> true;
                };
                if (unclear && hold.run().rows() < context.scale().longest()) {
                    open.add(index);
                }
            }
            if (open.isEmpty()) {
                return holds;
            }
            Iterator<Response> longer = context.runner()
                    .run(open.stream()
                            .map(index -> lengthened(holds.get(index)))
                            .toList())
                    .iterator();
            open.forEach(index -> holds.set(index, judge(longer.next(), since)));
        }
    }

    private Schedule lengthened(SettlingResult hold) {
        int rows = hold.since() + 5 * (hold.run().rows() - hold.since());
        int longest = context.scale().longest();
        return hold.run().schedule().lasting(rows > longest * 2 / 3 ? longest : rows);
    }

    /** The output of the input that is moved; or, if that one follows, the other that is furthest off. */
    SettlingResult judge(Response run, int since) {
        return context.references().stream()
                .map(reference -> SettlingResult.of(run, since, reference))
                .max(Comparator.comparing((SettlingResult hold) -> hold.state() != SettlingResult.State.FOLLOWS)
                        .thenComparingDouble(hold -> hold.state() == SettlingResult.State.FOLLOWS
                                ? (hold.reference().equals(context.input()) ? 1 : 0)
                                : (Math.abs(hold.error()) + 2 * hold.tail().swing())
                                        / hold.reference().span()))
                .orElseThrow();
    }

    /**
     * Those of the holds in which the output misses its reference, and stays the same when the reference comes nearer. The
     * controller then has no say: its actuator is at a limit, or it has lost the output.
     */
    List<SettlingResult> unresponsive(List<SettlingResult> holds) {
        List<SettlingResult> missed = holds.stream()
                .filter(hold -> List.of(
                                SettlingResult.State.OFF, SettlingResult.State.MOVES, SettlingResult.State.DIVERGES)
                        .contains(hold.state()))
                .filter(hold -> Math.abs(hold.error())
                        >= Thresholds.ERROR * hold.reference().span())
                .toList();
        List<Response> probes = context.runner()
                .run(missed.stream()
                        .map(hold -> hold.run()
                                .schedule()
                                .step(hold.reference().name(), hold.since() + 2, hold.level() + nearer(hold)))
                        .toList());
        return IntStream.range(0, missed.size())
                .filter(index -> {
                    SettlingResult hold = missed.get(index);
                    double moved = SettlingResult.of(probes.get(index), hold.since(), hold.reference())
                                    .tail()
                                    .last()
                            - hold.tail().last();
                    return Math.abs(moved) < 0.1 * Math.abs(nearer(hold));
                })
                .mapToObj(missed::get)
                .toList();
    }

    private static double nearer(SettlingResult hold) {
        double most = 0.05 * hold.reference().span();
        double change = Math.clamp(hold.error() / 2, -most, most);
        return hold.reference().clamp(hold.level() + change) == hold.level() + change ? change : -change;
    }

    /** Reports the symptom of a hold, if it has one. */
    void report(SettlingResult hold, boolean unresponsive) {
        MessageFormatter words = context.words();
        String output = hold.output();
        String start = words.situation(hold.run().schedule()) + ", " + output;
        Evidence evidence = evidence(hold);
        double error = Math.abs(hold.error());
        double span = hold.reference().span();
        String off = words.size(output, error) + (hold.error() > 0 ? " above" : " below") + " its reference";
        switch (hold.state()) {
            case FOLLOWS, FAILED, MOVES -> {}
            case OSCILLATES ->
                context.observations()
                        .add(new Observation(
                                Symptom.OSCILLATION,
                                output,
                                hold.tail().swing(),
                                start + swinging(words, output, hold.tail()),
                                evidence,
                                hold.tail().period() > 0
                                                && hold.tail().period()
                                                        < 2.5 * context.scale().hold()
                                        ? Observation.Trait.LIMIT_CYCLE
                                        : Observation.Trait.NONE));
            case OFF, DIVERGES -> {
                boolean resting = hold.state() == SettlingResult.State.OFF;
                if (error >= (unresponsive || !resting ? LOST : FAR_OFF) * span) {
                    context.report(
                            Symptom.RUNAWAY,
                            output,
                            error,
                            start + " goes to "
                                    + words.level(output, hold.tail().last()) + ", which is " + off
                                    + ", and does not come back",
                            evidence);
                } else {
                    context.report(
                            Symptom.OFFSET,
                            output,
                            error,
                            start + (resting ? " comes to rest " : " drifts to ") + off,
                            evidence);
                }
            }
        }
    }

    /** In a short run, the top of an overshoot looks like a rest. */
    boolean isUnsettled(SettlingResult hold) {
        return hold.state() == SettlingResult.State.MOVES
                || (hold.state() != SettlingResult.State.FOLLOWS
                        && hold.run().rows() - hold.since()
                                < context.scale().settling()
                                        / (Math.abs(hold.error()) > LOST * context.span() ? 3 : 1));
    }

    /**
     * Reports what is wrong at the end of an experiment, where the same inputs give no symptom if they are approached gently.
     *
     * @param fresh that gentle approach; it is lengthened as needed
     * @param uncertainty how far the two may rest apart
     * @return whether the output rests where it does otherwise
     */
    boolean restsAsBefore(SettlingResult hold, Schedule fresh, double uncertainty) {
        if (hold.state() == SettlingResult.State.FOLLOWS) {
            return true;
        }
        if (hold.state() == SettlingResult.State.FAILED || isUnsettled(hold)) {
            return false;
        }
        SettlingResult before = SettlingResult.of(
                context.runner().run(fresh.lasting(hold.run().rows())), hold.since(), hold.reference());
        double shift = hold.tail().last() - before.tail().last();
        double span = hold.reference().span();
        Schedule.Playback played = hold.run().schedule().playback();
        boolean episode = played != null && played.isEpisode();
        boolean resting = hold.state() == SettlingResult.State.OFF;
        boolean atAnEnd = Math.abs(hold.tail().last() - hold.reference().range().middle()) > (0.5 - LOST) * span;
        if (!before.isAtRest() || (resting && Math.abs(shift) < Math.max(Thresholds.ERROR * span, uncertainty))) {
            return before.isAtRest();
        }
        if (hold.state() == SettlingResult.State.OSCILLATES
                || (!episode
                        && Math.abs(shift) > LOST * span
                        && (!resting
                                || Math.abs(shift) > FAR_OFF * span
                                || (atAnEnd && !unresponsive(List.of(hold)).isEmpty())))) {
            int known = context.observations().size();
            report(hold, true);
            if (context.observations().size() > known
                    && !resting
                    && hold.tail().swing() + Math.abs(hold.tail().drift()) > WILD * span
                    && hold.tail().crossings() > 1) {
                Observation seen = context.observations().removeLast();
                context.observations()
                        .add(new Observation(
                                seen.symptom(),
                                seen.output(),
                                seen.size(),
                                seen.sentence(),
                                seen.evidence(),
                                Observation.Trait.LOST_AFTER_STEPS));
            }
            return false;
        }
        MessageFormatter words = context.words();
        context.report(
                Symptom.MEMORY,
                hold.output(),
                shift,
                words.situation(hold.run().schedule()) + ", " + hold.output() + " ends "
                        + words.size(hold.output(), shift) + (shift > 0 ? " above " : " below ") + "the "
                        + words.level(hold.output(), before.tail().last()) + " at which it rests otherwise",
                Evidence.of(hold.run(), hold.tailRow(), hold.run().rows(), Prediction.of(before.run())));
        return false;
    }

    static String swinging(MessageFormatter words, String output, TailStatistics tail) {
        return " keeps swinging by ±" + words.size(output, tail.swing())
                + (tail.period() == 0 ? ", with no fixed period" : ", with a period of " + words.time(tail.period()));
    }

    static Evidence evidence(SettlingResult hold) {
        return Evidence.of(hold.run(), hold.tailRow(), hold.run().rows(), Prediction.of(hold.level()));
    }

    /** Notes that the actuator cannot bring an output to its reference. */
    void reportLimit(SettlingResult hold) {
        MessageFormatter words = context.words();
        context.report(
                Symptom.SATURATION,
                hold.output(),
                hold.error(),
                words.situation(hold.run().schedule()) + ", " + hold.output() + " gets no further than "
                        + words.level(hold.output(), hold.tail().last()) + ", as at a limit of the actuator",
                evidence(hold));
    }

    /**
     * Looks for a slight swing that is an instability. ResolutionEstimator and noise cannot explain one that is far above their floor, and
     * a ripple that is forced on the loop would show at most levels.
     */
    void checkSlightSwing(LevelSurvey survey, SmallSignalRange small) {
        double least = Math.max(SLIGHT * context.span(), 8 * small.floor());
        SettlingResult widest = survey.usable().stream()
                .max(Comparator.comparingDouble(hold -> hold.tail().scatter()))
                .orElseThrow();
        long still = survey.usable().stream()
                .filter(hold -> hold.tail().scatter() < widest.tail().scatter() / 10)
                .count();
        if (widest.tail().scatter() < least / 2 || still < survey.usable().size() / 2) {
            return;
        }
        SettlingResult hold = SettlingResult.of(
                context.runner()
                        .run(widest.run().schedule().lasting(context.scale().longest())),
                widest.since(),
                context.input());
        if (hold.tail().period() > 0
                && hold.tail().amplitude() >= least
                && !hold.tail().decays()) {
            report(
                    new SettlingResult(
                            hold.run(), hold.since(), hold.reference(), hold.tail(), SettlingResult.State.OSCILLATES),
                    false);
        }
    }

    /** Holds each disturbance across its range, and several inputs at once near their ends. These may ask more than the actuators have. */
    void checkCombinations(Map<String, Interval> followed) {
        var schedules = new ArrayList<Schedule>();
        var ends = new ArrayList<Schedule>();
        for (VariedInput disturbance : context.disturbances()) {
            DoubleStream.of(0, 0.25, 0.5, 0.75, 1)
                    .forEach(share ->
                            schedules.add(context.approach(Map.of(disturbance.name(), disturbance.at(share)))));
        }
        List<VariedInput> inputs = context.words().inputs();
        for (int corner = 0; corner < 4 && inputs.size() > 1; corner++) {
            var levels = new HashMap<String, Double>();
            var furthest = new HashMap<String, Double>();
            for (VariedInput input : inputs) {
                Interval range = followed.getOrDefault(input.name(), input.range());
                int sign = (corner >> (inputs.indexOf(input) % 2) & 1) * 2 - 1;
                levels.put(input.name(), range.middle() + 0.8 * sign * range.halfWidth());
                furthest.put(input.name(), input.at(sign > 0 ? 1 : 0));
            }
            schedules.add(context.approach(levels));
            ends.add(context.approach(furthest)
                    .lasting(Math.min(
                            context.scale().longest(),
                            context.scale().lead() + 2 * context.scale().traverse())));
            ends.add(Schedule.constant(context.scale().lead(), furthest));
        }
        // At the very ends only an oscillation counts, and a crash, which the runner notes.
        List<Schedule> swinging = context.runner().run(ends).stream()
                .filter(run -> run.rows() > context.scale().lead()
                        && judge(run, context.scale().lead()).state() == SettlingResult.State.OSCILLATES)
                .map(Response::schedule)
                .toList();
        settle(swinging, context.scale().lead()).stream()
                .filter(hold -> hold.state() == SettlingResult.State.OSCILLATES)
                .forEach(hold -> report(hold, false));
        List<SettlingResult> holds = settle(schedules, context.scale().lead());
        List<SettlingResult> unresponsive = unresponsive(holds);
        for (SettlingResult hold : holds) {
            if (unresponsive.contains(hold)) {
                reportLimit(hold);
            } else {
                report(hold, false);
            }
        }
    }
}
