package org.tspec.game;

import java.util.List;
import org.tspec.core.job.JobContext;
import org.tspec.core.job.Progress;
import org.tspec.core.result.Findings;
import org.tspec.core.simulation.Ports;
import org.tspec.core.simulation.Simulator;
import org.tspec.game.internal.ClosedLoopPlay;
import org.tspec.game.internal.Synthesis;
import org.tspec.game.internal.UnsolvableGameException;

/** A {@code play}: the testers' policy against a simulated subject, judged against requirements. */
public final class PlayJob {
    private final CoupledMerge play;
    private final Simulator simulator;

    public PlayJob(CoupledMerge play, Simulator simulator) {
        this.play = play;
        this.simulator = simulator;
    }

    public Findings run(JobContext context) {
        try {
            return ClosedLoopPlay.playAll(play, new Synthesis(play.merge(), context.progress()), simulator, context);
        } catch (UnsolvableGameException refusal) {
            return Findings.error(refusal.message());
        }
    }

    /** Solves the merge, and gives each case that {@link #run} would report. Nothing is simulated. */
    public static PreparedPlay.Staging prepare(CoupledMerge play, Ports ports, Progress progress) {
        try {
            return ClosedLoopPlay.stageAll(play, new Synthesis(play.merge(), progress), ports);
        } catch (UnsolvableGameException refusal) {
            return new PreparedPlay.Staging(List.of(), refusal.message());
        }
    }
}
