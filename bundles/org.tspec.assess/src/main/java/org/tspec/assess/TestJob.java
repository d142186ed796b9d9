package org.tspec.assess;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.tspec.assess.internal.Scrutiny;
import org.tspec.core.expression.Evaluator;
import org.tspec.core.expression.Expr;
import org.tspec.core.job.Job;
import org.tspec.core.job.JobContext;
import org.tspec.core.result.CaseResult;
import org.tspec.core.result.Cases;
import org.tspec.core.result.ExpectationResult;
import org.tspec.core.result.Findings;
import org.tspec.core.result.Verdict;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.simulation.Ports;
import org.tspec.core.simulation.Simulator;
import org.tspec.core.simulation.Stimulus;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.Times;
import org.tspec.core.trace.Trace;

/** A {@code test}: one simulation on given inputs, judged against requirements. */
public final class TestJob implements Job {
    private final String name;
    private final Simulator simulator;
    private final long durationNanos;
    private final Map<String, Expr> drives;
    private final List<Requirement> requirements;

    /** {@code drives} gives inputs as functions of time; an input that it lacks stays at rest. */
    public TestJob(
            String name,
            Simulator simulator,
            long durationNanos,
            Map<String, Expr> drives,
            List<Requirement> requirements) {
        this.name = name;
        this.simulator = simulator;
        this.durationNanos = durationNanos;
        this.drives = Map.copyOf(drives);
        this.requirements = List.copyOf(requirements);
    }

    @Override
    public Findings run(JobContext context) {
        context.progress().report(0, 1, "simulating");
        Trace inputs = inputs();
        Optional<String> unusable = simulator.ports().inputs().stream()
                .flatMap(input -> unusable(input, inputs).stream())
                .findFirst();
        if (unusable.isPresent()) {
            return findings(aborted(unusable.get(), inputs, context), 0);
        }
        CaseResult result =
                switch (simulator.simulate(List.of(new Stimulus(inputs))).getFirst()) {
                    case Outcome.Completed(Trace outputs) -> judged(inputs.with(outputs), context);
                    case Outcome.Aborted failure -> aborted(failure.message(), inputs, context);
                };
        return findings(result, 1);
    }

    private Trace inputs() {
        Grid grid = Grid.covering(durationNanos, simulator.ports().stepNanos());
        var columns = new LinkedHashMap<String, double[]>();
        for (Ports.In input : simulator.ports().inputs()) {
            columns.put(
                    input.name(),
                    Evaluator.over(grid)
                            .values(drives.getOrDefault(input.name(), new Expr.Literal(input.restValue()))));
        }
        return new Trace(grid, columns);
    }

    private static Optional<String> unusable(Ports.In input, Trace inputs) {
        double[] values = inputs.column(input.name());
        for (int row = 0; row < values.length; row++) {
            if (!Double.isFinite(values[row]) || (input.whole() && values[row] != Math.rint(values[row]))) {
                return Optional.of("the input " + input.name() + " is " + Numbers.exact(values[row]) + " at "
                        + Times.format(inputs.grid().nanosAt(row))
                        + (input.whole()
                                ? "; the FMU takes whole numbers, so round it with floor"
                                : "; drive it with finite numbers"));
            }
        }
        return Optional.empty();
    }

    private CaseResult judged(Trace trace, JobContext context) {
        List<ExpectationResult> results = requirements.stream()
                .map(requirement -> Monitor.judge(requirement, trace))
                .toList();
        // A model that yields NaN is broken, whether or not a requirement looks at that output.
        String undefined = null;
        for (String signal : trace.names().reversed()) {
            OptionalInt row =
                    Scrutiny.firstNaN(trace.column(signal), 0, trace.grid().rows() - 1);
            if (row.isPresent()) {
                undefined = "the output " + signal + " is NaN at "
                        + Times.format(trace.grid().nanosAt(row.getAsInt()));
            }
        }
        Verdict verdict = undefined != null
                ? Verdict.FAILED
                : Verdict.worst(results.stream().map(ExpectationResult::verdict));
        return new CaseResult(name, verdict, undefined, context.traces().save(name, trace), results);
    }

    private CaseResult aborted(String message, Trace inputs, JobContext context) {
        List<ExpectationResult> results = requirements.stream()
                .map(requirement -> requirement.unjudged(Verdict.ERROR, "the simulation was not completed"))
                .toList();
        return new CaseResult(name, Verdict.ERROR, message, context.traces().save(name, inputs), results);
    }

    private static Findings findings(CaseResult result, int simulations) {
        return new Findings(result.verdict(), result.message(), simulations, new Cases(List.of(result)));
    }
}
