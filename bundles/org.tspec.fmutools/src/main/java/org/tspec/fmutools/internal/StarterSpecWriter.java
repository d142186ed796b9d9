package org.tspec.fmutools.internal;

import java.math.BigDecimal;
import java.math.RoundingMode;
import org.tspec.core.simulation.Interval;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.Times;
import org.tspec.fmi.FmuArchive;
import org.tspec.fmi.Variable;

/** Writes a first spec from what trial runs have shown. */
final class StarterSpecWriter {
    private static final String INSTANCE = "model";
    private static final String INDENT = "    ";
    private static final int MOST_PARAMETERS = 5;
    private static final int LONGEST_NOTE = 60;
    private static final int LONGEST_REMARK = 300;

    private final FmuArchive fmu;
    private final ProbeResults survey;
    private final SpecNames names = new SpecNames();
    private final String system;
    private final StringBuilder text = new StringBuilder();

    private StarterSpecWriter(FmuArchive fmu, ProbeResults survey) {
        this.fmu = fmu;
        this.survey = survey;
        this.system = new SpecNames().claim(SingleFmuSystem.name(fmu.file()), "Model");
    }

    static String of(FmuArchive fmu, ProbeResults survey) {
        var starter = new StarterSpecWriter(fmu, survey);
        starter.addSystem();
        starter.addTest();
        if (!survey.trackings().isEmpty()) {
            starter.addSearch();
        }
        return starter.text.toString();
    }

    private void addSystem() {
        line("// A first spec for " + fmu.file().getFileName() + ", written by 'tspec init'. Run it with 'tspec run'.");
        line("// What is marked GUESS does not come from the FMU's description: replace it with what you know.");
        survey.remarks().forEach(remark -> line("// " + FmuSummary.oneLine(remark, LONGEST_REMARK)));
        line("");
        line("system " + system + " {");
        statement("fmu " + INSTANCE + " = \"" + fmu.file().getFileName() + "\"", "");
        statement(
                "timestep " + time(survey.grid(), 1),
                fmu.description().step().isPresent() ? "" : "GUESS: the FMU proposes none");
        if (DefaultExperiment.startNanos(fmu) != 0) {
            statement(
                    "with startTime = " + Times.format(DefaultExperiment.startNanos(fmu)),
                    "on the FMU's clock; the times of this spec count from there");
        }
        new VariableLookup(fmu)
                .signals(Variable.Causality.PARAMETER).stream()
                        .filter(parameter -> parameter.settable() && SpecNames.isWritable(parameter))
                        .limit(MOST_PARAMETERS)
                        .forEach(parameter -> statement(
                                "// set " + reference(parameter) + " = " + VariableLookup.startText(parameter),
                                note(parameter)));
        survey.nudges().forEach(nudge -> addInput(nudge.input()));
        survey.observed().forEach(observed -> addOutput(observed.output()));
        line("}");
    }

    private void addInput(Variable input) {
        String range = "";
        if (survey.trackings().stream().anyMatch(tracking -> tracking.input().equals(input))) {
            Interval bounds = InputPerturbation.range(input);
            range = " in [" + Numbers.exact(bounds.low()) + ", " + Numbers.exact(bounds.high()) + "]";
            if (!InputPerturbation.hasRange(input)) {
                statement("// GUESS: the range, within which a search moves this input.", "");
            }
        }
        statement("input " + names.of(input) + " = " + reference(input) + range, note(input));
    }

    private void addOutput(Variable output) {
        String tracks = "";
        for (ProbeResults.Tracking tracking : survey.trackings()) {
            if (tracking.output().equals(output)) {
                tracks = " tracks " + names.of(tracking.input());
                statement(
                        "// GUESS: what it should follow. In a trial it moved " + Numbers.brief(tracking.gain())
                                + " times as far as " + names.of(tracking.input())
                                + (tracking.isPlausible() ? "." : ", so this is probably wrong."),
                        "");
            }
        }
        statement("output " + names.of(output) + " = " + reference(output) + tracks, note(output));
    }

    private void addTest() {
        Grid grid = survey.grid();
        long duration = grid.nanosAt(grid.rows() - 1);
        line("");
        line("test Smoke on " + system + " {");
        statement(
                "duration " + time(grid, grid.rows() - 1),
                DefaultExperiment.durationNanos(fmu, DefaultExperiment.startNanos(fmu))
                                        .orElse(0)
                                == duration
                        ? ""
                        : "GUESS");
        if (survey.nudges().stream().anyMatch(nudge -> nudge.by() != 0)) {
            statement("// GUESS: a small step from the start values.", "");
        }
        survey.nudges()
                .forEach(nudge -> statement(
                        "drive " + names.of(nudge.input()) + " = "
                                + drive(nudge, time(grid, InputPerturbation.row(grid))),
                        ""));
        statement(
                survey.observed().isEmpty()
                        ? "// There is no signal to observe, so this test shows only that the FMU runs."
                        : "// GUESS: what a trial run did, with a margin. Put your requirements in its place.",
                "");
        survey.observed()
                .forEach(observed -> statement(
                        "expect \"" + names.of(observed.output()) + " as in the trial\": " + expectation(observed),
                        ""));
        line("}");
    }

    private static String drive(InputPerturbation nudge, String when) {
        if (nudge.by() == 0) {
            return VariableLookup.startText(nudge.input());
        }
        if (nudge.input().type() == Variable.Type.BOOLEAN) {
            return (nudge.by() > 0 ? "time >= " : "time < ") + when;
        }
        String step = " * step(" + when + ")";
        return nudge.from() == 0
                ? Numbers.exact(nudge.by()) + step
                : Numbers.exact(nudge.from())
                        + (nudge.by() > 0 ? " + " : " - ")
                        + Numbers.exact(Math.abs(nudge.by()))
                        + step;
    }

    private String expectation(ProbeResults.Observed observed) {
        String name = names.of(observed.output());
        Interval values = observed.values();
        boolean constant = values.low() == values.high();
        if (observed.output().type() == Variable.Type.BOOLEAN) {
            String always = values.low() == 0 ? "always not " : "always ";
            return constant ? always + name : "(eventually " + name + ") and (eventually not " + name + ")";
        }
        Interval bounds = observed.output().type() == Variable.Type.INTEGER && observed.scatter() == 0
                ? values
                : withMargin(values, observed.scatter());
        return bounds.low() == bounds.high()
                ? "always " + name + " == " + Numbers.exact(bounds.low())
                : "always " + name + " >= " + Numbers.exact(bounds.low()) + " and " + name + " <= "
                        + Numbers.exact(bounds.high());
    }

    /** Wider by about a tenth, and rounded outward to few digits. */
    private static Interval withMargin(Interval values, double scatter) {
        double size = Math.max(Math.abs(values.low()), Math.abs(values.high()));
        double span = Math.max(2 * values.halfWidth(), size / 100);
        double margin = Math.max(span < Double.MIN_NORMAL ? 0.1 : span / 10, 100 * scatter);
        int decimals = -(int) Math.floor(Math.log10(margin));
        return new Interval(
                BigDecimal.valueOf(values.low() - margin)
                        .setScale(decimals, RoundingMode.FLOOR)
                        .doubleValue(),
                BigDecimal.valueOf(values.high() + margin)
                        .setScale(decimals, RoundingMode.CEILING)
                        .doubleValue());
    }

    private void addSearch() {
        Grid grid = survey.searchGrid();
        line("");
        line(
                "// Looks for inputs on which the model still tracks, but no longer behaves as a linear system. Without an");
        line("// 'expect' it explores, and reports what it finds.");
        line("search Explore on " + system + " using Linearity {");
        statement("duration " + time(grid, grid.rows() - 1), "");
        statement(
                "with population = 10, offspring = 10, generations = 3",
                "a quick look; without this line it is thorough");
        line("}");
    }

    private static String reference(Variable variable) {
        return INSTANCE + "." + SpecNames.reference(variable);
    }

    private static String note(Variable variable) {
        return FmuSummary.oneLine(
                (variable.unit().isEmpty() ? "" : "[" + variable.unit() + "] ") + VariableLookup.description(variable),
                LONGEST_NOTE);
    }

    private static String time(Grid grid, int row) {
        long nanos = grid.nanosAt(row);
        if (Times.seconds(nanos) != grid.secondsAt(row)) {
            return StepSize.of(grid.secondsAt(row)).format();
        }
        return nanos < Times.nanos(1)
                ? BigDecimal.valueOf(nanos, 6).stripTrailingZeros().toPlainString() + " ms"
                : Times.format(nanos);
    }

    private void statement(String statement, String note) {
        line(INDENT + statement + (note.isEmpty() ? "" : " // " + note));
    }

    private void line(String line) {
        text.append(line).append('\n');
    }
}
