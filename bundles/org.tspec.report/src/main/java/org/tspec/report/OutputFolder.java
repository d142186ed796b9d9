package org.tspec.report;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.job.TraceStore;
import org.tspec.core.output.FileNames;
import org.tspec.core.output.OwnFiles;
import org.tspec.core.result.JobResult;
import org.tspec.core.result.RunResult;
import org.tspec.core.scratch.ScratchFolder;
import org.tspec.report.internal.HtmlReport;
import org.tspec.report.internal.JUnitXml;
import org.tspec.report.internal.ResultsJson;
import org.tspec.report.internal.SavedTraces;

/**
 * Where a run leaves its results. Files are written to a hidden folder inside it and moved into place at the end, so an
 * interrupted run changes nothing. It replaces and removes only what an earlier run wrote and nobody has changed since.
 */
public final class OutputFolder implements AutoCloseable {
    private static final String REPORT = "report.html";
    private static final String JUNIT = "junit.xml";
    private static final String RESULTS = "results.json";
    private static final String OWN_FILES = ".tspec-files";
    private static final String CODE = "output-folder";

    private final Path folder;
    private final OwnFiles earlier;
    private final ScratchFolder staging;
    private final FileNames names = new FileNames();
    private final SavedTraces saved;

    private OutputFolder(Path folder) throws IOException, InputException {
        this.folder = folder;
        Files.createDirectories(folder);
        earlier = OwnFiles.read(folder, OWN_FILES);
        for (String name : List.of(REPORT, JUNIT, RESULTS)) {
            if (!earlier.mayReplace(name)) {
                throw new InputException(
                        CODE,
                        "'" + folder.resolve(name)
                                + "' was not written by TSpec, or was changed since, and will not be overwritten",
                        "move it away, or choose another folder with --out");
            }
        }
        staging = new ScratchFolder(folder, ".tspec-");
        saved = new SavedTraces(staging.path());
    }

    /** Creates the folder if need be, and fails now if results could not be written to it later. */
    public static OutputFolder open(Path folder) throws InputException {
        if (folder.toString().isEmpty()) {
            throw new InputException(CODE, "the name of the output folder is empty", "give one with --out");
        }
        try {
            return new OutputFolder(folder);
        } catch (IOException failure) {
            throw new InputException(
                    CODE,
                    "cannot write to '" + folder + "': " + Hints.cause(failure),
                    "choose another folder with --out");
        }
    }

    public Path report() {
        return folder.resolve(REPORT);
    }

    /** Where traces lie until {@link #publish} moves them into place. */
    public Path pendingTraces() {
        return staging.path();
    }

    /** A store for one job's traces, in a folder of their own. */
    public TraceStore traces(String jobName) {
        String jobFolder = names.claim(
                "",
                jobName,
                "",
                path -> !List.of(REPORT, JUNIT, RESULTS).contains(path.toLowerCase(Locale.ROOT))
                        && mayBeFolder(folder.resolve(path)));
        return (name, trace) -> {
            String path = names.claim(jobFolder + "/", name, ".csv", earlier::mayReplace);
            try {
                saved.save(jobFolder, path, trace);
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
            return path;
        };
    }

    private static boolean mayBeFolder(Path path) {
        return Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS) || !Files.exists(path, LinkOption.NOFOLLOW_LINKS);
    }

    /** Writes the result files, and puts them and the traces in the place of the last run's. */
    public void publish(RunResult run) throws IOException {
        Files.writeString(
                staging.path().resolve(REPORT),
                HtmlReport.render(run, saved.previewsWithout(HtmlReport.unplotted(run))));
        Files.writeString(staging.path().resolve(JUNIT), JUnitXml.render(run));
        try (Writer out = Files.newBufferedWriter(staging.path().resolve(RESULTS))) {
            ResultsJson.write(run, out);
        }
        var attached = new ArrayList<String>();
        for (JobResult job : run.jobs()) {
            for (Map.Entry<String, String> text :
                    job.findings().details().attachments().entrySet()) {
                attached.add(names.claim("", job.name(), text.getKey(), earlier::mayReplace));
                Files.writeString(staging.path().resolve(attached.getLast()), text.getValue());
            }
        }
        // results.json goes last: whoever sees it finds all that it refers to.
        OwnFiles.read(folder, OWN_FILES)
                .replaceWith(
                        staging.path(),
                        Stream.concat(
                                        Stream.concat(saved.paths(), attached.stream()),
                                        Stream.of(REPORT, JUNIT, RESULTS))
                                .toList());
    }

    @Override
    public void close() throws IOException {
        staging.close();
    }
}
