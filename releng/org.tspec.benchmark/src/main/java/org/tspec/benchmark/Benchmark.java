package org.tspec.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.tspec.core.diagnostic.InputException;
import org.tspec.io.scratch.ScratchFolder;

/** Prints measurements as Markdown. The arguments are the checkout, the folder of tools, the effort and the part. */
public final class Benchmark {
    private Benchmark() {}

    public static void main(String[] arguments) throws IOException, InputException, InterruptedException {
        Effort effort = Effort.valueOf(arguments[2]);
        try (var scratch = new ScratchFolder(Path.of(System.getProperty("java.io.tmpdir")), "tspec-benchmark-")) {
            var setup = new BenchmarkContext(Path.of(arguments[0]), Path.of(arguments[1]), scratch.path(), effort);
            System.out.println(machine() + (effort == Effort.QUICK ? " A quick run: the figures mean little." : ""));
            switch (arguments[3]) {
                case "commands" -> new WholeCommands(setup, System.out::println).measure();
                case "stiff" -> StiffModels.measure(setup, System.out::println);
                case "scale" -> LargeRuns.measure(setup, System.out::println);
                case "logs" -> LargeLogs.measure(setup, System.out::println);
                case "audit" -> AuditZoo.measure(setup, System.out::println);
                case "falsify" -> ArchComp.measure(setup, System.out::println);
                case "editor" -> System.out.println(EditorLatency.measure(scratch.path(), 2 * effort.rounds + 1));
                case "sweeps" -> System.out.println(LargeSweeps.measure(setup));
                case "cluster" -> System.out.println(ClusterCost.measure(setup));
                case "faults" -> System.out.println(LocalizationZoo.measure(setup, LocalizationZoo.Half.UNSEEN));
                case "other-faults" ->
                    System.out.println(LocalizationZoo.measure(setup, LocalizationZoo.Half.DEVELOPMENT));
                case "games" ->
                    System.out.println(GameBenchmark.measure(
                            setup.root(),
                            scratch.path(),
                            effort == Effort.FULL ? setup.root().resolve("docs/images") : scratch.path(),
                            effort));
                default -> printSpeed(setup);
            }
        }
    }

    private static void printSpeed(BenchmarkContext setup) throws IOException, InputException, InterruptedException {
        new WholeCommands(setup, System.out::println).measure();
        // Before any larger measurement here has grown the heap.
        System.out.println("\n" + Endurance.manySimulations(setup));
        System.out.println(StepCost.measure(setup));
        System.out.println(Batches.measure(setup));
        System.out.print(Endurance.longRun(setup));
    }

    private static String machine() throws IOException {
        String processor = Files.readAllLines(Path.of("/proc/cpuinfo")).stream()
                .filter(line -> line.startsWith("model name"))
                .map(line -> line.substring(line.indexOf(':') + 1).strip())
                .findFirst()
                .orElse(System.getProperty("os.arch"));
        return processor + ", " + Runtime.getRuntime().availableProcessors() + " logical cores, Java "
                + Runtime.version() + ".";
    }
}
