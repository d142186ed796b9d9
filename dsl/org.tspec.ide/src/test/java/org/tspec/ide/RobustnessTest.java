package org.tspec.ide;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.tspec.core.diagnostic.InputException;
import org.tspec.ide.internal.LoadedSpecs;
import org.tspec.syntax.roles.LexemeRoles;

/** No text makes a service fail; the fixture notices a fault that a service hides. */
class RobustnessTest extends EditorTestBase {
    private void askEverything(String text, int offset) {
        var spec = new SpecText(editor.path("spec.tspec"), text);
        var spans = new ArrayList<Span>();
        editor.services.analyse(spec).findings().forEach(finding -> spans.add(finding.span()));
        editor.services.complete(spec, offset).forEach(completion -> spans.add(completion.replaced()));
        editor.services.hover(spec, offset).ifPresent(hover -> spans.add(hover.span()));
        editor.services.renamable(spec, offset).ifPresent(spans::add);
        editor.services.references(spec, offset).stream()
                .filter(location -> location.file().equals(spec.file()))
                .forEach(location -> spans.add(location.span()));
        editor.services.outline(spec).forEach(symbol -> spans.add(symbol.whole()));
        editor.services.format(spec).forEach(edit -> spans.add(edit.span()));
        editor.services.tokens(text).forEach(token -> spans.add(token.span()));
        spans.addAll(editor.services.folds(spec));
        assertThat(spans)
                .as(text)
                .allMatch(span -> span.offset() >= 0 && span.length() >= 0 && span.end() <= text.length());
    }

    @Test
    void survivesDamagedSpecs() throws IOException {
        var random = new Random(2);
        String example = Files.readString(EditorFixture.ROOT.resolve("examples/engine/engine.tspec"));
        for (int round = 0; round < 50; round++) {
            var text = new StringBuilder(
                    round % 2 == 0
                            ? example
                            : EditorFixture.SYSTEM + RandomSpecs.join(RandomSpecs.words(random), random));
            int at = random.nextInt(text.length());
            text.delete(at, at + random.nextInt(round % 5 == 0 ? 2000 : 8));
            text.insert(
                    at,
                    List.of("", "", "", "\"", "`", "{", "}", "(", ".", "/*", "\r", "1e", "😀")
                            .get(random.nextInt(13)));
            askEverything(text.toString(), at);
        }
    }

    @Test
    void readsAsTheParserDoesAndRepairsWhatItRefuses() throws InputException {
        var random = new Random(3);
        for (int round = 0; round < 200; round++) {
            List<String> words = RandomSpecs.words(random);
            Collections.swap(words, random.nextInt(words.size()), random.nextInt(words.size()));
            String text = RandomSpecs.join(words, random);
            LexemeRoles reading = LexemeRoles.of(text);
            assertThat(LoadedSpecs.syntaxError(editor.spec(text)).isEmpty())
                    .as(text)
                    .isEqualTo(reading.isClean());
            assertThat(LoadedSpecs.syntaxError(editor.spec(reading.repaired())))
                    .as(text)
                    .isEmpty();
        }
    }

    @Test
    void survivesEmptyAndDeepTextOnSmallStacksAtOnce() {
        List<String> texts = List.of(
                "",
                "\uFEFF",
                "\0",
                "const a = " + "(".repeat(5000),
                "const a = " + "(".repeat(45) + "1" + ")".repeat(45),
                "const a = " + "1 + ".repeat(490) + "1",
                "const a = " + "always a and ".repeat(300) + "1",
                "const a = " + "-".repeat(5000) + "1",
                "{".repeat(5000));
        texts.stream()
                .map(text -> CompletableFuture.runAsync(
                        () -> List.of(-1, text.length() / 2, text.length() + 1)
                                .forEach(offset -> askEverything(text, offset)),
                        work -> Thread.ofPlatform().stackSize(256 << 10).start(work)))
                .toList()
                .forEach(CompletableFuture::join);
    }
}
