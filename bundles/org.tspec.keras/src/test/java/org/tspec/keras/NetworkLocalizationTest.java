package org.tspec.keras;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.job.JobContext;
import org.tspec.core.job.Journal;
import org.tspec.core.job.Progress;
import org.tspec.core.result.Findings;
import org.tspec.core.result.Verdict;
import org.tspec.keras.internal.NetworkLocalization;
import org.tspec.localize.LocalizeDetails;
import org.tspec.localize.ScoreFormula;
import org.tspec.localize.Scoring;

class NetworkLocalizationTest {
    private static final NetworkTask CLASSES = new NetworkTask.Classification();
    private static final Scoring BY_MUSE = new Scoring(ScoreFormula.MUSE, false, false, 1);

    @TempDir
    Path folder;

    static JobContext context(long seed, int threads, Progress progress) {
        return new JobContext(seed, threads, progress, (name, _) -> name, Journal.NONE, () -> 0);
    }

    static Findings run(NetworkLocalization job) {
        return job.run(context(1, 2, (_, _, _) -> {}));
    }

    static LocalizeDetails details(Findings findings) {
        return (LocalizeDetails) findings.details();
    }

    private NetworkLocalization job(Models model, double[] inputs, double[] labels, NetworkTask task, Scoring scoring)
            throws IOException, InputException {
        String shape = "(" + labels.length + ", " + inputs.length / labels.length + ")";
        var data = new NetworkData(
                Fixtures.array(folder.resolve("x.npy"), shape, inputs),
                Fixtures.array(folder.resolve("y.npy"), "(" + labels.length + ",)", labels),
                null);
        return new NetworkLocalization(model.save(folder.resolve("model.h5")), data, task, scoring);
    }

    /** Should give |x|, as relu(x) + relu(-x). */
    private static Models absolute(float secondWeight) {
        return new Models("1")
                .dense("relu", new float[][] {{1, secondWeight}}, 0, 0)
                .add("Dropout", "'rate': 0.5")
                .dense("linear", new float[][] {{1}, {1}}, 0);
    }

    private NetworkLocalization absoluteJob(float secondWeight, ScoreFormula formula)
            throws IOException, InputException {
        return job(
                absolute(secondWeight),
                new double[] {-3, -2, -1.5, 1, 2},
                new double[] {3, 2, 1.5, 1, 2},
                new NetworkTask.Regression(0.001),
                new Scoring(formula, false, false, 1));
    }

    @Test
    void theLayerTheNeuronAndTheRepairAreNamed() throws Exception {
        LocalizeDetails found = details(run(absoluteJob(-0.5f, ScoreFormula.REPAIR)));
        assertThat(List.of(found.failing(), found.passing())).containsExactly(3L, 2L);
        assertThat(found.ranking()).extracting(LocalizeDetails.Suspect::index).containsExactly(0, 2);
        assertThat(found.neurons().getFirst().name()).isEqualTo("l0[1]");
        assertThat(found.repairs().getFirst())
                .isEqualTo(new LocalizeDetails.Repair("l0[1]", "doubling neuron 1's weights", 3, 0, 1));
    }

    @Test
    void withNoFailingTestNoMutantIsRun() throws Exception {
        Findings findings = run(absoluteJob(-1, ScoreFormula.REPAIR));
        assertThat(findings.message()).contains("no test fails");
        assertThat(details(findings).ranking()).isEmpty();
        assertThat(details(findings).mutants()).isZero();
    }

    @Test
    void aLayerWithAWeightThatIsNaNIsNamed() throws Exception {
        assertThat(details(run(absoluteJob(Float.NaN, ScoreFormula.BLAME))).notes())
                .anyMatch(note -> note.startsWith("weights of l0 are NaN or infinite"));
        assertThat(details(run(absoluteJob(-0.5f, ScoreFormula.BLAME))).notes())
                .noneMatch(note -> note.contains("NaN"));
    }

    @Test
    void aRegressionThatNoMutantFixesStillHasARepairScore() throws Exception {
        Findings byVerdicts = run(absoluteJob(-0.377f, ScoreFormula.SBI1));
        assertThat(byVerdicts.verdict()).isEqualTo(Verdict.UNTESTED);
        assertThat(details(byVerdicts).ranking()).isEmpty();
        LocalizeDetails byRepair = details(run(absoluteJob(-0.377f, ScoreFormula.REPAIR)));
        LocalizeDetails.Repair best = byRepair.repairs().getFirst();
        assertThat(byRepair.summary().get(1))
                .endsWith("weights only brings failing tests closer to passing and breaks no passing test");
        // Doubling leaves 0.246 of an error of 0.623 for each unit of input.
        assertThat(best.change()).isEqualTo("doubling neuron 1's weights");
        assertThat(best.score()).isCloseTo(0.377 / 0.623, within(0.001));
    }

    /** The last test is in another block than the first, and overflows an exponential: that mutant proves not viable late. */
    @Test
    void scoresMatchANaiveComputation() throws Exception {
        var random = new Random(1);
        var naive = NaiveClassifier.random(random, 3, 8, 7, 7, 3);
        double[] inputs = random.doubles(3 * 520, -2, 2).toArray();
        inputs[inputs.length - 1] = 5000;
        double[] labels = IntStream.range(0, 520)
                .mapToDouble(test -> test % 4 == 0 ? random.nextInt(3) : naive.classOf(inputs, test))
                .toArray();
        LocalizeDetails found = details(run(job(naive.model(), inputs, labels, CLASSES, BY_MUSE)));
        assertThat(found.ranking()).hasSize(4).allSatisfy(layer -> {
            LocalizeDetails.Scores expected = naive.scores(layer.index(), inputs, labels);
            for (ScoreFormula formula : EnumSet.range(ScoreFormula.SBI1, ScoreFormula.REPAIR)) {
                assertThat(layer.scores().by(formula.label()))
                        .as("%s of %s", formula, layer.name())
                        .isCloseTo(expected.by(formula.label()), within(1e-9));
            }
        });
    }

    /** Three classes by the largest input, sorted, over several blocks. The middle layer should rotate its inputs. */
    private LocalizeDetails rankWithProbes(float[][] middle, float... middleBias) throws IOException, InputException {
        var random = new Random(5);
        double[] labels =
                IntStream.range(0, 1500).mapToDouble(test -> test / 500).toArray();
        double[] inputs = new double[3 * labels.length];
        Arrays.setAll(inputs, index -> random.nextDouble(0.1) + (index % 3 == labels[index / 3] ? 0.3 : 0));
        float[][] identity = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
        Models model = new Models("3")
                .dense("tanh", identity, 0, 0, 0)
                .dense("relu", middle, middleBias)
                .dense("softmax", new float[][] {{0, 0, 1}, {1, 0, 0}, {0, 1, 0}}, 0, 0, 0);
        NetworkLocalization job = job(model, inputs, labels, CLASSES, new Scoring(ScoreFormula.BLAME, false, false, 1));
        Findings findings = run(job);
        assertThat(job.run(context(1, 1, (_, _, _) -> {}))).isEqualTo(findings);
        return details(findings);
    }

    @Test
    void retuningFixesWhatNoSingleMutantCan() throws Exception {
        LocalizeDetails found = rankWithProbes(new float[][] {{0, -1, 0}, {0, 0, -1}, {-1, 0, 0}}, 0, 0, 0);
        LocalizeDetails.Scores middle = found.ranking().stream()
                .filter(layer -> layer.index() == 1)
                .findFirst()
                .orElseThrow()
                .scores();
        assertThat(found.failing()).isEqualTo(1000);
        assertThat(middle.repair()).isLessThan(0.9);
        assertThat(middle.retune()).isGreaterThan(0.99);
    }

    @Test
    void aLayerThatLosesADifferenceIsSuspected() throws Exception {
        // Only the first input gets through, so that the other two classes look alike.
        LocalizeDetails found = rankWithProbes(new float[][] {{0, 1, 0}, {0, 0, 0}, {0, 0, 0}}, 0, 0, 0.2f);
        assertThat(found.failing()).isEqualTo(500);
        assertThat(found.ranking().getFirst().index()).isEqualTo(1);
        assertThat(found.ranking().getFirst().scores().blur()).isGreaterThan(0.7);
        assertThat(found.ranking().stream().skip(1))
                .allSatisfy(layer -> assertThat(layer.scores().blur()).isLessThan(0.1));
        assertThat(found.notes().getFirst())
                .startsWith("l1 is suspected because it loses information about the labels");
    }

    @Test
    void labelsThatAreNoiseBlurNoLayer() throws Exception {
        LocalizeDetails found = details(run(randomJob(ScoreFormula.BLAME, 1)));
        assertThat(found.ranking())
                .hasSize(2)
                .allSatisfy(layer -> assertThat(layer.scores().blur()).isZero());
    }

    private NetworkLocalization randomJob(ScoreFormula formula, double share) throws IOException, InputException {
        var random = new Random(7);
        return job(
                NaiveClassifier.random(random, 3, 8, 3).model(),
                random.doubles(3 * 1200, -2, 2).toArray(),
                random.ints(1200, 0, 3).asDoubleStream().toArray(),
                CLASSES,
                new Scoring(formula, true, false, share));
    }

    @Test
    void theSeedChoosesTheShareAndTheThreadsChangeNothing() throws Exception {
        NetworkLocalization job = randomJob(ScoreFormula.MUSE, 0.25);
        Findings alone = job.run(context(1, 1, (_, _, _) -> {}));
        assertThat(details(alone).mutants()).isEqualTo(76 / 4 + 36 / 4);
        assertThat(job.run(context(1, 5, (_, _, _) -> {}))).isEqualTo(alone);
        assertThat(job.run(context(2, 1, (_, _, _) -> {}))).isNotEqualTo(alone);
    }

    @Test
    void progressAdvancesAndCanCancel() throws Exception {
        NetworkLocalization job = randomJob(ScoreFormula.MUSE, 1);
        List<Long> reported = new ArrayList<>();
        assertThatThrownBy(() -> job.run(context(1, 2, (done, total, _) -> {
                    reported.add(done);
                    if (done > total / 2) {
                        throw new CancellationException();
                    }
                })))
                .isInstanceOf(CancellationException.class);
        assertThat(reported).isSorted().startsWith(0L);
    }
}
