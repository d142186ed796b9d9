package org.tspec.keras;

import java.nio.file.Path;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.job.JobPlan;
import org.tspec.keras.internal.NetworkLocalization;
import org.tspec.localize.Scoring;

/** The plan of a {@code localize} of a network. */
public record NetworkPlan(Path model, NetworkData data, NetworkTask task, Scoring scoring) implements JobPlan {
    /** Reads the model, and checks every test against it. */
    public void check() throws InputException {
        open();
    }

    NetworkLocalization open() throws InputException {
        return new NetworkLocalization(model, data, task, scoring);
    }
}
