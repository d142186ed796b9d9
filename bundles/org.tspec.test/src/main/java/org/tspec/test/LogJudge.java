package org.tspec.test;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.job.JobContext;
import org.tspec.core.job.TraceStore;
import org.tspec.core.job.WorkThreads;
import org.tspec.core.result.CaseResult;
import org.tspec.core.result.Findings;
import org.tspec.core.result.Verdict;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.SampledLog;
import org.tspec.expression.monitor.TestEvaluator;

/** Reads and judges logs in parallel. Each thread has one log in memory. */
record LogJudge(LogPlan plan, TestEvaluator.Retention retention) {
    /** The results are in the order of the plan, and so are the traces in the store. */
    List<CaseResult> run(TraceStore store, JobContext context) {
        int count = plan.cases().size();
        context.progress().report(0, count, "reading");
        ExecutorService threads =
                Executors.newFixedThreadPool(Math.min(count, context.parallelism()), WorkThreads.factory());
        try {
            var pending = new ArrayList<Future<CaseResult>>();
            for (LogPlan.LogCase log : plan.cases()) {
                Future<?> before = pending.isEmpty() ? CompletableFuture.completedFuture(log) : pending.getLast();
                pending.add(threads.submit(() -> {
                    CaseResult result = judge(log, (name, trace) -> {
                        await(before);
                        return store.save(name, trace);
                    });
                    await(before);
                    return result;
                }));
            }
            var results = new ArrayList<CaseResult>();
            for (Future<CaseResult> next : pending) {
                results.add(await(next));
                context.progress().report(results.size(), count, results.size() + " of " + count + " logs");
            }
            return results;
        } finally {
            threads.shutdownNow();
            threads.close();
        }
    }

    private static <T> T await(Future<T> work) {
        try {
            return work.get();
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        } catch (ExecutionException failure) {
            if (failure.getCause() instanceof Error error) {
                throw error;
            }
            throw failure.getCause() instanceof RuntimeException unchecked
                    ? unchecked
                    : new IllegalStateException(failure);
        }
    }

    private CaseResult judge(LogPlan.LogCase log, TraceStore store) {
        try {
            SampledLog sampled = log.source().read();
            Grid grid = sampled.trace().grid();
            LogPlan.LogFormulas formulas = plan.formulas().of(grid.nanosAt(grid.rows() - 1));
            CaseResult result = TestEvaluator.recorded(
                    log.name(), sampled, formulas.derived(), formulas.requirements(), store, retention);
            return result.verdict() == Verdict.COMPLETED
                    ? new CaseResult(
                            log.name(),
                            Verdict.COMPLETED,
                            OutputSummary.of(plan.ports(), sampled.trace()),
                            result.trace(),
                            List.of())
                    : result;
        } catch (InputException failure) {
            return new CaseResult(
                    log.name(), Verdict.ERROR, Findings.error(failure).message(), null, plan.unjudged());
        }
    }
}
