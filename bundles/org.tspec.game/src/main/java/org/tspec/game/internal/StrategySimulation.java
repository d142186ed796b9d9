package org.tspec.game.internal;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.tspec.core.job.JobContext;
import org.tspec.core.result.Findings;
import org.tspec.core.result.Verdict;
import org.tspec.core.trace.Trace;
import org.tspec.game.GamePlayer;
import org.tspec.game.MergeDetails;
import org.tspec.game.MergePlan;
import org.tspec.game.Scenario;

/** Plays the strategies of a merge against its modelled subjects, and gathers the results. */
public final class StrategySimulation {
    private final Synthesis synthesis;
    private final MergePlan merge;
    private final JobContext context;
    private final List<MergeDetails.Run> runs = new ArrayList<>();
    private final List<Trace> traces = new ArrayList<>();
    private final List<MergeDetails.Drawing> drawings = new ArrayList<>();

    private StrategySimulation(Synthesis synthesis, JobContext context) {
        this.synthesis = synthesis;
        this.merge = synthesis.labels().merge();
        this.context = context;
    }

    public static Findings run(MergePlan merge, JobContext context) {
        try {
            return new StrategySimulation(new Synthesis(merge, context.progress()), context).findings();
        } catch (UnsolvableGameException failure) {
            return Findings.error(failure.message());
        }
    }

    private Findings findings() {
        var seeds = new SplittableRandom(context.seed());
        List<MergePlan.Subject> subjects = merge.subjects().stream()
                .flatMap(subject -> Collections.nCopies(merge.settings().repeats(), subject).stream())
                .toList();
        for (Strategy strategy : synthesis.strategies()) {
            for (MergePlan.Subject subject : subjects) {
                context.progress()
                        .report(runs.size(), (long) synthesis.strategies().size() * subjects.size(), "playing");
                runs.add(play(strategy, subject, seeds.split()));
            }
            DotWriter.of(strategy.solution(), strategy.filter()).ifPresent(drawings::add);
        }
        List<MergeDetails.CounterPlay> counterPlays =
                synthesis.conflicts().stream().map(this::counterPlay).toList();
        MergePlan.Objective objective = merge.objective();
        PositionGraph positions = synthesis.labels().positions();
        boolean split = merge.settings().split();
        var details = new MergeDetails(
                synthesis.isRealizable(),
                positions.graph().nodes(),
                positions.graph().edges(),
                objective == null
                        ? null
                        : (objective.maximize() ? "maximize " : "minimize ")
                                + objective.measure().text(),
                synthesis.guaranteed(),
                synthesis.strategies().stream().mapToInt(Strategy::filterSize).sum(),
                split ? synthesis.leastRuns() : null,
                split ? synthesis.leastRuns() == synthesis.strategies().size() : null,
                Stream.concat(
                                OverlapCheck.warnings(synthesis.labels()).stream(),
                                synthesis.strategies().stream()
                                        .flatMap(strategy -> strategy.warnings().stream())
                                        .distinct())
                        .toList(),
                ContractPrinter.of(merge),
                merge.scenarios().stream().map(this::coverage).toList(),
                runs,
                counterPlays,
                PieceLocator.board(positions, traces),
                drawings,
                GamePlayer.of(positions.rules().game()));
        return synthesis.isRealizable()
                ? new Findings(Verdict.worst(runs.stream().map(MergeDetails.Run::verdict)), null, 0, details)
                : new Findings(Verdict.FAILED, synthesis.explanation(), 0, details);
    }

    private MergeDetails.Run play(Strategy strategy, MergePlan.Subject subject, RandomGenerator random) {
        PlayPath path = strategy.run(subject, random);
        boolean finished = strategy.solution().goals().get(path.last());
        String name = "run-" + (runs.size() + 1);
        return new MergeDetails.Run(
                name,
                finished ? Verdict.PASSED : Verdict.UNTESTED,
                finished ? null : "the script breaks an assumption: it stalls the game for ever",
                SubjectModel.name(subject),
                strategy.scenarios(),
                strategy.objective(path.last(), path.turns()),
                strategy.guaranteed(),
                path.turns(),
                save(name, path),
                path.steps());
    }

    private MergeDetails.CounterPlay counterPlay(Synthesis.Conflict conflict) {
        String name = "counter-play-" + (synthesis.conflicts().indexOf(conflict) + 1);
        DotWriter.of(conflict.solution(), new PolicyFilter(conflict.solution(), true))
                .ifPresent(drawings::add);
        return new MergeDetails.CounterPlay(
                name,
                conflict.message(),
                conflict.scenarios(),
                save(name, conflict.path()),
                conflict.path().steps());
    }

    private String save(String name, PlayPath path) {
        traces.add(path.trace());
        return context.traces().save(name, traces.getLast());
    }

    private MergeDetails.Coverage coverage(Scenario scenario) {
        return new MergeDetails.Coverage(
                scenario.name(),
                runs.stream()
                        .filter(run -> run.verdict() == Verdict.PASSED
                                && run.scenarios().contains(scenario.name()))
                        .map(MergeDetails.Run::name)
                        .toList());
    }
}
