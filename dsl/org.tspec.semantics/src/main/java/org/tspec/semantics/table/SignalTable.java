package org.tspec.semantics.table;

import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.trace.Numbers;
import org.tspec.core.unit.LinearTransformation;
import org.tspec.core.unit.Unit;
import org.tspec.expression.Expr;
import org.tspec.fmi.Variable;
import org.tspec.fmi.coupling.Endpoint;
import org.tspec.io.table.ColumnHeading;
import org.tspec.io.table.RecordedSignal;
import org.tspec.io.table.Table;
import org.tspec.io.table.TimeSeries;
import org.tspec.io.table.TimedTable;
import org.tspec.model.Block;
import org.tspec.model.Expression;
import org.tspec.model.Input;
import org.tspec.model.Port;
import org.tspec.model.Test;
import org.tspec.semantics.common.Body;
import org.tspec.semantics.common.Environment;
import org.tspec.semantics.common.FileCache;
import org.tspec.semantics.expression.StaticValue;
import org.tspec.semantics.option.Options;
import org.tspec.semantics.system.FmuLookup;
import org.tspec.semantics.system.Wiring;
import org.tspec.syntax.ModelCache;
import org.tspec.test.TraceOptions;

/**
 * A table of signals over time, as a spec uses it.
 *
 * @param fitting the columns and types that are known to fit, which all the jobs and cases share
 */
public record SignalTable(TimedTable timed, Set<List<Object>> fitting) {
    /** The code of every problem with a table, which recording a baseline may cure. */
    public static final String CODE = "table";

    private static final FileCache<Table> TABLES = new FileCache<>(8, Table::read);

    /** {@code path} is as {@code holder} spells it. */
    public static SignalTable read(EObject holder, String path) throws InputException {
        Table table = TABLES.read(holder, path).orThrow();
        String time = timeColumn(holder, table).orElse(null);
        Map<List<Object>, SignalTable> known =
                ModelCache.get(holder.eResource().getResourceSet(), SignalTable.class, HashMap::new);
        List<Object> key = List.of(table, Objects.requireNonNullElse(time, ""));
        SignalTable signals = known.get(key);
        if (signals == null) {
            signals = new SignalTable(TimedTable.of(table, time), ConcurrentHashMap.newKeySet());
            known.put(key, signals);
        }
        return signals;
    }

    /** The one that a test names, if the table has it. A recorded baseline has its own. */
    private static Optional<String> timeColumn(EObject holder, Table table) throws InputException {
        Optional<String> named = Environment.jobAt(holder) instanceof Test test
                ? Options.on(test).text(TraceOptions.TIME_COLUMN)
                : Optional.empty();
        return named.isPresent() && table.column(named.get()).isPresent() ? named : Optional.empty();
    }

    /** Its file in quotes, for messages. */
    public String name() {
        return "'" + table().file() + "'";
    }

    public Table table() {
        return timed.table();
    }

    /** The column of a port: by its name in the spec, else by that of its variable, else in another case. */
    public OptionalInt column(Port port) throws InputException {
        List<String> taken = Body.all((Block) port.eContainer(), Port.class)
                .filter(other -> !other.equals(port))
                .flatMap(other -> namesOf(other).stream())
                .toList();
        List<String> names = namesOf(port).stream()
                .filter(name -> name.equals(port.getName()) || !taken.contains(name))
                .toList();
        List<String> alike = table().headings().stream()
                .map(ColumnHeading::name)
                .filter(name -> !taken.contains(name) && names.stream().anyMatch(name::equalsIgnoreCase))
                .toList();
        for (String name : Stream.concat(names.stream(), alike.stream().limit(alike.size() == 1 ? 1 : 0))
                .toList()) {
            OptionalInt column = table().column(name);
            if (column.isPresent() && !timed.isTime(column.getAsInt())) {
                return column;
            }
        }
        return OptionalInt.empty();
    }

    /** The columns of those of some inputs that have one. */
    Map<Input, Integer> columns(List<Input> inputs) throws InputException {
        var columns = new LinkedHashMap<Input, Integer>();
        for (Input input : inputs) {
            column(input).ifPresent(column -> columns.put(input, column));
        }
        timed.load(columns.values());
        return columns;
    }

    /** The names that a column for a port may have, the best first. */
    public static List<String> namesOf(Port port) {
        Endpoint bound = Wiring.endpointOf(port.getBinding());
        return List.of(port.getName(), bound.name(), bound.variable().name());
    }

    /** The column that the spec names, or else that of the port. */
    int requireColumn(@Nullable String named, @Nullable Port port) throws InputException {
        String name = named != null ? named : Objects.requireNonNull(port).getName();
        OptionalInt column = named != null ? table().column(named) : column(Objects.requireNonNull(port));
        if (column.isEmpty()) {
            throw new InputException(
                    "missing-column",
                    name() + " has no column '" + name + "'",
                    Hints.forUnknown(name, signals(), "it has only times")
                            + (named == null ? " (name a column with: column \"NAME\")" : ""));
        }
        return column.getAsInt();
    }

    /** The names of the columns, but for the time. */
    public List<String> signals() {
        return timed.signalColumns().stream()
                .map(column -> table().headings().get(column).name())
                .toList();
    }

    /** A column's samples, which must be finite, and which a variable that takes them must be able to hold. */
    RecordedSignal signal(int column, Variable.Storage storage) throws InputException {
        RecordedSignal signal = timed.signal(column);
        if (!fitting.contains(List.<Object>of(column, storage))) {
            double[] values = signal.values();
            for (int sample = 0; sample < values.length; sample++) {
                if (!Double.isFinite(values[sample]) || !storage.holds(values[sample])) {
                    throw timed.problem(
                            column,
                            sample,
                            "this signal cannot be " + Numbers.exact(values[sample]),
                            Double.isFinite(values[sample])
                                    ? "give a value of the type " + storage.fmi3Name()
                                    : "give a finite number, or remove the row");
                }
            }
            fitting.add(List.of(column, storage));
        }
        return signal;
    }

    /**
     * A column's signal in the unit of a port, if there is one. A statement's gain and offset state the whole conversion;
     * either may be left out. {@link #unitOf} is checked elsewhere, so a unit that does not convert passes as it is.
     */
    RecordedSignal converted(
            RecordedSignal signal,
            int column,
            @Nullable Port port,
            @Nullable Expression gain,
            @Nullable Expression offset) {
        LinearTransformation conversion = gain != null || offset != null || port == null
                ? new LinearTransformation(StaticValue.plainNumberOr(gain, 1), StaticValue.plainNumberOr(offset, 0))
                : unitOf(column, port)
                        .conversionTo(FmuLookup.variableOf(port).declaredUnit())
                        .orElse(LinearTransformation.IDENTITY);
        return signal.converted(conversion.gain(), conversion.offset());
    }

    /** That of a port's column. What looks like one may be part of the variable's name. */
    public Unit unitOf(int column, Port port) {
        ColumnHeading heading = table().headings().get(column);
        boolean partOfName =
                namesOf(port).contains(heading.text()) && !heading.text().equals(heading.name());
        return partOfName ? Unit.NONE : Unit.named(heading.unit());
    }

    static TimeSeries.Between between(boolean held) {
        return held ? TimeSeries.Between.HELD : TimeSeries.Between.LINEAR;
    }

    /** A column as an input, whose first and last values hold outside the table. A {@code sampled} one has no waveform. */
    static Expr drive(RecordedSignal signal, boolean held, boolean sampled) {
        return new Expr.Recorded(
                grid -> signal.sample(between(held), grid),
                grid -> sampled
                        ? Optional.empty()
                        : Optional.of(signal.times().waveform(signal.values(), between(held), grid)));
    }

    /** A column as a baseline, which has no value outside the table, nor in a gap that missing cells leave. */
    static Expr baseline(RecordedSignal signal, boolean held) {
        return new Expr.Recorded(grid -> {
            double[] sampled = signal.complete()
                    ? signal.sample(between(held), grid)
                    : signal.sampleWithGaps(between(held), grid, signal.bridgedNanos());
            long start = signal.startNanos(grid.step());
            long end = signal.endNanos(grid.step());
            Arrays.setAll(
                    sampled, row -> grid.nanosAt(row) < start || grid.nanosAt(row) > end ? Double.NaN : sampled[row]);
            return sampled;
        });
    }

    /** Whether a port's values jump, and so must not be interpolated. */
    public static boolean isDiscrete(Port port) {
        Variable variable = FmuLookup.variableOf(port);
        return variable.type() != Variable.Type.REAL || variable.isDiscrete();
    }
}
