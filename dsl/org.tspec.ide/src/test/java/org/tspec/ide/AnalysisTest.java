package org.tspec.ide;

import static org.assertj.core.api.Assertions.assertThat;
import static org.tspec.ide.EditorFixture.SYSTEM;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.diagnostic.InputException;
import org.tspec.ide.internal.DeepStack;
import org.tspec.semantics.SpecLoader;

/** Errors as one types, and their fixes. */
class AnalysisTest extends EditorTestBase {
    private static final String SPEC = "import \"lib/common.tspec\"\n" + SYSTEM + """
            search F on Engine using Linearity {
                duration 10 s
                with population = size
            }
            test T on Engine {
                duration 1 s
                expect always abs(speed) < `the limit`
            }
            """;

    @Test
    void agreesWithCheckOnEveryKnownMistake() throws IOException, InputException {
        List<Path> specs = SpecFormatter.specsIn(
                EditorFixture.ROOT.resolve("dsl/org.tspec.semantics/src/test/resources/diagnostics"));
        assertThat(specs).hasSizeGreaterThan(20);
        for (Path spec : specs) {
            Files.copy(spec, editor.path(spec.getFileName().toString()));
        }
        for (Path file : editor.specFiles()) {
            List<Diagnostic> checked = DeepStack.run(
                    () -> SpecLoader.load(List.of(file), Map.of(), List.of()).diagnostics());
            for (String lineEnd : List.of("\n", "\r\n")) {
                var spec = new SpecText(file, Files.readString(file).replace("\n", lineEnd));
                assertThat(editor.services.analyse(spec).findings())
                        .map(PlacedDiagnostic::diagnostic)
                        .filteredOn(diagnostic -> !diagnostic.code().equals("broken-import"))
                        .isEqualTo(checked.stream()
                                .filter(diagnostic ->
                                        diagnostic.position().file().equals(file))
                                .toList());
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "engine.speed,engine.sped",
        "population,populaton",
        "T on Engine,T on Engin",
        "Linearity,Linarity",
        "abs(,abz(",
        "`the limit`,thelimit",
        "Engine.fmu,Engin.fmu",
        "common.tspec,comon.tspec",
        "timestep,timstep",
        "search F,serch F",
        "tracks,traks",
        "using,usng",
        "always,alwys",
        "= engine.demand,= engin.demand"
    })
    void fixesAMisspeltWord(String right, String wrong) throws IOException {
        editor.write("lib/common.tspec", "const size = 5\nconst `the limit` = 9000");
        assertThat(editor.findings(SPEC)).isEmpty();
        String text = SPEC.replace(right, wrong);
        assertThat(SourceEdit.apply(
                        text,
                        editor.findings(text).getFirst().fixes().getFirst().edits()))
                .isEqualTo(SPEC);
    }

    @Test
    void showsABrokenImportAtItsStatementAndPrefersUnsavedText() throws IOException {
        editor.write("a.tspec", "import \"b.tspec\"\nsystem S { fmu gone = \"Gone.fmu\" }");
        editor.write("b.tspec", "\nconst b = )");
        String text = "import \"a.tspec\"\nconst c = b";
        Analysis analysis = editor.services.analyse(editor.spec(text));
        assertThat(analysis.dependencies())
                .containsExactlyInAnyOrder(editor.path("a.tspec"), editor.path("b.tspec"), editor.path("Gone.fmu"));
        assertThat(analysis.findings()).singleElement().satisfies(finding -> {
            assertThat(EditorFixture.at(text, finding.span())).isEqualTo("\"a.tspec\"");
            assertThat(finding.diagnostic().message()).contains("a.tspec:2", "Gone.fmu");
        });
        editor.unsaved.put(editor.path("a.tspec"), "import \"b.tspec\"");
        assertThat(editor.findings(text).getFirst().diagnostic().message()).contains("b.tspec:2");
        editor.unsaved.put(editor.path("b.tspec"), "const b = 1");
        assertThat(editor.findings(text)).isEmpty();
    }

    @Test
    void readsAnFmuAgainOnlyWhenItChanges() throws IOException {
        String text = "system S { fmu m = \"M.fmu\"  timestep 1 s  output y = m.y }";
        editor.fmu("M.fmu", "x output");
        assertThat(editor.findings(text))
                .anyMatch(finding -> finding.diagnostic().isError());
        editor.fmu("M.fmu", "x output", "y output");
        assertThat(editor.findings(text))
                .noneMatch(finding -> finding.diagnostic().isError());
        Path fmu = editor.path("M.fmu");
        FileTime time = Files.getLastModifiedTime(fmu);
        Files.setLastModifiedTime(Files.write(fmu, new byte[(int) Files.size(fmu)]), time);
        assertThat(editor.findings(text))
                .noneMatch(finding -> finding.diagnostic().isError());
        Files.setLastModifiedTime(fmu, FileTime.fromMillis(0));
        assertThat(editor.findings(text))
                .anyMatch(finding -> finding.diagnostic().isError());
    }

    @Test
    void holdsUntilTheSpecAnImportOrAnFmuChanges() throws IOException {
        Path bench = editor.write("bench.tspec", EditorFixture.SYSTEM);
        SpecText spec = editor.spec("import \"bench.tspec\"");
        Analysis analysis = editor.services.analyse(spec);
        assertThat(analysis.holdsFor(spec, editor)).isTrue();
        assertThat(analysis.holdsFor(editor.spec(""), editor)).isFalse();

        editor.unsaved.put(bench, "");
        assertThat(analysis.holdsFor(spec, editor)).isFalse();
        editor.unsaved.clear();
        assertThat(analysis.holdsFor(spec, editor)).isTrue();

        Files.delete(editor.path("Engine.fmu"));
        assertThat(analysis.holdsFor(spec, editor)).isFalse();
    }
}
