package org.tspec.runner.internal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.resource.Resource;
import org.tspec.assess.TestCase;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.job.JobContext;
import org.tspec.core.job.Journal;
import org.tspec.core.result.FalsifyDetails;
import org.tspec.core.result.Findings;
import org.tspec.core.result.SearchDetails;
import org.tspec.core.result.SearchFinding;
import org.tspec.core.result.Verdict;
import org.tspec.core.simulation.Ports;
import org.tspec.core.simulation.Simulator;
import org.tspec.core.table.Table;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.Times;
import org.tspec.cosim.SystemModel;
import org.tspec.dsl.internal.Language;
import org.tspec.dsl.internal.syntax.SpecFiles;
import org.tspec.dsl.internal.syntax.ValueConverters;
import org.tspec.localize.SystemTask;
import org.tspec.model.Falsify;
import org.tspec.model.Search;
import org.tspec.model.SystemJob;
import org.tspec.model.Test;

/**
 * The tests that jobs give a {@code localize}. What a search or a falsification found becomes the plain test that a
 * user would save of it.
 */
final class TestSources {
    /** By how much a mutant may track worse than the original, where that is over the search's threshold. */
    private static final double TRACKING_SLACK = 1.25;

    private final Stage stage;
    private final JobContext context;
    private final List<SystemTask.Source> sources = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    /** Jobs that set the system up alike share one, and so its workers. */
    private final Map<SystemModel, Simulator> simulators = new HashMap<>();

    private long simulations;

    TestSources(Stage stage, JobContext context) {
        this.stage = stage;
        this.context = context;
    }

    List<SystemTask.Source> all() {
        return sources;
    }

    List<String> notes() {
        return notes;
    }

    /** Those of the jobs that had to be run for their findings. */
    long simulations() {
        return simulations;
    }

    void add(SystemJob job) {
        try {
            if (job instanceof Test test) {
                sources.add(source(test.getName(), test));
                return;
            }
            Findings findings = findingsOf(job);
            if (findings.verdict() == Verdict.ERROR) {
                notes.add(job.getName() + " was not completed, so it may give fewer tests: " + findings.message());
            }
            switch (findings.details()) {
                case SearchDetails details -> addFindings((Search) job, details);
                case FalsifyDetails details -> addInputs((Falsify) job, details);
                default -> {}
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private SystemTask.Source source(String name, Test test) {
        var cases = new TestCases(test, system -> simulators.computeIfAbsent(system, stage::simulator), stage.seed());
        return new SystemTask.Source(name, cases.count(), index -> {
            TestCase next = cases.at(index);
            return new SystemTask.Case(
                    next.name().equals(test.getName()) ? name : name + " " + next.name(), next, cases.valuesAt(index));
        });
    }

    /** A job that has not run before in this run is run now, and its traces are saved with the localization's. */
    private Findings findingsOf(SystemJob job) throws IOException {
        Findings earlier = stage.finished().get(job);
        if (earlier != null) {
            return earlier;
        }
        String prefix = job.getName() + "-";
        var journal = new Journal() {
            @Override
            public Optional<List<String>> recall(String key) {
                return context.journal().recall(prefix + key);
            }

            @Override
            public void note(String key, List<String> values) {
                context.journal().note(prefix + key, values);
            }
        };
        Findings findings = new DeclaredJob(job)
                .translate(stage)
                .run(new JobContext(
                        context.seed(),
                        context.parallelism(),
                        context.progress(),
                        (name, trace) -> context.traces().save(prefix + name, trace),
                        journal,
                        context.nanoClock()));
        simulations += findings.simulations();
        return findings;
    }

    private void addInputs(Falsify falsify, FalsifyDetails details) throws IOException {
        for (FalsifyDetails.Input input : details.inputs()) {
            add(
                    falsify.getName() + " simulation " + input.simulation(),
                    falsify,
                    FalsifyTranslator.replay(falsify, located(input.trace()), input.parameters()));
        }
    }

    private void addFindings(Search search, SearchDetails details) throws IOException {
        boolean accepted = FindingTest.accepted(details);
        if (details.findings().isEmpty()) {
            notes.add(search.getName() + " has no findings, so it gives no tests");
        } else if (accepted) {
            notes.add("the findings of " + search.getName() + " meet its expectations, so they are no failing tests");
        }
        for (int number = 1; number <= details.findings().size(); number++) {
            SearchFinding finding = details.findings().get(number - 1);
            String name = search.getName() + " finding " + number;
            if (finding.replay() == null) {
                notes.add(name + " is too large to be replayed");
                continue;
            }
            var test = new FindingTest(search, number, finding, this::located);
            add(
                    name,
                    search,
                    test.text(Stream.concat(
                                    test.relation().stream().filter(_ -> !accepted), tracking(search, details, finding))
                            .toList()));
        }
    }

    /** A loop that ignores its input keeps every relation, so a mutant must also go on following the reference. */
    private Stream<String> tracking(Search search, SearchDetails details, SearchFinding finding) throws IOException {
        var lines = new ArrayList<String>();
        try {
            Table trace = Table.read(stage.traces().resolve(finding.trace()));
            for (Ports.Out output : SystemTranslation.portsOf(search).outputs()) {
                if (output.tracks() != null) {
                    double[] actual = trace.numbers(trace.column(output.name()).orElseThrow());
                    double[] reference =
                            trace.numbers(trace.column(output.tracks()).orElseThrow());
                    double error = Math.sqrt(IntStream.range(0, actual.length)
                            .mapToDouble(row -> Math.pow(actual[row] - reference[row], 2))
                            .average()
                            .orElseThrow());
                    lines.add("expect \"" + output.name().replace('"', '\'') + " still tracks\": rms("
                            + ValueConverters.quoteIfNeeded(output.name()) + " - "
                            + ValueConverters.quoteIfNeeded(output.tracks()) + ", "
                            + Times.format(Times.nanos(details.settings().getOrDefault("warmup", 0.0))) + ", "
                            + Objects.requireNonNull(finding.replay()).duration() + ") <= "
                            + Numbers.exact(Math.max(
                                    TRACKING_SLACK * error,
                                    details.settings().getOrDefault(SearchDetails.ERROR_THRESHOLD, 0.0))));
                }
            }
        } catch (InputException failure) {
            throw new IOException(failure.diagnostic().message(), failure);
        }
        return lines.stream();
    }

    private String located(String trace) {
        return stage.traces().resolve(trace).toAbsolutePath().toString();
    }

    /** Reads a test as if it stood in a file beside that of a job, and imported that. */
    private void add(String name, SystemJob job, String test) throws IOException {
        Resource home = job.eResource();
        String file = Path.of(home.getURI().toFileString()).getFileName().toString();
        if ((file + located("")).contains("\"")) {
            throw new IOException(
                    "a spec cannot name a path with a double quote; rename '" + file + "' or the output folder");
        }
        Resource resource = Language.service(SpecFiles.class)
                .parse(
                        home.getURI()
                                .appendFileExtension("replay"
                                        + home.getResourceSet().getResources().size()),
                        "import \"" + file + "\"\n" + test,
                        home.getResourceSet());
        sources.add(source(
                name, SpecFiles.declarations(resource, Test.class).findFirst().orElseThrow()));
    }
}
