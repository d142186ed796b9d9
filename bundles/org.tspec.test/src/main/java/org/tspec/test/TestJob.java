package org.tspec.test;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tspec.core.job.JobContext;
import org.tspec.core.job.TraceStore;
import org.tspec.core.result.CaseResult;
import org.tspec.core.result.CaseResults;
import org.tspec.core.result.Findings;
import org.tspec.core.result.PassRate;
import org.tspec.core.result.Verdict;
import org.tspec.core.simulation.SimulatorFactory;
import org.tspec.expression.SequenceAgent;
import org.tspec.expression.monitor.TestEvaluator;

/**
 * A {@code test}: simulations on given inputs, judged against requirements. Cases are made, run and saved a batch at a
 * time, so that only their results add up in memory.
 */
final class TestJob {
    /** Rows times signals in one batch: 16 MB of traces. */
    private static final long BATCH_SAMPLES = 2_000_000;

    /** Enough cases for each worker that few wait for the slowest. */
    private static final int CASES_PER_WORKER = 4;

    /** With more cases, the band of a baseline is saved only where the signal left it. */
    private static final int FEW_CASES = 100;

    private static final String NOTHING_EXPECTED = "no 'expect', so nothing was judged";

    private static final Comparator<CaseResult> WORST_FIRST =
            Comparator.comparing(CaseResult::verdict).reversed().thenComparing(TestJob::margins, Arrays::compare);

    private final TestPlan plan;
    private final int count;
    private final TestCases cases;

    TestJob(TestPlan plan, SimulatorFactory simulators) {
        this.plan = plan;
        count = plan.logs() == null ? plan.cases().size() : plan.logs().cases().size();
        cases = new TestCases(count, simulators);
    }

    /** The least first. An equality that holds has the margin 0 in every case, and leaves the order to the next. */
    private static double[] margins(CaseResult result) {
        return result.expectations().stream()
                .mapToDouble(one -> Objects.requireNonNullElse(one.robustness(), Double.POSITIVE_INFINITY))
                .sorted()
                .toArray();
    }

    Findings run(JobContext context) {
        var caseSimulator = new CaseSimulator();
        LogPlan logs = plan.logs();
        List<CaseResult> inOrder = logs == null
                ? simulate(caseSimulator, context)
                : new LogJudge(logs, retention()).run(plan.traces().thinning(context.traces()), context);
        List<CaseResult> results = inOrder.stream().sorted(WORST_FIRST).toList();
        Verdict verdict = results.getFirst().verdict();
        String message = message(results, caseSimulator);
        PassRate passRate = null;
        SamplingPlan sampling = plan.sampling();
        if (sampling != null && verdict != Verdict.COMPLETED) {
            var analysis = new PassRateAnalysis(sampling, inOrder);
            passRate = analysis.passRate();
            if (verdict != Verdict.PASSED) {
                message = (message == null ? "" : message + "; ") + "to repeat the worst sample alone, add: --only "
                        + plan.name() + ":" + (inOrder.indexOf(results.getFirst()) + 1);
            }
            if (sampling.passRate().isPresent() && verdict != Verdict.ERROR) {
                verdict = analysis.verdict(sampling.passRate().getAsDouble());
                message = analysis.reason(sampling.passRate().getAsDouble()) + (message == null ? "" : "; " + message);
            }
        }
        return new Findings(
                verdict,
                message,
                caseSimulator.simulations(),
                new CaseResults(results, plan.declared().isEmpty() ? null : plan.declared(), passRate));
    }

    private List<CaseResult> simulate(CaseSimulator caseSimulator, JobContext context) {
        context.progress().report(0, count, "simulating");
        var results = new ArrayList<CaseResult>();
        long notPassed = 0;
        while (results.size() < count) {
            for (CaseRun run : caseSimulator.run(batchFrom(results.size(), context.parallelism()))) {
                results.add(judge(run, plan.traces().thinning(context.traces()))
                        .withParameters(run.testCase().parameters()));
                notPassed += results.getLast().verdict().isProblem() ? 1 : 0;
            }
            if (count > 1) {
                context.progress()
                        .report(
                                results.size(),
                                count,
                                results.size() + " of " + count + " cases, " + notPassed + " not passed");
            }
        }
        return results;
    }

    /** About a hundredth of the cases, so that progress shows; a tenth if workers have to change systems in between. */
    private List<TestCase> batchFrom(int first, int cores) {
        var batch = new ArrayList<TestCase>();
        long samples = 0;
        while (first + batch.size() < count) {
            CasePlan planned = plan.cases().get(first + batch.size());
            TestCase next = cases.bind(planned);
            batch.add(next);
            samples += planned.samples();
            int workers = Math.max(cores, next.setup().simulator().width());
            int wanted =
                    Math.max(CASES_PER_WORKER * workers, count / (next.peers().isEmpty() ? 100 : 10));
            if (batch.size() >= wanted || (samples >= BATCH_SAMPLES && batch.size() >= Math.max(2, workers))) {
                break;
            }
        }
        return batch;
    }

    private CaseResult judge(CaseRun run, TraceStore store) {
        TestCase testCase = run.testCase();
        CaseResult result = run.failure() != null
                ? TestEvaluator.aborted(
                        testCase.name(), run.failure().message(), run.trace(), testCase.requirements(), store)
                : TestEvaluator.completed(
                        testCase.name(),
                        run.trace(),
                        run.withPeers(),
                        testCase.derived(),
                        testCase.requirements(),
                        store,
                        retention());
        // That a sequence with waits has finished is its one expectation if it states none, and tests nothing.
        SequenceAgent sequence = testCase.setup().sequence();
        boolean onlyFinished = sequence != null
                && !sequence.states().isEmpty()
                && testCase.requirements().size() == 1;
        if (result.verdict() != (onlyFinished ? Verdict.PASSED : Verdict.COMPLETED)) {
            return result;
        }
        String outputs = OutputSummary.of(testCase.setup().simulator().ports(), run.trace());
        return new CaseResult(
                result.name(),
                Verdict.COMPLETED,
                count == 1 ? NOTHING_EXPECTED + "; " + outputs : outputs,
                result.trace(),
                List.of());
    }

    private TestEvaluator.Retention retention() {
        if (!plan.traces().ofPassedCases()) {
            return TestEvaluator.Retention.NOTHING_THAT_PASSED;
        }
        return count <= FEW_CASES ? TestEvaluator.Retention.TRACE_AND_BANDS : TestEvaluator.Retention.TRACE;
    }

    private @Nullable String message(List<CaseResult> results, CaseSimulator caseSimulator) {
        if (count == 1 && plan.logs() == null) {
            return results.getFirst().message();
        }
        if (results.getFirst().verdict() == Verdict.COMPLETED) {
            return NOTHING_EXPECTED + (count == 1 ? "" : " in " + count + " cases");
        }
        long errors = results.stream()
                .filter(result -> result.verdict() == Verdict.ERROR)
                .count();
        return Stream.concat(
                        Stream.of(errors + " of " + count + " cases could not be completed")
                                .filter(_ -> errors > 0 && count > 1),
                        caseSimulator.caveats().stream())
                .reduce((first, second) -> first + "; " + second)
                .orElse(null);
    }
}
