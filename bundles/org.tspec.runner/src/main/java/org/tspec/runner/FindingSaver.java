package org.tspec.runner;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.result.RunResult;
import org.tspec.core.result.Verdict;
import org.tspec.execution.RunListener;
import org.tspec.execution.RunRequest;
import org.tspec.io.scratch.ScratchFolder;
import org.tspec.runner.internal.SavedFinding;

/** Saves a finding of a search as a plain test: a new spec, and beside it a folder of its name with its tables. */
public final class FindingSaver {
    private FindingSaver() {}

    /**
     * A spec that was written.
     *
     * @param verdict of its test as the model is now, which is failed unless something has changed since the search
     * @param flags the {@code --set} flags of the search's run, which the test needs too; empty if it had none
     */
    public record Saved(Path file, Verdict verdict, String flags) {
        /** Of a search that ran without {@code --set}. */
        public Saved(Path file, Verdict verdict) {
            this(file, verdict, "");
        }
    }

    /**
     * Writes the test, and runs it once. It never overwrites a file.
     *
     * @param results the output folder of the search's run
     * @param number the finding's, from 1
     * @param spec the file that declares the search
     * @param out the new spec; if null, it gets a free name beside {@code spec}
     * @param temp where temporary files go
     */
    public static Saved save(Path results, String job, int number, Path spec, @Nullable Path out, Path temp)
            throws InputException, IOException {
        var saving = new SavedFinding(results, job, number, spec);
        Path file = out == null ? saving.freeName() : out;
        saving.write(file);
        try (var scratch = new ScratchFolder(temp, "tspec-save-")) {
            var diagnostics = new ArrayList<Diagnostic>();
            var request = new RunRequest(
                    List.of(file), List.of(), scratch.path(), 1, saving.seed(), saving.overrides(), temp);
            Optional<RunResult> result =
                    new Run(request, RunListener.onlyDiagnostics(diagnostics::add), () -> 0).execute();
            if (result.isEmpty()) {
                saving.retract(file);
                throw new InputException(
                        "save",
                        "the finding does not fit '" + spec + "': "
                                + diagnostics.stream()
                                        .filter(Diagnostic::isError)
                                        .findFirst()
                                        .orElseThrow()
                                        .message(),
                        "run the search again, and save a finding of that run");
            }
            return new Saved(file, result.get().verdict(), saving.flags());
        }
    }
}
