package org.tspec.dsl.internal.validation;

import java.util.HashSet;
import java.util.Set;
import org.tspec.dsl.internal.semantics.Blocks;
import org.tspec.dsl.internal.semantics.Campaigns;
import org.tspec.dsl.internal.semantics.Problem;
import org.tspec.model.Campaign;
import org.tspec.model.Falsify;
import org.tspec.model.Include;
import org.tspec.model.Job;
import org.tspec.model.MergeDeclaration;
import org.tspec.model.PlayDeclaration;
import org.tspec.model.Search;
import org.tspec.model.Test;

/** A {@code campaign}. */
record CampaignChecks(Reporter reporter) {
    void check(Campaign campaign) {
        reporter.attempt(() -> {
            if (campaign.getStatements().isEmpty()) {
                throw Problem.incomplete(
                        campaign,
                        "'" + campaign.getName() + "' has no jobs",
                        "name them, as in: include SpeedStep, Subtle");
            }
        });
        var seen = new HashSet<Job>();
        Blocks.all(campaign, Include.class)
                .forEach(include ->
                        include.getJobs().forEach(job -> reporter.attempt(() -> check(campaign, include, job, seen))));
    }

    private static void check(Campaign campaign, Include include, Job job, Set<Job> seen) {
        String name = "'" + Problem.resolved(job).getName() + "'";
        if (job instanceof MergeDeclaration merge) {
            if (Campaigns.playsOf(merge, campaign).findAny().isEmpty()) {
                throw new Problem(
                        include,
                        "misplaced",
                        "the merge " + name + " is played on no system, so a tester would have nothing to drive",
                        "add a play of it, as in: play OnRoad of " + merge.getName() + " on System { ... }");
            }
        } else if (!(job instanceof Test
                || job instanceof Search
                || job instanceof Falsify
                || job instanceof PlayDeclaration)) {
            throw new Problem(
                    include,
                    "misplaced",
                    name + " has no tests that another tool could run",
                    "name a test, a search, a falsify, a play or a merge");
        }
        if (!seen.add(job)) {
            throw new Problem(include, "duplicate", name + " is included twice", "remove one");
        }
    }
}
