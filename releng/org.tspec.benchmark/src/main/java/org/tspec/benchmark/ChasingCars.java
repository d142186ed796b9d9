package org.tspec.benchmark;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.function.Consumer;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.job.JobContext;
import org.tspec.core.job.JobKinds;
import org.tspec.core.job.JobPlan;
import org.tspec.core.job.Journal;
import org.tspec.core.job.PlannedJob;
import org.tspec.core.result.Findings;
import org.tspec.core.result.Verdict;
import org.tspec.core.simulation.Simulator;
import org.tspec.core.simulation.SystemDefinition;
import org.tspec.cosim.WorkerPool;
import org.tspec.semantics.JobSelection;
import org.tspec.semantics.SpecLoader;
import org.tspec.semantics.job.DeclaredJob;

/** The jobs of the chasing cars example over many seeds, beside uniform random inputs and the tools of ARCH-COMP 2019. */
final class ChasingCars {
    /** Successes of 50 and mean simulations in the competition's instance 2, which had CC4 with a window of 20 s. */
    private static final Map<String, String> IN_2019 = Map.of(
            "CC1", "50 / 67.8 | 50 / 5 | 50 / 15 | 50 / 7.3 | 50 / 23.5",
            "CC2", "48 / 114.5 | 50 / 1 | 50 / 26 | 50 / 15.9 | 46 / 14.4",
            "CC3", "50 / 22.4 | 50 / 5 | 50 / 14.4 | 4 / 207.5 | 44 / 13.5",
            "CC4", "0 | 0 | 0 | 0 | 9 / 120.4",
            "CC5", "50 / 74.9 | 16 / 84.7 | 50 / 132 | 39 / 117.9 | 32 / 37.2");

    private static final int WORKERS = 2;

    private ChasingCars() {}

    static void measure(BenchmarkContext setup, Consumer<String> lines) throws IOException, InputException {
        int trials = setup.effort() == Effort.QUICK ? 2 : 50;
        List<DeclaredJob> searching = jobs(setup, false);
        List<DeclaredJob> uniform = jobs(setup, true);
        lines.accept("\nSuccesses in " + trials + " trials / mean simulations of a success:\n");
        lines.accept("| | TSpec | Uniform random | S-TaLiRo | Breach | FalStar MCTS | FalStar aLVTS | falsify A3C |");
        lines.accept("|---|--:|--:|--:|--:|--:|--:|--:|");
        try (WorkerPool workers = setup.pool(WORKERS)) {
            for (int index = 0; index < searching.size(); index++) {
                String name = searching.get(index).name();
                lines.accept("| " + name + " | " + cell(searching.get(index), workers, trials)
                        + " | "
                        + cell(uniform.get(index), workers, trials) + " | "
                        + IN_2019.getOrDefault(name, "| | | |") + " |");
            }
        }
    }

    private static List<DeclaredJob> jobs(BenchmarkContext setup, boolean uniform) throws InputException {
        SpecLoader.Loaded loaded = SpecLoader.load(
                List.of(setup.root().resolve("examples/chasing-cars/chasing-cars.tspec")),
                Map.of("uniform", String.valueOf(uniform)),
                List.of());
        if (loaded.hasErrors()) {
            throw new IllegalStateException("the example is not valid: " + loaded.diagnostics());
        }
        return JobSelection.select(loaded.specs(), List.of());
    }

    /** A trial is the job with one of the seeds from 1 up. All its simulations count, also those after the success. */
    private static String cell(PlannedJob job, WorkerPool workers, int trials) throws IOException, InputException {
        JobPlan plan = job.plan(PlannedJob.Context.alone(1));
        // The trials share their workers.
        var shared = new HashMap<SystemDefinition, Simulator>();
        var successes = new LongSummaryStatistics();
        for (int seed = 1; seed <= trials; seed++) {
            Findings findings = JobKinds.run(
                    plan,
                    system -> shared.computeIfAbsent(system, workers::simulator),
                    new JobContext(seed, WORKERS, (_, _, _) -> {}, (name, _) -> name, Journal.NONE, () -> 0));
            if (findings.verdict() == Verdict.ERROR) {
                throw new IllegalStateException("seed " + seed + ": " + findings.message());
            }
            if (findings.verdict() == Verdict.FAILED) {
                successes.accept(findings.simulations());
            }
        }
        return successes.getCount() == 0
                ? "0"
                : String.format(Locale.ROOT, "%d / %.1f", successes.getCount(), successes.getAverage());
    }
}
