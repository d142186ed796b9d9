package org.tspec.cli.internal;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.job.Progress;
import org.tspec.core.result.CaseResult;
import org.tspec.core.result.Findings;
import org.tspec.core.result.JobResult;
import org.tspec.core.result.RunResult;
import org.tspec.core.result.Verdict;
import org.tspec.execution.RunListener;

/** Prints a run as it goes: each job's verdict, what did not pass and why, and where the report is. */
final class RunPrinter implements RunListener {
    private static final String INDENT = " ".repeat(10);
    private static final int MOST_CASES = 5;

    private final Terminal terminal;
    private @Nullable ProgressDisplay progress;

    RunPrinter(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void diagnosed(Diagnostic diagnostic) {
        endProgress();
        terminal.report(diagnostic);
    }

    @Override
    public Progress started(String jobName) {
        endProgress();
        progress = new ProgressDisplay(terminal, jobName);
        return progress;
    }

    @Override
    public void finished(JobResult job) {
        endProgress();
        Findings findings = job.findings();
        String verdict = findings.verdict().isProblem()
                ? findings.verdict().name()
                : findings.verdict().label();
        // What a completed job found stands where other jobs have their judgement.
        String found = findings.verdict() == Verdict.COMPLETED
                ? Objects.requireNonNullElse(findings.message(), "")
                        .lines()
                        .findFirst()
                        .orElse("")
                : "";
        terminal.println(String.format(
                Locale.ROOT,
                "%-9s %s %s (%s, %.1f s)%s",
                verdict,
                job.kind(),
                job.name(),
                count(findings.simulations(), "simulation"),
                job.elapsed().toMillis() / 1000.0,
                found.isEmpty() ? "" : ": " + found));
        Stream.of(remarks(job), findings.details().noteOnPasses().stream(), findings.details().summary().stream())
                .flatMap(remarks -> remarks)
                .map(remark -> remark.startsWith(found)
                        ? remark.substring(found.length()).stripLeading()
                        : remark)
                .filter(remark -> !remark.isEmpty())
                .forEach(remark -> terminal.println(INDENT + remark.replace("\n", "\n" + INDENT + "  ")));
    }

    /** The reasons of its first few cases that have any. Jobs list their worst case first. */
    private static Stream<String> remarks(JobResult job) {
        List<CaseResult> cases = job.findings().cases(job.name());
        if (cases.size() == 1 && cases.getFirst().name().equals(job.name())) {
            return cases.getFirst().reasons().stream();
        }
        List<CaseResult> notable =
                cases.stream().filter(result -> !result.reasons().isEmpty()).toList();
        var remarks = new ArrayList<String>();
        notable.stream()
                .limit(MOST_CASES)
                .forEach(result -> result.reasons().forEach(reason -> remarks.add(result.name() + ": " + reason)));
        if (notable.size() > MOST_CASES) {
            remarks.add("and " + (notable.size() - MOST_CASES) + " more; see the report");
        }
        String message = job.findings().message();
        if (message != null && cases.stream().noneMatch(result -> message.equals(result.message()))) {
            remarks.add(message);
        }
        return remarks.stream();
    }

    @Override
    public void published(RunResult run, Path report) {
        terminal.println("");
        run.provenance()
                .unexpected()
                .forEach(name ->
                        terminal.println("No job expects the requirement \"" + name + "\", so it is not tested."));
        run.provenance().documents().forEach(document -> terminal.println(document.sentence()));
        terminal.println(count(run.jobs().size(), "job") + ": "
                + Verdict.tally(run.jobs().stream().map(job -> job.findings().verdict()))
                + " (seed " + run.seed() + ")");
        terminal.println("Report: " + report);
    }

    void interrupted() {
        endProgress();
        terminal.err()
                .println(
                        "tspec: interrupted; the report has what was found, and the same command with --resume goes on");
    }

    void endProgress() {
        if (progress != null) {
            progress.close();
            progress = null;
        }
    }

    private static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }
}
