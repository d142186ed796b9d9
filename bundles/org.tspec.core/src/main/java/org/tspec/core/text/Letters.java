package org.tspec.core.text;

/** Compares the words in a user's file without regard to case. */
public final class Letters {
    private Letters() {}

    /**
     * Each letter in lower case, in any locale. {@link String#toLowerCase} takes quadratic time on a text with many a
     * dotted capital I, as it makes two characters of each.
     */
    public static String lower(String text) {
        var lower = new StringBuilder(text.length());
        for (int index = 0; index < text.length(); ) {
            int letter = text.codePointAt(index);
            lower.appendCodePoint(Character.toLowerCase(letter));
            index += Character.charCount(letter);
        }
        return lower.toString();
    }
}
