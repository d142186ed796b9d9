package org.tspec.search.internal;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tspec.core.job.JobContext;
import org.tspec.core.job.Progress;
import org.tspec.core.result.Findings;
import org.tspec.search.MetamorphicRelation;
import org.tspec.search.SearchBaseline;
import org.tspec.search.SearchConfiguration;

/** The stages of a search after its probes: each seed's evolution, the baseline, the loop check, and the shrinking. */
public final class SearchRun {
    /** The share of a budget that is kept for shrinking. */
    private static final double SHRINKING = 0.15;

    private static final int PROGRESS_STEPS = 1000;

    private final SearchConfiguration plan;
    private final List<MetamorphicRelation> relations;
    private final ProbedSettings tuning;
    private final FitnessEvaluator assessor;
    private final SearchLog logbook;
    private final SearchState harvest;
    private final LoopCheck check;

    /** The share of the whole that is not yet given to a stage, and that of the present stage. */
    private double left = 1;

    private double stage;
    private @Nullable RandomBaseline baseline;

    public SearchRun(
            SearchConfiguration plan,
            List<MetamorphicRelation> relations,
            ProbedSettings tuning,
            FitnessEvaluator assessor,
            SearchLog logbook) {
        this.plan = plan;
        this.relations = relations;
        this.tuning = tuning;
        this.assessor = assessor;
        this.logbook = logbook;
        harvest = new SearchState(tuning);
        check = new LoopCheck(tuning, relations, !plan.patterns().isEmpty());
    }

    /** If the run is cancelled meanwhile, the findings are those so far, as an error. */
    public Findings run(String name, JobContext context) {
        SearchConfiguration.Study study = plan.study();
        double searching = (study.findings() > 0 ? 1 - SHRINKING : 1) / (study.baseline() ? 2 : 1);
        boolean interrupted = false;
        tuning.bench().meter().reserve(check.cost());
        try {
            for (int repeat = 0; repeat < study.repeats(); repeat++) {
                begin(searching / study.repeats());
                if (repeat == 0 || !tuning.bench().meter().isSpent()) {
                    evolve(context.seed() + repeat, context.progress());
                }
            }
            if (study.baseline()) {
                begin(searching);
                compare(context);
            }
            if (!harvest.evaluated().isEmpty()) {
                tuning.bench().meter().allotReserve();
                check.run(assessor, logbook, this::judgeLargeMove);
            }
            assessor.restore(keepers(harvest.archive()));
            shrink(context.progress());
        } catch (CancellationException _) {
            interrupted = true;
        }
        SearchBaseline compared =
                baseline == null ? null : baseline.against(harvest.evaluated()).orElse(null);
        return new SearchResultBuilder(name, plan, tuning, logbook, harvest, check).findings(compared, interrupted);
    }

    /** What an earlier stage has left of its budget goes to the later ones. */
    private void begin(double share) {
        stage = share;
        tuning.bench().meter().allot(share >= left - 1e-9 ? 1 : share / left);
        left -= share;
    }

    private void report(Progress progress, double doneOfStage, String note) {
        progress.report(Math.round(PROGRESS_STEPS * (1 - left - stage * (1 - doneOfStage))), PROGRESS_STEPS, note);
    }

    private void evolve(long seed, Progress progress) {
        var evolution = new Evolution(seed, plan, relations, tuning, assessor);
        try {
            while (evolution.goesOn()) {
                evolution.step(test -> {
                    judge(test);
                    if (test.tracking() == Tracking.KEPT) {
                        harvest.see(test);
                    }
                });
                keepTraces(evolution.archive());
                report(
                        progress,
                        evolution.done(),
                        (plan.study().repeats() > 1 ? "seed " + seed + ", " : "") + evolution.note());
            }
        } finally {
            harvest.add(evolution);
        }
    }

    /** Holds the requirements against a test, unless it is a trivial failure. */
    private void judge(Candidate.Measured test) {
        logbook.tracking().add(test);
        if (test.tracking() != Tracking.TRIVIAL) {
            logbook.watches().forEach(watch -> watch.judge(test));
        }
    }

    private void judgeLargeMove(Candidate.Measured test) {
        logbook.tracking().add(test);
        judgeIfFirstToBreak(test);
        if (test.tracking() == Tracking.KEPT) {
            harvest.see(test);
        }
    }

    private void judgeShrunk(Candidate.Measured test) {
        if (test.tracking() == Tracking.RUNAWAY && logbook.tracking().count(Tracking.RUNAWAY) == 0) {
            logbook.tracking().add(test);
        }
        judgeIfFirstToBreak(test);
    }

    private void judgeIfFirstToBreak(Candidate.Measured test) {
        if (test.tracking() != Tracking.TRIVIAL) {
            logbook.watches().forEach(watch -> watch.judgeIfFirstToBreak(test));
        }
    }

    /** Once a resumed search has caught up, it needs the traces that another interruption would report. */
    private void keepTraces(Archive current) {
        if (!assessor.isReplaying()) {
            assessor.restore(keepers(current));
        }
    }

    private List<Candidate.Measured> keepers(Archive current) {
        return Stream.of(
                        current.members(),
                        harvest.archive().members(),
                        logbook.counterexamples(),
                        harvest.largest().stream().toList(),
                        logbook.tracking().largest().stream().toList(),
                        logbook.tracking().worstLoss().stream().toList())
                .flatMap(List::stream)
                .toList();
    }

    private void compare(JobContext context) {
        var random = new RandomBaseline(context.seed(), harvest.evaluated().size(), plan, relations, tuning, assessor);
        baseline = random;
        while (random.goesOn()) {
            random.step(this::judge);
            keepTraces(harvest.archive());
            report(context.progress(), random.done(), "random programs");
        }
    }

    /** Of each kind of failure, shrinks the test with the largest falsification. A loss of the reference is first. */
    private void shrink(Progress progress) {
        var worst = new LinkedHashMap<FailureKind, Candidate.Measured>();
        Stream<Candidate.Measured> kept = keepers(harvest.archive()).stream()
                .filter(test -> test.tracking().follows())
                .sorted(Comparator.comparingDouble(Candidate.Measured::falsification)
                        .reversed());
        Stream.concat(logbook.tracking().worstLoss().stream(), kept)
                .forEach(test -> FailureKind.of(test, tuning).ifPresent(kind -> worst.putIfAbsent(kind, test)));
        List<FailureKind> kinds =
                worst.keySet().stream().limit(plan.study().findings()).toList();
        var writer = new FindingWriter(tuning, logbook.traces(), harvest.shown());
        for (int index = 0; index < kinds.size(); index++) {
            FailureKind kind = kinds.get(index);
            begin(left / (kinds.size() - index));
            report(progress, 0, "shrinking: " + kind.name());
            var shrinker =
                    new Shrinker(tuning, assessor, kind, Objects.requireNonNull(worst.get(kind)), this::judgeShrunk);
            harvest.add(writer.write(index + 1, shrinker.shrink()));
        }
    }
}
