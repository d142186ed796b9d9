package org.tspec.game;

import org.tspec.core.job.JobContext;
import org.tspec.core.job.JobKind;
import org.tspec.core.result.Findings;
import org.tspec.core.simulation.SimulatorFactory;
import org.tspec.game.internal.StrategySimulation;

/** The job {@code merge}: synthesises the testers' policy, and plays it against modelled subjects. */
public final class MergeKind extends JobKind<MergePlan> {
    public MergeKind() {
        super("merge", MergePlan.class, MergeDetails.class, GameOptions.OF_MERGE, "/org/tspec/game/games.js");
    }

    @Override
    public Findings run(MergePlan plan, SimulatorFactory simulators, JobContext context) {
        return StrategySimulation.run(plan, context);
    }
}
