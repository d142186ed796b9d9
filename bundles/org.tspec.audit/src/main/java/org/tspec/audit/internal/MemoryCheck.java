package org.tspec.audit.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.tspec.audit.AuditPlan;
import org.tspec.core.result.Symptom;
import org.tspec.core.simulation.Interval;
import org.tspec.core.trace.SampleMath;

/**
 * The assumption that the loop forgets: once it is at rest after an excursion, it is as if that had not been.
 *
 * @param overshoot the largest of any step, as a share of it
 */
record MemoryCheck(AuditContext context, LevelSurvey survey, SmallSignalRange small, double overshoot) {
    /** The step that is compared, as a share of the range. */
    private static final double STEP = 0.08;

    /** The share of the range within which what is left of an excursion has died out. */
    private static final double DIED_OUT = 0.002;

    private static final int REVERSALS = 12;

    /** Inputs that end at the operating point, at the row {@code end}. */
    private record Excursion(String description, Schedule schedule, int end) {}

    void check(boolean withEpisodes) {
        double level = survey.at(0.5);
        var rested = new LinkedHashMap<Excursion, Integer>();
        List<Excursion> excursions = excursions(level, withEpisodes);
        // Excursions that end at about the same time are simulated together.
        excursions.stream()
                .collect(Collectors.groupingBy(
                        one -> one.end() / context.scale().traverse(), TreeMap::new, Collectors.toList()))
                .values()
                .forEach(alike -> findRest(alike, level, rested));
        compareSteps(rested, level);
    }

    /** Notes the row at which each excursion has died out, unless it does not. */
    private void findRest(List<Excursion> excursions, double level, Map<Excursion, Integer> rested) {
        TimeScale scale = context.scale();
        var check = new SteadyStateCheck(context);
        int end = excursions.stream().mapToInt(Excursion::end).max().orElseThrow();
        int rows = Math.min(end + scale.traverse(), scale.longest());
        Iterator<SettlingResult> holds = check.settle(
                        excursions.stream()
                                .map(one -> one.schedule().lasting(rows))
                                .toList(),
                        end)
                .iterator();
        for (Excursion excursion : excursions) {
            SettlingResult hold = holds.next();
            int rest = scale.longest();
            checkReturn(hold, excursion);
            if (check.restsAsBefore(hold, context.approach(level), survey.uncertainty())) {
                double[] output = SampleMath.smoothed(hold.run().output(context.output()), scale.hold() / 10);
                double band = DIED_OUT * context.span()
                        + small.floor()
                        + SettlingResult.of(hold.run(), end, context.input())
                                .tail()
                                .scatter();
                rest = Math.max(excursion.end(), SampleMath.settlingRow(output, output[output.length - 1], band))
                        + scale.hold() / 2;
            } else if (!check.isUnsettled(hold)) {
                continue;
            }
            if (rest + scale.hold() / 2 <= scale.longest()) {
                rested.put(excursion, rest);
            } else if (excursion.schedule().playback() != null) {
                context.doubts()
                        .add("after " + excursion.description() + ", " + hold.output()
                                + " is not at rest in time for a step; give the audit a longer duration");
            }
        }
    }

    private List<Excursion> excursions(double level, boolean withEpisodes) {
        TimeScale scale = context.scale();
        String input = context.input().name();
        // With a short duration there is no time for the lead, and the excursion starts at once.
        boolean brief = scale.lead() + 3 * scale.traverse() + scale.hold() > scale.longest();
        Schedule start = brief ? context.startAt(level, 1) : context.approach(level);
        int from = brief ? Math.max(2, scale.startup()) : scale.lead();
        int stay = Math.max(2, Math.min(scale.traverse(), (scale.longest() - from) / 5));
        var all = new ArrayList<Excursion>();
        Interval range = context.input().range();
        for (double far : List.of(range.high(), range.low())) {
            all.add(new Excursion(
                    "a step of " + input + " to " + context.words().level(input, far) + " and back",
                    start.step(input, from, far).step(input, from + stay, level),
                    from + stay));
        }
        all.add(new Excursion(
                "steps of " + input + " to both ends of its range and back",
                start.step(input, from, range.low())
                        .step(input, from + stay / 2, range.high())
                        .step(input, from + stay, level),
                from + stay));
        all.add(reversals("quick", start, from, Math.max(2, Math.min(scale.hold() / 6, stay / REVERSALS)), 0.25));
        int slow = Math.min(stay, (scale.longest() - from - 2 * scale.traverse()) / REVERSALS);
        if (slow > scale.hold() / 3) {
            all.add(reversals("large", start, from, slow, 0));
        }
        all.addAll(ofOtherInputs(start, from, from + stay));

        for (AuditPlan.Episode episode : withEpisodes ? context.plan().episodes() : List.<AuditPlan.Episode>of()) {
            String description = "the episode " + episode.name();
            int begin = brief ? Math.min(scale.lead(), scale.longest() / 4) : from;
            int end = begin + episode.inputs().grid().rows();
            if (end + scale.hold() > scale.longest()) {
                context.doubts()
                        .add(description + " does not fit into an experiment; give the audit a longer duration");
            } else {
                all.add(new Excursion(
                        description,
                        start.with(new Schedule.Playback(description, begin, episode.inputs(), true)),
                        end));
            }
        }
        return all.stream()
                .filter(excursion -> excursion.end() + TimeScale.LEAST_HOLD < scale.longest())
                .toList();
    }

    /** Each other input goes to its ends. The first disturbance does so with the reference at its own ends, where the actuator has the least to spare. */
    private List<Excursion> ofOtherInputs(Schedule start, int from, int to) {
        var all = new ArrayList<Excursion>();
        MessageFormatter words = context.words();
        String input = context.input().name();
        for (VariedInput other : words.inputs().stream()
                .filter(one -> !one.equals(context.input()))
                .toList()) {
            for (double far : List.of(other.range().low(), other.range().high())) {
                String moved = "a step of " + other.name() + " to " + words.level(other.name(), far);
                Schedule alone = start.step(other.name(), from, far).step(other.name(), to, other.operating());
                if (other.output() == null
                        && other.equals(context.disturbances().getFirst())) {
                    DoubleStream.of(0, 1)
                            .map(context.input()::at)
                            .forEach(end -> all.add(new Excursion(
                                    moved + " and of " + input + " to " + words.level(input, end) + " and back",
                                    alone.step(input, from, end).step(input, to, start.level(input)),
                                    to)));
                } else if (far != other.operating()) {
                    all.add(new Excursion(moved + " and back", alone, to));
                }
            }
        }
        return all;
    }

    /** Steps between a share of the followed range and its mirror image, each after a pause. */
    private Excursion reversals(String kind, Schedule start, int from, int pause, double share) {
        String input = context.input().name();
        Schedule schedule = start;
        for (int index = 0; index <= REVERSALS; index++) {
            schedule = schedule.step(
                    input,
                    from + index * pause,
                    survey.at(index == REVERSALS ? 0.5 : index % 2 == 0 ? 1 - share : share));
        }
        return new Excursion(
                REVERSALS + " " + kind + " steps of " + input + " up and down", schedule, from + REVERSALS * pause);
    }

    /** An episode may take the output away. It must then come back much as it does after a step. */
    private void checkReturn(SettlingResult hold, Excursion excursion) {
        Schedule.Playback episode = excursion.schedule().playback();
        if (episode == null || hold.state() != SettlingResult.State.FOLLOWS) {
            return;
        }
        double level = excursion.schedule().level(context.input().name());
        double[] output = context.smoothed(hold.run(), context.output(), episode.row());
        double[] errors = SampleMath.of(output.length, row -> output[row] - level);
        int away = SampleMath.firstRow(errors, error -> Math.abs(error) > 2 * Thresholds.ERROR * context.span());
        double side = away < errors.length ? Math.signum(errors[away]) : 0;
        double distance = SampleMath.highest(side, errors);
        double passed =
                SampleMath.highest(-side, Arrays.copyOfRange(errors, excursion.end() - episode.row(), errors.length));
        double predicted = overshoot * distance;
        if (passed > predicted + Math.max(3 * Thresholds.ERROR * context.span(), 0.3 * distance)) {
            MessageFormatter words = context.words();
            String name = context.output();
            Prediction limit = Prediction.of(level - side * predicted);
            context.report(
                    Symptom.WINDUP,
                    name,
                    passed - predicted,
                    "after " + excursion.description() + ", " + name + " comes back from "
                            + words.level(name, level + side * distance) + " and overshoots by "
                            + words.size(name, passed) + ", where steps predict " + words.size(name, predicted),
                    new Evidence(hold.run(), excursion.end(), hold.run().rows(), limit, limit, (int) -side));
        }
    }

    /** Each step is compared with one at the same time, so that a dependence on time does not count. */
    private void compareSteps(Map<Excursion, Integer> rested, double level) {
        int hold = context.scale().hold();
        // Excursions that have died out at about the same time share their fresh steps.
        int usual = rested.values().stream()
                .mapToInt(row -> row)
                .filter(row -> row + hold <= context.scale().longest())
                .sorted()
                .skip(rested.size() / 2)
                .findFirst()
                .orElse(0);
        var probes = new ArrayList<StepResponse.Probe>();
        var descriptions = new ArrayList<String>();
        rested.forEach((excursion, rest) -> {
            int row = Math.max(Math.max(rest, usual), context.scale().lead());
            int rows = Math.min(hold, context.scale().longest() - row);
            for (double size : List.of(STEP * context.span(), -STEP * context.span())) {
                probes.add(new StepResponse.Probe(excursion.schedule().lasting(1), row, size, rows));
                probes.add(new StepResponse.Probe(context.approach(level).lasting(1), row, size, rows));
                descriptions.add(excursion.description());
            }
        });
        Iterator<StepResponse> steps = StepResponse.of(context, probes).iterator();
        for (String description : descriptions) {
            StepResponse after = steps.next();
            StepResponse fresh = steps.next();
            double difference = after.distance(fresh) * Math.abs(after.size());
            if (after.distance(fresh) > small.tolerance(after.size())
                    && difference >= Math.max(Thresholds.DIFFERENCE * context.span(), survey.uncertainty())) {
                MessageFormatter words = context.words();
                String output = context.output();
                context.report(
                        Symptom.MEMORY,
                        output,
                        difference,
                        "at rest after " + description + ", " + output + " answers a step "
                                + words.move(output, level, level + after.size())
                                + " differently than before, by up to " + words.size(output, difference),
                        after.against(fresh));
            }
        }
    }
}
