package org.tspec.ui.internal.problems;

import org.apache.commons.lang3.StringUtils;

/** What the workspace asks of markers. */
public final class Markers {
    /** The workspace refuses attributes of more than 64 KB. */
    private static final int LONGEST_MESSAGE = 2000;

    private Markers() {}

    public static String message(String text) {
        return StringUtils.abbreviate(text, LONGEST_MESSAGE);
    }
}
