package org.tspec.results.internal;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tspec.core.result.CaseResults;
import org.tspec.core.result.ExpectationResult;
import org.tspec.core.result.JobDetails;
import org.tspec.core.result.RunResult;
import org.tspec.core.result.Verdict;

/** Which jobs judged each requirement, and how. A requirement is known by its name. */
final class RequirementMatrix {
    private RequirementMatrix() {}

    /** One requirement. Without a cell, it is declared and no job of the run expects it. */
    record Row(String name, List<Cell> cells) {}

    /**
     * One requirement in one job.
     *
     * @param job its index in the run
     * @param robustness the least of its cases
     * @param unit that of the robustness, if it is known
     */
    record Cell(
            int job,
            Verdict verdict,
            @Nullable Double robustness,
            @Nullable String unit,
            int cases,
            int passed) {}

    static List<Row> of(RunResult run) {
        var cells = new LinkedHashMap<String, List<Cell>>();
        for (int index = 0; index < run.jobs().size(); index++) {
            int job = index;
            JobDetails details = run.jobs().get(job).findings().details();
            // Where only a share of the samples must pass, some may fail in a job that passes.
            Verdict cap = details instanceof CaseResults && details.isOneTest()
                    ? run.jobs().get(job).findings().verdict()
                    : Verdict.ERROR;
            details.asCases().stream()
                    .flatMap(result -> result.expectations().stream())
                    .filter(expectation -> !expectation.name().equals(expectation.formula()))
                    .collect(Collectors.groupingBy(ExpectationResult::name, LinkedHashMap::new, Collectors.toList()))
                    .forEach((name, results) ->
                            cells.computeIfAbsent(name, _ -> new ArrayList<>()).add(cell(job, results, cap)));
            List<String> declared = details.requirements();
            if (declared != null) {
                declared.forEach(name -> cells.computeIfAbsent(name, _ -> new ArrayList<>()));
            }
        }
        run.provenance().unexpected().forEach(name -> cells.computeIfAbsent(name, _ -> new ArrayList<>()));
        return cells.entrySet().stream()
                .map(entry -> new Row(entry.getKey(), entry.getValue()))
                .toList();
    }

    private static Cell cell(int job, List<ExpectationResult> results, Verdict cap) {
        Optional<ExpectationResult> least = results.stream()
                .filter(result -> result.robustness() != null)
                .min(Comparator.comparingDouble(result -> Objects.requireNonNull(result.robustness())));
        return new Cell(
                job,
                Collections.min(List.of(cap, Verdict.worst(results.stream().map(ExpectationResult::verdict)))),
                least.map(ExpectationResult::robustness).orElse(null),
                least.map(ExpectationResult::unit).orElse(null),
                results.size(),
                (int) results.stream()
                        .filter(result -> result.verdict() == Verdict.PASSED)
                        .count());
    }
}
