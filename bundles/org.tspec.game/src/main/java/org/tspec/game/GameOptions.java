package org.tspec.game;

import static org.tspec.core.option.OptionDefinition.flag;
import static org.tspec.core.option.OptionDefinition.number;

import java.util.List;
import org.tspec.core.option.OptionDefinition;
import org.tspec.core.option.OptionDefinition.Default;
import org.tspec.core.option.OptionDefinition.Kind;

/** The options of a {@code merge} and of a {@code play}. */
public final class GameOptions {
    public static final OptionDefinition APART =
            flag("apart", false, "Whether each scenario must be reached at a moment when no other holds.");
    public static final OptionDefinition SPLIT =
            flag("split", false, "Whether to find the fewest runs that cover the scenarios, if one cannot.");
    public static final OptionDefinition HORIZON = number(
            "horizon",
            Kind.COUNT_FROM_ZERO,
            0,
            "The turns that a receding-horizon filter looks ahead; 0 is the exact filter.");
    public static final OptionDefinition HOLD_OPTIMUM = flag(
            "holdOptimum",
            true,
            "Whether the filter also bars the moves that give up some of the guaranteed objective.");
    public static final OptionDefinition ROLLOUTS =
            number("rollouts", Kind.COUNT, 50, "The plays that the tree search tries before each move.");
    public static final OptionDefinition REPEATS =
            number("repeats", Kind.whole(1, 1000), 1, "The runs against each subject.");
    public static final OptionDefinition LAPS =
            number("laps", Kind.whole(1, 1000), 3, "How often a run meets all its goals, if some recur.");
    public static final OptionDefinition MAX_POSITIONS = number(
            "maxPositions",
            Kind.whole(1, 100_000_000),
            10_000_000,
            "The size past which a game, or its auxiliary graph, is refused.");
    public static final OptionDefinition TICK = new OptionDefinition(
            "tick",
            Kind.POSITIVE_TIME,
            Default.of(1, "1 s"),
            "The time from one round of the game to the next; a multiple of the timestep.");

    public static final List<OptionDefinition> OF_MERGE =
            List.of(APART, SPLIT, HORIZON, HOLD_OPTIMUM, ROLLOUTS, REPEATS, LAPS, MAX_POSITIONS);
    public static final List<OptionDefinition> OF_PLAY = List.of(TICK);

    private GameOptions() {}

    public static MergePlan.Settings settings(OptionDefinition.Values options) {
        return new MergePlan.Settings(
                options.isOn(APART),
                options.isOn(SPLIT),
                options.whole(HORIZON),
                options.isOn(HOLD_OPTIMUM),
                options.whole(ROLLOUTS),
                options.whole(REPEATS),
                options.whole(LAPS),
                options.whole(MAX_POSITIONS));
    }
}
