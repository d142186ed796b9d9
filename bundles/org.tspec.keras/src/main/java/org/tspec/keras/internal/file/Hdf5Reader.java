package org.tspec.keras.internal.file;

import static org.tspec.keras.internal.file.UnusableModelException.damaged;
import static org.tspec.keras.internal.file.UnusableModelException.quoted;
import static org.tspec.keras.internal.file.UnusableModelException.tooLarge;

import io.jhdf.HdfFile;
import io.jhdf.api.Attribute;
import io.jhdf.api.Dataset;
import io.jhdf.api.Group;
import io.jhdf.api.Node;
import io.jhdf.object.datatype.FloatingPoint;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.tspec.keras.internal.network.RowArithmetic;
import org.tspec.keras.internal.network.Shape;

/** Reads from an HDF5 file within limits, and follows no link, as one may lead to another file. */
final class Hdf5Reader implements AutoCloseable {
    private static final long MAX_WEIGHTS = 100_000_000;
    private static final int MAX_TEXTS = 100;
    private static final Pattern BEFORE_VARIABLES = Pattern.compile("/(?!vars/|\\d+$)");

    private final HdfFile file;
    private long weights;

    Hdf5Reader(HdfFile file) {
        this.file = file;
    }

    /** Keras 2 on Windows joins the groups of a layer with backslashes, which makes them one group of a longer name. */
    Optional<Node> find(String path) {
        return walk(path).or(() -> walk(BEFORE_VARIABLES.matcher(path).replaceAll("\\\\")));
    }

    private Optional<Node> walk(String path) {
        Node node = file;
        for (String name : path.split("/", -1)) {
            if (!name.isEmpty()) {
                node = node instanceof Group group ? group.getChildren().get(name) : null;
            }
            if (node == null) {
                return Optional.empty();
            }
            if (node.isLink()) {
                throw damaged(quoted(path) + " is a link, which Keras never writes");
            }
        }
        return Optional.of(node);
    }

    /** The texts of an attribute; none if it is missing. */
    List<String> texts(String path, String name) {
        Attribute attribute = find(path).map(node -> node.getAttribute(name)).orElse(null);
        if (attribute == null || attribute.isEmpty() || attribute.getSize() == 0) {
            return List.of();
        }
        return switch (attribute.getSize() > MAX_TEXTS ? null : attribute.getData()) {
            case String text -> List.of(text);
            case String[] texts -> List.of(texts);
            case null, default -> throw damaged("its attribute " + name + " is not as Keras writes it");
        };
    }

    Tensor tensor(String path) {
        if (!(find(path).orElse(null) instanceof Dataset dataset) || dataset.isEmpty()) {
            throw damaged("the weights " + quoted(path) + " are missing");
        }
        if (!(dataset.getDataType() instanceof FloatingPoint)) {
            throw new UnusableModelException(
                    "the weights " + quoted(path) + " are not float16, float32 or float64",
                    "save the model as it was before it was quantized or converted");
        }
        var shape = new Shape(Arrays.stream(dataset.getDimensionsAsLong())
                .mapToObj(extent -> Math.clamp(extent, 0, Integer.MAX_VALUE))
                .toList());
        weights += shape.size();
        if (weights > MAX_WEIGHTS) {
            throw tooLarge("it has more than " + MAX_WEIGHTS + " weights");
        }
        Object data = dataset.getDataFlat();
        return new Tensor(shape, data instanceof double[] doubles ? RowArithmetic.toFloats(doubles) : (float[]) data);
    }

    @Override
    public void close() {
        file.close();
    }
}
