package org.tspec.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.antlr.runtime.ANTLRStringStream;
import org.antlr.runtime.Token;
import org.junit.jupiter.api.Test;
import org.tspec.core.spec.SpecPrinter;
import org.tspec.syntax.internal.parser.antlr.internal.InternalTSpecLexer;

/** Holds the printer, which knows no parser, to the grammar. */
class PrintedNamesTest {
    private static Set<String> keywordsIn(String rules) {
        return Pattern.compile("'([a-zA-Z]+)'")
                .matcher(rules)
                .results()
                .map(keyword -> keyword.group(1))
                .collect(Collectors.toSet());
    }

    @Test
    void theReservedWordsAreTheKeywordsThatAreNoNames() throws IOException {
        String grammar =
                Files.readString(Path.of(System.getProperty("tspec.root"), "dsl/org.tspec.syntax/grammar/TSpec.xtext"));
        var reserved = new HashSet<>(keywordsIn(grammar.substring(0, grammar.indexOf("\nterminal "))));
        int name = grammar.indexOf("\nName:");
        reserved.removeAll(keywordsIn(grammar.substring(name, grammar.indexOf(';', name))));

        assertThat(SpecPrinter.RESERVED).isEqualTo(reserved);
    }

    @Test
    void aNameGoesWithoutBackticksExactlyIfItIsOneIdentifier() {
        for (char letter = 0; letter < Character.MAX_VALUE; letter++) {
            String name = "_" + letter;
            Token token = new InternalTSpecLexer(new ANTLRStringStream(name + " ")).nextToken();
            if (token.getText().equals(name) != SpecPrinter.name(name).equals(name)) {
                throw new AssertionError("the printer and the lexer differ on U+" + Integer.toHexString(letter));
            }
        }
    }
}
