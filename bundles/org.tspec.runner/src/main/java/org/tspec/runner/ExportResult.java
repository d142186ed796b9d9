package org.tspec.runner;

import java.nio.file.Path;
import java.util.List;
import org.tspec.core.result.Verdict;

/**
 * What an export wrote.
 *
 * @param page the one for the recipient
 * @param leftOut the jobs and cases that have no tester
 */
public record ExportResult(String campaign, Path page, List<Test> tests, List<Omission> leftOut) {
    public ExportResult {
        tests = List.copyOf(tests);
        leftOut = List.copyOf(leftOut);
    }

    /** A test, its verdict in the reference run, and its folder within the export. */
    public record Test(String name, Verdict verdict, String folder) {}

    /** {@code unfinished} is false if there was merely nothing to export, as when a search found nothing. */
    public record Omission(String name, String reason, boolean unfinished) {}
}
