package org.tspec.dsl.internal.validation;

import java.util.HashSet;
import java.util.Set;
import org.tspec.dsl.internal.semantics.Blocks;
import org.tspec.dsl.internal.semantics.Fmus;
import org.tspec.dsl.internal.semantics.Problem;
import org.tspec.dsl.internal.semantics.Suspects;
import org.tspec.dsl.internal.semantics.Wiring;
import org.tspec.fmi.coupling.Endpoint;
import org.tspec.model.Falsify;
import org.tspec.model.Focus;
import org.tspec.model.From;
import org.tspec.model.Job;
import org.tspec.model.LocalizeSystem;
import org.tspec.model.Search;
import org.tspec.model.SystemDeclaration;
import org.tspec.model.SystemJob;
import org.tspec.model.Test;
import org.tspec.model.VariableReference;

/** A {@code localize} of a system. */
record LocalizeChecks(Reporter reporter) {
    void check(LocalizeSystem localize) {
        new BlockChecks(reporter).checkOptions(localize);
        reporter.attempt(() -> {
            if (Blocks.first(localize, From.class).isEmpty()) {
                throw Problem.incomplete(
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
        String name = "'" + Problem.resolved(job).getName() + "'";
        if (!(job instanceof Test || job instanceof Search || job instanceof Falsify)) {
            throw new Problem(
                    from,
                    "misplaced",
                    name + " has no tests that can be replayed",
                    "name a test, a search or a falsify");
        }
        SystemDeclaration system = Problem.resolved(((SystemJob) job).getSystem());
        if (!system.equals(Problem.resolved(localize.getSystem()))) {
            throw new Problem(
                    from,
                    "misplaced",
                    name + " runs on '" + system.getName() + "', and not on '"
                            + localize.getSystem().getName() + "'",
                    "name only jobs on the system whose fault is sought");
        }
        if (!seen.add(job)) {
            throw new Problem(from, "duplicate", name + " is given twice", "remove one");
        }
    }

    private static void checkPart(VariableReference reference, LocalizeSystem localize) {
        Fmus.variable(reference, Suspects::isMutable, "be mutated", "name one of");
        Endpoint part = Wiring.endpoint(reference);
        if (Problem.quietly(() -> Suspects.isDriven(part, localize.getSystem()))) {
            throw new Problem(
                    reference,
                    "causality",
                    "'" + part.name() + "' is an input of the system, which belongs to the tests",
                    "name a parameter, or an input that a connection feeds");
        }
    }
}
