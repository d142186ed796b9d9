package org.tspec.ide.internal.text;

import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import com.google.common.graph.Traverser;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.eclipse.emf.ecore.EClass;
import org.tspec.ide.Span;
import org.tspec.ide.Symbol;
import org.tspec.model.ModelPackage;
import org.tspec.syntax.Lexeme;
import org.tspec.syntax.LineIndex;
import org.tspec.syntax.roles.GrammarSlot;
import org.tspec.syntax.roles.LexemeRoles;
import org.tspec.syntax.roles.LexemeRoles.Parsed;

/** The items of a text as a tree, and what can be folded. Both survive mistakes in the text. */
public final class Outline {
    private static final int LONGEST_TEXT = 80;

    private Outline() {}

    public static List<Symbol> of(String text) {
        return items(LexemeRoles.of(text).parsed());
    }

    /** Each item and each run of comments that takes several lines, by position. */
    public static List<Span> folds(String text) {
        var folds = new ArrayList<Span>();
        Traverser.forTree(Symbol::children).depthFirstPreOrder(of(text)).forEach(symbol -> folds.add(symbol.whole()));
        PeekingIterator<Lexeme> lexemes =
                Iterators.peekingIterator(Lexeme.split(text).iterator());
        for (boolean first = true; lexemes.hasNext(); first = false) {
            Lexeme lexeme = lexemes.next();
            if (lexeme.isComment() && (first || lexeme.breaks() > 0 || !lexeme.isLineComment())) {
                int end = lexeme.end();
                while (lexemes.hasNext()
                        && lexemes.peek().isLineComment()
                        && lexemes.peek().breaks() == 1) {
                    end = lexemes.next().end();
                }
                folds.add(Span.between(lexeme.offset(), end));
            }
        }
        var lines = new LineIndex(text);
        return folds.stream()
                .filter(span -> lines.lineAt(span.offset()) < lines.lineAt(span.end()))
                .sorted(Comparator.comparingInt(Span::offset))
                .toList();
    }

    /** The outermost items in a stretch. Each ends before the next item at its level, or what belongs to an outer one. */
    private static List<Symbol> items(List<Parsed> stretch) {
        var items = new ArrayList<Symbol>();
        for (int first = 0, end = 1; first < stretch.size(); first = end++) {
            GrammarSlot opener = stretch.get(first).role();
            if (opener.opensItem()) {
                while (end < stretch.size() && stretch.get(end).role().continues(opener)) {
                    end++;
                }
                items.add(symbol(stretch.subList(first, end)));
            }
        }
        return items;
    }

    private static Symbol symbol(List<Parsed> item) {
        Lexeme keyword = item.getFirst().lexeme();
        List<Parsed> rest = item.subList(1, item.size());
        // The head lies between the keyword and the block. It starts with the name, or with what stands for one.
        List<Lexeme> head = rest.stream()
                .takeWhile(part -> !part.role().isBlockBrace() && !part.role().opensItem())
                .map(Parsed::lexeme)
                .toList();
        boolean named = !head.isEmpty()
                && Set.of("name", "label").contains(rest.getFirst().role().feature());
        int length = Math.min(1, head.size());
        while (!named
                && length < head.size()
                && (keyword.is("with") || !head.get(length).is("="))) {
            length++;
        }
        String name = named ? head.getFirst().text().replaceAll("^[\"`]|[\"`]$", "") : joined(head.subList(0, length));
        return new Symbol(
                keyword.text(),
                name.isBlank() ? keyword.text() : name,
                joined(head.subList(length, head.size())).replaceFirst("^[=:] ?", ""),
                item.getFirst().role().made() instanceof EClass made && ModelPackage.Literals.JOB.isSuperTypeOf(made),
                Span.between(keyword.offset(), item.getLast().lexeme().end()),
                head.isEmpty()
                        ? Span.of(keyword)
                        : Span.between(
                                head.getFirst().offset(), head.get(length - 1).end()),
                items(rest));
    }

    private static String joined(List<Lexeme> lexemes) {
        var line = new StringBuilder();
        for (int index = 0; index < lexemes.size(); index++) {
            if (line.length() > LONGEST_TEXT) {
                return line + " ...";
            }
            boolean apart = index > 0
                    && lexemes.get(index - 1).end() < lexemes.get(index).offset();
            line.append(apart ? " " : "").append(lexemes.get(index).text());
        }
        return line.toString();
    }
}
