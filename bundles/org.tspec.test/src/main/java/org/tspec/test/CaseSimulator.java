package org.tspec.test;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.simulation.Simulator;
import org.tspec.core.simulation.Stimulus;
import org.tspec.core.trace.Trace;

/** Simulates batches of cases, each on its own system and on those that it is compared with. */
final class CaseSimulator {
    private final Set<String> caveats = new LinkedHashSet<>();
    private long simulations;

    /**
     * A case after its simulations.
     *
     * @param trace of its own system; only the inputs if that was aborted
     * @param withPeers that trace with the signals of the other systems
     * @param failure why one of the simulations was not completed
     */
    record Trial(
            TestCase subject,
            Trace trace,
            Trace withPeers,
            @Nullable String failure) {}

    private record Response(Trace trace, @Nullable String failure) {}

    List<Trial> run(List<TestCase> batch) {
        return withPeers(batch, simulate(batch.stream().map(TestCase::setup).toList()));
    }

    /** As {@link PreparedCase#of}. */
    List<Optional<PreparedCase>> prepare(List<TestCase> batch) {
        return withPeers(batch, batch.stream().map(one -> inputsOf(one.setup())).toList()).stream()
                .map(trial -> Optional.of(new PreparedCase(trial.subject(), trial.trace(), trial.withPeers()))
                        .filter(_ -> trial.failure() == null))
                .toList();
    }

    private static Response inputsOf(TestCase.Setup setup) {
        Trace inputs = setup.inputs();
        return new Response(
                inputs, InputSignals.unusable(setup.simulator().ports(), inputs).orElse(null));
    }

    private List<Trial> withPeers(List<TestCase> batch, List<Response> own) {
        var trials = new ArrayList<Trial>();
        for (Response response : own) {
            trials.add(new Trial(batch.get(trials.size()), response.trace(), response.trace(), response.failure()));
        }
        for (int index = 0; index < batch.getFirst().peers().size(); index++) {
            int place = index;
            List<TestCase.Peer> peers =
                    batch.stream().map(one -> one.peers().get(place)).toList();
            List<Response> responses =
                    simulate(peers.stream().map(TestCase.Peer::setup).toList());
            for (int one = 0; one < trials.size(); one++) {
                trials.set(one, joined(trials.get(one), peers.get(one), responses.get(one)));
            }
        }
        return trials;
    }

    private static Trial joined(Trial trial, TestCase.Peer peer, Response response) {
        if (trial.failure() != null) {
            return trial;
        }
        return response.failure() != null
                ? new Trial(
                        trial.subject(), trial.trace(), trial.trace(), "in " + peer.name() + ", " + response.failure())
                : new Trial(
                        trial.subject(),
                        trial.trace(),
                        trial.withPeers()
                                .with(peer.asBaseline(
                                        response.trace(), trial.trace().grid())),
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
                                    setups.get(index).parameters()))
                            .toList())
                    .iterator();
            for (int index : indices) {
                Trace inputs = responses.get(index).trace();
                responses.set(
                        index,
                        switch (outcomes.next()) {
                            case Outcome.Completed(Trace outputs) -> new Response(inputs.with(outputs), null);
                            case Outcome.Aborted aborted -> new Response(inputs, aborted.message());
                        });
            }
            simulations += indices.size();
            simulator.caveat().ifPresent(caveats::add);
        });
        return responses;
    }

    long simulations() {
        return simulations;
    }

    /** What the simulators had to say about their systems. */
    Set<String> caveats() {
        return caveats;
    }
}
