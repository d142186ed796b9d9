package org.tspec.io.table;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.text.Letters;

/** Finds the columns of a table that hold times, and says for each other column which of them is its own. */
final class TimeColumns {
    private static final int NONE = -1;

    /** A longer name is no time's. */
    private static final int LONGEST_NAME = 1000;

    /** As pandas, R, MATLAB and people tell a second column of one name from the first. */
    private static final Pattern NUMBERED = Pattern.compile(
            "(?:(?:time|tout|zeit|temps)[._ ]*\\(?\\d+\\)?|t[._]+\\d+)(?: ?[\\[(].*)?", Pattern.CASE_INSENSITIVE);

    private static final Pattern AROUND_SIGNAL = Pattern.compile("^(?i:time)[._ ]|^t_|[._ ](?i:time)$|_t$");

    private final Table table;

    /** For each column, that of its times. A column of times has itself. */
    private final int[] timeOf;

    /** {@code named} is the user's choice for the times; null leaves it to the names. */
    TimeColumns(Table table, @Nullable String named) throws InputException {
        this.table = table;
        timeOf = new int[table.headings().size()];
        Arrays.fill(timeOf, NONE);
        int chosen = named == null ? NONE : table.requireColumn(named);
        for (TableContents.ColumnGroup group : table.groups()) {
            int given = chosen >= group.first() && chosen < group.end() ? chosen : group.time();
            if (given == NONE) {
                assignByNames(group);
            } else {
                Arrays.fill(timeOf, group.first(), group.end(), given);
            }
        }
        if (all().length == 0) {
            for (int column = 0; column < timeOf.length; column++) {
                if (table.refusal(column).isPresent()) {
                    table.load(column);
                }
            }
            throw new InputException(
                    "bad-table",
                    table.where() + " has no column 'time', only "
                            + Hints.list(table.headings().stream()
                                    .map(ColumnHeading::text)
                                    .toList()),
                    "call the column of times 'time', or name it with the option timeColumn; separate cells by commas,"
                            + " semicolons or tabs");
        }
    }

    /** The columns of times. */
    int[] all() {
        return IntStream.range(0, timeOf.length).filter(this::isTime).toArray();
    }

    boolean isTime(int column) {
        return timeOf[column] == column;
    }

    boolean hasTimes(int column) {
        return timeOf[column] != NONE;
    }

    int of(int column) throws InputException {
        if (!hasTimes(column)) {
            table.load(column);
            throw new InputException(
                    "bad-table",
                    table.where() + " has no times for '" + heading(column).text() + "'",
                    "save a vector 'time' of the same length with it, or name one with the option timeColumn");
        }
        return timeOf[column];
    }

    /** The column that the names of a group suggest for its times, if any. */
    static OptionalInt byName(Table table, TableContents.ColumnGroup group) {
        List<ColumnHeading> headings = table.headings();
        int first = group.columns()
                .filter(column -> !headings.get(column).text().isEmpty())
                .findFirst()
                .orElse(NONE);
        // Beside a column called time or t, one called Tout is a temperature.
        return Stream.<IntPredicate>of(
                        column -> headings.get(column).name().equalsIgnoreCase("time"),
                        column -> column == first && headings.get(column).name().equals("t"),
                        column -> headings.get(column).isTime(),
                        column -> column == first && headings.get(column).name().equals("T"),
                        column -> headings.get(column).mayBeTime(column == first))
                .flatMapToInt(rule -> group.columns().filter(rule))
                .findFirst();
    }

    private void assignByNames(TableContents.ColumnGroup group) throws InputException {
        Map<Integer, Integer> ownTimes = ownTimes(group);
        int main = byName(table, group).orElse(NONE);
        if (main == NONE && ownTimes.isEmpty() && table.groups().size() == 1) {
            List<String> row = table.firstRow();
            main = group.columns()
                    .filter(column ->
                            TimestampParser.isDate(row.get(column)) || TimestampParser.isClock(row.get(column)))
                    .findFirst()
                    .orElse(NONE);
        }
        if (main != NONE) {
            Arrays.fill(timeOf, group.first(), group.end(), main);
            assignFurther(group, main, Set.copyOf(ownTimes.values()));
        }
        ownTimes.forEach((signal, time) -> {
            timeOf[signal] = time;
            timeOf[time] = time;
        });
    }

    /** The signals that have a column such as speed.time or time_speed, with that column. */
    private Map<Integer, Integer> ownTimes(TableContents.ColumnGroup group) throws InputException {
        var byName = new HashMap<String, Integer>();
        group.columns().forEach(column -> byName.putIfAbsent(heading(column).name(), column));
        int main = byName(table, group).orElse(NONE);
        var own = new HashMap<Integer, Integer>();
        for (int column = group.first(); column < group.end(); column++) {
            String name = heading(column).name();
            Integer signal = byName.get(AROUND_SIGNAL.matcher(name).replaceFirst(""));
            if (signal == null || signal == column || signal == main || column == main) {
                continue;
            }
            // Beside the times of the table, brake_time may as well say how long the brake has been on.
            if (main == NONE || name.endsWith(".time") || name.endsWith(".Time")) {
                own.put(signal, column);
            } else if (Letters.lower(name).contains("time") && !hasSameTimes(main, column)) {
                throw twoColumns(main, column);
            }
        }
        return own;
    }

    /** As in Simulink's sheets, a further column of the same name serves the signals to its right. */
    private void assignFurther(TableContents.ColumnGroup group, int main, Set<Integer> ofSignals)
            throws InputException {
        boolean leads = IntStream.range(group.first(), main)
                .allMatch(column -> heading(column).text().isEmpty());
        for (int other = group.first(); other < group.end(); other++) {
            if (other == main || ofSignals.contains(other) || !resembles(other, main)) {
                continue;
            }
            boolean repeats = heading(other)
                            .name()
                            .equalsIgnoreCase(heading(main).name())
                    || heading(other).text().matches(Pattern.quote(heading(main).text()) + "\\.\\d+");
            if (leads && repeats && other + 1 < group.end() && !isTime(other - 1)) {
                Arrays.fill(timeOf, other, group.end(), other);
            } else if (!hasSameTimes(main, other)) {
                throw twoColumns(main, other);
            }
        }
    }

    /** Whether a column may hold other times. A signal that has its own must not be read at those of another. */
    private boolean resembles(int other, int main) {
        ColumnHeading heading = heading(other);
        return heading.text().length() <= LONGEST_NAME
                && (heading.name().equals(heading(main).name())
                        || (heading.isTime()
                                && heading.name().equalsIgnoreCase(heading(main).name()))
                        || NUMBERED.matcher(heading.text()).matches()
                        || heading.text().startsWith(heading(main).text() + ".")
                        || List.of("zeit", "temps").contains(Letters.lower(heading.name())));
    }

    private boolean hasSameTimes(int column, int other) throws InputException {
        return (table.hasOnlyNumbers(column) && table.hasOnlyNumbers(other))
                ? Arrays.equals(table.numbersWithGaps(column), table.numbersWithGaps(other))
                : table.texts(column).equals(table.texts(other));
    }

    private InputException twoColumns(int main, int other) {
        return new InputException(
                "bad-table",
                table.where() + " has times in columns " + (Math.min(main, other) + 1) + " and "
                        + (Math.max(main, other) + 1),
                "call each column of times 'time', and put it to the left of its signals; if '"
                        + heading(other).text()
                        + "' is a signal, rename it or name the times with the option timeColumn");
    }

    private ColumnHeading heading(int column) {
        return table.headings().get(column);
    }
}
