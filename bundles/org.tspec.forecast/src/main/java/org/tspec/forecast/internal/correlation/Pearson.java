package org.tspec.forecast.internal.correlation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.DoublePredicate;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.correlation.PearsonsCorrelation;
import org.apache.commons.math3.stat.descriptive.rank.Median;
import org.tspec.forecast.internal.program.Capability;
import org.tspec.forecast.internal.program.ProgramReply;
import org.tspec.forecast.internal.program.ProgramRequest;
import org.tspec.forecast.internal.program.ProgramUnderTest;
import org.tspec.io.table.NumericColumns;

/** The reference: ranks columns by Pearson's coefficient with the target, without missing cells and gross outliers. */
public final class Pearson implements ProgramUnderTest {
    /** An outlier is so many times further from the median than all that is not. */
    private static final double OUTLYING = 100;

    /** Besides one, at most this share of the values can be outliers. */
    private static final double MAX_OUTLIERS = 0.01;

    @Override
    public Set<Capability> describe() {
        return Set.of(Capability.CORRELATE, Capability.RANKING);
    }

    @Override
    public ProgramReply answer(ProgramRequest call) {
        NumericColumns data = call.data();
        String target = call.flag("--target");
        var remarks = new ArrayList<String>();
        var ranking = new LinkedHashMap<String, double[]>();
        data.names().stream()
                .filter(name -> !name.equals(target))
                .map(name -> Map.entry(name, coefficient(data.select(List.of(name, target)), remarks)))
                .sorted(Comparator.comparingDouble(
                        entry -> Double.isNaN(entry.getValue()) ? 1 : -Math.abs(entry.getValue())))
                .forEach(entry -> ranking.put(entry.getKey(), new double[] {entry.getValue()}));
        return new ProgramReply(new NumericColumns(ranking), Map.of(), remarks.isEmpty() ? "" : remarks.getFirst());
    }

    private static double coefficient(NumericColumns pair, List<String> remarks) {
        String feature = pair.names().getFirst();
        String target = pair.names().getLast();
        NumericColumns complete = where(pair, Double::isFinite, Double::isFinite);
        NumericColumns inliers = where(complete, inliers(complete.column(feature)), inliers(complete.column(target)));
        if (inliers.rows() < complete.rows()) {
            remarks.add("outliers left out for '" + feature + "': " + (complete.rows() - inliers.rows()));
        }
        if (!(inliers.range(feature) > 0 && inliers.range(target) > 0)) {
            remarks.add("'" + feature + "' or the target is constant, so they have no coefficient");
            return Double.NaN;
        }
        return new PearsonsCorrelation().correlation(normalized(inliers, feature), normalized(inliers, target));
    }

    /** Between 0 and 1, so that no square overflows or vanishes. */
    private static double[] normalized(NumericColumns frame, String name) {
        double least = frame.statistics(name).getMin();
        double range = frame.range(name);
        return frame.mapping(name, value -> (value - least) / range).column(name);
    }

    private static NumericColumns where(NumericColumns pair, DoublePredicate first, DoublePredicate second) {
        double[] left = pair.column(pair.names().getFirst());
        double[] right = pair.column(pair.names().getLast());
        return pair.pick(
                IntStream.range(0, pair.rows()).filter(row -> first.test(left[row]) && second.test(right[row])));
    }

    /** Tells the values apart from those beyond a wide empty gap. A real spike has neighbours, and stays. */
    private static DoublePredicate inliers(double[] values) {
        double median = new Median().evaluate(values);
        double[] distances = Arrays.stream(values)
                .map(value -> Math.abs(value - median))
                .sorted()
                .toArray();
        double limit = IntStream.range(Math.max(0, (int) (values.length * (1 - MAX_OUTLIERS)) - 2), values.length - 1)
                .filter(index -> distances[index] > 0 && distances[index + 1] > OUTLYING * distances[index])
                .mapToDouble(index -> distances[index])
                .findFirst()
                .orElse(Double.POSITIVE_INFINITY);
        return value -> Math.abs(value - median) <= limit;
    }
}
