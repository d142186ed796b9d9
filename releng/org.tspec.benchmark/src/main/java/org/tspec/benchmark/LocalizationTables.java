package org.tspec.benchmark;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import org.tspec.benchmark.SeededFault.Kind;

/** The scores as Markdown: by kind of fault and part, by loop, and a line for each miss. */
final class LocalizationTables {
    private static final String COLUMNS = " | Faults | Right FMU first | A random FMU | Always the controller"
            + " | Right element, top-1 / top-3 | A random element | Median time, s | Median simulations |\n|---|"
            + "--:|".repeat(8);

    private final List<LocalizationScore> scores;
    private final List<String> lines = new ArrayList<>();

    private LocalizationTables(List<LocalizationScore> scores) {
        this.scores = scores;
    }

    static String of(List<LocalizationScore> scores) {
        return new LocalizationTables(scores).text();
    }

    private String text() {
        lines.add("\n| Fault" + COLUMNS);
        for (Kind kind : Kind.values()) {
            row("**" + kind.label() + "**", fault -> fault.kind() == kind);
            for (String part : ZooLoop.PARTS) {
                row(
                        kind.label() + (kind == Kind.CONNECTION ? " from " : " of ") + "`" + part + "`",
                        fault -> fault.kind() == kind && fault.fmu().equals(part));
            }
        }
        row("**code and parameter**", fault -> fault.kind() != Kind.CONNECTION);
        row("**parameter and connection**", fault -> fault.kind() != Kind.CODE);
        row("**all**", _ -> true);
        lines.add("\n| Loop" + COLUMNS);
        scores.stream()
                .map(score -> score.fault().loop())
                .distinct()
                .forEach(loop -> row(loop, fault -> fault.loop().equals(loop)));
        lines.add("");
        scores.stream().filter(score -> !score.isRight()).forEach(score -> lines.add(score.sentence()));
        return String.join("\n", lines);
    }

    private void row(String name, Predicate<SeededFault> chosen) {
        List<LocalizationScore> some =
                scores.stream().filter(score -> chosen.test(score.fault())).toList();
        if (some.isEmpty()) {
            return;
        }
        List<LocalizationScore> ranked =
                some.stream().filter(LocalizationScore::hasElement).toList();
        lines.add(String.format(
                Locale.ROOT,
                "| %s | %d | %s | %s | %s | %s | %s | %.1f | %.0f |",
                name,
                some.size(),
                percent(some, score -> score.fmuRank() == 1 ? 1 : 0),
                percent(some, _ -> 1.0 / ZooLoop.PARTS.size()),
                percent(some, score -> score.fault().fmu().equals(ZooLoop.CONTROLLER) ? 1 : 0),
                topOneAndThree(ranked, top -> score -> score.elementRank() <= top ? 1 : 0),
                topOneAndThree(ranked, top -> score -> (double) top / score.elements()),
                median(some, LocalizationScore::seconds),
                median(some, LocalizationScore::simulations)));
    }

    private static String topOneAndThree(
            List<LocalizationScore> some, IntFunction<ToDoubleFunction<LocalizationScore>> hitAmong) {
        return some.isEmpty() ? "" : percent(some, hitAmong.apply(1)) + " / " + percent(some, hitAmong.apply(3));
    }

    private static String percent(List<LocalizationScore> some, ToDoubleFunction<LocalizationScore> hit) {
        return Math.round(100 * some.stream().mapToDouble(hit).average().orElseThrow()) + " %";
    }

    private static double median(List<LocalizationScore> some, ToDoubleFunction<LocalizationScore> value) {
        return some.stream().mapToDouble(value).sorted().toArray()[some.size() / 2];
    }
}
