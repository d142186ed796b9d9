package org.tspec.ide;

import static org.assertj.core.api.Assertions.assertThat;
import static org.tspec.ide.Desk.SYSTEM;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.tspec.ide.internal.HelpTexts;
import org.tspec.ide.internal.text.GrammarFacts;
import org.tspec.semantics.expression.Builtins;

/** Completion, always in text that is as broken as it is while one types. */
class CompletionTest extends AtDesk {
    private static String inSystem(String statement) {
        return "system S {\n    fmu e = \"Engine.fmu\"\n    " + statement + "\n    timestep 10 ms\n}\n";
    }

    private static String inTest(String statement) {
        return "test T on Engine {\n    " + statement + "\n    duration 1 s\n}\n" + SYSTEM + "const limit = 3\n";
    }

    private String accept(String marked, String label) {
        Completion chosen = desk.complete(marked).stream()
                .filter(completion -> completion.label().equals(label))
                .findFirst()
                .orElseThrow();
        return SourceEdit.apply(marked.replace("|", ""), List.of(new SourceEdit(chosen.replaced(), chosen.text())));
    }

    @Test
    void offersTheVariablesThatFitTheStatement() {
        assertThat(desk.labels(inSystem("input u = e.|"))).containsExactly("demand");
        assertThat(desk.labels(inSystem("output y = e.|"))).contains("speed").doesNotContain("demand", "load");
        assertThat(desk.labels(inSystem("set e.|"))).contains("load").doesNotContain("speed");
        assertThat(desk.labels(inSystem("connect e.| -> e.demand")))
                .contains("speed")
                .doesNotContain("demand");
        assertThat(desk.labels(inSystem("connect e.speed -> e.|"))).containsExactly("demand");
        assertThat(desk.labels(inTest("fault engine.|"))).containsExactly("demand");
        Completion speed = desk.complete(inSystem("output y = e.SPE|")).getFirst();
        assertThat(speed.detail()).isEqualTo("output, rpm");
        assertThat(speed.documentation()).containsIgnoringCase("speed");
    }

    @Test
    void worksAmongOtherMistakes() {
        assertThat(desk.labels("system S { fmu e = \"Engine.fmu\" input u = e.|"))
                .containsExactly("demand");
        assertThat(desk.labels(inSystem("set e.\n    input u = e.|"))).containsExactly("demand");
        assertThat(desk.labels(inSystem("connect ( \"open\n    input u = e.d|\n    output = 3")))
                .containsExactly("demand");
        assertThat(desk.labels("system S {\n input u = e.|\n fmu e = \"Engine.fmu\"\ntest T on {\n}"))
                .containsExactly("demand");
        assertThat(desk.labels(inTest("expect speed <\n    drive |"))).startsWith("demand");
        assertThat(desk.labels("\uFEFF" + inSystem("input u = e.|").replace("\n", "\r\n")))
                .containsExactly("demand");
    }

    @Test
    void quotesAndReplacesWholeVariableNames() throws IOException {
        desk.fmu("M.fmu", "der(h) output", "bus.x[3] output", "bus.y output", "input output");
        String start = "system S {\n fmu m = \"M.fmu\"\n output y = m.";
        assertThat(accept(start + "de|", "der(h)")).endsWith("m.`der(h)`");
        assertThat(accept(start + "`der(|\n}", "der(h)")).endsWith("m.`der(h)`\n}");
        assertThat(accept(start + "`|`\n}", "der(h)")).endsWith("m.`der(h)`\n}");
        assertThat(accept(start + "bus.|", "bus.x[3]")).endsWith(" m.`bus.x[3]`");
        assertThat(accept(start + "bus.|zz", "bus.y")).endsWith(" m.bus.y");
        assertThat(desk.labels(start + "in|")).containsExactly("input");
    }

    @Test
    void isCappedButFindsTheLastOfMany() throws IOException {
        desk.fmu(
                "M.fmu",
                IntStream.range(0, 1000).mapToObj(n -> "bus.v" + n + " output").toArray(String[]::new));
        String start = "system S { fmu m = \"M.fmu\" output y = m.";
        assertThat(desk.complete(start + "|")).hasSize(LanguageServices.MOST_COMPLETIONS);
        assertThat(desk.labels(start + "v999|")).containsExactly("bus.v999");
    }

    @Test
    void offersOnlyKeywordsThatFit() {
        assertThat(desk.labels("|")).contains("system", "test", "import").doesNotContain("fmu", "expect", "and");
        assertThat(desk.labels(inTest("|"))).contains("drive", "expect").doesNotContain("fmu", "test", "and");
        assertThat(desk.labels(inTest("drive demand = 1\n    |")))
                .contains("expect")
                .doesNotContain("and", "s");
        assertThat(desk.labels(inTest("fault engine.demand |")))
                .containsExactly("stuck", "offset", "gain", "delay", "noise");
        assertThat(desk.labels(inTest("drive demand = step(1 |")))
                .contains("s", "ms")
                .doesNotContain("until");
        assertThat(desk.labels("test T |")).containsExactly("on");
        assertThat(desk.labels("system |")).isEmpty();
        assertThat(desk.labels("// a comm|ent")).isEmpty();
        assertThat(desk.labels(inTest("expect \"RE|Q\": true"))).isEmpty();
    }

    @Test
    void offersTheNamesThatThePlaceMayUse() {
        assertThat(desk.labels(inTest("expect always |")))
                .startsWith("demand", "speed", "limit")
                .contains("time", "abs", "eventually")
                .doesNotContain("fitness", "headroom", "fmu");
        assertThat(desk.labels(inTest("drive demand = 1 + |")))
                .contains("limit", "time", "ramp")
                .doesNotContain("speed", "always");
        assertThat(desk.labels("const a = 1\nconst b = |"))
                .contains("a", "sqrt")
                .doesNotContain("b", "time", "step");
        assertThat(desk.labels("grammar G {\n rule r(a, k in [0, 1]) { input |"))
                .startsWith("a", "k")
                .contains("headroom");
        assertThat(desk.labels(SYSTEM + "search F on Engine {\n expect f|"))
                .containsExactly("falsification", "fitness", "floor", "false");
        assertThat(desk.labels("test T on | {\n}\n" + SYSTEM)).containsExactly("Engine");
        assertThat(desk.labels(SYSTEM + "search F on Engine using |")).contains("Linearity");
        assertThat(desk.labels(inTest("set |"))).containsExactly("engine");
        assertThat(desk.labels("const g = {p: 1, i: 2}\nconst h = g.|")).containsExactly("p", "i");
        Completion ramp = desk.complete(inTest("drive demand = ram|")).getFirst();
        assertThat(ramp.placeholders()).map(span -> Desk.at(ramp.text(), span)).containsExactly("t1", "t2");
    }

    @Test
    void offersTheOptionsThatAreNotSetYet() {
        assertThat(desk.labels(inSystem("with jacobi = true, |")))
                .contains("timeout")
                .doesNotContain("jacobi", "population");
        Completion option =
                desk.complete(SYSTEM + "search F on Engine {\n with pop|").getFirst();
        assertThat(option.label()).isEqualTo("population");
        assertThat(option.detail()).endsWith("default 50");
    }

    @Test
    void offersFilesOfTheRightKind() throws IOException {
        desk.write("lib/common.tspec", "const shared = 1");
        desk.write("spec.tspec", "");
        assertThat(desk.labels("system S { fmu e = \"|")).containsExactly("Engine.fmu", "lib/");
        assertThat(desk.labels("import \"|\"")).containsExactly("lib/");
        assertThat(accept("import \"lib/c|", "common.tspec")).isEqualTo("import \"lib/common.tspec\"");
        assertThat(accept("import \"lib\\c|x.tspec\"", "common.tspec")).isEqualTo("import \"lib\\common.tspec\"");
        assertThat(desk.labels("import \"lib/common.tspec\"\nconst a = sh|")).containsExactly("shared");
    }

    @Test
    void everyDeclarationHasATemplateThatParsesAndIsFormatted() {
        for (String marked : List.of(
                "|\n", "system S {\r\n    |\r\n}\r\n", "test T on S {\n    |\n}\n", "grammar G {\n    |\n}\n")) {
            Map<Completion.Kind, List<Completion>> offered =
                    desk.complete(marked).stream().collect(Collectors.groupingBy(Completion::kind));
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
                assertThat(desk.findings(text))
                        .as(text)
                        .noneMatch(finding -> finding.diagnostic().code().equals("syntax"));
                assertThat(desk.format(text)).isEqualTo(text);
                assertThat(template.placeholders()).isNotEmpty();
            }
        }
    }

    @Test
    void everyKeywordAndBuiltInNameHasItsHelp() {
        assertThat(GrammarFacts.keywords())
                .contains("system", "ms")
                .allMatch(keyword -> !HelpTexts.keyword("", keyword).isEmpty());
        assertThat(Builtins.values())
                .allMatch(builtin -> !HelpTexts.builtin(builtin).isEmpty());
    }
}
