package org.tspec.game;

import java.util.List;
import org.tspec.core.job.Job;
import org.tspec.core.job.JobContext;
import org.tspec.core.job.Progress;
import org.tspec.core.result.Findings;
import org.tspec.core.simulation.Simulator;
import org.tspec.game.internal.Match;
import org.tspec.game.internal.Refusal;
import org.tspec.game.internal.Synthesis;

/** A {@code play}: the testers' policy against a simulated subject, judged against requirements. */
public final class PlayJob implements Job {
    private final Play play;
    private final Simulator simulator;

    public PlayJob(Play play, Simulator simulator) {
        this.play = play;
        this.simulator = simulator;
    }

    @Override
    public Findings run(JobContext context) {
        try {
            return Match.playAll(play, new Synthesis(play.merge(), context.progress()), simulator, context);
        } catch (Refusal refusal) {
            return Findings.error(refusal.message());
        }
    }

    /** Solves the merge, and gives each case that {@link #run} would report. Nothing is simulated. */
    public StagedPlay.Staging stage(Progress progress) {
        try {
            return Match.stageAll(play, new Synthesis(play.merge(), progress), simulator.ports());
        } catch (Refusal refusal) {
            return new StagedPlay.Staging(List.of(), refusal.message());
        }
    }
}
