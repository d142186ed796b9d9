package org.tspec.runner;

import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What to export, and how.
 *
 * @param campaign its name; null if the spec has only one
 * @param fmi3 whether the testers are FMUs of FMI 3.0, and not of 2.0
 * @param withFmus whether the system's own FMUs go along
 * @param workers how many simulations may run at once
 * @param overrides values for constants, spelt as in a spec
 * @param temp where temporary files go
 * @param toolVersion for the manifest
 */
public record ExportRequest(
        Path file,
        @Nullable String campaign,
        Path out,
        boolean fmi3,
        boolean withFmus,
        int workers,
        long seed,
        Map<String, String> overrides,
        Path temp,
        String toolVersion) {}
