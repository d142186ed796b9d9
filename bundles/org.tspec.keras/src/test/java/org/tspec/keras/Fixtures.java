package org.tspec.keras;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.tspec.core.diagnostic.InputException;
import org.tspec.keras.internal.data.TestSet;
import org.tspec.keras.internal.file.SavedModel;

/** The models and arrays that Keras and NumPy have saved, and arrays that a test writes. */
public final class Fixtures {
    public static final Path ROOT = Path.of(System.getProperty("tspec.root"));
    public static final Path RESOURCES = ROOT.resolve("bundles/org.tspec.keras/src/test/resources");
    public static final Path KERAS = RESOURCES.resolve("keras");

    private Fixtures() {}

    /** The inputs beside a model, with Keras's outputs as the labels. */
    public static NetworkData dataOf(Path model) {
        String stem = model.getFileName().toString().replaceAll("\\.\\w+$", "");
        return new NetworkData(model.resolveSibling(stem + "_x.npy"), model.resolveSibling(stem + "_y.npy"), null);
    }

    public static TestSet testsOf(Path model) throws InputException {
        return TestSet.open(SavedModel.read(model), dataOf(model), new NetworkTask.Regression(0));
    }

    /** Writes float64 in NumPy's format 1; the shape is as Python prints it. */
    public static Path array(Path file, String shape, double... values) throws IOException {
        byte[] header = ("{'descr': '<f8', 'fortran_order': False, 'shape': " + shape + ", }\n")
                .getBytes(StandardCharsets.ISO_8859_1);
        var bytes = ByteBuffer.allocate(10 + header.length + 8 * values.length).order(ByteOrder.LITTLE_ENDIAN);
        bytes.put("\u0093NUMPY\1\0".getBytes(StandardCharsets.ISO_8859_1))
                .putShort((short) header.length)
                .put(header);
        Arrays.stream(values).forEach(bytes::putDouble);
        return Files.write(file, bytes.array());
    }
}
