package org.tspec.runner.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.result.Findings;
import org.tspec.core.result.Verdict;
import org.tspec.export.CampaignFolder;
import org.tspec.model.Expect;
import org.tspec.semantics.job.DeclaredJob;
import org.tspec.semantics.job.FoundTests;

/** Adds what jobs have found to the specs of an export, as plain tests. */
final class CampaignMembers {
    private final SpecCopies specs;
    private final CampaignFolder folder;
    private final Path results;

    /** A job of the exported campaign, and the declaration that it comes from. */
    record Member(String name, String origin, List<String> notes) {}

    /** {@code results} is the output folder of the run that found them. */
    CampaignMembers(SpecCopies specs, CampaignFolder folder, Path results) {
        this.specs = specs;
        this.folder = folder;
        this.results = results;
    }

    List<Member> add(DeclaredJob job, Findings findings) throws IOException, InputException {
        String name = job.name();
        FoundTests found = job.foundTests(findings.details(), new ExportedSpec(name));
        found.tooLarge().forEach(label -> folder.leaveOut(name, label, "it is too large to be replayed"));
        var tests = new ArrayList<Member>();
        for (FoundTests.Written test : found.tests()) {
            specs.append(job.declaration(), test.text());
            tests.add(new Member(test.name(), job.kind() + " " + name, test.notes()));
        }
        if (findings.verdict() == Verdict.ERROR) {
            folder.leaveOut(name, name, "it was not completed: " + findings.message());
        } else if (tests.isEmpty() && !findings.verdict().isProblem()) {
            folder.noteEmpty(name, name, "it found nothing");
        } else if (tests.isEmpty()) {
            folder.leaveOut(name, name, "it did not pass, but has no finding that could be replayed");
        }
        return tests;
    }

    /** The copy of the spec that declares one job. */
    private final class ExportedSpec implements FoundTests.Destination {
        private final String job;

        ExportedSpec(String job) {
            this.job = job;
        }

        @Override
        public FoundTests.Purpose purpose() {
            return FoundTests.Purpose.REGRESSION;
        }

        @Override
        public Path results() {
            return results;
        }

        @Override
        public String table(String path) throws IOException, InputException {
            Path file = results.resolve(path);
            return specs.addTable(file, job + "-" + file.getFileName());
        }

        @Override
        public String claimName(String wanted) {
            return specs.claimName(wanted);
        }

        @Override
        public String textOf(Expect expect) throws IOException, InputException {
            return specs.textOf(expect);
        }
    }
}
