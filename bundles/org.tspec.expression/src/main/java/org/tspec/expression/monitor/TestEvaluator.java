package org.tspec.expression.monitor;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tspec.core.job.TraceStore;
import org.tspec.core.result.CaseResult;
import org.tspec.core.result.ExpectationResult;
import org.tspec.core.result.Verdict;
import org.tspec.core.trace.SampledLog;
import org.tspec.core.trace.Times;
import org.tspec.core.trace.Trace;
import org.tspec.expression.Equation;
import org.tspec.expression.Evaluator;
import org.tspec.expression.Expr;
import org.tspec.expression.Measurement;

/** Judges whole runs, explains what did not pass, and saves the traces. */
public final class TestEvaluator {
    /** Which traces of a run are saved. What did not pass always has its own. */
    public enum Retention {
        /** The run's trace, and the band of each baseline. */
        TRACE_AND_BANDS,
        TRACE,
        NOTHING_THAT_PASSED
    }

    private TestEvaluator() {}

    /** The result of a run that reached its end. {@code trace} has its inputs and outputs. */
    public static CaseResult completed(String name, Trace trace, List<Requirement> requirements, TraceStore store) {
        return completed(name, trace, trace, List.of(), requirements, store, Retention.TRACE_AND_BANDS);
    }

    /**
     * As above, for requirements that may read other systems too.
     *
     * @param all the trace with the signals of those systems
     * @param derived further signals to save with the trace
     */
    public static CaseResult completed(
            String name,
            Trace trace,
            Trace all,
            List<Equation> derived,
            List<Requirement> requirements,
            TraceStore store,
            Retention retention) {
        List<ExpectationResult> judged = requirements.stream()
                .map(requirement -> judgeWithUnit(requirement, all, null))
                .toList();
        // A model that yields NaN or an infinity is broken, whether or not a requirement looks at that output.
        String undefined = null;
        for (String signal : trace.names().reversed()) {
            double[] values = trace.column(signal);
            OptionalInt row = VerdictValidityCheck.firstNonFinite(values);
            if (row.isPresent()) {
                undefined = "the output " + signal
                        + (Double.isNaN(values[row.getAsInt()]) ? " is NaN at " : " is infinite at ")
                        + Times.format(trace.grid().nanosAt(row.getAsInt()));
            }
        }
        Verdict verdict = undefined != null
                ? Verdict.FAILED
                : Verdict.worst(judged.stream().map(ExpectationResult::verdict));
        return new Judged(name, verdict, undefined, requirements, judged, _ -> false)
                .saved(trace, all, derived, store, retention);
    }

    /** The result of a log. What depends on a gap is untested, and so is what passes on samples that miss a spike. */
    public static CaseResult recorded(
            String name,
            SampledLog log,
            List<Equation> derived,
            List<Requirement> requirements,
            TraceStore store,
            Retention retention) {
        Trace trace = log.trace();
        var judged = new ArrayList<ExpectationResult>();
        for (Requirement requirement : requirements) {
            ExpectationResult result = judgeWithUnit(requirement, trace, firstGap(requirement, trace));
            Optional<String> doubt = signalsOf(requirement)
                    .map(log.doubts()::get)
                    .filter(Objects::nonNull)
                    .findFirst();
            judged.add(
                    result.verdict() == Verdict.PASSED && doubt.isPresent()
                            ? requirement.unjudged(Verdict.UNTESTED, doubt.get())
                            : result);
        }
        Verdict verdict = Verdict.worst(judged.stream().map(ExpectationResult::verdict));
        return new Judged(
                        name, verdict, null, requirements, judged, requirement -> firstGap(requirement, trace) != null)
                .saved(trace, trace, derived, store, retention);
    }

    private static Stream<String> signalsOf(Requirement requirement) {
        return requirement.formula().parts(Expr.Signal.class).stream()
                .map(Expr.Signal::name)
                .distinct();
    }

    /** A sentence on the first gap in a signal that a requirement reads; null if they have none. */
    private static @Nullable String firstGap(Requirement requirement, Trace log) {
        int rows = log.grid().rows();
        for (String signal : signalsOf(requirement).toList()) {
            double[] values = log.column(signal);
            int first = IntStream.range(0, rows)
                    .filter(row -> Double.isNaN(values[row]))
                    .findFirst()
                    .orElse(rows);
            if (first < rows) {
                int end = IntStream.range(first, rows)
                        .filter(row -> !Double.isNaN(values[row]))
                        .findFirst()
                        .orElse(rows);
                return "the log has no " + signal + " from "
                        + Times.format(log.grid().nanosAt(first)) + " to "
                        + Times.format(log.grid().nanosAt(end - 1))
                        + "; if it is logged only when it changes, or this gap is harmless, raise the option longestGap";
            }
        }
        return null;
    }

    /**
     * A run whose traces are not saved yet.
     *
     * @param judged one for each requirement
     * @param readsGap whether a NaN that a requirement reads is a gap
     */
    private record Judged(
            String name,
            Verdict verdict,
            @Nullable String message,
            List<Requirement> requirements,
            List<ExpectationResult> judged,
            Predicate<Requirement> readsGap) {
        CaseResult saved(Trace trace, Trace all, List<Equation> derived, TraceStore store, Retention retention) {
            String path = retention == Retention.NOTHING_THAT_PASSED && verdict == Verdict.PASSED
                    ? null
                    : store.save(name, Equation.addTo(trace, derived));
            var results = new ArrayList<ExpectationResult>();
            for (Requirement requirement : requirements) {
                ExpectationResult result = judged.get(results.size());
                boolean plotted = result.verdict() != Verdict.PASSED
                        || (retention == Retention.TRACE_AND_BANDS
                                && !requirement
                                        .formula()
                                        .parts(Expr.Matches.class)
                                        .isEmpty());
                String file = name + ".expect" + (results.size() + 1);
                results.add(
                        plotted
                                ? explained(
                                        requirement,
                                        result,
                                        all,
                                        readsGap.test(requirement),
                                        own -> store.save(file, own))
                                : result);
            }
            return new CaseResult(name, verdict, message, path, results);
        }
    }

    private static ExpectationResult judgeWithUnit(Requirement requirement, Trace trace, @Nullable String gap) {
        Evaluator evaluator = Evaluator.over(trace);
        ExpectationResult result = Monitor.judge(requirement, trace, evaluator, gap);
        return result.withUnitAndFigures(
                Optional.ofNullable(result.robustness())
                        .flatMap(margin -> MarginUnit.of(requirement, trace, margin))
                        .orElse(null),
                gap == null ? figures(requirement, evaluator) : List.of());
    }

    /** Those that the spec spells, and the run shows. */
    private static List<ExpectationResult.Figure> figures(Requirement requirement, Evaluator evaluator) {
        var figures = new LinkedHashSet<ExpectationResult.Figure>();
        for (Expr.Measure measure : requirement.formula().parts(Expr.Measure.class)) {
            Measurement measured = evaluator.measure(measure);
            String unit = requirement.source().quantity(measure).unit();
            requirement
                    .source()
                    .spelling(measure)
                    .filter(_ -> measured.evident())
                    .ifPresent(name -> figures.add(new ExpectationResult.Figure(
                            name, measured.value(), unit.isEmpty() ? null : unit, measured.doubt())));
        }
        return List.copyOf(figures);
    }

    private static ExpectationResult explained(
            Requirement requirement,
            ExpectationResult result,
            Trace trace,
            boolean gaps,
            Function<Trace, String> save) {
        Expr formula = requirement.formula();
        Evaluator evaluator = Evaluator.over(trace);
        var margins = new RobustnessTrace(formula, trace);
        boolean violated = result.verdict() == Verdict.FAILED
                && (gaps
                        || new VerdictValidityCheck(evaluator, formula)
                                .firstUndefinedRow()
                                .isEmpty());
        boolean unmeasured = result.verdict() == Verdict.UNTESTED
                && formula.parts(Expr.Measure.class).stream()
                        .anyMatch(measure -> !evaluator.measure(measure).evident());
        Map<String, double[]> columns = margins.columns();
        return new ExpectationResult(
                result.name(),
                result.formula(),
                result.verdict(),
                unmeasured ? null : result.robustness(),
                unmeasured ? null : result.unit(),
                result.violationTime(),
                result.violationEnd(),
                violated
                        ? result.message()
                                + margins.shiftHint().map(hint -> "; " + hint).orElse("")
                        : result.message(),
                result.line(),
                violated ? new ViolationExplainer(requirement, evaluator).cause() : null,
                columns.isEmpty() ? null : save.apply(new Trace(trace.grid(), columns)),
                result.figures());
    }

    /** The result of a run that did not reach its end. */
    public static CaseResult aborted(
            String name, String message, Trace inputs, List<Requirement> requirements, TraceStore store) {
        List<ExpectationResult> results = requirements.stream()
                .map(requirement -> requirement.unjudged(Verdict.ERROR, "the simulation was not completed"))
                .toList();
        return new CaseResult(name, Verdict.ERROR, message, store.save(name, inputs), results);
    }
}
