package org.tspec.test;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.simulation.Simulator;
import org.tspec.core.simulation.SimulatorFactory;
import org.tspec.core.simulation.Stimulus;
import org.tspec.core.trace.Trace;
import org.tspec.expression.SequenceAgent;

/** Simulates batches of cases, each on its own system and on those that it is compared with. */
public final class CaseSimulator {
    private final Set<String> caveats = new LinkedHashSet<>();
    private long simulations;

    /** {@code all} is the trace with the signals of the sequence. */
    private record Response(Trace trace, Trace all, Outcome.@Nullable Aborted failure) {}

    /** Simulates one system for its signals alone. */
    public static CaseRun run(CasePlan.Setup plan, SimulatorFactory simulators) {
        TestCase.Setup setup = new SimulatorCache(simulators, false).setup(plan);
        return new CaseSimulator()
                .run(List.of(new TestCase("", setup, List.of(), List.of(), List.of(), Map.of())))
                .getFirst();
    }

    /** All cases have the same number of peers. */
    public List<CaseRun> run(List<TestCase> batch) {
        return withPeers(batch, simulate(batch.stream().map(TestCase::setup).toList()));
    }

    /** Simulates only the systems that the cases are compared with. The trace of each case has only its inputs. */
    List<CaseRun> runPeers(List<TestCase> batch) {
        return withPeers(batch, batch.stream().map(one -> inputsOf(one.setup())).toList());
    }

    private static Response inputsOf(TestCase.Setup setup) {
        Trace inputs = setup.inputs();
        return new Response(inputs, inputs, unusable(setup, inputs));
    }

    private static Outcome.@Nullable Aborted unusable(TestCase.Setup setup, Trace inputs) {
        return InputSignals.unusable(setup.simulator().ports(), inputs)
                .map(why -> new Outcome.Aborted(why, Outcome.Cause.FAILED))
                .orElse(null);
    }

    /** A wait whose condition is NaN makes the drives after it NaN, and is then the cause. */
    private static Outcome.@Nullable Aborted unusable(TestCase.Setup setup, SequenceAgent sequence, Trace run) {
        return InputSignals.unusable(setup.simulator().ports(), run)
                .map(why -> new Outcome.Aborted(sequence.undefinedWait(run).orElse(why), Outcome.Cause.FAILED))
                .orElse(null);
    }

    private List<CaseRun> withPeers(List<TestCase> batch, List<Response> own) {
        var runs = new ArrayList<CaseRun>();
        for (Response response : own) {
            runs.add(new CaseRun(batch.get(runs.size()), response.trace(), response.all(), response.failure()));
        }
        for (int index = 0; index < batch.getFirst().peers().size(); index++) {
            int place = index;
            List<TestCase.Peer> peers =
                    batch.stream().map(one -> one.peers().get(place)).toList();
            List<Response> responses =
                    simulate(peers.stream().map(TestCase.Peer::setup).toList());
            for (int one = 0; one < runs.size(); one++) {
                runs.set(one, joined(runs.get(one), peers.get(one), responses.get(one)));
            }
        }
        return runs;
    }

    private static CaseRun joined(CaseRun run, TestCase.Peer peer, Response response) {
        if (run.failure() != null) {
            return run;
        }
        return response.failure() != null
                ? new CaseRun(
                        run.testCase(),
                        run.trace(),
                        run.trace(),
                        new Outcome.Aborted(
                                "in " + peer.name() + ", " + response.failure().message(),
                                response.failure().cause()))
                : new CaseRun(
                        run.testCase(),
                        run.trace(),
                        run.withPeers()
                                .with(peer.asBaseline(
                                        response.trace(), run.trace().grid())),
                        null);
    }

    private List<Response> simulate(List<TestCase.Setup> setups) {
        var responses = new ArrayList<Response>();
        var waiting = new LinkedHashMap<Simulator, List<Integer>>();
        for (TestCase.Setup setup : setups) {
            Response inputs = inputsOf(setup);
            if (inputs.failure() == null) {
                waiting.computeIfAbsent(setup.simulator(), _ -> new ArrayList<>())
                        .add(responses.size());
            }
            responses.add(inputs);
        }
        waiting.forEach((simulator, indices) -> {
            Iterator<Outcome> outcomes = simulator
                    .simulate(indices.stream()
                            .map(index -> new Stimulus(
                                    responses.get(index).trace(),
                                    setups.get(index).parameters(),
                                    setups.get(index).sequence(),
                                    Map.of()))
                            .toList())
                    .iterator();
            for (int index : indices) {
                responses.set(
                        index, response(setups.get(index), responses.get(index).trace(), outcomes.next()));
            }
            simulations += indices.size();
            simulator.caveat().ifPresent(caveats::add);
        });
        return responses;
    }

    private static Response response(TestCase.Setup setup, Trace inputs, Outcome outcome) {
        SequenceAgent sequence = setup.sequence();
        return switch (outcome) {
            case Outcome.Completed(Trace outputs) -> {
                Trace run = inputs.with(outputs);
                Trace all = run.with(setup.reactions(inputs, outputs));
                yield new Response(
                        all.select(run.names()), all, sequence == null ? null : unusable(setup, sequence, all));
            }
            case Outcome.Aborted aborted -> {
                Trace known = sequence == null ? inputs : inputs.with(sequence.beforeFirstWait(inputs));
                yield new Response(known, known, aborted);
            }
        };
    }

    long simulations() {
        return simulations;
    }

    /** What the simulators had to say about their systems. */
    public Set<String> caveats() {
        return caveats;
    }
}
