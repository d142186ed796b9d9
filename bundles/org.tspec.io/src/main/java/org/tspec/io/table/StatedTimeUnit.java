package org.tspec.io.table;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.text.Letters;

/** The unit that a table gives a column of times: in its heading, its name, or a title or a comment. */
final class StatedTimeUnit {
    private static final String CODE = "bad-table";
    private static final int LONGEST_NOTE = 1000;
    private static final String TIME = "(?:times?|time ?stamps?|t|tout|zeit|zeiten|zeitstempel|temps)";
    private static final String UNIT =
            "(" + String.join("|", TimeUnits.SECONDS_PER_UNIT.keySet()) + ")(?![\\p{L}\\d/^])";

    /** As in "time in ms" and "Time unit: ms", at the start of a clause: "sample time in ms" is about something else. */
    private static final Pattern STATES_UNIT = Pattern.compile("(?:^|[#%,;:.(]) *(?:(?:all|the|unit of) )?" + TIME
            + "(?:[ _]?(?:column|axis|values|units?|einheit|is|are|given))*(?: in | en |[ :=,\\[(/_]+)" + UNIT);

    /** As in "T_min = -40", where min is a least value. */
    private static final Pattern LEAST_VALUE = Pattern.compile("[ _]min(?= *[:=]? *[-+]?\\d)");

    /** The unit in "time [ms]: 250" is that of the number. */
    private static final Pattern BEFORE_VALUE = Pattern.compile("[\\])]? *[:=] *[-+]?\\d");

    /** What "t/h" and "time, min, max" lack: they may be about tonnes, heights or least values. */
    private static final Pattern SPELT_OUT =
            Pattern.compile(" in | en |unit|einheit|(?:time|zeit|temps)\\w* *[:=\\[(/]");

    private static final List<String> OTHER_MEANINGS = List.of("h", "min");

    private static final Pattern UNITS_START_WITH = Pattern.compile("(?:units?|einheit(?:en)?)[ :=,\\[(]+" + UNIT);

    private static final Pattern ABOUT_TIME = Pattern.compile("\\b" + TIME + "\\b|unit|einheit");

    /** One that follows a number belongs to that number. */
    private static final Pattern BARE_UNIT = Pattern.compile("(?<![\\p{L}\\d/']|\\d[ ,]|\\d[ ,][\\[(])" + UNIT);

    private StatedTimeUnit() {}

    /** Empty if the table states none. */
    static OptionalDouble secondsPerUnit(Table table, int column) throws InputException {
        String own = table.headings().get(column).timeUnit();
        String unit = own.isEmpty() ? unitInNotes(table, column).orElse("") : own;
        if (unit.isEmpty()) {
            return OptionalDouble.empty();
        }
        Double scale = TimeUnits.SECONDS_PER_UNIT.get(Letters.lower(unit));
        if (scale != null) {
            return OptionalDouble.of(scale);
        }
        // Above dates and times of day stands their form, such as hh:mm:ss, or their zone.
        if (!table.hasOnlyNumbers(column) || unit.equalsIgnoreCase("UTC")) {
            return OptionalDouble.empty();
        }
        throw new InputException(
                CODE,
                table.where() + ", column " + (column + 1) + ": '" + unit + "' is not a unit of time",
                "use s, ms, us, ns, min or h");
    }

    /** The unit that a title or a comment gives the times, so that milliseconds never pass for seconds. */
    private static Optional<String> unitInNotes(Table table, int column) throws InputException {
        Optional<String> stated = Optional.empty();
        for (TextRow note : table.notes()) {
            Matcher statement = STATES_UNIT.matcher(text(note));
            if (statement.find()) {
                if (!isPlain(statement, text(note))
                        || (stated.isPresent() && !isSameUnit(stated.get(), statement.group(1)))) {
                    throw unclear(table, note, column, statement.group(1));
                }
                stated = Optional.of(statement.group(1));
            }
        }
        for (TextRow note : stated.isPresent() ? List.<TextRow>of() : table.notes()) {
            Matcher unit = BARE_UNIT.matcher(text(note));
            if (ABOUT_TIME.matcher(text(note)).find()
                    && unit.find()
                    && !isSameUnit(unit.group(1), "s")
                    && (!List.of("us", "h", "min").contains(unit.group(1))
                            || UNITS_START_WITH.matcher(text(note)).find())) {
                throw unclear(table, note, column, unit.group(1));
            }
        }
        return stated;
    }

    /** Whether a statement of a unit can hardly be about anything but the times. Seconds are assumed anyway. */
    private static boolean isPlain(Matcher statement, String text) {
        String unit = statement.group(1);
        return isSameUnit(unit, "s")
                || (!BEFORE_VALUE.matcher(text.substring(statement.end())).lookingAt()
                        && (!OTHER_MEANINGS.contains(unit)
                                || SPELT_OUT.matcher(statement.group()).find()));
    }

    private static boolean isSameUnit(String one, String other) {
        return TimeUnits.SECONDS_PER_UNIT.getOrDefault(one, 0.0).equals(TimeUnits.SECONDS_PER_UNIT.get(other));
    }

    private static String text(TextRow note) {
        String text = Letters.lower(
                StringUtils.left(String.join(",", note), LONGEST_NOTE).replaceAll("\\bMS (?=[A-Z])", ""));
        return LEAST_VALUE.matcher(text).replaceAll("_least");
    }

    private static InputException unclear(Table table, TextRow note, int column, String unit) {
        String name = table.headings().get(column).name();
        return new InputException(
                CODE,
                table.where() + ", row " + note.number() + " mentions '" + unit
                        + "', so the unit of the times is not clear",
                "write it in the column's name: '" + name + " [" + unit + "]' or '" + name + " [s]'");
    }
}
