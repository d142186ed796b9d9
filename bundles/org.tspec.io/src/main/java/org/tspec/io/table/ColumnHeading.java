package org.tspec.io.table;

import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What stands above a column.
 *
 * @param text the cell in the row of names
 * @param name the text without a unit at its end
 * @param unit from the end of the text, as in {@code speed [rpm]}, or from a row of units; empty if there is none
 * @param held whether the table says that the column keeps its value from one row to the next
 */
public record ColumnHeading(String text, String name, String unit, boolean held) {
    /** A longer text is not searched for a unit, which takes quadratic time. */
    private static final int LONGEST_WITH_UNIT = 1000;

    /** Neither the index of {@code x[3]} nor the argument of {@code der(h)} is a unit. */
    private static final Pattern WITH_UNIT =
            Pattern.compile("(.+?)(?:\\s*\\[(?![\\d, ]+\\])([^\\[\\]]*)\\]|\\s+\\((.*)\\))");

    /** A time has neither, and so needs no space before its unit, as in {@code Time(s)} and {@code t/ms}. */
    private static final Pattern TIME_WITH_UNIT = Pattern.compile(
            "(time ?stamps?|time|tout|zeit|temps|t)(?:\\(|\\s*/\\s*|\\s+in\\s+)(\\p{L}+)\\)?",
            Pattern.CASE_INSENSITIVE);

    private static final Pattern AROUND_UNIT = Pattern.compile("^(?:\\[|\\(|Unit:\\s*)|[\\])]$");
    private static final Pattern TIME = Pattern.compile("time|tout|zeit|temps", Pattern.CASE_INSENSITIVE);

    /** Less sure than {@link #TIME}: beside one of those, these are signals. */
    private static final Pattern OTHER_TIME = Pattern.compile(
            "time[ _]?stamps?|times|date[ _/]?time|zeitstempel|uhrzeit|epoch"
                    + "|(?:elapsed|rel|relative|abs|absolute|sim|simulation|unix|epoch|utc)[ _]?time",
            Pattern.CASE_INSENSITIVE);

    /** As in time_ms and timeMs. */
    private static final Pattern UNIT_AT_END =
            Pattern.compile("(.{1,30}?)(?:[_ .](?:in[_ ])?|(?=\\p{Lu}))(\\p{L}{1,13})");

    /** Simulink Test lists its parameters in columns beside the signals. */
    private static final Pattern NO_SIGNAL = Pattern.compile("|Parameter:|Value:|BlockPath:");

    static ColumnHeading of(String text) {
        return of(text, "", false);
    }

    /** {@code below} is the column's cell in the row of units. */
    static ColumnHeading of(String text, String below, boolean held) {
        Matcher time = TIME_WITH_UNIT.matcher(text);
        if (time.matches() && TimeUnits.isUnit(time.group(2))) {
            return new ColumnHeading(text, time.group(1), time.group(2), held);
        }
        Matcher parts = WITH_UNIT.matcher(text);
        return text.length() <= LONGEST_WITH_UNIT && parts.matches()
                ? new ColumnHeading(
                        text, parts.group(1), Objects.requireNonNullElse(parts.group(2), parts.group(3)), held)
                : new ColumnHeading(text, text, unitIn(below), held);
    }

    /** The unit in a cell of the row of units. Simulink Test has other properties there too, as in "Type: double". */
    static String unitIn(String cell) {
        String unit = AROUND_UNIT.matcher(cell).replaceAll("");
        return unit.contains(":") || unit.equals("-") ? "" : unit;
    }

    boolean isTime() {
        return TIME.matcher(name).matches();
    }

    /** Whether it holds the times if no column surely does. Only a {@code first} column t_s does. */
    boolean mayBeTime(boolean first) {
        Matcher parts = UNIT_AT_END.matcher(name);
        String stem = parts.matches() && TimeUnits.isUnit(parts.group(2)) ? parts.group(1) : name;
        return TIME.matcher(stem).matches() || OTHER_TIME.matcher(stem).matches() || (first && stem.equals("t"));
    }

    /** Its unit as a column of times, which may be the end of its name; empty if it has none. */
    String timeUnit() {
        Matcher parts = UNIT_AT_END.matcher(name);
        return unit.isEmpty() && parts.matches() && TimeUnits.isUnit(parts.group(2)) ? parts.group(2) : unit;
    }

    boolean namesSignal() {
        return !NO_SIGNAL.matcher(text).matches();
    }
}
