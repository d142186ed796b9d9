package org.tspec.localize.scoring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.tspec.core.result.Findings;
import org.tspec.core.result.Verdict;
import org.tspec.localize.LocalizeDetails;
import org.tspec.localize.ScoreFormula;
import org.tspec.localize.Scoring;

class SuspiciousnessRankingTest {
    private static final Scoring BY_SBI = new Scoring(ScoreFormula.SBI1, false, false, 1);

    private static BitSet bits(int... tests) {
        var set = new BitSet();
        IntStream.of(tests).forEach(set::set);
        return set;
    }

    private static MutantImpact flips(BitSet failing, int... tests) {
        return new MutantImpact.Viable(
                bits(tests), bits(tests), TestCounts.of(bits(tests), failing).failing());
    }

    private static SuspectElement element(String name, Integer... mutants) {
        return new SuspectElement(name, "layer", null, List.of(mutants));
    }

    private static Findings findings(
            Scoring scoring, BitSet failing, List<SuspectElement> elements, MutantImpact... rows) {
        var matrix = new ExecutionMatrix(rows.length, elements);
        matrix.add(10, failing, List.of(rows));
        var ranker = new SuspiciousnessRanking(
                matrix, scoring, mutant -> new SuspiciousnessRanking.Label("e", "mutant " + mutant), Map.of());
        return ranker.conclude(ranker.rank(elements), null, null, List.of(), 0);
    }

    private static List<LocalizeDetails.Suspect> ranking(Findings findings) {
        return ((LocalizeDetails) findings.details()).ranking();
    }

    @Test
    void scoresAreThoseOfTheFormulas() {
        BitSet failing = bits(0, 1, 2, 3);
        MutantImpact[] rows = {
            new MutantImpact.Viable(bits(0, 1, 2, 4), bits(0, 1, 2, 3, 4, 5), 3),
            flips(failing, 0, 5, 6),
            new MutantImpact.NonViable()
        };
        List<SuspectElement> elements = List.of(element("a", 0, 1, 2));

        LocalizeDetails.Scores scores =
                ranking(findings(BY_SBI, failing, elements, rows)).getFirst().scores();
        double released = ranking(findings(new Scoring(ScoreFormula.MUSE, false, true, 1), failing, elements, rows))
                .getFirst()
                .scores()
                .muse();

        assertThat(scores.sbi1()).isEqualTo(3.0 / 4);
        assertThat(scores.ochiai1()).isEqualTo(3 / Math.sqrt(4 * 4));
        assertThat(scores.sbi2()).isEqualTo(4.0 / 6);
        assertThat(scores.ochiai2()).isEqualTo(4 / Math.sqrt(6 * 4));
        assertThat(scores.repair()).isEqualTo((3.0 - 1) / 4);
        assertThat(scores.muse()).isCloseTo((0.75 - 1.5 / 6 + 0.25 - 1.5 * 2 / 6) / 3, within(1e-15));
        assertThat(released).isCloseTo((0.75 - 0.375 / 6 + 0.25 - 0.375 * 2 / 6) / 3, within(1e-15));
    }

    @Test
    void tiesShareARankUnlessTheRepairBreaksThem() {
        BitSet failing = bits(0, 1, 2);
        List<SuspectElement> elements = List.of(element("weak", 0), element("none", 1), element("strong", 2));
        MutantImpact[] rows = {flips(failing, 0), flips(failing, 7), flips(failing, 0, 1, 2)};

        Findings tied = findings(BY_SBI, failing, elements, rows);
        Findings broken = findings(new Scoring(ScoreFormula.SBI1, true, false, 1), failing, elements, rows);

        assertThat(ranking(tied).stream().map(one -> one.rank() + one.name()))
                .containsExactly("1weak", "1strong", "3none");
        assertThat(tied.message()).isEqualTo("2 elements tie as the most suspicious");
        assertThat(ranking(broken).stream().map(one -> one.rank() + one.name()))
                .containsExactly("1strong", "2weak", "3none");
        assertThat(((LocalizeDetails) tied.details()).repairs())
                .extracting(LocalizeDetails.Repair::change)
                .containsExactly("mutant 2", "mutant 0");
    }

    @Test
    void nothingIsRankedUnlessAMutantAffectsAFailingTest() {
        List<SuspectElement> elements = List.of(element("a", 0));

        Findings healthy = findings(BY_SBI, bits(), elements, flips(bits(), 1));
        Findings silent = findings(BY_SBI, bits(0), elements, new MutantImpact.Viable(bits(1), bits(0, 1), 0));

        assertThat(ranking(healthy)).isEmpty();
        assertThat(healthy.message()).startsWith("no test fails");
        assertThat(ranking(silent)).isEmpty();
        assertThat(silent.verdict()).isEqualTo(Verdict.UNTESTED);
        assertThat(silent.message())
                .startsWith("no mutant fixes a failing test")
                .endsWith("sbi2 or ochiai2");
    }

    @Test
    void anElementThatDoesNothingIsNotSuspectedBecauseTheOthersDoHarm() {
        BitSet failing = bits(0, 1);
        List<SuspectElement> elements = List.of(element("idle", 0), element("active", 1, 2));
        MutantImpact[] rows = {flips(failing), flips(failing, 0, 2, 3), flips(failing, 2, 3)};

        Findings byRepair = findings(new Scoring(ScoreFormula.REPAIR, false, false, 1), failing, elements, rows);
        Findings byMuse = findings(new Scoring(ScoreFormula.MUSE, false, false, 1), failing, elements, rows);

        assertThat(ranking(byRepair)).isEmpty();
        assertThat(byRepair.verdict()).isEqualTo(Verdict.UNTESTED);
        assertThat(byRepair.message()).startsWith("no mutant fixes more tests than it breaks");
        // The weight is (1 / 2) * (8 / 2), so the terms are 1 / 2 - 2 * 2 / 8 and 0 - 2 * 2 / 8.
        assertThat(ranking(byMuse)).extracting(one -> one.scores().muse()).containsExactly(0.0, -0.25);
        assertThat(byMuse.message()).startsWith("no element scores above 0").contains("try the formula sbi1");
    }

    @Test
    void blocksOfTestsAddUpToTheWhole() {
        var random = new Random(1);
        List<SuspectElement> elements = List.of(element("a", 0, 1, 2), element("b", 2, 3));
        for (int trial = 0; trial < 50; trial++) {
            List<BitSet> sets = Stream.generate(() -> BitSet.valueOf(new long[] {random.nextLong()}))
                    .limit(9)
                    .toList();
            var whole = new ExecutionMatrix(4, elements);
            var pieces = new ExecutionMatrix(4, elements);
            int cut = random.nextInt(1, 64);
            addBlock(whole, sets, 0, 64);
            addBlock(pieces, sets, 0, cut);
            addBlock(pieces, sets, cut, 64);

            for (SuspectElement element : elements) {
                assertThat(new SuspiciousnessScores(pieces, false).of(element))
                        .isEqualTo(new SuspiciousnessScores(whole, false).of(element));
            }
        }
    }

    private static void addBlock(ExecutionMatrix matrix, List<BitSet> sets, int from, int to) {
        matrix.add(
                to - from,
                sets.getLast().get(from, to),
                IntStream.range(0, 4)
                        .mapToObj(row -> new MutantImpact.Viable(
                                sets.get(row).get(from, to), sets.get(4 + row).get(from, to), to - from))
                        .toList());
    }

    @Test
    void aShareIsSeededAndNeverEmpty() {
        List<Integer> all = IntStream.range(0, 30).boxed().toList();

        assertThat(new Scoring(ScoreFormula.SBI1, false, false, 0.1).sample(all, new Random(1)))
                .hasSize(3)
                .isSorted()
                .isEqualTo(new Scoring(ScoreFormula.SBI1, false, false, 0.1).sample(all, new Random(1)))
                .isNotEqualTo(new Scoring(ScoreFormula.SBI1, false, false, 0.1).sample(all, new Random(2)));
        assertThat(new Scoring(ScoreFormula.SBI1, false, false, 1e-12).sample(all, new Random(1)))
                .hasSize(1);
        assertThat(new Scoring(ScoreFormula.SBI1, false, false, 1).sample(all, new Random(1)))
                .isEqualTo(all);
    }
}
