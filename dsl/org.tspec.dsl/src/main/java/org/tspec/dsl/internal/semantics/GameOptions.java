package org.tspec.dsl.internal.semantics;

import java.util.List;
import org.tspec.dsl.internal.semantics.Options.Default;
import org.tspec.dsl.internal.semantics.Options.Kind;

/** The options of a {@code merge} and of a {@code play}. */
public final class GameOptions {
    public static final Options APART = new Options(
            "apart",
            Kind.SWITCH,
            Default.of(0, "false"),
            "Whether each scenario must be reached at a moment when no other holds.");
    public static final Options SPLIT = new Options(
            "split",
            Kind.SWITCH,
            Default.of(0, "false"),
            "Whether to find the fewest runs that cover the scenarios, if one cannot.");
    public static final Options HORIZON = new Options(
            "horizon",
            Kind.COUNT_FROM_ZERO,
            Default.of(0, "0"),
            "The turns that a receding-horizon filter looks ahead; 0 is the exact filter.");
    public static final Options HOLD_OPTIMUM = new Options(
            "holdOptimum",
            Kind.SWITCH,
            Default.of(1, "true"),
            "Whether the filter also bars the moves that give up some of the guaranteed objective.");
    public static final Options ROLLOUTS = new Options(
            "rollouts", Kind.COUNT, Default.of(50, "50"), "The plays that the tree search tries before each move.");
    public static final Options REPEATS =
            new Options("repeats", Kind.whole(1, 1000), Default.of(1, "1"), "The runs against each subject.");
    public static final Options LAPS = new Options(
            "laps", Kind.whole(1, 1000), Default.of(3, "3"), "How often a run meets all its goals, if some recur.");
    public static final Options MAX_POSITIONS = new Options(
            "maxPositions",
            Kind.whole(1, 100_000_000),
            Default.of(10_000_000, "10000000"),
            "The size past which a game, or its auxiliary graph, is refused.");
    public static final Options TICK = new Options(
            "tick",
            Kind.POSITIVE_TIME,
            Default.of(1, "1 s"),
            "The time from one round of the game to the next; a multiple of the timestep.");

    static final List<Options> OF_MERGE =
            List.of(APART, SPLIT, HORIZON, HOLD_OPTIMUM, ROLLOUTS, REPEATS, LAPS, MAX_POSITIONS);
    static final List<Options> OF_PLAY = List.of(TICK);

    private GameOptions() {}
}
