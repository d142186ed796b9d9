package org.tspec.audit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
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
    private static final List<MetamorphicRelation.Evolved> FACTOR =
            List.of(new MetamorphicRelation.Evolved("k", new Interval(0, 1)));

    StepSize step = StepSize.of(0.01);
    boolean tracks = true;
    Set<String> guessed = Set.of();
    OptionalLong durationNanos = OptionalLong.empty();
    OptionalInt budget = OptionalInt.empty();
    List<AuditPlan.Acceptance> acceptances = List.of();
    final Map<String, List<String>> notes = new HashMap<>();
    final Map<String, Trace> saved = new TreeMap<>();
    int simulated;

    /** If it is set, the system has a second loop, whose output y2 it gives from the reference r2. */
    UnaryOperator<double[]> secondLoop;

    /** The number of simulations after which the run is cancelled. */
    int cancelAfter = Integer.MAX_VALUE;

    private static Expr product(Expr left, Expr right) {
        return new Expr.Arithmetic(ArithmeticOperator.MULTIPLY, left, right, false);
    }

    private MetamorphicRelation relation(
            String name,
            List<String> operands,
            List<MetamorphicRelation.Evolved> numbers,
            Function<String, Expr> clause) {
        Map<String, Expr> clauses = secondLoop == null
                ? Map.of("y", clause.apply("y"))
                : Map.of("y", clause.apply("y"), "y2", clause.apply("y2"));
        return new MetamorphicRelation(name, operands, numbers, clauses, clauses, true);
    }

    private List<MetamorphicRelation> relations() {
        return List.of(
                relation(
                        "mean",
                        List.of("a", "b"),
                        List.of(),
                        output -> product(
                                new Expr.Literal(0.5),
                                new Expr.Arithmetic(
                                        ArithmeticOperator.ADD,
                                        new Expr.Channel("a", output),
                                        new Expr.Channel("b", output),
                                        false))),
                relation(
                        "scale",
                        List.of("a"),
                        FACTOR,
                        output -> product(
                                product(new Expr.Signal("k"), new Expr.Headroom("a")), new Expr.Channel("a", output))));
    }

    /** A first-order lag of 20 rows on what a function makes of the reference, and a constant as the other output. */
    static Function<double[], double[][]> lag(DoubleUnaryOperator target) {
        return reference -> {
            double[] output = new double[reference.length];
            output[0] = 50;
            for (int row = 1; row < output.length; row++) {
                output[row] = output[row - 1]
                        + (1 - Math.exp(-1.0 / 20)) * (target.applyAsDouble(reference[row - 1]) - output[row - 1]);
            }
            return new double[][] {output, new double[output.length]};
        };
    }

    /** A loop whose other output is a function of the reference and the row. */
    static Function<double[], double[][]> beside(Function<double[], double[][]> loop, DoubleBinaryOperator other) {
        return reference -> {
            double[][] outputs = loop.apply(reference);
            Arrays.setAll(outputs[1], row -> other.applyAsDouble(reference[row], row));
            return outputs;
        };
    }

    /** A lag with a spike where its reference turns down slowly, which no experiment tries. */
    static double[][] spikingAtTurns(double[] reference) {
        double[][] outputs = lag(same -> same).apply(reference);
        for (int row = 40; row < reference.length; row++) {
            double rose = reference[row - 20] - reference[row - 21];
            boolean turned = rose > 0
                    && rose < 2
                    && reference[row] < reference[row - 1]
                    && reference[row] > reference[row - 1] - 2;
            outputs[0][row] += turned ? 40 : 0;
        }
        return outputs;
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
        var inputs = new ArrayList<>(List.of(reference("r")));
        var observed =
                new ArrayList<>(List.of(new Ports.Out("y", "bar", tracks ? "r" : null), new Ports.Out("u", "", null)));
        if (secondLoop != null) {
            inputs.add(reference("r2"));
            observed.add(new Ports.Out("y2", "bar", "r2"));
        }
        var ports = new Ports(step, 0, inputs, observed);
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
                                    observed.stream().map(Ports.Out::name).toList(),
                                    name -> name.equals("y2")
                                            ? secondLoop.apply(stimulus.inputs().column("r2"))
                                            : outputs[name.equals("y") ? 0 : 1]));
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
                relations(),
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

    private static Ports.In reference(String name) {
        return new Ports.In(name, "bar", new Interval(20, 120), 50, false, EnumerationType.NONE);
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
