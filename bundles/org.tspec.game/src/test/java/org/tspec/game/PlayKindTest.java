package org.tspec.game;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;
import static org.tspec.core.result.Verdict.ERROR;
import static org.tspec.core.result.Verdict.FAILED;
import static org.tspec.core.result.Verdict.PASSED;
import static org.tspec.core.result.Verdict.UNTESTED;
import static org.tspec.game.Formulas.TIME;
import static org.tspec.game.Formulas.choice;
import static org.tspec.game.Formulas.compare;
import static org.tspec.game.Formulas.divided;
import static org.tspec.game.Formulas.floor;
import static org.tspec.game.Formulas.is;
import static org.tspec.game.Formulas.minus;
import static org.tspec.game.Formulas.number;
import static org.tspec.game.Formulas.plus;
import static org.tspec.game.Formulas.pulse;
import static org.tspec.game.Formulas.steps;
import static org.tspec.game.Formulas.variable;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.tspec.core.job.JobContext;
import org.tspec.core.job.Journal;
import org.tspec.core.result.Findings;
import org.tspec.core.result.Verdict;
import org.tspec.core.simulation.EnumerationType;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.simulation.Ports;
import org.tspec.core.simulation.Simulator;
import org.tspec.core.simulation.Stimulus;
import org.tspec.core.simulation.SystemDefinition;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.Trace;
import org.tspec.expression.ComparisonOperator;
import org.tspec.expression.Expr;

/** Policies in the loop with a system of two integrators in this process. A tick is 1 s. */
class PlayKindTest {
    private static final long SECOND = 1_000_000_000;
    private static final String NOT_ARRIVED = "the testers have not arrived";
    private static final String LATE = "the testers have not arrived in time";

    /** The indices of a game's variables: y, x, and the third that some have. */
    private static final int Y = 0;

    private static final int X = 1;
    private static final int THIRD = 2;

    private static final Expr ZERO = number(0);
    private static final Expr ONE = number(1);
    private static final Game.Move WAIT = new Game.Move("wait", Clause.TRUE, List.of(), false);
    private static final Game.Move REST = new Game.Move("rest", Clause.TRUE, List.of(), true);
    private static final Game.Update ADVANCE = new Game.Update(X, plus(variable("x"), ONE));
    private static final Game.Move GO = move("go", ADVANCE);

    private static final MergePlan LAST = merge(
            "Last",
            List.of(range("y", 0, 3, 0), range("x", 0, 1, 0)),
            List.of(move("go", set(X, 1))),
            List.of(move("go", set(Y, 1))),
            true,
            is("y", 1),
            is("y", 1));
    private static final MergePlan OVER = merge(
            "Over",
            List.of(range("y", 0, 3, 0), range("x", 0, 1, 1)),
            List.of(WAIT),
            List.of(move("go", set(Y, 1))),
            true,
            is("x", 1),
            is("x", 1));
    private static final MergePlan LAP = merge(
            "Lap",
            List.of(range("y", 0, 3, 0), range("x", 0, 1, 0)),
            List.of(move("stay", set(X, 0))),
            List.of(move("go", set(Y, 1))),
            true,
            null,
            is("y", 1));
    private static final MergePlan LINE = merge(
            "Line",
            List.of(range("y", 0, 3, 0), range("x", 0, 3, 0)),
            List.of(GO),
            List.of(move("go", new Game.Update(Y, plus(variable("y"), ONE)))),
            true,
            is("x", 3),
            is("y", 2));
    private static final MergePlan GATE = merge(
            "Gate",
            List.of(range("y", 0, 3, 0), range("x", -1, 1, 0)),
            List.of(guarded("slip", is("y", 0), set(X, 1)), move("back", set(X, -1))),
            List.of(move("shut", set(Y, 1))),
            false,
            compare("x", ComparisonOperator.NOT_EQUAL, "!=", 0),
            is("x", -1));
    private static final MergePlan SHARED = merge(
            "Shared",
            List.of(range("y", 0, 3, 0), range("x", 0, 3, 0)),
            List.of(REST, GO),
            List.of(move("push", ADVANCE)),
            false,
            is("x", 3),
            is("x", 3));
    private static final MergePlan TUG = merge(
            "Tug",
            List.of(range("y", 0, 3, 0), range("x", 0, 1, 0), range("done", 0, 1, 0)),
            List.of(REST, move("pull", set(X, 0), set(THIRD, 1))),
            List.of(move("push", set(X, 1))),
            false,
            is("done", 1),
            is("done", 1));
    private static final MergePlan WALK = merge(
            "Walk",
            List.of(range("y", 0, 1, 0), range("x", 0, 3, 0), range("lamp", 0, 1, 0)),
            List.of(REST, GO, guarded("veer", compare("x", ComparisonOperator.LESS, "<", 2), ADVANCE, set(Y, 1))),
            List.of(WAIT, guarded("light", is("x", 2), set(THIRD, 1))),
            false,
            is("x", 3),
            is("lamp", 1));

    /** x is the integral of along, and y that of across. Nothing reads the lamp. */
    private static final class Slider implements Simulator, SystemDefinition {
        private static final List<String> INPUTS = List.of("along", "across", "lamp");

        @Override
        public Ports ports() {
            return new Ports(
                    StepSize.ofNanos(SECOND / 4),
                    0,
                    INPUTS.stream()
                            .map(name -> new Ports.In(name, "", null, 0, false, EnumerationType.NONE))
                            .toList(),
                    List.of(new Ports.Out("x", "", null), new Ports.Out("y", "", null)));
        }

        @Override
        public List<Outcome> simulate(List<Stimulus> batch) {
            Stimulus stimulus = batch.getFirst();
            Grid grid = stimulus.inputs().grid();
            double[] x = new double[grid.rows()];
            double[] y = new double[grid.rows()];
            var signals = new HashMap<>(Map.of("x", x, "y", y));
            INPUTS.forEach(
                    name -> signals.put(name, stimulus.inputs().column(name).clone()));
            IntConsumer agent = stimulus.agent().start(grid, signals);
            for (int sample = 1; sample < grid.rows(); sample++) {
                agent.accept(sample - 1);
                x[sample] = x[sample - 1] + signals.get("along")[sample - 1] / 4;
                y[sample] = y[sample - 1] + signals.get("across")[sample - 1] / 4;
            }
            return List.of(new Outcome.Completed(new Trace(grid, Map.of("x", x, "y", y))));
        }

        @Override
        public Map<String, Double> startValues() {
            return Map.of();
        }

        @Override
        public boolean hasSameStructure(SystemDefinition variant) {
            return equals(variant);
        }
    }

    private static Game.Variable range(String name, int low, int high, int start) {
        return new Game.Variable(name, low, high, start, false);
    }

    private static Game.Update set(int variable, int value) {
        return new Game.Update(variable, number(value));
    }

    private static Game.Move move(String name, Game.Update... updates) {
        return guarded(name, Clause.TRUE, updates);
    }

    private static Game.Move guarded(String name, Clause guard, Game.Update... updates) {
        return new Game.Move(name, guard, List.of(updates), false);
    }

    /** Without an end, the goal recurs, and a run has one lap. */
    private static MergePlan merge(
            String name,
            List<Game.Variable> variables,
            List<Game.Move> subject,
            List<Game.Move> tester,
            boolean subjectStarts,
            @Nullable Clause end,
            Clause goal) {
        var game = new Game(
                name,
                variables,
                List.of(new Game.Player("t", tester)),
                new Game.Player("s", subject),
                subjectStarts,
                List.of(),
                end == null ? List.of() : List.of(end),
                List.of(),
                List.of());
        List<Clause> none = List.of();
        var scenario =
                new Scenario("S", end == null ? none : List.of(goal), end == null ? List.of(goal) : none, none, none);
        return new MergePlan(name, game, List.of(scenario), null, List.of(), settings(1));
    }

    private static MergePlan.Settings settings(int laps) {
        return new MergePlan.Settings(false, false, 0, true, 50, 1, laps, 1000);
    }

    private static Expr cell(String output) {
        return floor(plus(new Expr.Signal(output), number(0.01)));
    }

    private static void assertPlay(
            MergePlan merge,
            int seconds,
            Map<String, Expr> observations,
            Map<String, Expr> drives,
            Verdict verdict,
            String message) {
        var system = new Slider();
        var play = new PlayPlan(
                "P", merge, seconds * SECOND, SECOND, observations, drives, List.of(), List.of(), List.of(), system);
        Findings findings = new PlayKind()
                .run(
                        play,
                        _ -> system,
                        new JobContext(1, 1, (_, _, _) -> {}, (name, _) -> name, Journal.NONE, () -> 0));
        PlayDetails.Case result = ((PlayDetails) findings.details()).cases().getFirst();

        assertThat(List.of(findings.verdict(), result.verdict()))
                .as(result.message())
                .containsOnly(verdict);
        assertThat(findings.message()).isEqualTo(result.message());
        assertThat(Objects.requireNonNullElse(result.message(), "")).contains(message);
        assertThat(result.scenarios()).hasSize(verdict == PASSED ? 1 : 0);
    }

    static Stream<Arguments> scripts() {
        return Stream.of(
                arguments(LAST, steps(1), ZERO, UNTESTED, NOT_ARRIVED),
                arguments(LAST, steps(1), steps(7), PASSED, ""),
                arguments(LAST, steps(1, 2), steps(2), PASSED, ""),
                arguments(LAST, steps(1, 2), steps(7), UNTESTED, LATE),
                arguments(LAST, steps(20), ZERO, UNTESTED, NOT_ARRIVED),
                arguments(OVER, ZERO, ZERO, FAILED, "the subject starts where the game does"),
                arguments(OVER, ONE, ONE, UNTESTED, NOT_ARRIVED),
                arguments(OVER, ONE, ZERO, PASSED, ""),
                arguments(LAP, ZERO, ZERO, UNTESTED, NOT_ARRIVED),
                arguments(LAP, ZERO, steps(5), PASSED, ""),
                arguments(LINE, steps(1, 2, 3), floor(divided(TIME, number(3))), UNTESTED, LATE),
                arguments(LINE, steps(1, 2, 3), ZERO, UNTESTED, LATE),
                arguments(LINE, steps(1, 2, 2), ZERO, FAILED, "at most one move in a tick"),
                arguments(GATE, steps(1), ZERO, UNTESTED, LATE),
                arguments(GATE, steps(1), steps(1), FAILED, "s plays slip only when y == 0"),
                arguments(SHARED, steps(3, 6, 9), ZERO, PASSED, ""),
                arguments(SHARED, steps(3, 6), ZERO, UNTESTED, NOT_ARRIVED),
                arguments(SHARED, pulse(2, 4), ZERO, FAILED, "the subject went to y = 0, x = 0"),
                arguments(TUG, ZERO, ZERO, UNTESTED, NOT_ARRIVED),
                arguments(TUG, pulse(2, 4), ZERO, PASSED, ""));
    }

    /** The observations are functions of time, so they script what both sides really do. */
    @ParameterizedTest(name = "{index}: {3} {4}")
    @MethodSource("scripts")
    void theTestersMustReallyArriveAndTheirDelayIsNotTheSubjectsFault(
            MergePlan merge, Expr x, Expr y, Verdict verdict, String message) {
        assertPlay(merge, 20, Map.of("x", x, "y", y), Map.of(), verdict, message);
    }

    static Stream<Arguments> walks() {
        return Stream.of(
                arguments(ONE, ZERO, PASSED, ""),
                arguments(number(0.4), ZERO, PASSED, ""),
                arguments(plus(pulse(0, 1), steps(4)), pulse(2, 3), PASSED, ""),
                arguments(number(0.1), ZERO, UNTESTED, "unfinished at 10 s, at y = 0, x = 1"),
                arguments(
                        number(2),
                        ZERO,
                        FAILED,
                        "at 1 s: s makes at most one move in a tick, and only an allowed one: rest or go or veer"),
                arguments(ONE, pulse(2, 3), FAILED, "at 3 s: s plays veer only when x < 2"),
                arguments(pulse(0, 2), pulse(3, 4), UNTESTED, "completed a move whose first part"),
                arguments(
                        minus(pulse(0, 1), steps(2)),
                        ZERO,
                        FAILED,
                        "With the game at y = 0, x = 1, lamp = 0, the subject went to y = 0, x = 0"));
    }

    @ParameterizedTest(name = "{index}: {2} {3}")
    @MethodSource("walks")
    void theSubjectsMovesAreMatched(Expr along, Expr across, Verdict verdict, String message) {
        assertPlay(
                WALK,
                10,
                Map.of("x", cell("x"), "y", cell("y")),
                Map.of("along", along, "across", across, "lamp", variable("lamp")),
                verdict,
                message);
    }

    /** Each changes one piece of a play that passes. */
    @Test
    void whatIsObservedAndDrivenIsChecked() {
        Expr x = cell("x");
        Expr y = cell("y");
        Map<String, Expr> drives = Map.of("along", ONE, "lamp", variable("lamp"));

        assertPlay(
                WALK,
                10,
                Map.of("x", plus(x, ONE), "y", y),
                drives,
                FAILED,
                "at 0 s: the subject starts where the game does");
        assertPlay(WALK, 10, Map.of("x", x, "y", y, "lamp", ZERO), Map.of("along", ONE), UNTESTED, NOT_ARRIVED);
        assertPlay(WALK, 10, Map.of("x", x), drives, PASSED, "");
        assertPlay(
                WALK,
                10,
                Map.of("x", x, "y", y),
                Map.of("along", ONE, "lamp", divided(ONE, variable("lamp"))),
                ERROR,
                "the input lamp is inf at 0 s");
    }

    @ParameterizedTest
    @CsvSource({"7, PASSED", "6, UNTESTED"})
    void anEndlessPlayMustCompleteItsLaps(int seconds, Verdict verdict) {
        MergePlan shuttle = merge(
                "Shuttle",
                List.of(range("y", 0, 0, 0), range("x", 0, 1, 0), range("called", 0, 1, 1)),
                List.of(
                        REST,
                        guarded("come", is("called", 1), set(X, 1)),
                        guarded("leave", is("called", 0), set(X, 0))),
                List.of(guarded("call", is("x", 0), set(THIRD, 1)), guarded("send", is("x", 1), set(THIRD, 0))),
                true,
                null,
                is("x", 1));

        assertPlay(
                new MergePlan("M", shuttle.game(), shuttle.scenarios(), null, List.of(), settings(4)),
                seconds,
                Map.of("x", cell("x")),
                Map.of("along", choice(is("called", 1).expr(), 1, -1)),
                verdict,
                "");
    }
}
