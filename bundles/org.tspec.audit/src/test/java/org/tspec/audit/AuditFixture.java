package org.tspec.audit;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import org.tspec.core.job.JobContext;
import org.tspec.core.job.Journal;
import org.tspec.core.job.TraceStore;
import org.tspec.core.result.Findings;
import org.tspec.core.simulation.EnumerationType;
import org.tspec.core.simulation.Interval;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.simulation.Ports;
import org.tspec.core.simulation.Simulator;
import org.tspec.core.simulation.Stimulus;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.Trace;
import org.tspec.expression.ArithmeticOperator;
import org.tspec.expression.Expr;
import org.tspec.search.MetamorphicRelation;

/** An audit of a loop that is simulated in Java, whose plan a test changes as it needs. */
class AuditFixture {
    private static final Expr A = new Expr.Channel("a", "y");

    private static final List<MetamorphicRelation> RELATIONS = List.of(
            relation(
                    "mean",
                    List.of("a", "b"),
                    List.of(),
                    product(
                            new Expr.Literal(0.5),
                            new Expr.Arithmetic(ArithmeticOperator.ADD, A, new Expr.Channel("b", "y"), false))),
            relation(
                    "scale",
                    List.of("a"),
                    List.of(new MetamorphicRelation.Evolved("k", new Interval(0, 1))),
                    product(product(new Expr.Signal("k"), new Expr.Headroom("a")), A)));

    StepSize step = StepSize.of(0.01);
    boolean tracks = true;
    Set<String> guessed = Set.of();
    OptionalLong durationNanos = OptionalLong.empty();
    OptionalInt budget = OptionalInt.empty();
    List<AuditPlan.Acceptance> acceptances = List.of();
    final Map<String, List<String>> notes = new HashMap<>();
    final Map<String, Trace> saved = new TreeMap<>();
    int simulated;

    /** The number of simulations after which the run is cancelled. */
    int cancelAfter = Integer.MAX_VALUE;

    private static Expr product(Expr left, Expr right) {
        return new Expr.Arithmetic(ArithmeticOperator.MULTIPLY, left, right, false);
    }

    private static MetamorphicRelation relation(
            String name, List<String> operands, List<MetamorphicRelation.Evolved> numbers, Expr clause) {
        return new MetamorphicRelation(name, operands, numbers, Map.of("y", clause), Map.of("y", clause), true);
    }

    static AuditDetails details(Findings findings) {
        return (AuditDetails) findings.details();
    }

    static List<String> defects(Findings findings) {
        return details(findings).symptoms().stream()
                .filter(found -> found.severity() == SymptomSeverity.DEFECT)
                .map(AuditDetails.Finding::symptom)
                .toList();
    }

    Findings audit(RandomLoop loop) {
        return audit(loop::simulate);
    }

    /** {@code system} gives the outputs y and u from the input r. Each simulation takes a second by the job's clock. */
    Findings audit(Function<double[], double[][]> system) {
        var ports = new Ports(
                step,
                0,
                List.of(new Ports.In("r", "bar", new Interval(20, 120), 50, false, EnumerationType.NONE)),
                List.of(new Ports.Out("y", "bar", tracks ? "r" : null), new Ports.Out("u", "", null)));
        var simulator = new Simulator() {
            @Override
            public Ports ports() {
                return ports;
            }

            @Override
            public List<Outcome> simulate(List<Stimulus> batch) {
                if (simulated >= cancelAfter) {
                    throw new CancellationException();
                }
                simulated += batch.size();
                return batch.stream()
                        .<Outcome>map(stimulus -> {
                            double[][] outputs = system.apply(stimulus.inputs().column("r"));
                            return new Outcome.Completed(Trace.of(
                                    stimulus.inputs().grid(),
                                    List.of("y", "u"),
                                    name -> outputs[name.equals("y") ? 0 : 1]));
                        })
                        .toList();
            }
        };
        var plan = new AuditPlan(
                "Health",
                null,
                ports,
                Set.of(),
                guessed,
                durationNanos,
                OptionalLong.empty(),
                budget,
                Map.of(),
                List.of(),
                acceptances,
                List.of(),
                RELATIONS,
                List.of());
        TraceStore store = (name, trace) -> {
            saved.put(name, trace);
            return name;
        };
        return new AuditKind()
                .run(
                        plan,
                        _ -> simulator,
                        new JobContext(1, 1, (_, _, _) -> {}, store, journal(), () -> simulated * 1_000_000_000L));
    }

    private Journal journal() {
        Map<String, List<String>> earlier = Map.copyOf(notes);
        return new Journal() {
            @Override
            public Optional<List<String>> recall(String key) {
                return Optional.ofNullable(earlier.get(key));
            }

            @Override
            public void note(String key, List<String> values) {
                if (cancelAfter < Integer.MAX_VALUE) {
                    notes.put(key, values);
                }
            }
        };
    }
}
