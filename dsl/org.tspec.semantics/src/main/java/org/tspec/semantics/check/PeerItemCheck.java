package org.tspec.semantics.check;

import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.tspec.model.Matches;
import org.tspec.model.Port;
import org.tspec.model.Reference;
import org.tspec.model.Statement;
import org.tspec.model.SystemDeclaration;
import org.tspec.model.SystemJob;
import org.tspec.model.Value;
import org.tspec.model.Wait;
import org.tspec.semantics.common.Body;
import org.tspec.semantics.common.Definitions;
import org.tspec.semantics.common.Problem;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.system.FmuLookup;
import org.tspec.semantics.system.SystemLookup;
import org.tspec.semantics.table.BaselineLookup;
import org.tspec.semantics.table.DriveLookup;

/** A system that a job compares its own with gets the same numbers, which must mean the same items there. */
final class PeerItemCheck {
    private PeerItemCheck() {}

    /** Of the signals that the job drives, waits for or compares. */
    static void check(SystemJob job, SystemDeclaration peer) {
        Stream<EObject> parts = Stream.concat(
                Body.withSteps(job, Wait.class), BaselineLookup.of(job).map(Matches::getActual));
        Stream<Value> read = parts.flatMap(part -> Definitions.allIn(part, Reference.class).stream())
                .map(Reference::getTarget);
        Stream.concat(Body.withSteps(job, Statement.class).flatMap(DriveLookup::inputsOf), read)
                .filter(signal -> signal instanceof Port && !signal.eIsProxy())
                .forEach(signal -> SystemLookup.port(SpecException.resolved(job.getSystem()), signal.getName())
                        .ifPresent(own -> SystemLookup.port(peer, own.getName())
                                .flatMap(other -> FmuLookup.variableOf(own)
                                        .enumeration()
                                        .clashWith(FmuLookup.variableOf(other).enumeration()))
                                .ifPresent(item -> {
                                    throw Problem.TYPE.atName(
                                            job,
                                            "the item " + item.name() + " of '" + own.getName()
                                                    + "' has another number in '" + peer.getName() + "'",
                                            "export both FMUs with the same numbers for their items");
                                })));
    }
}
