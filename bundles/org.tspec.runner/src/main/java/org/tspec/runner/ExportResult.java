package org.tspec.runner;

import java.nio.file.Path;
import java.util.List;
import org.tspec.core.result.Verdict;

/**
 * What an export wrote.
 *
 * @param page the one for the recipient
 * @param leftOut the jobs and cases that have no tester
 * @param models the user's FMUs and SSPs that the folder holds, and that its recipient so gets
 * @param tables likewise, by their paths within the export
 */
public record ExportResult(
        String campaign, Path page, List<Test> tests, List<Omission> leftOut, List<Model> models, List<String> tables) {
    public ExportResult {
        tests = List.copyOf(tests);
        leftOut = List.copyOf(leftOut);
        models = List.copyOf(models);
        tables = List.copyOf(tables);
    }

    /** An FMU or an SSP, by its path within the export. */
    public record Model(String file, boolean hasSourceCode) {}

    /** A test, its verdict in the reference run, and its folder within the export. */
    public record Test(String name, Verdict verdict, String folder) {}

    /** {@code unfinished} is false if there was merely nothing to export, as when a search found nothing. */
    public record Omission(String name, String reason, boolean unfinished) {}
}
