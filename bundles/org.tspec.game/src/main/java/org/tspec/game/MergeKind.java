package org.tspec.game;

import java.util.List;
import org.tspec.core.job.JobContext;
import org.tspec.core.job.JobKind;
import org.tspec.core.option.OptionDefinition;
import org.tspec.core.result.Findings;
import org.tspec.core.simulation.SimulatorFactory;
import org.tspec.game.internal.StrategySimulation;

/** The job {@code merge}: synthesises the testers' policy, and plays it against modelled subjects. */
public final class MergeKind implements JobKind<MergePlan> {
    @Override
    public String keyword() {
        return "merge";
    }

    @Override
    public Class<MergePlan> planType() {
        return MergePlan.class;
    }

    @Override
    public Class<MergeDetails> detailsType() {
        return MergeDetails.class;
    }

    @Override
    public List<OptionDefinition> options() {
        return GameOptions.OF_MERGE;
    }

    @Override
    public List<String> reportScripts() {
        return List.of("/org/tspec/game/games.js");
    }

    @Override
    public Findings run(MergePlan plan, SimulatorFactory simulators, JobContext context) {
        return StrategySimulation.run(plan, context);
    }
}
