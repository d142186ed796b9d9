package org.tspec.game;

import java.util.List;
import org.tspec.core.job.JobContext;
import org.tspec.core.job.JobKind;
import org.tspec.core.option.OptionDefinition;
import org.tspec.core.result.Findings;
import org.tspec.core.simulation.SimulatorFactory;
import org.tspec.game.internal.ClosedLoopPlay;

/** The job {@code play}: the testers' policy against a simulated subject, judged against requirements. */
public final class PlayKind implements JobKind<PlayPlan> {
    @Override
    public String keyword() {
        return "play";
    }

    @Override
    public Class<PlayPlan> planType() {
        return PlayPlan.class;
    }

    @Override
    public Class<PlayDetails> detailsType() {
        return PlayDetails.class;
    }

    @Override
    public List<OptionDefinition> options() {
        return GameOptions.OF_PLAY;
    }

    @Override
    public List<String> reportScripts() {
        return List.of("/org/tspec/game/games.js");
    }

    @Override
    public Findings run(PlayPlan plan, SimulatorFactory simulators, JobContext context) {
        return ClosedLoopPlay.playAll(plan.play(), simulators.simulator(plan.system()), context);
    }
}
