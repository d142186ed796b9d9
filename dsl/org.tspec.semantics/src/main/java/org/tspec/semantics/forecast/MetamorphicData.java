package org.tspec.semantics.forecast;

import static org.tspec.semantics.common.SpecException.quietly;
import static org.tspec.semantics.common.SpecException.resolved;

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
import org.tspec.model.Test;
import org.tspec.model.Variation;
import org.tspec.semantics.common.Body;
import org.tspec.semantics.common.FileCache;
import org.tspec.semantics.common.Problem;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.expression.StaticValue;
import org.tspec.semantics.option.Options;
import org.tspec.semantics.system.SystemLookup;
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
        source = Body.first(job, DataSource.class)
                .orElseThrow(() -> Problem.MISSING_STATEMENT.atName(
                        job,
                        "'" + job.getName() + "' has no data",
                        "add it, as in: data \"telemetry.csv\", or: data from MyTest"));
        Optional<String> time = text(MetamorphicOptions.TIME_COLUMN);
        if (source instanceof DataTable file) {
            Table table = SpecException.reading(
                    file, ModelPackage.Literals.DATA_TABLE__PATH, TABLES.read(file, file.getPath())::orThrow);
            logged = SpecException.reading(
                    placeOf(MetamorphicOptions.TIME_COLUMN), null, () -> MeasurementLog.of(table, time.orElse(null)));
        } else if (time.filter(name -> !name.equals(TIME)).isPresent()) {
            throw Problem.MISPLACED.at(
                    placeOf(MetamorphicOptions.TIME_COLUMN), "a test's times are its own", "leave this option out");
        } else {
            logged = null;
        }
    }

    private EObject placeOf(OptionDefinition option) {
        return Options.on(job).valueOf(option).map(EObject.class::cast).orElse(source);
    }

    /** The test whose signals are the data, where no table is. */
    private Test test() {
        return resolved(((DataFrom) source).getTest());
    }

    private List<String> names() {
        return logged != null
                ? logged.names()
                : Body.all(resolved(test().getSystem()), Port.class)
                        .map(Port::getName)
                        .toList();
    }

    private String resolve(String name, EObject place) {
        MeasurementLog table = logged;
        if (table != null) {
            return SpecException.reading(place, null, () -> table.resolve(name));
        }
        if (!names().contains(name)) {
            throw Problem.UNKNOWN_COLUMN.at(
                    place,
                    "'" + test().getName() + "' has no signal '" + name + "'",
                    Hints.forUnknown(name, names(), "declare an output in its system"));
        }
        return name;
    }

    private String target() {
        Optional<String> given = text(MetamorphicOptions.TARGET);
        if (given.isEmpty() && names().size() != 1) {
            throw Problem.MISSING_STATEMENT.at(
                    source,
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
        if (SuiteLookup.isCorrelation(job)) {
            return names();
        }
        text(MetamorphicOptions.PREDICTORS).stream()
                .flatMap(text -> Arrays.stream(text.split(",")))
                .filter(name -> !name.isBlank())
                .forEach(name -> columns.add(resolve(name.strip(), placeOf(MetamorphicOptions.PREDICTORS))));
        return columns.stream().distinct().toList();
    }

    /** The column that a user's relation changes. */
    String column(Change change) {
        List<String> columns = quietly(this::columns);
        String column = change.getColumn() == null ? target() : resolve(change.getColumn(), change);
        if (!columns.contains(column)) {
            throw Problem.UNKNOWN_COLUMN.at(
                    change,
                    ModelPackage.Literals.CHANGE__COLUMN,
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
        Boolean dayFirst =
                Options.on(job).isGiven(MetamorphicOptions.DAY_FIRST) ? whole(MetamorphicOptions.DAY_FIRST) != 0 : null;
        return Optional.of(SpecException.reading(source, null, () -> {
            var values = new LinkedHashMap<String, double[]>();
            for (String column : columns) {
                values.put(column, table.values(column));
            }
            return SuiteLookup.isCorrelation(job)
                    ? Dataset.samples(new NumericColumns(values), target())
                    : quietly(() -> MetamorphicOptions.forecasting(Options.on(job)))
                            .series(Objects.requireNonNullElse(table.timeName(), "row"), table.times(dayFirst), values);
        }));
    }

    /** The data, for the plan of a valid job. */
    MetamorphicPlan.Source source(long seed) {
        return read().<MetamorphicPlan.Source>map(MetamorphicPlan.Logged::new)
                .orElseGet(() -> new MetamorphicPlan.Simulated(
                        TestCaseTranslator.plan(test(), seed).cases().getFirst(), stride(), columns(), target()));
    }

    private Optional<String> text(OptionDefinition option) {
        return quietly(() -> Options.on(job).text(option));
    }

    private int whole(OptionDefinition option) {
        return quietly(() -> Options.on(job).whole(option));
    }

    private StepSize step() {
        return SystemLookup.stepOf(test());
    }

    /** How many of the test's samples make one of the data. */
    private int stride() {
        var period = ((DataFrom) source).getPeriod();
        if (period != null && !step().divides(StaticValue.step(period))) {
            throw Problem.OUT_OF_RANGE.at(
                    period, "this is not a multiple of the timestep", "give a multiple of " + step().format());
        }
        return period == null
                ? 1
                : Math.clamp(step().nearestRow(StaticValue.step(period).nanos()), 1, Integer.MAX_VALUE / 2);
    }

    private void requireSamples() {
        Test test = test();
        if (Body.has(test, Variation.class)) {
            throw Problem.MISPLACED.at(
                    source,
                    "'" + test.getName() + "' has a sweep, and so more than one trace",
                    "name a test without a sweep");
        }
        long samples = step().lastRow(StaticValue.durationOf(test)) / stride() + 1;
        int least = SuiteLookup.isCorrelation(job)
                ? Dataset.LEAST_SAMPLES
                : 2 * Dataset.leastPart(whole(MetamorphicOptions.WINDOW), whole(MetamorphicOptions.HORIZON));
        if (samples < least) {
            throw Problem.OUT_OF_RANGE.at(
                    source,
                    "this makes " + samples + " samples, but the relations need " + least,
                    "lengthen the test, or take samples more often");
        }
    }
}
