package org.tspec.acceptance;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** Runs programs as a user would, in processes of their own. */
final class Shell {
    static final Path ROOT = Path.of(System.getProperty("tspec.root"));
    static final Path TSPEC = ROOT.resolve("tspec");
    static final Path FMUS = ROOT.resolve("fmus/target/fmus");

    /** For JVMs that end too soon for the optimising compiler and the check of bytecode to pay. */
    private static final List<String> BRIEF_JVM = List.of(
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-XX:+UnlockDiagnosticVMOptions",
            "-XX:-BytecodeVerificationRemote");

    /**
     * These commands are too brief for a second worker or for much compiling to pay, while another test has the other
     * core. The archive is tested without this.
     */
    static final String BRIEF_COMMAND = "-XX:TieredStopAtLevel=1 -XX:+UnlockDiagnosticVMOptions -XX:-AOTReplayTraining"
            + " -XX:+UseTransparentHugePages -XX:ActiveProcessorCount=1 -Dtspec.worker.options=" + briefWorkerOptions();

    /** A process's exit status, and what it printed to either stream. */
    record Ended(int status, String output) {}

    private Shell() {}

    /** A file of options: the workers' start-up cache, without compiling all that it has seen in use. */
    private static Path briefWorkerOptions() {
        try {
            Path cache = ROOT.resolve("releng/org.tspec.app/target/worker.aot");
            Path file = Files.createTempFile("worker", ".options");
            file.toFile().deleteOnExit();
            return Files.writeString(
                    file,
                    "\"-XX:AOTCache=" + cache
                            + "\" -XX:+UnlockDiagnosticVMOptions -XX:-AOTReplayTraining -XX:+UseTransparentHugePages\n");
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    static ProcessBuilder builder(Path folder, Object... command) {
        ProcessBuilder builder = new ProcessBuilder(
                        Arrays.stream(command).map(Object::toString).toList())
                .directory(folder.toFile())
                .redirectErrorStream(true);
        builder.environment().put("TSPEC_JAVA_OPTIONS", BRIEF_COMMAND);
        return builder;
    }

    /** Runs a JVM of the JDK that runs the tests. */
    static Ended java(Path folder, Object... arguments) throws IOException {
        var command = new ArrayList<Object>(BRIEF_JVM);
        command.addFirst(Path.of(System.getProperty("java.home"), "bin", "java"));
        command.addAll(List.of(arguments));
        return run(folder, command.toArray());
    }

    static Ended run(Path folder, Object... command) throws IOException {
        return finish(builder(folder, command).start());
    }

    static Ended finish(Process process) throws IOException {
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        return new Ended(process.onExit().join().exitValue(), output);
    }

    /** A program on the PATH. */
    static Path program(String name) {
        return required(
                name,
                Arrays.stream(System.getenv("PATH").split(File.pathSeparator)).map(folder -> Path.of(folder, name)));
    }

    /** A program of the Python environment with FMPy that .ci/run installs. */
    static Path fmpy(String program) {
        return required(
                "FMPy",
                Stream.ofNullable(System.getenv("TSPEC_TOOLS")).map(tools -> Path.of(tools, "fmpy/bin", program)));
    }

    /** A missing tool skips the test, except in CI. */
    private static Path required(String name, Stream<Path> candidates) {
        Optional<Path> found = candidates.filter(Files::isExecutable).findFirst();
        Assumptions.assumeTrue(
                found.isPresent() || System.getenv("TSPEC_REQUIRE_TOOLS") != null,
                name + " is not installed; .ci/run installs it");
        return found.orElseThrow(() -> new AssertionError(name + " is not installed"));
    }

    /** Copies a folder with all that is in it. */
    static void copyTree(Path from, Path to) throws IOException {
        try (Stream<Path> entries = Files.walk(from)) {
            for (Path entry : entries.toList()) {
                Path target = to.resolve(from.relativize(entry));
                if (Files.isDirectory(entry)) {
                    Files.createDirectories(target);
                } else {
                    Files.copy(entry, target);
                }
            }
        }
    }
}
