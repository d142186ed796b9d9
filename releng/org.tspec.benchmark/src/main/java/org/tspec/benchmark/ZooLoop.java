package org.tspec.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.job.JobContext;
import org.tspec.core.job.JobKinds;
import org.tspec.core.job.Journal;
import org.tspec.core.job.PlannedJob;
import org.tspec.core.result.Verdict;
import org.tspec.core.simulation.Interval;
import org.tspec.core.simulation.Ports;
import org.tspec.core.spec.SpecPrinter;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.Trace;
import org.tspec.cosim.SystemModel;
import org.tspec.cosim.WorkerPool;
import org.tspec.fmi.coupling.Connection;
import org.tspec.semantics.JobSelection;
import org.tspec.semantics.SpecLoader;
import org.tspec.test.CasePlan;
import org.tspec.test.CaseRun;
import org.tspec.test.CaseSimulator;
import org.tspec.test.TestPlan;

/** A loop of the zoo as controller, plant and sensor, whose tests get limits that the healthy loop meets. */
final class ZooLoop {
    static final String CONTROLLER = "ctl";
    static final List<String> PARTS = List.of(CONTROLLER, "plant", "sensor");
    static final String SUFFIX = "_parts.tspec";
    static final String JOB = "Why";

    /** A limit is the healthy loop's value, this share of it more, and {@link #FLOOR} of the reference's range. */
    private static final double ALLOWANCE = 0.25;

    private static final double FLOOR = 0.0025;

    private static final Pattern FMU = Pattern.compile("\"(\\w+)\\.fmu\"");
    private static final Pattern SYSTEM = Pattern.compile("(?m)^(system (\\w+) \\{[^{}]*)}");
    private static final Pattern TEST = Pattern.compile("(?m)^(test (\\w+) on \\w+ \\{[^{}]*?)\\s*}");

    private final Path file;
    private final Path scratch;
    private final WorkerPool workers;
    private final SystemModel system;
    private final String healthy;

    /** The healthy run of each test. It also has what each connection carries, named by the input that it feeds. */
    private final Map<String, Trace> runs = new LinkedHashMap<>();

    ZooLoop(BenchmarkContext setup, Path file, WorkerPool workers) throws IOException, InputException {
        this.file = file;
        this.workers = workers;
        scratch = setup.scratch().resolve(name() + SUFFIX);
        String text = FMU.matcher(Files.readString(file))
                .replaceAll(fmu -> Matcher.quoteReplacement(SpecPrinter.string(
                        setup.fmu(fmu.group(1)).toAbsolutePath().toString())));
        List<TestPlan> tests = plans(text);
        system = (SystemModel) tests.getFirst().cases().getFirst().setup().system();
        tests.forEach(test -> runs.put(test.name(), observe(test)));
        healthy = TEST.matcher(text)
                .replaceAll(test -> "$1\n" + expectations(Objects.requireNonNull(runs.get(test.group(2)))) + "}");
        if (!plans(healthy).stream().allMatch(test -> verdict(test) == Verdict.PASSED)) {
            throw new IllegalStateException(file + " does not pass its tests without a fault");
        }
    }

    static String name(Path file) {
        return String.valueOf(file.getFileName()).replace(SUFFIX, "");
    }

    String name() {
        return name(file);
    }

    SystemModel system() {
        return system;
    }

    /** The numbers of the bugs in the code of a part. */
    List<String> bugs(String part) throws IOException {
        // Each line has a loop, the number of a bug, its part and a description.
        return Files.readAllLines(file.resolveSibling("code-bugs.csv")).stream()
                .map(line -> line.split(",", 4))
                .filter(cells -> cells[0].equalsIgnoreCase(name().replace("_", "")) && cells[2].equals(part))
                .map(cells -> cells[1])
                .toList();
    }

    /** The word for a part in the name of its constant. */
    static String role(String part) {
        return part.equals(CONTROLLER) ? "controller" : part;
    }

    /** Half the span of what a connection carries in the healthy loop's tests. */
    double amplitude(Connection connection) {
        DoubleSummaryStatistics values = runs.values().stream()
                .flatMapToDouble(
                        run -> Arrays.stream(run.column(connection.target().name())))
                .summaryStatistics();
        return (values.getMax() - values.getMin()) / 2;
    }

    /** The number of samples of the median test. */
    int typicalRows() {
        return runs.values().stream()
                .mapToInt(run -> run.grid().rows())
                .sorted()
                .toArray()[runs.size() / 2];
    }

    boolean failsATest(SeededFault fault) throws IOException, InputException {
        return plans(with(fault)).stream()
                .map(this::verdict)
                .anyMatch(verdict -> verdict == Verdict.FAILED || verdict == Verdict.ERROR);
    }

    /** No mutant may switch a bug off or put a declared value back, which would give the fault away. */
    String localizing(SeededFault fault) {
        return with(fault)
                + """

                localize %s on %s {
                    from %s
                    trust ctl.bug, plant.bug, sensor.bug
                    with restore = false
                }
                """.formatted(
                                JOB,
                                SYSTEM.matcher(healthy)
                                        .results()
                                        .findFirst()
                                        .orElseThrow()
                                        .group(2),
                                String.join(", ", runs.keySet()));
    }

    private String with(SeededFault fault) {
        return switch (fault.kind()) {
            case CODE -> healthy.replace("const " + role(fault.fmu()) + "Bug = 0", fault.statement());
            case PARAMETER, CONNECTION -> SYSTEM.matcher(healthy).replaceFirst("$1    " + fault.statement() + "\n}");
        };
    }

    private List<TestPlan> plans(String spec) throws IOException, InputException {
        SpecLoader.Loaded loaded = SpecLoader.load(List.of(Files.writeString(scratch, spec)), Map.of(), List.of());
        if (loaded.hasErrors()) {
            throw new IllegalStateException("a spec made from " + file + " is wrong: " + loaded.diagnostics());
        }
        var plans = new ArrayList<TestPlan>();
        for (PlannedJob job : JobSelection.all(loaded).jobs()) {
            plans.add((TestPlan) job.plan(PlannedJob.Context.alone(1)));
        }
        return plans;
    }

    private Verdict verdict(TestPlan test) {
        var context = new JobContext(1, 1, (_, _, _) -> {}, (name, _) -> name, Journal.NONE, () -> 0);
        return JobKinds.run(test, workers, context).verdict();
    }

    private Trace observe(TestPlan test) {
        SystemModel observed = system;
        for (Connection connection : system.coupling().connections()) {
            observed = observed.observing(connection.target().name(), connection.source());
        }
        CasePlan.Setup setup = test.cases().getFirst().setup();
        CaseRun run = CaseSimulator.run(setup.on(observed, setup.durationNanos()), workers);
        if (run.failure() != null) {
            throw new IllegalStateException(test.name() + " of " + file + " was aborted: " + run.failure());
        }
        return run.trace();
    }

    /**
     * Limits on the overshoot, the undershoot, the RMS error and the final error of each tracking output. They hold from
     * the first move of an input, and the last quarter of the time after it counts as final.
     */
    private String expectations(Trace run) {
        Grid grid = run.grid();
        int start = system.ports().inputs().stream()
                .map(input -> run.column(input.name()))
                .flatMapToInt(values -> IntStream.range(0, values.length).filter(row -> values[row] != values[0]))
                .min()
                .orElse(0);
        int end = grid.rows() - 1;
        int settled = end - (end - start) / 4;
        var lines = new StringBuilder();
        for (Ports.Out output : system.ports().outputs()) {
            String reference = output.tracks();
            if (reference == null) {
                continue;
            }
            double[] actual = run.column(output.name());
            double[] wanted = run.column(reference);
            double[] errors = IntStream.rangeClosed(0, end)
                    .mapToDouble(row -> actual[row] - wanted[row])
                    .toArray();
            DoubleSummaryStatistics all = Arrays.stream(errors, start, end + 1).summaryStatistics();
            double meanSquare = Arrays.stream(errors, start, settled + 1)
                    .map(error -> error * error)
                    .average()
                    .orElseThrow();
            double last =
                    Arrays.stream(errors, settled, end + 1).map(Math::abs).max().orElseThrow();
            lines.append("""
                        expect always[%2$s, %4$s] %1$s < %5$s
                        expect always[%2$s, %4$s] -(%1$s) < %6$s
                        expect rms(%1$s, %2$s, %3$s) < %7$s
                        expect always[%3$s, %4$s] abs(%1$s) < %8$s
                    """.formatted(
                            output.name() + " - " + reference,
                            grid.step().formatAt(start),
                            grid.step().formatAt(settled),
                            grid.step().formatAt(end),
                            limit(all.getMax(), reference),
                            limit(-all.getMin(), reference),
                            limit(Math.sqrt(meanSquare), reference),
                            limit(last, reference)));
        }
        return lines.toString();
    }

    private String limit(double healthyValue, String reference) {
        Interval range = system.ports().inputs().stream()
                .filter(input -> input.name().equals(reference))
                .map(input -> Objects.requireNonNull(input.range()))
                .findFirst()
                .orElseThrow();
        return Numbers.exact(Numbers.rounded(
                healthyValue + ALLOWANCE * Math.abs(healthyValue) + FLOOR * (range.high() - range.low()), 3));
    }
}
