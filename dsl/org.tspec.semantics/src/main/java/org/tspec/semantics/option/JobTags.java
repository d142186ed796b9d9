package org.tspec.semantics.option;

import java.util.List;
import java.util.regex.Pattern;
import org.tspec.model.Job;
import org.tspec.semantics.common.Problem;

/** The tags of a job. They only select and label jobs, so they change no result. */
public final class JobTags {
    /** In {@code --only}, it sets a tag apart from a job of the same name. */
    public static final String PREFIX = "tag:";

    private static final Pattern TAG = Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{N}_.-]*");

    private JobTags() {}

    /** In the order in which they are given. Throws a {@code SpecException} for what is no tag. */
    public static List<String> of(Job job) {
        Options options = Options.on(job);
        List<String> tags = options.text(Options.TAGS).stream()
                .flatMap(Pattern.compile(",")::splitAsStream)
                .map(String::strip)
                .filter(tag -> !tag.isEmpty())
                .distinct()
                .toList();
        for (String tag : tags) {
            if (!TAG.matcher(tag).matches()) {
                throw Problem.OUT_OF_RANGE.at(
                        options.valueOf(Options.TAGS).orElseThrow(),
                        "'" + tag + "' is no tag",
                        "write words of letters, digits, '_', '-' and '.', with commas between them, as in \"smoke, brake\"");
            }
        }
        return tags;
    }
}
