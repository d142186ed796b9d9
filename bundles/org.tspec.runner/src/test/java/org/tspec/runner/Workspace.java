package org.tspec.runner;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Map;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.export.Manifest;
import org.tspec.export.tester.FmiVersion;
import org.tspec.runner.api.SpecRun;

/** A user's folder, with runs and exports on one worker. */
final class Workspace {
    static final Path ROOT = Path.of(System.getProperty("tspec.root"));

    private final Path folder;

    /** Copies the named FMUs of the build into the folder. */
    Workspace(Path folder, String... fmus) throws IOException {
        this.folder = folder;
        for (String fmu : fmus) {
            Files.copy(ROOT.resolve("fmus/target/fmus/" + fmu + ".fmu"), path(fmu + ".fmu"));
        }
    }

    Path path(String name) {
        return folder.resolve(name);
    }

    Path write(String name, String text) throws IOException {
        Files.createDirectories(path(name).getParent());
        return Files.writeString(path(name), text);
    }

    /** A run into the folder "out". */
    SpecRun runOf(Path spec) {
        return SpecRun.of(spec).out(path("out")).workers(1);
    }

    /** Saves a spec as spec.tspec, and exports it with nothing unfinished into the folder "a". */
    Manifest export(String spec, Map<String, String> overrides) throws IOException {
        var request = new ExportRequest(
                write("spec.tspec", spec), null, path("a"), FmiVersion.V2, true, 1, 1, overrides, folder);
        var diagnostics = new ArrayList<Diagnostic>();
        Manifest manifest = new Export(request, diagnostics::add, () -> 0)
                .execute()
                .orElseThrow(() -> new AssertionError(diagnostics));
        assertThat(manifest.leftOut()).noneMatch(Manifest.Omission::unfinished);
        return manifest;
    }
}
