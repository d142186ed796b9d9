package org.tspec.io.internal.channel;

import java.io.IOException;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** What is wrong with the contents of a file. The message follows the file's name, as in "is damaged". */
public final class UnusableLogException extends IOException {
    private static final long serialVersionUID = 1L;

    private final String cure;

    public UnusableLogException(String cause, String cure) {
        super(cause);
        this.cure = cure;
    }

    public static UnusableLogException damaged(String detail) {
        return new UnusableLogException("is damaged: " + detail, "copy or export it again");
    }

    /** For what a library throws, whose innermost cause says the most. */
    public static UnusableLogException damaged(Exception failure) {
        Throwable cause = ExceptionUtils.getRootCause(failure);
        if (cause instanceof UnusableLogException known) {
            return known;
        }
        String message = StringUtils.normalizeSpace(String.valueOf(cause.getMessage()));
        boolean aboutJava = cause.getMessage() == null || message.matches(".*(?:java\\.|Exception|null).*");
        return damaged(aboutJava ? "its parts do not fit together" : StringUtils.abbreviate(message, 200));
    }

    /** {@code part} is what the file lacks. */
    public static UnusableLogException cut(long size, String part) {
        return new UnusableLogException(
                "is cut off: it ends after " + size + " bytes, without " + part,
                "copy it again, or wait until it is complete");
    }

    public String cure() {
        return cure;
    }
}
