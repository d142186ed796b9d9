package org.tspec.results.compare;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The same thing in the old run and in the new. One of them may lack it. */
record PartPair<T>(@Nullable T before, @Nullable T after) {
    T either() {
        return after != null ? after : Objects.requireNonNull(before);
    }

    /** Pairs by name. Among those of one name, those with the same qualifier pair first, and the rest in order. */
    static <T> List<PartPair<T>> match(List<T> before, List<T> after, Function<T, ResultPart> asPart) {
        var partners = new HashMap<Integer, T>();
        var taken = new boolean[before.size()];
        for (Function<ResultPart, List<String>> key : List.<Function<ResultPart, List<String>>>of(
                part -> List.of(part.name(), part.qualifier()),
                part -> List.of(part.name()),
                // An expectation without a name goes by its formula, which may have been formatted.
                part -> List.of(DefinitionComparator.withoutSpaces(part.name())))) {
            Map<List<String>, Deque<Integer>> free = IntStream.range(0, before.size())
                    .filter(index -> !taken[index])
                    .boxed()
                    .collect(Collectors.groupingBy(
                            index -> key.apply(asPart.apply(before.get(index))),
                            Collectors.toCollection(ArrayDeque::new)));
            for (int index = 0; index < after.size(); index++) {
                Deque<Integer> candidates = free.get(key.apply(asPart.apply(after.get(index))));
                if (!partners.containsKey(index) && candidates != null && !candidates.isEmpty()) {
                    taken[candidates.getFirst()] = true;
                    partners.put(index, before.get(candidates.removeFirst()));
                }
            }
        }
        return Stream.concat(
                        IntStream.range(0, after.size())
                                .mapToObj(index -> new PartPair<T>(partners.get(index), after.get(index))),
                        IntStream.range(0, before.size())
                                .filter(index -> !taken[index])
                                .mapToObj(index -> new PartPair<T>(before.get(index), null)))
                .toList();
    }
}
