package org.tspec.search.internal;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Numbers;
import org.tspec.search.MetamorphicRelation;

/** The simpler programs that shrinking tries in the place of one. None of this needs a simulation. */
final class ShrinkCandidates {
    private ShrinkCandidates() {}

    /** One relation of the program, straight over initial tests of it or over single channels of those. */
    static Stream<Program> singleRelations(Program program, OperatingPointSimulator bench) {
        double peak = OperatingPointSimulator.peak(FollowUp.inputOf(program, bench));
        List<Program> leaves = program.leaves()
                .flatMap(leaf -> Stream.concat(
                        Stream.of(leaf),
                        leaf.patterns().keySet().stream()
                                .map(moving -> leaf.mapPatterns(
                                        (name, pattern) -> name.equals(moving) ? pattern : InputPattern.STILL))))
                .distinct()
                .toList();
        return program
                .parts()
                .filter(Program.Derived.class::isInstance)
                .map(Program.Derived.class::cast)
                .collect(Collectors.toMap(
                        Program.Derived::relation, part -> part, (first, _) -> first, LinkedHashMap::new))
                .values()
                .stream()
                .flatMap(top -> IntStream.range(0, leaves.size())
                        .mapToObj(first ->
                                top.over(IntStream.range(0, top.operands().size())
                                        .mapToObj(place -> leaves.get((first + place) % leaves.size()))
                                        .toList())))
                .flatMap(single -> withOtherNumbers(single, peak, bench));
    }

    /** As it is; and with each number at its top, and turned down from there in proportion to give an input's peak. */
    private static Stream<Program> withOtherNumbers(
            Program.Derived single, double peak, OperatingPointSimulator bench) {
        return Stream.concat(
                Stream.of(single),
                IntStream.range(0, single.numbers().size()).boxed().flatMap(index -> {
                    MetamorphicRelation.Evolved number =
                            single.relation().numbers().get(index);
                    Program top = single.withNumber(index, Breeder.numberAt(number, 1));
                    double position = peak / OperatingPointSimulator.peak(FollowUp.inputOf(top, bench));
                    return position < 1
                            ? Stream.of(top, single.withNumber(index, Breeder.numberAt(number, position)))
                            : Stream.of(top);
                }));
    }

    /** Each part in the place of one above it. */
    static Stream<Program> hoists(Program program) {
        List<Program> parts = program.parts().toList();
        return IntStream.range(0, parts.size())
                .boxed()
                .flatMap(index -> parts.get(index).parts().skip(1).map(lower -> program.replace(index, lower)))
                .filter(Program.Derived.class::isInstance);
    }

    /** With one channel still in every initial test. */
    static Program without(String channel, Program program) {
        return program.mapPatterns((name, pattern) -> name.equals(channel) ? InputPattern.STILL : pattern);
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
     * A way to turn a program's input down, from as it is at 1 to nothing at 0. That is the outermost evolved number
     * that halves the input as it is halved itself, or else the height of the initial tests.
     */
    static DoubleFunction<Program> dimmer(Program program, OperatingPointSimulator bench) {
        double peak = OperatingPointSimulator.peak(FollowUp.inputOf(program, bench));
        List<Program> parts = program.parts().toList();
        for (int index = 0; index < parts.size(); index++) {
            if (!(parts.get(index) instanceof Program.Derived part)) {
                continue;
            }
            for (int number = 0; number < part.numbers().size(); number++) {
                DoubleFunction<Program> dimmer = dimmer(program, index, part, number);
                if (Math.abs(OperatingPointSimulator.peak(FollowUp.inputOf(dimmer.apply(0.5), bench)) / peak - 0.5)
                        < 0.05) {
                    return dimmer;
                }
            }
        }
        return level ->
                program.mapPatterns((_, pattern) -> pattern.withHeight(Numbers.rounded(level * pattern.height(), 3)));
    }

    private static DoubleFunction<Program> dimmer(Program program, int index, Program.Derived part, int place) {
        MetamorphicRelation.Evolved number = part.relation().numbers().get(place);
        return level -> program.replace(
                index,
                part.withNumber(
                        place,
                        Breeder.numberAt(
                                number,
                                Breeder.positionOf(
                                        number, level * part.numbers().get(place)))));
    }
}
