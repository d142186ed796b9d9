package org.tspec.audit.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tspec.audit.AuditDetails;
import org.tspec.audit.AuditKind;
import org.tspec.audit.AuditPlan;
import org.tspec.audit.SymptomSeverity;
import org.tspec.core.job.JobContext;
import org.tspec.core.result.CaseResult;
import org.tspec.core.result.Findings;
import org.tspec.core.result.Symptom;
import org.tspec.core.simulation.Interval;
import org.tspec.core.simulation.Ports;
import org.tspec.core.simulation.Simulator;

/** The stages of an audit: the time scale, the experiments of each reference, the margins, the other outputs, and the search. */
public final class AuditRun {
    private final AuditPlan plan;
    private final JobContext job;
    private final ExperimentRunner runner;
    private final List<Observation> observations = new ArrayList<>();
    private final Set<String> doubts = new LinkedHashSet<>();
    private final List<ResidualSearch.Knowledge> loops = new ArrayList<>();
    private final List<LinearAnalysis> analyses = new ArrayList<>();
    private final List<AuditDetails.ReferenceResponse> responses = new ArrayList<>();
    private final List<AuditDetails.Margins> margins = new ArrayList<>();
    private final List<FreeOutputCheck> freeOutputs = new ArrayList<>();
    private final List<SettlingResult> followed = new ArrayList<>();
    private MessageFormatter words;
    private boolean hurried;
    private @Nullable String stop;

    private AuditRun(AuditPlan plan, Simulator system, JobContext job) {
        this.plan = plan;
        this.job = job;
        words = new MessageFormatter(plan.signals(), variedInputs(plan));
        long references =
                words.inputs().stream().filter(input -> input.output() != null).count();
        int moved = (int) (references == 0 ? Math.max(1, words.inputs().size()) : references);
        runner = new ExperimentRunner(plan, system, job, plan.budget().orElse(AuditKind.BUDGET_PER_REFERENCE * moved));
    }

    /** If the run is cancelled meanwhile, the findings are those so far, as an error. */
    public static Findings run(AuditPlan plan, Simulator system, JobContext job) {
        var audit = new AuditRun(plan, system, job);
        boolean interrupted = false;
        try {
            try {
                audit.experiment();
            } catch (ExperimentRunner.StoppedException stopped) {
                audit.stop = stopped.getMessage();
            }
            new CrashCheck(audit.runner, audit.words, audit.observations).check();
        } catch (CancellationException _) {
            interrupted = true;
        }
        return audit.findings(system.caveat(), interrupted);
    }

    /** The references come first. A disturbance rests at its start value. */
    private static List<VariedInput> variedInputs(AuditPlan plan) {
        var inputs = new ArrayList<VariedInput>();
        for (Ports.In input : plan.signals().inputs()) {
            Interval range = input.range();
            if (range != null
                    && range.halfWidth() > 0
                    && !input.whole()
                    && !plan.drives().containsKey(input.name())) {
                String output = plan.signals().outputs().stream()
                        .filter(candidate -> input.name().equals(candidate.tracks()))
                        .map(Ports.Out::name)
                        .findFirst()
                        .orElse(null);
                double rest = Math.clamp(input.restValue(), range.low(), range.high());
                inputs.add(new VariedInput(input.name(), range, rest, output == null ? rest : range.middle(), output));
            }
        }
        return inputs.stream()
                .sorted(Comparator.comparing(input -> input.output() == null))
                .toList();
    }

    private void experiment() {
        runner.begin("the time scale");
        var estimator = new TimeScaleEstimator(plan, runner, words.inputs());
        words = new MessageFormatter(plan.signals(), estimator.start());
        List<VariedInput> references =
                words.inputs().stream().filter(input -> input.output() != null).toList();
        List<VariedInput> moved = references.isEmpty() ? words.inputs() : references;
        Iterator<TimeScale> scales = estimator.estimate(moved).iterator();
        List<AuditContext> contexts =
                moved.stream().map(input -> context(input, scales.next())).toList();
        if (estimator.isHurried()) {
            hurried = true;
            doubts.add("the loop settles too slowly for experiments of "
                    + words.time(contexts.getFirst().scale().longest() - 1) + "; "
                    + (plan.durationNanos().isPresent()
                            ? "give the audit a longer duration, or leave that out"
                            : "lengthen the timestep"));
        }
        if (contexts.isEmpty()) {
            int rows = estimator.longestAtRest();
            AuditContext still = context(
                    new VariedInput("", new Interval(0, 0), 0, 0, null),
                    TimeScale.fitted(0, 1, rows, rows, rows, rows));
            freeOutputs.add(new FreeOutputCheck(still, List.of(runner.run(still.approach(Map.of())))));
        }
        for (AuditContext context : contexts) {
            runner.begin(context.input().name());
            if (references.isEmpty()) {
                freeOutputs.add(new FreeOutputCheck(context, FreeOutputCheck.survey(context)));
            } else {
                examine(context);
            }
        }
        if (!loops.isEmpty()) {
            runner.begin("several inputs at once");
            // A reference with little room stays where it was while the others were examined.
            var levels = new HashMap<String, Interval>();
            references.forEach(input -> levels.put(input.name(), new Interval(input.operating(), input.operating())));
            loops.forEach(loop -> levels.put(loop.context().input().name(), loop.followed()));
            new SteadyStateCheck(loops.getFirst().context()).checkCombinations(levels);
        }
        runner.begin("the margins");
        plan.loops().forEach(this::measureMargins);
        runner.begin("the other outputs");
        freeOutputs.forEach(FreeOutputCheck::check);
        if (!loops.isEmpty() && runner.simplestFailure().isEmpty()) {
            runner.begin("the search");
            new ResidualSearch(loops).run(job);
        }
    }

    private AuditContext context(VariedInput input, TimeScale scale) {
        return new AuditContext(plan, runner, words, input, scale, observations, doubts);
    }

    private void examine(AuditContext context) {
        LevelSurvey survey = new LevelCheck(context).check();
        DeadZoneCheck.checkResolution(context);
        boolean roomy = survey.hasRoom() && survey.followed().halfWidth() >= 0.1 * context.span();
        // In the middle of a range around 0, the signals that a fault of time acts on may all be 0.
        var _ = (roomy
                        ? DoubleStream.of(survey.at(0.5), survey.at(0.85))
                        : DoubleStream.of(context.input().operating()))
                .anyMatch(level -> new TimeInvarianceCheck(
                                context,
                                level,
                                roomy ? survey.followed() : context.input().range())
                        .finds());
        if (!roomy || hurried) {
            if (doubts.isEmpty()) {
                doubts.add(
                        context.output()
                                + " stays near its reference at too few levels for the other experiments; narrow the range, or give the audit a longer duration");
            }
            return;
        }
        List<SettlingResult> following = survey.usable().stream()
                .filter(hold -> hold.state() == SettlingResult.State.FOLLOWS)
                .toList();
        IntStream.iterate(0, index -> index < following.size(), index -> index + Math.ceilDiv(following.size(), 4))
                .forEach(index -> followed.add(following.get(index)));
        freeOutputs.add(new FreeOutputCheck(
                context,
                survey.usable().stream()
                        .filter(hold -> hold.isAtRest() || hold.state() == SettlingResult.State.OSCILLATES)
                        .map(hold -> runner.run(context.approach(hold.level())))
                        .toList()));

        SmallSignalRange small = SmallSignalRange.at(context, survey.at(0.5));
        new SteadyStateCheck(context).checkSlightSwing(survey, small);
        new DeadZoneCheck(context, survey).check();
        var linear = new LinearAnalysis(context, survey, small);
        analyses.add(linear);
        responses.add(linear.referenceResponse());
        var saturation = new SaturationCheck(context, survey, small, linear.steps());
        new LimitCheck(context, survey, small).check(saturation.check());
        new MemoryCheck(context, survey, small, saturation.overshoot()).check(loops.isEmpty());
        new SymmetryCheck(context, survey, small).check();
        new SmoothnessCheck(context, survey, small).check();
        loops.add(new ResidualSearch.Knowledge(
                context, survey.followed(), small, saturation.overshoot(), saturation.settling()));
    }

    private void measureMargins(AuditPlan.LoopBreak loop) {
        var gains = new LinkedHashMap<String, FrequencyResponse>();
        analyses.forEach(analysis -> gains.putAll(analysis.loopGains(loop)));
        margins.add(LinearAnalysis.margins(loop.name(), gains, plan.signals().step()));
    }

    private boolean isGross(Observation seen) {
        return seen.symptom() == Symptom.CRASH
                || seen.symptom() == Symptom.OSCILLATION
                || (seen.symptom() == Symptom.RUNAWAY
                        && words.inputs().stream()
                                .allMatch(
                                        input -> !seen.output().equals(input.output()) || seen.size() > input.span()));
    }

    private Findings findings(Optional<String> caveat, boolean interrupted) {
        var writer = new SymptomWriter(plan, runner, words, job.traces());
        var symptoms = new ArrayList<AuditDetails.Finding>();
        // In a loop that has no time to come to rest, the other symptoms may be what is left of a transient.
        observations.removeIf(seen -> hurried && !isGross(seen));
        new RootCauseAnalyzer(plan, words)
                .of(observations)
                .forEach(cause -> symptoms.add(writer.write(symptoms.size() + 1, cause)));
        var passing = new ArrayList<AuditDetails.Replay>();
        followed.forEach(hold -> passing.add(writer.passing(passing.size() + 1, hold)));
        // A defect is the likelier reason why something has not come to rest.
        boolean faulty = symptoms.stream().anyMatch(found -> found.severity() == SymptomSeverity.DEFECT);
        List<String> open = Stream.concat(doubts.stream().filter(_ -> !faulty), Stream.ofNullable(stop))
                .toList();
        var judge = new AuditVerdict(plan, words, symptoms, margins, responses, open);
        CaseResult whole = judge.result(interrupted);
        var details = new AuditDetails(
                List.of(whole),
                symptoms,
                margins,
                responses.stream()
                        .flatMap(response -> Stream.ofNullable(response.bandwidth()))
                        .min(Double::compare)
                        .orElse(null),
                responses,
                Stream.concat(judge.remarks(), caveat.stream()).toList(),
                passing);
        return new Findings(whole.verdict(), whole.message(), runner.simulations(), details);
    }
}
