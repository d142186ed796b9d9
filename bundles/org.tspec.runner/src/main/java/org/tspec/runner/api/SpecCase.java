package org.tspec.runner.api;

import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Objects;
import org.tspec.core.diagnostic.SourcePosition;
import org.tspec.core.result.CaseResult;
import org.tspec.core.result.ExpectationResult;
import org.tspec.core.result.JobResult;
import org.tspec.core.result.Verdict;
import org.tspec.core.text.Printable;

/** One test case of a run, as junit.xml has it. */
public final class SpecCase {
    private final JobResult job;
    private final CaseResult result;
    private final Path folder;

    SpecCase(JobResult job, CaseResult result, Path folder) {
        this.job = job;
        this.result = result;
        this.folder = folder;
    }

    /** That of the job, followed by that of the case if it has its own, as in "SpeedStep load=15". */
    public String name() {
        return Printable.of(result.name().equals(job.name()) ? job.name() : job.name() + " " + result.name());
    }

    /** The file and the line of the job, in the form that JUnit takes as the source of a dynamic test. */
    public URI source() {
        return URI.create(job.position().file().toAbsolutePath().toUri() + "?line="
                + job.position().line());
    }

    /** Its verdict, and each expectation with its margin. */
    public CaseResult result() {
        return result;
    }

    /** Whether it ran and had nothing to judge, so that a test framework should skip it. Untested is not that. */
    public boolean isCompleted() {
        return result.verdict() == Verdict.COMPLETED;
    }

    /** Throws an {@link AssertionError} if it failed, is untested or is an error, as for the exit status. */
    public void assertPassed() {
        if (result.verdict().isProblem()) {
            throw new AssertionError(explanation());
        }
    }

    /** Build tools show only the first line in their summaries, so that has the first reason. */
    String explanation() {
        SourcePosition position = job.position();
        var lines = new ArrayList<String>();
        for (ExpectationResult expectation : result.expectations()) {
            if (expectation.verdict() != Verdict.PASSED && expectation.verdict() != Verdict.ERROR) {
                lines.add(expectation.sentence());
                lines.add("at " + position.file() + ":"
                        + Objects.requireNonNullElse(expectation.line(), position.line()));
            }
        }
        if (result.message() != null) {
            lines.add(result.verdict() == Verdict.ERROR ? 0 : lines.size(), result.message());
        }
        if (result.trace() != null) {
            lines.add("trace: " + folder.resolve(result.trace()));
        }
        return Printable.of(name() + " " + result.verdict().label() + ": "
                + String.join("\n", lines).replace("\n", "\n    "));
    }

    @Override
    public String toString() {
        return name();
    }
}
