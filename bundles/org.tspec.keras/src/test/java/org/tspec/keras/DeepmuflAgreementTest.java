package org.tspec.keras;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tspec.keras.internal.NetworkLocalization;
import org.tspec.localize.LocalizeDetails;
import org.tspec.localize.ScoreFormula;
import org.tspec.localize.Scoring;

/** On three faulty models of the DeepMoFL study and deepmufl's output for them, if they lie beside the checkout. */
class DeepmuflAgreementTest {
    private static final Path NETWORKS = Fixtures.ROOT.resolve("../shared/data/buggy-networks");

    private static Path folderOf(String id) {
        assumeTrue(Files.isDirectory(NETWORKS), NETWORKS + " is absent");
        return NETWORKS.resolve(id);
    }

    /**
     * deepmufl passes every test of 34311586 as a classification, because its labels have the shape (n, 1). Its rerun as
     * a regression is the reference for both tasks. Its type 2 is blind to the failing tests of a one-output classifier.
     */
    @ParameterizedTest
    @CsvSource({
        "31627380, false, deepmufl-output.txt, 1",
        "33969059, true, deepmufl-output.txt, 2",
        "34311586, true, deepmufl-rerun-reg.txt, 2",
        "34311586, false, deepmufl-rerun-reg.txt, 1"
    })
    void theMetallaxisMaximaMatch(String id, boolean regression, String output, int types) throws Exception {
        Path folder = folderOf(id);
        LocalizeDetails found = NetworkLocalizationTest.details(NetworkLocalizationTest.run(new NetworkLocalization(
                folder.resolve("model.h5"),
                new NetworkData(folder.resolve("x_test.npy"), folder.resolve("y_test.npy"), null),
                regression ? new NetworkTask.Regression(0.001) : new NetworkTask.Classification(),
                new Scoring(ScoreFormula.OCHIAI2, false, false, 1))));
        List<String> maxima = Files.readAllLines(folder.resolve(output)).stream()
                .filter(line -> line.contains("Max:"))
                .toList();
        for (int formula = 0; formula < 2 * types; formula++) {
            String label = ScoreFormula.values()[formula].label();
            List<MatchResult> stored = Pattern.compile("'L(\\d+)': ([\\d.]+)")
                    .matcher(maxima.get(formula))
                    .results()
                    .toList();
            assertThat(found.ranking()).hasSameSizeAs(stored);
            for (MatchResult layer : stored) {
                assertThat(found.ranking())
                        .filteredOn(suspect -> suspect.index() == Integer.parseInt(layer.group(1)))
                        .singleElement()
                        .satisfies(suspect -> assertThat(suspect.scores().by(label))
                                .isCloseTo(Double.parseDouble(layer.group(2)), within(1e-12)));
            }
        }
    }
}
