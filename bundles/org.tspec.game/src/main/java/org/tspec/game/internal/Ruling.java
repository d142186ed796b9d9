package org.tspec.game.internal;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tspec.core.result.Verdict;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.Times;
import org.tspec.game.Game;
import org.tspec.game.PlayDetails;
import org.tspec.game.PolicyAgent;

/** The verdict on the game of a play, apart from its requirements. */
record Ruling(Verdict verdict, @Nullable String message, PlayDetails.@Nullable Breach breach) {

    /** {@code won} says whether the game came to its end, or through its laps. */
    static Ruling of(Referee referee, PolicyAgent agent, Rules rules, Grid grid, boolean won) {
        var scene = new Scene(referee, agent, rules, grid);
        return switch (referee.standing()) {
            case WRONG_START -> scene.breach("the subject starts where the game does", "the subject starts at");
            case BROKEN -> scene.breach(scene.assumption(), "the subject went to");
            case OUTRUN ->
                untested("at " + scene.time() + " the subject has moved on to " + scene.seen()
                        + ", as the testers have not arrived in time at " + scene.position()
                        + "; make them faster");
            case AMBIGUOUS ->
                untested("at " + scene.time() + ", " + scene.seen() + " fits several of the subject's moves from "
                        + scene.position() + "; observe the variables in which they differ");
            case MISREAD ->
                untested(
                        "at " + scene.time() + " the subject came to " + scene.seen()
                                + ", and so completed a move whose first part the testers had answered as another move; lengthen the tick, or observe a move only once it is complete");
            case IN_STEP, AWAITING_SUBJECT, AWAITING_TESTERS ->
                won
                        ? new Ruling(Verdict.PASSED, null, null)
                        : untested("the game is unfinished at " + Times.format(grid.nanosAt(grid.rows() - 1)) + ", at "
                                + scene.position() + "; " + scene.holdUp());
        };
    }

    private static Ruling untested(String message) {
        return new Ruling(Verdict.UNTESTED, message, null);
    }

    /** The latest round. */
    private record Scene(Referee referee, PolicyAgent agent, Rules rules, Grid grid) {
        String time() {
            return Times.format(grid.nanosAt(referee.lastRound()));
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
                        agent.policy().variables().get(observation.variable()), referee.observed()[observed.size()]);
            }
            return observed;
        }

        String seen() {
            return observed().entrySet().stream()
                    .map(entry -> entry.getKey() + " = " + Numbers.exact(entry.getValue()))
                    .collect(Collectors.joining(", "));
        }

        String offered() {
            int prefix = Rules.label(rules.game().subject(), "").length();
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

        Ruling breach(String assumption, String deed) {
            var position = new LinkedHashMap<String, Integer>();
            agent.policy()
                    .variables()
                    .forEach(name -> position.put(name, referee.state().values().get(position.size())));
            return new Ruling(
                    Verdict.FAILED,
                    "broken assumption at " + time() + ": " + assumption + ". With the game at " + position() + ", "
                            + deed + " " + seen(),
                    new PlayDetails.Breach(assumption, grid.secondsAt(referee.lastRound()), position, observed()));
        }

        /** Blames the guard or the invariant that bars a move with the observed effect, if there is one. */
        String assumption() {
            String subject = rules.game().subject().name();
            for (Game.Move move : rules.game().subject().moves()) {
                double[] after = values();
                move.updates()
                        .forEach(update -> after[update.variable()] =
                                rules.compile(update.value()).at(values()));
                boolean fits = IntStream.range(0, agent.observations().size())
                        .filter(index -> agent.observations().get(index).ofSubject())
                        .allMatch(index ->
                                after[agent.observations().get(index).variable()] == referee.observed()[index]);
                if (fits && !rules.holds(rules.check(move.guard()), values())) {
                    return subject + " plays " + move.name() + " only when "
                            + move.guard().text();
                }
                Rules.Check invariant = fits ? rules.brokenInvariant(after) : null;
                if (invariant != null) {
                    return subject + " keeps the invariant " + invariant.text();
                }
            }
            return subject + " makes at most one move in a tick, and one that is on offer: " + offered();
        }
    }
}
