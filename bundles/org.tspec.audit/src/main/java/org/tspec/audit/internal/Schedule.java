package org.tspec.audit.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.tspec.audit.AuditPlan;
import org.tspec.core.trace.Trace;

/**
 * The inputs of one experiment. An input without corners has its drive, or stays at rest.
 *
 * @param corners for each input that is moved; it is linear between them, and held outside
 * @param playback samples that take the place of some inputs for a while
 * @param injection a step that is added at a connection
 */
record Schedule(
        int rows,
        Map<String, List<Corner>> corners,
        @Nullable Playback playback,
        @Nullable Injection injection) {
    record Corner(int row, double value) {}

    /** {@code description} says what it is, as in "the episode Brake". */
    record Playback(String description, int row, Trace samples, boolean isEpisode) {}

    /** {@code target} is the {@code instance.variable} that the connection feeds. */
    record Injection(String target, int row, double size) {}

    static Schedule constant(int rows, Map<String, Double> levels) {
        var corners = new TreeMap<String, List<Corner>>();
        levels.forEach((input, level) -> corners.put(input, List.of(new Corner(0, level))));
        return new Schedule(rows, corners, null, null);
    }

    /** The value at which an input ends. */
    double level(String input) {
        return Objects.requireNonNull(corners.get(input)).getLast().value();
    }

    /** With a further move, which must not start before the last one of that input has ended. */
    Schedule ramp(String input, int from, int to, double value) {
        var more = new ArrayList<>(Objects.requireNonNull(corners.get(input)));
        more.add(new Corner(from, level(input)));
        more.add(new Corner(to, value));
        var changed = new TreeMap<>(corners);
        changed.put(input, List.copyOf(more));
        return value == level(input) ? this : new Schedule(rows, changed, playback, injection);
    }

    /** {@code row} is the first that has the new value. */
    Schedule step(String input, int row, double value) {
        return ramp(input, row - 1, row, value);
    }

    Schedule lasting(int length) {
        return new Schedule(length, corners, playback, injection);
    }

    /** Without the moves that start at a row or later. */
    Schedule until(int row) {
        var kept = new TreeMap<>(corners);
        kept.replaceAll((_, own) -> own.subList(
                0,
                1
                        + 2
                                * (int) IntStream.range(0, own.size() / 2)
                                        .filter(move -> own.get(2 * move + 1).row() < row)
                                        .count()));
        return new Schedule(row, kept, playback != null && playback.row() < row ? playback : null, injection);
    }

    Schedule with(Playback samples) {
        return new Schedule(rows, corners, samples, injection);
    }

    Schedule with(Injection step) {
        return new Schedule(rows, corners, playback, step);
    }

    /** Whether an input whose range is guessed has another value than its start value. */
    boolean usesGuessedRange(AuditPlan plan) {
        return plan.signals().inputs().stream()
                .filter(input -> plan.guessed().contains(input.name()))
                .anyMatch(input -> playback != null
                        || corners.getOrDefault(input.name(), List.of()).stream()
                                .anyMatch(corner -> corner.value() != input.restValue()));
    }

    /** The sum of the sizes of its steps. */
    double stepped() {
        return corners.values().stream()
                .flatMapToDouble(own -> IntStream.range(0, own.size() / 2)
                        .filter(move -> own.get(2 * move + 2).row()
                                == own.get(2 * move + 1).row() + 1)
                        .mapToDouble(move -> Math.abs(own.get(2 * move + 2).value()
                                - own.get(2 * move + 1).value())))
                .sum();
    }

    /** How many moves it has, as a measure of how hard it is to understand. */
    int moves() {
        return corners.values().stream().mapToInt(list -> list.size() / 2).sum() + (playback == null ? 0 : rows);
    }

    /** The samples of an input; {@code otherwise} gives a new array for one that has no corners. */
    double[] samples(String input, Supplier<double[]> otherwise) {
        List<Corner> own = corners.get(input);
        double[] values = own == null ? otherwise.get() : interpolated(own);
        if (playback != null
                && playback.row() < rows
                && playback.samples().names().contains(input)) {
            double[] played = playback.samples().column(input);
            System.arraycopy(played, 0, values, playback.row(), Math.min(played.length, rows - playback.row()));
        }
        return values;
    }

    private double[] interpolated(List<Corner> own) {
        double[] values = new double[rows];
        Arrays.fill(values, own.getLast().value());
        for (int index = 1; index < own.size(); index++) {
            Corner from = own.get(index - 1);
            Corner to = own.get(index);
            for (int row = from.row(); row < Math.min(to.row(), rows); row++) {
                values[row] = from.value() + (to.value() - from.value()) * (row - from.row()) / (to.row() - from.row());
            }
        }
        return values;
    }
}
