package org.tspec.cosim.internal;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.InputException;
import org.tspec.cosim.Cluster;
import org.tspec.io.addon.Addons;

/**
 * Spark's driver: the add-on {@code spark}, in a process of its own, so that Spark's libraries, log and shutdown hooks
 * stay out of the command. The add-on's class {@code DriverProtocol} defines what passes over its standard streams. It
 * leaves the cluster when its standard input closes, as it does when this process dies.
 */
final class DriverProcess {
    private static final String CODE = "cluster";
    private static final int PROTOCOL = 1;
    private static final String ADDRESS = "([\\w.-]+|\\[[\\p{XDigit}:.]+\\]):\\d{1,5}";
    private static final Pattern MASTER =
            Pattern.compile("spark://" + ADDRESS + "(," + ADDRESS + ")*|local(\\[(\\*|[1-9]\\d{0,3})\\])?");
    private static final int GRACE_SECONDS = 10;
    private static final int SIGNAL_SECONDS = 2;

    private final Cluster cluster;
    private final Path folder;
    private final FutureTask<Optional<Path>> lookup =
            new FutureTask<>(() -> Addons.find("spark", System.getenv(Addons.VARIABLE)));
    private final CompletableFuture<Boolean> stopped = new CompletableFuture<>();
    private volatile @Nullable Link link;
    private int cores = 1;

    private record Link(Process process, DataOutputStream out, DataInputStream in) {}

    DriverProcess(Cluster cluster, Path folder) {
        this.cluster = cluster;
        this.folder = folder;
    }

    /** Returns once an executor has shown that it can run the command's jar. */
    void start() throws IOException, InputException {
        if (!MASTER.matcher(cluster.master()).matches()) {
            throw new InputException(
                    CODE,
                    "'" + cluster.master() + "' is not the URL of a Spark master",
                    "write spark://HOST:PORT, as the master's log shows it (its usual port is 7077), or local[N]");
        }
        Process process = builder(addon()).start();
        var started = new Link(
                process,
                new DataOutputStream(new BufferedOutputStream(process.getOutputStream())),
                new DataInputStream(new BufferedInputStream(process.getInputStream())));
        link = started;
        if (stopped.isDone()) {
            stop();
        }
        try {
            if (started.in().readInt() != PROTOCOL) {
                throw new InputException(
                        CODE, "the add-on 'spark' is of another version of TSpec", "install the one of this version");
            }
            started.out().writeUTF(ExecutorWorkerPool.class.getName());
            writePaths(started.out(), jars());
            started.out().flush();
            readStatus(started.in());
        } catch (IOException _) {
            throw driverFailure();
        }
    }

    private Path addon() throws InputException {
        Thread.ofPlatform().daemon().start(lookup);
        try {
            return lookup.get()
                    .orElseThrow(() -> new InputException(
                            CODE,
                            "--cluster needs the add-on 'spark', and it is not installed",
                            "put its jars into the folder 'addons/spark' of TSpec, or set " + Addons.VARIABLE
                                    + " to a folder that has them in 'spark'; in a checkout, 'addons/provide spark'"
                                    + " builds them"));
        } catch (ExecutionException wrapped) {
            awaitSignal();
            throw new InputException(
                    CODE,
                    "--cluster needs the add-on 'spark', and "
                            + Objects.requireNonNull(wrapped.getCause()).getMessage(),
                    "its first build downloads Spark from Maven's repository");
        } catch (InterruptedException _) {
            stop();
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }

    private ProcessBuilder builder(Path addon) throws IOException {
        Files.createDirectories(folder);
        var command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "--sun-misc-unsafe-memory-access=allow",
                "--add-opens=java.base/java.nio=ALL-UNNAMED",
                "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-XX:-UsePerfData",
                "-XX:+DisplayVMOutputToStderr",
                "-Xlog:disable",
                "-Djava.io.tmpdir=" + folder));
        System.getProperties().stringPropertyNames().stream()
                .filter(name -> name.startsWith("spark."))
                .forEach(name -> command.add("-D" + name + "=" + System.getProperty(name)));
        command.addAll(List.of("-cp", addon + File.separator + "*", "org.tspec.spark.DriverMain", cluster.master()));
        cluster.cores().ifPresent(most -> command.add(Integer.toString(most)));
        var builder = new ProcessBuilder(command).redirectError(cluster.log().toFile());
        // Spares Spark a look-up of this machine's name, which may fail. The add-on chooses the address to listen on.
        builder.environment().putIfAbsent("SPARK_LOCAL_IP", "127.0.0.1");
        return builder;
    }

    private static List<Path> jars() {
        return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(Path::of)
                .filter(Files::isRegularFile)
                .toList();
    }

    /** As of the last answer: executors come and go. */
    int cores() {
        return cores;
    }

    /**
     * Has an {@link ExecutorWorkerPool} answer each task.
     *
     * @param files those that the tasks need; each goes to an executor once
     * @throws IOException with cause and cure in its message
     */
    List<byte[]> run(List<Path> files, List<byte[]> tasks) throws IOException {
        requireNotStopped();
        try {
            return exchange(Objects.requireNonNull(link, "the pool has not connected"), files, tasks);
        } catch (InputException failure) {
            throw new IOException(
                    failure.getMessage() + "; " + failure.diagnostic().hint() + "; --resume then goes on", failure);
        }
    }

    private List<byte[]> exchange(Link driver, List<Path> files, List<byte[]> tasks) throws InputException {
        try {
            writePaths(driver.out(), files);
            driver.out().writeInt(tasks.size());
            for (byte[] task : tasks) {
                driver.out().writeInt(task.length);
                driver.out().write(task);
            }
            driver.out().flush();
            readStatus(driver.in());
            var answers = new ArrayList<byte[]>();
            while (answers.size() < tasks.size()) {
                answers.add(new byte[driver.in().readInt()]);
                driver.in().readFully(answers.getLast());
            }
            return answers;
        } catch (IOException _) {
            throw driverFailure();
        } catch (OutOfMemoryError failure) {
            end(driver); // Half an answer may be left in the pipe.
            throw failure;
        }
    }

    private static void writePaths(DataOutputStream out, List<Path> paths) throws IOException {
        out.writeInt(paths.size());
        for (Path path : paths) {
            out.writeUTF(path.toAbsolutePath().toString());
        }
    }

    private void readStatus(DataInputStream in) throws IOException, InputException {
        if (in.readBoolean()) {
            cores = in.readInt();
            return;
        }
        String cause = in.readUTF();
        String cure = in.readUTF();
        requireNotStopped();
        throw new InputException(CODE, cause, cure + " (Spark's log: " + cluster.log() + ")");
    }

    private InputException driverFailure() {
        awaitSignal();
        return new InputException(CODE, "Spark's driver has ended unexpectedly", "see its log, " + cluster.log());
    }

    /** Ctrl-C reaches the children too, perhaps before this process has heard of it. That is no failure. */
    private void awaitSignal() {
        stopped.copy()
                .completeOnTimeout(false, SIGNAL_SECONDS, TimeUnit.SECONDS)
                .join();
        requireNotStopped();
    }

    private void requireNotStopped() {
        if (stopped.isDone()) {
            throw new CancellationException();
        }
    }

    /** Ends the driver for good, and waits for that. Safe on any thread, any number of times. */
    void stop() {
        stopped.complete(true);
        lookup.cancel(true);
        Link driver = link;
        if (driver != null) {
            end(driver);
        }
    }

    /** Gives it time to sign off at the master, which then frees the cores at once. */
    private static void end(Link driver) {
        Process process = driver.process();
        // Closing waits for a write that is under way, and so for a driver that may never read it.
        Thread.ofPlatform().daemon().start(() -> {
            try {
                process.getOutputStream().close();
            } catch (IOException _) {
                // It has ended already.
            }
        });
        process.onExit()
                .completeOnTimeout(process, GRACE_SECONDS, TimeUnit.SECONDS)
                .join();
        process.toHandle().destroyForcibly();
        process.onExit().join();
    }
}
