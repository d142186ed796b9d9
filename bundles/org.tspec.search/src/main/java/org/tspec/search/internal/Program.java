package org.tspec.search.internal;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.BiFunction;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tspec.core.simulation.Interval;
import org.tspec.core.spec.SpecPrinter;
import org.tspec.search.MetamorphicRelation;

/**
 * A composition of relations over initial tests. Its text says all there is to it, so that it can be rebuilt. Its hash
 * code is computed once, and is the same in every process, as the keys of a journal need it to be.
 */
sealed interface Program {
    List<Program> operands();

    /** Its nodes as the paper counts them: relations, numbers and initial tests. */
    int size();

    /** The initial tests at its leaves. */
    default List<Initial> leaves() {
        var leaves = new ArrayList<Initial>();
        for (Program part : parts()) {
            if (part instanceof Initial initial) {
                leaves.add(initial);
            }
        }
        return leaves;
    }

    /** The initial tests of some programs, in the order in which they first appear. */
    static Set<Initial> leavesOf(List<? extends Program> programs) {
        var leaves = new LinkedHashSet<Initial>();
        programs.forEach(program -> leaves.addAll(program.leaves()));
        return leaves;
    }

    /** Itself and all its parts, each before its operands. */
    default List<Program> parts() {
        var parts = new ArrayList<>(List.of(this));
        for (int index = 0; index < parts.size(); index++) {
            parts.addAll(index + 1, parts.get(index).operands());
        }
        return parts;
    }

    /** Those of its parts that apply a relation. */
    default Stream<Derived> applications() {
        return parts().stream().filter(Derived.class::isInstance).map(Derived.class::cast);
    }

    /** How many relations it applies. */
    default int relations() {
        return parts().size() - leaves().size();
    }

    /** With another program in the place of the part at an index of {@link #parts()}. */
    default Program replace(int index, Program other) {
        if (index == 0 || !(this instanceof Derived derived)) {
            return other;
        }
        var operands = new ArrayList<Program>();
        int left = index - 1;
        for (Program operand : operands()) {
            int count = operand.parts().size();
            operands.add(left >= 0 && left < count ? operand.replace(left, other) : operand);
            left -= count;
        }
        return derived.over(operands);
    }

    /** With each initial test replaced, from left to right. */
    default Program mapLeaves(Function<Initial, Program> change) {
        return switch (this) {
            case Initial initial -> change.apply(initial);
            case Derived derived -> {
                var operands = new ArrayList<>(operands());
                operands.replaceAll(operand -> operand.mapLeaves(change));
                yield derived.over(operands);
            }
        };
    }

    /** With each pattern changed, given the name of its channel. */
    default Program mapPatterns(BiFunction<String, InputPattern, InputPattern> change) {
        return mapLeaves(initial -> {
            var patterns = new LinkedHashMap<>(initial.patterns());
            patterns.replaceAll(change);
            return new Initial(patterns);
        });
    }

    /** An initial test, with a pattern for each channel, in the order of the channels. */
    record Initial(Map<String, InputPattern> patterns, String text) implements Program {
        Initial(Map<String, InputPattern> patterns) {
            this(
                    patterns,
                    patterns.size() == 1
                            ? patterns.values().iterator().next().toString()
                            : patterns.entrySet().stream()
                                    .map(entry -> entry.getKey() + ": " + entry.getValue())
                                    .collect(Collectors.joining(", ", "{", "}")));
        }

        @Override
        public List<Program> operands() {
            return List.of();
        }

        @Override
        public int size() {
            return 1;
        }

        @Override
        public boolean equals(@Nullable Object object) {
            return object instanceof Initial other && text.equals(other.text) && patterns.equals(other.patterns);
        }

        @Override
        public int hashCode() {
            return text.hashCode();
        }

        @Override
        public String toString() {
            return text;
        }
    }

    /** A relation applied to other programs, with a value for each of its numbers. */
    record Derived(MetamorphicRelation relation, List<Program> operands, List<Double> numbers, int size, int hash)
            implements Program {
        /** Evolved numbers are multiples of this share of their range, so that programs print short and yet exactly. */
        static final int NUMBER_STEPS = 1000;

        Derived(MetamorphicRelation relation, List<Program> operands, List<Double> numbers) {
            int size = 1 + numbers.size();
            for (Program operand : operands) {
                size += operand.size();
            }
            // The rotation tells apart the orders in which the same relations are applied.
            int hash = Integer.rotateLeft(Objects.hash(relation.name(), operands, numbers), 13);
            this(relation, List.copyOf(operands), List.copyOf(numbers), size, hash);
        }

        /** {@code position} says where in its range each number lies, from 0 to 1. */
        static Derived of(MetamorphicRelation relation, List<Program> operands, DoubleSupplier position) {
            return new Derived(
                    relation,
                    operands,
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
            return operands.equals(others) ? this : new Derived(relation, others, numbers);
        }

        Derived withNumberAt(int index, double position) {
            var changed = new ArrayList<>(numbers);
            changed.set(index, numberAt(relation.numbers().get(index).range(), position));
            return new Derived(relation, operands, changed);
        }

        /** The value of the evolved number of a name. */
        OptionalDouble number(String name) {
            for (int index = 0; index < numbers.size(); index++) {
                if (relation.numbers().get(index).name().equals(name)) {
                    return OptionalDouble.of(numbers.get(index));
                }
            }
            return OptionalDouble.empty();
        }

        /** The place among the operands of the one of a name. */
        int placeOf(String operand) {
            return relation.operands().indexOf(operand);
        }

        @Override
        public boolean equals(@Nullable Object object) {
            return object instanceof Derived other
                    && hash == other.hash
                    && relation.equals(other.relation)
                    && numbers.equals(other.numbers)
                    && operands.equals(other.operands);
        }

        @Override
        public int hashCode() {
            return hash;
        }

        @Override
        public String toString() {
            var arguments = new StringJoiner(", ", relation.name() + "(", ")");
            operands.forEach(operand -> arguments.add(operand.toString()));
            for (int index = 0; index < numbers.size(); index++) {
                arguments.add(relation.numbers().get(index).name() + " = " + SpecPrinter.number(numbers.get(index)));
            }
            return arguments.toString();
        }
    }
}
