package org.tspec.ide;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.eclipse.emf.common.util.URI;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.xtext.resource.XtextResource;
import org.eclipse.xtext.resource.XtextResourceSet;
import org.junit.jupiter.api.Test;
import org.tspec.semantics.Language;
import org.tspec.syntax.SpecFiles;

/** The layout, and that it changes nothing else. */
class FormatterTest extends EditorTestBase {
    @Test
    void laysOutAMessySpec() {
        assertThat(editor.format("""

                  import   "a.tspec" const g={x :1,y:- 2}   // gains
                // The bench.
                system   S
                {

                fmu p="P.fmu"every 10ms connect p . *->p.*
                \tinput u=p.`a b` in[ -1,+1 ]



                with timeout=1 s ,
                jacobi=true
                        // last
                }test T on S{duration 1s expect"a":always [0 s,1 s]not( u - -1>abs (u)*g . x )}
                grammar G{}
                grammar H{rule r ( a,k in[0,1] ){input-a
                expect(a)}}""")).isEqualTo("""
                import "a.tspec"
                const g = {x: 1, y: -2}   // gains

                // The bench.
                system S {
                    fmu p = "P.fmu" every 10 ms
                    connect p.* -> p.*
                    input u = p.`a b` in [-1, +1]

                    with timeout = 1 s,
                        jacobi = true
                    // last
                }

                test T on S { duration 1 s  expect "a": always[0 s, 1 s] not (u - -1 > abs(u) * g.x) }
                grammar G {}

                grammar H {
                    rule r(a, k in [0, 1]) {
                        input -a
                        expect (a)
                    }
                }
                """);
    }

    @Test
    void keepsTheMarkAndTheLineEndsAndLeavesABrokenTextAlone() {
        assertThat(editor.format("\uFEFF const a=1\r\nconst b=2")).isEqualTo("\uFEFFconst a = 1\r\nconst b = 2\r\n");
        assertThat(editor.format("const a=1 const b=")).isEqualTo("const a=1 const b=");
        assertThat(editor.format(" \n")).isEmpty();
    }

    @Test
    void theShippedSpecsAreFormatted() throws IOException {
        assertThat(EditorFixture.shippedSpecs())
                .hasSizeGreaterThan(4)
                .allMatch(spec -> SpecFormatter.check(spec).equals(new SpecFormatter.Outcome(false, null)));
    }

    @Test
    void isIdempotentAndKeepsTheModelAndTheComments() throws IOException {
        var random = new Random(1);
        int parsed = 0;
        for (int round = 0; round < 160; round++) {
            String text = RandomSpecs.join(RandomSpecs.words(random), random);
            List<String> model = model(text);
            if (!model.isEmpty()) {
                parsed++;
                String formatted = editor.format(text);
                assertThat(formatted).isNotEqualTo(text);
                assertThat(editor.format(formatted)).as(text).isEqualTo(formatted);
                assertThat(model(formatted)).as(text).isEqualTo(model);
                assertThat(formatted.replaceAll("\\s", "")).isEqualTo(text.replaceAll("\\s", ""));
            }
        }
        assertThat(parsed).isGreaterThan(120);
    }

    /** The parser's tree: each node's rule, each word and each comment. Empty after a syntax error. */
    private static List<String> model(String text) throws IOException {
        var resource = (XtextResource) Language.service(SpecFiles.class)
                .parse(URI.createURI("test:/spec.tspec"), text, Language.service(XtextResourceSet.class));
        if (SpecFiles.hasSyntaxErrors(resource)) {
            return List.of();
        }
        var parts = new ArrayList<String>();
        resource.getAllContents()
                .forEachRemaining(part -> parts.add(
                        EcoreUtil.getURI(part).fragment() + part.eClass().getName()));
        resource.getParseResult().getRootNode().getLeafNodes().forEach(leaf -> parts.add(leaf.getText()));
        parts.removeIf(String::isBlank);
        return parts;
    }
}
