package org.tspec.game.internal;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tspec.core.result.Verdict;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Times;
import org.tspec.game.Game;
import org.tspec.game.PlayDetails;
import org.tspec.game.PolicyAgent;
import org.tspec.game.internal.PlayMonitor.Sighting;

/** The verdict on the game of a play, apart from its requirements. */
record PlayVerdict(Verdict verdict, @Nullable String message, PlayDetails.@Nullable Breach breach) {

    /** {@code won} says whether the system was seen to reach the end of the game, or of its laps. */
    static PlayVerdict of(PlayMonitor referee, PolicyAgent agent, CompiledGame rules, Grid grid, boolean won) {
        var scene = new Scene(referee, agent, rules, grid);
        return switch (referee.standing()) {
            case WRONG_START ->
                scene.breach("the subject starts where the game does", "the subject starts at " + scene.seen());
            case BROKEN -> scene.fitsLateTesters() ? scene.outrun() : scene.blame();
            case OUTRUN -> scene.outrun();
            case AMBIGUOUS ->
                untested("at " + scene.time() + ", " + scene.seen() + " fits several of the subject's moves from "
                        + scene.position() + "; observe the variables in which they differ");
            case MISREAD ->
                untested(
                        "at " + scene.time() + " the subject came to " + scene.seen()
                                + ", and so completed a move whose first part the testers had answered as another move; lengthen the tick, or observe a move only once it is complete");
            case IN_STEP, AWAITING_SUBJECT, AWAITING_TESTERS, OVER ->
                won
                        ? new PlayVerdict(Verdict.PASSED, null, null)
                        : untested("the game is unfinished at " + Times.format(grid.nanosAt(grid.rows() - 1)) + ", at "
                                + scene.position() + "; " + scene.holdUp());
        };
    }

    private static PlayVerdict untested(String message) {
        return new PlayVerdict(Verdict.UNTESTED, message, null);
    }

    /** The latest round. */
    private record Scene(PlayMonitor referee, PolicyAgent agent, CompiledGame rules, Grid grid) {
        String time() {
            return time(referee.latest());
        }

        String time(Sighting sighting) {
            return Times.format(grid.nanosAt(sighting.row()));
        }

        IntStream indices() {
            return IntStream.range(0, agent.observations().size());
        }

        int variable(int observation) {
            return agent.observations().get(observation).variable();
        }

        double[] values() {
            return referee.state().values().stream()
                    .mapToDouble(Integer::doubleValue)
                    .toArray();
        }

        String position() {
            return rules.describe(values());
        }

        Map<String, Double> observed() {
            var observed = new LinkedHashMap<String, Double>();
            for (PolicyAgent.Observation observation : agent.observations()) {
                observed.put(
                        agent.policy().variables().get(observation.variable()),
                        referee.latest().values().get(observed.size()));
            }
            return observed;
        }

        String seen() {
            return seen(referee.latest());
        }

        String seen(Sighting sighting) {
            return indices()
                    .mapToObj(index ->
                            rules.describe(variable(index), sighting.values().get(index)))
                    .collect(Collectors.joining(", "));
        }

        String offered() {
            int prefix = CompiledGame.label(rules.game().subject(), "").length();
            return referee.state().moves().stream()
                    .map(move -> move.label().substring(prefix))
                    .collect(Collectors.joining(" or "));
        }

        String holdUp() {
            return switch (referee.standing()) {
                case AWAITING_SUBJECT ->
                    "the subject is at " + seen() + ", and has not completed the move " + offered();
                case AWAITING_TESTERS -> "the system shows " + seen() + ", so the testers have not arrived";
                default -> "lengthen the duration, unless the subject stalls for ever";
            };
        }

        PlayVerdict breach(String assumption, String deed) {
            var position = new LinkedHashMap<String, Integer>();
            agent.policy()
                    .variables()
                    .forEach(name -> position.put(name, referee.state().values().get(position.size())));
            return new PlayVerdict(
                    Verdict.FAILED,
                    "broken assumption at " + time() + ": " + assumption + ". With the game at " + position() + ", "
                            + deed,
                    new PlayDetails.Breach(
                            assumption, grid.secondsAt(referee.latest().row()), position, observed()));
        }

        PlayVerdict outrun() {
            return untested("at " + time() + " the subject has moved on to " + seen()
                    + ", as the testers have not arrived in time at " + position() + "; make them faster");
        }

        /** Whether the subject made a move that is allowed where the late testers really are. */
        boolean fitsLateTesters() {
            double[] shown = values();
            indices()
                    .filter(index -> !agent.observations().get(index).ofSubject())
                    .forEach(index ->
                            shown[variable(index)] = referee.latest().values().get(index));
            return !referee.testersArrived()
                    && Arrays.stream(shown).allMatch(Double::isFinite)
                    && rules.game().subject().moves().stream()
                            .anyMatch(move -> fits(after(move, shown), referee.latest())
                                    && bar(move, shown).isEmpty());
        }

        /** A barred move can look like a part of an allowed one, and come to light only when the subject goes further. */
        PlayVerdict blame() {
            String deed = "the subject went to " + seen();
            Optional<String> barred = barredMove(referee.latest());
            if (barred.isPresent()) {
                return breach(barred.get(), deed);
            }
            for (Sighting waypoint : referee.waypoints()) {
                barred = barredMove(waypoint);
                if (barred.isPresent()) {
                    return breach(barred.get(), deed + ", by way of " + seen(waypoint) + " at " + time(waypoint));
                }
            }
            return breach(
                    rules.game().subject().name() + " makes at most one move in a tick, and one that is on offer: "
                            + offered(),
                    deed);
        }

        /** The assumption that bars a move with the sighted effect, if there is one. */
        Optional<String> barredMove(Sighting sighting) {
            double[] before = values();
            boolean stoodStill = fits(before, sighting);
            return rules.game().subject().moves().stream()
                    .filter(move -> !stoodStill && fits(after(move, before), sighting))
                    .flatMap(move -> bar(move, before).stream())
                    .findFirst();
        }

        /** The guard or the invariant that keeps a move from being on offer. */
        Optional<String> bar(Game.Move move, double[] before) {
            String subject = rules.game().subject().name();
            if (!rules.holds(rules.check(move.guard()), before)) {
                return Optional.of(subject + " plays " + move.name() + " only when "
                        + move.guard().text());
            }
            return Optional.ofNullable(rules.brokenInvariant(after(move, before)))
                    .map(invariant -> subject + " keeps the invariant " + invariant.text());
        }

        double[] after(Game.Move move, double[] before) {
            double[] after = before.clone();
            move.updates()
                    .forEach(update -> after[update.variable()] =
                            rules.compile(update.value()).at(before));
            return after;
        }

        boolean fits(double[] position, Sighting sighting) {
            return indices()
                    .filter(index -> agent.observations().get(index).ofSubject())
                    .allMatch(index ->
                            position[variable(index)] == sighting.values().get(index));
        }
    }
}
