package org.tspec.forecast;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** One wrong line in {@link SmallForecaster}. */
record Fault(Site site, Mistake mistake) {
    static final Fault NONE = new Fault(Site.NOWHERE, Mistake.NONE);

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
    enum Mistake {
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
                    at(Site.RANGE, Mistake.RANGE_AS_SUM),
                    at(Site.TRAINING, Mistake.SIGN_OF_MINIMUM, Mistake.INVERSE_OF_RANGE, Mistake.FLOOR_DIVISION),
                    at(
                            Site.VALIDATION,
                            Mistake.SIGN_OF_MINIMUM,
                            Mistake.INVERSE_OF_RANGE,
                            Mistake.FLOOR_DIVISION,
                            Mistake.RANGE_AS_SUM),
                    at(Site.VALIDATION_TARGETS, Mistake.SIGN_OF_MINIMUM)),
            new Kind(
                    "Un-scaling the forecast",
                    at(Site.FORECAST, Mistake.SIGN_OF_MINIMUM, Mistake.INVERSE_OF_RANGE, Mistake.FLOOR_DIVISION)),
            new Kind(
                    "Un-scaling the actual values",
                    at(
                            Site.ACTUALS,
                            Mistake.SIGN_OF_MINIMUM,
                            Mistake.INVERSE_OF_RANGE,
                            Mistake.FLOOR_DIVISION,
                            Mistake.RANGE_AS_SUM,
                            Mistake.RANGE_ADDED)),
            new Kind(
                    "Wrong time step fed to the head",
                    at(Site.HEAD, Mistake.FIRST_STEP, Mistake.SECOND_STEP, Mistake.LAST_BUT_ONE_STEP)),
            new Kind(
                    "Window loop ends early",
                    at(Site.TRAINING, Mistake.LAST_WINDOW_ZERO, Mistake.LAST_TWO_WINDOWS_ZERO),
                    at(Site.VALIDATION, Mistake.LAST_TWO_WINDOWS_ZERO)),
            new Kind(
                    "First row or window skipped",
                    at(
                            Site.TRAINING,
                            Mistake.FIRST_ROW_SKIPPED,
                            Mistake.FIRST_WINDOW_SKIPPED,
                            Mistake.FIRST_WINDOW_ZERO),
                    at(Site.VALIDATION, Mistake.FIRST_ROW_SKIPPED, Mistake.FIRST_WINDOW_ZERO)),
            new Kind(
                    "Batch loop count or cursor",
                    at(
                            Site.TRAINING,
                            Mistake.EXTRA_EMPTY_BATCHES,
                            Mistake.CURSOR_BACKWARDS,
                            Mistake.CURSOR_STARTS_AT_ONE),
                    at(
                            Site.VALIDATION,
                            Mistake.EXTRA_EMPTY_BATCHES,
                            Mistake.CURSOR_BACKWARDS,
                            Mistake.CURSOR_AS_SUM,
                            Mistake.FULL_BATCH_MERGED)),
            new Kind(
                    "Test for the last partial batch",
                    at(
                            Site.TRAINING,
                            Mistake.PARTIAL_TEST_NEGATED,
                            Mistake.PARTIAL_NEVER,
                            Mistake.PARTIAL_ALWAYS,
                            Mistake.PARTIAL_BY_QUOTIENT),
                    at(
                            Site.VALIDATION,
                            Mistake.PARTIAL_TEST_NEGATED,
                            Mistake.PARTIAL_NEVER,
                            Mistake.PARTIAL_ALWAYS,
                            Mistake.PARTIAL_BY_QUOTIENT,
                            Mistake.PARTIAL_FROM_TWO)));

    private static Stream<Fault> at(Site site, Mistake... slips) {
        return Arrays.stream(slips).map(mistake -> new Fault(site, mistake));
    }

    /** The mistake, if it is at that site. */
    Mistake in(Site where) {
        return site == where ? mistake : Mistake.NONE;
    }

    @Override
    public String toString() {
        return site + " " + mistake;
    }
}
