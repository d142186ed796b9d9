package org.tspec.core.job;

import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;

/**
 * Lets a long job go on after it was killed. The job notes what each costly step gave. A resumed job starts again from
 * its seed, and recalls those notes instead of taking the steps.
 */
public interface Journal {
    /** For a run that cannot be resumed. */
    Journal NONE = new Journal() {
        @Override
        public Optional<List<String>> recall(String key) {
            return Optional.empty();
        }

        @Override
        public void note(String key, List<String> values) {}
    };

    /** What an earlier attempt at this job noted under a key. */
    Optional<List<String>> recall(String key);

    /**
     * Keeps values for a later attempt: all of them or, after a kill, none.
     *
     * @throws UncheckedIOException if they cannot be written
     */
    void note(String key, List<String> values);
}
