package org.tspec.forecast.internal.relation;

import java.util.List;
import java.util.Optional;
import org.tspec.forecast.MetamorphicDetails;
import org.tspec.forecast.internal.program.ProgramClient;
import org.tspec.forecast.internal.program.ProgramFailure;

/** A suite of relations on one table. */
public interface RelationSuite {
    /** The suite's, then the user's. They may be tried at the same time, once {@link #prepare} has returned. */
    List<SuiteRelation> relations();

    /** Says which rows are used. */
    String data();

    /** Runs the program on the unchanged data, and says how results will be compared. */
    String prepare(ProgramClient client) throws ProgramFailure;

    default Optional<MetamorphicDetails.WindowLoss> windowLoss() {
        return Optional.empty();
    }

    default Optional<MetamorphicDetails.Adversarial> adversarial() {
        return Optional.empty();
    }
}
