package org.tspec.audit.internal;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tspec.core.result.Symptom;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.trace.SampleMath;

/** The assumption that the FMU runs on all inputs within their ranges. Every experiment tests it. */
record CrashCheck(ExperimentRunner runner, MessageFormatter words, List<Observation> observations) {
    /** From this share of its range, counted from the middle, an output is well outside of it. */
    private static final double OUTSIDE = 0.6;

    /** Reports the simplest experiment that failed. An output that has run away before is the cause. */
    void check() {
        Response failed = runner.simplestFailure().orElse(null);
        Outcome.Aborted failure = failed == null ? null : failed.failure();
        if (failed == null || failure == null) {
            return;
        }
        Response shown = failure.rows() > 1
                        && Double.isNaN(failed.outputs().values().stream()
                                .findFirst()
                                .map(values -> values[0])
                                .orElse(0.0))
                ? before(failed, failure.rows())
                : failed;
        int rows = failure.rows() > 1 ? failure.rows() : failed.rows();
        String situation = words.situation(failed.schedule().until(rows));
        String what = failure.message().lines().limit(4).map(String::strip).collect(Collectors.joining("; "));
        String output = failed.outputs().keySet().stream()
                .filter(name -> what.startsWith(name + " becomes"))
                .findFirst()
                .or(() -> words.inputs().stream()
                        .flatMap(input -> Stream.ofNullable(input.output()))
                        .findFirst())
                .or(() -> failed.outputs().keySet().stream().findFirst())
                .orElseThrow();
        var outputs = new LinkedHashMap<String, double[]>();
        shown.outputs()
                .forEach((name, values) -> outputs.put(
                        name, SampleMath.of(failed.rows(), row -> row < values.length ? values[row] : Double.NaN)));
        var whole = new Response(failed.schedule(), outputs, failure);
        observations.add(new Observation(
                Symptom.CRASH,
                output,
                0,
                situation + ", " + what,
                Evidence.of(whole, rows - 1, failed.rows(), Prediction.of(Double.NaN)),
                Observation.Trait.NONE));
        words.inputs().stream()
                .filter(input -> input.output() != null)
                .forEach(input -> checkRunaway(whole, rows, input, situation));
    }

    private void checkRunaway(Response run, int rows, VariedInput input, String situation) {
        double[] output = Arrays.copyOf(run.output(input.tracker()), rows);
        double[] reference = run.schedule().samples(input.name(), () -> output);
        double outside = Math.max(
                OUTSIDE * input.span(), 1.1 * Math.abs(output[0] - input.range().middle()));
        double[] errors = SampleMath.of(
                rows,
                row -> Math.abs(output[row] - input.range().middle()) > outside ? output[row] - reference[row] : 0);
        int row = SampleMath.peakRow(errors);
        // To a loop that winds up, a start far from where it is, is a large step too.
        boolean stepped = run.schedule().until(rows).stepped() > 0
                || (reference[0] != input.initial()
                        && observations.stream().anyMatch(seen -> seen.symptom() == Symptom.WINDUP));
        if (Math.abs(errors[row]) > input.span() / 2) {
            observations.add(new Observation(
                    Symptom.RUNAWAY,
                    input.tracker(),
                    Math.abs(errors[row]),
                    situation + ", " + input.output() + " gets " + words.size(input.tracker(), errors[row])
                            + " away from its reference, and then the simulation fails",
                    Evidence.of(run, row, run.rows(), Prediction.of(reference[row])),
                    stepped ? Observation.Trait.LOST_AFTER_STEPS : Observation.Trait.NONE));
        }
    }

    /** An aborted simulation leaves no outputs, so it is run again up to its failure. */
    private Response before(Response failed, int rows) {
        try {
            return runner.run(failed.schedule().lasting(rows));
        } catch (ExperimentRunner.StoppedException _) {
            return failed;
        }
    }
}
