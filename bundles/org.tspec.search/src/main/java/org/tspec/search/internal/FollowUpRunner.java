package org.tspec.search.internal;

import static org.tspec.core.trace.SampleMath.peak;
import static org.tspec.search.SearchOptions.PAPER;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ForkJoinPool;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.trace.Trace;
import org.tspec.search.DeviationFilter;

/** Derives follow-up tests from the responses to their initial tests, simulates them, and measures each as it arrives. */
final class FollowUpRunner {
    /** By how many units in the last place the outputs of a linear system may be off. */
    private static final int ROUNDING_ULPS = 64;

    private final SearchContext context;
    private final OperatingPointSimulator simulator;
    private final ColumnPool pool;
    private final ResponseCache responses;
    private final ProgramDeriver deriver;
    private final ForkJoinPool threads;
    private final double rounding;

    /**
     * What has become of a program.
     *
     * @param due its input and expected output in arrays of the pool, while it is yet to be simulated. The output is
     *     absolute, and no deviation
     * @param test null unless it was measured
     */
    record Trial(EvaluationRecord evaluation, @Nullable FollowUp due, Candidate.@Nullable Measured test) {
        private Trial(EvaluationRecord.Kind reason) {
            this(EvaluationRecord.of(reason), null, null);
        }
    }

    /** {@code threads} derive a batch, as what a program amounts to decides whether it is simulated at all. */
    FollowUpRunner(SearchContext context, ResponseCache responses, ForkJoinPool threads) {
        this.context = context;
        this.responses = responses;
        this.threads = threads;
        simulator = context.simulator();
        pool = simulator.pool();
        deriver = new ProgramDeriver(simulator, responses::response);
        double reach = simulator.channels().stream()
                .mapToDouble(channel -> channel.range().halfWidth())
                .max()
                .orElseThrow();
        rounding = ROUNDING_ULPS * Math.ulp(peak(context.rest()) + reach);
    }

    /** {@code isNew} is told the fingerprint of each test in turn, and says whether to simulate it. */
    List<Trial> run(List<Program> batch, Predicate<Long> isNew) {
        responses.restore(batch);
        deriver.prepareFor(batch);
        var trials = new ArrayList<>(inParallel(batch, this::prepare));
        var places = new ArrayList<Integer>();
        for (int place = 0; place < trials.size(); place++) {
            Trial trial = trials.get(place);
            if (trial.due() != null && isNew.test(trial.evaluation().fingerprint())) {
                places.add(place);
            } else if (trial.due() != null) {
                trial.due().release(pool);
                trials.set(place, new Trial(EvaluationRecord.Kind.TRIED));
            }
        }
        List<Trial> simulated = simulator.run(
                places,
                place -> Objects.requireNonNull(trials.get(place).due()).input(),
                (place, outcome) -> measure(batch.get(place), trials.get(place), outcome));
        for (int index = 0; index < places.size(); index++) {
            Trial prepared = trials.set(places.get(index), simulated.get(index));
            if (simulated.get(index).test() == null) {
                Objects.requireNonNull(prepared.due()).release(pool);
            }
        }
        return trials;
    }

    private Trial prepare(Program program) {
        if (!responses.hasResponses(program)) {
            return new Trial(EvaluationRecord.Kind.UNDERIVABLE);
        }
        FollowUp followUp = deriver.derive(program);
        if (!simulator.isInRange(followUp.input())) {
            return new Trial(EvaluationRecord.Kind.OUT_OF_RANGE);
        }
        if (!Double.isFinite(peak(followUp.expected()))) {
            return new Trial(EvaluationRecord.Kind.UNDEFINED);
        }
        FollowUp due = followUp.copy(pool);
        ChannelArithmetic.addTo(due.expected(), 1, context.rest());
        if (blowsUpRounding(due.gain()) || (!context.config().isOn(PAPER) && isFarFetched(due))) {
            due.release(pool);
            return new Trial(EvaluationRecord.Kind.FAR_FETCHED);
        }
        double grain = 1e-3 * simulator.negligible();
        long fingerprint = 31 * ChannelArithmetic.fingerprint(followUp.input(), grain)
                + ChannelArithmetic.fingerprint(followUp.expected(), grain);
        return new Trial(new EvaluationRecord(EvaluationRecord.Kind.MEASURED, fingerprint, 0, 0, ""), due, null);
    }

    /** Whether a gain makes so much of the rounding errors in the initial tests that a linear system would fail. */
    private boolean blowsUpRounding(double gain) {
        return simulator.isPastCap(gain) && gain * rounding > simulator.negligible();
    }

    /**
     * Scaling what is already scaled gets round the cap on headroom. A search soon learns to blow up a slight nonlinearity in an
     * initial test that way, until the expected output is itself a trivial failure and any system misses it.
     */
    private boolean isFarFetched(FollowUp due) {
        if (due.expectsOutputWithoutInput() || !simulator.isPastCap(due.gain())) {
            return due.expectsOutputWithoutInput();
        }
        double[][] references = simulator.references(due.input());
        double error = Distance.between(due.expected(), references);
        pool.release(references);
        return context.exceedsThreshold(error);
    }

    private Trial measure(Program program, Trial prepared, Outcome outcome) {
        long fingerprint = prepared.evaluation().fingerprint();
        FollowUp due = Objects.requireNonNull(prepared.due());
        return switch (outcome) {
            case Outcome.Aborted aborted ->
                new Trial(EvaluationRecord.crashed(fingerprint, aborted.message()), null, null);
            case Outcome.Completed(Trace outputs) -> {
                TestTraces traces = explained(simulator.traces(due.input(), due.expected(), outputs));
                TestMeasures measures = TestMeasures.of(traces, simulator, context::exceedsThreshold);
                Candidate.Measured test = context.candidate(program, measures, due.input());
                test.tracesHolder().set(traces);
                yield new Trial(EvaluationRecord.measured(fingerprint, measures), null, test);
            }
        };
    }

    private TestTraces explained(TestTraces traces) {
        if (context.deviationFilter().equals(DeviationFilter.NONE)) {
            return traces;
        }
        double[][] references = simulator.references(traces.input());
        double[][] expected = context.deviationFilter().explained(references, traces.expected(), traces.actual());
        pool.release(references);
        return new TestTraces(traces.input(), expected, traces.actual(), traces.outputs());
    }

    /** Applies a function to the input of each program, on several threads. It must not keep the arrays. */
    <R> List<R> mapInputs(List<Program> programs, BiFunction<Program, double[][], R> function) {
        // So that the two derivers together take no more memory than one.
        deriver.keepOnly(Set.of());
        var inputs = new ProgramDeriver(simulator, responses::input);
        inputs.prepareFor(programs);
        List<R> results = inParallel(
                programs,
                program -> function.apply(program, inputs.derive(program).input()));
        inputs.keepOnly(Set.of());
        return results;
    }

    private <R> List<R> inParallel(List<Program> programs, Function<Program, R> work) {
        return threads.submit(() -> programs.parallelStream().map(work).toList())
                .join();
    }
}
