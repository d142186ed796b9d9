package org.tspec.semantics;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.job.JobPlan;
import org.tspec.core.job.PlannedJob;

/** A user's folder with FMUs of the build, whose specs are checked and lowered but never run. */
final class SpecFixture {
    static final Path ROOT = Path.of(System.getProperty("tspec.root"));

    private final Path folder;

    SpecFixture(Path folder, String... fmus) throws IOException {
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

    SpecLoader.Loaded load(String spec, Map<String, String> overrides) throws IOException {
        return SpecLoader.load(List.of(write("spec.tspec", spec)), overrides, List.of());
    }

    /** The diagnostics as {@code tspec check} prints them, without the folder's path. */
    String check(Path spec) {
        SpecLoader.Loaded loaded = SpecLoader.load(List.of(spec), Map.of(), List.of());
        List<Diagnostic> inFiles =
                loaded.hasErrors() ? List.of() : JobSelection.all(loaded).checkFiles();
        return Stream.concat(loaded.diagnostics().stream(), inFiles.stream())
                .flatMap(diagnostic -> diagnostic.lines().stream())
                .map(line -> line.replace(folder + File.separator, "") + "\n")
                .collect(Collectors.joining());
    }

    String check(String spec) throws IOException {
        return check(write("spec.tspec", spec));
    }

    /** The jobs of a spec that has no diagnostic. */
    List<PlannedJob> jobs(String spec) throws IOException {
        SpecLoader.Loaded loaded = load(spec, Map.of());
        assertThat(loaded.diagnostics()).isEmpty();
        return JobSelection.all(loaded).jobs();
    }

    /** The plan of its last job. */
    <P extends JobPlan> P plan(String spec, Class<P> type) throws IOException, InputException {
        return type.cast(jobs(spec).getLast().plan(PlannedJob.Context.alone(1)));
    }
}
