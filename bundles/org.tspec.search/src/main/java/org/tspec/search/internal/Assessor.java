package org.tspec.search.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import org.tspec.core.trace.Trace;
import org.tspec.search.SearchSettings;

/** Simulates programs and measures them by equations 1, 3 and 4 of the paper. */
public final class Assessor {
    /** The traces of one batch, and the responses to initial tests that no living program uses, stay under this. */
    private static final long MEMORY_BUDGET = 256L << 20;

    /** A simulation's traces exist about this often at once: as deviation, stimulus, outcome and response. */
    private static final int COPIES = 4;

    private final Bench bench;
    private final SearchSettings settings;
    private final Logbook logbook;
    private final ForkJoinPool threads;

    /**
     * The response to the operating point alone. It is a trace, not a constant: a system that has not settled when its
     * warm-up ends would otherwise have its transient scaled and shifted into a false finding.
     */
    private final double[][] rest;

    /** The output deviation of each initial test; empty if its simulation was unusable. */
    private final Map<Program.Initial, Optional<double[][]>> responses = new HashMap<>();

    public Assessor(Bench bench, SearchSettings settings, Response.Usable rest, Logbook logbook, ForkJoinPool threads) {
        this.bench = bench;
        this.settings = settings;
        this.rest = bench.tracking(rest.outputs());
        this.logbook = logbook;
        this.threads = threads;
        logbook.setRest(this.rest);
    }

    /** Assesses programs, in their order. A copy of a {@code living} candidate or of another is not simulated again. */
    public List<Candidate> assess(List<Program> programs, List<Candidate> living) {
        var known = new HashMap<Program, Candidate>();
        living.forEach(candidate -> known.put(candidate.program(), candidate));
        forgetUnused(Stream.concat(programs.stream(), known.keySet().stream()));
        List<Program> fresh = programs.stream()
                .distinct()
                .filter(program -> !known.containsKey(program))
                .toList();
        batches(fresh.stream().flatMap(Program::leaves).distinct().filter(leaf -> !responses.containsKey(leaf)))
                .forEach(this::simulateInitial);
        batches(fresh.stream()).forEach(batch -> simulateFollowUps(batch, known));
        return programs.stream()
                .map(program -> known.getOrDefault(program, new Candidate.Rejected(program)))
                .toList();
    }

    private void forgetUnused(Stream<Program> inUse) {
        if ((long) responses.size() * rest.length * bench.grid().rows() * Double.BYTES > MEMORY_BUDGET) {
            responses.keySet().retainAll(inUse.flatMap(Program::leaves).collect(Collectors.toSet()));
        }
    }

    private <T> List<List<T>> batches(Stream<T> items) {
        int size = Math.clamp(MEMORY_BUDGET / (COPIES * bench.bytesPerSimulation()), 16, 4096);
        return items.gather(Gatherers.windowFixed(size)).toList();
    }

    private void simulateInitial(List<Program.Initial> batch) {
        List<double[][]> inputs = inParallel(batch, initial -> FollowUp.inputOf(initial, bench));
        List<Response> simulated = bench.simulate(inputs);
        for (int index = 0; index < batch.size(); index++) {
            responses.put(
                    batch.get(index),
                    usable(simulated.get(index), batch.get(index), inputs.get(index))
                            .map(outputs -> offset(bench.tracking(outputs), rest, -1)));
        }
    }

    private record Trial(Program program, FollowUp followUp) {}

    private void simulateFollowUps(List<Program> batch, Map<Program, Candidate> assessed) {
        List<Program> derivable = batch.stream()
                .filter(program ->
                        program.leaves().allMatch(leaf -> response(leaf).isPresent()))
                .toList();
        List<Trial> inRange = inParallel(derivable, this::trial).stream()
                .flatMap(Optional::stream)
                .toList();
        logbook.countOutOfRange(derivable.size() - inRange.size());
        var trials = new ArrayList<Trial>();
        for (Trial trial : inRange) {
            if (Arrays.stream(trial.followUp().expected()).allMatch(channel -> Double.isFinite(Bench.peak(channel)))) {
                trials.add(trial);
            } else {
                logbook.recordUndefined(trial.program());
            }
        }
        List<Response> simulated = bench.simulate(
                trials.stream().map(trial -> trial.followUp().input()).toList());
        for (int index = 0; index < trials.size(); index++) {
            Trial trial = trials.get(index);
            usable(simulated.get(index), trial.program(), trial.followUp().input())
                    .ifPresent(outputs -> {
                        Candidate.Measured measured = measure(trial, outputs);
                        logbook.record(measured);
                        assessed.put(trial.program(), measured);
                    });
        }
    }

    /** Empty if the input leaves its range. */
    private Optional<Trial> trial(Program program) {
        FollowUp followUp = FollowUp.of(program, bench, leaf -> response(leaf).orElseThrow());

        return bench.isInRange(followUp.input()) ? Optional.of(new Trial(program, followUp)) : Optional.empty();
    }

    private Optional<double[][]> response(Program.Initial initial) {
        return Objects.requireNonNull(responses.get(initial));
    }

    private Optional<Trace> usable(Response response, Program program, double[][] input) {
        return switch (response) {
            case Response.Usable(Trace outputs) -> Optional.of(outputs);
            case Response.Unusable(String message) -> {
                logbook.recordCrash(program, message, input);
                yield Optional.empty();
            }
        };
    }

    private Candidate.Measured measure(Trial trial, Trace outputs) {
        double[][] actual = bench.tracking(outputs);
        double falsification = Distance.between(actual, offset(trial.followUp().expected(), rest, 1));
        double controlError =
                Distance.between(actual, bench.references(trial.followUp().input()));
        // Outputs so large that their distance overflows are as trivial a failure as there is.
        double fitness = Double.isFinite(controlError) ? settings.fitness(falsification, controlError) : 0;
        return new Candidate.Measured(trial.program(), fitness, falsification, controlError, trial.followUp(), outputs);
    }

    /** {@code values + sign × base}. */
    static double[][] offset(double[][] values, double[][] base, int sign) {
        double[][] result = new double[values.length][values[0].length];
        for (int channel = 0; channel < values.length; channel++) {
            for (int row = 0; row < values[channel].length; row++) {
                result[channel][row] = values[channel][row] + sign * base[channel][row];
            }
        }
        return result;
    }

    private <T, R> List<R> inParallel(List<T> items, Function<T, R> work) {
        return threads.submit(() -> items.parallelStream().map(work).toList()).join();
    }
}
