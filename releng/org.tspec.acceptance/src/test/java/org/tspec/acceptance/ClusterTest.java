package org.tspec.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The command on a standalone Spark master with two workers on loopback. One test kills the first of them. */
class ClusterTest {
    /** The two FMUs have one name, which is all that Spark knows a file by. */
    private static final String SPEC = """
            system Engine {
                fmu engine = "a b/Model.fmu"
                timestep 10 ms
                input demand = engine.demand in [1200, 6000]
                output speed = engine.speed tracks demand
            }
            system Faulty { fmu plant = "c/Model.fmu"  set plant.mode = 6  input u = plant.u  output y = plant.y }
            test Exits on Faulty { duration 1 s  drive u = 2 }
            search Calm on Engine using Linearity {
                duration 5 s
                with amplitude = 500, population = 6, offspring = 6, generations = 1, findings = 1
            }
            search Shaken on Engine using Linearity {
                duration 5 s
                with amplitude = 400, population = 8, offspring = 8, generations = 3, findings = 1
            }
            """;

    @TempDir
    static Path shared;

    private static Path home;
    private static Process cluster;
    private static String master;
    private static ProcessHandle firstWorker;

    @TempDir
    Path folder;

    @BeforeAll
    static void startTheCluster() throws IOException {
        home = shared.resolve("spark");
        cluster = Shell.builder(shared, Shell.ROOT.resolve("addons/spark/standalone"), home, 2)
                .redirectErrorStream(false)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        BufferedReader printed = cluster.inputReader();
        master = printed.readLine();
        assertThat(master).startsWith("spark://127.0.0.1:");
        firstWorker = ProcessHandle.of(Long.parseLong(printed.readLine())).orElseThrow();
    }

    @AfterAll
    static void stopTheCluster() throws IOException, InterruptedException {
        cluster.getOutputStream().close();
        cluster.waitFor();
    }

    @BeforeEach
    void writeTheSpec() throws IOException {
        Files.copy(
                Shell.FMUS.resolve("Engine.fmu"),
                Files.createDirectory(folder.resolve("a b")).resolve("Model.fmu"));
        Files.copy(
                Shell.FMUS.resolve("Faulty.fmu"),
                Files.createDirectory(folder.resolve("c")).resolve("Model.fmu"));
        Files.writeString(folder.resolve("spec.tspec"), SPEC);
    }

    @Test
    void searchesGiveTheLocalResultAlsoWhenAWorkerIsKilledMidway() throws Exception {
        Shell.Ended local =
                Shell.finish(withoutAddOns(tspec("", "--out", "local")).start());
        assertThat(local.output()).contains("3 jobs: 2 completed, 1 error");
        assertThat(folder.resolve("local/.tspec-spark.log")).doesNotExist();

        Path printed = folder.resolve("printed");
        String bothAndLogged = "-Dspark.scheduler.minRegisteredResourcesRatio=1 -Dspark.log.level=INFO";
        Process run = tspec(bothAndLogged, "--cluster", master, "--jobs", "2")
                .redirectOutput(printed.toFile())
                .start();
        try {
            await(() -> !run.isAlive() || count(printed, "completed +search Calm") > 0);
            assertThat(run.isAlive()).as(Files.readString(printed)).isTrue();
            killTheFirstWorkerDuringATask();
            assertThat(run.waitFor()).as(Files.readString(printed)).isEqualTo(local.status());
        } finally {
            run.destroyForcibly();
        }

        assertThat(count(driverLog(), "Finished task \\d+\\.1 "))
                .as("second attempts")
                .isPositive();
        assertThat(results("tspec-out"))
                .containsKeys("report.html", "Calm/test-1.csv")
                .isEqualTo(results("local"));
        for (String worker : List.of("worker1", "worker2")) {
            Path log = executorFolder(worker).resolve("stderr");
            assertThat(count(log, "Finished task")).as(worker).isGreaterThan(1);
            assertThat(count(log, "Executor: Fetching \\S+/files/2-Model.fmu"))
                    .as(worker)
                    .isOne();
        }
        await(() -> names(home.resolve("tmp")).stream().noneMatch(name -> name.startsWith("tspec-")));
    }

    /** Freezes the executor until a task is stuck in it, so that the kill cannot fall between two batches. */
    private void killTheFirstWorkerDuringATask() throws Exception {
        ProcessHandle executor = firstWorker.children().findFirst().orElseThrow();
        String id = executorFolder("worker1").getFileName().toString();
        Callable<Long> started = () -> count(driverLog(), "Starting task .*executor " + id + ",");
        try {
            Shell.run(folder, "bash", "-c", "kill -s STOP " + executor.pid());
            await(() -> {
                long before = started.call();
                Thread.sleep(500);
                return before > count(driverLog(), "Finished task .*\\(executor " + id + "\\)");
            });
            assertThat(Path.of("/proc/" + executor.pid() + "/maps"))
                    .content()
                    .contains("libjvm")
                    .doesNotContain("Engine.so", "Faulty.so");
        } finally {
            firstWorker.destroyForcibly();
            executor.destroyForcibly();
        }
    }

    @Test
    void aClusterWithoutRoomForAnExecutorIsGivenUp() throws IOException {
        Files.writeString(folder.resolve("spark-defaults.conf"), """
                spark.executor.memory 2g
                spark.tspec.executorTimeout 1h
                """);
        ProcessBuilder builder = tspec("-Dspark.tspec.executorTimeout=1s", "--cluster", master);
        builder.environment().put("SPARK_CONF_DIR", folder.toString());
        assertRefused(builder, master + " has had no executor for 1 s", "a free core and 2g of memory");
    }

    @Test
    void aMasterThatDoesNotListenIsNamed() throws IOException {
        try (var reserved = new Socket()) {
            reserved.bind(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0));
            String url = "spark://127.0.0.1:" + reserved.getLocalPort();
            assertRefused(tspec("", "--cluster", url), "cannot reach the Spark master at " + url, "start the master");
        }
    }

    @Test
    void authenticationWithoutASecretIsRefused() throws IOException {
        assertRefused(tspec("-Dspark.authenticate=true", "--cluster", master), "no secret is set", "SPARK_CONF_DIR");
    }

    @Test
    void aMissingAddOnIsNamed() throws IOException {
        assertRefused(
                withoutAddOns(tspec("", "--cluster", master)), "needs the add-on 'spark', and it is not installed");
    }

    private ProcessBuilder withoutAddOns(ProcessBuilder command) {
        command.environment().put("TSPEC_ADDONS", folder.toString());
        return command;
    }

    private static void assertRefused(ProcessBuilder command, String... words) throws IOException {
        Shell.Ended ended = Shell.finish(command.start());
        assertThat(ended.output()).contains(words).doesNotContain("Exception");
        assertThat(ended.status()).isEqualTo(2);
    }

    private ProcessBuilder tspec(String javaOptions, String... arguments) {
        var command = new ArrayList<Object>(List.of(Shell.TSPEC, "run", "spec.tspec"));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = Shell.builder(folder, command.toArray());
        builder.environment().put("TSPEC_JAVA_OPTIONS", Shell.BRIEF_COMMAND + " " + javaOptions);
        return builder;
    }

    private Path driverLog() {
        return folder.resolve("tspec-out/.tspec-spark.log");
    }

    /** Only one application ever gets an executor. */
    private static Path executorFolder(String worker) throws IOException {
        Path application =
                home.resolve(worker).resolve(names(home.resolve(worker)).getFirst());
        return application.resolve(names(application).getFirst());
    }

    /** The text of each file in an output folder, but for the bookkeeping and the wall times in junit.xml. */
    private Map<String, String> results(String out) throws IOException {
        Path root = folder.resolve(out);
        var texts = new TreeMap<String, String>();
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                String text = Files.readString(file);
                texts.put(
                        root.relativize(file).toString(),
                        text.replaceAll(" time(stamp)?=\"[^\"]*\"|\"time\":\"[^\"]*\"", ""));
            }
        }
        texts.keySet().removeIf(name -> name.startsWith(".tspec-"));
        return texts;
    }

    private static List<String> names(Path parent) throws IOException {
        try (Stream<Path> entries = Files.list(parent)) {
            return entries.map(entry -> entry.getFileName().toString()).toList();
        }
    }

    private static long count(Path file, String regex) throws IOException {
        return Pattern.compile(regex)
                .matcher(Files.readString(file, StandardCharsets.ISO_8859_1))
                .results()
                .count();
    }

    private static void await(Callable<Boolean> condition) throws Exception {
        Instant deadline = Instant.now().plus(Duration.ofMinutes(3));
        while (!condition.call()) {
            assertThat(Instant.now()).as("the wait for the cluster").isBefore(deadline);
            Thread.sleep(20);
        }
    }
}
