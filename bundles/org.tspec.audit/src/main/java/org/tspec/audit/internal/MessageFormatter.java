package org.tspec.audit.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.tspec.core.simulation.Ports;
import org.tspec.core.trace.Numbers;

/** Spells values, times and inputs for the sentences of an audit. */
record MessageFormatter(Ports ports, List<VariedInput> inputs) {
    private static final int MOST_MOVES = 2;

    String unit(String signal) {
        return Stream.concat(
                        ports.inputs().stream()
                                .filter(input -> input.name().equals(signal))
                                .map(Ports.In::unit),
                        ports.outputs().stream()
                                .filter(output -> output.name().equals(signal))
                                .map(Ports.Out::unit))
                .findFirst()
                .orElse("");
    }

    /** A distance, to three digits. */
    String size(String signal, double value) {
        return (Numbers.exact(Numbers.rounded(Math.abs(value), 3)) + " " + unit(signal)).strip();
    }

    /** A value of a signal, to about a thousandth of its range. */
    String level(String signal, double value) {
        return (number(signal, value) + " " + unit(signal)).strip();
    }

    private String number(String signal, double value) {
        double span = inputs.stream()
                .filter(input -> signal.equals(input.name()) || signal.equals(input.output()))
                .mapToDouble(VariedInput::span)
                .findFirst()
                .orElse(Math.abs(value));
        double grain = Math.pow(10, Math.floor(Math.log10(span / 500)));
        return Numbers.exact(Numbers.rounded(grain > 0 ? Math.rint(value / grain) * grain + 0.0 : value, 7));
    }

    /** As in "from 80 to 140 km/h". */
    String move(String signal, double from, double to) {
        return "from " + number(signal, from) + " to " + level(signal, to);
    }

    String time(int rows) {
        return Numbers.exact(Numbers.rounded(ports.step().secondsAt(rows), 3)) + " s";
    }

    /** As in "with target at 80 km/h", or "after a step of target from 80 to 140 km/h". */
    String situation(Schedule schedule) {
        var levels = new ArrayList<String>();
        var moves = new ArrayList<String>();
        for (VariedInput input : inputs) {
            List<Schedule.Corner> corners =
                    Objects.requireNonNull(schedule.corners().get(input.name()));
            int before = moves.size();
            for (int end = 2; end < corners.size(); end += 2) {
                Schedule.Corner from = corners.get(end - 1);
                Schedule.Corner to = corners.get(end);
                boolean step = to.row() == from.row() + 1;
                if (step || end > 2) {
                    moves.add((step ? "a step of " : "a ramp of ") + input.name() + " "
                            + move(input.name(), from.value(), to.value()));
                }
            }
            double level = schedule.level(input.name());
            if (moves.size() == before && (level != input.operating() || inputs.indexOf(input) == 0)) {
                boolean atOnce = corners.size() == 1 && level != input.initial();
                levels.add(input.name() + " at " + level(input.name(), level) + (atOnce ? " from the start" : ""));
            }
        }
        String held = levels.isEmpty() ? "" : "with " + String.join(" and ", levels);
        if (schedule.playback() != null) {
            return "after " + schedule.playback().description();
        }
        if (moves.isEmpty()) {
            return levels.isEmpty() ? "on constant inputs" : held;
        }
        String moved = moves.size() > MOST_MOVES + inputs.size() - 1
                ? moves.size() + " moves that end with " + moves.getLast()
                : String.join(" and ", moves);
        return (held + " after " + moved).strip();
    }
}
