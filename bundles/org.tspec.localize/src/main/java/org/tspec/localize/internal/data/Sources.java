package org.tspec.localize.internal.data;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.table.Table;
import org.tspec.localize.NetworkData;

/** The inputs and as many labels, wherever they are stored. */
record Sources(Samples inputs, Samples labels) {
    static Sources open(NetworkData data) throws IOException, InputException {
        Path labelFile = data.labels();
        if (labelFile == null) {
            return ofOneTable(data.inputs(), data.label());
        }
        var sources = new Sources(open(data.inputs(), null), open(labelFile, data.label()));
        if (sources.inputs.count() != sources.labels.count()) {
            throw new InputException(
                    "bad-data",
                    data.inputs() + " has " + sources.inputs.count() + " tests, but " + labelFile + " has "
                            + sources.labels.count(),
                    "give a label for each test, in the same order");
        }
        return sources;
    }

    private static Samples open(Path file, @Nullable String label) throws IOException, InputException {
        if (!isArray(file)) {
            Table table = Table.read(file);
            return new Columns(table, label == null ? Columns.named(table) : Columns.called(label, table));
        }
        if (label != null) {
            throw new InputException(
                    "bad-data", file + " is an array, and has no column '" + label + "'", "remove the option label");
        }
        return NpyFile.open(file);
    }

    private static Sources ofOneTable(Path file, @Nullable String label) throws IOException, InputException {
        if (isArray(file)) {
            throw new InputException(
                    "bad-data",
                    file + " has only the inputs",
                    "name the labels too, as in: data \"x_test.npy\", \"y_test.npy\"");
        }
        Table table = Table.read(file);
        List<Integer> inputs = new ArrayList<>(Columns.named(table));
        List<Integer> labels = label == null ? List.of(inputs.getLast()) : Columns.called(label, table);
        inputs.removeAll(labels);
        return new Sources(new Columns(table, inputs), new Columns(table, labels));
    }

    private static boolean isArray(Path file) throws IOException, InputException {
        if (!Files.isRegularFile(file)) {
            return false; // The table reader knows the sheets of workbooks, and words a missing file.
        }
        boolean array = NpyFile.isOne(file);
        if (!array && file.toString().toLowerCase(Locale.ROOT).matches("(?s).*\\.(np[yz]|pkl|pickle|h5|keras)")) {
            throw new InputException(
                    "bad-data",
                    file + " is neither one NumPy array nor a table",
                    "save the inputs and the labels each with numpy.save");
        }
        return array;
    }
}
