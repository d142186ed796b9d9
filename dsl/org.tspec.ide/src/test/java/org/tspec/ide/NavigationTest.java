package org.tspec.ide;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.tspec.ide.EditorFixture.SYSTEM;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tspec.core.diagnostic.InputException;

/** Hover, declarations, references, renaming, the outline and colours. */
class NavigationTest extends EditorTestBase {
    private static final String TEST = """
            import "bench.tspec"
            const limit = 9000 // rpm
            test T on Engine {
                duration 1 s
                set engine.load = 3
                expect "red line": always abs(speed) < limit
            }
            """;

    @BeforeEach
    void saveTheSystem() throws IOException {
        editor.write("bench.tspec", SYSTEM.replace("\n", "\r\n"));
    }

    private String hover(String text, String word) {
        HoverText hover = editor.services
                .hover(editor.spec(text), text.lastIndexOf(word) + 1)
                .orElseThrow();
        assertThat(EditorFixture.at(text, hover.span())).isEqualTo(word);
        return hover.title() + "\n" + hover.text();
    }

    private String show(SourceLocation location) {
        try {
            return location.file().getFileName() + " "
                    + EditorFixture.at(Files.readString(location.file()), location.span());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private Map<Path, List<SourceEdit>> rename(String text, String word, String name) throws InputException {
        return editor.services.rename(editor.spec(text), text.lastIndexOf(word), name);
    }

    @Test
    void hoverExplainsEachKindOfWord() {
        String text = TEST + "search F on Engine {\n set engine.\n with warmup = 1 s";
        assertThat(hover(text, "speed")).contains("output speed = engine.speed", "output, rpm");
        assertThat(hover(text, "load")).startsWith("load: parameter");
        assertThat(hover(text, "limit")).isEqualTo("const limit = 9000\nrpm");
        assertThat(hover(text, "Engine")).isEqualTo("system Engine\nThe engine on its bench.");
        assertThat(hover(text, "abs")).isEqualTo("abs(x)\nThe absolute value.");
        assertThat(hover(text, "always")).contains("every sample");
        assertThat(hover(text, "warmup")).contains("a time; default from probe runs", "operating point");
        assertThat(hover(SYSTEM, "\"Engine.fmu\"")).contains("FMI", "variables");
        assertThat(editor.services.hover(editor.spec(text), text.indexOf("rpm")))
                .isEmpty();
    }

    @Test
    void goesToDeclarationsFilesAndTheLibrary() {
        String text = TEST + "grammar G extends Linearity {}";
        Function<String, Optional<String>> go = word -> editor.services
                .declaration(editor.spec(text), text.indexOf(word))
                .map(this::show);
        assertThat(go.apply("speed")).contains("bench.tspec speed");
        assertThat(go.apply("bench")).contains("bench.tspec ");
        assertThat(go.apply("Linearity")).contains("library.tspec Linearity");
        assertThat(go.apply("abs")).isEmpty();
    }

    @Test
    void findsReferencesAcrossFilesButNotNamesakes() throws IOException {
        editor.write("spec.tspec", TEST);
        editor.write(
                "sub/more.tspec", "import \"../bench.tspec\"\ntest U on Engine {\n drive\n expect always `speed` > 0");
        editor.write("other.tspec", "const speed = 1\nconst b = speed");
        assertThat(editor.services.references(editor.spec(TEST), TEST.indexOf("speed")))
                .map(this::show)
                .containsExactly("bench.tspec speed", "spec.tspec speed", "more.tspec `speed`");
    }

    @Test
    void renamesUsesAndChannelKeysButNotTheVariable() throws IOException, InputException {
        String template = TEST.replace("speed", "@") + """
                const heights = {@: 100}
                const half = heights.@ / 2
                const unrelated = {speed: 1}
                grammar G { rule r(a) { input {@: -a.@}  expect -a } }
                search F on Engine using G { duration 9 s  with amplitude = heights }
                """;
        String text = template.replace("@", "speed");
        assertThat(editor.findings(text)).isEmpty();
        Map<Path, List<SourceEdit>> edits = editor.services.rename(editor.spec(text), text.indexOf("speed"), "rpm");
        assertThat(SourceEdit.apply(text, edits.get(editor.path("spec.tspec"))))
                .isEqualTo(template.replace("@", "rpm"));
        assertThat(SourceEdit.apply(
                        Files.readString(editor.path("bench.tspec")), edits.get(editor.path("bench.tspec"))))
                .contains("output rpm = engine.speed tracks demand\r\n");
    }

    @ParameterizedTest
    @CsvSource({
        "speed,demand,given twice",
        "speed,limit,something else",
        "limit,speed,something else",
        "limit,time,time of the simulation",
        "limit,2fast,not a name",
        "limit,always,not a name",
        "limit,'',not a name",
        "abs,magnitude,built in",
        "load,x,nothing to rename"
    })
    void refusesARenameThatWouldBreakSomething(String word, String name, String reason) {
        assertThatThrownBy(() -> rename(TEST, word, name))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(reason);
    }

    @Test
    void refusesForTheSakeOfOtherFiles() throws IOException, InputException {
        editor.write("spec.tspec", TEST);
        editor.write("user.tspec", "import \"spec.tspec\"\nconst taken = 1");
        editor.write("broken.tspec", "import \"spec.tspec\"\ntest U on Engine { expect (speed");
        assertThatThrownBy(() -> rename(TEST, "limit", "taken")).hasMessageContaining("user.tspec");
        assertThatThrownBy(() -> rename(TEST, "speed", "rpm")).hasMessageContaining("broken.tspec");
        assertThatThrownBy(() ->
                        rename("grammar G extends Linearity { rule own(a) { input a  expect a } }", "own", "scale"))
                .hasMessageContaining("inherited");
        assertThat(rename(TEST, "limit", "`red line`").get(editor.path("spec.tspec")))
                .hasSize(2);
        assertThat(editor.services.renamable(editor.spec(TEST), TEST.indexOf("abs")))
                .isEmpty();
    }

    @Test
    void outlinesAndFoldsABrokenText() {
        String text = "// one\n// two\n" + TEST.replace("    set", "    drive (\n    set")
                + "system S {\n    fmu e = \"E.fmu\"";
        List<Symbol> outline = editor.services.outline(editor.spec(text));
        assertThat(outline)
                .extracting(Symbol::keyword, Symbol::name, Symbol::detail, Symbol::job)
                .containsExactly(
                        tuple("import", "\"bench.tspec\"", "", false),
                        tuple("const", "limit", "9000", false),
                        tuple("test", "T", "on Engine", true),
                        tuple("system", "S", "", false));
        assertThat(outline.get(2).children())
                .map(Symbol::name)
                .containsExactly("1 s", "drive", "engine.load", "red line");
        assertThat(editor.services.folds(editor.spec(text)))
                .map(span -> EditorFixture.at(text, span).replaceFirst("(?s)\n.*\n", "~"))
                .containsExactly("// one\n// two", "test T on Engine {~}", "system S {\n    fmu e = \"E.fmu\"");
    }

    @Test
    void aKeywordThatServesAsANameIsNoKeyword() {
        String text = "system test { input input = plant.input /*c*/ timestep max(duration, 1 s) ssp \"a";
        assertThat(editor.services.tokens(text))
                .map(token -> EditorFixture.at(text, token.span()) + " " + token.kind())
                .containsExactly(
                        "system KEYWORD",
                        "test DECLARATION",
                        "input KEYWORD",
                        "input DECLARATION",
                        "/*c*/ COMMENT",
                        "timestep KEYWORD",
                        "max FUNCTION",
                        "1 NUMBER",
                        "s NUMBER",
                        "ssp KEYWORD",
                        "\"a STRING");
    }
}
