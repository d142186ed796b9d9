package org.tspec.game.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tspec.core.job.JobContext;
import org.tspec.core.job.TraceStore;
import org.tspec.core.result.CaseResult;
import org.tspec.core.result.CaseResults;
import org.tspec.core.result.ExpectationResult;
import org.tspec.core.result.Findings;
import org.tspec.core.result.Verdict;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.simulation.Ports;
import org.tspec.core.simulation.Simulator;
import org.tspec.core.simulation.Stimulus;
import org.tspec.core.trace.Trace;
import org.tspec.expression.Expr;
import org.tspec.expression.GameSignals;
import org.tspec.expression.monitor.TestEvaluator;
import org.tspec.game.CoupledMerge;
import org.tspec.game.Game;
import org.tspec.game.PlayDetails;
import org.tspec.game.Policy;
import org.tspec.game.PolicyAgent;
import org.tspec.game.PreparedPlay;
import org.tspec.test.InputSignals;

/** One strategy in the loop with a system. The agent acts in the worker; here it is replayed on the outputs, and judged. */
public final class ClosedLoopPlay {
    private final CoupledMerge play;
    private final Strategy strategy;
    private final ProductGraph arena;
    private final PolicyBuilder table;
    private final Ports ports;
    private final PolicyAgent agent;
    private final Trace inputs;
    private final String[] steps;
    private int node;
    private int turns;

    private ClosedLoopPlay(CoupledMerge play, Strategy strategy, Ports ports) {
        this.play = play;
        this.strategy = strategy;
        this.ports = ports;
        arena = strategy.solution().arena();
        table = PolicyBuilder.of(strategy.solution());
        var timed = new HashMap<String, Expr>();
        var reactive = new ArrayList<PolicyAgent.Drive>();
        new TreeMap<>(play.drives()).forEach((input, value) -> {
            if (value.flatten().stream().anyMatch(Expr.Variable.class::isInstance)) {
                reactive.add(new PolicyAgent.Drive(input, value));
            } else {
                timed.put(input, value);
            }
        });
        inputs = InputSignals.of(ports, play.durationNanos(), timed);
        agent = new PolicyAgent(
                table.policy(), Math.toIntExact(ports.step().lastRow(play.tickNanos())), observations(play), reactive);
        steps = new String[inputs.grid().rows()];
        Arrays.fill(steps, "");
    }

    private static List<PolicyAgent.Observation> observations(CoupledMerge play) {
        Game game = play.merge().game();
        var observations = new ArrayList<PolicyAgent.Observation>();
        for (int index = 0; index < game.variables().size(); index++) {
            int variable = index;
            Expr value = play.observations().get(game.variables().get(variable).name());
            if (value != null) {
                boolean ofSubject = writes(game.subject(), variable)
                        || game.testers().stream().noneMatch(tester -> writes(tester, variable));
                observations.add(new PolicyAgent.Observation(variable, value, ofSubject));
            }
        }
        return observations;
    }

    private static boolean writes(Game.Player player, int variable) {
        return player.moves().stream()
                .flatMap(move -> move.updates().stream())
                .anyMatch(update -> update.variable() == variable);
    }

    /** Each run of a merge, as {@link #playAll} would simulate it. */
    public static PreparedPlay.Staging stageAll(CoupledMerge play, Synthesis synthesis, Ports ports) {
        if (!synthesis.isRealizable()) {
            return new PreparedPlay.Staging(
                    List.of(), "the merge " + play.merge().name() + " is impossible: " + synthesis.explanation());
        }
        var staged = new ArrayList<PreparedPlay>();
        for (Strategy strategy : synthesis.strategies()) {
            var match = new ClosedLoopPlay(play, strategy, ports);
            staged.add(new PreparedPlay(
                    caseName(play, staged.size(), synthesis.strategies().size()),
                    match.inputs,
                    match.agent,
                    play.merge().game(),
                    match.laps(),
                    play.requirements()));
        }
        return new PreparedPlay.Staging(staged, null);
    }

    private static String caseName(CoupledMerge play, int index, int runs) {
        return runs == 1 ? play.name() : "run-" + (index + 1);
    }

    private int laps() {
        return play.merge().isEndless() ? play.merge().settings().laps() : 1;
    }

    /** Simulates each run of a merge. */
    public static Findings playAll(CoupledMerge play, Synthesis synthesis, Simulator simulator, JobContext context) {
        if (!synthesis.isRealizable()) {
            String message = "the merge " + play.merge().name() + " is impossible, so nothing was played: "
                    + synthesis.explanation();
            List<ExpectationResult> unjudged = play.requirements().stream()
                    .map(requirement -> requirement.unjudged(Verdict.UNTESTED, "nothing was played"))
                    .toList();
            return new Findings(
                    Verdict.FAILED,
                    message,
                    0,
                    new CaseResults(List.of(new CaseResult(play.name(), Verdict.FAILED, message, null, unjudged))));
        }
        List<ClosedLoopPlay> matches = synthesis.strategies().stream()
                .map(strategy -> new ClosedLoopPlay(play, strategy, simulator.ports()))
                .toList();
        context.progress().report(0, 1, "simulating");
        List<Outcome> outcomes = simulator.simulate(matches.stream()
                .map(match -> new Stimulus(match.inputs, Map.of(), match.agent))
                .toList());
        var cases = new ArrayList<PlayDetails.Case>();
        var traces = new ArrayList<Trace>();
        for (int index = 0; index < matches.size(); index++) {
            String name = caseName(play, index, matches.size());
            cases.add(matches.get(index).judge(name, outcomes.get(index), context.traces(), traces));
        }
        Verdict verdict = Verdict.worst(cases.stream().map(PlayDetails.Case::verdict));
        return new Findings(
                verdict,
                cases.stream()
                        .filter(each -> each.verdict() == verdict)
                        .flatMap(each -> Stream.ofNullable(each.message()))
                        .findFirst()
                        .or(simulator::caveat)
                        .orElse(null),
                matches.size(),
                new PlayDetails(
                        cases,
                        PieceLocator.board(synthesis.positions(), traces),
                        play.declared().isEmpty() ? null : play.declared()));
    }

    private PlayDetails.Case judge(String name, Outcome outcome, TraceStore store, List<Trace> traces) {
        if (!(outcome instanceof Outcome.Completed(Trace outputs))) {
            return aborted(name, ((Outcome.Aborted) outcome).message(), inputs, store);
        }
        var signals = new LinkedHashMap<String, double[]>();
        inputs.names().forEach(input -> signals.put(input, inputs.column(input).clone()));
        outputs.names().forEach(output -> signals.put(output, outputs.column(output)));
        var referee = new PlayMonitor(agent, inputs.grid(), signals, this::note);
        var rows = new ArrayList<double[]>();
        for (int row = 0; row < steps.length; row++) {
            referee.react(row);
            rows.add(row > 0 && steps[row].isEmpty() ? rows.getLast() : arena.values(node));
        }
        signals.putAll(PieceLocator.columns(arena.labels().positions().rules(), rows, GameSignals::variable));
        var trace = new Trace(inputs.grid(), signals);
        traces.add(trace);
        Optional<String> unusable = InputSignals.unusable(ports, trace);
        if (unusable.isPresent()) {
            return aborted(name, unusable.get(), trace, store);
        }
        PlayVerdict ruling = PlayVerdict.of(
                referee, agent, arena.labels().positions().rules(), trace.grid(), referee.confirmedGoals() >= laps());
        if (ruling.breach() != null) {
            steps[referee.latest().row()] = "not allowed: " + ruling.breach().assumption();
        }
        CaseResult judged = TestEvaluator.completed(name, trace, play.requirements(), store);
        String message = Stream.of(ruling.message(), judged.message())
                .filter(Objects::nonNull)
                .collect(Collectors.joining("; "));
        boolean covered = ruling.verdict() == Verdict.PASSED;
        return new PlayDetails.Case(
                name,
                Verdict.worst(Stream.of(ruling.verdict(), judged.verdict())),
                message.isEmpty() ? null : message,
                judged.trace(),
                judged.expectations(),
                covered ? strategy.scenarios() : List.of(),
                covered ? strategy.objective(node, turns).orElse(null) : null,
                strategy.guaranteed().orElse(null),
                ruling.breach(),
                List.of(steps));
    }

    private void note(int row, Policy.Move move) {
        long before = arena.reached(node);
        node = table.nodes().get(move.next());
        turns++;
        steps[row] += (steps[row].isEmpty() ? "" : "; ") + move.label() + PlayPath.news(arena, before, node);
    }

    private PlayDetails.Case aborted(String name, String message, Trace trace, TraceStore store) {
        CaseResult result = TestEvaluator.aborted(name, message, trace, play.requirements(), store);
        return new PlayDetails.Case(
                name,
                result.verdict(),
                message,
                result.trace(),
                result.expectations(),
                List.of(),
                null,
                null,
                null,
                List.of());
    }
}
