package org.tspec.semantics.test;

import static org.tspec.semantics.common.SpecException.resolved;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.tspec.core.simulation.Interval;
import org.tspec.core.trace.Numbers;
import org.tspec.fmi.Variable;
import org.tspec.fmi.coupling.Endpoint;
import org.tspec.model.Constant;
import org.tspec.model.Expression;
import org.tspec.model.Job;
import org.tspec.model.RandomSample;
import org.tspec.model.Range;
import org.tspec.model.Statement;
import org.tspec.model.Sweep;
import org.tspec.model.SweepFrom;
import org.tspec.model.SystemJob;
import org.tspec.model.VariableReference;
import org.tspec.model.Variation;
import org.tspec.semantics.calibration.Calibrations;
import org.tspec.semantics.common.Body;
import org.tspec.semantics.common.ExpressionContext;
import org.tspec.semantics.common.Problem;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.common.TypedValue;
import org.tspec.semantics.common.ValueType;
import org.tspec.semantics.expression.ConstantRules;
import org.tspec.semantics.expression.ConstantSetter;
import org.tspec.semantics.expression.Elaborator;
import org.tspec.semantics.expression.StaticValue;
import org.tspec.semantics.expression.TypeRules;
import org.tspec.semantics.system.FmuLookup;
import org.tspec.semantics.system.Wiring;

/** What a {@code sweep} statement amounts to. */
public final class SweepExpander {
    /** Of one test. */
    public static final int MOST_CASES = 100_000;

    private static final int MOST_PARAMETERS = 50;

    /** Hides the rounding of a division, so that a name reads 0.3 and not 0.30000000000000004. */
    private static final MathContext DIGITS = new MathContext(12);

    private SweepExpander() {}

    /**
     * One value of a sweep.
     *
     * @param text as the name of a case spells it
     * @param fields by field, as for a constant
     */
    public record Point(String text, Map<String, TypedValue> fields) {
        /** The value, which is no record. */
        public TypedValue scalar() {
            return Objects.requireNonNull(fields.get(ConstantRules.WHOLE));
        }
    }

    /** The cases that one statement gives, or all the samples of a test. */
    record Axis(Variation statement, List<Calibrations.ValueSet> choices, boolean changesConstants) {
        Axis(Variation statement, List<Calibrations.ValueSet> choices) {
            this(
                    statement,
                    choices,
                    choices.stream().anyMatch(choice -> !choice.constants().isEmpty()));
        }
    }

    /** The sweeps of a job, in its order. A variable goes by its own name, unless another sweep has that too. */
    static List<Axis> axes(SystemJob job) {
        List<String> words = Body.all(job, Sweep.class).map(SweepExpander::word).toList();
        var axes = new ArrayList<Axis>();
        for (Statement statement : job.getStatements()) {
            if (statement instanceof SweepFrom table) {
                axes.add(new Axis(table, Calibrations.cases(table)));
            } else if (statement instanceof Sweep sweep) {
                String label = sweep.getTarget() != null && Collections.frequency(words, word(sweep)) > 1
                        ? Wiring.endpoint(sweep.getTarget()).name()
                        : word(sweep);
                axes.add(new Axis(
                        sweep,
                        points(sweep).stream()
                                .map(point -> choice(sweep, label, point))
                                .toList()));
            }
        }
        return axes;
    }

    static Calibrations.ValueSet choice(Sweep sweep, String label, Point point) {
        String name = label + "=" + point.text();
        return sweep.getTarget() == null
                ? new Calibrations.ValueSet(name, Map.of(sweep.getConstant(), point.fields()), Map.of())
                : new Calibrations.ValueSet(name, Map.of(), Map.of(sweep.getTarget(), point.scalar()));
    }

    private static String word(Sweep sweep) {
        return sweep.getTarget() == null
                ? resolved(sweep.getConstant()).getName()
                : FmuLookup.variable(sweep.getTarget()).name();
    }

    /** How many choices there are, or else one more than is allowed. */
    static int count(List<Axis> axes) {
        return axes.stream().mapToInt(axis -> axis.choices().size()).reduce(1, (count, size) ->
                (int) Math.min(MOST_CASES + 1L, (long) count * size));
    }

    /**
     * One of the choices, named as in {@code load=15,kp=0.1}. The last axis changes fastest, and those of constants
     * slowest, as they may change the system, and new workers are then needed.
     */
    static Calibrations.ValueSet choice(List<Axis> axes, int index) {
        String[] names = new String[axes.size()];
        var constants = new HashMap<Constant, Map<String, TypedValue>>();
        var variables = new HashMap<VariableReference, TypedValue>();
        int rest = index;
        for (boolean slow : List.of(false, true)) {
            for (int place = axes.size() - 1; place >= 0; place--) {
                List<Calibrations.ValueSet> choices = axes.get(place).choices();
                if (axes.get(place).changesConstants() == slow) {
                    Calibrations.ValueSet chosen = choices.get(rest % choices.size());
                    rest /= choices.size();
                    names[place] = chosen.name();
                    constants.putAll(chosen.constants());
                    variables.putAll(chosen.variables());
                }
            }
        }
        return new Calibrations.ValueSet(String.join(",", names), constants, variables);
    }

    /** The values of a choice with their units, by name; none if it has as many as a whole calibration. */
    static Map<String, String> parameters(Calibrations.ValueSet choice) {
        var values = new TreeMap<String, String>();
        if (choice.constants().size() + choice.variables().size() <= MOST_PARAMETERS) {
            choice.constants()
                    .forEach((constant, fields) -> fields.forEach((field, value) -> values.put(
                            constant.getName() + (field.equals(ConstantRules.WHOLE) ? "" : "." + field),
                            spell(value, value.type() == ValueType.TIME ? "s" : ""))));
            choice.variables().forEach((reference, value) -> {
                Endpoint target = Wiring.endpoint(reference);
                values.put(target.name(), spell(value, target.variable().unit()));
            });
        }
        return values;
    }

    private static String spell(TypedValue constant, String unit) {
        return unit.isEmpty() ? spell(constant) : spell(constant) + " " + unit;
    }

    /** All choices, in their order. */
    static Stream<Calibrations.ValueSet> choices(List<Axis> axes) {
        return IntStream.range(0, count(axes)).mapToObj(index -> choice(axes, index));
    }

    /** The constants that a job sweeps or samples. */
    static Set<Constant> variedConstants(Job job) {
        return Body.all(job, Variation.class)
                .flatMap(statement -> switch (statement) {
                    case Sweep sweep -> Stream.ofNullable(sweep.getConstant());
                    case RandomSample sample -> Stream.ofNullable(sample.getConstant());
                    default ->
                        SpecException.unlessBroken(() -> Calibrations.cases((SweepFrom) statement)).stream()
                                .flatMap(List::stream)
                                .flatMap(choice -> choice.constants().keySet().stream());
                })
                .collect(Collectors.toSet());
    }

    public static List<Point> points(Sweep sweep) {
        if (sweep.getRange() == null) {
            return sweep.getValues().stream()
                    .map(value -> point(checked(sweep, value)))
                    .toList();
        }
        Range range = sweep.getRange();
        checked(sweep, range.getLow());
        checked(sweep, range.getHigh());
        ValueType type = StaticValue.typeOf(range);
        boolean whole = sweep.getTarget() != null
                && FmuLookup.variable(sweep.getTarget()).type() == Variable.Type.INTEGER;
        List<Point> points = spread(sweep, StaticValue.interval(range))
                .map(value -> point(Map.of(ConstantRules.WHOLE, TypedValue.literal(type, value.doubleValue()))))
                .toList();
        for (Point point : whole ? points : List.<Point>of()) {
            FmuLookup.requireItem(
                    FmuLookup.variable(sweep.getTarget()), point.scalar().value(), range);
            if (point.scalar().value() != Math.rint(point.scalar().value())) {
                throw Problem.TYPE.at(
                        range,
                        "'" + word(sweep) + "' is a whole number, and cannot be " + point.text(),
                        "space the values by a whole number, as in: every 1");
            }
        }
        return points;
    }

    private static Stream<BigDecimal> spread(Sweep sweep, Interval interval) {
        BigDecimal low = BigDecimal.valueOf(interval.low());
        BigDecimal width = BigDecimal.valueOf(interval.high()).subtract(low);
        if (sweep.getPoints() != null) {
            double count = StaticValue.plainNumber(sweep.getPoints(), null);
            requireCount(sweep.getPoints(), count >= 2 && count == Math.rint(count) ? count : 0);
            BigDecimal gaps = BigDecimal.valueOf(count - 1);
            return LongStream.range(0, (long) count)
                    .mapToObj(index ->
                            low.add(width.multiply(BigDecimal.valueOf(index)).divide(gaps, DIGITS)));
        }
        if (sweep.getSpacing() == null) {
            throw Problem.MISSING_STATEMENT.at(
                    sweep.getRange(),
                    "this range does not say which of its values to take",
                    "add 'every' and their spacing, or 'points' and their number");
        }
        var elaborator = new Elaborator(ExpressionContext.CONSTANT, null);
        TypedValue spacing = elaborator.number(sweep.getSpacing(), null);
        TypeRules.common(
                sweep.getSpacing(), List.of(elaborator.scalar(sweep.getRange().getHigh()), spacing));
        BigDecimal gap = BigDecimal.valueOf(StaticValue.finite(sweep.getSpacing(), spacing))
                .round(DIGITS);
        // A last value that only rounding puts past the end is taken.
        double count = gap.signum() > 0 ? Math.floor(width.doubleValue() / gap.doubleValue() * (1 + 1e-11)) + 1 : 0;
        requireCount(sweep.getSpacing(), count);
        return LongStream.range(0, (long) count)
                .mapToObj(index -> low.add(width.min(gap.multiply(BigDecimal.valueOf(index)))));
    }

    private static void requireCount(Expression place, double count) {
        if (count < 1 || count > MOST_CASES) {
            throw Problem.OUT_OF_RANGE.at(
                    place,
                    count < 1 ? "no values can be spread like this" : "this makes more than " + MOST_CASES + " values",
                    "give a spacing above 0, or a whole number of points from 2, for at most " + MOST_CASES
                            + " values");
        }
    }

    private static Map<String, TypedValue> checked(Sweep sweep, Expression value) {
        if (sweep.getTarget() != null) {
            Variable variable = FmuLookup.variable(sweep.getTarget(), Variable::settable, "be swept", "sweep one of");
            TypedValue given = FmuLookup.valueFor(variable, value, new Elaborator(ExpressionContext.CONSTANT, null));
            return given.type().isNumeric() ? Map.of(ConstantRules.WHOLE, given) : ConstantRules.evaluate(value);
        }
        Constant constant = resolved(sweep.getConstant());
        Map<String, TypedValue> fields = ConstantRules.evaluate(value);
        if (!ConstantSetter.isAlike(ConstantRules.values(constant), fields)) {
            throw Problem.TYPE.at(
                    value,
                    "this is not the kind of value that '" + constant.getName() + "' has",
                    "write it like the declared value, with the same unit and fields");
        }
        return fields;
    }

    private static Point point(Map<String, TypedValue> fields) {
        TypedValue whole = fields.get(ConstantRules.WHOLE);
        return new Point(
                whole != null
                        ? spell(whole)
                        : fields.entrySet().stream()
                                .map(field -> field.getKey() + ":" + spell(field.getValue()))
                                .collect(Collectors.joining(",", "{", "}")),
                fields);
    }

    /** Names keep the digits that a user writes, as in 0.0005 and 20000000. */
    static String spell(TypedValue constant) {
        return constant.spelling(value -> Math.abs(value) >= 1e-6 && Math.abs(value) < 1e15
                ? BigDecimal.valueOf(value).stripTrailingZeros().toPlainString()
                : Numbers.exact(value + 0.0));
    }
}
