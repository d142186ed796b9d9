package org.tspec.export.tester;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tspec.core.result.Verdict;
import org.tspec.core.trace.Trace;

/**
 * What a tester knows about the effect of the master's timing on its test. The FMI calls do not tell an FMU in which
 * order the others step, so the tester goes by the outputs that it receives.
 *
 * @param verdict of the reference run
 * @param exact around the outputs of the reference run; no other timing gives outputs in it
 * @param shifted where the outputs of the exported system lie under another timing
 * @param mostDelay by how many steps a master may deliver an output later than TSpec does
 */
public record TimingSensitivity(Verdict verdict, Region exact, List<Region> shifted, int mostDelay) {
    /** The share of a signal's size by which the mathematics of two platforms may differ. */
    private static final double ROUNDING = 1e-9;

    /** The share of the distance to the nearest other timing within which outputs count as timed exactly. */
    private static final double EXACT_SHARE = 0.25;

    /** The share of another timing's distance from the reference within which outputs count as timed that way. */
    private static final double SHIFTED_SHARE = 0.75;

    /** How many times further than the simulated timings any other timing of a coupled system is taken to lie. */
    private static final double COUPLED_FACTOR = 3;

    public TimingSensitivity {
        shifted = List.copyOf(shifted);
    }

    /** The outputs near a trace: each within its radius, as a root mean square over the samples. */
    public record Region(Trace centre, Map<String, Double> radii) {}

    /**
     * For a system in which only the tester's place in the order matters, so that all timings are known.
     *
     * @param earlyInputs the outputs of a run in which the tester steps first
     */
    public static TimingSensitivity ofUncoupled(Verdict verdict, Trace reference, Trace earlyInputs) {
        List<Trace> others = List.of(oneStepEarly(reference), earlyInputs);
        Region exact = region(
                reference,
                name -> EXACT_SHARE
                        * distances(reference, others, name)
                                .filter(distance -> distance > 0)
                                .min()
                                .orElse(0));
        List<Region> shifted = others.stream()
                .map(other -> region(other, name -> SHIFTED_SHARE * distance(reference, other, name)))
                .toList();
        return new TimingSensitivity(verdict, exact, shifted, 0);
    }

    /**
     * For a system with too many timings to simulate each, such as one of several FMUs.
     *
     * @param others the outputs of runs with some other timings; NaN for a run that failed
     */
    public static TimingSensitivity ofCoupled(Verdict verdict, Trace reference, List<Trace> others, int mostDelay) {
        List<Trace> all = Stream.concat(Stream.of(oneStepEarly(reference)), others.stream())
                .toList();
        Region shifted = region(
                reference,
                name -> COUPLED_FACTOR * distances(reference, all, name).max().orElseThrow());
        return new TimingSensitivity(verdict, region(reference, _ -> 0), List.of(shifted), mostDelay);
    }

    /** A trace as it reaches an FMU that steps after its source. The last value is held. */
    public static Trace oneStepEarly(Trace trace) {
        var columns = new LinkedHashMap<String, double[]>();
        for (String name : trace.names()) {
            double[] values = trace.column(name);
            double[] early = values.clone();
            System.arraycopy(values, 1, early, 0, values.length - 1);
            columns.put(name, early);
        }
        return new Trace(trace.grid(), columns);
    }

    private static Region region(Trace centre, ToDoubleFunction<String> radius) {
        var radii = new LinkedHashMap<String, Double>();
        for (String name : centre.names()) {
            double size = Arrays.stream(centre.column(name))
                    .filter(Double::isFinite)
                    .map(Math::abs)
                    .max()
                    .orElse(0);
            radii.put(name, Math.max(radius.applyAsDouble(name), ROUNDING * size));
        }
        return new Region(centre, radii);
    }

    /** Infinite for a run that failed. */
    private static double distance(Trace reference, Trace other, String name) {
        double[] first = reference.column(name);
        double[] second = other.column(name);
        double square = IntStream.range(0, first.length)
                .mapToDouble(row -> (first[row] - second[row]) * (first[row] - second[row]))
                .average()
                .orElseThrow();
        return Double.isNaN(square) ? Double.POSITIVE_INFINITY : Math.sqrt(square);
    }

    private static DoubleStream distances(Trace reference, List<Trace> others, String name) {
        return others.stream().mapToDouble(other -> distance(reference, other, name));
    }
}
