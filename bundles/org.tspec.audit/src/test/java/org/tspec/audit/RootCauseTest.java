package org.tspec.audit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import java.util.function.DoubleBinaryOperator;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.tspec.core.result.Findings;
import org.tspec.core.result.Symptom;
import org.tspec.core.result.Verdict;

/** Which symptoms may be folded into one that is no defect. */
class RootCauseTest extends AuditFixture {
    private static final DoubleBinaryOperator SWINGING =
            (reference, row) -> reference + (reference > 100 ? 20 * Math.sin(row / 3) : 0);

    private static List<String> namedDefects(Findings findings) {
        return details(findings).symptoms().stream()
                .filter(found -> found.severity() == SymptomSeverity.DEFECT)
                .map(AuditDetails.Finding::name)
                .toList();
    }

    /** Above 100 bar it swings by 2 bar, and turns by a radian in so many rows. */
    private static Function<double[], double[][]> swinging(double rows) {
        return reference -> {
            double[][] outputs = lag(same -> same).apply(reference);
            for (int row = 0; row < reference.length; row++) {
                outputs[0][row] += reference[row] > 100 ? 2 * Math.sin(row / rows) : 0;
            }
            return outputs;
        };
    }

    private void accept(Symptom symptom, double limit) {
        acceptances = List.of(new AuditPlan.Acceptance(symptom, "y", limit, "design"));
    }

    @Test
    void anAcceptedOffsetHidesNoOscillationOfAnotherOutput() {
        accept(Symptom.OFFSET, 2.5);

        assertThat(namedDefects(audit(beside(lag(reference -> reference - 2), SWINGING))))
                .containsExactly("oscillation of u");
    }

    @Test
    void aNoteHidesNoDefect() {
        guessed = Set.of("y");

        assertThat(namedDefects(audit(beside(lag(reference -> reference - 2), SWINGING))))
                .containsExactly("oscillation of u");
    }

    @Test
    void anAcceptedOscillationExplainsOnlyOneOfItsOwnPeriod() {
        accept(Symptom.OSCILLATION, 3);

        Findings caused = audit(beside(swinging(3), SWINGING));
        assertThat(caused.verdict()).as(caused.message()).isEqualTo(Verdict.PASSED);
        assertThat(details(caused).symptoms())
                .flatMap(AuditDetails.Finding::effects)
                .anyMatch(effect -> effect.contains("u keeps swinging"));
        assertThat(namedDefects(audit(beside(swinging(2), SWINGING)))).containsExactly("oscillation of u");
    }

    @Test
    void aSymptomAboveItsAcceptedSizeIsNoEffectOfAnAcceptedOne() {
        acceptances = List.of(
                new AuditPlan.Acceptance(Symptom.DEAD_ZONE, "y", 5, "resolution"),
                new AuditPlan.Acceptance(Symptom.OFFSET, "y", 2, "droop"));

        assertThat(namedDefects(audit(lag(reference -> 3 * Math.rint(reference / 3) - 3))))
                .containsExactly("offset of y");
    }
}
