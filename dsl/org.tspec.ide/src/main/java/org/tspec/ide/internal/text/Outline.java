package org.tspec.ide.internal.text;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.eclipse.emf.ecore.EClass;
import org.eclipse.xtext.GrammarUtil;
import org.tspec.ide.Span;
import org.tspec.ide.Symbol;
import org.tspec.model.ModelPackage;
import org.tspec.syntax.Lexeme;
import org.tspec.syntax.LineIndex;

/** The items of a text as a tree, and what can be folded. Both survive mistakes in the text. */
public final class Outline {
    private static final int LONGEST_TEXT = 80;

    private final LexemeRoles roles;
    private final List<Lexeme> lexemes;
    private int next;

    private Outline(LexemeRoles roles) {
        this.roles = roles;
        this.lexemes = roles.lexemes();
    }

    public static List<Symbol> of(String text) {
        return new Outline(LexemeRoles.of(text)).items(0);
    }

    private static boolean makesJob(GrammarSlot opener) {
        String type = GrammarUtil.containingRule(opener.element())
                .getType()
                .getClassifier()
                .getName();
        return ModelPackage.eINSTANCE.getEClassifier(type) instanceof EClass made
                && ModelPackage.Literals.JOB.isSuperTypeOf(made);
    }

    /** Each item and each run of comments that takes several lines, by position. */
    public static List<Span> folds(String text) {
        var folds = new ArrayList<Span>();
        addSpans(of(text), folds);
        List<Lexeme> lexemes = Lexeme.split(text);
        for (int first = 0, last = 0; first < lexemes.size(); first = last + 1, last = first) {
            Lexeme lexeme = lexemes.get(first);
            if (lexeme.isComment() && (first == 0 || lexeme.breaks() > 0 || !lexeme.isLineComment())) {
                while (last + 1 < lexemes.size()
                        && lexemes.get(last + 1).isLineComment()
                        && lexemes.get(last + 1).breaks() == 1) {
                    last++;
                }
                folds.add(new Span(lexeme.offset(), lexemes.get(last).end() - lexeme.offset()));
            }
        }
        var lines = new LineIndex(text);
        return folds.stream()
                .filter(span -> lines.lineAt(span.offset()) < lines.lineAt(span.end()))
                .sorted(Comparator.comparingInt(Span::offset))
                .toList();
    }

    private static void addSpans(List<Symbol> symbols, List<Span> spans) {
        for (Symbol symbol : symbols) {
            spans.add(symbol.whole());
            addSpans(symbol.children(), spans);
        }
    }

    /** The items from here on that lie in more than so many others. */
    private List<Symbol> items(int nesting) {
        var items = new ArrayList<Symbol>();
        while (next < lexemes.size()) {
            GrammarSlot role = roles.role(next).orElse(null);
            if (role != null && role.opensItem()) {
                if (role.nesting() <= nesting) {
                    break;
                }
                items.add(item(role.nesting()));
            } else if (role != null && nesting > 0 && role.isBlockBrace()) {
                break;
            } else {
                next++;
            }
        }
        return items;
    }

    private Symbol item(int nesting) {
        int first = next++;
        var head = new ArrayList<Integer>();
        int end = lexemes.get(first).end();
        List<Symbol> children = List.of();
        boolean inHead = true;
        while (next < lexemes.size()) {
            GrammarSlot role = roles.role(next).orElse(null);
            if (role != null && role.opensItem()) {
                if (role.nesting() <= nesting) {
                    break;
                }
                children = items(nesting);
                end = children.getLast().whole().end();
                continue;
            }
            if (role != null) {
                if (role.nesting() < nesting) {
                    break;
                }
                inHead &= !role.isBlockBrace();
                if (inHead) {
                    head.add(next);
                }
                end = lexemes.get(next).end();
            }
            next++;
        }
        return symbol(first, head, end, children);
    }

    /** {@code head} lists the lexemes between the keyword and the block. */
    private Symbol symbol(int first, List<Integer> head, int end, List<Symbol> children) {
        Lexeme keyword = lexemes.get(first);
        var whole = new Span(keyword.offset(), end - keyword.offset());
        boolean job = makesJob(roles.role(first).orElseThrow());
        if (head.isEmpty()) {
            return new Symbol(keyword.text(), keyword.text(), "", job, whole, Span.of(keyword), children);
        }
        boolean named = roles.role(head.getFirst())
                .filter(role -> Set.of("name", "label").contains(role.feature()))
                .isPresent();
        int length = 1;
        while (!named
                && length < head.size()
                && (keyword.is("with") || !lexemes.get(head.get(length)).is("="))) {
            length++;
        }
        int start = lexemes.get(head.getFirst()).offset();
        String name = named
                ? lexemes.get(head.getFirst()).text().replaceAll("^[\"`]|[\"`]$", "")
                : joined(head.subList(0, length));
        return new Symbol(
                keyword.text(),
                name.isBlank() ? keyword.text() : name,
                joined(head.subList(length, head.size())).replaceFirst("^[=:] ?", ""),
                job,
                whole,
                new Span(start, lexemes.get(head.get(length - 1)).end() - start),
                children);
    }

    private String joined(List<Integer> indices) {
        var line = new StringBuilder();
        for (int index : indices) {
            if (line.length() > LONGEST_TEXT) {
                return line + " ...";
            }
            boolean apart = !line.isEmpty()
                    && lexemes.get(index - 1).end() < lexemes.get(index).offset();
            line.append(apart ? " " : "").append(lexemes.get(index).text());
        }
        return line.toString();
    }
}
