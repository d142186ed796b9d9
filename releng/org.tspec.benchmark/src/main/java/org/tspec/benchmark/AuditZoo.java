package org.tspec.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.tspec.audit.AuditDetails;
import org.tspec.audit.SymptomSeverity;
import org.tspec.core.result.JobResult;
import org.tspec.core.result.Verdict;
import org.tspec.core.spec.SpecPrinter;
import org.tspec.execution.RunRequest;
import org.tspec.runner.Run;

/** Audits every loop of the zoo, healthy and with each of its bugs, and holds the symptoms against the labels. */
final class AuditZoo {
    private final BenchmarkContext setup;

    /**
     * One audit.
     *
     * @param label the symptom that the bug's author expects; empty for the healthy loop
     * @param defects those that were reported, in their order
     */
    private record Trial(
            String plant,
            int bug,
            String label,
            Verdict verdict,
            List<String> defects,
            long simulations,
            double seconds) {
        boolean isFound() {
            return !label.isEmpty() && !defects.isEmpty();
        }

        boolean isRight() {
            return label.isEmpty()
                    ? verdict == Verdict.PASSED
                    : !defects.isEmpty() && defects.getFirst().equals(label);
        }
    }

    private AuditZoo(BenchmarkContext setup) {
        this.setup = setup;
    }

    /** A table for each group, and a line for each audit that is not right. The FMUs must have been built. */
    static void measure(BenchmarkContext setup, Consumer<String> out) throws IOException {
        for (String group : setup.effort() == Effort.FULL
                ? List.of("development", "validation", "held-out")
                : List.of("development")) {
            List<Trial> trials = new AuditZoo(setup).audit(setup.root().resolve("fmus/zoo/" + group));
            out.accept(
                    "| " + group
                            + " | Healthy | Bugs | Found | Right symptom first | One defect only | Most simulations | Median time, s |");
            out.accept("|---|---|--:|--:|--:|--:|--:|--:|");
            trials.stream()
                    .collect(Collectors.groupingBy(Trial::plant, LinkedHashMap::new, Collectors.toList()))
                    .forEach((plant, own) -> out.accept(row(plant, own)));
            out.accept(row("**all**", trials) + "\n");
            trials.stream()
                    .filter(trial -> !trial.isRight())
                    .forEach(trial -> out.accept(trial.plant() + " " + trial.bug() + ", labelled "
                            + (trial.label().isEmpty() ? "healthy" : trial.label()) + ": "
                            + trial.verdict().label() + " " + trial.defects()));
            out.accept("");
        }
    }

    private static String row(String name, List<Trial> trials) {
        List<Trial> bugs =
                trials.stream().filter(trial -> !trial.label().isEmpty()).toList();
        return String.format(
                Locale.ROOT,
                "| %s | %s | %d | %d | %d | %d | %d | %.1f |",
                name,
                Verdict.tally(
                        trials.stream().filter(trial -> trial.label().isEmpty()).map(Trial::verdict)),
                bugs.size(),
                bugs.stream().filter(Trial::isFound).count(),
                bugs.stream().filter(Trial::isRight).count(),
                bugs.stream().filter(trial -> trial.defects().size() == 1).count(),
                trials.stream().mapToLong(Trial::simulations).max().orElseThrow(),
                trials.stream()
                        .mapToDouble(Trial::seconds)
                        .sorted()
                        .skip(trials.size() / 2)
                        .findFirst()
                        .orElseThrow());
    }

    private List<Trial> audit(Path group) throws IOException {
        // Each line has a plant, the number of a bug, its symptom and a description.
        List<String[]> labels = Files.readAllLines(group.resolve("bugs.csv")).stream()
                .skip(1)
                .map(line -> line.split(",", 4))
                .toList();
        var trials = new ArrayList<Trial>();
        for (String[] label : setup.effort() == Effort.FULL ? labels : labels.subList(0, 1)) {
            if (trials.stream().noneMatch(trial -> trial.plant().equals(label[0]))) {
                trials.add(audit(group, label[0], 0, ""));
            }
            trials.add(audit(group, label[0], Integer.parseInt(label[1]), label[2]));
        }
        return trials;
    }

    private Trial audit(Path group, String plant, int bug, String label) throws IOException {
        String file = plant.replaceAll("(?<=.)(?=\\p{Upper})", "_").toLowerCase(Locale.ROOT) + ".tspec";
        Path spec = Files.writeString(
                setup.scratch().resolve(file),
                Files.readString(group.resolve(file))
                        .replace(
                                '"' + plant + ".fmu\"",
                                SpecPrinter.string(setup.fmu(plant).toString())));
        var request = RunRequest.local(
                List.of(spec),
                List.of(),
                setup.scratch().resolve("out"),
                Runtime.getRuntime().availableProcessors(),
                1,
                Map.of("bug", String.valueOf(bug)),
                setup.scratch());
        JobResult job = new Run(request, System.err::println, System::nanoTime)
                .execute()
                .orElseThrow()
                .jobs()
                .getFirst();
        List<String> defects = job.findings().details() instanceof AuditDetails details
                ? details.symptoms().stream()
                        .filter(found -> found.severity() == SymptomSeverity.DEFECT)
                        .map(AuditDetails.Finding::symptom)
                        .toList()
                : List.of();
        return new Trial(
                plant,
                bug,
                label,
                job.findings().verdict(),
                defects,
                job.findings().simulations(),
                job.elapsed().toMillis() / 1000.0);
    }
}
