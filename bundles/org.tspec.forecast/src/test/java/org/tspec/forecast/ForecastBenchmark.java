package org.tspec.forecast;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.result.Findings;
import org.tspec.core.result.Verdict;
import org.tspec.forecast.internal.program.Capability;
import org.tspec.io.table.Dataset;
import org.tspec.io.table.MeasurementLog;
import org.tspec.io.table.NumericColumns;
import org.tspec.io.table.Table;

/** Prints the tables of docs/evaluation/forecasters.md. Its arguments are tables, each followed by its target. */
final class ForecastBenchmark {
    private static final int SEEDS = 2;
    private static final int SEEDS_FOR_ALARMS = 50;
    private static final Predicate<String> OF_THE_PAPER = id -> id.matches("forecasting\\.\\d");

    private final Map<String, Dataset> tables = new LinkedHashMap<>();

    /** The relations that one fault fails in one job. An error does not count as a catch. */
    private record Catch(Fault.Kind kind, Fault fault, String job, List<String> failed) {}

    public static void main(String[] arguments) throws InputException {
        var benchmark = new ForecastBenchmark();
        for (int index = 0; index + 1 < arguments.length; index += 2) {
            Path file = Path.of(arguments[index]);
            MeasurementLog logged = MeasurementLog.of(Table.read(file), null);
            double[] values = logged.values(logged.resolve(arguments[index + 1]));
            benchmark.tables.put(
                    file.getFileName().toString(),
                    Studies.series(
                            new NumericColumns(Map.of("time", logged.times(null))).with("target", row -> values[row])));
        }
        benchmark.catches("Seeded, with all that the protocol can report", SmallForecaster.ALL, SEEDS);
        benchmark.catches("Seeded, reporting nothing of its training", SmallForecaster.SILENT_TRAINING, 1);
        benchmark.catches("Unseeded", SmallForecaster.UNSEEDED, 1);
        benchmark.falseAlarms();
    }

    private void catches(String title, Set<Capability> offers, int seeds) {
        var all = new ArrayList<Catch>();
        tables.forEach((name, data) -> LongStream.rangeClosed(1, seeds).forEach(seed -> {
            System.out.println(name + ", seed " + seed + ", no fault: "
                    + Studies.forecast(data, new SmallForecaster(Fault.NONE, offers, seed), seed)
                            .verdict());
            for (Fault.Kind kind : Fault.OF_THE_PAPER) {
                for (Fault fault : kind.faults()) {
                    Findings findings = Studies.forecast(data, new SmallForecaster(fault, offers, seed), seed);
                    all.add(new Catch(kind, fault, name + seed, Studies.idsWith(Verdict.FAILED, findings)));
                }
            }
        }));
        System.out.println("\n" + title + "\n\n| Kind | Faults | Relations 1 to 9 | All 13 |\n|---|---|---|---|");
        Fault.OF_THE_PAPER.forEach(kind -> printRow(
                kind.name(), all.stream().filter(one -> one.kind().equals(kind)).toList()));
        printRow("All", all);
        var survivors = new TreeMap<String, Integer>();
        all.stream()
                .filter(one -> one.failed().isEmpty())
                .forEach(one -> survivors.merge(one.fault().toString(), 1, Integer::sum));
        System.out.println("\nSurvivals in " + tables.size() * seeds + " jobs: " + survivors + "\n");
    }

    private static void printRow(String name, List<Catch> catches) {
        System.out.println("| " + name + " | " + perJob(catches, _ -> true) + " | "
                + perJob(catches, one -> one.failed().stream().anyMatch(OF_THE_PAPER)) + " | "
                + perJob(catches, one -> !one.failed().isEmpty()) + " |");
    }

    /** How many there are in each table and seed: the least and the most. */
    private static String perJob(List<Catch> catches, Predicate<Catch> counted) {
        var counts = new TreeMap<String, Integer>();
        catches.forEach(one -> counts.merge(one.job(), counted.test(one) ? 1 : 0, Integer::sum));
        var secondMoment = counts.values().stream().mapToInt(Integer::intValue).summaryStatistics();
        return secondMoment.getMin()
                + (secondMoment.getMin() == secondMoment.getMax() ? "" : " to " + secondMoment.getMax());
    }

    private void falseAlarms() {
        System.out.println("| Table | Jobs with a false alarm, of " + SEEDS_FOR_ALARMS + " |\n|---|---|");
        tables.forEach((name, data) -> System.out.println("| " + name + " | "
                + LongStream.rangeClosed(1, SEEDS_FOR_ALARMS)
                        .mapToObj(seed -> Studies.forecast(
                                data, new SmallForecaster(Fault.NONE, SmallForecaster.UNSEEDED, seed), seed))
                        .filter(findings -> findings.verdict() != Verdict.PASSED)
                        .count()
                + " |"));
    }
}
