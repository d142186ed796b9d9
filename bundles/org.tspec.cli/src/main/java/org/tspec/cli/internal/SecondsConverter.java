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
final class SecondsConverter implements ITypeConverter<Long> {
    private static final Pattern TIME =
            Pattern.compile("(-?(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d+)?) ?(s|ms|)(?: ?/ ?([1-9]\\d*))?");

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

    /** Reads a time on an FMU's clock, which may be 0 or negative. */
    static final class Moment implements ITypeConverter<Long> {
        @Override
        public Long convert(String text) {
            return Times.clockNanos(parse(text, -Times.MOST_START_SECONDS, Times.MOST_START_SECONDS));
        }
    }

    private static double parse(String text) {
        return parse(text, 1e-9, Times.MOST_SECONDS);
    }

    private static double parse(String text, double least, double most) {
        Matcher time = TIME.matcher(text);
        double seconds = time.matches()
                ? Double.parseDouble(time.group(1))
                        / (time.group(2).equals("ms") ? 1000 : 1)
                        / Double.parseDouble(Objects.requireNonNullElse(time.group(3), "1"))
                : Double.NaN;
        if (!(seconds >= least && seconds <= most)) {
            throw new TypeConversionException("'" + text + "' is not a time from " + Numbers.exact(least) + " to "
                    + Numbers.exact(most) + " seconds, such as 0.5");
        }
        return seconds;
    }
}
