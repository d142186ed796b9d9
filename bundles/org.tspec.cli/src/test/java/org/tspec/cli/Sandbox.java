package org.tspec.cli;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.tspec.cli.internal.TSpecCommand;
import org.tspec.cli.internal.Terminal;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A user's folder, and the command run on it inside this JVM. The workers are real processes. */
final class Sandbox {
    static final Path ROOT = Path.of(System.getProperty("tspec.root"));

    /** What a command printed, with the folder's path taken out. */
    record Ended(int status, String out, String err) {}

    private final Path folder;

    /** Copies the named FMUs of the build into the folder. */
    Sandbox(Path folder, String... fmus) throws IOException {
        this.folder = folder;
        for (String fmu : fmus) {
            Files.copy(ROOT.resolve("fmus/target/fmus/" + fmu + ".fmu"), folder.resolve(fmu + ".fmu"));
        }
    }

    Path path(String name) {
        return folder.resolve(name);
    }

    Path write(String name, String text) throws IOException {
        Files.createDirectories(path(name).getParent());
        return Files.writeString(path(name), text);
    }

    /** Runs a command line. An argument may be a path. */
    Ended tspec(Object... arguments) {
        var out = new StringWriter();
        var err = new StringWriter();
        int status = TSpecCommand.execute(
                new Terminal(new PrintWriter(out), new PrintWriter(err), -1),
                Arrays.stream(arguments).map(Object::toString).toArray(String[]::new));
        String prefix = folder + File.separator;
        return new Ended(
                status, out.toString().replace(prefix, ""), err.toString().replace(prefix, ""));
    }

    /** Saves a spec as spec.tspec and runs it into the folder "out". */
    Ended run(String spec, String... flags) throws IOException {
        return tspec(Stream.concat(Stream.of("run", write("spec.tspec", spec), "--out", path("out")), Stream.of(flags))
                .toArray());
    }

    /** Saves a spec as spec.tspec and checks it. */
    Ended check(String spec) throws IOException {
        return tspec("check", write("spec.tspec", spec));
    }

    /** The text of a file that a run wrote, without the time of the run that a report shows. */
    static String timeless(Path file) throws IOException {
        return Files.readString(file).replaceAll("\\d{4}-\\d\\d-\\d\\d.\\d\\d:\\d\\d:\\d\\d", "");
    }

    /** A job in the results of the last run. */
    JsonNode job(String name) {
        return JsonMapper.shared()
                .readTree(path("out/results.json"))
                .get("jobs")
                .valueStream()
                .filter(job -> job.get("name").asString().equals(name))
                .findFirst()
                .orElseThrow();
    }

    /** An expectation of a job's first case in the last run. */
    JsonNode expectation(String job, int index) {
        return job(job).get("cases").get(0).get("expectations").get(index);
    }

    /** The trace of a test in the last run. */
    Map<String, double[]> trace(String test) throws IOException {
        return trace(job(test).get("cases").get(0));
    }

    /** The trace that a case or an archived test refers to. */
    Map<String, double[]> trace(JsonNode holder) throws IOException {
        return columns(path("out").resolve(holder.get("trace").asString()));
    }

    /** The columns of a CSV file of numbers whose names need no quotes. */
    static Map<String, double[]> columns(Path csv) throws IOException {
        List<String[]> rows =
                Files.readAllLines(csv).stream().map(line -> line.split(",")).toList();
        var columns = new LinkedHashMap<String, double[]>();
        for (int index = 0; index < rows.getFirst().length; index++) {
            int column = index;
            columns.put(
                    rows.getFirst()[column],
                    rows.stream()
                            .skip(1)
                            .mapToDouble(row -> Double.parseDouble(
                                    row[column].replace("nan", "NaN").replace("inf", "Infinity")))
                            .toArray());
        }
        return columns;
    }
}
