package org.tspec.ide.internal;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.tspec.ide.QuickFix;
import org.tspec.ide.Span;
import org.tspec.syntax.LineIndex;

/** Rewrites what C, MATLAB, Python or a word processor spell differently, where that gave a syntax error. */
final class NotationFixes {
    private static final String OPERAND = "(?<![\\w.`])(\\w+(?:\\.\\w+)*)";

    /** The first that covers the error counts. */
    private static final List<Notation> NOTATIONS = List.of(
            new Notation("&&?", "and"),
            new Notation("\\|\\|?", "or"),
            new Notation("~=|<>|\u2260", "!="),
            new Notation("===", "=="),
            new Notation("!==", "!="),
            new Notation("=<|\u2264", "<="),
            new Notation("\u2265", ">="),
            new Notation("==?>|->", "implies"),
            new Notation("[!~](?!=)", "not"),
            new Notation("\\bAND\\b", "and"),
            new Notation("\\bOR\\b", "or"),
            new Notation(":=", "="),
            new Notation("(?<=\\b(?:duration|timestep))\\h*=", ""),
            new Notation("(?<![<>=!])=(?!=)", "=="),
            new Notation(";", ""),
            new Notation("#+|%+", "//"),
            new Notation("['\u201C\u201E\u2018]([^'\"\u201C\u201D\u2019]*)['\"\u201C\u201D\u2019]", "\"$1\""),
            new Notation("[\u2212\u2013]", "-"),
            new Notation(OPERAND + "\\h*(?:\\^|\\*\\*)\\h*(-?\\w+(?:\\.\\w+)*+)(?![\\w(]|\\h*\\^)", "pow($1, $2)"),
            new Notation("(\\d+),(\\d+)", "$1.$2"),
            new Notation("(?<![\\w.`)])\\.(\\d+)", "0.$1"),
            new Notation("(?<![\\w.])(\\d+)\\.(?![\\w.])", "$1"),
            new Notation("(?<=\\d)\\h*(?:sec|second)s?\\b", " s"),
            new Notation("(?<=\\d)\\h*(?:msec|millisecond)s?\\b", " ms"),
            new Notation("(?<=\\d)\\h*(?:[\u00B5\u03BC]s|microseconds?)\\b", " us"),
            new Notation("(?<=\\d)\\h*(?:mins|minutes?)\\b", " min"),
            new Notation("(?<=\\d)\\h*(?:hrs?|hours?)\\b", " h"),
            new Notation("(?<=\\bexpect\\h)(\"[^\"]*\")(\\h+)(?=[^:\\h])([\\w(`]+)", "$1:$2$3"));

    private record Notation(Pattern written, String meant) {
        Notation(String written, String meant) {
            this(Pattern.compile(written), meant);
        }
    }

    private NotationFixes() {}

    /** The caller checks that the grammar takes the result. */
    static Optional<QuickFix> at(int error, String text, LineIndex lines) {
        int line = lines.lineAt(error);
        for (Notation notation : NOTATIONS) {
            Matcher found = notation.written.matcher(text).region(lines.start(line), lines.end(line));
            while (found.find() && found.start() <= error) {
                if (error < found.end()) {
                    return Optional.of(fix(found, notation.meant, text));
                }
            }
        }
        return Optional.empty();
    }

    private static QuickFix fix(Matcher found, String pattern, String text) {
        String meant = Pattern.compile("\\$(\\d)")
                .matcher(pattern)
                .replaceAll(group -> Matcher.quoteReplacement(found.group(Integer.parseInt(group.group(1)))));
        // A word needs the spaces that a sign could do without.
        boolean word = meant.matches("and|or|not|implies");
        String before = word
                        && found.start() > 0
                        && !text.substring(found.start() - 1, found.start()).matches("[\\s(\\[]")
                ? " "
                : "";
        String after =
                word && found.end() < text.length() && !Character.isWhitespace(text.charAt(found.end())) ? " " : "";
        return new QuickFix(
                meant.isEmpty() ? "Remove '" + found.group().strip() + "'" : "Change to '" + meant.strip() + "'",
                Span.between(found.start(), found.end()),
                before + meant + after);
    }
}
