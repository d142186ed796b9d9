package org.tspec.game;

import org.tspec.core.job.Job;
import org.tspec.core.job.JobContext;
import org.tspec.core.result.Findings;
import org.tspec.game.internal.Refusal;
import org.tspec.game.internal.Rehearsal;
import org.tspec.game.internal.Synthesis;

/** A {@code merge}: synthesises the testers' policy, and plays it against modelled subjects. */
public final class MergeJob implements Job {
    private final Merge merge;

    public MergeJob(Merge merge) {
        this.merge = merge;
    }

    @Override
    public Findings run(JobContext context) {
        try {
            return new Rehearsal(new Synthesis(merge, context.progress()), context).findings();
        } catch (Refusal refusal) {
            return Findings.error(refusal.message());
        }
    }
}
