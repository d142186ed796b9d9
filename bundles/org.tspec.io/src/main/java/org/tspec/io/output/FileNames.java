package org.tspec.io.output;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Makes paths of users' names that every file system accepts, and that differ even where case is ignored. */
public final class FileNames {
    /** In code points: at four bytes each, with a suffix, this stays under the usual 255 bytes. */
    private static final int LONGEST = 56;

    private static final Pattern UNSAFE = Pattern.compile("[^\\p{L}\\p{N}_=,+. -]|^[. -]|[. ]$");
    private static final Pattern WINDOWS_DEVICE = Pattern.compile("(?i)(con|prn|aux|nul|com\\d|lpt\\d)(\\..*)?");

    private final Set<String> taken = new HashSet<>();

    /** The last number that a stem got. The long names of a sweep's cases may all have one stem. */
    private final Map<String, Integer> attempts = new HashMap<>();

    /** A path of prefix, name and suffix that was not claimed before and that {@code free} accepts. */
    public String claim(String prefix, String name, String suffix, Predicate<String> free) {
        String shortened =
                name.substring(0, name.offsetByCodePoints(0, Math.min(LONGEST, name.codePointCount(0, name.length()))));
        String safe = UNSAFE.matcher(shortened).replaceAll("_");
        String stem = prefix + (WINDOWS_DEVICE.matcher(safe).matches() ? "_" : "") + safe;
        for (int attempt = attempts.getOrDefault(stem + suffix, 1); ; attempt++) {
            String path = stem + (attempt == 1 ? "" : "-" + attempt) + suffix;
            if (free.test(path) && taken.add(path.toLowerCase(Locale.ROOT))) {
                if (attempt > 1) {
                    attempts.put(stem + suffix, attempt);
                }
                return path;
            }
        }
    }
}
