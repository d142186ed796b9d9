package org.tspec.syntax;

import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.runtime.CharStream;
import org.antlr.runtime.RecognitionException;
import org.tspec.core.spec.SpecPrinter;
import org.tspec.syntax.internal.parser.antlr.internal.InternalTSpecLexer;

/**
 * Decides two things by what follows. It reads {@code 1..2} as a range, where the generated lexer takes any point after
 * digits for that of a decimal. And it makes a plain name of {@code once} and {@code historically} where no operand
 * follows, so that these words need not be reserved.
 */
public class ContextLexer extends InternalTSpecLexer {
    /** White space and comments, the next word or sign, and what follows that at a distance on its line. */
    private static final Pattern AHEAD = Pattern.compile(
            "(?<gap>(?>\\s|\\h|//.*|/\\*(?s:.*?)\\*/)*+)(?<first>[\\p{L}_][\\p{L}\\d_]*|.)(?<second>\\h*\\[|\\h+\\S+)?");

    private static final Pattern NO_ARGUMENTS = Pattern.compile("\\s*\\(\\s*\\)");
    private static final Pattern OPERAND = Pattern.compile("[\\p{L}\\d_`(\\[\"{].*");
    private static final Set<String> INFIXES =
            Set.of("and", "or", "implies", "until", "since", "unless", "matches", "then", "else");
    /** The keywords that may end a statement right after an expression. */
    private static final Set<String> LAST_WORDS =
            Set.of("stalls", "linear", "held", "sampled", "truncated", "initially");

    private static final int LONGEST_LOOK = 1000;

    public ContextLexer() {}

    ContextLexer(CharStream input) {
        super(input);
    }

    @Override
    public void mTokens() throws RecognitionException {
        int digits = 0;
        while (input.LA(digits + 1) >= '0' && input.LA(digits + 1) <= '9') {
            digits++;
        }
        if (digits > 0 && input.LA(digits + 1) == '.' && input.LA(digits + 2) == '.') {
            mRULE_INT();
        } else {
            int start = input.index();
            super.mTokens();
            if (isWord(start, "once") || isWord(start, "historically")) {
                state.type = isBeforeOperand() ? state.type : RULE_ID;
            }
        }
    }

    private boolean isWord(int start, String word) {
        return input.index() - start == word.length()
                && input.substring(start, input.index() - 1).equals(word);
    }

    private boolean isBeforeOperand() {
        int end = Math.min(input.size(), input.index() + LONGEST_LOOK);
        String rest = end > input.index() ? input.substring(input.index(), end - 1) : "";
        Matcher ahead = AHEAD.matcher(rest);
        if (!ahead.lookingAt() || NO_ARGUMENTS.matcher(rest).lookingAt()) {
            return false;
        }
        String first = ahead.group("first");
        String second = Objects.requireNonNullElse(ahead.group("second"), "").strip();
        if (!first.matches("[\\p{L}\\d_`(\\[].*") || INFIXES.contains(first) || LAST_WORDS.contains(first)) {
            return false;
        }
        // A keyword that may be a name starts a statement or a clause if it starts a line, or has an operand of its
        // own.
        boolean mayStartClause = Keywords.all().contains(first)
                && !SpecPrinter.RESERVED.contains(first)
                && !first.matches("once|historically");
        return !mayStartClause
                || !(ahead.group("gap").matches("(?s).*\\R.*")
                        || (OPERAND.matcher(second).matches() && !INFIXES.contains(second)));
    }
}
