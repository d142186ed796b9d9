package org.tspec.game;

import org.tspec.core.job.Progress;
import org.tspec.core.simulation.SystemDefinition;
import org.tspec.game.internal.ClosedLoopPlay;

/** The plan of a {@code play}. */
public record PlayPlan(CoupledMerge play, SystemDefinition system) implements PolicyCases {
    @Override
    public PreparedPlay.Staging prepare(Progress progress) {
        return ClosedLoopPlay.prepareAll(play, system.ports(), progress);
    }
}
