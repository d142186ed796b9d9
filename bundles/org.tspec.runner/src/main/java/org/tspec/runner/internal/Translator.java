package org.tspec.runner.internal;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.job.Job;

/** Makes jobs of one kind of declaration. A new kind of job adds one, and lists it in {@link DeclaredJob}. */
interface Translator<D extends org.tspec.model.Job> {
    /** The keyword that declares the job, which is its kind in the results. */
    String keyword();

    Class<D> declarationType();

    /** What is wrong within the files of a valid declaration, where they are too large for an editor to read. */
    default Optional<Diagnostic> checkFiles(D declaration) {
        return Optional.empty();
    }

    /** The names of the parts that {@code --only JOB:PART} can run alone. */
    default List<String> parts(D declaration) {
        return List.of();
    }

    Job translate(D declaration, Stage stage) throws IOException;
}
