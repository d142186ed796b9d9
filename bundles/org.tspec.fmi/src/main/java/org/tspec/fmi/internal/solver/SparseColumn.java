package org.tspec.fmi.internal.solver;

import java.util.Arrays;
import java.util.stream.Stream;

/** The entries of a matrix column that are not 0. It keeps its memory when it is filled again. */
final class SparseColumn {
    int size;
    int[] rows = new int[4];
    double[] real = new double[4];
    double[] imaginary = new double[4];

    void add(int row, double realPart, double imaginaryPart) {
        if (realPart == 0 && imaginaryPart == 0) {
            return;
        }
        if (size == rows.length) {
            rows = Arrays.copyOf(rows, 2 * size);
            real = Arrays.copyOf(real, 2 * size);
            imaginary = Arrays.copyOf(imaginary, 2 * size);
        }
        rows[size] = row;
        real[size] = realPart;
        imaginary[size++] = imaginaryPart;
    }

    /** Subtracts a complex multiple of this column from a vector. */
    void subtractFrom(double[] reals, double[] imaginaries, double realFactor, double imaginaryFactor) {
        for (int entry = 0; entry < size; entry++) {
            reals[rows[entry]] -= realFactor * real[entry] - imaginaryFactor * imaginary[entry];
            imaginaries[rows[entry]] -= realFactor * imaginary[entry] + imaginaryFactor * real[entry];
        }
    }

    static SparseColumn[] matrix(int columns) {
        return Stream.generate(SparseColumn::new).limit(columns).toArray(SparseColumn[]::new);
    }
}
