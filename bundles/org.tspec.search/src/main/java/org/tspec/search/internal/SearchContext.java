package org.tspec.search.internal;

import static org.tspec.search.SearchOptions.ERROR_THRESHOLD;
import static org.tspec.search.SearchOptions.PENALTY_BASE;
import static org.tspec.search.SearchOptions.PENALTY_RATE;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.tspec.core.trace.Trace;
import org.tspec.search.DeviationFilter;
import org.tspec.search.MetamorphicRelation;
import org.tspec.search.SearchConfiguration;

/**
 * What the stages of a search share, once its probe runs are over.
 *
 * @param config with the settings that the probe runs have derived
 * @param rest the response to the operating point alone. It is a trace, not a constant: a system that has not settled
 *     when its warm-up ends would otherwise have its transient scaled and shifted into a false finding
 * @param derived the derived settings as a {@code with} statement, which gives the same search; null if all were given
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
record SearchContext(
        SearchConfiguration config,
        List<MetamorphicRelation> relations,
        DeviationFilter deviationFilter,
        OperatingPointSimulator simulator,
        SearchLog log,
        ProbeRuns probes,
        double[][] rest,
        @Nullable String derived) {
    SimulationBudget budget() {
        return simulator.budget();
    }

    /** The tracking outputs as deviations from the operating point. */
    double[][] deviation(double[][] tracking) {
        return ChannelArithmetic.plus(tracking, -1, rest);
    }

    /** A test's input, with what the system really gave. */
    FollowUp response(TestTraces traces) {
        return FollowUp.given(traces.input(), deviation(traces.actual()));
    }

    boolean exceedsThreshold(double controlError) {
        return !(controlError <= config.number(ERROR_THRESHOLD));
    }

    /** A measured test, as yet without its traces. It takes over {@code input}, whose arrays are the pool's. */
    Candidate.Measured candidate(Program program, TestMeasures test, double[][] input) {
        return new Candidate.Measured(
                program,
                fitness(test.falsification(), test.controlError()),
                test.falsification(),
                test.controlError(),
                test.tracking(),
                new InputDeviation(input),
                () -> AppliedInput.of(input, simulator),
                new AtomicReference<>());
    }

    /** falsification / b^(c × (control error − threshold)), with the penalty's base b and rate c. It stays finite. */
    private double fitness(double falsification, double controlError) {
        double penalty = StrictMath.pow(
                config.number(PENALTY_BASE),
                config.number(PENALTY_RATE) * (controlError - config.number(ERROR_THRESHOLD)));
        // Outputs so large that their distance overflows are of no use for breeding.
        return falsification == 0 || !Double.isFinite(controlError) ? 0 : Math.min(falsification / penalty, 1e300);
    }

    /** A test's inputs, outputs and expected outputs, as they are saved. */
    Trace trace(TestTraces traces) {
        var columns = new LinkedHashMap<>(traces.outputs());
        for (int index = 0; index < traces.expected().length; index++) {
            columns.put(simulator.tracked().get(index).name() + ".expected", traces.expected()[index]);
        }
        columns.replaceAll((_, pooled) -> pooled.clone());
        Trace inputs = simulator.inputs(traces.input());
        return inputs.slice(simulator.warmupRows(), inputs.grid().rows()).with(new Trace(simulator.grid(), columns));
    }
}
