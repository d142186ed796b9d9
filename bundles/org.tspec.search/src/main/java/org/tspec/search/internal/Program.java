package org.tspec.search.internal;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.BiFunction;
import java.util.function.DoubleSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tspec.core.simulation.Interval;
import org.tspec.core.trace.Numbers;
import org.tspec.search.MetamorphicRelation;

/** A composition of relations over initial tests. Its text says all there is to it, so that it can be rebuilt. */
sealed interface Program {
    List<Program> operands();

    /** The initial tests at its leaves. */
    default Stream<Initial> leaves() {
        return this instanceof Initial initial
                ? Stream.of(initial)
                : operands().stream().flatMap(Program::leaves);
    }

    /** Itself and all its parts, each before its operands. */
    default Stream<Program> parts() {
        return Stream.concat(Stream.of(this), operands().stream().flatMap(Program::parts));
    }

    /** Those of its parts that apply a relation. */
    default Stream<Derived> applications() {
        return parts().filter(Derived.class::isInstance).map(Derived.class::cast);
    }

    /** How many relations it applies. */
    default int relations() {
        return (int) applications().count();
    }

    /** With another program in the place of the part at an index of {@link #parts()}. */
    default Program replace(int index, Program other) {
        if (index == 0 || !(this instanceof Derived derived)) {
            return other;
        }
        var operands = new ArrayList<Program>();
        int left = index - 1;
        for (Program operand : operands()) {
            int count = (int) operand.parts().count();
            operands.add(left >= 0 && left < count ? operand.replace(left, other) : operand);
            left -= count;
        }
        return derived.over(operands);
    }

    /** With each pattern changed, given the name of its channel. */
    default Program mapPatterns(BiFunction<String, InputPattern, InputPattern> change) {
        return switch (this) {
            case Derived derived ->
                derived.over(operands().stream()
                        .map(operand -> operand.mapPatterns(change))
                        .toList());
            case Initial initial -> {
                var patterns = new LinkedHashMap<>(initial.patterns());
                patterns.replaceAll(change);
                yield new Initial(patterns);
            }
        };
    }

    /** Its nodes as the paper counts them: relations, numbers and initial tests. */
    default int size() {
        int numbers = this instanceof Derived derived ? derived.numbers().size() : 0;
        return 1 + numbers + operands().stream().mapToInt(Program::size).sum();
    }

    /** An initial test, with a pattern for each channel, in the order of the channels. */
    record Initial(Map<String, InputPattern> patterns) implements Program {
        @Override
        public List<Program> operands() {
            return List.of();
        }

        @Override
        public String toString() {
            if (patterns.size() == 1) {
                return patterns.values().iterator().next().toString();
            }
            return patterns.entrySet().stream()
                    .map(entry -> entry.getKey() + ": " + entry.getValue())
                    .collect(Collectors.joining(", ", "{", "}"));
        }
    }

    /** A relation applied to other programs, with a value for each of its numbers. */
    record Derived(MetamorphicRelation relation, List<Program> operands, List<Double> numbers) implements Program {
        /** Evolved numbers are multiples of this share of their range, so that programs print short and yet exactly. */
        static final int NUMBER_STEPS = 1000;

        /** {@code position} says where in its range each number lies, from 0 to 1. */
        static Derived of(MetamorphicRelation relation, List<Program> operands, DoubleSupplier position) {
            return new Derived(
                    relation,
                    List.copyOf(operands),
                    relation.numbers().stream()
                            .map(number -> numberAt(number.range(), position.getAsDouble()))
                            .toList());
        }

        /** The value that a number may take nearest to a position in its range. */
        private static double numberAt(Interval range, double position) {
            BigDecimal low = BigDecimal.valueOf(range.low());
            BigDecimal width = BigDecimal.valueOf(range.high()).subtract(low);
            BigDecimal share = BigDecimal.valueOf(Math.clamp(Math.round(position * NUMBER_STEPS), 0, NUMBER_STEPS))
                    .divide(BigDecimal.valueOf(NUMBER_STEPS));
            return low.add(width.multiply(share)).doubleValue();
        }

        /** The position in its range of a number times a factor. */
        double positionOf(int index, double factor) {
            Interval range = relation.numbers().get(index).range();
            return range.halfWidth() == 0 ? 0 : (factor * numbers.get(index) / 2 - range.low() / 2) / range.halfWidth();
        }

        Derived over(List<Program> others) {
            return new Derived(relation, List.copyOf(others), numbers);
        }

        Derived withNumberAt(int index, double position) {
            var changed = new ArrayList<>(numbers);
            changed.set(index, numberAt(relation.numbers().get(index).range(), position));
            return new Derived(relation, operands, List.copyOf(changed));
        }

        /** The value of the evolved number of a name. */
        double number(String name) {
            return numbers.get(relation.numbers().stream()
                    .map(MetamorphicRelation.Evolved::name)
                    .toList()
                    .indexOf(name));
        }

        /** The place among the operands of the one of a name. */
        int placeOf(String operand) {
            return relation.operands().indexOf(operand);
        }

        @Override
        public String toString() {
            var arguments = new StringJoiner(", ", relation.name() + "(", ")");
            operands.forEach(operand -> arguments.add(operand.toString()));
            for (int index = 0; index < numbers.size(); index++) {
                arguments.add(relation.numbers().get(index).name() + " = " + Numbers.exact(numbers.get(index)));
            }
            return arguments.toString();
        }
    }
}
