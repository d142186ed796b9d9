package org.tspec.semantics.job;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.job.JobKind;
import org.tspec.core.job.JobPlan;
import org.tspec.core.job.PlannedJob;
import org.tspec.core.option.OptionDefinition;
import org.tspec.core.result.JobDetails;
import org.tspec.model.Include;
import org.tspec.model.Job;
import org.tspec.semantics.common.LanguageFeature;
import org.tspec.semantics.common.ProblemReporter;

/**
 * One kind of job in the language, registered as a {@link LanguageFeature}: it checks a declaration, and lowers it to the plan of its
 * {@link JobKind}. Every method but the checks is given only valid declarations.
 */
public interface JobTranslator<D extends Job> extends LanguageFeature {
    Class<D> declarationType();

    JobKind<?> kind();

    void check(D job, ProblemReporter reporter);

    JobPlan plan(D job, PlannedJob.Context context) throws IOException, InputException;

    /** What is wrong within its files, where they are too large for an editor to read. */
    default Optional<Diagnostic> checkFiles(D job) {
        return Optional.empty();
    }

    default List<OptionDefinition> options(D job) {
        return kind().options();
    }

    @Override
    default Optional<List<OptionDefinition>> optionsOf(EObject owner) {
        return Optional.of(owner)
                .filter(declarationType()::isInstance)
                .map(job -> options(declarationType().cast(job)));
    }

    /** Whether a statement or an option says what is tested, and not how hard, so that {@code compare} lets it change. */
    default boolean isUnderTest(EObject part) {
        return false;
    }

    /** The files that it may read, beyond those that a statement has as its path. They need not exist. */
    default List<Path> otherFiles(D job) throws InputException {
        return List.of();
    }

    /** How long each of its simulations runs before its duration begins. */
    default long warmupNanos(D job) {
        return 0;
    }

    /** The names of the parts that {@code --only JOB:PART} can run alone. */
    default List<String> parts(D job) {
        return List.of();
    }

    /** The jobs that a campaign in a file holds if it includes this one; none if it has nothing to export. */
    default List<Job> exportedJobs(D job, Include include) {
        return findsTests() ? List.of(job) : List.of();
    }

    /** Whether it chooses inputs within their ranges, and {@link #foundTests} turns the worst of them into tests. */
    default boolean findsTests() {
        return false;
    }

    /** Writes what the job has found as plain tests. */
    default FoundTests foundTests(D job, JobDetails details, FoundTests.Destination destination)
            throws IOException, InputException {
        return FoundTests.NONE;
    }

    /** The parameters that differ between the tests that it finds, by {@code instance.variable}. */
    default Stream<String> variedParameters(D job) {
        return Stream.empty();
    }
}
