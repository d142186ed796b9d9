package org.tspec.search.internal;

import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tspec.core.trace.Numbers;
import org.tspec.search.Relation;

/** A composition of relations over initial tests. Its text says all there is to it, so that it can be rebuilt. */
public sealed interface Program {
    List<Program> operands();

    /** The initial tests at its leaves. */
    default Stream<Initial> leaves() {
        return this instanceof Initial initial
                ? Stream.of(initial)
                : operands().stream().flatMap(Program::leaves);
    }

    /** Its nodes as the paper counts them: relations, numbers and initial tests. */
    default int size() {
        int numbers = this instanceof Derived derived ? derived.numbers().size() : 0;
        return 1 + numbers + operands().stream().mapToInt(Program::size).sum();
    }

    /** An initial test, with a pattern for each channel, in the order of the channels. */
    record Initial(Map<String, Pattern> patterns) implements Program {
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
    record Derived(Relation relation, List<Program> operands, List<Double> numbers) implements Program {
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
