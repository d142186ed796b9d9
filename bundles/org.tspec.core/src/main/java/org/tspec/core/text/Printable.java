package org.tspec.core.text;

import java.util.regex.Pattern;

/** Keeps a spec's text or an FMU's log from steering a terminal. */
public final class Printable {
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}&&[^\\t\\n]]");

    private Printable() {}

    /** The text with a question mark for each control character but the tab and the line feed. */
    public static String of(String text) {
        return CONTROL.matcher(text).replaceAll("?");
    }
}
