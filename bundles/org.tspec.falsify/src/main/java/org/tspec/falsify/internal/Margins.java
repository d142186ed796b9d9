package org.tspec.falsify.internal;

import java.util.Arrays;
import java.util.List;

/**
 * What the search keeps of a trace: the margin of each comparison over time, and the objectives over them. Nobody writes
 * to the columns.
 *
 * @param kinds of each column
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
record Margins(List<Objective> objectives, double[][] columns, List<Kind> kinds) {
    /** Keeps sums and squares finite. */
    static final double LARGEST = 1e100;
    /** Keeps a gate that is closed from hiding the margins of the rows at which it is open. */
    private static final double CLOSED_GATE = 8;

    /**
     * Something to bring below zero.
     *
     * @param ofTriggers whether it is negative where the requirement is put to the test, and not where it is violated
     */
    record Objective(int requirement, boolean ofTriggers, MarginFormula formula) {}

    /** What a column is the margin of. */
    enum Kind {
        SIGNAL,
        /** A figure of the whole run, which depends on later inputs too. */
        MEASURE,
        /** Booleans or whole numbers. */
        STEPS,
        /** Those in the condition of an implication, where they only decide whether a row counts. */
        GATE
    }

    int rows() {
        return columns[0].length;
    }

    boolean isOfWholeRun(int column) {
        return kinds.get(column) == Kind.MEASURE;
    }

    /** Whether an objective has only Booleans and whole numbers, which a linear model predicts badly. */
    boolean isStepwise(int objective) {
        return objectives
                .get(objective)
                .formula()
                .columns()
                .map(kinds::get)
                .allMatch(kind -> kind == Kind.STEPS || kind == Kind.GATE);
    }

    /** Whether its objectives and columns mean what those of another do, which a varied constant may prevent. */
    boolean isLike(Margins other) {
        return objectives.size() == other.objectives.size() && columns.length == other.columns.length;
    }

    /** The mean size of each column; 1 for one that is zero throughout. */
    double[] sizes() {
        return Arrays.stream(columns)
                .mapToDouble(column -> Arrays.stream(column).map(Math::abs).sum() / column.length)
                .map(size -> size > 0 ? size : 1)
                .toArray();
    }

    /** With each column divided by its size, so that comparisons in different units weigh the same. */
    Margins dividedBy(double[] sizes) {
        double[][] divided = new double[columns.length][];
        Arrays.setAll(divided, index -> {
            double whenPositive = kinds.get(index) == Kind.GATE ? CLOSED_GATE : 1;
            return Arrays.stream(columns[index])
                    .map(margin ->
                            Math.clamp(margin / sizes[index] * (margin > 0 ? whenPositive : 1), -LARGEST, LARGEST))
                    .toArray();
        });
        return new Margins(objectives, divided, kinds);
    }
}
