package org.tspec.runner.api;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.result.RunResult;
import org.tspec.core.result.Verdict;

/** What a {@link SpecRun} found. */
public final class SpecResults {
    private static final int MOST_EXPLAINED = 10;

    private final RunResult result;
    private final Path folder;
    private final List<Diagnostic> warnings;

    SpecResults(RunResult result, Path folder, List<Diagnostic> warnings) {
        this.result = result;
        this.folder = folder;
        this.warnings = List.copyOf(warnings);
    }

    /** At least one for each job, in the order of the jobs. The worst of their verdicts is that of the run. */
    public List<SpecCase> cases() {
        return result.jobs().stream()
                .flatMap(job -> job.testCases().stream().map(judged -> new SpecCase(job, judged, folder)))
                .toList();
    }

    /** Throws an {@link AssertionError} that explains the worst cases, if any failed, is untested or is an error. */
    public void assertPassed() {
        List<SpecCase> cases = cases();
        List<SpecCase> others = cases.stream()
                .filter(judged -> judged.result().verdict().isProblem())
                .sorted(Comparator.comparing(judged -> judged.result().verdict(), Comparator.reverseOrder()))
                .toList();
        if (!others.isEmpty()) {
            var lines = new ArrayList<String>();
            others.stream().limit(MOST_EXPLAINED).forEach(judged -> lines.add(judged.explanation()));
            lines.add("cases: "
                    + Verdict.tally(cases.stream().map(judged -> judged.result().verdict())) + " (seed " + result.seed()
                    + "); see " + folder.resolve("report.html"));
            throw new AssertionError(String.join("\n", lines));
        }
    }

    /** All that results.json has. */
    public RunResult result() {
        return result;
    }

    /** The output folder, as an absolute path. The paths of traces start there. */
    public Path folder() {
        return folder;
    }

    /** What {@code tspec check} warns of. The provenance of {@link #result()} has the warnings of the jobs too. */
    public List<Diagnostic> warnings() {
        return warnings;
    }
}
