package org.tspec.fmi.internal.solver;

import java.util.Arrays;

/**
 * The Jacobian of a system, from its directional derivatives or else from forward differences. A matrix that is out of
 * date, or that a model computes wrongly, can make Newton's method stop at a wrong point. So it can be {@linkplain #check
 * checked} at the price of one evaluation.
 */
final class Jacobian<X extends Exception> {
    private static final double ROOT_OF_EPSILON = 0x1p-26;

    /** The check moves the states this many times further, to stay clear of the noise of a model's own iterations. */
    private static final double CHECK_FACTOR = 16;

    /** How far a prediction may be off, as a share of its terms. */
    private static final double EXACT_MISMATCH = 0.002;

    private static final double CLOSE_MISMATCH = 0.1;
    private static final double LARGE_MOVE = 1e4;
    private static final double GOLDEN_RATIO = 0.6180339887498949;

    /** How well the matrix predicts the derivatives, from the best to the worst. */
    enum Fit {
        EXACT,
        CLOSE,
        POOR,
        /** It is much steeper than the system, so that Newton's corrections are much too small. */
        TOO_STEEP
    }

    final SparseColumn[] columns;

    private final OdeProblem<X> problem;

    /** A state near 0 is moved as if it had this share of its nominal value. */
    private final double leastShare;

    private final double[] nominals;
    private final double[] trial;
    private final double[] result;
    private final double[] predicted;
    private final double[] terms;

    Jacobian(OdeProblem<X> problem, double tolerance, double[] nominals) {
        leastShare = 10 * Math.sqrt(tolerance);
        this.problem = problem;
        this.nominals = nominals;
        columns = SparseColumn.matrix(nominals.length);
        trial = new double[nominals.length];
        result = new double[nominals.length];
        predicted = new double[nominals.length];
        terms = new double[nominals.length];
    }

    /**
     * Asks the model at a point, for steps of about {@code size} s, and stores the derivatives there in {@code slopes}.
     * Returns whether it has given a matrix that fits.
     */
    boolean askModel(double time, double[] states, double[] slopes, double size) throws X {
        return problem.derivatives(time, states, slopes)
                && askModel()
                && check(time, states, slopes, size) == Fit.EXACT;
    }

    private boolean askModel() throws X {
        Arrays.fill(trial, 0);
        for (int column = 0; column < columns.length; column++) {
            trial[column] = 1;
            if (!problem.directionalDerivatives(trial, result)) {
                return false;
            }
            trial[column] = 0;
            columns[column].size = 0;
            for (int row = 0; row < result.length; row++) {
                columns[column].add(row, result[row], 0);
            }
        }
        return true;
    }

    void differentiate(double time, double[] states, double[] slopes) throws X {
        System.arraycopy(states, 0, trial, 0, trial.length);
        for (int column = 0; column < columns.length; column++) {
            double move = increment(states, column);
            boolean defined = quotients(time, states, slopes, column, move, result);
            if (!defined) {
                move = -move;
                defined = quotients(time, states, slopes, column, move, result);
            }
            // A move that is large for the state, as for a trace of a chemical, leaves an error that a second one
            // reveals.
            boolean extrapolates = states[column] != 0
                    && Math.abs(states[column]) < LARGE_MOVE * Math.abs(move)
                    && quotients(time, states, slopes, column, 2 * move, predicted);
            columns[column].size = 0;
            for (int row = 0; defined && row < result.length; row++) {
                columns[column].add(row, extrapolates ? 2 * result[row] - predicted[row] : result[row], 0);
            }
            trial[column] = states[column];
        }
    }

    private boolean quotients(double time, double[] states, double[] slopes, int column, double move, double[] target)
            throws X {
        trial[column] = states[column] + move;
        boolean defined = problem.derivatives(time, trial, target);
        for (int row = 0; row < target.length; row++) {
            target[row] = (target[row] - slopes[row]) / (trial[column] - states[column]);
        }
        return defined;
    }

    /** It points away from 0, where many models end. */
    private double increment(double[] states, int index) {
        double size = ROOT_OF_EPSILON * Math.max(Math.abs(states[index]), leastShare * nominals[index]);
        return Math.copySign(size, states[index]);
    }

    /** Compares it with the derivatives at a nearby point, as far as steps of {@code size} s depend on it. */
    Fit check(double time, double[] states, double[] slopes, double size) throws X {
        for (int row = 0; row < trial.length; row++) {
            // Unequal shares keep the errors of two entries from cancelling.
            trial[row] = states[row] + CHECK_FACTOR * (0.25 + (row * GOLDEN_RATIO) % 1) * increment(states, row);
        }
        Arrays.fill(predicted, 0);
        Arrays.fill(terms, 0);
        for (int column = 0; column < columns.length; column++) {
            SparseColumn entries = columns[column];
            for (int entry = 0; entry < entries.size; entry++) {
                double change = entries.real[entry] * (trial[column] - states[column]);
                predicted[entries.rows[entry]] += change;
                terms[entries.rows[entry]] += Math.abs(change);
            }
        }
        if (!problem.derivatives(time, trial, result)) {
            return Fit.POOR;
        }
        Fit worst = Fit.EXACT;
        for (int row = 0; row < result.length; row++) {
            double harmless = CLOSE_MISMATCH * Math.abs(trial[row] - states[row]) / size + 32 * Math.ulp(slopes[row]);
            Fit fit = fitOf(row, result[row] - slopes[row], harmless);
            worst = fit.compareTo(worst) > 0 ? fit : worst;
        }
        return worst;
    }

    private Fit fitOf(int row, double actual, double harmless) {
        double mismatch = Math.abs(actual - predicted[row]) - harmless;
        if (mismatch > 0.02 * terms[row] + 4 * harmless && 4 * Math.abs(actual) < Math.abs(predicted[row])) {
            return Fit.TOO_STEEP;
        }
        if (Double.isFinite(mismatch) && mismatch <= CLOSE_MISMATCH * terms[row]) {
            return mismatch <= EXACT_MISMATCH * terms[row] ? Fit.EXACT : Fit.CLOSE;
        }
        return Fit.POOR;
    }
}
