package org.tspec.semantics.localize;

import java.util.HashSet;
import java.util.Set;
import org.tspec.fmi.coupling.Endpoint;
import org.tspec.model.Focus;
import org.tspec.model.From;
import org.tspec.model.Job;
import org.tspec.model.LocalizeSystem;
import org.tspec.model.SystemDeclaration;
import org.tspec.model.SystemJob;
import org.tspec.model.Test;
import org.tspec.model.VariableReference;
import org.tspec.semantics.common.Blocks;
import org.tspec.semantics.common.ProblemReporter;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.job.BlockChecks;
import org.tspec.semantics.job.JobTranslators;
import org.tspec.semantics.system.Fmus;
import org.tspec.semantics.system.Wiring;

/** A {@code localize} of a system. */
public record LocalizeChecks(ProblemReporter reporter) {
    public void check(LocalizeSystem localize) {
        new BlockChecks(reporter).checkOptions(localize);
        reporter.attempt(() -> {
            if (Blocks.first(localize, From.class).isEmpty()) {
                throw SpecException.incomplete(
                        localize,
                        "'" + localize.getName() + "' has no tests",
                        "name the jobs that give them, as in: from SpeedStep, Subtle");
            }
        });
        var seen = new HashSet<Job>();
        Blocks.all(localize, From.class)
                .forEach(from ->
                        from.getJobs().forEach(job -> reporter.attempt(() -> checkSource(localize, from, job, seen))));
        Blocks.all(localize, Focus.class)
                .flatMap(focus -> focus.getVariables().stream())
                .forEach(reference -> reporter.attempt(() -> checkPart(reference, localize)));
    }

    private static void checkSource(LocalizeSystem localize, From from, Job job, Set<Job> seen) {
        String name = "'" + SpecException.resolved(job).getName() + "'";
        if (!(job instanceof Test || JobTranslators.of(job).findsTests())) {
            throw new SpecException(
                    from,
                    "misplaced",
                    name + " has no tests that can be replayed",
                    "name a test, a search or a falsify");
        }
        SystemDeclaration system = SpecException.resolved(((SystemJob) job).getSystem());
        if (!system.equals(SpecException.resolved(localize.getSystem()))) {
            throw new SpecException(
                    from,
                    "misplaced",
                    name + " runs on '" + system.getName() + "', and not on '"
                            + localize.getSystem().getName() + "'",
                    "name only jobs on the system whose fault is sought");
        }
        if (!seen.add(job)) {
            throw new SpecException(from, "duplicate", name + " is given twice", "remove one");
        }
    }

    private static void checkPart(VariableReference reference, LocalizeSystem localize) {
        Fmus.variable(reference, Suspects::isMutable, "be mutated", "name one of");
        Endpoint part = Wiring.endpoint(reference);
        if (SpecException.quietly(() -> Suspects.isDriven(part, localize.getSystem()))) {
            throw new SpecException(
                    reference,
                    "causality",
                    "'" + part.name() + "' is an input of the system, which belongs to the tests",
                    "name a parameter, or an input that a connection feeds");
        }
    }
}
