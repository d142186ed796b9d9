package org.tspec.cli.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tspec.core.result.Verdict;
import org.tspec.core.trace.Numbers;
import org.tspec.results.compare.MarginThreshold;
import org.tspec.results.compare.RunComparison;
import org.tspec.results.compare.RunDifference;
import org.tspec.results.compare.RunDifference.Kind;

/** Prints a section for each kind of change, and a tally. */
final class ComparisonPrinter {
    private static final int MOST_SUBJECTS = 10;

    /** Of one expectation, so that a large sweep does not crowd out the others. */
    private static final int MOST_CASES = 3;

    private static final int LONGEST_MESSAGE = 200;
    private static final int EXACT_DIGITS = 17;

    private final Terminal terminal;
    private final boolean all;

    ComparisonPrinter(Terminal terminal, boolean all) {
        this.terminal = terminal;
        this.all = all;
    }

    void print(RunComparison comparison, MarginThreshold threshold) {
        var tally = new ArrayList<String>();
        for (Kind kind : Kind.values()) {
            List<RunDifference> changes = comparison.changes().stream()
                    .filter(change -> change.kind() == kind)
                    .toList();
            if (!changes.isEmpty()) {
                print(
                        changes.stream().anyMatch(RunDifference::isRegression)
                                ? kind.label().toUpperCase(Locale.ROOT)
                                : kind.label());
                printSection(changes);
                print("");
                tally.add(kind.label() + ": " + changes.size());
            }
        }
        print(tally.isEmpty() ? "No change to list." : "Changes: " + String.join(", ", tally) + ".");
        if (comparison.withinThreshold() > 0) {
            print("Margins that moved by " + threshold + " or less: " + comparison.withinThreshold() + ".");
        }
        if (comparison.stillNotPassed() > 0) {
            print("Not passed, as before: " + comparison.stillNotPassed() + ".");
        }
        print("The whole run: " + comparison.before().verdict().label() + " -> "
                + comparison.after().verdict().label() + ".");
        if (comparison.count(Kind.FIXED) > 0
                && !(comparison.before().hasDefinitions() && comparison.after().hasDefinitions())) {
            print("Results of TSpec 0.1 record no constants and no inputs, so check that no test was made easier.");
        }
        if (comparison.before().seed() != comparison.after().seed()) {
            print("The seeds differ (" + comparison.before().seed() + " and "
                    + comparison.after().seed() + "), so whatever is random may differ by chance.");
        }
    }

    private void printSection(List<RunDifference> changes) {
        if (all) {
            changes.forEach(this::printChange);
            return;
        }
        Collection<List<RunDifference>> subjects = changes.stream()
                .collect(Collectors.groupingBy(
                        change -> Arrays.asList(
                                change.place().job(), change.place().item()),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values();
        List<RunDifference> shown = subjects.stream()
                .limit(MOST_SUBJECTS)
                .flatMap(cases -> cases.stream().limit(MOST_CASES))
                .toList();
        shown.forEach(this::printChange);
        if (shown.size() < changes.size()) {
            print("  and " + (changes.size() - shown.size()) + " more; --all lists them");
        }
    }

    private void printChange(RunDifference change) {
        RunDifference.Place place = change.place();
        RunDifference.State before = change.before();
        RunDifference.State after = change.after();
        String name = Stream.of(place.job(), place.testCase(), place.item() == null ? null : '"' + place.item() + '"')
                .filter(Objects::nonNull)
                .collect(Collectors.joining(" "));
        name = name.isEmpty() ? "the whole run" : name;
        String transition = transition(before, after);
        print("  " + name + (transition.isEmpty() ? "" : ": " + transition));
        if (before != null && after != null) {
            boolean defined = before.definition() != null && after.definition() != null;
            printIfChanged(
                    defined ? before.definition() : before.formula(), defined ? after.definition() : after.formula());
        }
        if (after != null && after.message() != null && change.kind().compareTo(Kind.NEW_FINDING) <= 0) {
            String first = after.message().lines().findFirst().orElse("");
            print("      " + (first.length() > LONGEST_MESSAGE ? first.substring(0, LONGEST_MESSAGE) + "..." : first));
        }
    }

    private void printIfChanged(@Nullable String was, @Nullable String now) {
        if (was != null && now != null && !was.equals(now)) {
            print("      was: " + (was.isEmpty() ? "(none)" : was));
            print("      now: " + (now.isEmpty() ? "(none)" : now));
        }
    }

    private static String transition(RunDifference.@Nullable State before, RunDifference.@Nullable State after) {
        if (before == null || after == null) {
            RunDifference.State only = before == null ? Objects.requireNonNull(after) : before;
            return only.verdict() == null ? "" : (before == null ? "new, " : "was ") + describe(only, 4);
        }
        if (before.verdict() == null) {
            return "";
        }
        int digits = digitsToTellApart(before.robustness(), after.robustness());
        return describe(before, digits) + " -> " + describe(after, digits);
    }

    private static int digitsToTellApart(@Nullable Double one, @Nullable Double other) {
        int digits = 4;
        while (one != null
                && other != null
                && one.compareTo(other) != 0
                && digits < EXACT_DIGITS
                && Numbers.rounded(one, digits) == Numbers.rounded(other, digits)) {
            digits++;
        }
        return digits;
    }

    private static String describe(RunDifference.State state, int digits) {
        Verdict verdict = Objects.requireNonNull(state.verdict());
        Double margin = state.robustness();
        if (margin == null || (verdict == Verdict.UNTESTED && margin.isInfinite())) {
            return verdict.label();
        }
        return verdict.label() + " (" + Numbers.exact(Numbers.rounded(margin, digits))
                + (state.unit() == null ? "" : " " + state.unit()) + ")";
    }

    /** A name with a line break in it must not pass for a line of the comparison. */
    private void print(String line) {
        terminal.println(line.replaceAll("\\R\\s*", " "));
    }
}
