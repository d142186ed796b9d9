package org.tspec.forecast;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tspec.core.result.ResultItem;
import org.tspec.core.result.Verdict;

/**
 * The judgement on one relation.
 *
 * @param advice whether it judges the settings or the trained model, and not the code
 * @param command repeats it, in the folder of the spec
 * @param calls of the program in the first check that did not pass, which run in that folder after the command
 */
public record RelationResult(
        String id,
        String title,
        Verdict verdict,
        String message,
        boolean advice,
        String command,
        List<Check> checks,
        List<String> calls)
        implements ResultItem {
    @Override
    public String name() {
        return id;
    }

    /**
     * One change of the data, and what came of it.
     *
     * @param band how far a result may be from what is expected; null where nothing is measured
     */
    public record Check(
            String change,
            String expected,
            String observed,
            @Nullable String band,
            Verdict verdict) {}
}
