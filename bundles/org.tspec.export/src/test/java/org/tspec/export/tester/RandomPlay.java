package org.tspec.export.tester;

import static org.tspec.export.tester.Testers.compare;
import static org.tspec.expression.ComparisonOperator.EQUAL;
import static org.tspec.expression.ComparisonOperator.GREATER_OR_EQUAL;
import static org.tspec.expression.ComparisonOperator.LESS_OR_EQUAL;
import static org.tspec.expression.ComparisonOperator.NOT_EQUAL;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntConsumer;
import java.util.stream.LongStream;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.job.JobContext;
import org.tspec.core.job.Journal;
import org.tspec.core.result.CaseResult;
import org.tspec.core.result.Verdict;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.simulation.Ports;
import org.tspec.core.simulation.Simulator;
import org.tspec.core.simulation.Stimulus;
import org.tspec.core.simulation.SystemDefinition;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.Trace;
import org.tspec.expression.Expr;
import org.tspec.expression.GameSignals;
import org.tspec.expression.PointFunction;
import org.tspec.game.Clause;
import org.tspec.game.Game;
import org.tspec.game.MergePlan;
import org.tspec.game.PlayKind;
import org.tspec.game.PlayPlan;
import org.tspec.game.PreparedPlay;
import org.tspec.game.Scenario;

/**
 * A random game, and a system that plays it more or less well. The subject moves x and y, the tester moves t, both move
 * s, and h is hidden. The subject may hesitate, move in parts or break the rules, and the testers may be late.
 */
final class RandomPlay implements Simulator, SystemDefinition {
    static final Grid GRID = new Grid(new StepSize(1, 10), 41);
    static final List<String> INPUTS = List.of("to_t", "to_s", "clock");
    static final List<String> OUTPUTS = List.of("x", "y", "t", "s");

    private static final List<String> VARIABLES = List.of("x", "y", "t", "s", "h");
    private static final int[] HIGHEST = {4, 2, 3, 2, 2};
    private static final int X = 0;
    private static final int Y = 1;
    private static final int T = 2;
    private static final int S = 3;
    private static final int H = 4;

    /** The inputs and outputs of the latest simulation. */
    Trace simulated;

    private final PlayPlan plan;

    private final long seed;
    private final int tickRows;
    private final Game game;

    RandomPlay(long seed) {
        this.seed = seed;
        var random = new SplittableRandom(seed);
        tickRows = random.nextInt(1, 4);
        boolean endless = random.nextInt(4) == 0;
        game = game(random, endless);
        var goals = new ArrayList<>(List.of(clause(compare(variable(T), EQUAL, random.nextInt(1, 3)))));
        if (endless || random.nextBoolean()) {
            goals.add(clause(endless ? compare(variable(T), EQUAL, 0) : compare(variable(S), EQUAL, 2)));
        }
        var scenario =
                new Scenario("goal", endless ? List.of() : goals, endless ? goals : List.of(), List.of(), List.of());
        var settings = new MergePlan.Settings(false, false, 0, false, 1, 1, 2, 100_000);
        var observations = new HashMap<String, Expr>();
        OUTPUTS.forEach(name -> observations.put(name, new Expr.Signal(name)));
        if (random.nextInt(4) == 0) {
            observations.remove("t");
        }
        plan = new PlayPlan(
                "play " + seed,
                new MergePlan("merge", game, List.of(scenario), null, List.of(), settings),
                GRID.nanosAt(GRID.rows() - 1),
                GRID.nanosAt(tickRows),
                observations,
                Map.of("to_t", variable(T), "to_s", variable(S), "clock", new Expr.Time()),
                List.of(),
                List.of(
                        Testers.requirement(Testers.below(GameSignals.variable("y"), random.nextInt(2, 9))),
                        Testers.requirement(Testers.below("to_t", 3.5))),
                List.of(),
                this);
    }

    /** A play that passes, and has been run. */
    static RandomPlay firstWon() {
        return LongStream.range(0, 100)
                .mapToObj(RandomPlay::new)
                .filter(play -> play.run().verdict() == Verdict.PASSED)
                .findFirst()
                .orElseThrow();
    }

    /** Plays with the Java agent. */
    CaseResult run() {
        return new PlayKind()
                .run(plan, _ -> this, new JobContext(0, 1, (_, _, _) -> {}, (name, _) -> name, Journal.NONE, () -> 0))
                .cases("play")
                .getFirst();
    }

    /** Empty if the testers cannot win. */
    List<Tester> testers() {
        List<PreparedPlay> plays;
        try {
            plays = PlayKind.prepare(plan, (_, _, _) -> {});
        } catch (InputException _) {
            return List.of();
        }
        return plays.stream()
                .map(play -> Tester.of(
                        play.name(),
                        ports(),
                        Testers.reals(ports()),
                        play,
                        Testers.insensitive(ports(), play.inputs().grid(), 0)))
                .toList();
    }

    private static Game game(SplittableRandom random, boolean endless) {
        Expr evenX = new Expr.Or(compare(variable(X), EQUAL, 0), compare(variable(X), EQUAL, 2));
        var moves = new ArrayList<>(List.of(
                onlyWhen(evenX, move("diagonal", X, 1, Y, 1)),
                onlyWhen(compare(variable(T), EQUAL, 0), move("sprint", X, 3)),
                move("leap", X, 2),
                move("secret", X, 1, H, 1),
                move("push", X, 1, S, -1),
                move("aside", Y, 1),
                move("wait")));
        moves.removeIf(_ -> random.nextBoolean());
        moves.add(move("ahead", X, 1));
        if (random.nextInt(8) == 0) {
            moves.addAll(List.of(move("hop", Y, 1, H, 1), move("jump", Y, 1, H, 2)));
        }
        if (endless) {
            moves.add(move("back", X, -1));
        }
        int last = random.nextInt(3) == 0 ? T : X;
        var variables = new ArrayList<Game.Variable>();
        VARIABLES.forEach(name -> variables.add(new Game.Variable(name, 0, HIGHEST[variables.size()], 0, false)));
        var tester = new Game.Player(
                "tester", List.of(move("stay"), move("up", T, 1), move("down", T, -1), move("lift", S, 2)));
        Expr apart = new Expr.Or(compare(variable(Y), NOT_EQUAL, 2), compare(variable(T), NOT_EQUAL, 3));
        return new Game(
                "game",
                variables,
                List.of(tester),
                new Game.Player("subject", moves),
                random.nextBoolean(),
                List.of(clause(apart)),
                endless ? List.of() : List.of(clause(compare(variable(last), EQUAL, HIGHEST[last]))),
                List.of(),
                List.of());
    }

    /** {@code changes} has a variable and what is added to it, in turn. The guard keeps them in range. */
    private static Game.Move move(String name, int... changes) {
        Expr guard = Clause.TRUE.expr();
        var updates = new ArrayList<Game.Update>();
        for (int index = 0; index < changes.length; index += 2) {
            Expr value = Testers.plus(variable(changes[index]), changes[index + 1]);
            updates.add(new Game.Update(changes[index], value));
            guard = new Expr.And(
                    guard,
                    new Expr.And(
                            compare(value, GREATER_OR_EQUAL, 0),
                            compare(value, LESS_OR_EQUAL, HIGHEST[changes[index]])));
        }
        return new Game.Move(name, clause(guard), updates, name.equals("wait"));
    }

    private static Game.Move onlyWhen(Expr condition, Game.Move move) {
        return new Game.Move(move.name(), clause(new Expr.And(move.guard().expr(), condition)), move.updates(), false);
    }

    private static Expr variable(int index) {
        return new Expr.Signal(GameSignals.variable(VARIABLES.get(index)));
    }

    private static Clause clause(Expr expression) {
        return new Clause("a condition", expression);
    }

    private static double valueIn(double[] position, Expr expression) {
        return PointFunction.of(
                        expression,
                        leaf -> VARIABLES.stream()
                                .map(name -> new Expr.Signal(GameSignals.variable(name)))
                                .toList()
                                .indexOf(leaf))
                .at(position);
    }

    @Override
    public Ports ports() {
        return Testers.ports(GRID, INPUTS, OUTPUTS);
    }

    @Override
    public Map<String, Double> startValues() {
        return Map.of();
    }

    @Override
    public boolean hasSameStructure(SystemDefinition variant) {
        return equals(variant);
    }

    @Override
    public List<Outcome> simulate(List<Stimulus> batch) {
        Stimulus stimulus = batch.getFirst();
        var outputs = new HashMap<String, double[]>();
        OUTPUTS.forEach(name -> outputs.put(name, new double[GRID.rows()]));
        var signals = new HashMap<>(outputs);
        INPUTS.forEach(name -> signals.put(name, stimulus.inputs().column(name).clone()));
        IntConsumer agent = stimulus.agent().start(GRID, signals);
        var plant = new Plant();
        for (int row = 0; row < GRID.rows(); row++) {
            for (int index = 0; index < OUTPUTS.size(); index++) {
                outputs.get(OUTPUTS.get(index))[row] = plant.position[index];
            }
            agent.accept(row);
            plant.step(row, signals.get("to_t")[row], signals.get("to_s")[row]);
        }
        simulated = new Trace(GRID, signals);
        return List.of(new Outcome.Completed(new Trace(GRID, outputs)));
    }

    /** The system. Each variable goes towards its aim at its own speed, and y may set out a tick late. */
    private final class Plant {
        private final SplittableRandom random = new SplittableRandom(~seed);
        private final double[] position = new double[VARIABLES.size()];
        private final double[] aims = new double[VARIABLES.size()];
        private final double[] speeds = random.doubles(VARIABLES.size())
                .map(draw -> draw < 0.7 ? 4 : draw < 0.9 ? 0.5 : 0.25)
                .toArray();
        private final int period = tickRows * random.nextInt(1, 4);
        private final int rowsBeforeY = random.nextBoolean() ? 0 : tickRows;
        private int rowOfMove;
        private double latestS;

        Plant() {
            position[Y] = random.nextInt(30) == 0 ? 1 : 0;
        }

        void step(int row, double toT, double toS) {
            aims[T] = toT;
            aims[S] = toS == latestS ? aims[S] : toS;
            latestS = toS;
            if (row % period == 0 && position[X] == aims[X] && position[Y] == aims[Y]) {
                boolean lawless = random.nextInt(25) == 0;
                List<Game.Move> allowed = game.subject().moves().stream()
                        .filter(move ->
                                lawless || valueIn(position, move.guard().expr()) != 0)
                        .toList();
                if (!allowed.isEmpty()) {
                    rowOfMove = row;
                    double[] before = aims.clone();
                    allowed.get(random.nextInt(allowed.size()))
                            .updates()
                            .forEach(update -> aims[update.variable()] = valueIn(before, update.value()));
                }
            }
            double y = position[Y];
            Arrays.setAll(
                    position,
                    index -> Math.clamp(aims[index], position[index] - speeds[index], position[index] + speeds[index]));
            position[Y] = row - rowOfMove < rowsBeforeY ? y : position[Y];
        }
    }
}
