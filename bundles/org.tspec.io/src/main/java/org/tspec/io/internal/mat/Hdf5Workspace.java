package org.tspec.io.internal.mat;

import io.jhdf.HdfFile;
import io.jhdf.api.Attribute;
import io.jhdf.api.Dataset;
import io.jhdf.api.Group;
import io.jhdf.api.Node;
import io.jhdf.object.datatype.Reference;
import io.jhdf.object.message.DataLayout;
import java.io.IOException;
import java.lang.reflect.Array;
import java.nio.DoubleBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.DoubleConsumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.tspec.io.internal.channel.ChannelGroup;
import org.tspec.io.internal.channel.UnusableLogException;

/** A MAT-file of version 7.3. It is HDF5, with the indices of each array in the opposite order. No link is followed. */
final class Hdf5Workspace implements MatValue.Workspace {
    private static final Pattern NUMERIC = Pattern.compile("double|single|logical|u?int\\d+");
    private static final int LONGEST_TEXT = 4000;

    private final Path path;
    private final Set<Long> seen = new HashSet<>();

    /** The fields of arrays of structures, by their addresses. */
    private final Map<Long, Node> referenced = new HashMap<>();

    Hdf5Workspace(Path path) {
        this.path = path;
    }

    @Override
    public Map<String, MatValue> variables() throws IOException {
        try (var file = new HdfFile(path)) {
            if (file.getHdfBackingStorage().getSuperblock().getEndOfFileAddress() > Files.size(path)) {
                throw UnusableLogException.cut(Files.size(path), "its end");
            }
            if (file.getChildren().get("#refs#") instanceof Group store) {
                children(store).values().forEach(node -> referenced.put(node.getAddress(), node));
            }
            var variables = new LinkedHashMap<String, MatValue>();
            for (Node node : children(file).values()) {
                variables.put(node.getName(), value(node, 0));
            }
            return variables;
        } finally {
            referenced.clear();
        }
    }

    private static Map<String, Node> children(Group group) {
        var children = new LinkedHashMap<>(group.getChildren());
        children.values().removeIf(node -> node.isLink() || node.getName().startsWith("#"));
        return children;
    }

    private MatValue value(Node node, int depth) throws IOException {
        MatValue.requireDepth(depth);
        Attribute attribute = node.getAttribute("MATLAB_class");
        String kind = attribute != null && attribute.getData() instanceof String text ? text : "";
        if (node.getAttribute("MATLAB_empty") != null) {
            return new MatValue.MatText("");
        }
        if (node.getAttribute("MATLAB_object_decode") != null) {
            return new MatValue.MatOther(kind, true);
        }
        if (node instanceof Group group && kind.equals("struct") && seen.add(node.getAddress())) {
            return structs(group, depth);
        }
        if (node instanceof Dataset array && kind.equals("char")) {
            var text = new StringBuilder();
            if (array.getSize() <= LONGEST_TEXT && !array.isEmpty()) {
                flatten(array.getDataFlat(), letter -> text.append((char) letter));
            }
            return new MatValue.MatText(text.toString());
        }
        if (node instanceof Dataset array
                && NUMERIC.matcher(kind).matches()
                && !array.isCompound()
                && array.getDimensions().length > 1) {
            return new MatValue.MatNumbers(
                    Arrays.stream(array.getDimensions()).boxed().toList().reversed(),
                    kind.equals("logical"),
                    new MatValue.Location(node.getPath(), 0, 0, 0));
        }
        return new MatValue.MatOther("no array of real numbers", false);
    }

    /** In an array of structures, each field is a list of references, and has no class. */
    private MatValue structs(Group group, int depth) throws IOException {
        var elements = new ArrayList<Map<String, MatValue>>();
        for (Node field : children(group).values()) {
            List<Node> parts = List.of(field);
            if (field instanceof Dataset list
                    && list.getDataType() instanceof Reference
                    && field.getAttribute("MATLAB_class") == null) {
                ChannelGroup.requireChannels(list.getSize());
                parts = Arrays.stream((long[]) list.getDataFlat())
                        .mapToObj(address -> Objects.requireNonNull(referenced.get(address), "a field is missing"))
                        .toList();
            }
            for (int element = 0; element < parts.size(); element++) {
                if (element == elements.size()) {
                    elements.add(new LinkedHashMap<>());
                }
                elements.get(element).put(field.getName(), value(parts.get(element), depth + 1));
            }
        }
        return new MatValue.MatStructs(elements);
    }

    @Override
    public List<double[]> read(List<MatValue.ArraySlice> slices) {
        var columns = new ArrayList<double[]>();
        try (var file = new HdfFile(path)) {
            for (MatValue.ArraySlice slice : slices) {
                Dataset array = file.getDatasetByPath(slice.array().location().path());
                DoubleBuffer column = DoubleBuffer.allocate(slice.rows());
                if (array.getSize() == slice.rows()) {
                    flatten(array.getDataFlat(), column::put);
                } else if (array.getDataLayout() == DataLayout.COMPACT) {
                    // The library takes no part out of these, which have at most 64 KiB.
                    DoubleBuffer all = DoubleBuffer.allocate((int) array.getSize());
                    flatten(array.getDataFlat(), all::put);
                    IntStream.range(0, slice.rows())
                            .forEach(row -> column.put(all.get((int) (slice.first() + row * slice.stride()))));
                } else {
                    flatten(part(array, slice), column::put);
                }
                columns.add(column.array());
            }
        }
        return columns;
    }

    private static Object part(Dataset array, MatValue.ArraySlice slice) {
        int[] extents = array.getDimensions().clone();
        long[] offsets = new long[extents.length];
        int rest = slice.index();
        for (int dimension = extents.length - 1; dimension >= 0; dimension--) {
            if (dimension != (slice.alongFirst() ? extents.length - 1 : 0)) {
                offsets[dimension] = rest % extents[dimension];
                rest /= extents[dimension];
                extents[dimension] = 1;
            }
        }
        return array.getData(offsets, extents);
    }

    private static void flatten(Object data, DoubleConsumer into) {
        switch (data) {
            case double[] numbers -> Arrays.stream(numbers).forEach(into);
            case Object[] parts -> Arrays.stream(parts).forEach(part -> flatten(part, into));
            case Number number -> into.accept(number.doubleValue());
            default -> IntStream.range(0, Array.getLength(data)).forEach(at -> into.accept(Array.getDouble(data, at)));
        }
    }
}
