package org.tspec.game.internal;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tspec.core.expression.Expr;
import org.tspec.core.expression.GameSignals;
import org.tspec.core.expression.PointFunction;
import org.tspec.core.trace.Grid;
import org.tspec.game.Policy;
import org.tspec.game.PolicyAgent;

/** One play of a policy against a simulated subject. Each tick is a round: observe, match, let the testers move, drive. */
public final class Referee {
    /** How the play stands. Only the first three go on. */
    enum Standing {
        IN_STEP,
        /** The subject has not completed a move on offer. */
        AWAITING_SUBJECT,
        /** The observed testers are not yet where the game has them. */
        AWAITING_TESTERS,
        WRONG_START,
        /** The subject went on after a move that the testers were too late to answer. */
        OUTRUN,
        /** What was observed is neither a move on offer nor a part of one. */
        BROKEN,
        /** What was observed fits several moves. */
        AMBIGUOUS,
        /** What was taken for one move turned out to be the first part of another, after the testers had answered it. */
        MISREAD;

        boolean goesOn() {
            return compareTo(AWAITING_TESTERS) <= 0;
        }
    }

    /** Hears of each move. */
    @FunctionalInterface
    public interface Listener {
        void moved(int row, Policy.Move move);
    }

    private static final double ROUNDING = 1e-9;

    private final List<Policy.State> states;
    private final int tickRows;
    private final Grid grid;
    private final Listener listener;
    private final PolicyAgent.Observation[] observations;
    private final PointFunction[] observers;
    private final double[] observed;
    private final PointFunction[] drives;
    private final double[][] driven;
    private final double[][] columns;

    /** The game's variables, then the signals, then the time. */
    private final double[] slots;

    private Policy.State state;
    private Standing standing = Standing.IN_STEP;
    private int lastRound;

    /** Whether the subject has made a visible move that waits for the testers to arrive. */
    private boolean unanswered;

    /** The state that the subject last left by a visible move, and the state that this led to. */
    private Policy.@Nullable State left;

    private Policy.State entered;

    /** Makes the testers' opening move, if they start, so that the system is initialised with its drives. */
    public Referee(PolicyAgent agent, Grid grid, Map<String, double[]> signals, Listener listener) {
        this.grid = grid;
        this.listener = listener;
        states = agent.policy().states();
        tickRows = agent.tickRows();
        List<String> names = Stream.concat(
                        agent.policy().variables().stream().map(GameSignals::variable), signals.keySet().stream())
                .toList();
        ToIntFunction<Expr> slotOf =
                leaf -> leaf instanceof Expr.Signal(String name) ? names.indexOf(name) : names.size();
        slots = new double[names.size() + 1];
        columns = signals.values().toArray(double[][]::new);
        observations = agent.observations().toArray(PolicyAgent.Observation[]::new);
        observers = agent.observations().stream()
                .map(each -> PointFunction.of(each.value(), slotOf))
                .toArray(PointFunction[]::new);
        observed = new double[observers.length];
        drives = agent.drives().stream()
                .map(each -> PointFunction.of(each.value(), slotOf))
                .toArray(PointFunction[]::new);
        driven = agent.drives().stream()
                .map(each -> Objects.requireNonNull(signals.get(each.input())))
                .toArray(double[][]::new);
        state = states.getFirst();
        entered = state;
        moveTesters(0);
        load(0);
        Arrays.fill(slots, state.values().size(), names.size(), Double.NaN); // No signal is known yet.
        for (int index = 0; index < drives.length; index++) {
            double value = drives[index].at(slots);
            driven[index][0] = Double.isNaN(value) ? driven[index][0] : value;
        }
    }

    /** Takes each row in turn, and writes its inputs. */
    public void react(int row) {
        for (double[] column : driven) {
            column[row] = column[Math.max(0, row - 1)];
        }
        if (row % tickRows == 0) {
            if (standing.goesOn() && !state.moves().isEmpty()) {
                round(row);
            }
            load(row);
            for (int index = 0; index < drives.length; index++) {
                driven[index][row] = drives[index].at(slots);
            }
        }
    }

    private void load(int row) {
        int variables = state.values().size();
        for (int index = 0; index < variables; index++) {
            slots[index] = state.values().get(index);
        }
        for (int index = 0; index < columns.length; index++) {
            slots[variables + index] = columns[index][row];
        }
        slots[slots.length - 1] = grid.secondsAt(row);
    }

    /** At time 0 the subject has had no time to move, so the round only checks the start. */
    private void round(int row) {
        lastRound = row;
        load(row);
        boolean testersArrived = true;
        for (int index = 0; index < observed.length; index++) {
            double value = observers[index].at(slots);
            observed[index] = Math.abs(value - Math.rint(value)) <= ROUNDING ? Math.rint(value) : value;
            testersArrived &= observations[index].ofSubject() || observed[index] == value(state, index);
        }
        if (row == 0) {
            standing = liesBetween(states.getFirst(), state) ? Standing.IN_STEP : Standing.WRONG_START;
            return;
        }
        standing = match(row, testersArrived);
        if (standing == Standing.IN_STEP) {
            moveTesters(row);
        }
    }

    private Standing match(int row, boolean testersArrived) {
        Policy.Move made = null;
        boolean ambiguous = false;
        boolean underWay = false;
        for (int index = 0; index < state.moves().size(); index++) {
            Policy.Move move = state.moves().get(index);
            Policy.State next = states.get(move.next());
            underWay |= liesBetween(state, next);
            if (liesBetween(next, next)) {
                ambiguous |= made != null && !states.get(made.next()).values().equals(next.values());
                made = made == null || isAllSeen(next) ? move : made;
            }
        }
        if (!underWay) {
            return unanswered ? Standing.OUTRUN : reread(row);
        }
        unanswered = made != null && !testersArrived && !liesBetween(state, state);
        if (made == null || !testersArrived) {
            return testersArrived ? Standing.AWAITING_SUBJECT : Standing.AWAITING_TESTERS;
        }
        if (ambiguous && !isAllSeen(states.get(made.next()))) {
            return Standing.AMBIGUOUS;
        }
        if (!liesBetween(state, state)) {
            left = state;
            entered = states.get(made.next());
        }
        make(row, made);
        return Standing.IN_STEP;
    }

    /** A move that was matched may have been a part of a longer one, as a step ahead is of a diagonal step. */
    private Standing reread(int row) {
        Policy.State origin = left;
        Standing found = Standing.BROKEN;
        for (int index = 0; origin != null && index < origin.moves().size(); index++) {
            Policy.Move move = origin.moves().get(index);
            Policy.State end = states.get(move.next());
            if (passesThrough(origin, entered, end) && liesBetween(entered, end)) {
                if (!liesBetween(end, end)) {
                    found = Standing.AWAITING_SUBJECT;
                } else if (!state.values().equals(entered.values())) {
                    return Standing.MISREAD;
                } else {
                    entered = end;
                    make(row, move);
                    return Standing.IN_STEP;
                }
            }
        }
        return found;
    }

    private void moveTesters(int row) {
        if (!state.subjectToMove() && !state.moves().isEmpty()) {
            make(row, state.moves().getFirst());
        }
    }

    private void make(int row, Policy.Move move) {
        state = states.get(move.next());
        listener.moved(row, move);
    }

    private int value(Policy.State of, int observation) {
        return of.values().get(observations[observation].variable());
    }

    /** Whether each observed variable of the subject lies between its values in two states, inclusive. */
    private boolean liesBetween(Policy.State from, Policy.State to) {
        for (int index = 0; index < observed.length; index++) {
            if (observations[index].ofSubject() && !isBetween(value(from, index), observed[index], value(to, index))) {
                return false;
            }
        }
        return true;
    }

    private boolean passesThrough(Policy.State from, Policy.State middle, Policy.State to) {
        for (int index = 0; index < observed.length; index++) {
            if (!isBetween(value(from, index), value(middle, index), value(to, index))) {
                return false;
            }
        }
        return true;
    }

    private static boolean isBetween(double from, double value, double to) {
        return value >= Math.min(from, to) && value <= Math.max(from, to);
    }

    /** Whether the move to a state changes only what is observed. */
    private boolean isAllSeen(Policy.State next) {
        int unseen = 0;
        for (int variable = 0; variable < next.values().size(); variable++) {
            unseen += next.values().get(variable).equals(state.values().get(variable)) ? 0 : 1;
        }
        for (int index = 0; index < observed.length; index++) {
            unseen -= value(next, index) == value(state, index) ? 0 : 1;
        }
        return unseen == 0;
    }

    Standing standing() {
        return standing;
    }

    Policy.State state() {
        return state;
    }

    /** The row of the latest round. */
    int lastRound() {
        return lastRound;
    }

    /** What the latest round saw, in the order of the observations. */
    double[] observed() {
        return observed.clone();
    }
}
