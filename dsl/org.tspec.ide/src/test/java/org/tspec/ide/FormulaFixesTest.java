package org.tspec.ide;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Formulas that would say less than they seem to are errors, with a fix for each reading. A, B and C are conditions. */
class FormulaFixesTest extends EditorTestBase {
    private static String spelt(String formula) {
        return formula.replace("A", "speed > 1")
                .replace("B", "demand > 2")
                .replace("C", "abs(speed) < (3)")
                .replace("F", "rms(speed) < 4");
    }

    private static String inTest(String formula) {
        return EditorFixture.SYSTEM + "test T on Engine {\n duration 1 s\n expect \"x\": " + spelt(formula) + "\n}";
    }

    private static String inRequirement(String formula) {
        return EditorFixture.SYSTEM + "requirement R on Engine: " + spelt(formula);
    }

    private static List<String> fixed(String text, PlacedDiagnostic finding) {
        return finding.fixes().stream()
                .map(fix -> SourceEdit.apply(text, fix.edits()))
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            A                          | always A                            | always[0 s, 0 s] A
            (A)                        | always (A)                          | always[0 s, 0 s] (A)
            A and B                    | always A and B                      | always[0 s, 0 s] A and B
            time < duration            | always time < duration              | always[0 s, 0 s] time < duration
            A and always B             | (always A) and always B             | (always[0 s, 0 s] A) and always B
            F and (A or B)             | F and (always (A or B))             | F and (always[0 s, 0 s] (A or B))
            speed < rms(speed)         | always speed < rms(speed)           | always[0 s, 0 s] speed < rms(speed)
            A implies eventually B     | always (A implies eventually B)     | always[0 s, 0 s] (A implies eventually B)
            if A then F else true      | always if A then F else true        | always[0 s, 0 s] if A then F else true
            eventually A and always B  | (eventually A) and always B         | eventually (A and always B)
            eventually (A) and (always B) | (eventually (A)) and (always B)  | eventually ((A) and (always B))
            (always A or eventually B) | ((always A) or eventually B)        | (always (A or eventually B))
            always A or B and always C | (always A or B) and always C        | always (A or B and always C)
            not always A and not always B | not (always A) and not always B  | not always (A and not always B)
            eventually A implies eventually B | (eventually A) implies eventually B | eventually (A implies eventually B)
            always A and B until C     | (always A) and B until C            | always (A and B until C)
            whenever A then B and always C | (whenever A then B) and always C | whenever A then (B and always C)
            A until B and always C     | (A until B) and always C            | A until (B and always C)
            (always A) and B until C   | (always A) and (B until C)          | ((always A) and B) until C
            if F then F else F and always C | (if F then F else F) and always C | if F then F else (F and always C)
            """)
    void offersBothReadings(String written, String first, String second) {
        String test = inTest(written);
        assertThat(editor.findings(test)).singleElement().satisfies(finding -> {
            assertThat(finding.diagnostic().isError()).isTrue();
            assertThat(fixed(test, finding)).containsExactly(inTest(first), inTest(second));
        });
        String requirement = inRequirement(written);
        assertThat(fixed(requirement, editor.findings(requirement).getFirst()))
                .containsExactly(inRequirement(first), inRequirement(second));
    }

    @Test
    void aFixKeepsLinesAndCommentsAndTheHintSpellsItOut() {
        String text = inTest("F and\n (eventually A // comes\n and always B) and (always A or always B)");
        List<PlacedDiagnostic> findings = editor.findings(text);
        assertThat(findings.getFirst().diagnostic().hint())
                .isEqualTo(spelt("to keep the 'and' outside 'eventually', write: ((eventually A) and always B); "
                        + "to keep it inside, write: (eventually (A and always B))"));
        assertThat(fixed(text, findings.getLast()))
                .contains(inTest("F and\n (eventually A // comes\n and always B) and ((always A) or always B)"));
    }

    @Test
    void acceptsWhatHasOneReading() {
        for (String formula : List.of(
                "always A and B or C",
                "always A implies eventually B and C",
                "always (A and eventually B)",
                "(eventually A) and always B",
                "eventually always A and B",
                "whenever A and (always B) then C and A",
                "whenever A then (eventually B) and (always C)",
                "A and B until C or A",
                "always[0 s, 0 s] A",
                "F and duration > 0 s",
                "F implies always A")) {
            assertThat(editor.findings(inTest(formula))).as(formula).isEmpty();
        }
    }

    @Test
    void anyChoiceOfFixesEndsInASpecWithoutErrors() {
        var random = new SplittableRandom(3);
        List<String> prefixes = List.of("", "", "always ", "eventually ", "not always ", "whenever C then ");
        List<String> joints = List.of(" and ", " and ", " or ", " implies ", " until ");
        for (int trial = 0; trial < 40; trial++) {
            var formula = new StringBuilder();
            for (int part = 0; part < 4; part++) {
                formula.append(part == 0 ? "" : joints.get(random.nextInt(joints.size())))
                        .append(prefixes.get(random.nextInt(prefixes.size())))
                        .append(random.nextBoolean() ? "A" : "(B)");
            }
            String text = inTest(formula.toString());
            int rounds = 0;
            for (List<PlacedDiagnostic> left = editor.findings(text); !left.isEmpty(); left = editor.findings(text)) {
                assertThat(left.getFirst().fixes()).as(text).hasSize(2);
                assertThat(++rounds).as(text).isLessThan(12);
                text = fixed(text, left.getFirst()).get(random.nextInt(2));
            }
        }
    }
}
