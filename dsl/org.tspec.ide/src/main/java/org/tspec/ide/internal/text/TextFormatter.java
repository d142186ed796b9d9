package org.tspec.ide.internal.text;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.tspec.ide.SourceEdit;
import org.tspec.ide.Span;
import org.tspec.io.text.TextFiles;
import org.tspec.model.ModelPackage;
import org.tspec.syntax.Lexeme;
import org.tspec.syntax.LineIndex;
import org.tspec.syntax.roles.GrammarSlot;
import org.tspec.syntax.roles.LexemeRoles;

/**
 * Lays a spec out by changing only the white space between its lexemes. Line breaks inside a statement are the
 * author's, and so is the choice to keep a short block on one line.
 */
public final class TextFormatter {
    private static final int WIDEST_LINE = 120;
    private static final String INDENT = "    ";
    private static final Set<String> NO_SPACE_BEFORE = Set.of(",", ":", ")", "]", ".", "..");
    private static final Set<String> NO_SPACE_AFTER = Set.of("(", "[", ".", "..");

    private final String text;
    private final LexemeRoles roles;
    private final List<Lexeme> lexemes;
    private final String lineEnd;

    /** The braces of the blocks that take several lines. */
    private final BitSet multiLine = new BitSet();

    /** The lexemes that get an empty line before them. */
    private final BitSet afterEmptyLine = new BitSet();

    private TextFormatter(String text, LexemeRoles roles) {
        this.text = text;
        this.roles = roles;
        this.lexemes = roles.lexemes();
        this.lineEnd = new LineIndex(text).lineEnd();
    }

    /** The edits that format a text; none if it does not follow the grammar. */
    public static List<SourceEdit> edits(String text) {
        LexemeRoles roles = LexemeRoles.of(text);
        if (!roles.isClean()) {
            return List.of();
        }
        List<SourceEdit> edits = new TextFormatter(text, roles).edits();
        if (!words(Lexeme.split(SourceEdit.apply(text, edits))).equals(words(roles.lexemes()))) {
            throw new IllegalStateException("formatting would join or split words");
        }
        return edits;
    }

    private static List<String> words(List<Lexeme> lexemes) {
        return lexemes.stream().map(Lexeme::text).toList();
    }

    private List<SourceEdit> edits() {
        findMultiLineBlocks();
        separateMultiLineDeclarations();
        var edits = new ArrayList<SourceEdit>();
        int done = text.length() - TextFiles.withoutMark(text).length();
        int depth = 0;
        int nextCode = 0;
        Deque<Boolean> blocks = new ArrayDeque<>(List.of(true));
        for (int index = 0; index < lexemes.size(); index++) {
            while (nextCode < lexemes.size()
                    && (nextCode < index || lexemes.get(nextCode).isComment())) {
                nextCode++;
            }
            depth -= closes(index) ? 1 : 0;
            int breaks = breaksBefore(index, blocks.getFirst());
            String gap = index == 0
                    ? ""
                    : breaks == 0
                            ? spaceBefore(index)
                            : lineEnd.repeat(breaks) + INDENT.repeat(depth + (continues(nextCode) ? 1 : 0));
            replace(done, lexemes.get(index).offset(), gap, edits);
            done = lexemes.get(index).end();
            if (opens(index)) {
                depth++;
                blocks.push(multiLine.get(index));
            } else if (closes(index)) {
                blocks.pop();
            }
        }
        replace(done, text.length(), lexemes.isEmpty() ? "" : lineEnd, edits);
        return edits;
    }

    private void replace(int from, int to, String gap, List<SourceEdit> edits) {
        if (!text.substring(from, to).equals(gap)) {
            edits.add(new SourceEdit(Span.between(from, to), gap));
        }
    }

    /** A block stays on one line if it is on one, its head too, and all of that fits. */
    private void findMultiLineBlocks() {
        record Open(int brace, int head) {}
        Deque<Open> open = new ArrayDeque<>();
        int head = 0;
        for (int index = 0; index < lexemes.size(); index++) {
            head = is(index, GrammarSlot::opensItem) ? index : head;
            if (opens(index)) {
                open.push(new Open(index, head));
            } else if (closes(index)) {
                Open block = open.pop();
                if (!fitsOneLine(block.head(), index, open.size())) {
                    multiLine.set(block.brace());
                    multiLine.set(index);
                }
            }
        }
    }

    private boolean fitsOneLine(int first, int last, int depth) {
        int width = depth * INDENT.length() + lexemes.get(first).text().length();
        for (int index = first + 1; index <= last && width <= WIDEST_LINE; index++) {
            Lexeme lexeme = lexemes.get(index);
            if (lexeme.breaks() > 0 || lexeme.text().lines().count() > 1) {
                return false;
            }
            width += spaceBefore(index).length() + lexeme.text().length();
        }
        return width <= WIDEST_LINE;
    }

    /** A declaration of several lines, with the comments above it, has an empty line on either side. */
    private void separateMultiLineDeclarations() {
        int depth = 0;
        int start = 0;
        boolean afterMultiLine = false;
        for (int index = 0; index < lexemes.size(); index++) {
            if (depth == 0 && is(index, GrammarSlot::opensItem)) {
                start = index;
                for (int above = index - 1; above >= 0 && lexemes.get(above).isComment(); above--) {
                    start = above == 0 || lexemes.get(above).breaks() > 0 ? above : start;
                }
                afterEmptyLine.set(start, afterMultiLine);
                afterMultiLine = false;
            }
            if (depth == 0 && opens(index) && multiLine.get(index)) {
                afterEmptyLine.set(start);
                afterMultiLine = true;
            }
            depth += opens(index) ? 1 : closes(index) ? -1 : 0;
        }
    }

    private int breaksBefore(int index, boolean inMultiLineBlock) {
        if (index == 0) {
            return 0;
        }
        Lexeme lexeme = lexemes.get(index);
        Lexeme previous = lexemes.get(index - 1);
        if (afterEmptyLine.get(index)) {
            return 2;
        }
        if (closes(index) && multiLine.get(index)) {
            return 1;
        }
        if (opens(index) && !previous.isComment()) {
            return 0;
        }
        boolean ownLine = inMultiLineBlock && is(index, GrammarSlot::opensClause) && !followsLeadingComment(index);
        return Math.clamp(lexeme.breaks(), ownLine ? 1 : 0, opens(index - 1) ? 1 : 2);
    }

    /** Whether only comments stand before a lexeme on its line. */
    private boolean followsLeadingComment(int index) {
        for (int before = index - 1; before >= 0 && lexemes.get(before).isComment(); before--) {
            if (before == 0 || lexemes.get(before).breaks() > 0) {
                return true;
            }
        }
        return false;
    }

    private String spaceBefore(int index) {
        Lexeme lexeme = lexemes.get(index);
        Lexeme previous = lexemes.get(index - 1);
        if (lexeme.isLineComment()) {
            // Comments that the author has lined up stay so.
            String gap = text.substring(previous.end(), lexeme.offset());
            return gap.matches(" +") ? gap : " ";
        }
        if (lexeme.isComment() || previous.isComment() || (lexeme.is(".") && previous.isNumber())) {
            return " ";
        }
        if (is(index, GrammarSlot::opensClause)) {
            return opens(index - 1) ? " " : "  ";
        }
        boolean tight = NO_SPACE_BEFORE.contains(lexeme.text())
                || NO_SPACE_AFTER.contains(previous.text())
                || (previous.is("{") && (!opens(index - 1) || closes(index)))
                || (lexeme.is("}") && !closes(index))
                || (!previous.isWord() && is(index - 1, GrammarSlot::isPrefix))
                || (lexeme.is("(") && is(index - 1, GrammarSlot::takesName))
                || (lexeme.is("[") && is(index - 1, role -> ModelPackage.Literals.EXPRESSION.equals(role.made())));
        return tight ? "" : " ";
    }

    /** Whether a line that starts with this lexeme goes on with the statement before. */
    private boolean continues(int index) {
        return index < lexemes.size() && !is(index, role -> role.opensClause() || role.isBlockBrace());
    }

    private boolean opens(int index) {
        return lexemes.get(index).is("{") && is(index, GrammarSlot::isBlockBrace);
    }

    private boolean closes(int index) {
        return lexemes.get(index).is("}") && is(index, GrammarSlot::isBlockBrace);
    }

    private boolean is(int index, Predicate<GrammarSlot> test) {
        return roles.role(index).filter(test).isPresent();
    }
}
