package org.tspec.benchmark;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.tspec.core.result.JobResult;
import org.tspec.core.trace.Numbers;
import org.tspec.game.MergeDetails;

/** The measurements of docs/evaluation/games.md: the tree search, the two filters, and scale. */
final class GameBenchmark {
    private static final List<Double> ROLLOUTS = List.of(1.0, 2.0, 3.0, 5.0, 10.0, 20.0, 50.0);
    private static final List<Double> LENGTHS = List.of(5.0, 10.0, 15.0, 30.0, 60.0, 120.0);

    private GameBenchmark() {}

    static String measure(Path root, Path scratch, Path figures, Effort effort)
            throws IOException, InterruptedException {
        boolean full = effort == Effort.FULL;
        return String.join(
                "\n",
                search(root, scratch, figures, full ? 50 : 2),
                filters(root, scratch, figures, full ? 15 : 1),
                scale(root, scratch, full ? List.of(125, 250, 500, 1000, 100_000) : List.of(20)));
    }

    private static String row(String head, Stream<?> cells) {
        return cells.map(String::valueOf).collect(Collectors.joining(" | ", "| " + head + " | ", " |\n"));
    }

    private static String heading(String head, List<String> cells) {
        return row(head, cells.stream()) + "|---".repeat(cells.size() + 1) + "|\n";
    }

    private static String search(Path root, Path scratch, Path figures, int repeats) throws IOException {
        String declarations = ROLLOUTS.stream()
                .map(Numbers::exact)
                .map(rollouts ->
                        "merge M" + rollouts + " of InFront, Behind { maximize x  with holdOptimum = false, repeats = "
                                + repeats + ", rollouts = " + rollouts + " }\n")
                .collect(Collectors.joining());
        var table = new StringBuilder(
                heading("Rollouts", ROLLOUTS.stream().map(Numbers::exact).toList()));
        var series = new LinkedHashMap<String, List<Double>>();
        for (int length : List.of(5, 10, 15)) {
            List<double[]> shares = GameRun.merges(root, scratch, length, declarations).stream()
                    .map(job -> ((MergeDetails) job.findings().details())
                            .runs().stream()
                                    .mapToDouble(run -> run.objective().orElseThrow() / (length - 1))
                                    .toArray())
                    .toList();
            series.put(
                    "length " + length, shares.stream().map(GameBenchmark::mean).toList());
            table.append(row(
                    "Length " + length,
                    shares.stream()
                            .map(runs -> String.format(
                                    Locale.ROOT,
                                    "%.2f (%d)",
                                    mean(runs),
                                    Arrays.stream(runs)
                                            .filter(share -> share == 1)
                                            .count()))));
        }
        new SvgChart(
                        "rollouts for each move",
                        ROLLOUTS,
                        "mean column of the change / optimum",
                        List.of(0.0, 0.25, 0.5, 0.75, 1.0),
                        false)
                .write(figures.resolve("game-search.svg"), series);
        return table.toString();
    }

    private static double mean(double[] values) {
        return Arrays.stream(values).average().orElseThrow();
    }

    private static String filters(Path root, Path scratch, Path figures, int rounds) throws IOException {
        var table = new StringBuilder(
                heading("Length", LENGTHS.stream().map(Numbers::exact).toList()));
        var series = new LinkedHashMap<String, List<Double>>();
        for (int horizon : List.of(0, 6)) {
            String declarations = IntStream.range(0, rounds)
                    .mapToObj(round ->
                            "merge M" + round + " of InFront, Behind { maximize x  with horizon = " + horizon + " }\n")
                    .collect(Collectors.joining());
            GameRun.merges(root, scratch, 30, declarations); // Warms the compiler up.
            var millis = new ArrayList<Double>();
            var sizes = new ArrayList<Integer>();
            for (double length : LENGTHS) {
                List<JobResult> jobs = GameRun.merges(root, scratch, (int) length, declarations);
                millis.add(jobs.stream()
                        .mapToDouble(job -> job.elapsed().toNanos() / 1e6)
                        .sorted()
                        .toArray()[rounds / 2]);
                sizes.add(((MergeDetails) jobs.getFirst().findings().details()).filterSize());
            }
            String name = horizon == 0 ? "Exact" : "Horizon " + horizon;
            series.put(name, millis);
            table.append(row(name + ", ms", millis.stream().map(value -> String.format(Locale.ROOT, "%.1f", value))));
            table.append(row(name + ", nodes in the filter", sizes.stream()));
        }
        new SvgChart("length of the road", LENGTHS, "CPU time of the job (ms)", List.of(1.0, 10.0, 100.0, 1000.0), true)
                .write(figures.resolve("game-filters.svg"), series);
        return table.toString();
    }

    private static String scale(Path root, Path scratch, List<Integer> lengths)
            throws IOException, InterruptedException {
        var table = new StringBuilder(
                heading("Length", List.of("Positions", "Moves", "CPU s", "µs a move", "Peak resident MiB")));
        for (int length : lengths) {
            Process process = Timing.start(
                    scratch,
                    Path.of(System.getProperty("java.home"), "bin", "java"),
                    "@" + root.resolve("releng/org.tspec.app/jvm.options"),
                    "-Xmx2g",
                    "-cp",
                    System.getProperty("java.class.path"),
                    GameRun.class.getName(),
                    root,
                    scratch,
                    length);
            String[] words = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8)
                    .strip()
                    .split(" ", -1);
            if (process.waitFor() != 0) {
                throw new IOException("the merge at length " + length + " ended with status " + process.exitValue());
            }
            double seconds = Double.parseDouble(words[2]);
            String perMove = words[1].equals("refused")
                    ? ""
                    : String.format(Locale.ROOT, "%.2f", 1e6 * seconds / Double.parseDouble(words[1]));
            table.append(row(
                    String.valueOf(length),
                    Stream.of(words[0], words[1], String.format(Locale.ROOT, "%.1f", seconds), perMove, words[3])));
        }
        return table.toString();
    }
}
