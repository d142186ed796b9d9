package org.tspec.cli.internal;

import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.Times;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a flag's time as nanoseconds. It is in seconds, unless it ends in {@code ms} as in a spec, and may be a fraction such as 1/60. */
final class Seconds implements ITypeConverter<Long> {
    private static final Pattern TIME =
            Pattern.compile("((?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d+)?) ?(s|ms|)(?: ?/ ?([1-9]\\d*))?");

    @Override
    public Long convert(String text) {
        return Times.nanos(parse(text));
    }

    /** Reads a step, which is kept exact. */
    static final class Step implements ITypeConverter<StepSize> {
        @Override
        public StepSize convert(String text) {
            return StepSize.of(parse(text));
        }
    }

    private static double parse(String text) {
        Matcher time = TIME.matcher(text);
        double seconds = time.matches()
                ? Double.parseDouble(time.group(1))
                        / (time.group(2).equals("ms") ? 1000 : 1)
                        / Double.parseDouble(Objects.requireNonNullElse(time.group(3), "1"))
                : 0;
        if (Times.nanos(seconds) < 1 || seconds > Times.MOST_SECONDS) {
            throw new TypeConversionException("'" + text + "' is not a time from 1e-9 to "
                    + Numbers.exact(Times.MOST_SECONDS) + " seconds, such as 0.5");
        }
        return seconds;
    }
}
