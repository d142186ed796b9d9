package org.tspec.game.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.job.JobContext;
import org.tspec.core.job.Progress;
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
import org.tspec.expression.Equation;
import org.tspec.expression.GameSignals;
import org.tspec.expression.monitor.TestEvaluator;
import org.tspec.game.GamePlayer;
import org.tspec.game.PlayDetails;
import org.tspec.game.PlayPlan;
import org.tspec.game.Policy;
import org.tspec.game.PolicyAgent;
import org.tspec.game.PreparedPlay;
import org.tspec.test.InputSignals;

/** One strategy in the loop with a system. The agent acts in the worker; here it is replayed on the outputs, and judged. */
public final class ClosedLoopPlay {
    private final Strategy strategy;
    private final ProductGraph product;
    private final PolicyBuilder table;
    private final Ports ports;
    private final PreparedPlay play;
    private final List<Equation> derived;
    private final String[] steps;
    private int node;
    private int turns;

    private ClosedLoopPlay(String name, PlayPlan plan, Strategy strategy) {
        this.strategy = strategy;
        ports = plan.system().ports();
        derived = plan.derived();
        product = strategy.solution().product();
        table = PolicyBuilder.of(strategy.solution(), plan);
        var timed = new HashMap<>(plan.drives());
        table.policy().drives().forEach(drive -> timed.remove(drive.input()));
        Trace inputs = InputSignals.of(ports, plan.durationNanos(), timed);
        play = new PreparedPlay(
                name, inputs, table.policy(), plan.merge().game(), plan.merge().laps(), plan.requirements());
        steps = new String[inputs.grid().rows()];
        Arrays.fill(steps, "");
    }

    /** Each run of a merge, as {@link #playAll} would simulate it. */
    public static List<PreparedPlay> prepareAll(PlayPlan plan, Progress progress) throws InputException {
        try {
            var synthesis = new Synthesis(plan.merge(), progress);
            if (!synthesis.isRealizable()) {
                throw new InputException(
                        "play", "the merge " + plan.merge().name() + " is impossible: " + synthesis.explanation(), "");
            }
            return of(plan, synthesis).stream().map(each -> each.play).toList();
        } catch (UnsolvableGameException failure) {
            throw new InputException("play", failure.message(), "");
        }
    }

    private static List<ClosedLoopPlay> of(PlayPlan plan, Synthesis synthesis) {
        List<Strategy> strategies = synthesis.strategies();
        return IntStream.range(0, strategies.size())
                .mapToObj(index -> new ClosedLoopPlay(
                        strategies.size() == 1 ? plan.name() : "run-" + (index + 1), plan, strategies.get(index)))
                .toList();
    }

    /** Simulates each run of a merge. */
    public static Findings playAll(PlayPlan play, Simulator simulator, JobContext context) {
        try {
            return playAll(play, new Synthesis(play.merge(), context.progress()), simulator, context);
        } catch (UnsolvableGameException failure) {
            return Findings.error(failure.message());
        }
    }

    private static Findings playAll(PlayPlan play, Synthesis synthesis, Simulator simulator, JobContext context) {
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
                    new CaseResults(
                            List.of(new CaseResult(play.name(), Verdict.FAILED, message, null, unjudged)), null));
        }
        List<ClosedLoopPlay> plays = of(play, synthesis);
        context.progress().report(0, 1, "simulating");
        List<Outcome> outcomes = simulator.simulate(plays.stream()
                .map(each -> new Stimulus(each.play.inputs(), Map.of(), new PolicyAgent(each.play.policy()), Map.of()))
                .toList());
        var cases = new ArrayList<PlayDetails.Case>();
        var traces = new ArrayList<Trace>();
        for (int index = 0; index < plays.size(); index++) {

            cases.add(plays.get(index).judge(outcomes.get(index), context.traces(), traces));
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
                plays.size(),
                new PlayDetails(
                        cases,
                        PieceLocator.board(synthesis.labels().positions(), traces),
                        play.declared().isEmpty() ? null : play.declared(),
                        GamePlayer.of(synthesis.labels().positions().rules().game())));
    }

    private PlayDetails.Case judge(Outcome outcome, TraceStore store, List<Trace> traces) {
        Trace inputs = play.inputs();
        if (!(outcome instanceof Outcome.Completed(Trace outputs))) {
            return aborted(((Outcome.Aborted) outcome).message(), inputs, store);
        }
        var signals = new LinkedHashMap<String, double[]>();
        inputs.names().forEach(input -> signals.put(input, inputs.column(input).clone()));
        outputs.names().forEach(output -> signals.put(output, outputs.column(output)));
        var monitor = new PlayMonitor(play.policy(), inputs.grid(), signals, this::recordMove);
        var rows = new ArrayList<double[]>();
        for (int row = 0; row < steps.length; row++) {
            monitor.react(row);
            rows.add(row > 0 && steps[row].isEmpty() ? rows.getLast() : product.values(node));
        }
        signals.putAll(PieceLocator.columns(product.rules(), rows, GameSignals::variable));
        var trace = new Trace(inputs.grid(), signals);
        traces.add(trace);
        Optional<String> unusable = InputSignals.unusable(ports, trace);
        if (unusable.isPresent()) {
            return aborted(unusable.get(), trace, store);
        }
        PlayVerdict gameVerdict = PlayVerdict.of(monitor.standing(), play, product.rules());
        if (gameVerdict.breach() != null) {
            steps[monitor.standing().latest().row()] =
                    "not allowed: " + gameVerdict.breach().assumption();
        }
        CaseResult judged = TestEvaluator.completed(
                play.name(),
                trace,
                trace,
                derived,
                play.requirements(),
                store,
                TestEvaluator.Retention.TRACE_AND_BANDS);
        String message = Stream.of(gameVerdict.message(), judged.message())
                .filter(Objects::nonNull)
                .collect(Collectors.joining("; "));
        boolean covered = gameVerdict.verdict() == Verdict.PASSED;
        return new PlayDetails.Case(
                play.name(),
                Verdict.worst(Stream.of(gameVerdict.verdict(), judged.verdict())),
                message.isEmpty() ? null : message,
                judged.trace(),
                judged.expectations(),
                covered ? strategy.scenarios() : List.of(),
                covered ? strategy.objective(node, turns).orElse(null) : null,
                strategy.guaranteed().orElse(null),
                gameVerdict.breach(),
                List.of(steps));
    }

    private void recordMove(int row, Policy.Move move) {
        long before = product.reached(node);
        node = (int) table.nodes().key(move.next());
        turns++;
        steps[row] += (steps[row].isEmpty() ? "" : "; ") + move.label() + PlayPath.newlyReached(product, before, node);
    }

    private PlayDetails.Case aborted(String message, Trace trace, TraceStore store) {
        CaseResult result = TestEvaluator.aborted(play.name(), message, trace, play.requirements(), store);
        return new PlayDetails.Case(
                play.name(),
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
