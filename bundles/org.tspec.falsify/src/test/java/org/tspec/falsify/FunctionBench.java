package org.tspec.falsify;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.tspec.core.job.JobContext;
import org.tspec.core.job.Journal;
import org.tspec.core.job.TraceStore;
import org.tspec.core.result.CaseResult;
import org.tspec.core.result.Findings;
import org.tspec.core.result.Verdict;
import org.tspec.core.simulation.EnumerationType;
import org.tspec.core.simulation.Interval;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.simulation.Ports;
import org.tspec.core.simulation.Simulator;
import org.tspec.core.simulation.Stimulus;
import org.tspec.core.simulation.SystemDefinition;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.TimeWindow;
import org.tspec.core.trace.Trace;
import org.tspec.expression.ComparisonOperator;
import org.tspec.expression.Expr;
import org.tspec.expression.monitor.Requirement;
import org.tspec.falsify.SearchVariable.Domain;
import org.tspec.test.CasePlan;

/** Runs the job for 20 s on a system that is a plain function from u to y, so that what can be found is known. */
abstract class FunctionBench {
    static final long SECOND = 1_000_000_000;
    static final Interval UNIT = new Interval(0, 1);
    static final double NO_LIMIT = Double.POSITIVE_INFINITY;
    static final Requirement POSITIVE = always("positive", above("y", 0));

    final List<Stimulus> simulated = new ArrayList<>();
    final List<Integer> batches = new ArrayList<>();
    final Map<String, Trace> saved = new HashMap<>();
    StepSize step = StepSize.ofNanos(SECOND);
    int budget = 300;
    int shrinkBudget;
    int cores = 1;
    long seed = 1;
    boolean uniform;
    Journal journal = Journal.NONE;

    private record Variant(Ports ports, Map<String, Double> startValues) implements SystemDefinition {
        @Override
        public boolean hasSameStructure(SystemDefinition variant) {
            return true;
        }
    }

    static Expr compared(String signal, ComparisonOperator operator, double limit) {
        return new Expr.Comparison(operator, new Expr.Signal(signal), new Expr.Literal(limit));
    }

    static Expr above(String signal, double limit) {
        return compared(signal, ComparisonOperator.GREATER, limit);
    }

    static Expr below(String signal, double limit) {
        return compared(signal, ComparisonOperator.LESS, limit);
    }

    static Requirement always(String name, Expr condition) {
        return new Requirement(name, name, new Expr.Always(TimeWindow.REST_OF_RUN, condition));
    }

    static Domain whole(Interval range) {
        return new Domain(range, 1, List.of(), String::valueOf);
    }

    /** The input u. */
    static List<SearchVariable> pieces(int count) {
        return pieces(count, Domain.of(UNIT));
    }

    static List<SearchVariable> pieces(int count, Domain domain) {
        return List.of(new SearchVariable.Input("u", domain, StepSize.ofNanos(20 * SECOND / count), false, NO_LIMIT));
    }

    static Function<Stimulus, Outcome> dynamic(UnaryOperator<double[]> y) {
        return stimulus -> new Outcome.Completed(new Trace(
                stimulus.inputs().grid(), Map.of("y", y.apply(stimulus.inputs().column("u")))));
    }

    Findings run(List<SearchVariable> variations, Function<Stimulus, Outcome> system, Requirement... requirements) {
        simulated.clear();
        batches.clear();
        var ports = new Ports(
                step,
                0,
                List.of(new Ports.In("u", "", UNIT, 0, false, EnumerationType.NONE)),
                List.of(new Ports.Out("y", "", null)));
        var simulator = new Simulator() {
            @Override
            public Ports ports() {
                return ports;
            }

            @Override
            public List<Outcome> simulate(List<Stimulus> batch) {
                simulated.addAll(batch);
                batches.add(batch.size());
                return batch.stream().map(system).toList();
            }
        };
        Function<Map<String, Double>, CasePlan> cases = values -> new CasePlan(
                "F",
                new CasePlan.Setup(new Variant(ports, values), 20 * SECOND, Map.of()),
                List.of(),
                List.of(requirements),
                List.of());
        var plan = new FalsifyPlan("F", cases, variations, List.of(), budget, shrinkBudget, uniform, (_, _, _) -> "");
        TraceStore traces = (name, trace) -> {
            saved.put(name, trace);
            return name;
        };
        // Each batch takes a second.
        var context = new JobContext(seed, cores, (_, _, _) -> {}, traces, journal, () -> batches.size() * SECOND);
        Findings findings = new FalsifyKind().run(plan, _ -> simulator, context);
        assertThat(findings.simulations()).isLessThanOrEqualTo(budget);
        if (cores == 1 && journal.equals(Journal.NONE)) {
            int shrinking = ((FalsifyDetails) findings.details())
                    .inputs().stream()
                            .mapToInt(input -> input.shrinking() == null
                                    ? 0
                                    : input.shrinking().simulations())
                            .sum();
            assertThat(simulated).hasSize((int) findings.simulations() + shrinking);
        }
        assertThat(findings.verdict())
                .isEqualTo(Verdict.worst(findings.cases("F").stream().map(CaseResult::verdict)));
        return findings;
    }

    List<String> inputs() {
        return simulated.stream()
                .map(stimulus -> Arrays.toString(stimulus.inputs().column("u")))
                .toList();
    }
}
