package org.tspec.semantics.common;

import java.io.File;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import org.eclipse.emf.ecore.EObject;
import org.tspec.core.diagnostic.InputException;
import org.tspec.io.text.FilePattern;
import org.tspec.model.LogSource;
import org.tspec.model.SweepFrom;
import org.tspec.syntax.SourceText;

/** The files that a path stands for. That of a {@code log} or a {@code sweep from} may be a pattern. */
public final class PathPatterns {
    private PathPatterns() {}

    public static boolean isPattern(EObject holder, String path) {
        return (holder instanceof LogSource || holder instanceof SweepFrom)
                && !FilePattern.fixedStart(path).equals(path);
    }

    /** By their names for users: the path below the pattern's folder. A plain path need not exist. */
    public static SequencedMap<String, Path> files(EObject holder, String path) throws InputException {
        var files = new LinkedHashMap<String, Path>();
        if (!isPattern(holder, path)) {
            Path file = SourceText.resolve(holder, path);
            files.put(String.valueOf(file.getFileName()), file);
            return files;
        }
        String start = FilePattern.fixedStart(path);
        Path folder = SourceText.resolve(holder, start.isEmpty() ? "." : start).normalize();
        for (Path file : FilePattern.find(folder, path.substring(start.length()))) {
            files.put(folder.relativize(file).toString().replace(File.separatorChar, '/'), file);
        }
        return files;
    }
}
