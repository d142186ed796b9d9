package org.tspec.search.internal;

import static org.tspec.core.trace.SampleMath.peak;

import java.util.Arrays;
import org.tspec.core.result.Symptom;
import org.tspec.core.trace.SampleMath;

/** Names the symptom that a shrunk test shows, as far as that one run tells. An audit has an experiment for each. */
record SymptomClassifier(SearchContext context, Shrinker.Result shrunk) {
    /** An output does not answer if it moves by less than this share of what is expected. */
    private static final double NO_ANSWER = 0.15;

    Symptom symptom() {
        TestTraces traces = shrunk.test().traces().orElseThrow();
        int channel = shrunk.kind().channel();
        OperatingPointSimulator.Channel varied = context.simulator().channels().get(channel);
        double[] deviation = traces.deviation(channel);
        double answer = peak(context.deviation(traces.actual())[channel]);
        if (answer < NO_ANSWER * peak(context.deviation(traces.expected())[channel])
                && peak(traces.input()[channel]) < varied.amplitude()) {
            return Symptom.DEAD_ZONE;
        }
        return switch (shrunk.kind().mode()) {
            case RUNAWAY -> Symptom.RUNAWAY;
            case OSCILLATING -> Symptom.OSCILLATION;
            case LOST -> peak(deviation) > varied.range().halfWidth() / 3 ? Symptom.RUNAWAY : Symptom.OFFSET;
            case ABOVE -> departure(traces, varied, 1);
            case BELOW -> departure(traces, varied, -1);
        };
    }

    private Symptom departure(TestTraces traces, OperatingPointSimulator.Channel varied, int side) {
        if (shrunk.test()
                .program()
                .applications()
                .allMatch(part ->
                        part.relation().builtIn() && part.relation().name().equals("shift"))) {
            return Symptom.TIME_DEPENDENCE;
        }
        int channel = shrunk.kind().channel();
        double[] deviation = traces.deviation(channel);
        double worst = SampleMath.highest(side, deviation);
        int row = (int) Arrays.stream(deviation)
                .takeWhile(value -> side * value < worst)
                .count();
        double[] input = traces.input()[channel];
        double[] actual = traces.actual()[channel];
        double error = side * (actual[row] - varied.range().middle() - input[row]);
        if (peak(input) <= varied.amplitude() || error <= 0) {
            return Symptom.UNEXPLAINED;
        }
        // It is on the far side of its reference. Either it has not got there yet, or it has overshot.
        int arrival = row;
        while (arrival > 0 && side * (actual[arrival] - varied.range().middle() - input[row]) > 0) {
            arrival--;
        }
        if (arrival == 0 || input[arrival] != input[row]) {
            return Symptom.SATURATION;
        }
        boolean lagged = SampleMath.highest(-side, Arrays.copyOf(deviation, row)) > worst;
        return lagged && error > worst / 2 && error > 0.04 * peak(input) ? Symptom.WINDUP : Symptom.UNEXPLAINED;
    }
}
