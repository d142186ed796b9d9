package org.tspec.keras.internal.data;

import java.io.IOException;
import org.tspec.core.diagnostic.InputException;
import org.tspec.keras.internal.network.Shape;

/** The inputs or the labels of all tests. */
sealed interface Samples permits NpyFile, TableColumns {
    /** For messages: the file, and which part of it. */
    String source();

    int count();

    /** That of one test. */
    Shape shape();

    /** A row for each value of the shape, with a number for each of the tests from {@code first} on. */
    double[][] read(int first, int tests) throws IOException;

    /** A problem with one number, which names its file and place. */
    InputException problem(int test, int value, String cause, String hint);
}
