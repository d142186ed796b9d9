package org.tspec.keras;

import io.jhdf.HdfFile;
import io.jhdf.WritableHdfFile;
import io.jhdf.api.WritableGroup;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Writes small Sequential models in the layout of a Keras 2 .h5 file. */
public final class Models {
    private final List<String> entries = new ArrayList<>();
    private final List<List<Object>> weights = new ArrayList<>();

    /** The axes of one test, as in JSON. */
    public Models(String axes) {
        entries.add(
                "{'class_name': 'InputLayer', 'config': {'name': 'in', 'batch_input_shape': [null, " + axes + "]}}");
    }

    /** The layers are named l0, l1 and so on. {@code options} is JSON with single quotes. */
    public Models add(String type, String options, Object... arrays) {
        entries.add("{'class_name': '%s', 'config': {'name': 'l%d'%s}}"
                .formatted(type, weights.size(), options.isEmpty() ? "" : ", " + options));
        weights.add(List.of(arrays));
        return this;
    }

    public Models dense(String activation, float[][] kernel, float... bias) {
        return add("Dense", "'units': " + bias.length + ", 'activation': '" + activation + "'", kernel, bias);
    }

    public Path save(Path file) {
        String config = "{'class_name': 'Sequential', 'config': {'layers': [" + String.join(", ", entries) + "]}}";
        try (WritableHdfFile out = HdfFile.write(file)) {
            out.putAttribute("model_config", config.replace('\'', '"'));
            out.putAttribute("keras_version", "2.15.0");
            WritableGroup all = out.putGroup("model_weights");
            for (int layer = 0; layer < weights.size(); layer++) {
                List<Object> arrays = weights.get(layer);
                if (!arrays.isEmpty()) {
                    WritableGroup group = all.putGroup("l" + layer);
                    String[] names = IntStream.range(0, arrays.size())
                            .mapToObj(index -> "w" + index)
                            .toArray(String[]::new);
                    group.putAttribute("weight_names", names);
                    IntStream.range(0, names.length)
                            .forEach(index -> group.putDataset(names[index], arrays.get(index)));
                }
            }
        }
        return file;
    }
}
