package org.tspec.fmutools;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.Times;
import org.tspec.core.trace.Trace;
import org.tspec.core.unit.LinearTransformation;
import org.tspec.fmi.Variable;
import org.tspec.io.table.ColumnHeading;
import org.tspec.io.table.RecordedSignal;
import org.tspec.io.table.SampledColumn;
import org.tspec.io.table.Table;
import org.tspec.io.table.TimeSeries.Between;
import org.tspec.io.table.TimedTable;

/** The inputs of an FMU that a table drives. The table is on the FMU's clock; its times here count from the start. */
final class InputTable {
    private final Table table;

    private final TimedTable timed;
    private final Map<Variable, RecordedSignal> columns = new LinkedHashMap<>();
    private final Set<Variable> held = new HashSet<>();

    /** The cells of strings and binaries, each with the number that stands for it in its column. */
    private final Map<String, Integer> texts = new LinkedHashMap<>();

    InputTable(Path file, long startNanos, VariableLookup variables, Consumer<String> warnings) throws InputException {
        table = Table.read(file);
        timed = TimedTable.of(table).since(startNanos);
        var unused = new ArrayList<String>();
        for (int column : timed.signalColumns()) {
            if (!read(column, variables)) {
                unused.add(table.headings().get(column).text());
            }
        }
        List<String> undriven = variables.signals(Variable.Causality.INPUT).stream()
                .filter(input -> !columns.containsKey(input))
                .map(Variable::name)
                .toList();
        if (columns.isEmpty()) {
            throw new InputException(
                    "unknown-variable",
                    "no column of '" + file + "' is an input of the FMU"
                            + (unused.isEmpty() ? "" : "; it has " + Hints.list(unused)),
                    undriven.isEmpty()
                            ? "this FMU has no inputs; leave out --input-file"
                            : "its inputs are " + Hints.list(undriven));
        }
        if (lastNanos() <= 0 && firstNanos() < lastNanos()) {
            throw lostStimulus(
                    "ends at " + Times.format(startNanos + lastNanos()) + ", and the run starts at "
                            + Times.format(startNanos),
                    "give its times on the FMU's clock, or choose another start with --start-time");
        }
        if (!unused.isEmpty()) {
            warnings.accept("columns of '" + file + "' that name no input are not used: " + Hints.list(unused));
        }
        if (!undriven.isEmpty()) {
            warnings.accept(
                    "inputs without a column in '" + file + "' keep their start values: " + Hints.list(undriven));
        }
    }

    /** Takes the column if it names an input. */
    private boolean read(int column, VariableLookup variables) throws InputException {
        ColumnHeading heading = table.headings().get(column);
        boolean exact = !variables.find(heading.text()).isEmpty();
        List<Variable> elements = exact ? variables.find(heading.text()) : variables.findInput(heading.name());
        if (elements.isEmpty()) {
            return false;
        }
        Variable first = elements.getFirst();
        if (first.causality() == Variable.Causality.PARAMETER && !first.drivable()) {
            throw problem(
                    column,
                    "is a parameter that is not tunable, so it cannot change in a run",
                    "remove the column, and use --start-value");
        }
        if (!first.drivable() || (!VariableLookup.isNumeric(first) && elements.size() > 1)) {
            return false;
        }
        if (!VariableLookup.isNumeric(first)) {
            readTexts(column, first);
            return true;
        }
        LinearTransformation conversion = VariableLookup.conversion(table, column, first);
        List<RecordedSignal> signals = timed.elements(column, elements.size()).stream()
                .map(signal -> signal.converted(conversion.gain(), conversion.offset()))
                .toList();
        for (int index = 0; index < signals.size(); index++) {
            Variable input = elements.get(index);
            requireFit(input, signals.get(index).values(), column);
            if (table.isHeld(column) || !VariableLookup.isContinuous(input)) {
                held.add(input);
            }
            if (columns.put(input, signals.get(index)) != null) {
                throw problem(column, "gives '" + input.name() + "' a second time", "remove one of the columns");
            }
        }
        return true;
    }

    private void readTexts(int column, Variable input) throws InputException {
        List<String> cells = table.texts(column);
        for (int row = 0; row < cells.size(); row++) {
            if (input.storage() == Variable.Storage.BINARY
                    && (cells.get(row).length() % 2 != 0
                            || !cells.get(row).chars().allMatch(HexFormat::isHexDigit))) {
                throw table.problem(
                        row,
                        column,
                        "the binary '" + input.name() + "' cannot be '" + cells.get(row) + "'",
                        "write two hexadecimal digits for each byte");
            }
        }
        held.add(input);
        columns.put(
                input,
                timed.signal(
                        column,
                        cells.stream()
                                .mapToDouble(cell -> texts.computeIfAbsent(cell, _ -> texts.size()))
                                .toArray()));
    }

    private void requireFit(Variable input, double[] values, int column) throws InputException {
        for (int row = 0; row < values.length; row++) {
            Optional<String> wanted = Double.isInfinite(values[row]) && VariableLookup.isContinuous(input)
                    ? Optional.of("a finite number")
                    : VariableLookup.refusal(input, values[row]);
            if (wanted.isPresent()) {
                throw timed.problem(
                        column,
                        row,
                        "'" + input.name() + "' cannot be " + Numbers.exact(values[row]),
                        "give " + wanted.get());
            }
        }
    }

    private InputException problem(int column, String rest, String cure) {
        return new InputException(
                "bad-table",
                "'" + table.file() + "', column " + (column + 1) + " ("
                        + table.headings().get(column).text() + ") " + rest,
                cure);
    }

    List<Variable> inputs() {
        return List.copyOf(columns.keySet());
    }

    long firstNanos() {
        return columns.values().stream()
                .mapToLong(signal -> signal.times().firstNanos())
                .min()
                .orElseThrow();
    }

    long lastNanos() {
        return columns.values().stream()
                .mapToLong(RecordedSignal::toNanos)
                .max()
                .orElseThrow();
    }

    /** Refuses a grid whose samples miss what the table is about, unless the FMU {@code isIntegrated} along the table. */
    Trace sample(Grid grid, boolean isIntegrated) throws InputException {
        Trace sampled =
                Trace.empty(grid, columns.keySet().stream().map(Variable::name).toList());
        for (Variable input : columns.keySet()) {
            Between between = held.contains(input) ? Between.HELD : Between.LINEAR;
            var column = new SampledColumn(Objects.requireNonNull(columns.get(input)), between, grid);
            if (column.isTimeUnitInDoubt()) {
                throw lostStimulus(
                        column.describeTimeUnit(), "name the unit in the table, as in 'time [ms]' or 'time [s]'");
            }
            Optional<SampledColumn.Spike> spike = column.spikeInInput();
            if (spike.isPresent() && !isIntegrated) {
                throw lostStimulus(
                        spike.get().describe() + ", so it never arrives at '" + input.name() + "'",
                        "lower --output-interval, or remove the spike from the table");
            }
            sampled.fill(input.name(), 0, column.samples());
            sampled.setWaveform(input.name(), () -> Optional.of(column.waveform()));
        }
        sampled.setTexts(List.copyOf(texts.keySet()));
        return sampled;
    }

    private InputException lostStimulus(String rest, String cure) {
        return new InputException("lost-stimulus", "'" + table.file() + "' " + rest, cure);
    }
}
