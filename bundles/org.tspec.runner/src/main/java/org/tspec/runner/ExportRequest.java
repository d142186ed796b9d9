package org.tspec.runner;

import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tspec.export.tester.FmiVersion;

/**
 * What to export, and how.
 *
 * @param campaign its name; null if the spec has only one
 * @param fmiVersion that of the testers
 * @param withFmus whether the system's own FMUs go along
 * @param workers how many simulations may run at once
 * @param overrides values for constants, spelt as in a spec
 * @param temp where temporary files go
 */
public record ExportRequest(
        Path file,
        @Nullable String campaign,
        Path out,
        FmiVersion fmiVersion,
        boolean withFmus,
        int workers,
        long seed,
        Map<String, String> overrides,
        Path temp) {}
