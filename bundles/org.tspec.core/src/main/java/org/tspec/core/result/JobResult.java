package org.tspec.core.result;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.SourcePosition;

/**
 * A job and what it found.
 *
 * @param kind the keyword that declared it
 * @param signals null if it has no system
 * @param elapsed wall time, which results.json leaves out, so that it repeats exactly
 */
public record JobResult(
        String name,
        String kind,
        SourcePosition position,
        @Nullable List<SignalDescription> signals,
        JobDefinition definition,
        Findings findings,
        Duration elapsed,
        List<String> tags) {
    /** Of a job without tags. */
    public JobResult(
            String name,
            String kind,
            SourcePosition position,
            @Nullable List<SignalDescription> signals,
            JobDefinition definition,
            Findings findings,
            Duration elapsed) {
        this(name, kind, position, signals, definition, findings, elapsed, List.of());
    }

    /**
     * The cases as a test framework counts them. A search is one case, however many inputs it shows. A job that is
     * worse than all its cases is one more.
     */
    public List<CaseResult> testCases() {
        if (findings.details().isOneTest()) {
            return List.of(findings.asOneCase(name));
        }
        List<CaseResult> cases = findings.cases(name);
        if (findings.verdict().compareTo(Verdict.worst(cases.stream().map(CaseResult::verdict))) <= 0) {
            return cases;
        }
        var more = new ArrayList<>(cases);
        more.add(new CaseResult(name, findings.verdict(), findings.message(), null, List.of()));
        return more;
    }
}
