package org.tspec.game.internal;

import java.util.List;
import java.util.Locale;

/** Phrases that several messages share. */
public final class GamePhrases {
    private GamePhrases() {}

    public static String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }

    /** As in "a, b and c". */
    public static String all(List<String> names) {
        return names.size() < 2
                ? String.join("", names)
                : String.join(", ", names.subList(0, names.size() - 1)) + " and " + names.getLast();
    }
}
