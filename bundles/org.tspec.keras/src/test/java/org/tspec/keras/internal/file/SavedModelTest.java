package org.tspec.keras.internal.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jhdf.HdfFile;
import io.jhdf.WritableHdfFile;
import io.jhdf.api.Dataset;
import io.jhdf.api.Group;
import io.jhdf.api.Node;
import io.jhdf.api.WritableGroup;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.tspec.core.diagnostic.InputException;
import org.tspec.keras.Fixtures;
import org.tspec.keras.Models;

/** What is not supported, or not sound, is refused by name. */
class SavedModelTest {
    @TempDir
    Path folder;

    private static void load(Path file) throws InputException {
        SavedModel model = SavedModel.read(file);
        model.on(model.input().orElseThrow());
    }

    private static void assertRefused(Path file, String cause) {
        assertThatThrownBy(() -> load(file))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith(file + ": ")
                .hasMessageContaining(cause);
    }

    private Path edited(String fixture, UnaryOperator<String> edit) throws IOException {
        Path file = Files.copy(Fixtures.KERAS.resolve(fixture), folder.resolve("edited.keras"));
        try (FileSystem zip = FileSystems.newFileSystem(file)) {
            Path config = zip.getPath("config.json");
            String before = Files.readString(config);
            assertThat(edit.apply(before)).isNotEqualTo(before);
            Files.writeString(config, edit.apply(before));
        }
        return file;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            k3_lstm.keras  | "LSTM"                  | "Bidirectional"        | layer 0 'lstm' is of the class 'Bidirectional'
            k3_lstm.keras  | "Dense"                 | "Lambda"               | layer 1 'dense_3' is of the class 'Lambda'
            k3_lstm.keras  | "keras.layers"          | "mine"                 | custom class 'LSTM'
            k3_lstm.keras  | "Sequential"            | "MyModel"              | class 'MyModel', whose code is never run
            k3_lstm.keras  | "stateful": false       | "stateful": true       | the option 'stateful'
            k3_lstm.keras  | "return_state": false   | "return_state": true   | the option 'return_state'
            k3_lstm.keras  | "unroll": false         | "lora_rank": 4         | the option 'lora_rank'
            k3_lstm.keras  | "tanh"                  | "sparsemax"            | the activation 'sparsemax'
            k3_lstm.keras  | "tanh"                  | {"module": "builtins", "config": "relu"} | the activation 'relu'
            k3_lstm.keras  | "units": 8              | "units": 9             | shape (1, 32) in place of (any, 36)
            k3_lstm.keras  | "units": 8              | "units": 0             | no valid units
            k3_lstm.keras  | "units": 8              | "units": 1e30          | no valid units
            k3_lstm.keras  | "use_bias": true        | "use_bias": false      | more weights than its options call for
            k3_lstm.keras  | [null, 10, 1]           | [null, 10, 2]          | needs time steps of 1 values
            k3_lstm.keras  | [null, 10, 1]           | [null, 2000000000, 1]  | more than 10000000
            k3_lstm.keras  | [null, 10, 1]           | [null, 10, 1           | damaged or cut short
            k3_text.keras  | "kwargs": {}            | "kwargs": {"training": true} | is called with 'training'
            k3_text.keras  | "mask_zero": true       | "mask_zero": false     | is called with a mask of its own
            k3_text.keras  | "keras_history": ["lstm | "keras_history": ["xx  | is not fed by 'lstm
            k2_text.keras  | "output_layers": [      | "output_layers": [["a", 0, 0], | not that of its last layer alone
            """)
    void aDescriptionIsRefused(String fixture, String before, String after, String cause) throws IOException {
        assertRefused(edited(fixture, config -> config.replace(before, after)), cause);
    }

    @Test
    void deepNestingIsRefused() throws IOException {
        assertRefused(edited("k3_lstm.keras", _ -> "[".repeat(100_000)), "nesting depth");
    }

    @Test
    void anArchiveThatUnpacksToTooMuchIsRefusedUnread() throws IOException {
        Path file = Files.copy(Fixtures.KERAS.resolve("k3_lstm.keras"), folder.resolve("bomb.keras"));
        try (FileSystem zip = FileSystems.newFileSystem(file)) {
            Files.delete(zip.getPath("model.weights.h5"));
            try (OutputStream out = Files.newOutputStream(zip.getPath("model.weights.h5"))) {
                out.write(new byte[17 << 20]);
            }
        }
        assertRefused(file, "unpacks to 17825792 bytes");
    }

    /** The weights of a fixture under the names that Keras 2 gives them on Windows, and that 2.13 gives them. */
    @ParameterizedTest
    @CsvSource({
        "k3_dense.keras, layers, \\, 1",
        "k3_dense.keras, _layer_checkpoint_dependencies, \\, 2",
        "k3_lstm.keras, _layer_checkpoint_dependencies, /, 2"
    })
    void otherNamesOfGroupsAreRead(String fixture, String list, String separator, int step) throws Exception {
        Path file = Files.copy(Fixtures.KERAS.resolve(fixture), folder.resolve(fixture));
        Path renamed = folder.resolve("renamed.h5");
        try (FileSystem zip = FileSystems.newFileSystem(file)) {
            try (HdfFile in = HdfFile.fromBytes(Files.readAllBytes(zip.getPath("model.weights.h5")));
                    WritableHdfFile out = HdfFile.write(renamed)) {
                for (Node layer : (Group) in.getChild("layers")) {
                    String name = Pattern.compile("(?<=_)\\d+$")
                            .matcher(layer.getName())
                            .replaceAll(number -> String.valueOf(step * Integer.parseInt(number.group())));
                    copyVariables((Group) layer, list + separator + name, separator, out);
                }
            }
            Files.copy(renamed, zip.getPath("model.weights.h5"), StandardCopyOption.REPLACE_EXISTING);
        }
        assertThat(SavedModel.read(file))
                .extracting("weights")
                .usingRecursiveComparison()
                .isEqualTo(assertThat(SavedModel.read(Fixtures.KERAS.resolve(fixture)))
                        .extracting("weights")
                        .actual());
    }

    private static void copyVariables(Group from, String path, String separator, WritableGroup root) {
        WritableGroup to = root;
        for (String name : (path + "/vars").split("/", -1)) {
            to = to.getChild(name) instanceof WritableGroup known ? known : to.putGroup(name);
        }
        for (Node variable : (Group) from.getChild("vars")) {
            to.putDataset(variable.getName(), ((Dataset) variable).getData());
        }
        if (from.getChild("cell") instanceof Group cell) {
            copyVariables(cell, path + separator + "cell", separator, root);
        }
    }

    @Test
    void otherFilesAreToldApart() throws IOException {
        assertRefused(folder, "it is a folder");
        assertRefused(folder.resolve("missing.h5"), "no such file");
        assertRefused(Files.writeString(folder.resolve("empty.h5"), ""), "neither a .keras nor a .h5 file");
        assertRefused(Files.writeString(folder.resolve("lfs.h5"), "version https://git-lfs"), "Git LFS pointer");
        try (FileSystem zip = FileSystems.newFileSystem(Fixtures.KERAS.resolve("k3_lstm.keras"))) {
            assertRefused(Files.copy(zip.getPath("model.weights.h5"), folder.resolve("w.h5")), "only the weights");
        }
    }

    @Test
    void weightsMustBeThereAndBeFloats() {
        assertRefused(new Models("2").add("Dense", "'units': 1").save(folder.resolve("a.h5")), "lacks weights");
        assertRefused(
                new Models("2")
                        .add("Dense", "'units': 1", new int[2][1], new float[1])
                        .save(folder.resolve("b.h5")),
                "are not float16, float32 or float64");
    }

    @Test
    void aWindowWithoutWeightsIsBoundedToo() {
        assertRefused(
                new Models("4, 1")
                        .add("MaxPooling1D", "'pool_size': 2000000000, 'padding': 'same'")
                        .save(folder.resolve("pool.h5")),
                "more than 10000000");
    }

    @Test
    void aNetworkForPhotosOf224PixelsIsRead() throws InputException {
        load(new Models("224, 224, 3")
                .add("Conv2D", "'filters': 64, 'kernel_size': 3, 'strides': 1, 'use_bias': false", (Object)
                        new float[3][3][3][64])
                .add("MaxPooling2D", "'pool_size': 2")
                .save(folder.resolve("photos.h5")));
    }

    @Test
    void tooManyNeuronsAreRefusedBeforeAnyWeightIsRead() {
        assertRefused(
                new Models("2").add("Dense", "'units': 50001").save(folder.resolve("wide.h5")),
                "more than 50000 neurons");
    }

    /** Damage may go unnoticed, as in a weight; but it must never end in anything but a refusal. */
    @ParameterizedTest
    @ValueSource(strings = {"k2_series.h5", "k3_text.keras"})
    void aDamagedFileIsReadOrRefused(String fixture) throws IOException {
        byte[] sound = Files.readAllBytes(Fixtures.KERAS.resolve(fixture));
        var random = new Random(1);
        int refused = 0;
        int rounds = Integer.getInteger("tspec.rounds", 60);
        for (int round = 0; round < rounds; round++) {
            byte[] bytes = Arrays.copyOf(sound, round % 10 == 0 ? random.nextInt(sound.length) : sound.length);
            for (int hit = 0; hit < 5; hit++) {
                bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
            }
            try {
                load(Files.write(folder.resolve(round + fixture), bytes));
            } catch (InputException refusal) {
                assertThat(refusal.getMessage()).hasLineCount(1);
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(rounds / 10);
    }
}
