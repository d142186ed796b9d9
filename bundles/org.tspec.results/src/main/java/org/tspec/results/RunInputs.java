package org.tspec.results;

import java.nio.file.Path;
import java.util.List;

/**
 * The files that a run was started with, for the commands that its report shows.
 *
 * @param fmus the values of {@code --fmu}, each as {@code NEW} or {@code OLD=NEW}
 */
public record RunInputs(List<Path> specs, List<String> fmus) {
    public static final RunInputs NONE = new RunInputs(List.of(), List.of());
}
