package org.tspec.benchmark;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.job.JobContext;
import org.tspec.core.job.JobKinds;
import org.tspec.core.job.Journal;
import org.tspec.core.job.PlannedJob;
import org.tspec.core.result.Findings;
import org.tspec.core.result.Verdict;
import org.tspec.core.simulation.Simulator;
import org.tspec.core.simulation.SystemDefinition;
import org.tspec.core.trace.StepSize;
import org.tspec.cosim.WorkerPool;
import org.tspec.falsify.FalsifyPlan;
import org.tspec.falsify.SearchVariable;
import org.tspec.semantics.JobSelection;
import org.tspec.semantics.SpecLoader;

/** The examples from ARCH-COMP by the competition's rules, beside its best means of 2025. */
final class ArchComp {
    private static final int BUDGET = 1500;
    private static final StepSize INSTANCE_2 = StepSize.of(5);

    /**
     * One requirement.
     *
     * @param heldOut whether no run of it was looked at while the method was developed
     * @param best the lowest mean of a tool; NaN if none broke it
     */
    private record Entry(String job, boolean heldOut, double best) {}

    private static final List<Entry> ENTRIES = List.of(
            new Entry("AT1", false, 4.8),
            new Entry("AT2", true, 2.1),
            new Entry("AT51", false, 8.7),
            new Entry("AT52", true, 1.3),
            new Entry("AT53", false, 1.1),
            new Entry("AT54", true, 2.4),
            new Entry("AT6a", false, 7.4),
            new Entry("AT6b", true, 6.2),
            new Entry("AT6c", false, 5.9),
            new Entry("AT6abc", true, 6.4),
            new Entry("CC1", false, 3.6),
            new Entry("CC2", true, 3.0),
            new Entry("CC3", true, 5.7),
            new Entry("CC4Short", false, 176.7),
            new Entry("CC5", false, 31.4),
            new Entry("CCx", true, 110.5),
            new Entry("AFC27", false, Double.NaN),
            new Entry("AFC29", true, Double.NaN));

    /** The simulations of the runs that succeeded, and the processor time of the job's thread for each simulation. */
    private record Trials(LongSummaryStatistics successes, double ownMillis) {
        String cell() {
            return successes.getCount() == 0 ? "0" : successes.getCount() + " / " + decimal(successes.getAverage());
        }
    }

    private record Row(Entry entry, Trials free, Trials stepped) {}

    private ArchComp() {}

    static void measure(BenchmarkContext setup, Consumer<String> lines) throws IOException, InputException {
        int runs = setup.effort() == Effort.QUICK ? 1 : 10;
        SpecLoader.Loaded loaded = SpecLoader.load(
                Stream.of("transmission", "chasing-cars", "fuel-control")
                        .map(name -> setup.root().resolve("examples/" + name + "/" + name + ".tspec"))
                        .toList(),
                Map.of(),
                List.of());
        if (loaded.hasErrors()) {
            throw new IllegalStateException("an example is not valid: " + loaded.diagnostics());
        }
        lines.accept("\nSuccesses in " + runs + " runs / mean simulations of a success:\n");
        lines.accept("| | Held out | TSpec | Best of 2025 | TSpec, `every 5 s` | Own work, ms |");
        lines.accept("|---|---|--:|--:|--:|--:|");
        var rows = new ArrayList<Row>();
        try (WorkerPool workers = setup.pool(1)) {
            for (Entry entry : ENTRIES) {
                var plan = (FalsifyPlan) JobSelection.select(loaded.specs(), List.of(entry.job()))
                        .getFirst()
                        .plan(PlannedJob.Context.alone(1));
                Trials free = trials(plan, plan.variations(), workers, runs);
                List<SearchVariable> stepped =
                        plan.variations().stream().map(ArchComp::stepped).toList();
                rows.add(
                        new Row(entry, free, Double.isNaN(entry.best()) ? free : trials(plan, stepped, workers, runs)));
                lines.accept("| %s | %s | %s | %s | %s | %.0f |"
                        .formatted(
                                entry.job(),
                                entry.heldOut() ? "yes" : "",
                                free.cell(),
                                Double.isNaN(entry.best()) ? "not found" : decimal(entry.best()),
                                rows.getLast().stepped().cell(),
                                free.ownMillis()));
            }
        }
        rows.removeIf(row -> Double.isNaN(row.entry().best()));
        lines.accept(means("AT and CC", rows));
        lines.accept(means(
                "those held out",
                rows.stream().filter(row -> row.entry().heldOut()).toList()));
    }

    private static SearchVariable stepped(SearchVariable variable) {
        return variable instanceof SearchVariable.Input input
                ? new SearchVariable.Input(input.name(), input.domain(), INSTANCE_2, false, input.rate())
                : variable;
    }

    private static String means(String of, List<Row> rows) {
        return "| Geometric mean of %s | | %s | %s | %s | |"
                .formatted(
                        of,
                        mean(rows, row -> row.free().successes().getAverage()),
                        mean(rows, row -> row.entry().best()),
                        mean(rows, row -> row.stepped().successes().getAverage()));
    }

    /** There is none if a requirement was never broken. */
    private static String mean(List<Row> rows, ToDoubleFunction<Row> value) {
        double mean = Math.exp(
                rows.stream().mapToDouble(value).map(Math::log).average().orElseThrow());
        return mean == 0 ? "" : decimal(mean);
    }

    private static String decimal(double value) {
        return String.format(Locale.ROOT, "%.1f", value);
    }

    /** The seeds go from 1 up. With one worker and no shrinking, the job's count is all that is simulated for it. */
    private static Trials trials(FalsifyPlan given, List<SearchVariable> variations, WorkerPool workers, int runs) {
        var plan =
                new FalsifyPlan(given.name(), given.cases(), variations, List.of(), BUDGET, 0, false, given.replay());
        var shared = new HashMap<SystemDefinition, Simulator>();
        var successes = new LongSummaryStatistics();
        long simulations = 0;
        long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        for (int seed = 1; seed <= runs; seed++) {
            Findings findings = JobKinds.run(
                    plan,
                    system -> shared.computeIfAbsent(system, workers::simulator),
                    new JobContext(seed, 1, (_, _, _) -> {}, (name, _) -> name, Journal.NONE, () -> 0));
            if (findings.verdict() == Verdict.ERROR) {
                throw new IllegalStateException("seed " + seed + ": " + findings.message());
            }
            if (findings.verdict() == Verdict.FAILED) {
                successes.accept(findings.simulations());
            }
            simulations += findings.simulations();
        }
        long nanos = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start;
        return new Trials(successes, nanos / 1e6 / simulations);
    }
}
