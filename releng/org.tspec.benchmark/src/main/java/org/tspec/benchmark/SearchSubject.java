package org.tspec.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * An example, with the settings and the results of the paper.
 *
 * @param tuned the options of its Tables I and IV, and the similarity of its Table III
 * @param fix the constant that takes a known flaw out of the model, if there is one
 * @param ratio its search's mean fitness over that of random programs
 */
record SearchSubject(
        String name,
        String system,
        int seconds,
        double threshold,
        String tuned,
        Map<String, String> fix,
        double ratio,
        double falsification,
        double controlError,
        double rSquared) {
    static final List<SearchSubject> ALL = List.of(
            new SearchSubject(
                    "engine",
                    "Engine",
                    50,
                    75,
                    "warmup = 1.5 s, amplitude = 500, penaltyBase = 1.5, penaltyRate = 0.066, similarity = 300",
                    Map.of(),
                    10.7,
                    24.7,
                    56.0,
                    0.5),
            new SearchSubject(
                    "aircraft",
                    "Aircraft",
                    120,
                    2,
                    "warmup = 1 s, amplitude = 50, penaltyBase = exp(1), penaltyRate = 0.5, similarity = 10",
                    Map.of("pitchDamping", "true"),
                    4.2,
                    1.25,
                    2.10,
                    0.4),
            new SearchSubject(
                    "drone",
                    "Drone",
                    10,
                    0.15,
                    "warmup = 3 s, amplitude = 0.2, penaltyBase = exp(1), penaltyRate = 6.66, similarity = 0.2",
                    Map.of("tiltRateKd", "0"),
                    9,
                    0.160,
                    0.146,
                    0.48));

    String paperOptions() {
        return "errorThreshold = " + threshold + ", " + tuned;
    }

    /** Writes a spec with one search on the example's system. As in the paper, a lost drone does not end the study. */
    Path spec(Path root, Path folder, String options) throws IOException {
        return Files.writeString(
                folder.resolve("search.tspec"),
                "import \"" + root.toAbsolutePath().resolve("examples/" + name + "/" + name + ".tspec") + "\"\n"
                        + "search Measured on " + system + " { duration " + seconds + " s"
                        + "  with allowedCrashes = 1000000" + (options.isEmpty() ? "" : ", " + options) + " }\n");
    }
}
