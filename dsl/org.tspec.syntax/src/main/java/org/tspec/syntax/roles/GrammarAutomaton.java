package org.tspec.syntax.roles;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.xtext.AbstractElement;
import org.eclipse.xtext.Action;
import org.eclipse.xtext.Alternatives;
import org.eclipse.xtext.Assignment;
import org.eclipse.xtext.CrossReference;
import org.eclipse.xtext.GrammarUtil;
import org.eclipse.xtext.Group;
import org.eclipse.xtext.RuleCall;
import org.tspec.syntax.Keywords;
import org.tspec.syntax.Lexeme;

/**
 * Follows the grammar lexeme by lexeme, and knows at each point all that may come next. The generated parser cannot
 * say that, and after a mistake it loses much of what follows. States are made when first reached and then reused,
 * so a text is read about as fast as it is split.
 */
final class GrammarAutomaton {
    /** Beyond this, the next text gets a new automaton. */
    private static final int MOST_STATES = 20_000;

    /** Nested operators make many readings of one text. The first is the parser's; a few more cover real choices. */
    private static final int MOST_READINGS = 8;

    /** More open rules than the deepest expression has that the parser lets through. */
    private static final int DEEPEST = 2000;

    private static GrammarAutomaton shared = new GrammarAutomaton();

    private final Map<List<Point>, State> states = new ConcurrentHashMap<>();
    private final Map<AbstractElement, Set<String>> symbols = new HashMap<>();
    private final State start = new State();

    private record Point(AbstractElement element, RuleStack frame) {}

    /** A move to the next state. {@code filled} lists the slots of the state before that took the lexeme. */
    record Step(State next, List<Integer> filled) {
        /** Given the slot that was filled after this step, the one that this step filled. */
        int filledBefore(int slotOfNext) {
            return filled.get(next.origins.isEmpty() ? 0 : next.origins.get(slotOfNext));
        }
    }

    private GrammarAutomaton() {
        new Closure(start).enter(GrammarFacts.start(), new RuleStack(), false);
    }

    static synchronized State start() {
        if (shared.states.size() > MOST_STATES) {
            shared = new GrammarAutomaton();
        }
        return shared.start;
    }

    /** What may come next. */
    final class State {
        private final List<GrammarSlot> slots = new ArrayList<>();

        /** For each slot, which of the readings that led here it continues. */
        private final List<Integer> origins = new ArrayList<>();

        private final Map<String, Optional<Step>> steps = new ConcurrentHashMap<>();
        private int firstOpener = -1;
        private boolean mayEnd;

        /** In the order in which the parser prefers them. */
        List<GrammarSlot> slots() {
            return slots;
        }

        /** Whether an item may start here, so that all before is complete. */
        boolean isBoundary() {
            return firstOpener >= 0;
        }

        /** The slot whose reading is taken when no further lexeme decides. */
        int likeliestSlot() {
            return Math.max(0, firstOpener);
        }

        boolean mayEnd() {
            return mayEnd;
        }

        boolean opensItemWith(Lexeme lexeme) {
            return slots.stream().anyMatch(slot -> slot.opensItem() && slot.takes(lexeme.symbol()));
        }

        Optional<Step> step(String symbol) {
            return steps.computeIfAbsent(symbol, _ -> advance(this, symbol));
        }
    }

    private synchronized Optional<Step> advance(State from, String symbol) {
        var filled = new ArrayList<Integer>();
        for (int index = 0; index < from.slots.size() && filled.size() < MOST_READINGS; index++) {
            GrammarSlot slot = from.slots.get(index);
            if (slot.takes(symbol)) {
                filled.add(index);
                if (slot.element().isPredicated()) {
                    break; // The parser commits itself here, and tries no later reading.
                }
            }
        }
        if (filled.isEmpty()) {
            return Optional.empty();
        }
        List<Point> readings = filled.stream()
                .map(from.slots::get)
                .map(slot -> new Point(slot.element(), slot.frame()))
                .toList();
        return Optional.of(new Step(states.computeIfAbsent(readings, this::after), filled));
    }

    private State after(List<Point> readings) {
        var state = new State();
        var closure = new Closure(state);
        for (Point reading : readings) {
            closure.leave(reading.element(), reading.frame(), false);
            closure.origin++;
        }
        return state;
    }

    /** Collects the slots that can be reached without a lexeme. {@code opening} says that an item has just begun. */
    private final class Closure {
        private final State state;
        private final Set<Point> entered = new HashSet<>();
        private final Set<Point> passed = new HashSet<>();
        private int origin;

        Closure(State state) {
            this.state = state;
        }

        void enter(AbstractElement element, RuleStack frame, boolean opening) {
            if (frame.depth() > DEEPEST || !entered.add(new Point(element, frame))) {
                return;
            }
            Set<String> taken = symbols.computeIfAbsent(element, GrammarFacts::symbols);
            if (taken.isEmpty()) {
                descend(element, frame, opening);
            } else {
                if (opening && state.firstOpener < 0) {
                    state.firstOpener = state.slots.size();
                }
                state.slots.add(new GrammarSlot(element, frame, taken, opening));
                state.origins.add(origin);
            }
            if (GrammarUtil.isOptionalCardinality(element)) {
                pass(element, frame, opening);
            }
        }

        private void descend(AbstractElement element, RuleStack frame, boolean opening) {
            switch (element) {
                case RuleCall call -> enter(call.getRule().getAlternatives(), frame.enter(call), opening);
                case Assignment assignment ->
                    enter(assignment.getTerminal(), frame, opening || Keywords.isItemList(element));
                case CrossReference reference -> enter(reference.getTerminal(), frame, opening);
                case Group group -> enter(group.getElements().getFirst(), frame, opening);
                case Alternatives choices -> choices.getElements().forEach(choice -> enter(choice, frame, opening));
                case Action _ -> pass(element, frame, opening);
                default ->
                    throw new IllegalStateException(
                            "editors cannot follow " + element.eClass().getName());
            }
        }

        /** Goes on after an element has matched once. */
        void leave(AbstractElement element, RuleStack frame, boolean opening) {
            if (GrammarUtil.isMultipleCardinality(element)) {
                enter(element, frame, opening);
            }
            pass(element, frame, opening);
        }

        private void pass(AbstractElement element, RuleStack frame, boolean opening) {
            if (!passed.add(new Point(element, frame))) {
                return;
            }
            if (element.eContainer() instanceof Group group
                    && !group.getElements().getLast().equals(element)) {
                enter(group.getElements().get(group.getElements().indexOf(element) + 1), frame, opening);
            } else if (element.eContainer() instanceof AbstractElement outer) {
                leave(outer, frame, opening);
            } else if (frame.depth() > 0) {
                leave(frame.call(), frame.caller(), opening);
            } else {
                state.mayEnd = true;
            }
        }
    }
}
