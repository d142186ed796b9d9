package org.tspec.semantics.log;

import static org.tspec.semantics.common.SpecException.quietly;

import com.google.common.collect.Iterables;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SequencedMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.simulation.EnumerationType;
import org.tspec.core.trace.StepSize;
import org.tspec.core.unit.LinearTransformation;
import org.tspec.core.unit.Unit;
import org.tspec.expression.ArithmeticOperator;
import org.tspec.expression.Expr;
import org.tspec.expression.Quantity;
import org.tspec.fmi.Variable;
import org.tspec.io.table.ColumnHeading;
import org.tspec.io.table.LogReader;
import org.tspec.io.table.RecordedSignal;
import org.tspec.io.table.Table;
import org.tspec.model.Block;
import org.tspec.model.LogOutput;
import org.tspec.model.LogSource;
import org.tspec.model.ModelPackage;
import org.tspec.model.Port;
import org.tspec.model.Reference;
import org.tspec.model.SystemDeclaration;
import org.tspec.model.SystemJob;
import org.tspec.model.Value;
import org.tspec.semantics.common.Body;
import org.tspec.semantics.common.Definitions;
import org.tspec.semantics.common.Environment;
import org.tspec.semantics.common.FileCache;
import org.tspec.semantics.common.PathPatterns;
import org.tspec.semantics.common.Problem;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.common.TypedValue;
import org.tspec.semantics.common.ValueType;
import org.tspec.semantics.expression.StaticValue;
import org.tspec.semantics.expression.TypeRules;
import org.tspec.semantics.option.Options;
import org.tspec.semantics.system.FmuLookup;
import org.tspec.syntax.ModelCache;
import org.tspec.syntax.SpecFiles;
import org.tspec.test.TraceOptions;

/** What a system with a {@code log} amounts to. Its first usable file says what the columns are; the run reads the others. */
public final class LogLookup {
    /** So many files are tried for one that has all columns. */
    private static final int MOST_TRIED = 20;

    private static final FileCache<Table> TABLES = new FileCache<>(2, Table::read);

    private LogLookup() {}

    public static boolean isLog(@Nullable SystemDeclaration system) {
        return system != null && !system.eIsProxy() && Body.has(system, LogSource.class);
    }

    public static LogSource source(SystemDeclaration system) {
        return Body.first(system, LogSource.class).orElseThrow(SpecException::elsewhere);
    }

    /** By the names of their cases. */
    public static SequencedMap<String, Path> files(SystemDeclaration system) {
        LogSource source = source(system);
        return ModelCache.get(
                source, Path.class, () -> reading(source, () -> PathPatterns.files(source, source.getPath())));
    }

    private static <T> T reading(LogSource source, SpecException.FileStep<T> step) {
        return SpecException.reading(source, ModelPackage.Literals.LOG_SOURCE__PATH, step);
    }

    public static String columnName(LogOutput output) {
        return Objects.requireNonNullElse(output.getColumn(), output.getName());
    }

    /** The first file that has all columns; or else the first that can be read. */
    public static Table example(SystemDeclaration system) {
        return ModelCache.get(
                system,
                Table.class,
                () -> first(
                        system,
                        table -> Body.all(system, LogOutput.class)
                                .allMatch(output -> column(table, output).isPresent())));
    }

    static Table first(SystemDeclaration system, Predicate<Table> preferred) {
        LogSource source = source(system);
        FileCache.Reading<Table> best = null;
        for (Path file : Iterables.limit(files(system).values(), MOST_TRIED)) {
            FileCache.Reading<Table> reading = TABLES.read(source, file);
            Table table = reading.contents();
            if (table != null && preferred.test(table)) {
                return table;
            }
            best = best == null || (best.contents() == null && table != null) ? reading : best;
        }
        return reading(source, Objects.requireNonNull(best)::orThrow);
    }

    private static OptionalInt column(Table table, LogOutput output) {
        try {
            return OptionalInt.of(LogReader.find(table, columnName(output)));
        } catch (InputException _) {
            return OptionalInt.empty();
        }
    }

    /** That of its column in the {@link #example}, unless its statement converts it. */
    public static Unit unit(LogOutput output, SystemDeclaration system) {
        return isScaled(output) ? Unit.NONE : columnUnit(output, system);
    }

    private static boolean isScaled(LogOutput output) {
        return output.getGain() != null || output.getOffset() != null;
    }

    /** The heading of its column in the {@link #example}, if that can be read. */
    public static Optional<ColumnHeading> heading(LogOutput output, SystemDeclaration system) {
        return SpecException.unlessBroken(() -> example(system))
                .flatMap(table -> column(table, output).stream()
                        .mapToObj(table.headings()::get)
                        .findFirst());
    }

    private static Unit columnUnit(LogOutput output, SystemDeclaration system) {
        return Unit.named(heading(output, system).map(ColumnHeading::unit).orElse(""));
    }

    /** Its states: those of a model's signal of its name, so that both can have one requirement; or else the file's. */
    public static EnumerationType items(LogOutput output, SystemDeclaration system) {
        if (isScaled(output)) {
            return EnumerationType.NONE;
        }
        return ModelCache.get(
                output,
                EnumerationType.class,
                () -> SpecFiles.loadedWith(system, SystemDeclaration.class)
                        .flatMap(model -> Body.all(model, Port.class))
                        .filter(port -> output.getName().equals(port.getName()))
                        .flatMap(port -> SpecException.unlessBroken(() -> FmuLookup.variableOf(port)).stream())
                        .map(Variable::enumeration)
                        .filter(EnumerationType::isPresent)
                        .findFirst()
                        .orElseGet(() -> labels(output, system)));
    }

    private static EnumerationType labels(LogOutput output, SystemDeclaration system) {
        return new EnumerationType(SpecException.unlessBroken(() -> example(system)).stream()
                .flatMap(table -> column(table, output).stream().mapToObj(table::labels))
                .flatMap(labels -> labels.entrySet().stream())
                .map(label -> new EnumerationType.Item(label.getValue(), label.getKey()))
                .toList());
    }

    /** {@code user} is the system, or a test on it, which may name the column of times in its place. */
    public static LogReader reader(SystemDeclaration system, Block user) {
        Options own = Options.on(system);
        List<LogReader.WantedColumn> columns = Body.all(system, LogOutput.class)
                .map(output -> new LogReader.WantedColumn(
                        output.getName(),
                        columnName(output),
                        columnUnit(output, system),
                        !isScaled(output) && !readsDirectly(user, output),
                        new LinearTransformation(
                                StaticValue.plainNumberOr(output.getGain(), 1),
                                StaticValue.plainNumberOr(output.getOffset(), 0)),
                        items(output, system),
                        output.isHeld(),
                        output.isSampled()))
                .toList();
        if (columns.isEmpty()) {
            throw Problem.MISSING_STATEMENT.atName(
                    system,
                    "'" + system.getName() + "' has no output",
                    "name a column of the log, as in: output speed");
        }
        return new LogReader(
                Options.on(user)
                        .text(TraceOptions.TIME_COLUMN)
                        .or(() -> own.text(TraceOptions.TIME_COLUMN))
                        .orElse(null),
                columns,
                own.isGiven(LogOptions.LONGEST_GAP) ? own.nanos(LogOptions.LONGEST_GAP) : 0);
    }

    /** Whether a block reads an output in the log's own unit, and not through the requirement of a model. */
    private static boolean readsDirectly(Block user, LogOutput output) {
        return user instanceof SystemJob
                && Definitions.allIn(user, Reference.class).stream().anyMatch(use -> output.equals(use.getTarget()));
    }

    /** The samples of the {@link #example}. Its columns are read for this. */
    public static List<RecordedSignal> exampleSignals(SystemDeclaration system, Block user) {
        LogReader reader = quietly(() -> reader(system, user));
        Table table = quietly(() -> example(system));
        if (Body.all(system, LogOutput.class)
                .anyMatch(output -> column(table, output).isEmpty())) {
            throw SpecException.elsewhere();
        }
        return Environment.cached(
                List.of(reader, system),
                system,
                () -> reading(source(system), () -> reader.signals(reader.open(table))));
    }

    /** That of the {@link #example}. In a run, each file has its own. */
    public static StepSize defaultStep(SystemDeclaration system) {
        return LogReader.usualStep(exampleSignals(system, system))
                .orElseThrow(() -> Problem.MISSING_STATEMENT.atName(
                        system, "'" + system.getName() + "' has no timestep", "add one, as in: timestep 10 ms"));
    }

    /**
     * An output in an expression. A requirement that was written for a model's signal, {@code declared}, gets it in that
     * signal's unit and type.
     */
    public static TypedValue value(
            Reference use, LogOutput output, SystemDeclaration system, Value declared, Expr signal) {
        Unit own = unit(output, system);
        EnumerationType items = items(output, system);
        if (!(declared instanceof Port port)) {
            return TypedValue.varying(ValueType.LOGGED, signal).as(new Quantity(own.name(), items.isPresent(), items));
        }
        Variable variable = FmuLookup.variableOf(port);
        Unit wanted = variable.declaredUnit();
        LinearTransformation conversion = own.conversionTo(wanted)
                .orElseThrow(() -> Problem.UNIT.at(
                        use,
                        "'" + output.getName() + "' is in " + own.name() + " in the log, but in " + wanted.name()
                                + " in the requirement's system, and " + own.obstacleTo(wanted),
                        "give its output a 'gain' and an 'offset'; for two spellings of one unit, give it 'gain 1'"));
        Expr converted = conversion.equals(LinearTransformation.IDENTITY)
                ? signal
                : new Expr.Arithmetic(
                        ArithmeticOperator.ADD,
                        new Expr.Arithmetic(
                                ArithmeticOperator.MULTIPLY, signal, new Expr.Literal(conversion.gain()), false),
                        new Expr.Literal(conversion.offset()),
                        false);
        return variable.type() == Variable.Type.BOOLEAN
                ? TypeRules.formula(use, TypedValue.varying(ValueType.LOGGED, signal))
                : TypedValue.varying(FmuLookup.typeOf(variable), converted)
                        .as(new Quantity(wanted.name(), variable.type() == Variable.Type.INTEGER, items));
    }
}
