package org.tspec.io.addon;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.Hints;

/** Finds add-ons. Each is a folder of jars, among them {@code org.tspec.NAME.jar}, and runs as a program of its own. */
public final class Addons {
    /** Names the folder of the add-ons. In a checkout it has a script that builds one on demand. */
    public static final String VARIABLE = "TSPEC_ADDONS";

    private Addons() {}

    /**
     * The folder of an add-on's jars; empty if it is not installed.
     *
     * @param addons the value of {@link #VARIABLE}
     * @throws IOException if its build fails, with a message that starts with "it could not be built"
     * @throws CancellationException if the thread is interrupted during the build
     */
    public static Optional<Path> find(String name, @Nullable String addons) throws IOException {
        if (addons == null || addons.isEmpty()) {
            return Optional.empty();
        }
        Path folder = Path.of(addons).toAbsolutePath();
        Path provider = folder.resolve("provide");
        return Optional.of(Files.isExecutable(provider) ? build(provider, name) : folder.resolve(name))
                .filter(jars -> Files.isRegularFile(jars.resolve("org.tspec." + name + ".jar")));
    }

    private static Path build(Path provider, String name) throws IOException {
        Process process;
        try {
            process = new ProcessBuilder(provider.toString(), name)
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
        } catch (IOException failure) {
            throw new IOException("it could not be built: " + Hints.cause(failure), failure);
        }
        try {
            if (process.waitFor() != 0) {
                throw new IOException(
                        "it could not be built; run 'addons/provide " + name + "' in the checkout to see why");
            }
        } catch (InterruptedException _) {
            List<ProcessHandle> descendants = process.descendants().toList();
            process.destroyForcibly();
            descendants.forEach(ProcessHandle::destroyForcibly);
            throw new CancellationException();
        }
        return Path.of(new String(process.getInputStream().readAllBytes(), UTF_8).strip());
    }
}
