package org.tspec.syntax;

import static org.tspec.core.spec.SpecPrinter.RESERVED;
import static org.tspec.syntax.Keywords.DECLARATIONS;
import static org.tspec.syntax.Keywords.STATEMENTS;
import static org.tspec.syntax.Keywords.startsStatement;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.antlr.runtime.MismatchedTokenException;
import org.antlr.runtime.RecognitionException;
import org.antlr.runtime.Token;
import org.antlr.runtime.TokenStream;
import org.eclipse.xtext.nodemodel.SyntaxErrorMessage;
import org.eclipse.xtext.parser.antlr.SyntaxErrorMessageProvider;
import org.tspec.core.diagnostic.Hints;
import org.tspec.syntax.internal.parser.antlr.internal.InternalTSpecLexer;

/** Replaces ANTLR's messages by what was found, and by the likeliest cure given the tokens before it. */
public class SyntaxErrors extends SyntaxErrorMessageProvider {
    public static final String CODE = "syntax";

    /** Habits from other languages, by the token that shows them. */
    private static final Map<String, String> HABITS = Map.ofEntries(
            Map.entry(";", "statements end without a semicolon"),
            Map.entry("&", "write 'and'"),
            Map.entry("|", "write 'or'"),
            Map.entry("!", "write 'not'"),
            Map.entry("~", "write 'not', or '!=' to compare"),
            Map.entry("^", "write pow(x, y) for x to the power of y"),
            Map.entry("#", "a comment starts with //"),
            Map.entry("%", "a comment starts with //"),
            Map.entry("'", "put text in straight double quotes"),
            Map.entry("\u201C", "put text in straight double quotes"),
            Map.entry("\u201E", "put text in straight double quotes"),
            Map.entry("\u2212", "write a plain '-'"),
            Map.entry("\u2013", "write a plain '-'"));

    static boolean isHidden(Token token) {
        return token.getType() == InternalTSpecLexer.RULE_WS
                || token.getType() == InternalTSpecLexer.RULE_SL_COMMENT
                || token.getType() == InternalTSpecLexer.RULE_ML_COMMENT;
    }

    @Override
    public SyntaxErrorMessage getSyntaxErrorMessage(IParserErrorContext context) {
        RecognitionException failure = context.getRecognitionException();
        if (failure == null || failure.token == null || !(failure.input instanceof TokenStream tokens)) {
            // The lexer gave up in the middle of a token.
            return unfinishedToken(context.getDefaultMessage());
        }
        Token found = failure.token;
        boolean atEnd = found.getType() == Token.EOF;
        List<Token> before = IntStream.range(0, atEnd ? tokens.size() : found.getTokenIndex())
                .mapToObj(tokens::get)
                .filter(token -> !isHidden(token))
                .toList();
        String expected = failure instanceof MismatchedTokenException mismatch && mismatch.expecting > 0
                ? context.getTokenNames()[mismatch.expecting]
                : "";
        if (atEnd) {
            return message(
                    "the file ends too early",
                    expected.isEmpty() ? "complete the statement" : "add " + describe(expected));
        }
        String text = found.getText();
        if (text.equals("\"") || text.equals("`")) {
            return unclosedQuote(text);
        }
        return message("unexpected '" + text + "'", hint(text, found, before, expected));
    }

    /** The lexer passes on no token, but its message ends with the character that it was waiting for. */
    private static SyntaxErrorMessage unfinishedToken(String lexerMessage) {
        if (lexerMessage.endsWith("'*'") || lexerMessage.endsWith("'/'")) {
            return message("this comment is never closed", "end it with */");
        }
        if (lexerMessage.endsWith("'\"'") || lexerMessage.endsWith("'`'")) {
            return unclosedQuote(lexerMessage.endsWith("'`'") ? "`" : "\"");
        }
        return message("this is neither a name nor a number", "write numbers like 12, 0.5 or 1e-6");
    }

    private static SyntaxErrorMessage unclosedQuote(String quote) {
        return message("this quote is never closed", "add " + quote + " on the same line");
    }

    private static String hint(String text, Token found, List<Token> before, String expected) {
        if (HABITS.containsKey(text)) {
            return HABITS.get(text);
        }
        if (text.matches(isInSequence(before) ? "set|fault|sweep|signal|duration|with" : "wait")) {
            return text.equals("wait")
                    ? "put the waits in a sequence { ... }"
                    : "a sequence has only drive, wait and expect; move this out of it";
        }
        if (isMisorderedMove(text, before)) {
            return "write a move in this order: move NAME when GUARD stalls do VARIABLE = VALUE, ...";
        }
        Token last = before.isEmpty() ? found : before.getLast();
        String previous = before.isEmpty() ? "" : last.getText();
        boolean sameLine = !before.isEmpty() && last.getLine() == found.getLine();
        return sameLineHint(text, previous, expected).filter(_ -> sameLine).orElseGet(() -> {
            if (sameLine
                    && startsStatement(previous)
                    && before.size() > 1
                    && before.get(before.size() - 2).getLine() < last.getLine()
                    && before.get(before.size() - 2).getText().matches("[-+*/%=<>,]=?|and|or")) {
                return "the line before is incomplete";
            }
            if (!expected.isEmpty() && !expected.equals("'}'")) {
                return "expected " + describe(expected);
            }
            if (RESERVED.contains(text) && sameLine && startsStatement(previous)) {
                return "'" + text + "' is a word of expressions; as a name it needs backticks";
            }
            return previous.matches("[-+*/%=<>,(\\[:.]=?|!=")
                            || (sameLine && (startsStatement(previous) || RESERVED.contains(previous)))
                    ? "expected a name or a value after '" + previous + "'"
                    : statementHint(text, before);
        });
    }

    private static boolean isInSequence(List<Token> before) {
        List<String> words = before.stream().map(Token::getText).toList();
        int brace = words.lastIndexOf("{");
        return brace > Math.max(0, words.lastIndexOf("}"))
                && words.get(brace - 1).equals("sequence");
    }

    /** Whether a part of a move stands where the parser has no use for it. */
    private static boolean isMisorderedMove(String text, List<Token> before) {
        return Set.of("when", "stalls", "do").contains(text)
                && before.reversed().stream()
                        .map(Token::getText)
                        .takeWhile(word -> !word.equals("{") && !word.equals("}"))
                        .anyMatch("move"::equals);
    }

    private static Optional<String> sameLineHint(String text, String previous, String expected) {
        boolean afterNumber = previous.matches("\\d.*");
        String hint = null;
        if ((text.equals(".") && expected.isEmpty()) || (previous.equals(".") && text.matches("\\d.*"))) {
            hint = "a decimal has digits on both sides of its point, as in 0.5";
        } else if ((text.equals(",") && afterNumber)
                || (previous.equals(",") && text.matches("\\d.*") && expected.isEmpty())) {
            hint = "write decimals with a point, as in 0.5";
        } else if (afterNumber && text.matches("\\p{L}+") && !startsStatement(text) && !RESERVED.contains(text)) {
            hint =
                    "the only units are those of time: us, ms, s, min and h; other numbers are in the unit that the FMU declares";
        } else if (text.equals("=") && !expected.startsWith("RULE_") && !startsStatement(previous)) {
            hint = "compare with '=='";
        } else if (text.equals("=") && (previous.equals("duration") || previous.equals("timestep"))) {
            hint = "write it without '=', as in: " + previous + " 2 s";
        } else if (text.matches("[(\\[]") && previous.matches("\\p{L}\\w*") && expected.matches("'[}=]'")) {
            hint = "put a name with brackets in backticks, as in plant.`der(h)`";
        } else if (previous.startsWith("\"") && text.matches("\\p{L}.*|\\(") && !startsStatement(text)) {
            hint = "a colon follows the name of an expectation";
        }
        return Optional.ofNullable(hint);
    }

    /** What may start a statement where the parser is. */
    private static String statementHint(String text, List<Token> before) {
        String block = "";
        int depth = 0;
        for (Token token : before) {
            depth += token.getText().equals("{") ? 1 : token.getText().equals("}") ? -1 : 0;
            if (depth == 0
                    && !STATEMENTS.getOrDefault(token.getText(), List.of()).isEmpty()) {
                block = token.getText();
            }
        }
        List<String> keywords = depth > 0 ? STATEMENTS.getOrDefault(block, DECLARATIONS) : DECLARATIONS;
        if (depth > 0 && DECLARATIONS.contains(text)) {
            return "close the " + block + " above with '}'";
        }
        String offer =
                (depth > 0 ? "a statement of " + (block.matches("[aeio].*") ? "an " : "a ") + block : "a declaration")
                        + " starts with one of " + String.join(", ", keywords);
        return Hints.nearest(text, keywords)
                .filter(nearest -> !nearest.equals(text) && !startsStatement(text))
                .map(nearest -> "did you mean '" + nearest + "'?")
                .orElse(offer);
    }

    private static String describe(String tokenName) {
        return tokenName.equals("RULE_STRING") ? "text in double quotes" : tokenName;
    }

    private static SyntaxErrorMessage message(String message, String hint) {
        return new SyntaxErrorMessage(message, CODE, new String[] {hint});
    }
}
