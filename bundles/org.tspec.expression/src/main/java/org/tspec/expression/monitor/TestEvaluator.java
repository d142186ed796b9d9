package org.tspec.expression.monitor;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import org.tspec.core.job.TraceStore;
import org.tspec.core.result.CaseResult;
import org.tspec.core.result.ExpectationResult;
import org.tspec.core.result.Verdict;
import org.tspec.core.trace.Times;
import org.tspec.core.trace.Trace;
import org.tspec.expression.Equation;
import org.tspec.expression.Evaluator;
import org.tspec.expression.Expr;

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
                .map(requirement -> judgeWithUnit(requirement, all))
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
        String path = retention == Retention.NOTHING_THAT_PASSED && verdict == Verdict.PASSED
                ? null
                : store.save(name, Equation.addTo(trace, derived));
        var results = new ArrayList<ExpectationResult>();
        for (Requirement requirement : requirements) {
            ExpectationResult result = judged.get(results.size());
            boolean plotted = result.verdict() != Verdict.PASSED
                    || (retention == Retention.TRACE_AND_BANDS
                            && !requirement.formula().parts(Expr.Matches.class).isEmpty());
            String file = name + ".expect" + (results.size() + 1);
            results.add(plotted ? explained(requirement, result, all, own -> store.save(file, own)) : result);
        }
        return new CaseResult(name, verdict, undefined, path, results);
    }

    private static ExpectationResult judgeWithUnit(Requirement requirement, Trace trace) {
        ExpectationResult result = Monitor.judge(requirement, trace);
        return result.withUnit(Optional.ofNullable(result.robustness())
                .flatMap(margin -> MarginUnit.of(requirement, trace, margin))
                .orElse(null));
    }

    private static ExpectationResult explained(
            Requirement requirement, ExpectationResult result, Trace trace, Function<Trace, String> save) {
        Expr formula = requirement.formula();
        Evaluator evaluator = Evaluator.over(trace);
        var margins = new RobustnessTrace(formula, trace);
        boolean violated = result.verdict() == Verdict.FAILED
                && new VerdictValidityCheck(evaluator, formula)
                        .firstUndefinedRow()
                        .isEmpty();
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
                columns.isEmpty() ? null : save.apply(new Trace(trace.grid(), columns)));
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
