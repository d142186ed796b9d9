package org.tspec.semantics.command;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.result.JobDetails;
import org.tspec.core.spec.SpecPrinter;
import org.tspec.model.Constant;
import org.tspec.model.Job;
import org.tspec.model.Statement;
import org.tspec.semantics.InputFiles;
import org.tspec.semantics.SpecLoader;
import org.tspec.semantics.job.FoundTests;
import org.tspec.semantics.job.JobTranslator;
import org.tspec.syntax.SourceText;
import org.tspec.syntax.SpecFiles;

/** Writes a spec that imports that of a job, and has one of the job's findings as a plain test. */
public final class FindingSpec {
    private static final String CODE = "save";

    private final Path spec;
    private final Job job;

    /**
     * A spec that is not yet in a file.
     *
     * @param notes describe the finding
     * @param tables the file that the spec expects for each table of the results, by the table's path there
     * @param crashes whether the finding is that a simulation fails
     */
    public record Draft(List<String> notes, String text, Map<String, Path> tables, boolean crashes) {}

    /** Loads the spec that declares a job. */
    public FindingSpec(Path spec, String name) throws InputException {
        this.spec = spec;
        SpecLoader.Loaded loaded = SpecLoader.load(List.of(spec), Map.of(), List.of());
        Optional<Diagnostic> error =
                loaded.diagnostics().stream().filter(Diagnostic::isError).findFirst();
        if (error.isPresent()) {
            throw new InputException(
                    CODE, "'" + spec + "' cannot be used: " + error.get().message(), "'tspec check' shows more");
        }
        job = SpecFiles.declarations(loaded.specs().getFirst().eResource(), Job.class)
                .filter(candidate -> candidate.getName().equals(name)
                        && JobTranslator.of(candidate).findsTests())
                .findFirst()
                .orElseThrow(() -> new InputException(
                        CODE,
                        "'" + spec + "' has no job '" + name + "' that searches for failures",
                        "give --spec the file that declares it"));
    }

    /** The names of those in the job's spec and its imports. */
    public List<String> constants() {
        return SpecFiles.loadedWith(job, Constant.class).map(Constant::getName).toList();
    }

    /**
     * Writes no file.
     *
     * @param number the finding's, from 1
     * @param results the output folder of the run that gave the details
     * @param folder for the tables; the new spec will lie beside it
     */
    public Draft draft(JobDetails details, int number, Path results, Path folder) throws IOException, InputException {
        var target = new NewSpec(
                FoundTests.Purpose.REPRODUCTION, results, number, folder, new LinkedHashMap<>(), new ArrayList<>());
        FoundTests found = JobTranslator.of(job).foundTests(job, details, target);
        if (!found.tooLarge().isEmpty()) {
            throw new InputException(
                    CODE,
                    "finding " + number + " is too large to be written as a test",
                    "give the search a larger budget to shrink it with");
        }
        if (found.tests().isEmpty()) {
            throw new InputException(
                    CODE,
                    "'" + job.getName() + "' has no finding " + number,
                    target.offered.isEmpty()
                            ? "it has none to save"
                            : "give a number from 1 to " + target.offered.getLast());
        }
        FoundTests.Written test = found.tests().getFirst();
        return new Draft(
                test.notes(), SpecPrinter.importOf(target.pathTo(spec)) + test.text(), target.tables, test.crashes());
    }

    /** It takes one finding, and notes the tables of that and the numbers of all that are offered. */
    private record NewSpec(
            FoundTests.Purpose purpose,
            Path results,
            int number,
            Path folder,
            Map<String, Path> tables,
            List<Integer> offered)
            implements FoundTests.Destination {

        String pathTo(Path file) throws IOException {
            Path home = Objects.requireNonNull(InputFiles.realPath(folder).getParent());
            return home.relativize(InputFiles.realPath(file)).toString().replace('\\', '/');
        }

        @Override
        public boolean wants(int finding) {
            offered.add(finding);
            return finding == number;
        }

        @Override
        public String table(String path) {
            String name = path.substring(path.lastIndexOf('/') + 1).replaceFirst("^\\p{Alpha}+-\\d+-", "");
            tables.put(path, folder.resolve(name));
            return folder.getFileName() + "/" + name;
        }

        @Override
        public String textOf(Statement statement) throws IOException, InputException {
            return new SpecRewriter(Map.of(), (holder, path) -> pathTo(SourceText.resolve(holder, path)))
                    .textOf(statement);
        }
    }
}
