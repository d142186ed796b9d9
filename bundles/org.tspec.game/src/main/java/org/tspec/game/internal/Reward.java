package org.tspec.game.internal;

import org.tspec.expression.Expr;
import org.tspec.expression.GameSignals;
import org.tspec.expression.PointFunction;
import org.tspec.game.MergePlan;

/** An objective, with the sign that makes more of it better. */
final class Reward {
    private final MergePlan.Objective objective;
    private final PositionGraph positions;
    private final PointFunction function;
    private final double[] slots;

    Reward(MergePlan.Objective objective, PositionGraph positions) {
        this.objective = objective;
        this.positions = positions;
        function = positions.rules().compile(objective.measure().expr());
        slots = positions.rules().newSlots();
    }

    boolean readsTurn() {
        return objective.measure().expr().flatten().contains(new Expr.Signal(GameSignals.TURN));
    }

    /** The reward for ending at a position after so many turns. */
    double at(int position, long turns) {
        return positions
                .rules()
                .defined(orNaN(position, turns), objective.measure().text(), slots);
    }

    /** For a number of turns that may not be possible. */
    double orNaN(int position, long turns) {
        positions.values(position, slots)[slots.length - 1] = (double) turns;
        return objective.signed(function.at(slots));
    }

    /** The value of the objective that a reward stands for. */
    double objective(double reward) {
        return objective.signed(reward) + 0.0;
    }
}
