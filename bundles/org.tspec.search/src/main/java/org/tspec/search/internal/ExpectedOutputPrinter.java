package org.tspec.search.internal;

import static org.tspec.core.trace.SampleMath.peak;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tspec.core.spec.SpecPrinter;
import org.tspec.core.trace.Times;
import org.tspec.expression.Evaluator;
import org.tspec.expression.Expr;
import org.tspec.expression.MathFunction;

/**
 * Prints what a program expects as an expression of a plain test, over fresh simulations of its initial tests. Unlike
 * a recording, that stays right when the model changes. The test's time starts with the warm-up.
 *
 * @param rest the table of inputs at the operating point
 * @param initial the table of each initial test
 */
record ExpectedOutputPrinter(OperatingPointSimulator simulator, String rest, Map<Program.Initial, String> initial) {
    /** A rule that reads an operand twice doubles the text at each level. */
    private static final long MOST_READS = 200;

    static boolean canPrint(Program program) {
        return reads(program) <= MOST_READS;
    }

    private static long reads(Program program) {
        if (!(program instanceof Program.Derived derived)) {
            return 1;
        }
        List<Long> below =
                derived.operands().stream().map(ExpectedOutputPrinter::reads).toList();
        return Math.min(
                MOST_READS + 1,
                derived.relation().expected().values().stream()
                        .mapToLong(clause -> clause.flatten().stream()
                                .mapToLong(part -> part instanceof Expr.Channel read
                                        ? below.get(derived.placeOf(read.operand()))
                                        : 0)
                                .sum())
                        .max()
                        .orElse(0));
    }

    String expected(Program program, String output) {
        return under(output, rest) + " + " + deviation(program, output);
    }

    private static String under(String output, String table) {
        return "outputUnder(" + SpecPrinter.name(output) + ", " + SpecPrinter.string(table) + ")";
    }

    private String deviation(Program program, String output) {
        return switch (program) {
            case Program.Initial leaf ->
                "(" + under(output, Objects.requireNonNull(initial.get(leaf))) + " - " + under(output, rest) + ")";
            case Program.Derived derived -> {
                Expr clause =
                        Objects.requireNonNull(derived.relation().expected().get(output));
                var printer = new ClausePrinter(derived);
                // A clause that is not zero for operands at rest must not reach into the warm-up.
                yield peak(printer.atRest.values(clause)) == 0
                        ? printer.number(clause)
                        : "(if time < " + warmup() + " then 0 else " + printer.number(clause) + ")";
            }
        };
    }

    private String warmup() {
        return Times.format(simulator.grid().nanosAt(simulator.warmupRows()));
    }

    /** Whether a part of a clause is the same at every row. */
    private static boolean isConstant(Expr part) {
        return part.flatten().stream().allMatch(each -> switch (each) {
            case Expr.Channel _, Expr.Time _, Expr.Recorded _, Expr.Lookup _, Expr.Measure _, Expr.TemporalFormula _ ->
                false;
            case Expr.Call call -> call.function().isTimeless();
            case Expr.Literal _, Expr.Signal _, Expr.Headroom _, Expr.Arithmetic _, Expr.Comparison _ -> true;
            case Expr.Not _, Expr.And _, Expr.Or _, Expr.Choice _ -> true;
        });
    }

    /** The clauses of one application, with its numbers filled in. */
    private final class ClausePrinter {
        private final Program.Derived application;
        private final Evaluator atRest;

        ClausePrinter(Program.Derived application) {
            this.application = application;
            atRest = new Evaluator(simulator.grid(), variable -> switch (variable) {
                case Expr.Channel _ -> new double[simulator.grid().rows()];
                case Expr.Headroom(String name) ->
                    new double[] {simulator.headroom(ProgramDeriver.inputOf(operand(name), simulator))};
                case Expr.Signal(String name) ->
                    new double[] {application.number(name).orElseThrow()};
            });
        }

        private Program operand(String name) {
            return application.operands().get(application.placeOf(name));
        }

        String number(Expr part) {
            if (isConstant(part)) {
                double value = atRest.values(part)[0];
                return value < 0 ? "(" + SpecPrinter.number(value) + ")" : SpecPrinter.number(value);
            }
            return varying(part, this::number);
        }

        private String condition(Expr part) {
            return isConstant(part) ? String.valueOf(atRest.values(part)[0] != 0) : varying(part, this::condition);
        }

        /** {@code branch} prints what an {@code if} chooses from. */
        private String varying(Expr part, Function<Expr, String> branch) {
            return switch (part) {
                case Expr.Channel(String name, String channel) -> deviation(operand(name), channel);
                case Expr.Time() -> "(time - " + warmup() + ")";
                case Expr.Call call -> call(call);
                case Expr.Arithmetic(var operator, var left, var right, var _) ->
                    infix(
                            left,
                            switch (operator) {
                                case ADD -> "+";
                                case SUBTRACT -> "-";
                                case MULTIPLY -> "*";
                                case DIVIDE -> "/";
                                case REMAINDER -> "%";
                            },
                            right);
                case Expr.Comparison(var operator, var left, var right) ->
                    infix(
                            left,
                            switch (operator) {
                                case LESS -> "<";
                                case LESS_OR_EQUAL -> "<=";
                                case GREATER -> ">";
                                case GREATER_OR_EQUAL -> ">=";
                                case EQUAL -> "==";
                                case NOT_EQUAL -> "!=";
                            },
                            right);
                case Expr.Not(var operand) -> "(not " + condition(operand) + ")";
                case Expr.And(var left, var right) -> "(" + condition(left) + " and " + condition(right) + ")";
                case Expr.Or(var left, var right) -> "(" + condition(left) + " or " + condition(right) + ")";
                case Expr.Choice(var test, var whenTrue, var whenFalse) ->
                    "(if " + condition(test) + " then " + branch.apply(whenTrue) + " else " + branch.apply(whenFalse)
                            + ")";
                case Expr.Literal _,
                        Expr.Variable _,
                        Expr.Recorded _,
                        Expr.Lookup _,
                        Expr.Measure _,
                        Expr.TemporalFormula _ -> throw new IllegalArgumentException(part + " cannot be in a rule");
            };
        }

        private String infix(Expr left, String symbol, Expr right) {
            return "(" + number(left) + " " + symbol + " " + number(right) + ")";
        }

        private String call(Expr.Call call) {
            List<Expr> arguments = call.arguments();
            Stream<String> texts = switch (call.function()) {
                case DELAY -> Stream.of(number(arguments.getFirst()), time(arguments.getLast()));
                case STEP, RAMP, PULSE -> arguments.stream().map(moment -> warmup() + " + " + time(moment));
                case NEGATE, ABS, MIN, MAX, FLOOR, SQRT, SIN, COS, EXP, LOG, POW, SIGN, ROUND, TANH, ATAN2, RATE ->
                    arguments.stream().map(this::number);
                default -> throw new IllegalArgumentException(call + " cannot be in a rule");
            };
            return call.function() == MathFunction.NEGATE
                    ? "(-" + number(arguments.getFirst()) + ")"
                    : call.function().name().toLowerCase(Locale.ROOT)
                            + texts.collect(Collectors.joining(", ", "(", ")"));
        }

        private String time(Expr part) {
            return isConstant(part) ? Times.format(Times.nanos(atRest.values(part)[0])) : number(part) + " * 1 s";
        }
    }
}
