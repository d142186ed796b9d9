package org.tspec.fmutools;

import java.io.File;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.simulation.Interval;
import org.tspec.core.spec.SpecPrinter;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.Times;
import org.tspec.cosim.StartValue;
import org.tspec.fmi.FmuArchive;
import org.tspec.fmi.Variable;
import org.tspec.fmi.coupling.Connection;
import org.tspec.fmi.coupling.Endpoint;

/** Writes a first spec from what trial runs have shown. */
final class StarterSpecWriter {
    private static final String GUESSED = " guessed";
    private static final int MOST_PARAMETERS = 5;
    private static final int LONGEST_NAME = 80;
    private static final int LONGEST_NOTE = 60;
    private static final int LONGEST_REMARK = 300;
    private static final Pattern UNFIT_FOR_A_STRING = Pattern.compile("[\"\\\\\\p{Cc}]");

    private final StarterSystem system;
    private final ProbeResults probes;
    private final SpecNames names;
    private final String systemName;
    private final StringBuilder text = new StringBuilder();

    /** Those of the block that is being written. */
    private final List<String> statements = new ArrayList<>();

    private StarterSpecWriter(StarterSystem system, ProbeResults probes, List<String> builtinNames) {
        this.system = system;
        this.probes = probes;
        names = new SpecNames(builtinNames);
        if (files().size() > 1) {
            system.instances().keySet().forEach(instance -> names.claim(instance, ""));
        }
        systemName = new SpecNames(builtinNames).claim(name(files()), "Model");
    }

    private List<Path> files() {
        return system.instances().values().stream().map(FmuArchive::file).toList();
    }

    private static String name(List<Path> fmus) {
        String all = fmus.stream().map(SingleFmuSystem::name).collect(Collectors.joining("_"));
        return fmus.size() == 1 || all.length() <= LONGEST_NAME
                ? all
                : SingleFmuSystem.name(fmus.getFirst()) + "_system";
    }

    /** Where the spec for FMUs goes: beside the first, or into a folder, from where it names their whole paths. */
    static Path fileFor(List<Path> fmus, @Nullable Path folder) throws InputException {
        for (Path fmu : fmus) {
            if (UNFIT_FOR_A_STRING
                    .matcher(folder == null ? pathBeside(fmus.getFirst(), fmu) : pathOf(fmu))
                    .find()) {
                throw new InputException(
                        "bad-fmu",
                        "a spec cannot name the file '" + fmu + "'",
                        "rename it, without double quotes, backslashes or line breaks");
            }
        }
        String name = name(fmus) + ".tspec";
        return folder == null ? fmus.getFirst().resolveSibling(name) : folder.resolve(name);
    }

    /** The spec of {@code tspec init}, which lies beside the first FMU. */
    static String of(StarterSystem system, ProbeResults probes, List<String> builtinNames) {
        var starter = new StarterSpecWriter(system, probes, builtinNames);
        List<Path> files = starter.files();
        String all =
                files.stream().map(file -> String.valueOf(file.getFileName())).collect(Collectors.joining(", "));
        starter.comment("A first spec for " + all + ", written by 'tspec init'. Run it with 'tspec run'.");
        starter.addSystem(file -> pathBeside(files.getFirst(), file), List.of(), "");
        starter.addTest();
        starter.addAudit("");
        return starter.text.toString();
    }

    /** The spec that {@code tspec audit} runs. */
    static String ofAudit(
            StarterSystem system,
            ProbeResults probes,
            List<StartValue> startValues,
            AuditRequest request,
            List<String> builtinNames) {
        var starter = new StarterSpecWriter(system, probes, builtinNames);
        starter.comment("Written by 'tspec audit'. To change it, copy it and use 'tspec run'.");
        starter.addSystem(
                StarterSpecWriter::pathOf, startValues, "with timeout = " + Times.format(request.timeoutNanos()));
        starter.addAudit(request.budget() == null ? "" : "with budget = " + request.budget());
        return starter.text.toString();
    }

    private static String pathOf(Path fmu) {
        return fmu.toAbsolutePath().normalize().toString().replace(File.separatorChar, '/');
    }

    /** The path of an FMU from the folder of another. On Windows there is none to another drive. */
    private static String pathBeside(Path first, Path fmu) {
        Path folder = first.toAbsolutePath().normalize().resolveSibling("");
        Path whole = fmu.toAbsolutePath().normalize();
        return Objects.equals(folder.getRoot(), whole.getRoot())
                ? folder.relativize(whole).toString().replace(File.separatorChar, '/')
                : pathOf(fmu);
    }

    private void addSystem(Function<Path, String> pathInSpec, List<StartValue> startValues, String options) {
        comment("What is marked GUESS does not come from the FMU's description: replace it with what you know.");
        probes.remarks().forEach(remark -> comment(FmuSummary.oneLine(remark, LONGEST_REMARK)));
        text.append('\n');
        system.instances()
                .forEach((instance, fmu) -> statement(
                        "fmu " + instance + " = " + SpecPrinter.string(pathInSpec.apply(fmu.file()))
                                + system.period(instance)
                                        .map(period -> " every " + time(new Grid(period, 2), 1))
                                        .orElse(""),
                        ""));
        system.connections().forEach(connection -> statement(connect(connection), note(connection)));
        system.proposals()
                .forEach(connection -> statement(
                        "// " + connect(connection), "GUESS: only their units fit; it would replace the input"));
        statement(
                "timestep " + time(probes.grid(), 1), system.step().isPresent() ? "" : "GUESS: the FMU proposes none");
        if (system.instances().values().stream().anyMatch(fmu -> DefaultExperiment.startNanos(fmu) != 0)) {
            statement(
                    "with startTime = " + Times.format(system.startNanos()),
                    "on the FMU's clock; the times of this spec count from there");
        }
        if (!options.isEmpty()) {
            statement(options, "");
        }
        system.instances().forEach((instance, fmu) -> addParameters(instance, fmu, startValues));
        probes.perturbations().forEach(perturbation -> addInput(perturbation.input()));
        probes.observed().forEach(observed -> addOutput(observed));
        endBlock("system " + systemName);
    }

    private static String connect(Connection connection) {
        return "connect " + reference(connection.source()) + " -> " + reference(connection.target());
    }

    private static String note(Connection connection) {
        Variable output = connection.source().variable();
        Variable input = connection.target().variable();
        String converted = connection.transforms() ? "converted from " + output.unit() + " to " + input.unit() : "";
        return FmuSummary.oneLine(
                        output.name().equals(input.name()) ? converted : "GUESS: their names are alike. " + converted,
                        LONGEST_REMARK)
                .strip();
    }

    private void addParameters(String instance, FmuArchive fmu, List<StartValue> startValues) {
        startValues.forEach(start ->
                statement("set " + reference(new Endpoint(instance, start.variable())) + " = " + spelling(start), ""));
        new VariableLookup(fmu.contents())
                .parameters()
                .filter(parameter -> SpecNames.isWritable(parameter)
                        && startValues.stream()
                                .noneMatch(start -> start.variable().equals(parameter)))
                .limit(MOST_PARAMETERS)
                .forEach(parameter -> statement(
                        "// set " + reference(new Endpoint(instance, parameter)) + " = "
                                + VariableLookup.startText(parameter),
                        note(parameter)));
    }

    private static String spelling(StartValue start) {
        return switch (start) {
            case StartValue.Text(Variable _, String value) -> SpecPrinter.string(value);
            case StartValue.Numeric(Variable variable, double value) ->
                variable.type() == Variable.Type.BOOLEAN ? String.valueOf(value != 0) : Numbers.exact(value);
        };
    }

    /** A reference does. Where nothing else would move, so does an input that is the only one or is named like a reference. */
    private boolean needsRange(Variable input) {
        List<Variable> reals = probes.perturbations().stream()
                .map(InputPerturbation::input)
                .filter(one -> one.type() == Variable.Type.REAL)
                .toList();
        if (probes.trackings().isEmpty() && reals.stream().noneMatch(InputPerturbation::hasRange)) {
            return reals.contains(input) && (reals.size() == 1 || TrackingTrial.soundsLikeReference(input));
        }
        return probes.trackings().stream().anyMatch(tracking -> tracking.input().equals(input));
    }

    private void addInput(Variable input) {
        boolean declared = InputPerturbation.hasRange(input);
        String range = "";
        if ((declared && input.type() == Variable.Type.REAL) || needsRange(input)) {
            Interval bounds = InputPerturbation.range(input);
            range = " in [" + Numbers.exact(bounds.low()) + ", " + Numbers.exact(bounds.high()) + "]"
                    + (declared ? "" : GUESSED);
            if (!declared) {
                statement(
                        "// GUESS: the range, within which an audit moves this input. Correct it, and remove 'guessed'.",
                        "");
            }
        }
        statement("input " + names.of(input) + " = " + references(input) + range, note(input));
    }

    private void addOutput(ProbeResults.Observed observed) {
        Variable output = observed.output();
        Optional<TrackingTrial.Tracking> tracking = probes.trackings().stream()
                .filter(pair -> pair.output().equals(output))
                .findFirst();
        boolean guessed =
                tracking.map(pair -> !pair.certain()).orElse(output.type() == Variable.Type.REAL && !observed.rests());
        if (guessed) {
            statement(
                    tracking.isPresent()
                            ? "// GUESS: what it should follow; trial runs leave doubt. If it is right, remove 'guessed'."
                            : "// GUESS: it did not come to rest in a trial run, and may not be meant to. If it is, remove 'guessed'.",
                    "");
        }
        statement(
                "output " + names.of(output) + " = " + references(output)
                        + tracking.map(pair -> " tracks " + names.of(pair.input()))
                                .orElse("") + (guessed ? GUESSED : ""),
                note(output));
    }

    private void addTest() {
        Grid grid = probes.grid();
        long proposed = system.durationNanos().orElse(0);
        text.append('\n');
        statement("duration " + time(grid, grid.rows() - 1), proposed == grid.nanosAt(grid.rows() - 1) ? "" : "GUESS");
        if (probes.perturbations().stream().anyMatch(perturbation -> perturbation.by() != 0)) {
            statement("// GUESS: a small step from the start values.", "");
        }
        String when = time(grid, InputPerturbation.row(grid));
        for (InputPerturbation perturbation : probes.perturbations()) {
            statement("drive " + names.of(perturbation.input()) + " = " + drive(perturbation, when), "");
        }
        statement(
                probes.observed().isEmpty()
                        ? "// There is no signal to observe, so this test shows only that the FMU runs."
                        : "// GUESS: what a trial run did, with a margin. Put your requirements in its place.",
                "");
        for (ProbeResults.Observed observed : probes.observed()) {
            statement(SpecPrinter.expect(names.of(observed.output()) + " as in the trial", expectation(observed)), "");
        }
        endBlock("test Smoke on " + systemName);
    }

    private static String drive(InputPerturbation perturbation, String when) {
        if (perturbation.by() == 0) {
            return VariableLookup.startText(perturbation.input());
        }
        if (perturbation.input().type() == Variable.Type.BOOLEAN) {
            return (perturbation.by() > 0 ? "time >= " : "time < ") + when;
        }
        String step = " * step(" + when + ")";
        return perturbation.from() == 0
                ? Numbers.exact(perturbation.by()) + step
                : Numbers.exact(perturbation.from())
                        + (perturbation.by() > 0 ? " + " : " - ")
                        + Numbers.exact(Math.abs(perturbation.by()))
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
        BigDecimal low = BigDecimal.valueOf(values.low() - margin).setScale(decimals, RoundingMode.FLOOR);
        BigDecimal high = BigDecimal.valueOf(values.high() + margin).setScale(decimals, RoundingMode.CEILING);
        return new Interval(low.doubleValue(), high.doubleValue());
    }

    private void addAudit(String options) {
        if (probes.observed().isEmpty()) {
            return;
        }
        text.append('\n');
        comment("Tells whether the loop is healthy, and names what is wrong with it.");
        if (!options.isEmpty()) {
            statement(options, "");
        }
        endBlock("audit Health on " + systemName);
    }

    private String references(Variable signal) {
        return system.endpoints(signal).stream()
                .map(StarterSpecWriter::reference)
                .collect(Collectors.joining(", "));
    }

    private static String reference(Endpoint end) {
        return SpecPrinter.variable(end.instance(), end.variable().name());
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
        statements.add(note.isEmpty() ? statement : statement + " " + SpecPrinter.comment(note));
    }

    private void endBlock(String header) {
        text.append(SpecPrinter.block(header, statements));
        statements.clear();
    }

    private void comment(String line) {
        text.append(SpecPrinter.comment(line)).append('\n');
    }
}
