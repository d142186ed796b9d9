package org.tspec.ide;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.xtext.GrammarUtil;
import org.eclipse.xtext.Keyword;
import org.eclipse.xtext.ParserRule;
import org.junit.jupiter.api.Test;
import org.tspec.ide.internal.HelpTexts;
import org.tspec.semantics.common.LanguageFeatures;
import org.tspec.syntax.Keywords;

/** The tables that list keywords follow the grammar. A failure names the words to add or to remove. */
class KeywordTablesTest {
    @Test
    void everyKeywordAndBuiltInNameHasItsHelp() {
        assertThat(Keywords.all())
                .contains("system", "ms")
                .filteredOn(keyword -> HelpTexts.keyword("", keyword).isEmpty())
                .as("keywords without a text in a help.properties")
                .isEmpty();
        assertThat(Keywords.DECLARATIONS)
                .filteredOn(keyword -> HelpTexts.template(keyword).isEmpty())
                .as("declarations without a template in a help.properties")
                .isEmpty();
        assertThat(LanguageFeatures.builtins())
                .noneMatch(builtin -> builtin.help().isEmpty());
    }

    @Test
    void everyHelpTextIsForAKeywordOfTheGrammar() throws IOException {
        var known = new ArrayList<String>();
        for (ParserRule rule : GrammarUtil.allParserRules(Keywords.GRAMMAR)) {
            for (Keyword keyword : GrammarUtil.containedKeywords(rule)) {
                Stream.of("", "template.", rule.getName() + ".")
                        .forEach(prefix -> known.add(prefix + keyword.getValue()));
            }
        }
        for (String module : List.of("ide", "semantics")) {
            try (Stream<Path> files = Files.walk(EditorFixture.ROOT.resolve("dsl/org.tspec." + module + "/src/main"))) {
                for (Path file :
                        files.filter(path -> path.endsWith("help.properties")).toList()) {
                    var texts = new Properties();
                    texts.load(new StringReader(Files.readString(file)));
                    assertThat(texts.stringPropertyNames())
                            .filteredOn(key -> !known.contains(key))
                            .as("unknown keys in %s", file)
                            .isEmpty();
                }
            }
        }
    }

    @Test
    void theTextMateGrammarHasExactlyTheKeywordsOfTheLanguage() throws IOException {
        JsonObject rules = JsonParser.parseString(
                        Files.readString(EditorFixture.ROOT.resolve("editors/vscode/syntaxes/tspec.tmLanguage.json")))
                .getAsJsonObject()
                .getAsJsonObject("repository");
        Pattern words = Pattern.compile("\\(([a-z]\\w*(?:\\|\\w+)*)\\)");
        assertThat(Stream.of("keyword", "operator-word", "boolean", "number")
                        .map(rule -> rules.getAsJsonObject(rule).get("match").getAsString())
                        .flatMap(match -> words.matcher(match).results())
                        .flatMap(found -> Stream.of(found.group(1).split("\\|"))))
                .as("the words of tspec.tmLanguage.json")
                .containsExactlyInAnyOrderElementsOf(Keywords.all());
    }
}
