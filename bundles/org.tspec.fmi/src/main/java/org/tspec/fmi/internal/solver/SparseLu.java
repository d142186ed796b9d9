package org.tspec.fmi.internal.solver;

import java.util.Arrays;

/**
 * Solves (s I - J) x = b for a complex s, by a left-looking LU decomposition with partial pivoting. It stores and
 * multiplies no zeros, of which the Jacobians of thermal and electrical networks mostly consist.
 */
final class SparseLu {
    /** The diagonal stays the pivot down to this share of the largest candidate, which keeps the factors sparse. */
    private static final double PIVOT_THRESHOLD = 0.1;

    private final int size;

    /** Both by the rows of the matrix, and without the diagonal. */
    private final SparseColumn[] lower;

    private final SparseColumn[] upper;
    private final int[] pivotRows;
    private final boolean[] isPivot;

    /** The reciprocals of the pivots. */
    private final double[] inverseReal;

    private final double[] inverseImaginary;
    private final double[] real;
    private final double[] imaginary;

    SparseLu(int size) {
        this.size = size;
        lower = SparseColumn.matrix(size);
        upper = SparseColumn.matrix(size);
        pivotRows = new int[size];
        isPivot = new boolean[size];
        inverseReal = new double[size];
        inverseImaginary = new double[size];
        real = new double[size];
        imaginary = new double[size];
    }

    /** Returns false if the matrix is singular. */
    boolean factor(double shiftReal, double shiftImaginary, SparseColumn[] jacobian) {
        Arrays.fill(isPivot, false);
        for (int column = 0; column < size; column++) {
            Arrays.fill(real, 0);
            Arrays.fill(imaginary, 0);
            real[column] = shiftReal;
            imaginary[column] = shiftImaginary;
            jacobian[column].subtractFrom(real, imaginary, 1, 0);
            eliminate(column);
            if (!split(column, pivotOf(column))) {
                return false;
            }
        }
        return true;
    }

    /** Applies the first columns of the lower factor to the work vector. */
    private void eliminate(int columns) {
        for (int column = 0; column < columns; column++) {
            int row = pivotRows[column];
            if (real[row] != 0 || imaginary[row] != 0) {
                lower[column].subtractFrom(real, imaginary, real[row], imaginary[row]);
            }
        }
    }

    private int pivotOf(int column) {
        int best = column;
        double largest = -1;
        for (int row = 0; row < size; row++) {
            if (!isPivot[row] && magnitude(row) > largest) {
                largest = magnitude(row);
                best = row;
            }
        }
        return !isPivot[column] && magnitude(column) >= PIVOT_THRESHOLD * largest ? column : best;
    }

    private double magnitude(int row) {
        return Math.abs(real[row]) + Math.abs(imaginary[row]);
    }

    /** Divides the work vector between the two factors. */
    private boolean split(int column, int pivot) {
        double square = real[pivot] * real[pivot] + imaginary[pivot] * imaginary[pivot];
        double re = real[pivot] / square;
        double im = -imaginary[pivot] / square;
        inverseReal[column] = re;
        inverseImaginary[column] = im;
        lower[column].size = 0;
        upper[column].size = 0;
        for (int row = 0; row < size; row++) {
            if (magnitude(row) != 0 && isPivot[row]) {
                upper[column].add(row, real[row], imaginary[row]);
            } else if (magnitude(row) != 0 && row != pivot) {
                lower[column].add(row, real[row] * re - imaginary[row] * im, real[row] * im + imaginary[row] * re);
            }
        }
        pivotRows[column] = pivot;
        isPivot[pivot] = true;
        return square > 0 && Double.isFinite(square);
    }

    /** Replaces b by x. */
    void solve(double[] reals, double[] imaginaries) {
        System.arraycopy(reals, 0, real, 0, size);
        System.arraycopy(imaginaries, 0, imaginary, 0, size);
        eliminate(size);
        for (int column = size - 1; column >= 0; column--) {
            int row = pivotRows[column];
            reals[column] = real[row] * inverseReal[column] - imaginary[row] * inverseImaginary[column];
            imaginaries[column] = real[row] * inverseImaginary[column] + imaginary[row] * inverseReal[column];
            upper[column].subtractFrom(real, imaginary, reals[column], imaginaries[column]);
        }
    }
}
