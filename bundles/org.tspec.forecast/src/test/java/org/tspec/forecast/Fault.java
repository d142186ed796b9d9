package org.tspec.forecast;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** One wrong line in {@link SmallForecaster}. */
record Fault(Site site, Slip slip) {
    static final Fault NONE = new Fault(Site.NOWHERE, Slip.NONE);

    /** Where the line is. */
    enum Site {
        NOWHERE,
        RANGE,
        TRAINING,
        VALIDATION,
        VALIDATION_TARGETS,
        FORECAST,
        ACTUALS,
        HEAD
    }

    /** What is wrong with it. */
    enum Slip {
        NONE,
        SIGN_OF_MINIMUM,
        INVERSE_OF_RANGE,
        FLOOR_DIVISION,
        RANGE_AS_SUM,
        RANGE_ADDED,
        FIRST_STEP,
        SECOND_STEP,
        LAST_BUT_ONE_STEP,
        LAST_WINDOW_ZERO,
        LAST_TWO_WINDOWS_ZERO,
        FIRST_ROW_SKIPPED,
        FIRST_WINDOW_SKIPPED,
        FIRST_WINDOW_ZERO,
        EXTRA_EMPTY_BATCHES,
        CURSOR_BACKWARDS,
        CURSOR_AS_SUM,
        CURSOR_STARTS_AT_ONE,
        FULL_BATCH_MERGED,
        PARTIAL_TEST_NEGATED,
        PARTIAL_NEVER,
        PARTIAL_ALWAYS,
        PARTIAL_BY_QUOTIENT,
        PARTIAL_FROM_TWO,

        // Faults that the paper's relations are meant for, though none of its mutants has them.
        OWN_SCALE,
        UNSORTED,
        ZERO_RANGE_UNGUARDED,
        TOO_SHORT_ACCEPTED,
        READS_TARGET,
        SUM_OF_BATCH_MEANS
    }

    /** A kind of mutant of the paper, and as many different faults of that kind as it had. */
    record Kind(String name, List<Fault> faults) {
        @SafeVarargs
        Kind(String name, Stream<Fault>... faults) {
            this(name, Stream.of(faults).flatMap(some -> some).toList());
        }
    }

    static final List<Kind> OF_THE_PAPER = List.of(
            new Kind(
                    "Scaling arithmetic",
                    at(Site.RANGE, Slip.RANGE_AS_SUM),
                    at(Site.TRAINING, Slip.SIGN_OF_MINIMUM, Slip.INVERSE_OF_RANGE, Slip.FLOOR_DIVISION),
                    at(
                            Site.VALIDATION,
                            Slip.SIGN_OF_MINIMUM,
                            Slip.INVERSE_OF_RANGE,
                            Slip.FLOOR_DIVISION,
                            Slip.RANGE_AS_SUM),
                    at(Site.VALIDATION_TARGETS, Slip.SIGN_OF_MINIMUM)),
            new Kind(
                    "Un-scaling the forecast",
                    at(Site.FORECAST, Slip.SIGN_OF_MINIMUM, Slip.INVERSE_OF_RANGE, Slip.FLOOR_DIVISION)),
            new Kind(
                    "Un-scaling the actual values",
                    at(
                            Site.ACTUALS,
                            Slip.SIGN_OF_MINIMUM,
                            Slip.INVERSE_OF_RANGE,
                            Slip.FLOOR_DIVISION,
                            Slip.RANGE_AS_SUM,
                            Slip.RANGE_ADDED)),
            new Kind(
                    "Wrong time step fed to the head",
                    at(Site.HEAD, Slip.FIRST_STEP, Slip.SECOND_STEP, Slip.LAST_BUT_ONE_STEP)),
            new Kind(
                    "Window loop ends early",
                    at(Site.TRAINING, Slip.LAST_WINDOW_ZERO, Slip.LAST_TWO_WINDOWS_ZERO),
                    at(Site.VALIDATION, Slip.LAST_TWO_WINDOWS_ZERO)),
            new Kind(
                    "First row or window skipped",
                    at(Site.TRAINING, Slip.FIRST_ROW_SKIPPED, Slip.FIRST_WINDOW_SKIPPED, Slip.FIRST_WINDOW_ZERO),
                    at(Site.VALIDATION, Slip.FIRST_ROW_SKIPPED, Slip.FIRST_WINDOW_ZERO)),
            new Kind(
                    "Batch loop count or cursor",
                    at(Site.TRAINING, Slip.EXTRA_EMPTY_BATCHES, Slip.CURSOR_BACKWARDS, Slip.CURSOR_STARTS_AT_ONE),
                    at(
                            Site.VALIDATION,
                            Slip.EXTRA_EMPTY_BATCHES,
                            Slip.CURSOR_BACKWARDS,
                            Slip.CURSOR_AS_SUM,
                            Slip.FULL_BATCH_MERGED)),
            new Kind(
                    "Test for the last partial batch",
                    at(
                            Site.TRAINING,
                            Slip.PARTIAL_TEST_NEGATED,
                            Slip.PARTIAL_NEVER,
                            Slip.PARTIAL_ALWAYS,
                            Slip.PARTIAL_BY_QUOTIENT),
                    at(
                            Site.VALIDATION,
                            Slip.PARTIAL_TEST_NEGATED,
                            Slip.PARTIAL_NEVER,
                            Slip.PARTIAL_ALWAYS,
                            Slip.PARTIAL_BY_QUOTIENT,
                            Slip.PARTIAL_FROM_TWO)));

    private static Stream<Fault> at(Site site, Slip... slips) {
        return Arrays.stream(slips).map(slip -> new Fault(site, slip));
    }

    /** The slip, if it is at that site. */
    Slip in(Site where) {
        return site == where ? slip : Slip.NONE;
    }

    @Override
    public String toString() {
        return site + " " + slip;
    }
}
