package org.tspec.audit.internal;

import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.tspec.core.trace.SampleMath;

/**
 * The answer to a step: a run with it, minus the same run without it. So slow drifts and repeatable noise cancel.
 *
 * @param row the first with the new value
 * @param shape the answer of the tracking output from that row on, smoothed and divided by the step
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
record StepResponse(Response run, Response baseline, int row, double size, double[] shape) {
    /** A step that is yet to be simulated. Its run lasts {@code rows} beyond it; the baseline may last longer. */
    record Probe(Schedule baseline, int row, double size, int rows) {}

    /** A step after the lead, from a level. */
    static Probe probe(AuditContext context, double level, double size) {
        return new Probe(
                context.approach(level),
                context.scale().lead(),
                size,
                context.scale().hold());
    }

    static List<StepResponse> of(AuditContext context, List<Probe> probes) {
        String input = context.input().name();
        Iterator<Response> runs = context.runner()
                .run(probes.stream()
                        .flatMap(probe -> Stream.of(
                                probe.baseline()
                                        .step(
                                                input,
                                                probe.row(),
                                                context.input()
                                                        .clamp(probe.baseline().level(input) + probe.size()))
                                        .lasting(probe.row() + probe.rows()),
                                probe.baseline()
                                        .lasting(Math.max(probe.baseline().rows(), probe.row() + probe.rows()))))
                        .toList())
                .iterator();
        return probes.stream()
                .map(probe -> new StepResponse(runs.next(), runs.next(), probe.row(), probe.size(), new double[0]))
                .map(step -> context.input().output() == null ? step : step.seenAt(context, context.output()))
                .toList();
    }

    /** The same step, with the shape of any output. */
    StepResponse seenAt(AuditContext context, String output) {
        double[] change = change(output);
        return new StepResponse(
                run,
                baseline,
                row,
                size,
                SampleMath.smoothed(
                        SampleMath.of(change.length, index -> change[index] / size),
                        context.scale().smoothing()));
    }

    /** What the step adds to an output, from its row on. */
    double[] change(String output) {
        return SampleMath.minus(run.output(output, row), baseline.output(output, row));
    }

    /** The largest difference of the two shapes, as a share of the step. */
    double distance(StepResponse other) {
        return SampleMath.peak(SampleMath.minus(shape, other.shape));
    }

    /** Where the shape ends. */
    double end() {
        return SampleMath.mean(shape, shape.length * 4 / 5, shape.length);
    }

    /** The level from which it starts. */
    double level(AuditContext context) {
        return baseline.schedule().level(context.input().name());
    }

    /** This step's run, against what another step's shape predicts for it. That one must not come later. */
    Evidence against(StepResponse model) {
        double factor = size / model.size;
        int delay = row - model.row;
        return Evidence.of(
                run,
                row,
                row + Math.min(shape.length, model.shape.length),
                Prediction.of(baseline).plus(factor, model.run, delay).plus(-factor, model.baseline, delay));
    }
}
