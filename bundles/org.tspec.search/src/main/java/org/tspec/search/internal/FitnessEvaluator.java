package org.tspec.search.internal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tspec.core.job.Journal;
import org.tspec.core.trace.Trace;

/**
 * Simulates programs and measures them by equations 1, 3 and 4 of the paper. Each batch goes through the journal, so a
 * resumed search comes to where it was, with the same counts, without simulating.
 */
public final class FitnessEvaluator {
    /** The traces of one batch, and those of initial tests that no living program uses, stay under this. */
    private static final long MEMORY_BUDGET = 512L << 20;

    /** A simulation's traces exist about this often at once: as deviation, stimulus, outcome and response. */
    private static final int COPIES = 4;

    /** A kill loses one batch at most. */
    private static final int LARGEST_BATCH = 128;

    private final ProbedSettings tuning;
    private final OperatingPointSimulator bench;
    private final SearchLog logbook;
    private final Journal journal;
    private final ForkJoinPool threads;
    private final ResponseCache responses;
    private final boolean wary;
    private int batchNumber;
    private boolean replaying;

    /** If {@code wary}, it leaves out programs that expect what is far-fetched. */
    public FitnessEvaluator(
            ProbedSettings tuning, SearchLog logbook, Journal journal, ForkJoinPool threads, boolean wary) {
        this.wary = wary;
        this.tuning = tuning;
        this.logbook = logbook;
        this.journal = journal;
        this.threads = threads;
        bench = tuning.bench();
        responses = new ResponseCache(tuning);
    }

    /**
     * Assesses programs, in their order and as far as the budget goes.
     *
     * @param living a copy of one of these, or of another program, is not simulated again
     * @param isNew is told the fingerprint of each test, and says whether to simulate it
     * @param witness is told of each test that is measured
     */
    List<Candidate> assess(
            List<Program> programs,
            List<? extends Candidate> living,
            Predicate<Long> isNew,
            Consumer<Candidate.Measured> witness) {
        var known = new HashMap<Program, Candidate>();
        living.forEach(candidate -> known.put(candidate.program(), candidate));
        responses.forgetUnused(Stream.concat(programs.stream(), known.keySet().stream()), MEMORY_BUDGET);
        List<Program> fresh = affordable(programs.stream()
                .distinct()
                .filter(program -> !known.containsKey(program))
                .toList());
        batches(fresh.stream().flatMap(Program::leaves).distinct().filter(leaf -> !responses.isKnown(leaf)))
                .forEach(this::assessInitial);
        for (List<Program> batch : batches(fresh.stream().filter(responses::canDerive))) {
            for (Candidate.Measured test : assessFollowUps(batch, isNew)) {
                known.put(test.program(), test);
                witness.accept(test);
            }
        }
        return programs.stream()
                .map(program -> known.getOrDefault(program, new Candidate.Rejected(program)))
                .toList();
    }

    private List<Program> affordable(List<Program> programs) {
        var chosen = new ArrayList<Program>();
        var leaves = new HashSet<Program.Initial>();
        for (Program program : programs) {
            List<Program.Initial> needed = program.leaves()
                    .distinct()
                    .filter(leaf -> !responses.isKnown(leaf) && !leaves.contains(leaf))
                    .toList();
            if (chosen.size() + leaves.size() + needed.size() < bench.meter().allowance()) {
                chosen.add(program);
                leaves.addAll(needed);
            }
        }
        return chosen;
    }

    private <T> List<List<T>> batches(Stream<T> items) {
        int size = Math.clamp(MEMORY_BUDGET / (2 * COPIES * bench.bytesPerSimulation()), 16, LARGEST_BATCH);
        return items.gather(Gatherers.windowFixed(size)).toList();
    }

    /** The fates of a batch: from the journal if it has them, or else by {@code work}. */
    private List<EvaluationRecord> journalled(List<? extends Program> batch, Supplier<List<EvaluationRecord>> work) {
        String key = "batch " + batchNumber++ + " " + batch.toString().hashCode();
        Optional<List<EvaluationRecord>> earlier = journal.recall(key)
                .map(texts -> texts.stream().map(EvaluationRecord::parse).toList())
                .filter(fates -> fates.stream().noneMatch(this::lacksTracking));
        replaying = earlier.isPresent();
        List<EvaluationRecord> fates = earlier.orElseGet(work);
        if (!replaying) {
            journal.note(key, fates.stream().map(EvaluationRecord::text).toList());
        }
        bench.meter().charge((int)
                fates.stream().filter(EvaluationRecord::wasSimulated).count());
        return fates;
    }

    /** A journal of 0.1.0 does not say how a test above the threshold tracked, so its batch is simulated again. */
    private boolean lacksTracking(EvaluationRecord fate) {
        return tuning.exceedsThreshold(fate.controlError()) && fate.tracking() == Tracking.KEPT;
    }

    /** The inputs and responses of those initial tests that run through, in their order. */
    Map<Program.Initial, FollowUp> responsesTo(List<Program.Initial> tests) {
        batches(tests.stream().filter(test -> !responses.isKnown(test))).forEach(this::assessInitial);
        responses.restore(tests.stream()
                .<Program>map(test -> test)
                .filter(responses::canDerive)
                .toList());
        var known = new LinkedHashMap<Program.Initial, FollowUp>();
        tests.forEach(test -> responses.followUp(test).ifPresent(response -> known.put(test, response)));
        return known;
    }

    private void assessInitial(List<Program.Initial> batch) {
        List<EvaluationRecord> fates = journalled(
                batch,
                () -> responses.simulate(batch).stream()
                        .map(response -> response instanceof Response.Unusable(String message)
                                ? EvaluationRecord.crashed(0, message)
                                : EvaluationRecord.of(EvaluationRecord.Kind.MEASURED))
                        .toList());
        for (int index = 0; index < batch.size(); index++) {
            responses.mark(batch.get(index), fates.get(index).kind() == EvaluationRecord.Kind.MEASURED);
            logbook.record(batch.get(index), fates.get(index), bench);
        }
    }

    private List<Candidate.Measured> assessFollowUps(List<Program> batch, Predicate<Long> isNew) {
        var simulated = new ConcurrentHashMap<Program, Candidate.Measured>();
        List<EvaluationRecord> fates = journalled(batch, () -> simulate(batch, isNew, simulated));
        var measured = new ArrayList<Integer>();
        for (int index = 0; index < batch.size(); index++) {
            EvaluationRecord fate = fates.get(index);
            logbook.record(batch.get(index), fate, bench);
            if (replaying && fate.wasSimulated()) {
                var _ = isNew.test(fate.fingerprint());
            }
            if (fate.kind() == EvaluationRecord.Kind.MEASURED) {
                measured.add(index);
            }
        }
        return inParallel(measured, index -> {
            Program program = batch.get(index);
            return Objects.requireNonNullElseGet(
                    simulated.get(program),
                    () -> candidate(program, fates.get(index), FollowUp.inputOf(program, bench)));
        });
    }

    /** A program that is ready to be simulated, or else the fate that keeps it from that. */
    private record Trial(
            Program program,
            EvaluationRecord fate,
            @Nullable FollowUp followUp) {
        double[][] input() {
            return Objects.requireNonNull(followUp).input();
        }
    }

    private List<EvaluationRecord> simulate(
            List<Program> batch, Predicate<Long> isNew, Map<Program, Candidate.Measured> measured) {
        responses.restore(batch);
        var fates = new ConcurrentHashMap<Program, EvaluationRecord>();
        var due = new ArrayList<Trial>();
        for (Trial trial : inParallel(batch, this::trial)) {
            if (trial.followUp() == null) {
                fates.put(trial.program(), trial.fate());
            } else if (isNew.test(trial.fate().fingerprint())) {
                due.add(trial);
            }
        }
        run(
                due,
                (trial, response) -> fates.put(
                        trial.program(),
                        switch (response) {
                            case Response.Unusable(String message) ->
                                EvaluationRecord.crashed(trial.fate().fingerprint(), message);
                            case Response.Usable(Trace outputs) -> {
                                Candidate.Evidence evidence = evidence(trial, outputs);
                                EvaluationRecord fate = measure(trial, evidence);
                                Candidate.Measured test = candidate(trial.program(), fate, trial.input());
                                test.evidence().set(evidence);
                                measured.put(trial.program(), test);
                                yield fate;
                            }
                        }));
        return batch.stream()
                .map(program -> fates.getOrDefault(program, EvaluationRecord.of(EvaluationRecord.Kind.TRIED)))
                .toList();
    }

    /** {@code receiver} is called on several threads. */
    private void run(List<Trial> trials, BiConsumer<Trial, Response> receiver) {
        List<Response> simulated = bench.run(trials.stream().map(Trial::input).toList());
        threads.submit(() -> IntStream.range(0, trials.size())
                        .parallel()
                        .forEach(index -> receiver.accept(trials.get(index), simulated.get(index))))
                .join();
    }

    private Trial trial(Program program) {
        FollowUp followUp = responses.followUp(program).orElse(null);
        if (followUp == null) {
            return new Trial(program, EvaluationRecord.of(EvaluationRecord.Kind.UNDERIVABLE), null);
        }
        if (!bench.isInRange(followUp.input())) {
            return new Trial(program, EvaluationRecord.of(EvaluationRecord.Kind.OUT_OF_RANGE), null);
        }
        if (!Double.isFinite(OperatingPointSimulator.peak(followUp.expected()))) {
            return new Trial(program, EvaluationRecord.of(EvaluationRecord.Kind.UNDEFINED), null);
        }
        if (tuning.blowsUpRounding(followUp.gain()) || (wary && isFarFetched(followUp))) {
            return new Trial(program, EvaluationRecord.of(EvaluationRecord.Kind.FAR_FETCHED), null);
        }
        double grain = 1e-3 * bench.negligible();
        long fingerprint = 31 * ChannelArithmetic.fingerprint(followUp.input(), grain)
                + ChannelArithmetic.fingerprint(followUp.expected(), grain);
        return new Trial(
                program, new EvaluationRecord(EvaluationRecord.Kind.MEASURED, fingerprint, 0, 0, ""), followUp);
    }

    /**
     * Scaling what is already scaled gets round the cap on headroom. A search soon learns to blow up a slight bend in an
     * initial test that way, until the expected output is itself a trivial failure and any system misses it.
     */
    private boolean isFarFetched(FollowUp followUp) {
        return followUp.isHollow()
                || (bench.isPastCap(followUp.gain())
                        && tuning.exceedsThreshold(Distance.between(
                                bench.tracking(tuning.outputs(followUp.expected())),
                                bench.references(followUp.input()))));
    }

    private Candidate.Evidence evidence(Trial trial, Trace outputs) {
        return new Candidate.Evidence(
                outputs, tuning.outputs(Objects.requireNonNull(trial.followUp()).expected()));
    }

    private EvaluationRecord measure(Trial trial, Candidate.Evidence evidence) {
        double[][] actual = bench.tracking(evidence.outputs());
        double controlError = Distance.between(actual, bench.references(trial.input()));
        return EvaluationRecord.measured(
                trial.fate().fingerprint(),
                Distance.between(actual, bench.tracking(evidence.expected())),
                controlError,
                Tracking.of(trial.input(), evidence, controlError, tuning));
    }

    private Candidate.Measured candidate(Program program, EvaluationRecord fate, double[][] input) {
        // Outputs so large that their distance overflows are of no use for breeding.
        double fitness = Double.isFinite(fate.controlError())
                ? tuning.settings().fitness(fate.falsification(), fate.controlError())
                : 0;
        return new Candidate.Measured(
                program,
                fitness,
                fate.falsification(),
                fate.controlError(),
                fate.tracking(),
                new InputDeviation(input),
                new AtomicReference<>());
    }

    /** Whether the latest batch came from the journal. */
    boolean isReplaying() {
        return replaying;
    }

    /** Simulates again, free of charge, the tests that only the journal knew. */
    void restore(List<Candidate.Measured> tests) {
        Map<Program, List<Candidate.Measured>> bare = tests.stream()
                .filter(test -> test.traces().isEmpty())
                .collect(Collectors.groupingBy(Candidate::program, LinkedHashMap::new, Collectors.toList()));
        for (List<Program> batch : batches(bare.keySet().stream())) {
            responses.restore(batch);
            run(
                    inParallel(batch, this::trial).stream()
                            .filter(trial -> trial.followUp() != null)
                            .toList(),
                    (trial, response) -> {
                        if (response instanceof Response.Usable(Trace outputs)) {
                            Objects.requireNonNull(bare.get(trial.program()))
                                    .forEach(test -> test.evidence().set(evidence(trial, outputs)));
                        }
                    });
        }
    }

    private <T, R> List<R> inParallel(List<T> items, Function<T, R> work) {
        return threads.submit(() -> items.parallelStream().map(work).toList()).join();
    }
}
