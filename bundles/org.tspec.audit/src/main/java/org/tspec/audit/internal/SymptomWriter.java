package org.tspec.audit.internal;

import java.util.LinkedHashMap;
import java.util.List;
import org.tspec.audit.AuditDetails;
import org.tspec.audit.AuditPlan;
import org.tspec.audit.SymptomSeverity;
import org.tspec.core.job.TraceStore;
import org.tspec.core.result.Symptom;
import org.tspec.core.spec.SpecPrinter;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.SampleMath;
import org.tspec.core.trace.Trace;

/** Saves the trace of a symptom, and what a plain test needs to show it. */
record SymptomWriter(AuditPlan plan, ExperimentRunner runner, MessageFormatter words, TraceStore traces) {
    /** A test of a crash only needs its simulation to end with numbers. */
    private static final double FINITE = 1e300;

    AuditDetails.Finding write(int number, RootCauseAnalyzer.Cause cause) {
        Observation seen = cause.seen();
        Evidence evidence = seen.evidence();
        Response run = evidence.run();
        String file = "symptom-" + number;
        Trace inputs = runner.inputs(run.schedule());
        var columns = new LinkedHashMap<String, double[]>();
        plan.signals().outputs().forEach(output -> columns.put(output.name(), run.output(output.name())));
        if (seen.symptom() != Symptom.CRASH) {
            columns.put(
                    seen.output() + ".expected",
                    SampleMath.of(
                            run.rows(),
                            row -> row >= evidence.from() && row < evidence.to()
                                    ? evidence.shown().at(seen.output(), row)
                                    : Double.NaN));
        }
        return new AuditDetails.Finding(
                seen.symptom().label(),
                cause.severity(),
                seen.output(),
                seen.size(),
                words.unit(seen.output()),
                sentence(seen),
                seen.symptom().usualCause(),
                cause.reason(),
                cause.effects().stream().map(SymptomWriter::sentence).toList(),
                traces.save(
                        file,
                        inputs.with(new Trace(inputs.grid(), columns))
                                .slice(
                                        0,
                                        Math.min(
                                                run.rows(),
                                                evidence.to() + (evidence.to() - evidence.from()) / 10 + 2))),
                inputs.grid().secondsAt(evidence.from()),
                inputs.grid().secondsAt(evidence.to() - 1),
                cause.severity() == SymptomSeverity.NOTE ? null : replay(file, seen.output(), evidence));
    }

    private static String sentence(Observation seen) {
        return seen.symptom().label() + ": " + seen.sentence();
    }

    /** An experiment in which an output follows, as a test that it goes on doing so. */
    AuditDetails.Replay passing(int number, SettlingResult hold) {
        AuditDetails.Replay replay = replay("passing-" + number, hold.output(), SteadyStateCheck.evidence(hold));
        double tolerance = Math.max(
                2 * replay.measured(), Thresholds.ERROR * hold.reference().span());
        return new AuditDetails.Replay(
                replay.duration(),
                replay.inputs(),
                replay.measure(),
                replay.measured(),
                Numbers.rounded(tolerance, 3),
                replay.tables());
    }

    /** The tolerance is half of what was measured. What is expected comes from fresh simulations, so it follows the model when that is fixed. */
    private AuditDetails.Replay replay(String file, String output, Evidence evidence) {
        Response run = evidence.run();
        String name = SpecPrinter.name(output);
        int last = evidence.to() - 1;
        String inputs =
                traces.save(file + "-inputs", runner.inputs(run.schedule().lasting(evidence.to())));
        if (run.failed() && Double.isNaN(evidence.tested().constant())) {
            return new AuditDetails.Replay(
                    time(last), inputs, "always abs(" + name + ")", Double.POSITIVE_INFINITY, FINITE, List.of());
        }
        var tables = new LinkedHashMap<Schedule, String>();
        var difference =
                new StringBuilder(name).append(summand(evidence.tested().constant(), ""));
        for (Prediction.Term term : evidence.tested().terms()) {
            Schedule other = term.run().schedule().lasting(evidence.to());
            String signal = term.run().equals(run)
                    ? name
                    : "outputUnder(" + name + ", "
                            + SpecPrinter.string(tables.computeIfAbsent(
                                    other,
                                    _ -> traces.save(file + "-other-" + (tables.size() + 1), runner.inputs(other))))
                            + ")";
            difference.append(summand(
                    term.factor(), term.delay() == 0 ? signal : "delay(" + signal + ", " + time(term.delay()) + ")"));
        }
        double[] departure = SampleMath.of(
                evidence.to() - evidence.from(),
                row -> run.output(output)[evidence.from() + row]
                        - evidence.tested().at(output, evidence.from() + row));
        String window = time(evidence.from()) + ", " + time(last);
        double measured = evidence.side() == 0
                ? SampleMath.rms(departure, 0, departure.length)
                : SampleMath.highest(evidence.side(), departure);
        return new AuditDetails.Replay(
                time(last),
                inputs,
                evidence.side() == 0
                        ? "rms(" + difference + ", " + window + ")"
                        : "always[" + window + "] " + (evidence.side() > 0 ? difference : "-(" + difference + ")"),
                measured,
                Numbers.rounded((Double.isFinite(measured) ? measured : Math.abs(departure[0])) / 2, 3),
                List.copyOf(tables.values()));
    }

    /** What takes a multiple of a signal, or with an empty signal a number, away from the text before it. */
    private static String summand(double factor, String signal) {
        String size = Numbers.exact(Numbers.rounded(Math.abs(factor), 9));
        String product = signal.isEmpty() ? size : size.equals("1") ? signal : size + " * " + signal;
        return factor == 0 ? "" : (factor > 0 ? " - " : " + ") + product;
    }

    private String time(int row) {
        return plan.signals().step().formatAt(row);
    }
}
