package org.tspec.cli.internal;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.Times;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a flag's time as nanoseconds. It is in seconds, unless it ends in {@code ms} as in a spec. */
final class Seconds implements ITypeConverter<Long> {
    private static final Pattern TIME = Pattern.compile("((?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d+)?) ?(s|ms|)");

    @Override
    public Long convert(String text) {
        Matcher time = TIME.matcher(text);
        double seconds = time.matches()
                ? Double.parseDouble(time.group(1)) / (time.group(2).equals("ms") ? 1000 : 1)
                : 0;
        if (Times.nanos(seconds) < 1 || seconds > Times.MOST_SECONDS) {
            throw new TypeConversionException("'" + text + "' is not a time from 1e-9 to "
                    + Numbers.exact(Times.MOST_SECONDS) + " seconds, such as 0.5");
        }
        return Times.nanos(seconds);
    }
}
