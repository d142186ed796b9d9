package org.tspec.results.compare;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tspec.results.compare.RunDifference.Kind;
import org.tspec.results.compare.RunDifference.Place;
import org.tspec.results.compare.RunDifference.State;

/** Compares what two runs demand. Spaces do not count, so that formatting a spec changes nothing. */
final class DefinitionComparator {
    private static final Pattern SPACES = Pattern.compile("\\s+");

    private DefinitionComparator() {}

    static String withoutSpaces(String text) {
        return SPACES.matcher(text).replaceAll("");
    }

    /** Whether an expectation has another formula or, if both runs record them, other constants or tables. */
    static boolean isRewritten(State before, State after) {
        return differ(before.formula(), after.formula()) || differ(before.definition(), after.definition());
    }

    private static boolean differ(@Nullable String before, @Nullable String after) {
        return before != null
                && after != null
                && !before.equals(after)
                && !withoutSpaces(before).equals(withoutSpaces(after));
    }

    /** One change with the conditions that only one of the runs has, if there are any. */
    static Optional<RunDifference> conditionChange(String job, List<String> before, List<String> after) {
        String removed = onlyIn(before, after);
        String added = onlyIn(after, before);
        return removed.isEmpty() && added.isEmpty()
                ? Optional.empty()
                : Optional.of(new RunDifference(
                        Kind.OTHER_CONDITIONS, new Place(job, null, null), State.of(removed), State.of(added)));
    }

    private static String onlyIn(List<String> these, Collection<String> others) {
        Set<String> known =
                others.stream().map(DefinitionComparator::withoutSpaces).collect(Collectors.toSet());
        return these.stream()
                .filter(condition -> !known.contains(withoutSpaces(condition)))
                .collect(Collectors.joining("; "));
    }

    /** The expectations of a job that are gone or rewritten, whether or not a simulation got as far as judging them. */
    static List<RunDifference> expectationChanges(String job, Map<String, String> before, Map<String, String> after) {
        Map<String, String> byName = after.entrySet().stream()
                .collect(
                        Collectors.toMap(entry -> withoutSpaces(entry.getKey()), Map.Entry::getValue, (one, _) -> one));
        return before.entrySet().stream()
                .<RunDifference>mapMulti((old, changes) -> {
                    String now = after.getOrDefault(old.getKey(), byName.get(withoutSpaces(old.getKey())));
                    var place = new Place(job, null, old.getKey());
                    if (now == null) {
                        changes.accept(new RunDifference(Kind.GONE, place, State.of(old.getValue()), null));
                    } else if (differ(old.getValue(), now)) {
                        changes.accept(
                                new RunDifference(Kind.REWRITTEN, place, State.of(old.getValue()), State.of(now)));
                    }
                })
                .toList();
    }
}
