package org.tspec.audit.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.complex.Complex;
import org.tspec.audit.AuditDetails;
import org.tspec.audit.AuditPlan;
import org.tspec.core.trace.SampleMath;
import org.tspec.core.trace.StepSize;

/** The frequency responses of a loop at several operating points, from its answers to small steps. */
final class LinearAnalysis {
    /** As shares of the followed range. */
    private static final double[] LEVELS = {0.1, 0.3, 0.5, 0.7, 0.9};

    private static final double HALF_POWER = -10 * Math.log10(2);
    private static final int PLOTTED_SAMPLES = 150;
    private static final int UPDATES_SEEN = 50;

    private final AuditContext context;
    private final StepSize step;

    /** For each level, a step up and then one down. */
    private final List<StepResponse> steps;

    LinearAnalysis(AuditContext context, LevelSurvey survey, SmallSignalRange small) {
        this.context = context;
        step = context.plan().signals().step();
        TimeScale scale = context.scale();
        int rows = Math.min(4 * scale.hold(), scale.longest() - scale.lead());
        double size = Math.min(small.clear(), survey.at(0.1) - survey.at(0));
        steps = StepResponse.of(
                context,
                DoubleStream.of(LEVELS)
                        .mapToObj(share -> context.approach(survey.at(share)))
                        .flatMap(base -> Stream.of(size, -size)
                                .map(signed -> new StepResponse.Probe(base, scale.lead(), signed, rows)))
                        .toList());
    }

    List<StepResponse> steps() {
        return steps;
    }

    private String label(StepResponse from) {
        return context.input().name() + " = "
                + context.words().level(context.input().name(), from.level(context));
    }

    private static double[] divided(double[] values, double size) {
        return SampleMath.of(values.length, row -> values[row] / size);
    }

    AuditDetails.ReferenceResponse referenceResponse() {
        var curves = new ArrayList<AuditDetails.BodeCurve>();
        var shapes = new ArrayList<AuditDetails.StepCurve>();
        var bandwidths = new ArrayList<Double>();
        for (int index = 0; index < steps.size(); index += 2) {
            StepResponse up = steps.get(index);
            StepResponse down = steps.get(index + 1);
            if (!Double.isFinite(up.end() + down.end())) {
                continue;
            }
            // The change from one sample to the next belongs to the middle between them.
            var response = FrequencyResponse.of(
                    divided(up.change(context.output()), up.size()),
                    divided(down.change(context.output()), down.size()),
                    1,
                    (cycles, spectrum) -> spectrum.multiply(FrequencyResponse.advance(cycles, 0.5)));
            double limit = 20 * Math.log10((up.end() + down.end()) / 2) + HALF_POWER;
            response.crossings(point -> point.decibels() - limit).stream()
                    .limit(1)
                    .forEach(point -> bandwidths.add(point.cycles() / step.seconds()));
            curves.add(response.curve(label(up), step));
            int rows = Math.min(up.shape().length, context.scale().hold());
            int stride = Math.ceilDiv(rows, PLOTTED_SAMPLES);
            double[] shape = divided(up.change(context.output()), up.size());
            shapes.add(new AuditDetails.StepCurve(
                    label(up),
                    step.secondsAt(stride),
                    IntStream.iterate(0, row -> row < rows, row -> row + stride)
                            .mapToObj(row -> Math.rint(1e4 * shape[row]) / 1e4)
                            .toList()));
        }
        return new AuditDetails.ReferenceResponse(
                context.output(), bandwidths.stream().min(Double::compare).orElse(null), curves, shapes);
    }

    /**
     * The loop gain L at a connection, by the label of the operating point. A step d is added there, and what then arrives
     * is d / (1 + L). Its size is a share of what a small step of the reference causes there.
     */
    Map<String, FrequencyResponse> loopGains(AuditPlan.LoopBreak loop) {
        var gains = new LinkedHashMap<String, FrequencyResponse>();
        for (int index = 0; index < steps.size(); index += 2) {
            StepResponse reference = steps.get(index);
            double[] change = reference.change(loop.output());
            double size = 0.3 * SampleMath.peak(change);
            // A sampled controller holds its output by design. The step then comes at one of its samples.
            int[] updates = IntStream.range(1, change.length)
                    .filter(row -> change[row] != change[row - 1])
                    .limit(UPDATES_SEEN)
                    .toArray();
            int stride = IntStream.range(1, updates.length)
                    .map(next -> updates[next] - updates[next - 1])
                    .min()
                    .orElse(1);
            int start = reference.row() + (stride == 1 ? 0 : (updates[0] - 1) % stride);
            if (size > 0) {
                List<double[]> answers = context
                        .runner()
                        .run(Stream.of(size, -size)
                                .map(signed -> reference
                                        .baseline()
                                        .schedule()
                                        .with(new Schedule.Injection(loop.target(), start, signed)))
                                .toList())
                        .stream()
                        .map(run -> divided(
                                SampleMath.minus(
                                        run.output(loop.output(), reference.row()),
                                        reference.baseline().output(loop.output(), reference.row())),
                                Objects.requireNonNull(run.schedule().injection())
                                        .size()))
                        .map(answer -> Arrays.copyOfRange(
                                answer,
                                Math.min(SampleMath.firstRow(answer, value -> value > 0.5), answer.length / 2),
                                answer.length))
                        .toList();
                gains.put(
                        label(reference),
                        FrequencyResponse.of(
                                answers.getFirst(),
                                answers.getLast(),
                                stride,
                                (cycles, sensitivity) -> sensitivity
                                        .reciprocal()
                                        .subtract(Complex.ONE)
                                        .multiply(FrequencyResponse.advance(
                                                cycles, stride == 1 ? loop.delaySteps() : 0))));
            }
        }
        return gains;
    }

    /** The worst margins of some loop gains. One that is nowhere near 1 belongs to no loop. */
    static AuditDetails.Margins margins(String name, Map<String, FrequencyResponse> gains, StepSize step) {
        List<FrequencyResponse> loops = gains.values().stream()
                .filter(gain -> gain.points().stream().anyMatch(point -> point.decibels() > -60))
                .filter(gain ->
                        !gain.crossings(FrequencyResponse.Point::decibels).isEmpty()
                                || (gain.points().size() > gain.cycles().size() / 2
                                        && gain.points().stream().allMatch(point -> point.decibels() < 0)))
                .toList();
        ToDoubleFunction<FrequencyResponse.Point> phaseMargin =
                point -> Math.abs(Math.IEEEremainder(point.degrees() + 180, 360));
        Optional<FrequencyResponse.Point> crossover = loops.stream()
                .flatMap(gain -> gain.crossings(FrequencyResponse.Point::decibels).stream())
                .min(Comparator.comparingDouble(phaseMargin));
        double gainMargin = loops.stream()
                .flatMap(gain -> gain.crossings(point -> Math.cos(Math.toRadians(point.degrees() / 2))).stream())
                .mapToDouble(point -> Math.abs(point.decibels()))
                .min()
                .orElse(Double.POSITIVE_INFINITY);
        return new AuditDetails.Margins(
                name,
                loops.isEmpty()
                        ? null
                        : crossover.map(phaseMargin::applyAsDouble).orElse(Double.POSITIVE_INFINITY),
                loops.isEmpty() ? null : gainMargin,
                crossover.map(point -> point.cycles() / step.seconds()).orElse(null),
                gains.entrySet().stream()
                        .map(gain -> gain.getValue().curve(gain.getKey(), step))
                        .toList());
    }
}
