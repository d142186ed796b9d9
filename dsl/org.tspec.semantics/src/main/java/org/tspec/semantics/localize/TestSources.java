package org.tspec.semantics.localize;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.emf.common.util.URI;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.resource.ResourceSet;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.job.PlannedJob;
import org.tspec.core.result.Findings;
import org.tspec.core.result.Verdict;
import org.tspec.localize.LocalizePlan;
import org.tspec.model.Statement;
import org.tspec.model.SystemJob;
import org.tspec.model.Test;
import org.tspec.semantics.job.DeclaredJob;
import org.tspec.semantics.job.FoundTests;
import org.tspec.semantics.job.JobTranslator;
import org.tspec.semantics.test.TestCaseTranslator;
import org.tspec.syntax.SourceText;
import org.tspec.syntax.SpecFiles;

/** The tests that jobs give a {@code localize}. What a job found becomes the plain test that a user would save of it. */
record TestSources(PlannedJob.Context context, List<LocalizePlan.Source> all, List<String> notes)
        implements FoundTests.Destination {

    void add(SystemJob job) throws IOException, InputException {
        if (job instanceof Test test) {
            add(test.getName(), test);
            return;
        }
        Findings findings = context.findings().of(new DeclaredJob(job));
        if (findings.verdict() == Verdict.ERROR) {
            notes.add(job.getName() + " was not completed, so it may give fewer tests: " + findings.message());
        }
        FoundTests found = JobTranslator.of(job).foundTests(job, findings.details(), this);
        notes.addAll(found.notes());
        found.tooLarge().forEach(label -> notes.add(label + " is too large to be replayed"));
        for (FoundTests.Written test : found.tests()) {
            add(test.label(), parse(test.text(), job.eResource()));
        }
    }

    private void add(String name, Test test) {
        all.add(new LocalizePlan.Source(name, TestCaseTranslator.plan(test, context.seed())));
    }

    /** Reads a test as if it stood in a file beside that of a job, and imported that. */
    private Test parse(String test, Resource home) throws IOException {
        String file = Path.of(home.getURI().toFileString()).getFileName().toString();
        if ((file + table("")).contains("\"")) {
            throw new IOException(
                    "a spec cannot name a path with a double quote; rename '" + file + "' or the output folder");
        }
        ResourceSet specs = home.getResourceSet();
        URI uri = home.getURI()
                .appendFileExtension("replay" + specs.getResources().size());
        Resource resource = SpecFiles.of(home).parse(uri, "import \"" + file + "\"\n" + test, specs);
        return SpecFiles.declarations(resource, Test.class).findFirst().orElseThrow();
    }

    @Override
    public FoundTests.Purpose purpose() {
        return FoundTests.Purpose.MUTATION;
    }

    @Override
    public Path results() {
        return context.traces();
    }

    @Override
    public String table(String path) {
        return context.traces().resolve(path).toAbsolutePath().toString();
    }

    @Override
    public String textOf(Statement statement) {
        return SourceText.text(statement);
    }
}
