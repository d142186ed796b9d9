package org.tspec.keras.internal.file;

import static org.tspec.keras.internal.file.UnusableModelException.damaged;
import static org.tspec.keras.internal.file.UnusableModelException.quoted;

import io.jhdf.HdfFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.tspec.io.archive.ZipArchive;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** An open model file: one HDF5 file, or a .keras archive. Its first bytes tell which, and not its name. */
final class ModelArchive implements AutoCloseable {
    private static final int MOST_CONFIG_BYTES = 16 << 20;
    private static final int MOST_WEIGHT_BYTES = 1 << 30;

    /** Weights hardly compress, and Keras does not even try. */
    private static final int MOST_COMPRESSION = 100;

    private static final String SAVE_WHOLE = "save the whole model with model.save(\"model.keras\")";

    /** Python writes NaN and Infinity. */
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    private final Hdf5Reader hdf;
    private final Map<String, String> archived;
    private final Map<String, Integer> layersOfType = new HashMap<>();

    /** {@code archived} has an archive's description under the names that an HDF5 file has it; else it is empty. */
    private ModelArchive(HdfFile file, Map<String, String> archived) {
        hdf = new Hdf5Reader(file);
        this.archived = archived;
    }

    static ModelArchive open(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw new UnusableModelException(
                    "it is a folder, such as a SavedModel, and not a .keras or .h5 file", SAVE_WHOLE);
        }
        String start;
        try (InputStream in = Files.newInputStream(file)) {
            start = new String(in.readNBytes(64), StandardCharsets.ISO_8859_1);
        }
        if (start.startsWith("\u0089HDF")) {
            return new ModelArchive(new HdfFile(file), Map.of());
        }
        if (start.contains("git-lfs")) {
            throw new UnusableModelException("it is only a Git LFS pointer to the model", "run git lfs pull");
        }
        if (!start.startsWith("PK")) {
            throw new UnusableModelException("it is neither a .keras nor a .h5 file", SAVE_WHOLE);
        }
        try (var zip = new ZipArchive(file)) {
            var config = new String(entry(zip, "config.json", MOST_CONFIG_BYTES), StandardCharsets.UTF_8);
            String version = JSON.readTree(entry(zip, "metadata.json", MOST_CONFIG_BYTES))
                    .path("keras_version")
                    .asString("3");
            return new ModelArchive(
                    HdfFile.fromBytes(entry(zip, "model.weights.h5", MOST_WEIGHT_BYTES)),
                    Map.of("model_config", config, "keras_version", version));
        }
    }

    private static byte[] entry(ZipArchive zip, String name, int limit) throws IOException {
        if (!zip.paths().contains(name)) {
            throw new UnusableModelException(
                    "it is an archive without " + name + ", so it is no Keras model", SAVE_WHOLE);
        }
        long allowed = Math.min(limit, Math.max(MOST_CONFIG_BYTES, zip.compressedSize(name) * MOST_COMPRESSION));
        if (zip.size(name) > allowed) {
            throw new UnusableModelException(
                    "its " + name + " unpacks to " + zip.size(name) + " bytes, more than the limit of " + allowed,
                    "save a smaller model, or one without its optimizer");
        }
        try (InputStream in = zip.open(name)) {
            return in.readAllBytes();
        }
    }

    private List<String> description(String name) {
        return archived.containsKey(name) ? List.of(archived.get(name)) : hdf.texts("", name);
    }

    JsonNode config() {
        List<String> config = description("model_config");
        if (config.isEmpty()) {
            throw new UnusableModelException("it describes no model; save_weights writes only the weights", SAVE_WHOLE);
        }
        if (config.getFirst().length() > MOST_CONFIG_BYTES) {
            throw damaged("its description is longer than " + MOST_CONFIG_BYTES + " characters");
        }
        return JSON.readTree(config.getFirst());
    }

    /** The major version of the Keras that saved it. */
    int kerasVersion() {
        String version = description("keras_version").stream().findFirst().orElse("2");
        if (!version.matches("(?s)[23](\\..*)?")) {
            throw damaged("it was saved by Keras " + quoted(version) + ", and not by Keras 2 or 3");
        }
        return version.charAt(0) - '0';
    }

    /** To be called once for each layer, in their order: an archive numbers the layers of each type. */
    List<Tensor> weights(LayerConfig layer) {
        if (archived.isEmpty()) {
            String group = "model_weights/" + layer.name();
            return hdf.texts(group, "weight_names").stream()
                    .map(name -> hdf.tensor(group + "/" + name))
                    .toList();
        }
        int earlier = layersOfType.merge(layer.type(), 1, Integer::sum) - 1;
        String group = group(layer.type().replaceAll("([a-z])([A-Z])", "$1_$2").toLowerCase(Locale.ROOT), earlier);
        String variables = group + (hdf.find(group + "/cell").isPresent() ? "/cell/vars/" : "/vars/");
        List<Tensor> weights = new ArrayList<>();
        while (hdf.find(variables + weights.size()).isPresent()) {
            weights.add(hdf.tensor(variables + weights.size()));
        }
        return weights;
    }

    /** Before 2.15, Keras had another name for the list of layers, and in some versions counted each layer twice. */
    private String group(String type, int earlier) {
        String old = "_layer_checkpoint_dependencies/" + type;
        boolean isOld = hdf.find(old).isPresent();
        int number = isOld && hdf.find(old + "_1").isEmpty() ? 2 * earlier : earlier;
        return (isOld ? old : "layers/" + type) + (number == 0 ? "" : "_" + number);
    }

    @Override
    public void close() {
        hdf.close();
    }
}
