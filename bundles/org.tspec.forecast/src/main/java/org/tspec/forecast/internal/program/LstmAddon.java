package org.tspec.forecast.internal.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.Hints;

/** Finds the reference forecaster, which is an add-on so that nobody else needs DL4J. */
public final class LstmAddon {
    /** Names the folder of the add-ons. In a checkout it has a script that builds one on demand. */
    public static final String VARIABLE = "TSPEC_ADDONS";

    private static final String NAME = "lstm";

    private LstmAddon() {}

    /** How to start it, given the value of {@link #VARIABLE}. */
    public static ProcessBuilder command(@Nullable String addons) throws ProgramFailure {
        Path jars =
                addons == null || addons.isEmpty() ? null : jars(Path.of(addons).toAbsolutePath());
        if (jars == null || !Files.isRegularFile(jars.resolve("org.tspec.lstm.jar"))) {
            throw unavailable("it is not installed; set " + VARIABLE + " to the folder 'addons' of TSpec, or test your"
                    + " own forecaster with the option 'program'");
        }
        var builder = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "--sun-misc-unsafe-memory-access=allow",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-XX:-UsePerfData",
                "-cp",
                jars + "/*",
                "org.tspec.lstm.Main");
        // With one thread, sums are taken in one order, whatever the machine.
        builder.environment().put("OMP_NUM_THREADS", "1");
        builder.environment().put("OPENBLAS_NUM_THREADS", "1");
        return builder;
    }

    private static Path jars(Path addons) throws ProgramFailure {
        Path provider = addons.resolve("provide");
        if (!Files.isExecutable(provider)) {
            return addons.resolve(NAME);
        }
        try {
            Process process = new ProcessBuilder(provider.toString(), NAME)
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            try {
                if (process.waitFor() != 0) {
                    throw unavailable("it could not be built; run 'addons/provide lstm' in the checkout to see why");
                }
            } catch (InterruptedException _) {
                new Child(process).kill();
                throw new CancellationException();
            }
            return Path.of(new String(process.getInputStream().readAllBytes(), UTF_8).strip());
        } catch (IOException failure) {
            throw unavailable("it could not be built: " + Hints.cause(failure));
        }
    }

    private static ProgramFailure unavailable(String rest) {
        return new ProgramFailure(
                ProgramFailure.Kind.INCOMPLETE, "the built-in forecaster is the add-on 'lstm', and " + rest);
    }
}
