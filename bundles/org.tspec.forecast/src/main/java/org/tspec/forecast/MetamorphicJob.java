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
import org.tspec.core.job.JobContext;
import org.tspec.core.result.Findings;
import org.tspec.core.result.Verdict;
import org.tspec.forecast.internal.RelationReporter;
import org.tspec.forecast.internal.RelationRun;
import org.tspec.forecast.internal.RelationSuite;
import org.tspec.forecast.internal.SuiteRelation;
import org.tspec.forecast.internal.correlation.CorrelationSuite;
import org.tspec.forecast.internal.correlation.Pearson;
import org.tspec.forecast.internal.forecasting.ForecastSuite;
import org.tspec.forecast.internal.program.Capability;
import org.tspec.forecast.internal.program.ExternalProgram;
import org.tspec.forecast.internal.program.LstmAddon;
import org.tspec.forecast.internal.program.ProgramClient;
import org.tspec.forecast.internal.program.ProgramFailure;
import org.tspec.forecast.internal.program.ProgramUnderTest;
import org.tspec.io.addon.Addons;
import org.tspec.io.scratch.ScratchFolder;
import org.tspec.io.table.Dataset;

/** Tries a suite of relations on a program. The relations run at the same time, and share what they have in common. */
public final class MetamorphicJob {
    private static final Duration POLL = Duration.ofMillis(100);

    /** Each process of the reference forecaster takes seconds to start, which more of them would not win back. */
    private static final int MOST_REFERENCES = 4;

    private final MetamorphicStudy study;
    private final Dataset data;
    private final @Nullable ProgramUnderTest given;

    /** For forecasting, {@code data} is a {@link Dataset#series}, and for correlation {@link Dataset#samples}. */
    public MetamorphicJob(MetamorphicStudy study, Dataset data) {
        this(study, data, null);
    }

    MetamorphicJob(MetamorphicStudy study, Dataset data, @Nullable ProgramUnderTest given) {
        this.study = study;
        this.data = data;
        this.given = given;
    }

    public Findings run(JobContext context) {
        RelationSuite lab = switch (study.suite()) {
            case MetamorphicStudy.Forecasting settings -> new ForecastSuite(study, settings, data, context.seed());
            case MetamorphicStudy.Correlation _ -> new CorrelationSuite(study, data, context.seed());
        };
        List<String> only = study.selection().only();
        List<SuiteRelation> relations = lab.relations().stream()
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
                return ProgramClient.result(work);
            } finally {
                thread.interrupt();
                thread.join();
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        } catch (ProgramFailure failure) {
            var reporting = new RelationReporter(study, context.seed());
            List<RelationResult> results = relations.stream()
                    .map(relation -> reporting.untried(relation, Verdict.ERROR, failure.reason()))
                    .toList();
            return new Findings(Verdict.ERROR, failure.reason(), 0, details(lab, results, null, null, reporting));
        } catch (InterruptedException _) {
            throw new CancellationException();
        }
    }

    private Findings attempt(
            RelationSuite lab, List<SuiteRelation> relations, Path scratch, JobContext context, AtomicInteger done)
            throws ProgramFailure {
        try (ProgramUnderTest program = given != null ? given : program(scratch)) {
            var caller = new ProgramClient(
                    program,
                    study.command() == null ? Math.min(context.parallelism(), MOST_REFERENCES) : context.parallelism());
            String randomness = relations.stream()
                            .anyMatch(relation -> lacking(relation, caller).isEmpty())
                    ? prepare(lab, caller)
                    : "not measured";
            List<RelationRun> trials = ProgramClient.inParallel(relations.stream()
                    .<Callable<RelationRun>>map(relation -> () -> {
                        var trial = new RelationRun(caller, context.seed(), relation.id());
                        if (lacking(relation, caller).isEmpty()) {
                            relation.checks().accept(trial);
                        }
                        done.incrementAndGet();
                        return trial;
                    })
                    .toList());
            var reporting = new RelationReporter(study, context.seed());
            var results = new ArrayList<RelationResult>();
            for (SuiteRelation relation : relations) {
                RelationRun trial = trials.get(results.size());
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
        MetamorphicStudy.Command command = study.command();
        if (command != null) {
            return RelationReporter.forShell(command.words().stream());
        }
        return study.suite() instanceof MetamorphicStudy.Correlation
                ? "the built-in Pearson ranking"
                : "the built-in LSTM";
    }

    private static String prepare(RelationSuite lab, ProgramClient caller) throws ProgramFailure {
        try {
            return lab.prepare(caller);
        } catch (ProgramFailure failure) {
            throw new ProgramFailure(failure.kind(), "on the unchanged data, " + failure.reason());
        }
    }

    private static Optional<Capability> lacking(SuiteRelation relation, ProgramClient caller) {
        return relation.needs().stream().filter(offer -> !caller.offers(offer)).findFirst();
    }

    private ProgramUnderTest program(Path scratch) throws ProgramFailure {
        MetamorphicStudy.Command command = study.command();
        if (command == null && study.suite() instanceof MetamorphicStudy.Correlation) {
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
            RelationSuite lab,
            List<RelationResult> results,
            @Nullable String randomness,
            @Nullable ProgramClient caller,
            RelationReporter reporting) {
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
