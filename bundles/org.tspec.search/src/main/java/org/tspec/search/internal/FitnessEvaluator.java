package org.tspec.search.internal;

import static org.tspec.search.SearchOptions.PAPER;
import static org.tspec.search.internal.ChannelArithmetic.peak;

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
final class FitnessEvaluator {
    /** The traces of one batch, and those of initial tests that no program of the population uses, stay under this. */
    private static final long MEMORY_BUDGET = 512L << 20;

    /** A simulation's traces exist about this often at once: as deviation, stimulus, outcome and response. */
    private static final int COPIES = 4;

    /** A kill loses one batch at most. */
    private static final int LARGEST_BATCH = 128;

    private final SearchContext context;
    private final OperatingPointSimulator simulator;
    private final Journal journal;
    private final ForkJoinPool threads;
    private final ResponseCache responses;
    private int batchNumber;
    private boolean replaying;

    FitnessEvaluator(SearchContext context, Journal journal, ForkJoinPool threads) {
        this.context = context;
        this.journal = journal;
        this.threads = threads;
        simulator = context.simulator();
        responses = new ResponseCache(context);
    }

    /**
     * Evaluates programs, in their order and as far as the budget goes.
     *
     * @param parents a copy of one of these, or of another program, is not simulated again
     * @param isNew is told the fingerprint of each test, and says whether to simulate it
     * @param listener is told of each test that is measured
     */
    List<Candidate> evaluate(
            List<Program> programs,
            List<? extends Candidate> parents,
            Predicate<Long> isNew,
            Consumer<Candidate.Measured> listener) {
        var known = new HashMap<Program, Candidate>();
        parents.forEach(candidate -> known.put(candidate.program(), candidate));
        responses.forgetUnused(Stream.concat(programs.stream(), known.keySet().stream()), MEMORY_BUDGET);
        List<Program> fresh = affordable(programs.stream()
                .distinct()
                .filter(program -> !known.containsKey(program))
                .toList());
        batches(fresh.stream().flatMap(Program::leaves).distinct().filter(leaf -> !responses.isKnown(leaf)))
                .forEach(this::evaluateInitial);
        for (List<Program> batch : batches(fresh.stream().filter(responses::canDerive))) {
            for (Candidate.Measured test : evaluateFollowUps(batch, isNew)) {
                known.put(test.program(), test);
                listener.accept(test);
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
            if (chosen.size() + leaves.size() + needed.size()
                    < simulator.budget().allowance()) {
                chosen.add(program);
                leaves.addAll(needed);
            }
        }
        return chosen;
    }

    private <T> List<List<T>> batches(Stream<T> items) {
        int size = Math.clamp(MEMORY_BUDGET / (2 * COPIES * simulator.bytesPerSimulation()), 16, LARGEST_BATCH);
        return items.gather(Gatherers.windowFixed(size)).toList();
    }

    /** The records of a batch: from the journal if it has them, or else by {@code work}. */
    private List<EvaluationRecord> journalled(List<? extends Program> batch, Supplier<List<EvaluationRecord>> work) {
        String key = "batch " + batchNumber++ + " " + batch.toString().hashCode();
        Optional<List<EvaluationRecord>> earlier = journal.recall(key)
                .map(texts -> texts.stream().map(EvaluationRecord::parse).toList())
                .filter(evaluations -> evaluations.stream().noneMatch(this::lacksTracking));
        replaying = earlier.isPresent();
        List<EvaluationRecord> evaluations = earlier.orElseGet(work);
        if (!replaying) {
            journal.note(key, evaluations.stream().map(EvaluationRecord::text).toList());
        }
        simulator.budget().charge((int)
                evaluations.stream().filter(EvaluationRecord::wasSimulated).count());
        return evaluations;
    }

    /** A journal of 0.1.0 does not say how a test above the threshold tracked, so its batch is simulated again. */
    private boolean lacksTracking(EvaluationRecord evaluation) {
        return context.exceedsThreshold(evaluation.controlError()) && evaluation.tracking() == Tracking.KEPT;
    }

    /** The inputs and responses of those initial tests that run through, in their order. */
    Map<Program.Initial, FollowUp> responsesTo(List<Program.Initial> tests) {
        batches(tests.stream().filter(test -> !responses.isKnown(test))).forEach(this::evaluateInitial);
        responses.restore(tests.stream()
                .<Program>map(test -> test)
                .filter(responses::canDerive)
                .toList());
        var known = new LinkedHashMap<Program.Initial, FollowUp>();
        tests.forEach(test -> responses.followUp(test).ifPresent(response -> known.put(test, response)));
        return known;
    }

    private void evaluateInitial(List<Program.Initial> batch) {
        List<EvaluationRecord> evaluations = journalled(
                batch,
                () -> responses.simulate(batch).stream()
                        .map(response -> response instanceof Response.Unusable(String message)
                                ? EvaluationRecord.crashed(0, message)
                                : EvaluationRecord.of(EvaluationRecord.Kind.MEASURED))
                        .toList());
        for (int index = 0; index < batch.size(); index++) {
            responses.mark(batch.get(index), evaluations.get(index).kind() == EvaluationRecord.Kind.MEASURED);
            context.log().record(batch.get(index), evaluations.get(index), simulator);
        }
    }

    private List<Candidate.Measured> evaluateFollowUps(List<Program> batch, Predicate<Long> isNew) {
        var simulated = new ConcurrentHashMap<Program, Candidate.Measured>();
        List<EvaluationRecord> evaluations = journalled(batch, () -> simulate(batch, isNew, simulated));
        var measured = new ArrayList<Integer>();
        for (int index = 0; index < batch.size(); index++) {
            EvaluationRecord evaluation = evaluations.get(index);
            context.log().record(batch.get(index), evaluation, simulator);
            if (replaying && evaluation.wasSimulated()) {
                var _ = isNew.test(evaluation.fingerprint());
            }
            if (evaluation.kind() == EvaluationRecord.Kind.MEASURED) {
                measured.add(index);
            }
        }
        return inParallel(measured, index -> {
            Program program = batch.get(index);
            return Objects.requireNonNullElseGet(
                    simulated.get(program),
                    () -> candidate(program, evaluations.get(index), FollowUp.inputOf(program, simulator)));
        });
    }

    /** A program that is ready to be simulated, or else the record of why it is not. */
    private record PreparedTest(
            Program program,
            EvaluationRecord evaluation,
            @Nullable FollowUp followUp) {
        double[][] input() {
            return Objects.requireNonNull(followUp).input();
        }
    }

    private List<EvaluationRecord> simulate(
            List<Program> batch, Predicate<Long> isNew, Map<Program, Candidate.Measured> measured) {
        responses.restore(batch);
        var evaluations = new ConcurrentHashMap<Program, EvaluationRecord>();
        var due = new ArrayList<PreparedTest>();
        for (PreparedTest prepared : inParallel(batch, this::prepare)) {
            if (prepared.followUp() == null) {
                evaluations.put(prepared.program(), prepared.evaluation());
            } else if (isNew.test(prepared.evaluation().fingerprint())) {
                due.add(prepared);
            }
        }
        run(
                due,
                (prepared, response) -> evaluations.put(
                        prepared.program(),
                        switch (response) {
                            case Response.Unusable(String message) ->
                                EvaluationRecord.crashed(prepared.evaluation().fingerprint(), message);
                            case Response.Usable(Trace outputs) -> {
                                TestTraces traces = traces(prepared, outputs);
                                EvaluationRecord evaluation = measure(prepared, traces);
                                Candidate.Measured test = candidate(prepared.program(), evaluation, prepared.input());
                                test.tracesHolder().set(traces);
                                measured.put(prepared.program(), test);
                                yield evaluation;
                            }
                        }));
        return batch.stream()
                .map(program -> evaluations.getOrDefault(program, EvaluationRecord.of(EvaluationRecord.Kind.TRIED)))
                .toList();
    }

    /** {@code receiver} is called on several threads. */
    private void run(List<PreparedTest> tests, BiConsumer<PreparedTest, Response> receiver) {
        List<Response> simulated =
                simulator.run(tests.stream().map(PreparedTest::input).toList());
        threads.submit(() -> IntStream.range(0, tests.size())
                        .parallel()
                        .forEach(index -> receiver.accept(tests.get(index), simulated.get(index))))
                .join();
    }

    private PreparedTest prepare(Program program) {
        FollowUp followUp = responses.followUp(program).orElse(null);
        if (followUp == null) {
            return new PreparedTest(program, EvaluationRecord.of(EvaluationRecord.Kind.UNDERIVABLE), null);
        }
        if (!simulator.isInRange(followUp.input())) {
            return new PreparedTest(program, EvaluationRecord.of(EvaluationRecord.Kind.OUT_OF_RANGE), null);
        }
        if (!Double.isFinite(peak(followUp.expected()))) {
            return new PreparedTest(program, EvaluationRecord.of(EvaluationRecord.Kind.UNDEFINED), null);
        }
        if (context.blowsUpRounding(followUp.gain()) || (!context.config().isOn(PAPER) && isFarFetched(followUp))) {
            return new PreparedTest(program, EvaluationRecord.of(EvaluationRecord.Kind.FAR_FETCHED), null);
        }
        double grain = 1e-3 * simulator.negligible();
        long fingerprint = 31 * ChannelArithmetic.fingerprint(followUp.input(), grain)
                + ChannelArithmetic.fingerprint(followUp.expected(), grain);
        return new PreparedTest(
                program, new EvaluationRecord(EvaluationRecord.Kind.MEASURED, fingerprint, 0, 0, ""), followUp);
    }

    /**
     * Scaling what is already scaled gets round the cap on headroom. A search soon learns to blow up a slight nonlinearity in an
     * initial test that way, until the expected output is itself a trivial failure and any system misses it.
     */
    private boolean isFarFetched(FollowUp followUp) {
        return followUp.expectsOutputWithoutInput()
                || (simulator.isPastCap(followUp.gain())
                        && context.exceedsThreshold(Distance.between(
                                simulator.tracking(context.outputs(followUp.expected())),
                                simulator.references(followUp.input()))));
    }

    private TestTraces traces(PreparedTest prepared, Trace outputs) {
        return new TestTraces(
                outputs,
                context.outputs(Objects.requireNonNull(prepared.followUp()).expected()));
    }

    private EvaluationRecord measure(PreparedTest prepared, TestTraces traces) {
        double[][] actual = simulator.tracking(traces.outputs());
        double controlError = Distance.between(actual, simulator.references(prepared.input()));
        return EvaluationRecord.measured(
                prepared.evaluation().fingerprint(),
                Distance.between(actual, simulator.tracking(traces.expected())),
                controlError,
                Tracking.of(prepared.input(), traces, controlError, simulator, context::exceedsThreshold));
    }

    private Candidate.Measured candidate(Program program, EvaluationRecord evaluation, double[][] input) {
        return new Candidate.Measured(
                program,
                context.fitness(evaluation.falsification(), evaluation.controlError()),
                evaluation.falsification(),
                evaluation.controlError(),
                evaluation.tracking(),
                new InputDeviation(input),
                new AtomicReference<>());
    }

    /** Whether the latest batch came from the journal. */
    boolean isReplaying() {
        return replaying;
    }

    /** Simulates again, outside the budget, the tests that only the journal knew. */
    void restore(List<Candidate.Measured> tests) {
        Map<Program, List<Candidate.Measured>> withoutTraces = tests.stream()
                .filter(test -> test.traces().isEmpty())
                .collect(Collectors.groupingBy(Candidate::program, LinkedHashMap::new, Collectors.toList()));
        for (List<Program> batch : batches(withoutTraces.keySet().stream())) {
            responses.restore(batch);
            run(
                    inParallel(batch, this::prepare).stream()
                            .filter(prepared -> prepared.followUp() != null)
                            .toList(),
                    (prepared, response) -> {
                        if (response instanceof Response.Usable(Trace outputs)) {
                            Objects.requireNonNull(withoutTraces.get(prepared.program()))
                                    .forEach(test -> test.tracesHolder().set(traces(prepared, outputs)));
                        }
                    });
        }
    }

    private <T, R> List<R> inParallel(List<T> items, Function<T, R> work) {
        return threads.submit(() -> items.parallelStream().map(work).toList()).join();
    }
}
