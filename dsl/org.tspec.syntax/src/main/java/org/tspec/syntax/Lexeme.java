package org.tspec.syntax;

import java.util.ArrayList;
import java.util.List;
import org.antlr.runtime.ANTLRStringStream;
import org.antlr.runtime.Token;
import org.tspec.syntax.internal.parser.antlr.internal.InternalTSpecLexer;
import org.tspec.syntax.internal.parser.antlr.internal.InternalTSpecParser;

/**
 * A word, a number, a string, a sign or a comment.
 *
 * @param symbol what the grammar calls it: a keyword in single quotes, or the name of a terminal rule
 * @param breaks how many line ends stand between it and the lexeme before it
 */
public record Lexeme(String symbol, String text, int offset, int breaks) {
    public static final String ID = "RULE_ID";
    public static final String STRING = "RULE_STRING";
    private static final String BLOCK_COMMENT = "RULE_ML_COMMENT";
    private static final String LINE_COMMENT = "RULE_SL_COMMENT";

    /** No rule takes it: a quote or a comment that is never closed, or a broken number. */
    private static final String BROKEN = "BROKEN";

    /** All of a text but its white space. An open quote reaches to the end of its line. */
    public static List<Lexeme> split(String text) {
        var input = new ANTLRStringStream(text);
        var lexer = new ContextLexer(input);
        var lexemes = new ArrayList<Lexeme>();
        int breaks = 0;
        for (int start = 0; start < text.length(); ) {
            Token token = lexer.nextToken();
            String symbol =
                    token.getType() >= Token.MIN_TOKEN_TYPE && token.getType() != InternalTSpecLexer.RULE_ANY_OTHER
                            ? InternalTSpecParser.tokenNames[token.getType()]
                            : BROKEN;
            int end = symbol.equals(BROKEN) ? endOfBroken(text, start) : input.index();
            input.seek(end);
            if (token.getType() == InternalTSpecLexer.RULE_WS) {
                breaks = breaksIn(text, start, end);
            } else {
                lexemes.add(new Lexeme(symbol, text.substring(start, end), start, breaks));
                breaks = 0;
            }
            start = end;
        }
        return lexemes;
    }

    private static int endOfBroken(String text, int start) {
        if (text.startsWith("/*", start)) {
            return text.length();
        }
        int end = text.offsetByCodePoints(start, 1);
        boolean quote = text.charAt(start) == '"' || text.charAt(start) == '`';
        if (text.startsWith("``", start)) {
            return start + 2;
        }
        while (quote && end < text.length() && text.charAt(end) != '\n' && text.charAt(end) != '\r') {
            end++;
        }
        return end;
    }

    private static int breaksIn(String text, int start, int end) {
        int breaks = 0;
        for (int at = start; at < end; at++) {
            breaks += text.charAt(at) == '\n' || (text.charAt(at) == '\r' && !text.startsWith("\n", at + 1)) ? 1 : 0;
        }
        return breaks;
    }

    public int end() {
        return offset + text.length();
    }

    /** Whether it is the given keyword or sign. */
    public boolean is(String keyword) {
        return text.equals(keyword);
    }

    public boolean isComment() {
        return text.startsWith("//") || text.startsWith("/*");
    }

    public boolean isLineComment() {
        return symbol.equals(LINE_COMMENT);
    }

    /** Whether the parser skips it. */
    public boolean isHidden() {
        return isLineComment() || symbol.equals(BLOCK_COMMENT);
    }

    public boolean isString() {
        return text.startsWith("\"");
    }

    /** Whether it is a quote or a comment that is never closed. */
    public boolean isOpen() {
        return symbol.equals(BROKEN) && !text.equals("``");
    }

    public boolean isNumber() {
        return text.charAt(0) >= '0' && text.charAt(0) <= '9';
    }

    /** Whether it is a name, in backticks or not, or a keyword of letters. */
    public boolean isWord() {
        return symbol.equals(ID) || text.startsWith("`") || isKeyword();
    }

    /** Whether it is spelt like a keyword of letters. Where it stands, it may be a name all the same. */
    public boolean isKeyword() {
        return symbol.startsWith("'") && Character.isLetter(text.charAt(0));
    }

    /** A word without its backticks. */
    public String name() {
        return text.replace("`", "");
    }
}
