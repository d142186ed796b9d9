package org.tspec.io.internal.mat;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.tspec.io.internal.channel.UnusableLogException;

/** A variable of a MAT-file, or a field of one. Its numbers stay in the file. */
sealed interface MatValue {
    int DEEPEST = 32;

    /**
     * Real numbers, with the first index running fastest.
     *
     * @param location where its file has them
     */
    record MatNumbers(List<Integer> sizes, boolean logical, Location location) implements MatValue {
        long count() {
            return sizes.stream().mapToLong(Integer::longValue).reduce(1, Math::multiplyExact);
        }
    }

    record MatText(String text) implements MatValue {}

    /** An array of structures, each with its fields in their order. */
    record MatStructs(List<Map<String, MatValue>> elements) implements MatValue {}

    /** What is not read. {@code kind} is the name of its class, if {@code object}, or else a description. */
    record MatOther(String kind, boolean object) implements MatValue {}

    /**
     * The place of an array's numbers.
     *
     * @param path in an HDF5 file; empty in level 5
     * @param variable in level 5, the address of the variable that they are in
     * @param offset from the start of that variable, unpacked
     * @param type how they are stored
     */
    record Location(String path, long variable, long offset, int type) {}

    /**
     * One signal of an array, whose samples run along the first index or the last.
     *
     * @param index counts through the other indices
     */
    record ArraySlice(MatNumbers array, boolean alongFirst, int index, int rows) {
        /** Where its first sample is among the numbers of the array. */
        long first() {
            return alongFirst ? (long) index * rows : index;
        }

        /** From one of its samples to the next. */
        long stride() {
            return alongFirst ? 1 : array.count() / rows;
        }
    }

    /** The variables of a file. */
    interface Workspace {
        Map<String, MatValue> variables() throws IOException;

        List<double[]> read(List<ArraySlice> slices) throws IOException;
    }

    static void requireDepth(int depth) throws UnusableLogException {
        if (depth > DEEPEST) {
            throw new UnusableLogException(
                    "has structures that are more than " + DEEPEST + " deep", "save only the signals that you need");
        }
    }
}
