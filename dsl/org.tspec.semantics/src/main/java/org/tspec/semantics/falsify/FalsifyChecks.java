package org.tspec.semantics.falsify;

import static org.tspec.semantics.common.SpecException.resolved;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.tspec.core.simulation.Interval;
import org.tspec.model.Expect;
import org.tspec.model.Falsify;
import org.tspec.model.VaryInput;
import org.tspec.model.VaryParameter;
import org.tspec.model.Wait;
import org.tspec.semantics.check.BlockChecks;
import org.tspec.semantics.check.RunChecks;
import org.tspec.semantics.check.SystemChecks;
import org.tspec.semantics.check.TableChecks;
import org.tspec.semantics.common.Body;
import org.tspec.semantics.common.Environment;
import org.tspec.semantics.common.ProblemReporter;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.sequence.SequenceChecks;
import org.tspec.semantics.table.BaselineLookup;

/** The mistakes of a {@code falsify}. */
record FalsifyChecks(Falsify job, ProblemReporter reporter) {
    void check() {
        new RunChecks(reporter, job).check();
        reporter.attempt(() -> BaselineLookup.peers(job).forEach(peer -> {
            new TableChecks(reporter).checkPeer(job, peer);
            new SequenceChecks(reporter, job).checkPeer(peer);
        }));
        new BlockChecks(reporter).checkOptions(job);
        reporter.require(
                Body.has(job, VaryInput.class) || Body.has(job, VaryParameter.class),
                job,
                "varies nothing",
                "add a line such as: vary INPUT freely");
        reporter.require(
                Body.withSteps(job, Expect.class).findAny().isPresent()
                        || Body.withSteps(job, Wait.class)
                                .anyMatch(wait -> wait.getCondition() != null && wait.getTime() != null),
                job,
                "has no expectation to break",
                "add one, as in: expect always OUTPUT < 100");
        reporter.requireUnique(
                Body.all(job, VaryInput.class),
                vary -> "a 'vary' for '" + resolved(vary.getInput()).getName() + "'",
                "remove one");
        reporter.requireUnique(
                Body.all(job, VaryParameter.class),
                vary -> "a 'vary' for " + BlockChecks.nameOf(vary.getTarget()),
                "remove one");
        VaryTranslator.ofInputs(job).forEach(vary -> VaryTranslator.check(job, vary, reporter));
        Body.all(job, VaryParameter.class).forEach(vary -> VaryTranslator.check(job, vary, reporter));
        reporter.each(VariedConstant.in(job).stream(), varied -> {
            varied.check();
            checkEnds(varied);
        });
    }

    /** The job must be valid at both ends of a constant's range, unless it is wrong as it is declared: that is reported. */
    private void checkEnds(VariedConstant varied) {
        Interval range = varied.range();
        for (double end : errors().isEmpty() ? List.of(range.low(), range.high()) : List.<Double>of()) {
            List<SpecException> errors = Environment.with(Map.of(varied.constant(), varied.at(end)), this::errors);
            if (!errors.isEmpty()) {
                throw errors.getFirst().movedTo(varied.vary().getRange(), "with " + varied.describe(end) + ": ");
            }
        }
    }

    private List<SpecException> errors() {
        var errors = new ArrayList<SpecException>();
        var collector = new ProblemReporter(errors::add, _ -> {});
        new SystemChecks(collector).check(resolved(job.getSystem()));
        new RunChecks(collector, job).check();
        return errors;
    }
}
