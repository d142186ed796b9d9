package org.tspec.game.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tspec.core.trace.Grid;
import org.tspec.expression.Expr;
import org.tspec.expression.GameSignals;
import org.tspec.expression.PointFunction;
import org.tspec.game.Policy;
import org.tspec.game.PolicyAgent;

/** One play of a policy against a simulated subject. Each tick is a round: observe, match, let the testers move, drive. */
public final class PlayMonitor {
    /** How the play stands. Only the first three go on. */
    enum Standing {
        IN_STEP,
        /** The subject has not completed a move on offer. */
        AWAITING_SUBJECT,
        /** The observed testers are not yet where the game has them. */
        AWAITING_TESTERS,
        /** The system has been seen to reach the final position. */
        OVER,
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

    /** What a round saw, in the order of the observations. */
    record Sighting(int row, List<Double> values) {}

    private static final double ROUNDING = 1e-9;

    private final List<Policy.State> states;
    private final int tickRows;
    private final Grid grid;
    private final Listener listener;
    private final PolicyAgent.Observation[] observations;
    private final PointFunction[] observers;

    /** What the subject's moves are matched with: the sighting, but for shared variables that wait for the testers. */
    private final double[] observed;

    /** For each observed variable, its value before the testers' move, until it has been seen to follow that move. */
    private final int[] departures;

    /** The different sightings of the subject part of the way through its present move. */
    private final List<Sighting> waypoints = new ArrayList<>();

    private final PointFunction[] drives;
    private final double[][] driven;
    private final double[][] columns;

    /** The game's variables, then the signals, then the time. */
    private final double[] slots;

    private Policy.State state;
    private Standing standing = Standing.IN_STEP;
    private Sighting latest = new Sighting(0, List.of());
    private boolean testersArrived;
    private int rowOfLastMove;

    /** The wins or laps of the game, and those of them at which the system has been seen to arrive. */
    private int goals;

    private int confirmedGoals;

    /** Whether the subject has made a visible move that waits for the testers to arrive. */
    private boolean unanswered;

    /** The state that the subject last left by a visible move, and the state that this led to. */
    private Policy.@Nullable State left;

    private Policy.State entered;

    /** Makes the testers' opening move, if they start, so that the system is initialised with its drives. */
    public PlayMonitor(PolicyAgent agent, Grid grid, Map<String, double[]> signals, Listener listener) {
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
        departures = new int[observers.length];
        drives = agent.drives().stream()
                .map(each -> PointFunction.of(each.value(), slotOf))
                .toArray(PointFunction[]::new);
        driven = agent.drives().stream()
                .map(each -> Objects.requireNonNull(signals.get(each.input())))
                .toArray(double[][]::new);
        state = states.getFirst();
        entered = state;
        goals = state.goal() ? 1 : 0;
        Arrays.setAll(departures, index -> value(state, index));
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
            if (standing.goesOn()) {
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
        observe(row);
        if (row == 0) {
            standing = liesBetween(states.getFirst(), state) ? Standing.IN_STEP : Standing.WRONG_START;
        } else if (isFinal()) {
            finish(row);
        } else {
            play(row);
        }
        if (standing.goesOn()) {
            settle();
        }
    }

    private void observe(int row) {
        load(row);
        testersArrived = true;
        for (int index = 0; index < observed.length; index++) {
            double value = observers[index].at(slots);
            observed[index] = Math.abs(value - Math.rint(value)) <= ROUNDING ? Math.rint(value) : value;
            boolean arrived = observed[index] == value(state, index);
            testersArrived &= observations[index].ofSubject() || arrived;
            departures[index] = arrived ? value(state, index) : departures[index];
        }
        latest = new Sighting(row, Arrays.stream(observed).boxed().toList());
    }

    private void play(int row) {
        boolean lags = indices().anyMatch(this::lags);
        if (lags && (showsNothingButLag() || !isUnderWay())) {
            testersArrived = false;
            indices().filter(this::lags).forEach(index -> observed[index] = value(state, index));
        }
        standing = match(row);
        if (testersArrived && (standing == Standing.IN_STEP || (standing == Standing.AWAITING_SUBJECT && !lags))) {
            confirmedGoals = goals;
        }
        if (standing == Standing.IN_STEP) {
            moveTesters(row);
        } else if (standing == Standing.AWAITING_SUBJECT
                && (waypoints.isEmpty() || !waypoints.getLast().values().equals(latest.values()))) {
            waypoints.add(latest);
        }
    }

    /** As in any round, the subject may move on during the one tick that the testers have for their move. */
    private void finish(int row) {
        if (testersArrived && indices().noneMatch(this::missesTestersMove)) {
            if (row == rowOfLastMove + tickRows) {
                confirmedGoals = goals;
            } else if (!liesBetween(state, state)) {
                standing = Standing.OUTRUN;
            }
        }
    }

    /** A goal counts at once if the system shows its position already. Otherwise it waits for the testers. */
    private void settle() {
        if (indices().allMatch(index -> latest.values().get(index) == value(state, index))) {
            confirmedGoals = goals;
        }
        if (confirmedGoals < goals) {
            standing = Standing.AWAITING_TESTERS;
        } else if (isFinal()) {
            standing = Standing.OVER;
        }
    }

    private boolean isFinal() {
        return state.moves().isEmpty();
    }

    private IntStream indices() {
        return IntStream.range(0, observed.length);
    }

    private boolean missesTestersMove(int index) {
        return departures[index] != value(state, index);
    }

    /** Whether a variable that both sides write is still on its way through the testers' move. */
    private boolean lags(int index) {
        return observations[index].ofSubject()
                && missesTestersMove(index)
                && isBetween(departures[index], observed[index], value(state, index));
    }

    private boolean showsNothingButLag() {
        return indices()
                .filter(index -> observations[index].ofSubject())
                .allMatch(index -> isBetween(departures[index], observed[index], value(state, index)));
    }

    /** Whether what is observed is a move on offer, or a part of one. */
    private boolean isUnderWay() {
        return state.moves().stream().anyMatch(move -> liesBetween(state, states.get(move.next())));
    }

    private Standing match(int row) {
        if (!isUnderWay()) {
            return unanswered ? Standing.OUTRUN : reread(row);
        }
        Policy.Move made = null;
        boolean ambiguous = false;
        for (int index = 0; index < state.moves().size(); index++) {
            Policy.Move move = state.moves().get(index);
            Policy.State next = states.get(move.next());
            if (liesBetween(next, next)) {
                ambiguous |= made != null && !states.get(made.next()).values().equals(next.values());
                made = made == null || isAllSeen(next) ? move : made;
            }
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
        Policy.State next = states.get(move.next());
        Policy.State departure = state.subjectToMove() ? next : state;
        Arrays.setAll(departures, index -> value(departure, index));
        state = next;
        goals += next.goal() ? 1 : 0;
        rowOfLastMove = row;
        waypoints.clear();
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

    /** The wins or laps that the system has been seen to reach. */
    int confirmedGoals() {
        return confirmedGoals;
    }

    boolean testersArrived() {
        return testersArrived;
    }

    List<Sighting> waypoints() {
        return List.copyOf(waypoints);
    }

    Sighting latest() {
        return latest;
    }
}
