package org.tspec.game.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tspec.expression.ComparisonOperator;
import org.tspec.expression.Expr;
import org.tspec.expression.GameSignals;
import org.tspec.game.Clause;
import org.tspec.game.Game;
import org.tspec.game.MergePlan;
import org.tspec.game.Scenario;

/**
 * A random game given as tables, which the tests read directly and the engine reads as expressions. It has one
 * variable, the cell.
 *
 * @param testerMoves for each cell, the cells that a tester's move leads to
 * @param stalls for each cell, how many of the subject's first moves stall
 * @param goals for each scenario, the cells that reach it
 * @param unsafe the cells that the first scenario must keep out of
 */
record TableGame(
        List<List<Integer>> testerMoves,
        List<List<Integer>> subjectMoves,
        List<Integer> stalls,
        Set<Integer> ends,
        List<Set<Integer>> goals,
        Set<Integer> unsafe,
        List<Set<Integer>> assumptions,
        List<Integer> scores,
        boolean subjectStarts,
        boolean endless,
        boolean apart) {

    private static final Expr CELL = new Expr.Signal(GameSignals.variable("cell"));

    static TableGame random(int seed) {
        var random = new SplittableRandom(seed);
        int cells = random.nextInt(3, 10);
        boolean endless = random.nextInt(4) == 0;
        List<List<Integer>> subjectMoves = moves(random, cells, 3);
        return new TableGame(
                moves(random, cells, 4),
                subjectMoves,
                subjectMoves.stream()
                        .map(moves -> random.nextInt(Math.min(2, moves.size()) + 1))
                        .toList(),
                endless ? Set.of() : Set.copyOf(List.of(cells - 1, random.nextInt(cells / 2, cells))),
                Stream.generate(() -> some(random, cells, 0.45))
                        .limit(random.nextInt(1, 4))
                        .toList(),
                some(random, cells, 0.04),
                Stream.generate(() -> some(random, cells, 0.4))
                        .limit(Math.max(0, random.nextInt(-1, 3)))
                        .toList(),
                random.ints(cells, 0, 5).boxed().toList(),
                random.nextBoolean(),
                endless,
                random.nextInt(5) == 0);
    }

    private static List<List<Integer>> moves(SplittableRandom random, int cells, int most) {
        return IntStream.range(0, cells)
                .mapToObj(cell -> IntStream.range(0, random.nextInt(30) == 0 ? 0 : random.nextInt(1, most + 1))
                        .mapToObj(_ -> random.nextInt(3) == 0 ? cell : random.nextInt(Math.max(0, cell - 3), cells))
                        .toList())
                .toList();
    }

    private static Set<Integer> some(SplittableRandom random, int cells, double share) {
        return IntStream.range(0, cells)
                .filter(_ -> random.nextDouble() < share)
                .boxed()
                .collect(Collectors.toSet());
    }

    private static Clause in(Set<Integer> cells) {
        return new Clause(
                "cell in " + new TreeSet<>(cells),
                cells.stream()
                        .<Expr>map(cell -> new Expr.Comparison(ComparisonOperator.EQUAL, CELL, new Expr.Literal(cell)))
                        .reduce(new Expr.Literal(0), Expr.Or::new));
    }

    /** The score of the cell. */
    Expr score() {
        Expr score = new Expr.Literal(0);
        for (int cell = 0; cell < scores.size(); cell++) {
            score = new Expr.Choice(in(Set.of(cell)).expr(), new Expr.Literal(scores.get(cell)), score);
        }
        return score;
    }

    private Game.Player player(String name, List<List<Integer>> table, boolean subject) {
        var moves = new ArrayList<Game.Move>();
        for (int cell = 0; cell < table.size(); cell++) {
            for (int index = 0; index < table.get(cell).size(); index++) {
                moves.add(new Game.Move(
                        "m" + moves.size(),
                        in(Set.of(cell)),
                        List.of(new Game.Update(
                                0, new Expr.Literal(table.get(cell).get(index)))),
                        subject && index < stalls.get(cell)));
            }
        }
        return new Game.Player(name, moves);
    }

    MergePlan merge(Expr objective, int horizon, boolean holdOptimum) {
        var game = new Game(
                "G",
                List.of(new Game.Variable("cell", 0, scores.size() - 1, 0, false)),
                List.of(player("tester", testerMoves, false)),
                player("subject", subjectMoves, true),
                subjectStarts,
                List.of(),
                endless ? List.of() : List.of(in(ends)),
                assumptions.stream().map(TableGame::in).toList(),
                List.of());
        List<Scenario> scenarios = IntStream.range(0, goals.size())
                .mapToObj(index -> new Scenario(
                        "S" + index,
                        endless ? List.of() : List.of(in(goals.get(index))),
                        endless ? List.of(in(goals.get(index))) : List.of(),
                        index == 0
                                ? List.of(new Clause(
                                        "safe", new Expr.Not(in(unsafe).expr())))
                                : List.of(),
                        List.of()))
                .toList();
        return new MergePlan(
                "M",
                game,
                scenarios,
                endless ? null : new MergePlan.Objective(new Clause("objective", objective), true),
                List.of(new MergePlan.RandomSubject(), new MergePlan.Adversary()),
                new MergePlan.Settings(apart, false, horizon, holdOptimum, 5, 1, 2, 100_000));
    }
}
