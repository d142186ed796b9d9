package org.tspec.syntax.roles;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.eclipse.emf.ecore.EClass;
import org.tspec.model.ModelPackage;
import org.tspec.syntax.Keywords;
import org.tspec.syntax.Lexeme;

/**
 * A declaration of a text that may have mistakes. Where the braces do not say how far it reaches, the layout does.
 *
 * @param items its head, and then its statements at every depth
 * @param mistakes the offsets from which text was dropped, or at which a brace is missing
 * @param hasSoundBlocks whether its blocks are read as they were meant, so that its statements stand where they belong
 */
public record Passage(List<Item> items, List<Integer> mistakes, boolean hasSoundBlocks) {

    /**
     * A head or a statement, up to the next one.
     *
     * @param declares whether the grammar has a name after its keyword, or it has no keyword
     * @param damaged whether some of it was dropped
     */
    public record Item(List<Lexeme> lexemes, boolean declares, boolean damaged) {
        public int offset() {
            return lexemes.getFirst().offset();
        }

        public int end() {
            return lexemes.getLast().end();
        }
    }

    public int offset() {
        return items.getFirst().offset();
    }

    public int end() {
        return items.getLast().end();
    }

    /** All of a text but its comments, in order. */
    public static List<Passage> allOf(LexemeRoles reading) {
        List<Lexeme> lexemes = reading.lexemes();
        var dropped = new BitSet();
        var firstDropped = new BitSet();
        for (LexemeRoles.Mistake mistake : reading.mistakes()) {
            dropped.set(mistake.first(), mistake.resumed());
            firstDropped.set(mistake.first(), mistake.first() < mistake.resumed());
        }
        var passages = new ArrayList<Passage>();
        var items = new ArrayList<List<Integer>>();
        int depth = 0;
        int margin = 0;
        int indentation = 0;
        for (int index = 0; index < lexemes.size(); index++) {
            Lexeme lexeme = lexemes.get(index);
            indentation = lexeme.breaks() > 0 || index == 0 ? reading.indentation(index) : indentation;
            if (lexeme.isHidden()) {
                continue;
            }
            boolean startsLine = lexeme.breaks() > 0 && lexeme.isWord();
            boolean opens = (!dropped.get(index) || firstDropped.get(index))
                    && reading.role(index).map(GrammarSlot::opensItem).orElse(startsLine);
            boolean declaration = Keywords.DECLARATIONS.contains(lexeme.text());
            boolean heads = opens
                    && indentation <= margin
                    && (startsLine ? declaration || depth <= 0 : declaration && depth == 0);
            if (heads && !items.isEmpty()) {
                passages.add(of(reading, items, dropped, index));
                items.clear();
                depth = 0;
            }
            if (items.isEmpty()) {
                margin = indentation;
            }
            if (opens || items.isEmpty()) {
                items.add(new ArrayList<>());
            }
            items.getLast().add(index);
            depth += LexemeRoles.nesting(lexeme);
        }
        if (!items.isEmpty()) {
            passages.add(of(reading, items, dropped, lexemes.size()));
        }
        return passages;
    }

    /** The items hold the indexes of their lexemes, and {@code next} is the first of the next passage. */
    private static Passage of(LexemeRoles reading, List<List<Integer>> items, BitSet dropped, int next) {
        List<Lexeme> lexemes = reading.lexemes();
        int first = items.getFirst().getFirst();
        List<LexemeRoles.Mistake> own = reading.mistakes().stream()
                .filter(mistake -> mistake.resumed() > first && mistake.resumed() <= next)
                .toList();
        boolean sound = own.stream()
                .noneMatch(mistake -> mistake.leavesBlockOpen()
                        || mistake.first() == first
                        || !isBalanced(lexemes.subList(mistake.first(), mistake.resumed())));
        return new Passage(
                items.stream().map(item -> item(reading, item, dropped)).toList(),
                own.stream()
                        .map(mistake -> mistake.first() < mistake.resumed()
                                ? lexemes.get(mistake.first()).offset()
                                : lexemes.get(mistake.first() - 1).end())
                        .toList(),
                own.isEmpty() || (sound && isBalanced(lexemes.subList(first, next))));
    }

    private static Item item(LexemeRoles reading, List<Integer> indexes, BitSet dropped) {
        return new Item(
                indexes.stream().map(reading.lexemes()::get).toList(),
                reading.role(indexes.getFirst())
                        .map(role ->
                                role.made() instanceof EClass made && ModelPackage.Literals.NAMED.isSuperTypeOf(made))
                        .orElse(true),
                indexes.stream().anyMatch(dropped::get));
    }

    private static boolean isBalanced(List<Lexeme> lexemes) {
        return lexemes.stream().mapToInt(LexemeRoles::nesting).sum() == 0;
    }
}
