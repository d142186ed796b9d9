package org.tspec.semantics.test;

import static org.tspec.semantics.common.SpecException.resolved;

import com.google.common.hash.Hashing;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.text.Letters;
import org.tspec.fmi.Variable;
import org.tspec.model.Constant;
import org.tspec.model.Expression;
import org.tspec.model.ModelPackage;
import org.tspec.model.RandomSample;
import org.tspec.model.Test;
import org.tspec.model.VariableReference;
import org.tspec.semantics.calibration.Calibrations;
import org.tspec.semantics.common.Body;
import org.tspec.semantics.common.ExpressionContext;
import org.tspec.semantics.common.Problem;
import org.tspec.semantics.common.TypedValue;
import org.tspec.semantics.common.ValueType;
import org.tspec.semantics.expression.ConstantRules;
import org.tspec.semantics.expression.Elaborator;
import org.tspec.semantics.expression.StaticValue;
import org.tspec.semantics.expression.TypeRules;
import org.tspec.semantics.option.Options;
import org.tspec.semantics.system.FmuLookup;
import org.tspec.semantics.system.Wiring;
import org.tspec.test.SamplingPlan;

/** Draws the samples of a test. Each value depends only on the seed, on the name of its parameter, and on its sample's number. */
final class SampleDrawer {
    /** A value is rounded to so many digits of its spread, so that the name of its case can state it exactly. */
    private static final int DIGITS = 5;

    private SampleDrawer() {}

    /** The distributions, each with the names of its parameters. */
    enum Distribution {
        NORMAL("mean, standardDeviation"),
        UNIFORM("low, high"),
        TRIANGULAR("low, mode, high");

        final String parameters;

        Distribution(String parameters) {
            this.parameters = parameters;
        }

        String word() {
            return Letters.lower(name());
        }

        static List<String> words() {
            return Stream.of(values()).map(Distribution::word).toList();
        }

        /** {@code whole} widens the range, so that after rounding both ends are as likely as the numbers between. */
        double draw(double[] arguments, boolean whole, RandomGenerator random) {
            double low = arguments[0];
            double high = arguments[arguments.length - 1];
            return switch (this) {
                case NORMAL -> random.nextGaussian(arguments[0], arguments[1]);
                case UNIFORM -> whole ? random.nextDouble(low - 0.5, high + 0.5) : random.nextDouble(low, high);
                case TRIANGULAR -> {
                    double share = random.nextDouble();
                    double mode = arguments[1];
                    yield share * (high - low) < mode - low
                            ? low + Math.sqrt(share * (high - low) * (mode - low))
                            : high - Math.sqrt((1 - share) * (high - low) * (high - mode));
                }
            };
        }
    }

    static int count(Test test) {
        return Options.on(test).whole(SamplingPlan.SAMPLES);
    }

    /** For each of its statements, the value in each sample. */
    static SequencedMap<RandomSample, double[]> draw(Test test, long seed) {
        var values = new LinkedHashMap<RandomSample, double[]>();
        Body.all(test, RandomSample.class).forEach(sample -> values.put(sample, draw(sample, seed, count(test))));
        return values;
    }

    static double[] draw(RandomSample sample, long seed, int count) {
        Distribution distribution = Stream.of(Distribution.values())
                .filter(known -> known.word().equals(sample.getDistribution()))
                .findFirst()
                .orElseThrow(() -> Problem.UNKNOWN_NAME.at(
                        sample,
                        ModelPackage.Literals.RANDOM_SAMPLE__DISTRIBUTION,
                        "unknown distribution '" + sample.getDistribution() + "'",
                        Hints.forUnknown(sample.getDistribution(), Distribution.words(), "")));
        double[] arguments = sample.getArguments().stream()
                .mapToDouble(argument -> number(sample, argument))
                .toArray();
        double spread = distribution == Distribution.NORMAL
                ? arguments[arguments.length - 1]
                : arguments[arguments.length - 1] - arguments[0];
        if (arguments.length != StringUtils.countMatches(distribution.parameters, ',') + 1
                || !(spread > 0 && spread < Double.MAX_VALUE / 100)
                || (distribution != Distribution.NORMAL && !ArrayUtils.isSorted(arguments))) {
            throw Problem.OUT_OF_RANGE.at(
                    sample,
                    "no values can be drawn like this",
                    "write " + distribution.word() + "(" + distribution.parameters + "), with "
                            + (distribution == Distribution.NORMAL
                                    ? "a standard deviation above 0"
                                    : "rising numbers"));
        }
        boolean whole = sample.getTarget() != null
                && FmuLookup.variable(sample.getTarget()).type() == Variable.Type.INTEGER;
        int decimals = whole ? 0 : DIGITS - (int) Math.floor(Math.log10(spread));
        var random = new SplittableRandom(Hashing.murmur3_128()
                .newHasher()
                .putLong(seed)
                .putUnencodedChars(name(sample))
                .hash()
                .asLong());
        return DoubleStream.generate(() -> distribution.draw(arguments, whole, random))
                .limit(count)
                .map(value -> BigDecimal.valueOf(value)
                        .setScale(decimals, RoundingMode.HALF_EVEN)
                        .doubleValue())
                .map(value -> distribution == Distribution.NORMAL
                        ? value
                        : Math.clamp(value, arguments[0], arguments[arguments.length - 1]))
                .toArray();
    }

    private static double number(RandomSample sample, Expression argument) {
        var elaborator = new Elaborator(ExpressionContext.CONSTANT, null);
        if (sample.getTarget() == null) {
            TypedValue value = elaborator.number(argument, null);
            TypeRules.common(argument, List.of(declared(sample), value));
            return StaticValue.finite(argument, value);
        }
        Variable variable = FmuLookup.variable(
                sample.getTarget(),
                candidate -> candidate.settable()
                        && FmuLookup.typeOf(candidate).isNumeric()
                        && !candidate.enumeration().isPresent(),
                "be sampled",
                "sample one of");
        return FmuLookup.valueFor(variable, argument, elaborator).value();
    }

    private static TypedValue declared(RandomSample sample) {
        TypedValue declared =
                ConstantRules.values(resolved(sample.getConstant())).get(ConstantRules.WHOLE);
        if (declared == null || !declared.type().isNumeric()) {
            throw Problem.TYPE.at(
                    sample,
                    "'" + sample.getConstant().getName() + "' is no number, and cannot be sampled",
                    "sweep it instead");
        }
        return declared;
    }

    /** In full, as in car.mass. */
    static String name(RandomSample sample) {
        return sample.getTarget() == null
                ? resolved(sample.getConstant()).getName()
                : Wiring.endpoint(sample.getTarget()).name();
    }

    /** A case for each sample, named as in {@code sample=17,car.mass=1432.1}. */
    static List<Calibrations.ValueSet> cases(SequencedMap<RandomSample, double[]> values) {
        return IntStream.range(0, values.firstEntry().getValue().length)
                .mapToObj(index -> {
                    var name = new StringJoiner(",").add("sample=" + (index + 1));
                    var constants = new HashMap<Constant, Map<String, TypedValue>>();
                    var variables = new HashMap<VariableReference, TypedValue>();
                    values.forEach((sample, drawn) -> {
                        TypedValue value = TypedValue.literal(
                                sample.getTarget() == null ? declared(sample).type() : ValueType.NUMBER, drawn[index]);
                        name.add(name(sample) + "=" + SweepExpander.spell(value));
                        if (sample.getTarget() == null) {
                            constants.put(sample.getConstant(), Map.of(ConstantRules.WHOLE, value));
                        } else {
                            variables.put(sample.getTarget(), value);
                        }
                    });
                    return new Calibrations.ValueSet(name.toString(), constants, variables);
                })
                .toList();
    }
}
