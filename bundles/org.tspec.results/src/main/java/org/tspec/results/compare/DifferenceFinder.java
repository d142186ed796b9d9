package org.tspec.results.compare;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tspec.core.result.JobDefinition;
import org.tspec.core.result.ResultItem;
import org.tspec.core.result.Verdict;
import org.tspec.results.compare.RunDifference.Kind;
import org.tspec.results.compare.RunDifference.Place;
import org.tspec.results.compare.RunDifference.State;

/** Pairs the parts of two runs by name, whatever their order, and notes how each pair differs. */
final class DifferenceFinder {
    private static final Comparator<RunDifference> WORST_FIRST =
            Comparator.comparing(RunDifference::kind).thenComparingDouble(DifferenceFinder::mildness);

    private final MarginThreshold threshold;
    private final List<RunDifference> changes = new ArrayList<>();
    private int stillNotPassed;
    private int withinThreshold;

    DifferenceFinder(MarginThreshold threshold) {
        this.threshold = threshold;
    }

    /** Each of the overrides is a flag, as in "--set load=35". */
    void compareRuns(
            List<ComparedJob> before, List<ComparedJob> after, List<String> oldOverrides, List<String> newOverrides) {
        Set<String> shared = Stream.of(before, after)
                .flatMap(jobs -> jobs.stream()
                        .collect(Collectors.groupingBy(job -> job.root().name(), Collectors.counting()))
                        .entrySet()
                        .stream())
                .filter(uses -> uses.getValue() > 1)
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
        Optional<RunDifference> overrides = DefinitionComparator.conditionChange("", oldOverrides, newOverrides);
        overrides.ifPresent(changes::add);
        for (PartPair<ComparedJob> pair : PartPair.match(before, after, ComparedJob::root)) {
            ResultPart job = pair.either().root();
            String name = shared.contains(job.name()) ? job.qualifier() + ":" + job.name() : job.name();
            compareJobs(name, pair.before(), pair.after(), overrides.isEmpty());
        }
    }

    /** The worst first. */
    List<RunDifference> changes() {
        return changes.stream().sorted(WORST_FIRST).toList();
    }

    int stillNotPassed() {
        return stillNotPassed;
    }

    int withinThreshold() {
        return withinThreshold;
    }

    /**
     * What holds for all parts of a job.
     *
     * @param sameConditions whether the job ran as before, so that a new pass is a fix
     * @param firstRelease whether the old run is of TSpec 0.1, which passed a case that cannot fail
     */
    private record Scope(boolean sameConditions, boolean firstRelease) {}

    private void compareJobs(
            String job, @Nullable ComparedJob before, @Nullable ComparedJob after, boolean sameOverrides) {
        if (after == null) {
            note(Kind.GONE, List.of(job), before == null ? null : before.root(), null);
            return;
        }
        JobDefinition was = before == null ? null : before.definition();
        JobDefinition now = after.definition();
        boolean judged = before != null && before.root().verdict() != Verdict.COMPLETED;
        Optional<RunDifference> conditions = judged && was != null && now != null
                ? DefinitionComparator.conditionChange(job, was.conditions(), now.conditions())
                : Optional.empty();
        List<RunDifference> expectations = was != null && now != null
                ? DefinitionComparator.expectationChanges(job, was.expectations(), now.expectations())
                : List.of();
        conditions.ifPresent(changes::add);

        int first = changes.size();
        var scope = new Scope(sameOverrides && conditions.isEmpty(), was == null);
        compare(List.of(job), before == null ? null : before.root(), after.root(), scope);
        addUnlisted(expectations, changes.subList(first, changes.size()));

        if (!after.root().isInterrupted() || !after.findings().isEmpty()) {
            compareFindings(job, before == null ? List.of() : before.findings(), after.findings());
        }
        if (before != null && after.crashes() > before.crashes()) {
            changes.add(
                    new RunDifference(Kind.NEW_CRASHES, new Place(job, null, null), crashes(before), crashes(after)));
        }
    }

    private static State crashes(ComparedJob job) {
        return State.of(job.crashes() + (job.crashes() == 1 ? " crash" : " crashes"));
    }

    /** A crash hides the expectations of its case, so only the definitions show that one was removed or rewritten. */
    private static void addUnlisted(List<RunDifference> expectations, List<RunDifference> ofJob) {
        if (expectations.isEmpty()) {
            return;
        }
        Set<String> changed = expectations.stream().map(DifferenceFinder::item).collect(Collectors.toSet());
        ofJob.removeIf(change ->
                change.kind() == Kind.FIXED && (change.place().item() == null || changed.contains(item(change))));
        Set<String> listed = ofJob.stream()
                .filter(RunDifference::isRegression)
                .map(DifferenceFinder::item)
                .collect(Collectors.toSet());
        expectations.stream().filter(change -> !listed.contains(item(change))).forEach(ofJob::add);
    }

    private static String item(RunDifference change) {
        return DefinitionComparator.withoutSpaces(
                Objects.requireNonNullElse(change.place().item(), ""));
    }

    /** {@code path} has the names of the job, the case and the expectation, as far as they apply. */
    private void compare(List<String> path, @Nullable ResultPart before, @Nullable ResultPart after, Scope scope) {
        if (after == null) {
            note(Kind.GONE, path, before, null);
            return;
        }
        Kind kind = verdictChange(before, after, scope);
        boolean rewritten = before != null && DefinitionComparator.isRewritten(before.state(), after.state());
        if (rewritten && kind != Kind.NEWLY_FAILING && kind != Kind.NOT_JUDGED) {
            note(Kind.REWRITTEN, path, before, after);
        } else if (kind != null) {
            note(kind, path, before, after);
        } else if (before != null && before.verdict() == after.verdict()) {
            stillNotPassed += after.hasOwnProblem() ? 1 : 0;
            compareMargins(path, before, after);
        }
        if (after.verdict().isProblem() || (before != null && !before.isInterrupted())) {
            compareParts(path, before, after, scope);
        }
    }

    /** Null if the verdict is the same, or the parts explain it. */
    private static @Nullable Kind verdictChange(@Nullable ResultPart before, ResultPart after, Scope scope) {
        if (after.hasOwnProblem()) {
            if (before != null && before.hasOwnProblem() && before.verdict() == after.verdict()) {
                return null;
            }
            return after.verdict() == Verdict.FAILED ? Kind.NEWLY_FAILING : Kind.NOT_JUDGED;
        }
        if (after.verdict().isProblem()) {
            return null;
        }
        if (before == null) {
            return Kind.ADDED;
        }
        if (after.selfJudged()
                && after.verdict() == Verdict.COMPLETED
                && after.parts().isEmpty()) {
            boolean same = before.verdict() == Verdict.COMPLETED
                    || (before.verdict() == Verdict.PASSED && scope.firstRelease());
            return same ? null : Kind.NOT_JUDGED;
        }
        if (!before.hasOwnProblem()) {
            return null;
        }
        return scope.sameConditions() ? Kind.FIXED : Kind.OTHER_CONDITIONS;
    }

    private void compareParts(List<String> path, @Nullable ResultPart before, ResultPart after, Scope scope) {
        for (PartPair<ResultPart> pair :
                PartPair.match(before == null ? List.of() : before.parts(), after.parts(), part -> part)) {
            ResultPart part = pair.either();
            if (pair.after() != null || !after.isInterrupted()) {
                boolean unreached = pair.before() == null && before != null && before.isInterrupted();
                compare(
                        Stream.concat(path.stream(), Stream.of(part.name())).toList(),
                        unreached ? part.unreached() : pair.before(),
                        pair.after(),
                        scope);
            }
        }
    }

    private void compareMargins(List<String> path, ResultPart before, ResultPart after) {
        Double from = before.state().robustness();
        Double to = after.state().robustness();
        if (from != null && to != null && from.compareTo(to) != 0) {
            if (threshold.isExceededBy(from, to)) {
                note(to < from ? Kind.MARGIN_DOWN : Kind.MARGIN_UP, path, before, after);
            } else {
                withinThreshold++;
            }
        }
    }

    private void compareFindings(String job, List<? extends ResultItem> before, List<? extends ResultItem> after) {
        onlyIn(after, before)
                .forEach(finding -> changes.add(new RunDifference(
                        Kind.NEW_FINDING, new Place(job, null, finding.name()), null, state(finding))));
        onlyIn(before, after)
                .forEach(finding -> changes.add(new RunDifference(
                        Kind.LOST_FINDING, new Place(job, null, finding.name()), state(finding), null)));
    }

    private static Stream<? extends ResultItem> onlyIn(
            List<? extends ResultItem> these, List<? extends ResultItem> others) {
        Set<String> names = others.stream().map(ResultItem::name).collect(Collectors.toSet());
        return these.stream().filter(finding -> !names.contains(finding.name()));
    }

    private static State state(ResultItem finding) {
        Double start = finding.violation().map(ResultItem.Violation::start).orElse(null);
        return new State(null, null, null, start, null, finding.message(), null);
    }

    private void note(Kind kind, List<String> path, @Nullable ResultPart before, @Nullable ResultPart after) {
        String job = path.getFirst();
        // The only case of a job has the job's name.
        boolean named = path.size() > 1 && !(":" + job).endsWith(":" + path.get(1));
        changes.add(new RunDifference(
                kind,
                new Place(job, named ? path.get(1) : null, path.size() > 2 ? path.get(2) : null),
                before == null ? null : before.state(),
                after == null ? null : after.state()));
    }

    /** Margins differ in their units, so a move counts by its share of the old margin; all else by the new margin. */
    private static double mildness(RunDifference change) {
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
