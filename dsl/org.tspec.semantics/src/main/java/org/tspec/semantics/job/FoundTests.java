package org.tspec.semantics.job;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.spec.SpecPrinter;
import org.tspec.fmi.FmuArchive;
import org.tspec.model.Assignment;
import org.tspec.model.DerivedSignal;
import org.tspec.model.Fault;
import org.tspec.model.Statement;
import org.tspec.model.SystemDeclaration;
import org.tspec.model.SystemJob;
import org.tspec.semantics.system.FmuLookup;
import org.tspec.semantics.system.SystemLookup;
import org.tspec.syntax.SourceText;

/**
 * What a job has found, as plain tests that could stand beside it in its spec.
 *
 * @param tooLarge the labels of the findings that cannot be written as tests
 * @param notes on why the job gives no failing test, if it gives none
 */
public record FoundTests(List<Written> tests, List<String> tooLarge, List<String> notes) {
    public static final FoundTests NONE = new FoundTests(List.of(), List.of(), List.of());

    /** The first statements of a test that runs a job's system, as the job sets it up, on the inputs of a table. */
    public static List<String> replayOf(SystemJob job, String duration, String table) {
        var statements = new ArrayList<>(List.of("duration " + duration));
        job.getStatements().stream()
                .filter(statement -> statement instanceof Assignment
                        || statement instanceof Fault
                        || statement instanceof DerivedSignal)
                .forEach(statement -> statements.add(SourceText.text(statement)));
        statements.add(SpecPrinter.driveFrom(table) + (takesWaveforms(job.getSystem()) ? " held" : ""));
        return statements;
    }

    /** Whether an FMU would follow a table between its rows, so that the samples of a trace must be replayed held. */
    public static boolean takesWaveforms(SystemDeclaration system) {
        return SystemLookup.instances(system).map(FmuLookup::archive).anyMatch(FmuArchive::takesWaveforms);
    }

    /**
     * One test.
     *
     * @param name that of its declaration
     * @param label what the job's results call it, such as "Subtle finding 1"
     * @param notes for whoever runs it
     * @param crashes whether the finding is that a simulation fails, so that the test may end in an error
     */
    public record Written(String name, String label, String text, List<String> notes, boolean crashes) {
        public Written(String name, String label, String text, List<String> notes) {
            this(name, label, text, notes, false);
        }
    }

    /** What the tests are for. */
    public enum Purpose {
        /** They must fail as the findings did, also where the job accepts those. Their notes describe the findings. */
        REPRODUCTION,
        /** They must go on passing where the job accepts its findings, and fail where it does not. */
        REGRESSION,
        /** They judge mutants, none of which must pass them by ignoring its inputs. */
        MUTATION
    }

    /** The spec in which the tests will stand. */
    public interface Destination {
        Purpose purpose();

        /** Whether to write the finding with a number, from 1. It is asked about each finding. */
        default boolean wants(int number) {
            return true;
        }

        /** The folder to which the paths of tables in the job's results are relative. */
        Path results();

        /** The path by which a test can name a table of the results. */
        String table(String path) throws IOException, InputException;

        /** The wanted name for a test, or a free one like it. */
        default String claimName(String wanted) {
            return wanted;
        }

        /** A statement of the job, with the paths that it needs there. */
        String textOf(Statement statement) throws IOException, InputException;
    }
}
