package org.tspec.core.job;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.diagnostic.SourcePosition;
import org.tspec.core.result.Findings;
import org.tspec.core.result.JobDefinition;
import org.tspec.core.result.SignalDescription;

/** A job of a valid spec. Two are equal if they stand for the same declaration. */
public interface PlannedJob {
    String name();

    /** The keyword that declared it. */
    String kind();

    SourcePosition position();

    default List<String> tags() {
        return List.of();
    }

    /** The signals of its system and those derived from them, if it has a system. */
    Optional<List<SignalDescription>> signals();

    JobDefinition definition();

    /** Its plan is made when its turn comes, as that may hold what other jobs have found. */
    JobPlan plan(Context context) throws IOException, InputException;

    /**
     * The run that a plan is made for.
     *
     * @param only as {@code --only} gave them, and {@code overrides} as {@code --set} did
     * @param findings what another job finds; it is run first if it has not been
     * @param traces the folder to which the paths of traces in those findings are relative
     */
    record Context(long seed, List<String> only, Map<String, String> overrides, FindingsSource findings, Path traces) {
        /** For a job that takes nothing from others. */
        public static Context alone(long seed) {
            return new Context(
                    seed,
                    List.of(),
                    Map.of(),
                    other -> {
                        throw new IllegalStateException(other.name() + " has not run");
                    },
                    Path.of(""));
        }
    }

    /** Gives the findings of a job. */
    @FunctionalInterface
    interface FindingsSource {
        Findings of(PlannedJob job) throws IOException, InputException;
    }
}
