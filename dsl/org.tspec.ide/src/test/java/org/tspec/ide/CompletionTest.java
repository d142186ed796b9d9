package org.tspec.ide;

import static org.assertj.core.api.Assertions.assertThat;
import static org.tspec.ide.EditorFixture.SYSTEM;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Completion, always in text that is as broken as it is while one types. */
class CompletionTest extends EditorTestBase {
    private static String inSystem(String statement) {
        return "system S {\n    fmu e = \"Engine.fmu\"\n    " + statement + "\n    timestep 10 ms\n}\n";
    }

    private static String inTest(String statement) {
        return "test T on Engine {\n    " + statement + "\n    duration 1 s\n}\n" + SYSTEM + "const limit = 3\n";
    }

    private String accept(String marked, String label) {
        Completion chosen = editor.complete(marked).stream()
                .filter(completion -> completion.label().equals(label))
                .findFirst()
                .orElseThrow();
        return SourceEdit.apply(marked.replace("|", ""), List.of(new SourceEdit(chosen.replaced(), chosen.text())));
    }

    @Test
    void findsANameByAnyPartOfItAfterThoseThatStartSo() {
        String spec = EditorFixture.SYSTEM + "const topSpeed = 1\nrequirement RedLine on Engine: always speed < 1\n"
                + "test T on Engine {\n    %s\n}";
        assertThat(editor.labels(spec.formatted("expect always spee|"))).containsExactly("speed", "topSpeed");
        assertThat(editor.labels(spec.formatted("expect line|"))).contains("RedLine");
        assertThat(editor.labels(spec.formatted("expect Time|"))).contains("settlingTime", "riseTime");
        assertThat(editor.labels(spec.formatted("with rate|"))).containsExactly("passRate");
        assertThat(editor.labels(spec.formatted("xpec|"))).isEmpty();
    }

    @Test
    void offersTheVariablesThatFitTheStatement() {
        assertThat(editor.labels(inSystem("input u = e.|"))).containsExactly("demand");
        assertThat(editor.labels(inSystem("output y = e.|"))).contains("speed").doesNotContain("demand", "load");
        assertThat(editor.labels(inSystem("set e.|"))).contains("load").doesNotContain("speed");
        assertThat(editor.labels(inSystem("connect e.| -> e.demand")))
                .contains("speed")
                .doesNotContain("demand");
        assertThat(editor.labels(inSystem("connect e.speed -> e.|"))).containsExactly("demand");
        assertThat(editor.labels(inTest("fault engine.|"))).containsExactly("demand");
        Completion speed = editor.complete(inSystem("output y = e.SPE|")).getFirst();
        assertThat(speed.detail()).isEqualTo("output, rpm");
        assertThat(speed.documentation()).containsIgnoringCase("speed");
    }

    @Test
    void worksAmongOtherMistakes() {
        assertThat(editor.labels("system S { fmu e = \"Engine.fmu\" input u = e.|"))
                .containsExactly("demand");
        assertThat(editor.labels(inSystem("set e.\n    input u = e.|"))).containsExactly("demand");
        assertThat(editor.labels(inSystem("connect ( \"open\n    input u = e.d|\n    output = 3")))
                .containsExactly("demand");
        assertThat(editor.labels("system S {\n input u = e.|\n fmu e = \"Engine.fmu\"\ntest T on {\n}"))
                .containsExactly("demand");
        assertThat(editor.labels(inTest("expect speed <\n    drive |"))).startsWith("demand");
        assertThat(editor.labels("\uFEFF" + inSystem("input u = e.|").replace("\n", "\r\n")))
                .containsExactly("demand");
    }

    @Test
    void quotesAndReplacesWholeVariableNames() throws IOException {
        editor.fmu("M.fmu", "der(h) output", "bus.x[3] output", "bus.y output", "input output");
        String start = "system S {\n fmu m = \"M.fmu\"\n output y = m.";
        assertThat(accept(start + "de|", "der(h)")).endsWith("m.`der(h)`");
        assertThat(accept(start + "`der(|\n}", "der(h)")).endsWith("m.`der(h)`\n}");
        assertThat(accept(start + "`|`\n}", "der(h)")).endsWith("m.`der(h)`\n}");
        assertThat(accept(start + "bus.|", "bus.x[3]")).endsWith(" m.`bus.x[3]`");
        assertThat(accept(start + "bus.|zz", "bus.y")).endsWith(" m.bus.y");
        assertThat(editor.labels(start + "in|")).containsExactly("input");
    }

    @Test
    void isCappedButFindsTheLastOfMany() throws IOException {
        editor.fmu(
                "M.fmu",
                IntStream.range(0, 1000).mapToObj(n -> "bus.v" + n + " output").toArray(String[]::new));
        String start = "system S { fmu m = \"M.fmu\" output y = m.";
        assertThat(editor.complete(start + "|")).hasSize(LanguageServices.MOST_COMPLETIONS);
        assertThat(editor.labels(start + "v999|")).containsExactly("bus.v999");
    }

    @Test
    void offersOnlyKeywordsThatFit() {
        assertThat(editor.labels("|")).contains("system", "test", "import").doesNotContain("fmu", "expect", "and");
        assertThat(editor.labels(inTest("|"))).contains("drive", "expect").doesNotContain("fmu", "test", "and");
        assertThat(editor.labels(inTest("drive demand = 1\n    |")))
                .contains("expect")
                .doesNotContain("and", "s");
        assertThat(editor.labels(inTest("fault engine.demand |")))
                .containsExactly("stuck", "offset", "gain", "delay", "noise");
        assertThat(editor.labels(inTest("drive demand = step(1 |")))
                .contains("s", "ms")
                .doesNotContain("until");
        assertThat(editor.labels(inTest("expect speed > 1 |"))).contains("until", "and");
        assertThat(editor.labels(inTest("expect (speed > 1 un|"))).containsExactly("until", "unless");
        assertThat(editor.labels(inTest("expect always[1 s |"))).doesNotContain("until");
        assertThat(editor.labels("test T |")).containsExactly("on");
        assertThat(editor.labels("system |")).isEmpty();
        assertThat(editor.labels("// a comm|ent")).isEmpty();
        assertThat(editor.labels(inTest("expect \"RE|Q\": true"))).isEmpty();
    }

    @Test
    void offersTheNamesThatThePlaceMayUse() {
        assertThat(editor.labels(inTest("expect always |")))
                .startsWith("demand", "speed", "limit")
                .contains("time", "abs", "eventually")
                .doesNotContain("fitness", "headroom", "fmu");
        assertThat(editor.labels(inTest("drive demand = 1 + |")))
                .contains("limit", "time", "ramp")
                .doesNotContain("speed", "always");
        assertThat(editor.labels("const a = 1\nconst b = |"))
                .contains("a", "sqrt")
                .doesNotContain("b", "time", "step");
        assertThat(editor.labels("grammar G {\n rule r(a, k in [0, 1]) { input |"))
                .startsWith("a", "k")
                .contains("headroom");
        assertThat(editor.labels(SYSTEM + "search F on Engine {\n expect f|"))
                .containsExactly("falsification", "fitness", "floor", "false");
        assertThat(editor.labels("test T on | {\n}\n" + SYSTEM)).containsExactly("Engine");
        assertThat(editor.labels(SYSTEM + "search F on Engine using |")).contains("Linearity");
        assertThat(editor.labels(inTest("set |"))).containsExactly("engine", "from");
        assertThat(editor.labels("const g = {p: 1, i: 2}\nconst h = g.|")).containsExactly("p", "i");
        Completion ramp = editor.complete(inTest("drive demand = ram|")).getFirst();
        assertThat(ramp.placeholders())
                .map(span -> EditorFixture.at(ramp.text(), span))
                .containsExactly("t1", "t2");
    }

    @Test
    void offersTheOptionsThatAreNotSetYet() {
        assertThat(editor.labels(inSystem("with jacobi = true, |")))
                .contains("timeout")
                .doesNotContain("jacobi", "population");
        Completion option =
                editor.complete(SYSTEM + "search F on Engine {\n with pop|").getFirst();
        assertThat(option.label()).isEqualTo("population");
        assertThat(option.detail()).endsWith("default 50");
    }

    @Test
    void offersFilesOfTheRightKind() throws IOException {
        editor.write("lib/common.tspec", "const shared = 1");
        editor.write("spec.tspec", "");
        assertThat(editor.labels("system S { fmu e = \"|")).containsExactly("Engine.fmu", "lib/");
        assertThat(editor.labels("import \"|\"")).containsExactly("lib/");
        assertThat(accept("import \"lib/c|", "common.tspec")).isEqualTo("import \"lib/common.tspec\"");
        assertThat(accept("import \"lib\\c|x.tspec\"", "common.tspec")).isEqualTo("import \"lib\\common.tspec\"");
        assertThat(editor.labels("import \"lib/common.tspec\"\nconst a = sh|")).containsExactly("shared");
    }

    @Test
    void everyDeclarationHasATemplateThatParsesAndIsFormatted() {
        for (String marked : List.of(
                "|\n", "system S {\r\n    |\r\n}\r\n", "test T on S {\n    |\n}\n", "grammar G {\n    |\n}\n")) {
            Map<Completion.Kind, List<Completion>> offered =
                    editor.complete(marked).stream().collect(Collectors.groupingBy(Completion::kind));
            List<Completion> templates = offered.get(Completion.Kind.TEMPLATE);
            if (marked.startsWith("|")) {
                assertThat(templates)
                        .map(Completion::label)
                        .isEqualTo(offered.get(Completion.Kind.KEYWORD).stream()
                                .map(Completion::label)
                                .toList());
            }
            for (Completion template : templates) {
                String text = marked.replace("|", template.text());
                assertThat(editor.findings(text))
                        .as(text)
                        .noneMatch(finding -> finding.diagnostic().code().equals("syntax"));
                assertThat(editor.format(text)).isEqualTo(text);
                assertThat(template.placeholders()).isNotEmpty();
            }
        }
    }
}
