package org.tspec.semantics.search;

import static org.tspec.semantics.common.SpecException.resolved;

import org.tspec.fmi.Variable;
import org.tspec.model.Input;
import org.tspec.model.ModelPackage;
import org.tspec.model.Output;
import org.tspec.model.Port;
import org.tspec.model.SystemDeclaration;
import org.tspec.model.SystemJob;
import org.tspec.semantics.common.Body;
import org.tspec.semantics.common.Problem;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.system.FmuLookup;

/**
 * What a search and an audit both demand of the outputs that track an input.
 *
 * @param done what the job does to its system, as in "searched"
 */
public record TrackingRules(SystemJob job, String done) {
    public void check() {
        SystemDeclaration system = resolved(job.getSystem());
        for (Output output : Body.all(system, Output.class)
                .filter(output -> output.getTracks() != null)
                .toList()) {
            Input tracked = resolved(output.getTracks());
            if (tracked.getRange() == null) {
                throw unfit(
                        "the tracked input '" + tracked.getName() + "' has no range",
                        "give it one, as in: input " + tracked.getName() + " = ... in [0, 1]");
            }
            if (Channel.trackers(system, tracked).count() > 1) {
                throw unfit("more than one output tracks '" + tracked.getName() + "'", "keep 'tracks' on one of them");
            }
            requireReal(output);
            requireSameUnit(output, tracked);
            requireReal(tracked);
        }
    }

    /** The control error subtracts the output from its reference. */
    private void requireSameUnit(Output output, Input tracked) {
        Variable actual = FmuLookup.variableOf(output);
        Variable reference = FmuLookup.variableOf(tracked);
        if (!actual.declaredUnit().fits(reference.declaredUnit())) {
            throw unfit(
                    "'" + output.getName() + "' is in " + actual.unit() + ", but what it tracks is in "
                            + reference.unit(),
                    "let an output in " + reference.unit() + " track '" + tracked.getName() + "'");
        }
    }

    void requireReal(Port port) {
        if (FmuLookup.variableOf(port).type() != Variable.Type.REAL) {
            throw unfit("'" + port.getName() + "' is not a real number", "take its range or its 'tracks' away");
        }
    }

    public SpecException unfit(String reason, String hint) {
        return Problem.UNSEARCHABLE.at(
                job,
                ModelPackage.Literals.SYSTEM_JOB__SYSTEM,
                "'" + job.getSystem().getName() + "' cannot be " + done + ": " + reason,
                hint);
    }
}
