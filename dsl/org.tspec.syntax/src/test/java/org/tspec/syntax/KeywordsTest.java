package org.tspec.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.tspec.core.spec.SpecPrinter;
import org.tspec.model.ModelPackage;

/** What is derived from the grammar, against its text and the manual. */
class KeywordsTest {
    @Test
    void areTheQuotedWordsOfTheGrammar() throws IOException {
        String grammar =
                Files.readString(Path.of(System.getProperty("tspec.root"), "dsl/org.tspec.syntax/grammar/TSpec.xtext"));
        assertThat(Keywords.all())
                .containsExactlyInAnyOrderElementsOf(Pattern.compile("'([a-z]{2,}|s|h)'")
                        .matcher(grammar)
                        .results()
                        .map(match -> match.group(1))
                        .distinct()
                        .toList());
    }

    @Test
    void onlyTheWordsOfExpressionsAreReserved() throws IOException {
        assertThat(SpecPrinter.RESERVED)
                .containsExactlyInAnyOrder(
                        "always and else eventually false if implies matches not or then true until whenever"
                                .split(" "));
        for (String word : Keywords.all()) {
            assertThat(SpecFiles.hasSyntaxErrors(TestParser.parse("const " + word + " = 1")))
                    .as("'%s' must be in exactly one of the rules Name and ReservedWord", word)
                    .isEqualTo(SpecPrinter.RESERVED.contains(word));
        }
    }

    @Test
    void knowsWhatStartsADeclarationOrAStatement() {
        assertThat(Keywords.DECLARATIONS)
                .startsWith("import", "const", "function", "system")
                .containsOnlyOnce("localize")
                .doesNotContain("fmu");
        assertThat(Keywords.STATEMENTS.get("const")).isEmpty();
        assertThat(Keywords.STATEMENTS.get("scenario")).containsExactly("reach", "recur", "keep", "assume");
        assertThat(Keywords.STATEMENTS.get("localize")).contains("suspect", "network");
        assertThat(Keywords.STATEMENTS.get("metamorphic"))
                .containsExactly("data", "skip", "relation", "change", "expect", "with");
        assertThat(Keywords.STATEMENTS.get("test")).contains("sweep").doesNotContain("in", "not", "every");
    }

    @Test
    void knowsWhatDeclaresAClass() {
        assertThat(Keywords.declaring(ModelPackage.Literals.FMU_INSTANCE)).contains("fmu");
        assertThat(Keywords.declaring(ModelPackage.Literals.JOB)).isEmpty();
    }
}
