package org.tspec.semantics.job;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.diagnostic.SourcePosition;
import org.tspec.core.job.JobPlan;
import org.tspec.core.job.PlannedJob;
import org.tspec.core.result.JobDefinition;
import org.tspec.core.result.SignalDescription;
import org.tspec.model.Job;
import org.tspec.model.SystemJob;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.option.JobTags;
import org.tspec.semantics.system.SignalDescriber;
import org.tspec.syntax.SourceText;

/** A job in a valid spec, not yet translated. */
public record DeclaredJob(Job declaration) implements PlannedJob {
    private JobTranslator<Job> translator() {
        return JobTranslator.of(declaration);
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
    public List<String> tags() {
        return JobTags.of(declaration);
    }

    @Override
    public Optional<List<SignalDescription>> signals() {
        return declaration instanceof SystemJob job ? Optional.of(SignalDescriber.of(job)) : Optional.empty();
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
}
