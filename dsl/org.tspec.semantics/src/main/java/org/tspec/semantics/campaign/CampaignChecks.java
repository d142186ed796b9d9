package org.tspec.semantics.campaign;

import java.util.HashSet;
import java.util.Set;
import org.tspec.model.Campaign;
import org.tspec.model.Include;
import org.tspec.model.Job;
import org.tspec.semantics.common.Blocks;
import org.tspec.semantics.common.ProblemReporter;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.job.JobTranslators;

/** A {@code campaign}. */
public record CampaignChecks(ProblemReporter reporter) {
    public void check(Campaign campaign) {
        reporter.attempt(() -> {
            if (campaign.getStatements().isEmpty()) {
                throw SpecException.incomplete(
                        campaign,
                        "'" + campaign.getName() + "' has no jobs",
                        "name them, as in: include SpeedStep, Subtle");
            }
        });
        var seen = new HashSet<Job>();
        Blocks.all(campaign, Include.class)
                .forEach(include ->
                        include.getJobs().forEach(job -> reporter.attempt(() -> check(include, job, seen))));
    }

    private static void check(Include include, Job job, Set<Job> seen) {
        String name = "'" + SpecException.resolved(job).getName() + "'";
        if (JobTranslators.of(job).exportedJobs(job, include).isEmpty()) {
            throw new SpecException(
                    include,
                    "misplaced",
                    name + " has no tests that another tool could run",
                    "name a test, a search, a falsify, a play or a merge");
        }
        if (!seen.add(job)) {
            throw new SpecException(include, "duplicate", name + " is included twice", "remove one");
        }
    }
}
