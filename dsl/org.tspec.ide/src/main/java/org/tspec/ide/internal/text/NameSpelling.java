package org.tspec.ide.internal.text;

import java.util.Arrays;
import java.util.List;
import org.tspec.syntax.Keywords;
import org.tspec.syntax.Lexeme;

/** How names are written. */
public final class NameSpelling {
    private NameSpelling() {}

    /** A declaration's name, in backticks if it needs them. */
    public static String spell(String name) {
        return isWord(name) && !Keywords.RESERVED.contains(name) ? name : "`" + name + "`";
    }

    /** A variable or a field as it is written after a dot, where any word will do. */
    public static String spellAfterDot(String name) {
        return Arrays.stream(name.split("\\.", -1)).allMatch(NameSpelling::isWord) ? name : "`" + name + "`";
    }

    private static boolean isWord(String name) {
        List<Lexeme> lexemes = Lexeme.split(name);
        return lexemes.size() == 1
                && lexemes.getFirst().isWord()
                && lexemes.getFirst().name().equals(name);
    }
}
