package org.tspec.keras.internal.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tspec.core.diagnostic.InputException;
import org.tspec.keras.Fixtures;
import org.tspec.keras.Models;
import org.tspec.keras.NetworkData;
import org.tspec.keras.NetworkTask;
import org.tspec.keras.internal.file.SavedModel;
import org.tspec.keras.internal.network.Batch;
import org.tspec.keras.internal.network.Shape;

class TestSetTest {
    private static final Models THREE_CLASSES = new Models("2").dense("softmax", new float[2][3], 0, 0, 0);

    @TempDir
    Path folder;

    private TestSet open(Models model, Path inputs, @Nullable Path labels, @Nullable String label)
            throws InputException {
        return TestSet.open(
                SavedModel.read(model.save(folder.resolve("model.h5"))),
                new NetworkData(inputs, labels, label),
                new NetworkTask.Classification());
    }

    private Path table(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text.replace("/", "\n") + "\n");
    }

    private Path array(String name, String shape, double... values) throws IOException {
        return Fixtures.array(folder.resolve(name), shape, values);
    }

    private static void assertTheTwoTests(TestSet tests) throws Exception {
        assertThat(tests.block(0).inputs().rows()).isDeepEqualTo(new float[][] {{0.5f, 3}, {1, 4}});
        assertThat(tests.block(0).labels()).isDeepEqualTo(new double[][] {{2, 0}});
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a,b,class/0.5,1,2/3,4,0                 |
            class;a;b/2;0,5;1/0;3;4                 | class
            ,a,b,class/0,0.5,1,2/1,3,4,0            |
            0.5,1,2/3,4,0                           |
            0,5;1;2/3;4;0                           |
            ,0,1,2/0,0.5,1,2/1,3,4,0                |
            0,1,class/0.5,1,2/3,4,0                 |
            a,b,p,q,r/0.5,1,0,0,1/3,4,True,False,0  | p, q, r
            """)
    void oneTableHoldsInputsAndLabels(String text, String label) throws Exception {
        assertTheTwoTests(open(THREE_CLASSES, table("all.csv", text), null, label));
    }

    @Test
    void labelsComeInEveryUsualForm() throws Exception {
        Path inputs = array("x.npy", "(2, 2)", 0.5, 1, 3, 4);
        assertTheTwoTests(open(THREE_CLASSES, inputs, array("y.npy", "(2,)", 2, 0), null));
        assertTheTwoTests(open(THREE_CLASSES, inputs, array("y.npy", "(2, 1)", 2, 0), null));
        assertTheTwoTests(open(THREE_CLASSES, inputs, array("y.npy", "(2, 3)", 0.1, 0.1, 0.8, 1, 0, 0), null));
        assertTheTwoTests(open(THREE_CLASSES, inputs, table("y.csv", "id,class/7,2/8,0"), "class"));
        assertTheTwoTests(open(THREE_CLASSES, inputs, table("y.csv", "2/0"), null));
        assertTheTwoTests(open(THREE_CLASSES, inputs, table("y.csv", ",0/0,2/1,0"), null));
        assertTheTwoTests(open(THREE_CLASSES, inputs, table("y.csv", "0,0,1/1,0,0"), null));
        assertTheTwoTests(open(THREE_CLASSES, table("x.csv", "a,b/0.5,1/3,4"), table("y.csv", "class/2/0"), null));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            a,b,class/1,2,3          |         | row 2, column 3 (class): the class is 3, but the network has only 3
            a,b,class/1,2,0/1,2,0.5  |         | row 3, column 3 (class): 0.5 is no class
            a,b,class/1,nan,0        |         | row 2, column 2 (b): the input is not finite
            a,b,class/1,1e39,0       |         | the input is not finite
            a,b,class/1,2,nan        |         | the label is not finite
            a,b,class/1,2,0          | klass   | has no column 'klass'
            id,a,b,class/1,1,2,0     |         | (id, a, b) have the shape (3), but the network takes (2)
            a,b,p,q/1,2,0,1          | p,q     | have the shape (2), but the network's output has (3)
            a,b,p,q,r/1,2,0,1,1      | p,q,r   | marks no single class
            0,1,2/1,2,0              |         | row 1, column 1: this row counts from 0
            1,2,0/1,2                |         | row 2, column 3: the cell is empty
            1,2,0                    | class   | has no column 'class'
            class/1/0                |         | no column left for the inputs
            """)
    void aBadTestIsRefusedWithItsPlace(String text, String label, String message) {
        assertThatThrownBy(() -> open(THREE_CLASSES, table("all.csv", text), null, label))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void arraysMustPairUp() throws IOException {
        Path inputs = array("x.npy", "(2, 2)", 1, 2, 3, 4);
        assertThatThrownBy(() -> open(THREE_CLASSES, inputs, array("y.npy", "(3,)", 0, 0, 0), null))
                .hasMessageContainingAll("x.npy has 2 tests", "y.npy has 3");
        assertThatThrownBy(() -> open(THREE_CLASSES, inputs, table("y.csv", "0/2/0"), null))
                .hasMessageContaining("y.csv has 3");
        assertThatThrownBy(() -> open(THREE_CLASSES, inputs, null, null)).hasMessageContaining("only the inputs");
        assertThatThrownBy(() -> open(THREE_CLASSES, inputs, table("y.npz", "PK"), null))
                .hasMessageContaining("neither one NumPy array nor a table");
    }

    @Test
    void aBadTestIsFoundInAnyBlock() throws IOException {
        double[] labels = new double[2000];
        labels[1999] = -1;
        Path inputs = array("x.npy", "(2000, 2)", new double[4000]);
        assertThatThrownBy(() -> open(THREE_CLASSES, inputs, array("y.npy", "(2000,)", labels), null))
                .hasMessageContaining("y.npy, index 1999: the class is -1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2, 3, 1       | (1, 2, 3)    | (2, 3, 1)
            2, 3          | (1, 6)       | (2, 3)
            null, 2       | (1, 6)       | (3, 2)
            null, null, 1 | (1, 3, 2)    | (3, 2, 1)
            2, 3          | (1, 3, 2)    |
            null, 4       | (1, 6)       |
            null, null    | (1, 6)       |
            """)
    void inputsAreReshapedOnlyWhereThatIsUnambiguous(String declared, String given, String fitted) throws Exception {
        Models model = new Models(declared).add("Flatten", "");
        Path inputs = array("x.npy", given, new double[6]);
        Path labels = array("y.npy", "(1,)", 0);
        if (fitted == null) {
            assertThatThrownBy(() -> open(model, inputs, labels, null)).hasMessageContaining("but the network takes");
        } else {
            assertThat(open(model, inputs, labels, null).network().input()).hasToString(fitted);
        }
    }

    @Test
    void anEmbeddingTakesOnlyItsEntries() throws IOException {
        Models model = new Models("1").add("Embedding", "'input_dim': 3, 'output_dim': 2", (Object) new float[3][2]);
        Path labels = array("y.npy", "(2,)", 0, 1);
        assertThatThrownBy(() -> open(model, array("x.npy", "(2,)", 2, 3), labels, null))
                .hasMessageContaining("index 1: the Embedding has no entry 3");
    }

    @Test
    void oneOutputIsRoundedHalfToEvenAndOfSeveralTheFirstLargestCounts() {
        var comparator = new AnswerComparator(new NetworkTask.Classification());
        assertThat(comparator.answers(new Batch(Shape.of(1), new float[][] {{0.5f, 0.51f, 1.5f, 2.5f}})))
                .isDeepEqualTo(new float[][] {{0, 1, 2, 2}});
        float[][] outputs = {{1, 0, 9}, {1, 2, Float.NaN}, {0, 2, 0}};
        assertThat(comparator.answers(new Batch(Shape.of(3), outputs))[0]).containsExactly(0, 1, Float.NaN);
    }
}
