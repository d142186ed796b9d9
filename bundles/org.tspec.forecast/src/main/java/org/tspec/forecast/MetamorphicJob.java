package org.tspec.forecast;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.tspec.core.addon.Addons;
import org.tspec.core.job.Job;
import org.tspec.core.job.JobContext;
import org.tspec.core.result.Findings;
import org.tspec.core.result.Verdict;
import org.tspec.core.scratch.ScratchFolder;
import org.tspec.core.table.Dataset;
import org.tspec.forecast.internal.Lab;
import org.tspec.forecast.internal.Relation;
import org.tspec.forecast.internal.Reporting;
import org.tspec.forecast.internal.Trial;
import org.tspec.forecast.internal.correlation.CorrelationLab;
import org.tspec.forecast.internal.correlation.Pearson;
import org.tspec.forecast.internal.forecasting.ForecastLab;
import org.tspec.forecast.internal.program.Caller;
import org.tspec.forecast.internal.program.ExternalProgram;
import org.tspec.forecast.internal.program.LstmAddon;
import org.tspec.forecast.internal.program.Offer;
import org.tspec.forecast.internal.program.Program;
import org.tspec.forecast.internal.program.ProgramFailure;

/** Tries a suite of relations on a program. The relations run at the same time, and share what they have in common. */
public final class MetamorphicJob implements Job {
    private static final Duration POLL = Duration.ofMillis(100);

    /** Each process of the reference forecaster takes seconds to start, which more of them would not win back. */
    private static final int MOST_REFERENCES = 4;

    private final Study study;
    private final Dataset data;
    private final @Nullable Program given;

    /** For forecasting, {@code data} is a {@link Dataset#series}, and for correlation {@link Dataset#samples}. */
    public MetamorphicJob(Study study, Dataset data) {
        this(study, data, null);
    }

    MetamorphicJob(Study study, Dataset data, @Nullable Program given) {
        this.study = study;
        this.data = data;
        this.given = given;
    }

    @Override
    public Findings run(JobContext context) {
        Lab lab = switch (study.suite()) {
            case Study.Forecasting settings -> new ForecastLab(study, settings, data, context.seed());
            case Study.Correlation _ -> new CorrelationLab(study, data, context.seed());
        };
        List<String> only = study.selection().only();
        List<Relation> relations = lab.relations().stream()
                .filter(relation -> only.isEmpty()
                        ? !study.selection().skipped().contains(relation.id())
                        : only.contains(relation.id()))
                .toList();
        var done = new AtomicInteger();
        try (var scratch = new ScratchFolder(ScratchFolder.systemTemp(), "tspec-")) {
            var work = new FutureTask<>(() -> attempt(lab, relations, scratch.path(), context, done));
            Thread thread = Thread.ofVirtual().start(work);
            try {
                // A report of progress is where a job hears that it is cancelled.
                do {
                    context.progress().report(done.get(), relations.size(), "relations");
                } while (!thread.join(POLL));
                return Caller.result(work);
            } finally {
                thread.interrupt();
                thread.join();
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        } catch (ProgramFailure failure) {
            var reporting = new Reporting(study, context.seed());
            List<RelationResult> results = relations.stream()
                    .map(relation -> reporting.untried(relation, Verdict.ERROR, failure.reason()))
                    .toList();
            return new Findings(Verdict.ERROR, failure.reason(), 0, details(lab, results, null, null, reporting));
        } catch (InterruptedException _) {
            throw new CancellationException();
        }
    }

    private Findings attempt(Lab lab, List<Relation> relations, Path scratch, JobContext context, AtomicInteger done)
            throws ProgramFailure {
        try (Program program = given != null ? given : program(scratch)) {
            var caller = new Caller(
                    program,
                    study.command() == null ? Math.min(context.parallelism(), MOST_REFERENCES) : context.parallelism());
            String randomness = relations.stream()
                            .anyMatch(relation -> lacking(relation, caller).isEmpty())
                    ? prepare(lab, caller)
                    : "not measured";
            List<Trial> trials = Caller.inParallel(relations.stream()
                    .<Callable<Trial>>map(relation -> () -> {
                        var trial = new Trial(caller, context.seed(), relation.id());
                        if (lacking(relation, caller).isEmpty()) {
                            relation.checks().accept(trial);
                        }
                        done.incrementAndGet();
                        return trial;
                    })
                    .toList());
            var reporting = new Reporting(study, context.seed());
            var results = new ArrayList<RelationResult>();
            for (Relation relation : relations) {
                Trial trial = trials.get(results.size());
                results.add(lacking(relation, caller)
                        .map(offer -> reporting.untried(
                                relation,
                                Verdict.UNTESTED,
                                relation.title() + ": the program does not offer '" + offer.word()
                                        + "'; add that, or write: skip " + relation.id()))
                        .orElseGet(() -> reporting.tried(relation, trial, testsReference())));
            }
            Verdict verdict = Verdict.worst(results.stream().map(RelationResult::verdict));
            String message = results.stream()
                    .filter(result -> result.verdict() == Verdict.ERROR)
                    .map(RelationResult::message)
                    .findFirst()
                    .orElse(testsReference() ? referenceNote() : null);
            return new Findings(verdict, message, 0, details(lab, results, randomness, caller, reporting));
        }
    }

    private boolean testsReference() {
        return given == null && study.command() == null;
    }

    private String referenceNote() {
        return "this tested " + programName() + " of TSpec, and no program of yours; to test yours, write: "
                + "with program = \"COMMAND\"";
    }

    private String programName() {
        Study.Command command = study.command();
        if (command != null) {
            return Reporting.forShell(command.words().stream());
        }
        return study.suite() instanceof Study.Correlation ? "the built-in Pearson ranking" : "the built-in LSTM";
    }

    private static String prepare(Lab lab, Caller caller) throws ProgramFailure {
        try {
            return lab.prepare(caller);
        } catch (ProgramFailure failure) {
            throw new ProgramFailure(failure.kind(), "on the unchanged data, " + failure.reason());
        }
    }

    private static Optional<Offer> lacking(Relation relation, Caller caller) {
        return relation.needs().stream().filter(offer -> !caller.offers(offer)).findFirst();
    }

    private Program program(Path scratch) throws ProgramFailure {
        Study.Command command = study.command();
        if (command == null && study.suite() instanceof Study.Correlation) {
            return new Pearson();
        }
        return new ExternalProgram(
                command == null
                        ? LstmAddon.command(System.getenv(Addons.VARIABLE))
                        : new ProcessBuilder(command.words())
                                .directory(command.folder().toFile()),
                study.timeout(),
                scratch);
    }

    private MetamorphicDetails details(
            Lab lab,
            List<RelationResult> results,
            @Nullable String randomness,
            @Nullable Caller caller,
            Reporting reporting) {
        return new MetamorphicDetails(
                programName(),
                results,
                study.selection().only().isEmpty() ? study.selection().skipped() : List.of(),
                lab.data(),
                randomness,
                caller == null ? 0 : caller.calls(),
                caller == null ? 0 : caller.trainings(),
                lab.windowLoss().orElse(null),
                lab.adversarial().orElse(null),
                reporting.tables());
    }
}
