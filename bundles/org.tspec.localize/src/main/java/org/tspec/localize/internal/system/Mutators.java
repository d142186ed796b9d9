package org.tspec.localize.internal.system;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Numbers;
import org.tspec.localize.Part;

/**
 * The first mutants of each part. The smaller changes come first, so that of equally good mutants the mildest is named.
 *
 * @param signalSizes the largest size of each connection's signal, by the connection's name
 */
public record Mutators(Suite suite, Map<String, Double> signalSizes, boolean restore) {
    private static final double[] FACTORS = {0.8, 1.25, 0.5, 2, 0.25, 4, 0.1, 10, 0, -1};
    private static final double[] GAINS = {0.8, 1.25, 0.5, 2, 0.25, 4, -1};

    /** For a parameter that is 0, and so gives no hint of its scale. */
    private static final double[] VALUES = {0.01, 0.1, 1, 10, -1};

    private static final double[] OFFSET_SHARES = {0.02, -0.02, 0.2, -0.2, 2, -2};

    /** Delays are these shares of the longest run, and at least 1 and 4 steps. */
    private static final double SHORT_DELAY = 0.001;

    private static final double LONG_DELAY = 0.01;

    public List<Mutant> of(Part part) {
        return switch (part) {
            case Part.Parameter parameter -> of(parameter);
            case Part.Connection connection -> of(connection).distinct().toList();
        };
    }

    private List<Mutant> of(Part.Parameter parameter) {
        Set<Double> values = suite.valuesOf(parameter);
        Stream<Mutant> changes = switch (parameter.domain()) {
            case BOOLEAN -> each(parameter, Mutant.Kind.NEGATE, 0);
            case WHOLE ->
                Stream.concat(each(parameter, Mutant.Kind.SHIFT, 1, -1), each(parameter, Mutant.Kind.SCALE, 2, 0.5));
            case ENUMERATION ->
                parameter.enumeration().items().stream()
                        .map(item -> new Mutant(parameter, Mutant.Kind.SET, item.value()));
            case REAL ->
                values.stream().allMatch(value -> value == 0)
                        ? each(parameter, Mutant.Kind.SET, VALUES)
                        : each(parameter, Mutant.Kind.SCALE, FACTORS);
        };
        // Neither the original nor an earlier mutant is run again.
        var outcomes = new HashSet<>(Set.of(List.copyOf(values)));
        return Stream.concat(each(parameter, Mutant.Kind.RESTORE, 0).filter(_ -> restore), changes)
                .filter(suite::admits)
                .filter(mutant -> outcomes.add(values.stream()
                        .map(value -> mutant.apply(parameter, value))
                        .toList()))
                .toList();
    }

    private Stream<Mutant> of(Part.Connection connection) {
        double size = signalSizes.getOrDefault(connection.name(), 0.0);
        Stream<Mutant> changes = switch (connection.domain()) {
            case BOOLEAN -> each(connection, Mutant.Kind.NEGATE, 0);
            case WHOLE -> each(connection, Mutant.Kind.SHIFT, 1, -1);
            // No offset turns every item into another.
            case ENUMERATION -> Stream.empty();
            case REAL ->
                Stream.concat(
                        each(connection, Mutant.Kind.SCALE, GAINS),
                        Arrays.stream(OFFSET_SHARES)
                                .mapToObj(share -> new Mutant(
                                        connection,
                                        Mutant.Kind.SHIFT,
                                        Numbers.rounded(share * (size > 0 ? size : 1), 2))));
        };
        return Stream.of(
                        each(connection, Mutant.Kind.RESTORE, 0).filter(_ -> restore && connection.altered()),
                        changes,
                        delays(connection))
                .flatMap(mutants -> mutants);
    }

    private Stream<Mutant> delays(Part.Connection connection) {
        Grid grid = suite.longestGrid();
        long own = grid.step().lastRow(connection.delayNanos());
        return LongStream.of(
                        Math.max(1, Math.round(SHORT_DELAY * grid.rows())),
                        Math.max(4, Math.round(LONG_DELAY * grid.rows())),
                        -own / 2,
                        -own)
                .filter(rows -> rows != 0)
                .mapToObj(rows -> new Mutant(connection, Mutant.Kind.DELAY, rows * grid.secondsAt(1)));
    }

    private static Stream<Mutant> each(Part part, Mutant.Kind kind, double... amounts) {
        return Arrays.stream(amounts).mapToObj(amount -> new Mutant(part, kind, amount));
    }
}
