package org.tspec.search.internal;

import static org.tspec.core.trace.SampleMath.peak;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Numbers;
import org.tspec.search.MetamorphicRelation;

/** The simpler programs that shrinking tries in the place of one. None of this needs a simulation. */
final class ShrinkCandidates {
    private ShrinkCandidates() {}

    /** One relation of the program, straight over initial tests of it or over single channels of those. */
    static Stream<Program> singleRelations(Program program, OperatingPointSimulator simulator) {
        double peak = peak(ProgramDeriver.inputOf(program, simulator));
        List<Program> leaves = program.leaves().stream()
                .flatMap(leaf -> Stream.concat(
                        Stream.of(leaf),
                        leaf.patterns().keySet().stream()
                                .map(moving -> leaf.mapPatterns(
                                        (name, pattern) -> name.equals(moving) ? pattern : InputPattern.ZERO))))
                .distinct()
                .toList();
        var firstOfEach = new LinkedHashMap<MetamorphicRelation, Program.Derived>();
        program.applications().forEach(part -> firstOfEach.putIfAbsent(part.relation(), part));
        return firstOfEach.values().stream()
                .flatMap(top -> IntStream.range(0, leaves.size())
                        .mapToObj(first ->
                                top.over(IntStream.range(0, top.operands().size())
                                        .mapToObj(place -> leaves.get((first + place) % leaves.size()))
                                        .toList())))
                .flatMap(single -> withOtherNumbers(single, peak, simulator));
    }

    /** As it is; and with each number at its top, and reduced from there in proportion to give an input's peak. */
    private static Stream<Program> withOtherNumbers(
            Program.Derived single, double peak, OperatingPointSimulator simulator) {
        return Stream.concat(
                Stream.of(single),
                IntStream.range(0, single.numbers().size()).boxed().flatMap(index -> {
                    Program top = single.withNumberAt(index, 1);
                    double position = peak / peak(ProgramDeriver.inputOf(top, simulator));
                    return position < 1 ? Stream.of(top, single.withNumberAt(index, position)) : Stream.of(top);
                }));
    }

    /** Each part in the place of one above it. */
    static Stream<Program> hoists(Program program) {
        List<Program> parts = program.parts();
        return IntStream.range(0, parts.size())
                .boxed()
                .flatMap(index -> parts.get(index).parts().stream().skip(1).map(lower -> program.replace(index, lower)))
                .filter(Program.Derived.class::isInstance);
    }

    /** With one channel at zero in every initial test. */
    static Program without(String channel, Program program) {
        return program.mapPatterns((name, pattern) -> name.equals(channel) ? InputPattern.ZERO : pattern);
    }

    /** With every corner earlier by so many nanoseconds, but not before the first step. */
    static Program earlier(Program program, long nanos, Grid grid) {
        return program.mapPatterns((_, pattern) ->
                pattern instanceof InputPattern.Corners(double height, List<Long> corners) && height != 0
                        ? InputPattern.Corners.at(
                                height, grid, corners.stream().mapToDouble(time -> (double) (time - nanos)))
                        : pattern);
    }

    /**
     * A way to reduce a program's input, from as it is at 1 to nothing at 0. That is the outermost evolved number
     * that halves the input as it is halved itself, or else the height of the initial tests.
     */
    static DoubleFunction<Program> attenuator(Program program, OperatingPointSimulator simulator) {
        double peak = peak(ProgramDeriver.inputOf(program, simulator));
        List<Program> parts = program.parts();
        for (int index = 0; index < parts.size(); index++) {
            if (!(parts.get(index) instanceof Program.Derived part)) {
                continue;
            }
            for (int number = 0; number < part.numbers().size(); number++) {
                DoubleFunction<Program> attenuator = attenuator(program, index, part, number);
                if (Math.abs(peak(ProgramDeriver.inputOf(attenuator.apply(0.5), simulator)) / peak - 0.5) < 0.05) {
                    return attenuator;
                }
            }
        }
        return level ->
                program.mapPatterns((_, pattern) -> pattern.withHeight(Numbers.rounded(level * pattern.height(), 3)));
    }

    private static DoubleFunction<Program> attenuator(Program program, int index, Program.Derived part, int number) {
        return level -> program.replace(index, part.withNumberAt(number, part.positionOf(number, level)));
    }
}
