package org.tspec.runner.internal.compare;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tspec.core.result.Verdict;
import org.tspec.runner.compare.Change;
import org.tspec.runner.compare.Change.Kind;
import org.tspec.runner.compare.Change.Place;
import org.tspec.runner.compare.MarginThreshold;
import org.tspec.runner.compare.RunComparison;

/** Pairs the parts of two runs by name, whatever their order, and notes how each pair differs. */
public final class Differences {
    private static final Comparator<Change> WORST_FIRST =
            Comparator.comparing(Change::kind).thenComparingDouble(Differences::mildness);

    private final MarginThreshold threshold;
    private final Set<String> sharedJobNames;
    private final List<Change> changes = new ArrayList<>();
    private int stillNotPassed;
    private int withinThreshold;

    private Differences(MarginThreshold threshold, Set<String> sharedJobNames) {
        this.threshold = threshold;
        this.sharedJobNames = sharedJobNames;
    }

    public static RunComparison between(StoredRun before, StoredRun after, MarginThreshold threshold) {
        Set<String> shared = Stream.of(before, after)
                .flatMap(run -> run.jobs().stream().collect(Collectors.groupingBy(Part::name)).values().stream())
                .filter(namesakes -> namesakes.size() > 1)
                .map(namesakes -> namesakes.getFirst().name())
                .collect(Collectors.toSet());
        var found = new Differences(threshold, shared);
        for (Pair pair : pairs(before.jobs(), after.jobs())) {
            found.compare(List.of(found.jobName(pair.either())), pair.before(), pair.after());
        }
        found.changes.sort(WORST_FIRST);
        return new RunComparison(
                before.side(), after.side(), found.changes, found.stillNotPassed, found.withinThreshold);
    }

    private String jobName(Part job) {
        return sharedJobNames.contains(job.name()) ? job.qualifier() + ":" + job.name() : job.name();
    }

    private record Pair(@Nullable Part before, @Nullable Part after) {
        Part either() {
            return after != null ? after : Objects.requireNonNull(before);
        }
    }

    /** Among parts of one name, those with the same qualifier pair first, and the rest in their order. */
    private static List<Pair> pairs(List<Part> before, List<Part> after) {
        var partners = new HashMap<Integer, Part>();
        var taken = new boolean[before.size()];
        for (Function<Part, List<String>> key : List.<Function<Part, List<String>>>of(
                part -> List.of(part.name(), part.qualifier()), part -> List.of(part.name()))) {
            Map<List<String>, Deque<Integer>> free = IntStream.range(0, before.size())
                    .filter(index -> !taken[index])
                    .boxed()
                    .collect(Collectors.groupingBy(
                            index -> key.apply(before.get(index)), Collectors.toCollection(ArrayDeque::new)));
            for (int index = 0; index < after.size(); index++) {
                Deque<Integer> candidates = free.get(key.apply(after.get(index)));
                if (!partners.containsKey(index) && candidates != null && !candidates.isEmpty()) {
                    taken[candidates.getFirst()] = true;
                    partners.put(index, before.get(candidates.removeFirst()));
                }
            }
        }
        return Stream.concat(
                        IntStream.range(0, after.size())
                                .mapToObj(index -> new Pair(partners.get(index), after.get(index))),
                        IntStream.range(0, before.size())
                                .filter(index -> !taken[index])
                                .mapToObj(index -> new Pair(before.get(index), null)))
                .toList();
    }

    /** {@code path} has the names of the job, the case and the expectation, as far as they apply. */
    private void compare(List<String> path, @Nullable Part before, @Nullable Part after) {
        if (after == null) {
            note(Kind.GONE, path, before, null);
            return;
        }
        if (after.verdict() == Verdict.PASSED && (before == null || before.isToBlame())) {
            note(before == null ? Kind.ADDED : Kind.MENDED, path, before, after);
        } else if (after.isToBlame()) {
            if (before == null || !before.isToBlame() || before.verdict() != after.verdict()) {
                note(after.verdict() == Verdict.FAILED ? Kind.NEWLY_FAILING : Kind.NOT_JUDGED, path, before, after);
            } else {
                stillNotPassed++;
            }
        }
        if (before != null && before.verdict() == after.verdict()) {
            compareMargins(path, before, after);
        }
        if (!after.brokeOff() || !after.findings().isEmpty()) {
            compareFindings(path.getFirst(), before == null ? List.of() : before.findings(), after.findings());
        }
        if (after.verdict() != Verdict.PASSED || (before != null && !before.brokeOff())) {
            compareParts(path, before, after);
        }
    }

    private void compareParts(List<String> path, @Nullable Part before, Part after) {
        for (Pair pair : pairs(before == null ? List.of() : before.parts(), after.parts())) {
            Part part = pair.either();
            if (pair.after() != null || !after.brokeOff()) {
                boolean unreached = pair.before() == null && before != null && before.brokeOff();
                compare(
                        Stream.concat(path.stream(), Stream.of(part.name())).toList(),
                        unreached ? part.unreached() : pair.before(),
                        pair.after());
            }
        }
    }

    private void compareMargins(List<String> path, Part before, Part after) {
        Double from = before.state().robustness();
        Double to = after.state().robustness();
        if (!Objects.equals(before.state().formula(), after.state().formula())) {
            note(Kind.REWRITTEN, path, before, after);
        } else if (from != null && to != null && from.compareTo(to) != 0) {
            if (threshold.isExceededBy(from, to)) {
                note(to < from ? Kind.MARGIN_DOWN : Kind.MARGIN_UP, path, before, after);
            } else {
                withinThreshold++;
            }
        }
    }

    private void compareFindings(String job, List<Part.Finding> before, List<Part.Finding> after) {
        onlyIn(after, before)
                .forEach(finding -> changes.add(
                        new Change(Kind.NEW_FINDING, new Place(job, null, finding.name()), null, finding.state())));
        onlyIn(before, after)
                .forEach(finding -> changes.add(
                        new Change(Kind.LOST_FINDING, new Place(job, null, finding.name()), finding.state(), null)));
    }

    private static Stream<Part.Finding> onlyIn(List<Part.Finding> these, List<Part.Finding> others) {
        Set<String> names = others.stream().map(Part.Finding::name).collect(Collectors.toSet());
        return these.stream().filter(finding -> !names.contains(finding.name()));
    }

    private void note(Kind kind, List<String> path, @Nullable Part before, @Nullable Part after) {
        String job = path.getFirst();
        // The only case of a job has the job's name.
        boolean named = path.size() > 1 && !(":" + job).endsWith(":" + path.get(1));
        changes.add(new Change(
                kind,
                new Place(job, named ? path.get(1) : null, path.size() > 2 ? path.get(2) : null),
                before == null ? null : before.state(),
                after == null ? null : after.state()));
    }

    /** Margins differ in their units, so a move counts by its share of the old margin; all else by the new margin. */
    private static double mildness(Change change) {
        Double from = change.before() == null ? null : change.before().robustness();
        Double to = change.after() == null ? null : change.after().robustness();
        if (to == null) {
            return Double.NEGATIVE_INFINITY;
        }
        if (from == null || (change.kind() != Kind.MARGIN_DOWN && change.kind() != Kind.MARGIN_UP)) {
            return to;
        }
        return Double.isFinite(from) ? -Math.abs((to - from) / from) : Double.NEGATIVE_INFINITY;
    }
}
