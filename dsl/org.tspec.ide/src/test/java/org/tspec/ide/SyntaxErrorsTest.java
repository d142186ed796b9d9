package org.tspec.ide;

import static org.assertj.core.api.Assertions.assertThat;
import static org.tspec.ide.EditorFixture.SYSTEM;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.semantics.SpecLoader;
import org.tspec.syntax.Lexeme;

/** A syntax error hides no other error, causes none, and has a fix where it comes from another notation. */
class SyntaxErrorsTest extends EditorTestBase {
    private static final String SPEC = SYSTEM + """
            const limit = 6500
            requirement RedLine on Engine: always speed < limit
            test First on Engine {
                duration 20 s
                drive demand = 2000 + 0.5 * pow(time / 1 s, 2) // rising
                signal gap = speed - demand
                expect "near": always[5 s, 20 s] (gap < 300 and gap > -300)
                expect always (speed != 0 or not (demand == 0))
                expect RedLine
            }
            test Second on Engine {
                duration 2 s
                drive demand = 3000
                expect settlingTime(speed, demand, 5) < 500 ms
                expect always (time >= 1 s implies speed > 800)
            }
            """;

    /** The fixture would take a bar for the cursor. */
    private List<PlacedDiagnostic> findings(String text) {
        return editor.services
                .analyse(new SpecText(editor.path("spec.tspec"), text))
                .findings();
    }

    private List<String> places(String text) {
        return findings(text).stream()
                .map(finding -> finding.line() + " " + finding.diagnostic().code())
                .toList();
    }

    private List<Diagnostic> errors(Path spec) {
        return SpecLoader.load(List.of(spec), Map.of(), List.of()).diagnostics().stream()
                .filter(Diagnostic::isError)
                .toList();
    }

    @Test
    void showsTheOtherErrorsOfItsFile() throws IOException {
        String text = SPEC.replace("< limit", "< limt")
                .replace("duration 20 s", "duration 20")
                .replace("300 and", "300 &&")
                .replace("0 or not", "0 || not")
                .replace("duration 2 s", "duration -2 s")
                .replace("speed > 800", "sped > 800");
        assertThat(places(text))
                .containsExactly(
                        "9 unknown-name", "11 type", "14 syntax", "15 syntax", "19 out-of-range", "22 unknown-name");
        assertThat(errors(editor.write("spec.tspec", text)))
                .map(error -> error.position().line())
                .containsExactly(9, 11, 14, 15, 19, 22);
    }

    @Test
    void readsOnAfterABrokenHeadOrBrace() {
        String text = SPEC.replace("speed > 800", "sped > 800");
        assertThat(places(text.replace("First on", "First om"))).containsExactly("10 syntax", "22 unknown-name");
        assertThat(places(text.replace("RedLine\n}", "RedLine\n"))).containsExactly("18 syntax", "22 unknown-name");
        assertThat(places(text.replace("6500", "6500;"))).containsExactly("8 syntax", "22 unknown-name");
        assertThat(places(text.replace("10 ms", "= 10 ms"))).containsExactly("6 syntax", "22 unknown-name");
    }

    @Test
    void showsTheErrorsOfAFileWhoseImportHasOne() throws IOException {
        editor.write("bench.tspec", SYSTEM.replace("output speed =", "output speed"));
        String text = SPEC.replace(SYSTEM, "import \"bench.tspec\"\n").replace("= 3000", "= tree");
        assertThat(places(text)).containsExactly("1 broken-import", "14 unknown-name");
    }

    @Test
    void oneSlipInAnExampleIsOneError() throws IOException {
        var random = new Random(24);
        List<String> slips = List.of("", "", "?", ";", "&&", "(", ")", "{", "}", "\"", "`", "/*", ",", "=");
        var noisy = new ArrayList<String>();
        int tried = 0;
        for (String name : List.of("engine", "servo", "cruise", "highway", "patrol", "left-turn", "drone")) {
            Path folder = editor.path(name);
            PathUtils.copyDirectory(EditorFixture.ROOT.resolve("examples/" + name), folder);
            Path spec = folder.resolve(name + ".tspec");
            String sound = Files.readString(spec);
            assertThat(errors(spec)).isEmpty();
            List<Lexeme> lexemes =
                    Lexeme.split(sound).stream().filter(one -> !one.isHidden()).toList();
            for (int round = 0; round < 12; round++) {
                Lexeme hit = lexemes.get(random.nextInt(lexemes.size()));
                String slip = slips.get(random.nextInt(slips.size()));
                int end = slip.isEmpty() ? hit.end() : hit.offset();
                Files.writeString(spec, sound.substring(0, hit.offset()) + slip + sound.substring(end));
                List<Diagnostic> errors = errors(spec);
                if (errors.stream().anyMatch(error -> error.code().equals("syntax"))) {
                    tried++;
                    if (errors.size() > 1) {
                        noisy.add("'" + slip + "' at '" + hit.text() + "': " + errors);
                    }
                }
            }
        }
        assertThat(tried).isGreaterThan(60);
        assertThat(noisy).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', quoteCharacter = '§', textBlock = """
            300 and gap      @ 300 && gap
            300 and gap      @ 300&gap
            300 and gap      @ 300 AND gap
            0 or not         @ 0 || not
            not (demand      @ !(demand
            not (demand      @ ~(demand
            speed != 0       @ speed ~= 0
            speed != 0       @ speed <> 0
            demand == 0      @ demand = 0
            s implies speed  @ s => speed
            s implies speed  @ s -> speed
            time >= 1        @ time ≥ 1
            = 6500           @ = 6500;
            limit = 6500     @ limit := 6500
            // rising        @ # rising
            "near"           @ 'near'
            "near"           @ “near”
            "near":          @ "near"
            -300             @ −300
            0.5              @ 0,5
            0.5              @ .5
            = 3000           @ = 3000.
            duration 2 s     @ duration 2 sec
            duration 2 s     @ duration = 2 s
            duration 2 s     @ duration 2
            [5 s,            @ [5,
            [5 s, 20 s]      @ [5 s, 20]
            """)
    void fixesAnotherNotationOrAMissingUnit(String right, String wrong) {
        // A mistake above must not keep the fix away.
        String above = "const other = )\n";
        String text = above + SPEC.replace(right, wrong);
        List<PlacedDiagnostic> findings = findings(text);
        assertThat(findings).hasSize(2);
        assertThat(SourceEdit.apply(text, findings.getLast().fixes().getFirst().edits()))
                .isEqualTo(above + SPEC);
    }

    @Test
    void offersMillisecondsAndPow() {
        assertThat(editor.findings(SPEC.replace("500 ms", "500")).getFirst().fixes())
                .map(QuickFix::label)
                .containsExactly("Change to '500 s'", "Change to '500 ms'");
        assertThat(editor.findings("const a = 2 * pi^2").getFirst().fixes())
                .map(QuickFix::label)
                .containsExactly("Change to 'pow(pi, 2)'");
    }
}
