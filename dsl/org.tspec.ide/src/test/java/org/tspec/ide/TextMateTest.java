package org.tspec.ide;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.tspec.ide.internal.text.GrammarFacts;

/** The TextMate grammar follows the language's. */
class TextMateTest {
    @Test
    void hasExactlyTheKeywordsOfTheLanguage() throws IOException {
        JsonObject rules = JsonParser.parseString(
                        Files.readString(Desk.ROOT.resolve("editors/vscode/syntaxes/tspec.tmLanguage.json")))
                .getAsJsonObject()
                .getAsJsonObject("repository");
        Pattern words = Pattern.compile("\\(([a-z]\\w*(?:\\|\\w+)*)\\)");
        assertThat(Stream.of("keyword", "operator-word", "boolean", "number")
                        .map(rule -> rules.getAsJsonObject(rule).get("match").getAsString())
                        .flatMap(match -> words.matcher(match).results())
                        .flatMap(found -> Stream.of(found.group(1).split("\\|"))))
                .containsExactlyInAnyOrderElementsOf(GrammarFacts.keywords());
    }
}
