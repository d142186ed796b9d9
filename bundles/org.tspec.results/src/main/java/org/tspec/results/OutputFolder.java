package org.tspec.results;

import java.io.IOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.diagnostic.SourcePosition;
import org.tspec.core.job.TraceStore;
import org.tspec.core.result.Findings;
import org.tspec.core.result.JobDefinition;
import org.tspec.core.result.JobResult;
import org.tspec.core.result.Provenance;
import org.tspec.core.result.RunResult;
import org.tspec.io.output.FileNames;
import org.tspec.io.output.FolderLock;
import org.tspec.io.output.ToolVersion;
import org.tspec.io.output.WrittenFileList;
import org.tspec.io.scratch.ScratchFolder;
import org.tspec.results.internal.CommandPaths;
import org.tspec.results.internal.HtmlReport;
import org.tspec.results.internal.JUnitXml;
import org.tspec.results.internal.ResultsJson;
import org.tspec.results.internal.SavedTraces;

/**
 * Where one run at a time leaves its results. Files are written to a hidden folder inside it and moved into place at the
 * end. It replaces and removes only what an earlier run wrote and nobody has changed since.
 */
public final class OutputFolder implements AutoCloseable {
    /** The kind of the one job in the result files of a run that has no results. */
    static final String UNFINISHED = "unfinished-run";

    /** The results.json of the last run that had results, while a later one has none. */
    public static final String PREVIOUS_RESULTS = "previous-results.json";

    private static final String REPORT = "report.html";
    private static final String JUNIT = "junit.xml";
    static final String RESULTS = "results.json";

    /** results.json goes last: whoever sees it finds all that it refers to. */
    private static final List<String> RESULT_FILES = List.of(REPORT, JUNIT, RESULTS);

    private static final String OWN_FILES = ".tspec-files";
    private static final String CODE = "output-folder";

    /** The result files of an unfinished run are smaller, as its reason is cut. */
    private static final int MOST_UNFINISHED_BYTES = 1 << 20;

    private static final int LONGEST_REASON = 10_000;

    private final Path folder;
    private final FolderLock lock;
    private final WrittenFileList earlier;
    private final ScratchFolder staging;
    private final FileNames names = new FileNames();
    private final SavedTraces saved;

    private OutputFolder(Path folder) throws IOException, InputException {
        this.folder = folder;
        lock = FolderLock.acquire(folder);
        try {
            earlier = WrittenFileList.read(folder, OWN_FILES);
            staging = new ScratchFolder(folder, ".tspec-");
        } catch (IOException failure) {
            lock.close();
            throw failure;
        }
        saved = new SavedTraces(staging.path(), earlier::mayReplace);
    }

    /** Locks the folder until it is closed. One that does not exist is created, and stays only if it gets a file. */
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

    /**
     * Keeps the last run's result files from passing for this run's. They get other names until {@link #publish}, and files
     * with one error take their place. A folder without results gets none.
     */
    public void markUnfinished(long seed, String reason) throws IOException {
        // No pattern for XML files must find the previous junit.xml.
        boolean stale = setAside(JUNIT, "previous-junit", ".xml.txt");
        stale |= setAside(RESULTS, "previous-results", ".json");
        stale |= setAside(REPORT, "previous-report", ".html");
        if (stale || earlier.isOurs(PREVIOUS_RESULTS)) {
            String message = reason.substring(0, Math.min(reason.length(), LONGEST_REASON))
                    + "\nThe results of an earlier run are in previous-report.html and " + PREVIOUS_RESULTS + ".";
            var job = new JobResult(
                    "tspec run",
                    UNFINISHED,
                    new SourcePosition(Path.of("tspec"), 1, 1, 0, ""),
                    null,
                    new JobDefinition(List.of(), Map.of()),
                    Findings.error(message),
                    Duration.ZERO);
            var provenance = new Provenance(ToolVersion.current(), Instant.now(), List.of(), List.of(), List.of());
            render(new RunResult(seed, List.of(job), Map.of(), provenance), RunInputs.NONE, false);
            earlier.add(
                    staging.path(),
                    RESULT_FILES.stream().filter(earlier::mayReplace).toList());
        }
    }

    /** Whether a result file is one that {@link #markUnfinished} wrote. */
    public static boolean isUnfinished(Path file) throws IOException {
        return Files.isRegularFile(file)
                && Files.size(file) <= MOST_UNFINISHED_BYTES
                && Files.readString(file, StandardCharsets.ISO_8859_1).contains('"' + UNFINISHED + '"');
    }

    /** Returns whether there was such a file of TSpec's. One of an unfinished run is not worth keeping. */
    private boolean setAside(String name, String stem, String suffix) throws IOException {
        if (!earlier.isOurs(name)) {
            return false;
        }
        if (!isUnfinished(folder.resolve(name))) {
            earlier.rename(staging.path(), name, new FileNames().claim("", stem, suffix, earlier::mayReplace));
        }
        return true;
    }

    /**
     * Gives up those of the last run's files that this run reads, so that neither it nor a later run replaces them.
     *
     * @param inputs real paths
     * @return the files that were given up
     */
    public List<Path> keep(Set<Path> inputs) throws IOException {
        List<String> paths = earlier.among(inputs);
        for (String path : paths) {
            earlier.release(staging.path(), path);
        }
        return paths.stream().map(folder::resolve).toList();
    }

    /** Fails now if the result files could not be written later. */
    public void requireRoom() throws InputException {
        for (String name : RESULT_FILES) {
            if (!earlier.mayReplace(name)) {
                throw new InputException(
                        CODE,
                        "'" + folder.resolve(name)
                                + "' was not written by TSpec, or was changed since, and will not be overwritten",
                        "move it away, or choose another folder with --out");
            }
        }
    }

    public Path report() {
        return folder.resolve(REPORT);
    }

    /** Where traces lie until {@link #publish} moves them into place. */
    public Path pendingTraces() {
        return staging.path();
    }

    /**
     * A store for one job's traces, in a folder of their own. Any threads may call this, and the store. The order of the
     * calls shows only where names make the same path: the later one gets a number.
     */
    public synchronized TraceStore traces(String jobName) {
        Predicate<String> free =
                path -> !RESULT_FILES.contains(path.toLowerCase(Locale.ROOT)) && mayBeFolder(folder.resolve(path));
        return saved.store(jobName, names.claim("", jobName, "", free));
    }

    private static boolean mayBeFolder(Path path) {
        return Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS) || !Files.exists(path, LinkOption.NOFOLLOW_LINKS);
    }

    private void render(RunResult run, RunInputs inputs, boolean finished) throws IOException {
        try (Writer out = Files.newBufferedWriter(staging.path().resolve(REPORT))) {
            HtmlReport.write(run, CommandPaths.of(run, inputs, folder), saved, finished, out);
        }
        Files.writeString(staging.path().resolve(JUNIT), JUnitXml.render(run));
        try (Writer out = Files.newBufferedWriter(staging.path().resolve(RESULTS))) {
            ResultsJson.write(run, out);
        }
    }

    /** Writes the result files, and puts them and the traces in the place of the last run's. */
    public synchronized void publish(RunResult run, RunInputs inputs) throws IOException {
        var paths = new ArrayList<>(saved.sortBy(run));
        render(run, inputs, true);
        for (JobResult job : run.jobs()) {
            for (Map.Entry<String, String> text :
                    job.findings().details().attachments().entrySet()) {
                paths.add(names.claim("", job.name(), text.getKey(), earlier::mayReplace));
                Files.writeString(staging.path().resolve(paths.getLast()), text.getValue());
            }
        }
        paths.addAll(RESULT_FILES);
        earlier.replaceWith(staging.path(), paths);
    }

    @Override
    public void close() throws IOException {
        try (lock) {
            staging.close();
        }
    }
}
