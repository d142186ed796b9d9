package org.tspec.semantics.job;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.diagnostic.SourcePosition;
import org.tspec.core.job.JobPlan;
import org.tspec.core.job.PlannedJob;
import org.tspec.core.result.JobDefinition;
import org.tspec.core.result.JobDetails;
import org.tspec.core.simulation.Ports;
import org.tspec.model.Job;
import org.tspec.model.SystemJob;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.system.SystemTranslator;
import org.tspec.syntax.SourceText;

/** A job in a valid spec, not yet translated. */
public record DeclaredJob(Job declaration) implements PlannedJob {
    private JobTranslator<Job> translator() {
        return JobTranslators.of(declaration);
    }

    @Override
    public String name() {
        return declaration.getName();
    }

    @Override
    public String kind() {
        return translator().kind().keyword();
    }

    @Override
    public SourcePosition position() {
        return SourceText.position(declaration);
    }

    @Override
    public Optional<Ports> ports() {
        return declaration instanceof SystemJob job ? Optional.of(SystemTranslator.portsOf(job)) : Optional.empty();
    }

    @Override
    public JobDefinition definition() {
        return DefinitionExtractor.of(declaration);
    }

    @Override
    public JobPlan plan(Context context) throws IOException, InputException {
        try {
            return translator().plan(declaration, context);
        } catch (SpecException changedSinceTheCheck) {
            throw new InputException(
                    changedSinceTheCheck.code(), changedSinceTheCheck.message(), changedSinceTheCheck.hint());
        }
    }

    /** See {@link JobTranslator#parts}. */
    public List<String> parts() {
        return translator().parts(declaration);
    }

    /** See {@link JobTranslator#checkFiles}. */
    public Optional<Diagnostic> checkFiles() {
        return translator().checkFiles(declaration);
    }

    /** See {@link JobTranslator#findsTests}. */
    public boolean findsTests() {
        return translator().findsTests();
    }

    /** See {@link JobTranslator#foundTests}. */
    public FoundTests foundTests(JobDetails details, FoundTests.Destination destination)
            throws IOException, InputException {
        return translator().foundTests(declaration, details, destination);
    }
}
