package org.tspec.game.internal;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Solves a {@link TableGame} by the textbook: nested fixpoints over sets, computed from scratch each time. */
final class NaiveSolver {
    /** {@code met} is null once the game is lost by an unsafe cell. */
    record State(int cell, boolean subject, Set<Integer> met) {}

    private final TableGame game;
    private final Set<Integer> scenarios;
    private final Map<State, List<State>> moves = new LinkedHashMap<>();
    final State start;

    NaiveSolver(TableGame game, Set<Integer> scenarios) {
        this.game = game;
        this.scenarios = scenarios;
        start = enter(0, game.subjectStarts(), Set.of());
        var open = new ArrayDeque<>(List.of(start));
        while (!open.isEmpty()) {
            State state = open.remove();
            if (!moves.containsKey(state)) {
                moves.put(state, successors(state));
                open.addAll(moves.get(state));
            }
        }
    }

    static NaiveSolver ofAll(TableGame game) {
        return new NaiveSolver(
                game, IntStream.range(0, game.goals().size()).boxed().collect(Collectors.toSet()));
    }

    private State enter(int cell, boolean subject, Set<Integer> before) {
        if (scenarios.contains(0) && game.unsafe().contains(cell)) {
            return new State(cell, subject, null);
        }
        var met = new HashSet<>(before);
        List<Integer> holding = IntStream.range(0, game.goals().size())
                .filter(goal -> game.goals().get(goal).contains(cell))
                .boxed()
                .toList();
        if ((subject || game.ends().contains(cell)) && (!game.apart() || holding.size() == 1)) {
            holding.stream().filter(scenarios::contains).forEach(met::add);
        }
        return new State(cell, subject, met);
    }

    List<State> successors(State state) {
        if (state.met() == null || game.ends().contains(state.cell())) {
            return List.of();
        }
        Set<Integer> kept = game.endless() && isGoal(state) ? Set.of() : state.met();
        return (state.subject() ? game.subjectMoves() : game.testerMoves())
                .get(state.cell()).stream()
                        .map(cell -> enter(cell, !state.subject(), kept))
                        .toList();
    }

    boolean isGoal(State state) {
        return scenarios.equals(state.met()) && (game.endless() || game.ends().contains(state.cell()));
    }

    int assumptionCount() {
        return 1 + game.assumptions().size();
    }

    boolean avoids(int assumption, State state, int move) {
        return assumption == 0
                ? move < game.stalls().get(state.cell()) && moves.get(state).size() > 1
                : !game.assumptions().get(assumption - 1).contains(state.cell());
    }

    private Set<State> where(Predicate<State> test) {
        return moves.keySet().stream().filter(test).collect(Collectors.toSet());
    }

    private static Set<State> fixpoint(Set<State> first, Function<Set<State>, Set<State>> step) {
        Set<State> next = step.apply(first);
        return next.equals(first) ? first : fixpoint(next, step);
    }

    private Set<State> force(Predicate<State> target) {
        return fixpoint(
                Set.of(),
                won -> IntStream.range(0, assumptionCount())
                        .mapToObj(assumption -> fixpoint(
                                moves.keySet(),
                                trap -> fixpoint(
                                        Set.of(),
                                        leading -> where(state -> target.test(state)
                                                || (moves.get(state).stream().anyMatch(leading::contains)
                                                        && (!state.subject()
                                                                || isHeld(assumption, state, won, trap)))))))
                        .flatMap(Set::stream)
                        .collect(Collectors.toSet()));
    }

    private boolean isHeld(int assumption, State state, Set<State> won, Set<State> trap) {
        List<State> next = moves.get(state);
        return IntStream.range(0, next.size())
                .allMatch(move -> won.contains(next.get(move))
                        || (avoids(assumption, state, move) && trap.contains(next.get(move))));
    }

    Set<State> winning() {
        return game.endless()
                ? fixpoint(
                        moves.keySet(),
                        laps -> force(state ->
                                isGoal(state) && !moves.get(state).isEmpty() && laps.containsAll(moves.get(state))))
                : force(this::isGoal);
    }

    /** The best score that can be forced. */
    Optional<Double> optimum() {
        return game.scores().stream()
                .distinct()
                .filter(least -> force(state -> isGoal(state) && game.scores().get(state.cell()) >= least)
                        .contains(start))
                .max(Comparator.naturalOrder())
                .map(Integer::doubleValue);
    }

    /** Minimax over so many turns; a play that is still winning then gets {@code later}. */
    double minimax(BiFunction<Integer, Integer, Double> payoff, int turns, double later) {
        Set<State> winning = winning();
        Map<State, Double> values = new HashMap<>();
        moves.keySet().forEach(state -> values.put(state, later));
        for (int turn = turns; turn >= 0; turn--) {
            Map<State, Double> next = Map.copyOf(values);
            for (State state : moves.keySet()) {
                DoubleSummaryStatistics options =
                        moves.get(state).stream().mapToDouble(next::get).summaryStatistics();
                double value = state.subject() ? options.getMin() : options.getMax();
                values.put(
                        state,
                        !winning.contains(state)
                                ? Double.NEGATIVE_INFINITY
                                : isGoal(state) ? payoff.apply(state.cell(), turn) : value);
            }
        }
        return values.get(start);
    }
}
