package org.tspec.semantics.forecast;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.eclipse.emf.ecore.EObject;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.option.OptionDefinition;
import org.tspec.core.trace.StepSize;
import org.tspec.forecast.MetamorphicOptions;
import org.tspec.forecast.MetamorphicPlan;
import org.tspec.io.table.Dataset;
import org.tspec.io.table.MeasurementLog;
import org.tspec.io.table.NumericColumns;
import org.tspec.io.table.Table;
import org.tspec.model.Change;
import org.tspec.model.DataFrom;
import org.tspec.model.DataSource;
import org.tspec.model.DataTable;
import org.tspec.model.Metamorphic;
import org.tspec.model.ModelPackage;
import org.tspec.model.Port;
import org.tspec.model.Sweep;
import org.tspec.model.Test;
import org.tspec.semantics.common.Blocks;
import org.tspec.semantics.common.FileCache;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.expression.Values;
import org.tspec.semantics.option.Options;
import org.tspec.semantics.system.Systems;
import org.tspec.semantics.test.TestCaseTranslator;

/** The data of a {@code metamorphic}: a table, or the signals of a test. Mistakes are thrown as a {@link SpecException}. */
final class MetamorphicData {
    private static final FileCache<Table> TABLES = new FileCache<>(4, Table::read);
    private static final String TIME = "time";

    private final Metamorphic job;
    private final DataSource source;
    private final @Nullable MeasurementLog logged;

    MetamorphicData(Metamorphic job) {
        this.job = job;
        source = Blocks.first(job, DataSource.class)
                .orElseThrow(() -> SpecException.incomplete(
                        job,
                        "'" + job.getName() + "' has no data",
                        "add it, as in: data \"telemetry.csv\", or: data from MyTest"));
        Optional<String> time = SpecException.quietly(() -> Options.on(job).text(MetamorphicOptions.TIME_COLUMN));
        if (source instanceof DataTable file) {
            Table table = TABLES.read(file, file.getPath()).orThrowAt(file, ModelPackage.Literals.DATA_TABLE__PATH);
            logged = SpecException.reading(
                    placeOf(MetamorphicOptions.TIME_COLUMN), null, () -> MeasurementLog.of(table, time.orElse(null)));
        } else if (time.filter(name -> !name.equals(TIME)).isPresent()) {
            throw new SpecException(
                    placeOf(MetamorphicOptions.TIME_COLUMN),
                    "misplaced",
                    "a test's times are its own",
                    "leave this option out");
        } else {
            logged = null;
        }
    }

    private EObject placeOf(OptionDefinition option) {
        return Options.on(job)
                .in(option)
                .<EObject>map(given -> given.getValue())
                .orElse(source);
    }

    /** The test whose signals are the data, unless a table is. */
    Optional<Test> test() {
        return source instanceof DataFrom from ? Optional.of(SpecException.resolved(from.getTest())) : Optional.empty();
    }

    private List<String> names() {
        return logged != null
                ? logged.names()
                : Blocks.all(SpecException.resolved(test().orElseThrow().getSystem()), Port.class)
                        .map(Port::getName)
                        .toList();
    }

    private String resolve(String name, EObject place) {
        MeasurementLog table = logged;
        if (table != null) {
            return SpecException.reading(place, null, () -> table.resolve(name));
        }
        if (!names().contains(name)) {
            throw new SpecException(
                    place,
                    "unknown-column",
                    "'" + test().orElseThrow().getName() + "' has no signal '" + name + "'",
                    Hints.forUnknown(name, names(), "declare an output in its system"));
        }
        return name;
    }

    private String target() {
        Optional<String> given = SpecException.quietly(() -> Options.on(job).text(MetamorphicOptions.TARGET));
        if (given.isEmpty() && names().size() != 1) {
            throw new SpecException(
                    source,
                    "missing-statement",
                    names().isEmpty()
                            ? "the data has no column of numbers"
                            : "the data has several columns, and no target is named",
                    names().isEmpty()
                            ? "write numbers without their unit, and separate cells by commas, semicolons or tabs"
                            : "add: with target = \"" + names().getLast() + "\", or another of " + Hints.list(names()));
        }
        return given.map(name -> resolve(name, placeOf(MetamorphicOptions.TARGET)))
                .orElseGet(() -> names().getFirst());
    }

    /** Those that the program gets, without the time. A forecaster's first is the target. */
    private List<String> columns() {
        var columns = new ArrayList<>(List.of(target()));
        if (Metamorphics.isCorrelation(job)) {
            return names();
        }
        SpecException.quietly(() -> Options.on(job).text(MetamorphicOptions.PREDICTORS)).stream()
                .flatMap(text -> Arrays.stream(text.split(",")))
                .filter(name -> !name.isBlank())
                .forEach(name -> columns.add(resolve(name.strip(), placeOf(MetamorphicOptions.PREDICTORS))));
        return columns.stream().distinct().toList();
    }

    /** The column that a user's relation changes. */
    String column(Change change) {
        List<String> columns = SpecException.quietly(this::columns);
        String column = change.getColumn() == null ? target() : resolve(change.getColumn(), change);
        if (!columns.contains(column)) {
            throw new SpecException(
                    change,
                    ModelPackage.Literals.CHANGE__COLUMN,
                    "unknown-column",
                    "the program does not get the column '" + column + "'",
                    "add: with predictors = \"" + column + "\"");
        }
        return column;
    }

    /** The data, if it is a table. Of a test, all is checked that can be before it has run. */
    Optional<Dataset> read() {
        List<String> columns = columns();
        MeasurementLog table = logged;
        if (table == null) {
            requireSamples();
            return Optional.empty();
        }
        Boolean dayFirst = Options.on(job)
                .in(MetamorphicOptions.DAY_FIRST)
                .map(_ -> SpecException.quietly(() -> Options.on(job).isOn(MetamorphicOptions.DAY_FIRST)))
                .orElse(null);
        return Optional.of(SpecException.reading(source, null, () -> {
            var values = new LinkedHashMap<String, double[]>();
            for (String column : columns) {
                values.put(column, table.values(column));
            }
            return Metamorphics.isCorrelation(job)
                    ? Dataset.samples(new NumericColumns(values), target())
                    : SpecException.quietly(() -> MetamorphicOptions.forecasting(Options.on(job)))
                            .series(Objects.requireNonNullElse(table.timeName(), "row"), table.times(dayFirst), values);
        }));
    }

    /** The data, for the plan of a valid job. */
    MetamorphicPlan.Source source(long seed) {
        return read().<MetamorphicPlan.Source>map(MetamorphicPlan.Logged::new)
                .orElseGet(() -> new MetamorphicPlan.Simulated(
                        TestCaseTranslator.plan(test().orElseThrow(), seed)
                                .cases()
                                .getFirst(),
                        stride(),
                        columns(),
                        target()));
    }

    private int whole(OptionDefinition option) {
        return SpecException.quietly(() -> (int) Options.on(job).number(option));
    }

    private StepSize step() {
        return SpecException.quietly(
                () -> Systems.step(SpecException.resolved(test().orElseThrow().getSystem())));
    }

    /** How many of the test's samples make one of the data. */
    private int stride() {
        var period = ((DataFrom) source).getPeriod();
        if (period != null && !step().divides(Values.step(period))) {
            throw new SpecException(
                    period,
                    "out-of-range",
                    "this is not a multiple of the timestep",
                    "give a multiple of " + step().format());
        }
        return period == null
                ? 1
                : Math.clamp(step().nearestRow(Values.step(period).nanos()), 1, Integer.MAX_VALUE / 2);
    }

    private void requireSamples() {
        Test test = test().orElseThrow();
        if (Blocks.has(test, Sweep.class)) {
            throw new SpecException(
                    source,
                    "misplaced",
                    "'" + test.getName() + "' has a sweep, and so more than one trace",
                    "name a test without a sweep");
        }
        long samples = step().lastRow(SpecException.quietly(() -> Values.durationNanos(test))) / stride() + 1;
        int least = Metamorphics.isCorrelation(job)
                ? Dataset.LEAST_SAMPLES
                : 2 * Dataset.leastPart(whole(MetamorphicOptions.WINDOW), whole(MetamorphicOptions.HORIZON));
        if (samples < least) {
            throw new SpecException(
                    source,
                    "out-of-range",
                    "this makes " + samples + " samples, but the relations need " + least,
                    "lengthen the test, or take samples more often");
        }
    }
}
