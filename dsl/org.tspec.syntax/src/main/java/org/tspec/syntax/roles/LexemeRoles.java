package org.tspec.syntax.roles;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tspec.syntax.Lexeme;

/**
 * The part that each lexeme of a text plays. After a mistake, the broken end of the item is dropped, and reading goes
 * on at the next line that starts an item. Blocks that were left open are closed.
 */
public final class LexemeRoles {
    private static final String CLOSE = "'}'";

    /** The lexeme of a move that closes a block which the text leaves open. */
    private static final int SUPPLIED = -1;

    private final String text;
    private final List<Lexeme> lexemes;
    private final @Nullable GrammarSlot[] roles;
    private final GrammarAutomaton.State start = GrammarAutomaton.start();
    private final List<Move> moves = new ArrayList<>();
    private final List<Mistake> mistakes = new ArrayList<>();

    /** Whether the text ends in what was skipped. */
    private boolean lost;

    private record Move(int lexeme, GrammarAutomaton.Step step) {}

    /** A lexeme, and the slot that it fills. */
    public record Parsed(Lexeme lexeme, GrammarSlot role) {}

    /**
     * The lexemes that were dropped, from {@code first} up to {@code resumed}; none where only a brace is missing.
     *
     * @param leavesBlockOpen whether a closing brace had to be supplied
     */
    record Mistake(int first, int resumed, boolean leavesBlockOpen) {}

    private LexemeRoles(String text) {
        this.text = text;
        this.lexemes = Lexeme.split(text);
        this.roles = new GrammarSlot[lexemes.size()];
        readFrom(0);
    }

    /** Reads a whole text. */
    public static LexemeRoles of(String text) {
        var reading = new LexemeRoles(text);
        if (!reading.state().mayEnd()) {
            int end = reading.lexemes.size();
            int first = reading.dropBackTo(reading.lastBoundary(Integer.MAX_VALUE), end);
            reading.resumeAt(first, end, reading.closingsUntil(reading.state(), GrammarAutomaton.State::mayEnd));
        }
        reading.assignRoles(0);
        return reading;
    }

    /** Reads the text before a cursor, whose last item may go on. */
    public static LexemeRoles upToCursor(String text) {
        var reading = new LexemeRoles(text);
        if (!reading.lost && !reading.lexemes.isEmpty()) {
            reading.restartLine(reading.lexemes.size() - 1).ifPresent(reading::readFrom);
        }
        reading.assignRoles(0);
        return reading;
    }

    public List<Lexeme> lexemes() {
        return lexemes;
    }

    /** The slot that a lexeme fills; none for a comment, or for what was skipped. */
    public Optional<GrammarSlot> role(int lexeme) {
        return Optional.ofNullable(roles[lexeme]);
    }

    /** The lexemes that fill a slot. */
    public List<Parsed> parsed() {
        return IntStream.range(0, roles.length)
                .boxed()
                .flatMap(index -> role(index).map(role -> new Parsed(lexemes.get(index), role)).stream())
                .toList();
    }

    /** Whether the text follows the grammar. */
    public boolean isClean() {
        return mistakes.isEmpty();
    }

    /** Whether nothing after an offset was dropped. */
    public boolean isCleanFrom(int offset) {
        return isClean() || lexemes.get(mistakes.getLast().resumed() - 1).end() <= offset;
    }

    public int mistakeCount() {
        return mistakes.size();
    }

    List<Mistake> mistakes() {
        return mistakes;
    }

    /** How much white space stands right before a lexeme on its line. */
    int indentation(int lexeme) {
        int offset = lexemes.get(lexeme).offset();
        int start = offset;
        while (start > 0 && (text.charAt(start - 1) == ' ' || text.charAt(start - 1) == '\t')) {
            start--;
        }
        return offset - start;
    }

    /** What may follow the text. */
    public List<GrammarSlot> expected() {
        return lost ? List.of() : state().slots();
    }

    /** The items that could start if the last one were complete. */
    public List<GrammarSlot> openers() {
        return stateAfter(lastBoundary(Integer.MAX_VALUE)).slots().stream()
                .filter(GrammarSlot::opensItem)
                .toList();
    }

    /** The text with spaces for all that was dropped, and with the missing braces. Nothing in it moves. */
    public String repaired() {
        if (isClean()) {
            return text;
        }
        var result = new StringBuilder(text.length());
        for (Move move : moves) {
            if (move.lexeme() == SUPPLIED) {
                result.append('}');
            } else {
                Lexeme lexeme = lexemes.get(move.lexeme());
                result.repeat(' ', Math.max(0, lexeme.offset() - result.length()))
                        .append(lexeme.text());
            }
        }
        return result.repeat(' ', Math.max(0, text.length() - result.length())).toString();
    }

    private void readFrom(int first) {
        for (int index = first; index < lexemes.size(); ) {
            int at = index;
            if (lexemes.get(at).isHidden() || move(at, lexemes.get(at).symbol())) {
                index++;
            } else {
                index = restartLine(at).orElseGet(() -> skipFrom(at));
            }
        }
    }

    private boolean move(int lexeme, String symbol) {
        Optional<GrammarAutomaton.Step> step = state().step(symbol);
        step.ifPresent(taken -> moves.add(new Move(lexeme, taken)));
        return step.isPresent();
    }

    /**
     * Every keyword is a name too, so an unfinished line swallows the first word of the next. If that has happened to
     * the line of the given lexeme, this drops the unfinished part and returns where the line starts.
     */
    private Optional<Integer> restartLine(int within) {
        int first = within;
        while (first > 0 && lexemes.get(first).breaks() == 0) {
            first--;
        }
        int boundary = lastBoundary(first);
        if (boundary == moves.size()
                || moves.get(boundary).lexeme() >= first
                || moves.get(boundary).lexeme() == SUPPLIED
                || closingsBefore(stateAfter(boundary), first) < 0) {
            return Optional.empty();
        }
        return Optional.of(resumeAt(dropBackTo(boundary, first), first, closingsBefore(state(), first)));
    }

    /** Drops the broken end of an item, and returns the lexeme at which reading can go on. */
    private int skipFrom(int failed) {
        int boundary = lastBoundary(failed);
        int depth = 0;
        for (Move move : moves.subList(boundary, moves.size())) {
            depth += move.lexeme() == SUPPLIED ? 0 : nesting(lexemes.get(move.lexeme()));
        }
        int first = dropBackTo(boundary, failed);
        for (int index = failed; index < lexemes.size(); index++) {
            Lexeme lexeme = lexemes.get(index);
            if (lexeme.breaks() > 0 && closingsBefore(state(), index) >= 0) {
                return resumeAt(first, index, closingsBefore(state(), index));
            }
            if (depth <= 0 && lexeme.is("}") && state().step(CLOSE).isPresent()) {
                return resumeAt(first, index, 0);
            }
            depth += nesting(lexeme);
        }
        lost = true;
        return resumeAt(first, lexemes.size(), 0);
    }

    static int nesting(Lexeme lexeme) {
        return lexeme.is("{") ? 1 : lexeme.is("}") ? -1 : 0;
    }

    /** How many blocks must close before a lexeme can start an item; -1 if it cannot. */
    private int closingsBefore(GrammarAutomaton.State from, int lexeme) {
        return closingsUntil(from, state -> state.opensItemWith(lexemes.get(lexeme)));
    }

    private int closingsUntil(GrammarAutomaton.State from, Predicate<GrammarAutomaton.State> wanted) {
        Optional<GrammarAutomaton.State> state = Optional.of(from);
        for (int closings = 0; state.isPresent(); closings++) {
            if (wanted.test(state.get())) {
                return closings;
            }
            state = state.get().step(CLOSE).map(GrammarAutomaton.Step::next);
        }
        return -1;
    }

    private int resumeAt(int firstDropped, int lexeme, int closings) {
        mistakes.add(new Mistake(firstDropped, lexeme, closings > 0));
        for (int count = 0; count < closings; count++) {
            move(SUPPLIED, CLOSE);
        }
        return lexeme;
    }

    /** The most moves, all before the given lexeme, after which an item may start. */
    private int lastBoundary(int before) {
        int count = moves.size();
        while (count > 0
                && (moves.get(count - 1).lexeme() >= before
                        || !stateAfter(count).isBoundary())) {
            count--;
        }
        return count;
    }

    /** Returns the first lexeme that is dropped, which is {@code next} if no move is. */
    private int dropBackTo(int count, int next) {
        int first = count < moves.size() ? moves.get(count).lexeme() : next;
        assignRoles(count);
        moves.subList(count, moves.size()).clear();
        return first;
    }

    /** Later lexemes decide between the readings of earlier ones, so this goes backwards. */
    private void assignRoles(int firstMove) {
        int slot = state().likeliestSlot();
        for (int index = moves.size() - 1; index >= firstMove; index--) {
            Move move = moves.get(index);
            slot = move.step().filledBefore(slot);
            if (move.lexeme() != SUPPLIED) {
                roles[move.lexeme()] = stateAfter(index).slots().get(slot);
            }
        }
    }

    private GrammarAutomaton.State state() {
        return stateAfter(moves.size());
    }

    private GrammarAutomaton.State stateAfter(int count) {
        return count == 0 ? start : moves.get(count - 1).step().next();
    }
}
