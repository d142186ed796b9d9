package org.tspec.ui.internal.plot;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.result.SignalDescription;
import org.tspec.io.table.Table;
import org.tspec.ui.internal.results.PlotRequest;

/** Traces, laid out in lanes over one time axis. */
@SuppressWarnings("ArrayRecordComponent") // Charts are never compared, and their arrays never changed.
record TraceChart(double[] time, List<Lane> lanes, PlotRequest request) {
    /** What a curve is to its lane. The last three are columns named {@code NAME.expected} and so on. */
    enum Role {
        ACTUAL,
        REFERENCE,
        EXPECTED,
        LOWER,
        UPPER;

        String suffix() {
            return "." + name().toLowerCase(Locale.ROOT);
        }
    }

    /** One signal. */
    record Curve(String name, Role role, double[] values) {}

    /** A signal, first, and all that it is compared with. */
    record Lane(String unit, Levels levels, List<Curve> curves) {}

    /** Reads the traces. Inputs come last; a reference is drawn with the output that tracks it. */
    static TraceChart read(Path folder, PlotRequest request) throws InputException {
        var columns = new LinkedHashMap<String, double[]>();
        double[] time = {};
        for (String trace : request.traces()) {
            Table table = Table.read(folder.resolve(trace));
            time = time.length == 0 ? table.numbers(0) : time;
            for (int column = 1; column < table.headings().size() && table.rows() == time.length; column++) {
                columns.putIfAbsent(table.headings().get(column).text(), table.numbers(column));
            }
        }
        Map<String, SignalDescription> signals = request.signals().stream()
                .collect(Collectors.toMap(SignalDescription::name, signal -> signal, (first, _) -> first));
        List<Lane> lanes = columns.keySet().stream()
                .map(name -> signals.getOrDefault(
                        name, new SignalDescription(name, SignalDescription.OUTPUT, "", null, null)))
                .sorted(Comparator.comparing(signal -> signal.role().equals(SignalDescription.INPUT)))
                .map(signal -> lane(signal, columns))
                .toList();
        Set<String> companions = lanes.stream()
                .flatMap(lane -> lane.curves().stream().skip(1))
                .map(Curve::name)
                .collect(Collectors.toSet());
        List<Lane> shown = lanes.stream()
                .filter(lane -> !companions.contains(lane.curves().getFirst().name()))
                .toList();
        return new TraceChart(time, shown, request);
    }

    private static Lane lane(SignalDescription signal, Map<String, double[]> columns) {
        var curves = new ArrayList<Curve>();
        for (Role role : Role.values()) {
            String name = switch (role) {
                case ACTUAL -> signal.name();
                case REFERENCE -> Objects.requireNonNullElse(signal.tracks(), "");
                case EXPECTED, LOWER, UPPER -> signal.name() + role.suffix();
            };
            Optional.ofNullable(columns.get(name)).ifPresent(values -> curves.add(new Curve(name, role, values)));
        }
        return new Lane(
                signal.unit(),
                Levels.of(signal.items(), curves.stream().flatMapToDouble(curve -> Arrays.stream(curve.values()))),
                curves);
    }

    /** A column's value at a sample; NaN if there is no such column. */
    double value(String column, int sample) {
        return lanes.stream()
                .flatMap(lane -> lane.curves().stream())
                .filter(curve -> curve.name().equals(column))
                .findFirst()
                .map(curve -> curve.values()[sample])
                .orElse(Double.NaN);
    }

    /** The sample nearest to a time. */
    int sampleAt(double seconds) {
        int found = Arrays.binarySearch(time, seconds);
        int after = Math.clamp(found >= 0 ? found : -found - 1, 0, time.length - 1);
        return after > 0 && seconds - time[after - 1] < time[after] - seconds ? after - 1 : after;
    }
}
