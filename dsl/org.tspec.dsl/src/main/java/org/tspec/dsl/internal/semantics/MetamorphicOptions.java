package org.tspec.dsl.internal.semantics;

import java.util.List;
import org.tspec.dsl.internal.semantics.Options.Default;
import org.tspec.dsl.internal.semantics.Options.Kind;
import org.tspec.model.Metamorphic;

/** The options of a {@code metamorphic}. */
public final class MetamorphicOptions {
    private static final Kind ROW_COUNT = Kind.whole(20, 10_000_000);

    public static final Options PROGRAM = new Options(
            "program",
            Kind.TEXT,
            Default.of("the built-in reference"),
            "The command that starts the program under test.");
    public static final Options TIMEOUT = new Options(
            "timeout",
            Kind.POSITIVE_TIME,
            Default.of(120, "120 s"),
            "The longest that one call of the program may take.");
    static final Options TARGET = new Options(
            "target",
            Kind.TEXT,
            Default.of("the only column of numbers"),
            "The column to forecast, or to correlate with.");
    static final Options TIME_COLUMN = new Options(
            "timeColumn",
            Kind.TEXT,
            Default.of("the first with dates, or one named like `time`"),
            "The column of times. Without one, the rows are in order.");

    static final Options DAY_FIRST = new Options(
            "dayFirst", Kind.SWITCH, Default.of(0, "from the dates"), "Whether 01/02/2024 is the first of February.");
    static final Options PREDICTORS = new Options(
            "predictors", Kind.TEXT, Default.of("none"), "Further columns for the program, separated by commas.");
    public static final Options WINDOW =
            new Options("window", Kind.whole(1, 1000), Default.of(10, "10"), "The rows that a forecast is made from.");
    public static final Options HORIZON = new Options(
            "horizon", Kind.whole(1, 1000), Default.of(1, "1"), "The rows that are forecast from one window.");
    public static final Options BATCH =
            new Options("batch", Kind.whole(2, 10_000), Default.of(32, "32"), "The windows in one batch.");
    public static final Options SERIES_ROWS = new Options(
            "rows", ROW_COUNT, Default.of(1000, "1000"), "How many of the latest rows are used for forecasting.");
    public static final Options FORECAST_TOLERANCE = new Options(
            "tolerance",
            Kind.SHARE,
            Default.of(1e-4, "0.0001"),
            "How far equal forecasts may be apart, as a share of the target's range.");
    public static final Options RUNS = new Options(
            "runs",
            Kind.whole(5, 1000),
            Default.of(10, "10"),
            "The trainings that measure the variation of a program that does not repeat.");
    public static final Options FALSE_ALARMS = new Options(
            "falseAlarms",
            new Kind(Options.Form.NUMBER, "a number from 0.0001 to 0.5", 1e-4, 0.5),
            Default.of(0.01, "0.01"),
            "The chance that such a program leaves a prediction interval somewhere in the job.");
    public static final Options SEARCH_STEPS = new Options(
            "searchSteps",
            Kind.whole(2, 10_000),
            Default.of(25, "25"),
            "The steps of the search for adversarial inputs.");
    public static final Options STRICT = new Options(
            "strict", Kind.SWITCH, Default.of(0, "false"), "Whether the two relations that give advice can fail.");

    public static final Options SAMPLE_ROWS = new Options(
            "rows", ROW_COUNT, Default.of(100_000, "100000"), "How many of the last rows are used for correlation.");
    public static final Options COEFFICIENT_TOLERANCE = new Options(
            "tolerance", Kind.SHARE, Default.of(1e-6, "0.000001"), "How far equal coefficients may be apart.");

    static final List<Options> OF_FORECASTING = List.of(
            PROGRAM,
            TIMEOUT,
            TARGET,
            TIME_COLUMN,
            DAY_FIRST,
            PREDICTORS,
            WINDOW,
            HORIZON,
            BATCH,
            SERIES_ROWS,
            FORECAST_TOLERANCE,
            RUNS,
            FALSE_ALARMS,
            SEARCH_STEPS,
            STRICT);
    static final List<Options> OF_CORRELATION =
            List.of(PROGRAM, TIMEOUT, TARGET, TIME_COLUMN, SAMPLE_ROWS, COEFFICIENT_TOLERANCE);

    private MetamorphicOptions() {}

    static List<Options> of(Metamorphic job) {
        return Metamorphics.isCorrelation(job) ? OF_CORRELATION : OF_FORECASTING;
    }
}
