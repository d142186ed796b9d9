package org.tspec.io.table;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.text.Letters;

/** Reads a column of times as people write them. A date becomes seconds since 1970; without a zone it counts as UTC. */
final class TimestampParser {
    /** In hours. Some of these letters name other zones too, but no constant offset changes the order of rows. */
    private static final Map<String, Integer> ZONES = Synonyms.table(Map.of(
            "z utc gmt", 0,
            "bst cet", 1,
            "cest eet", 2,
            "eest", 3,
            "jst", 9,
            "edt", -4,
            "est cdt", -5,
            "cst mdt", -6,
            "mst pdt", -7,
            "pst", -8));

    private static final List<String> MONTHS =
            List.of("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec");
    private static final String MONTH = "(?<month>(?:" + String.join("|", MONTHS) + ")[a-z]{0,6})\\.?";
    /** It stands for its first month. */
    private static final String QUARTER = "(?<month>q[1-4])";

    private static final String DAY = "(?<day>\\d\\d?)(?:st|nd|rd|th|\\.)?";
    private static final String REST = "(?:(?:[t_:]|,?\\s+(?:at )?)" + clock("[-:.]") + ")?";
    private static final String WEEKDAY = "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,?\\s)?";
    private static final String YEAR = "(?<year>\\d{4}|\\d\\d)";
    private static final String YEAR_WITHOUT_DAY = "(?<year>(?:19|20)\\d\\d)(?<day>)";
    private static final Pattern CLOCK_ALONE = Pattern.compile(clock(":"));

    /** Its day and its month may be the other way round. */
    private static final Pattern EITHER_WAY = Pattern.compile("(?<day>\\d\\d?)[-/](?<month>\\d\\d?)[-/]" + YEAR + REST);

    private static final List<Pattern> DATES = List.of(
            Pattern.compile("(?<year>\\d{4})[-/.](?<month>\\d\\d?)[-/.](?<day>\\d\\d?)" + REST),
            Pattern.compile("(?<year>\\d{4})[-/](?<month>\\d\\d)(?<day>)" + REST),
            Pattern.compile("(?<day>\\d\\d?)\\. ?(?<month>\\d\\d?)\\. ?" + YEAR + REST),
            Pattern.compile(WEEKDAY + DAY + "[-/ ]" + MONTH + ",?[-/ ]" + YEAR + REST),
            Pattern.compile(WEEKDAY + MONTH + " " + DAY + ",? " + YEAR + REST),
            EITHER_WAY,
            Pattern.compile(WEEKDAY + MONTH + " +" + DAY + " " + clock(":") + " (?<year>\\d{4})"),
            Pattern.compile("(?<year>\\d{4})[-/ ]" + MONTH + "[-/ ]" + DAY + REST),
            Pattern.compile("(?<year>\\d{4})(?<month>\\d\\d)(?<day>\\d\\d)[t ]" + clock(":?")),
            Pattern.compile(MONTH + "[- ]" + YEAR_WITHOUT_DAY + REST),
            Pattern.compile("(?<month>0[1-9]|1[0-2])/" + YEAR_WITHOUT_DAY + REST),
            Pattern.compile(YEAR_WITHOUT_DAY + "[-/ ]?" + QUARTER + REST),
            Pattern.compile(QUARTER + "[-/ ]?" + YEAR_WITHOUT_DAY + REST));
    private static final Pattern SHORT_DATE = Pattern.compile("\\d\\d[-/.]\\d\\d[-/.]\\d\\d(?!\\d).*");
    private static final double CLEARLY_MORE = 5;
    private static final Pattern WITH_UNIT = Pattern.compile("(.*\\d)\\s*(\\p{L}+)");
    private static final long DAY_SECONDS = Duration.ofDays(1).toSeconds();

    /** A year of two digits is in this year's century or the next, as in POSIX. */
    private static final int EARLIEST_YEAR = 1969;

    private final Table table;
    private final int column;

    /** Of a number that has no unit in its cell. */
    private final double secondsPerUnit;

    /** Whether only the differences of the times count, as those of signals do. */
    private final boolean elapsed;

    /** Of each row, in lower case, with its time of day. A missing one is empty. */
    private final List<String> texts = new ArrayList<>();

    /** {@code clockColumn} has the times of day that belong to the dates, or is -1. */
    private TimestampParser(Table table, int column, int clockColumn, double secondsPerUnit, boolean elapsed)
            throws InputException {
        this.table = table;
        this.column = column;
        this.secondsPerUnit = secondsPerUnit;
        this.elapsed = elapsed;
        List<String> clocks = clockColumn < 0 ? List.of() : table.texts(clockColumn);
        for (String cell : table.texts(column)) {
            texts.add(
                    NumberColumn.isMissing(cell)
                            ? ""
                            : plain(cell + (clockColumn < 0 ? "" : " " + clocks.get(texts.size())))
                                    .strip());
        }
    }

    /** If the times are in the first of some columns of dates, or of times of day, those two are joined. */
    private static TimestampParser of(
            Table table, int column, IntFunction<List<String>> samples, double secondsPerUnit, boolean elapsed)
            throws InputException {
        int dates = firstHolding(table, samples, cell -> isDate(cell) && !cell.contains(":"))
                .orElse(-1);
        int clocks = firstHolding(table, samples, TimestampParser::isClock).orElse(-1);
        boolean apart = dates >= 0 && clocks >= 0 && (column == dates || column == clocks);
        return new TimestampParser(table, apart ? dates : column, apart ? clocks : -1, secondsPerUnit, elapsed);
    }

    /**
     * The time of each row in seconds; NaN where the cell is missing.
     *
     * @param samples some cells of each column
     * @param dayFirst how to read 01/02/2024; null leaves it to the other dates
     */
    static double[] forObservations(
            Table table, int column, IntFunction<List<String>> samples, @Nullable Boolean dayFirst)
            throws InputException {
        return of(table, column, samples, 1, false).read(dayFirst);
    }

    /** The same for signals, to which the day of the calendar does not matter. */
    static double[] forSignals(Table table, int column, double secondsPerUnit) throws InputException {
        List<String> first =
                table.groups().size() > 1 ? Collections.nCopies(table.headings().size(), "") : table.firstRow();
        return of(table, column, other -> List.of(first.get(other)), secondsPerUnit, true)
                .read(null);
    }

    /** The first column in which most of some cells are of a kind. */
    static OptionalInt firstHolding(Table table, IntFunction<List<String>> samples, Predicate<String> kind) {
        return IntStream.range(0, table.headings().size())
                .filter(column -> areMostly(samples.apply(column), kind))
                .findFirst();
    }

    static boolean areMostly(List<String> cells, Predicate<String> kind) {
        return 2 * cells.stream().filter(kind).count() > cells.size();
    }

    /** A time of day with its zone. {@code mark} matches what stands between the hours, the minutes and the seconds. */
    private static String clock(String mark) {
        return "(?<hour>" + (mark.equals(":") ? "\\d{1,4}" : "\\d\\d?") + ")(?:(?<mark>" + mark + ")(?<minute>\\d\\d)"
                + "(?:\\k<mark>(?<second>\\d\\d(?:[.,]\\d+)?))?|(?=\\s?[ap]\\.?m))\\s?(?:(?<half>[ap])\\.?m\\.?)?"
                + "\\s?(?<named>" + String.join("|", ZONES.keySet()) + ")?"
                + "(?<zone>[-+](?:\\d\\d(?::?\\d\\d)?|\\d))?(?:\\[[\\w/]+])?";
    }

    static boolean isDate(String cell) {
        String text = plain(cell);
        return DATES.stream().anyMatch(form -> form.matcher(text).matches());
    }

    static boolean isClock(String cell) {
        return CLOCK_ALONE.matcher(plain(cell)).matches();
    }

    private static String plain(String cell) {
        return Letters.lower(cell).replace('\u202F', ' ').replace('\u00A0', ' ');
    }

    private double[] read(@Nullable Boolean dayFirst) throws InputException {
        if (dayFirst != null) {
            return readAll(dayFirst);
        }
        double[] times = readYearLast();
        requireYearLast(times);
        return times;
    }

    private double[] readYearLast() throws InputException {
        int open = -1;
        for (int row = 0; row < texts.size(); row++) {
            Matcher date = EITHER_WAY.matcher(texts.get(row));
            if (date.matches() && Math.max(whole(date, "day"), whole(date, "month")) > MONTHS.size()) {
                return readAll(whole(date, "day") > MONTHS.size());
            }
            if (open < 0 && date.matches() && whole(date, "day") != whole(date, "month")) {
                open = row;
            }
        }
        return open < 0 ? readAll(true) : decide(readAll(true), readAll(false), open);
    }

    /** Where both readings put the rows in one order, and only one spaces them evenly, that one is meant. */
    private double[] decide(double[] dayFirst, double[] monthFirst, int example) throws InputException {
        if (elapsed && gaps(dayFirst).getSum() < DAY_SECONDS && gaps(monthFirst).getSum() < DAY_SECONDS) {
            return dayFirst;
        }
        double ratio = unevenness(dayFirst) / unevenness(monthFirst);
        if (!order(dayFirst).equals(order(monthFirst)) || !(ratio > CLEARLY_MORE || ratio < 1 / CLEARLY_MORE)) {
            throw table.problem(
                    example,
                    column,
                    "'" + table.text(example, column) + "' may start with the day or with the month",
                    elapsed ? "write the year first, as in 2024-03-31" : "say which: with dayFirst = true, or false");
        }
        return ratio < 1 ? dayFirst : monthFirst;
    }

    /** 24-03-01 and 24-03-02 are more likely two days than two years. */
    private void requireYearLast(double[] times) throws InputException {
        double[] yearFirst = times.clone();
        List<Integer> rows = order(times);
        for (int row : rows) {
            if (!SHORT_DATE.matcher(texts.get(row)).matches()) {
                return;
            }
            try {
                yearFirst[row] = date("20" + texts.get(row), true).orElse(Double.NaN);
            } catch (DateTimeException _) {
                return;
            }
        }
        if (rows.size() > 1
                && CLEARLY_MORE * gaps(yearFirst).getMax() < gaps(times).getMax()) {
            throw table.problem(
                    rows.getFirst(),
                    column,
                    "'" + table.text(rows.getFirst(), column) + "' may start or end with the year",
                    "write the year with four digits"
                            + (elapsed ? "" : "; if it comes last, you can also say: with dayFirst = true, or false"));
        }
    }

    /** The rows that have a time, from the earliest to the latest. */
    static List<Integer> order(double[] times) {
        return IntStream.range(0, times.length)
                .filter(row -> !Double.isNaN(times[row]))
                .boxed()
                .sorted(Comparator.comparingDouble(row -> times[row]))
                .toList();
    }

    private static double unevenness(double[] times) {
        DoubleSummaryStatistics gaps = gaps(times);
        return gaps.getMax() / gaps.getMin();
    }

    private static DoubleSummaryStatistics gaps(double[] times) {
        List<Integer> order = order(times);
        return IntStream.range(1, order.size())
                .mapToDouble(index -> times[order.get(index)] - times[order.get(index - 1)])
                .filter(gap -> gap > 0)
                .summaryStatistics();
    }

    private double[] readAll(boolean dayFirst) throws InputException {
        double[] times = new double[texts.size()];
        int dated = -1;
        int undated = -1;
        for (int row = 0; row < times.length; row++) {
            if (texts.get(row).isEmpty()) {
                times[row] = Double.NaN;
                continue;
            }
            try {
                OptionalDouble date = date(texts.get(row), dayFirst);
                times[row] = date.isPresent() ? date.getAsDouble() : withoutDate(row);
                dated = date.isPresent() ? row : dated;
                undated = date.isPresent() ? undated : row;
            } catch (DateTimeException _) {
                throw unreadable(row, "is no date or time of the calendar");
            }
        }
        if (dated >= 0 && undated >= 0) {
            throw unreadable(undated, "is no date, but other rows have one");
        }
        return undated >= 0 && isClock(texts.get(undated)) ? overMidnight(times) : times;
    }

    /** Times of day that only ever go back by more than half a day are in order, and there a new day starts. */
    private static double[] overMidnight(double[] clocks) {
        double[] times = new double[clocks.length];
        double last = 0;
        int days = 0;
        for (int row = 0; row < times.length; row++) {
            if (clocks[row] < last) {
                if (2 * (last - clocks[row]) <= DAY_SECONDS) {
                    return clocks;
                }
                days++;
            }
            last = Double.isNaN(clocks[row]) ? last : clocks[row];
            times[row] = clocks[row] + days * DAY_SECONDS;
        }
        return times;
    }

    private double withoutDate(int row) throws InputException {
        Matcher clock = CLOCK_ALONE.matcher(texts.get(row));
        if (clock.matches()) {
            if (elapsed && clock.group("second") == null && clock.group("half") == null) {
                throw table.problem(
                        row,
                        column,
                        "'" + table.text(row, column) + "' may be hours and minutes, or minutes and seconds",
                        "write all three, as in 00:01:30");
            }
            return secondOfDay(clock, Integer.MAX_VALUE);
        }
        Matcher timed = WITH_UNIT.matcher(texts.get(row));
        Double unit = timed.matches() ? TimeUnits.SECONDS_PER_UNIT.get(timed.group(2)) : null;
        String number = unit == null ? texts.get(row) : timed.group(1);
        double time = NumberStyle.isNumber(number)
                ? Objects.requireNonNullElse(unit, secondsPerUnit) * table.parse(number, row, column)
                : Double.NaN;
        if (!Double.isFinite(time)) {
            throw unreadable(row, "is not a time");
        }
        return time;
    }

    private InputException unreadable(int row, String cause) throws InputException {
        return table.problem(
                row,
                column,
                "'" + StringUtils.abbreviate(table.text(row, column), 60) + "' " + cause,
                "write numbers, or dates such as 2024-03-31 14:05:00");
    }

    private static OptionalDouble date(String text, boolean dayFirst) {
        for (Pattern form : DATES) {
            Matcher date = form.matcher(text);
            if (date.matches()) {
                int month = month(date.group("month"));
                int day = date.group("day").isEmpty() ? 1 : whole(date, "day");
                int year = date.group("year").length() == 2
                        ? EARLIEST_YEAR + Math.floorMod(whole(date, "year") - EARLIEST_YEAR, 100)
                        : whole(date, "year");
                boolean swapped = form.equals(EITHER_WAY) && !dayFirst;
                return OptionalDouble.of(LocalDate.of(year, swapped ? day : month, swapped ? month : day)
                                .toEpochSecond(LocalTime.MIDNIGHT, ZoneOffset.UTC)
                        + (date.group("hour") == null ? 0 : secondOfDay(date, 24)));
            }
        }
        return OptionalDouble.empty();
    }

    private static int month(String text) {
        if (text.startsWith("q")) {
            return 3 * Integer.parseInt(text.substring(1)) - 2;
        }
        return Character.isDigit(text.charAt(0)) ? Integer.parseInt(text) : MONTHS.indexOf(text.substring(0, 3)) + 1;
    }

    /** Without a date the hours may be those since a start, and with one the day may end at 24:00. */
    private static double secondOfDay(Matcher clock, int mostHours) {
        int hour = whole(clock, "hour");
        int minute = clock.group("minute") == null ? 0 : whole(clock, "minute");
        if (hour + Math.signum(minute) > mostHours) {
            throw new DateTimeException("past the end of the day");
        }
        if (clock.group("half") != null) {
            hour = hour % 12 + (clock.group("half").equals("p") ? 12 : 0);
        }
        String second = clock.group("second");
        String zone = clock.group("zone");
        String named = clock.group("named");
        return Duration.ofHours(hour - (named == null ? 0L : ZONES.getOrDefault(named, 0)))
                        .toSeconds()
                + LocalTime.of(0, minute).toSecondOfDay()
                + (second == null ? 0 : Double.parseDouble(second.replace(',', '.')))
                - (zone == null ? 0 : ZoneOffset.of(zone).getTotalSeconds());
    }

    private static int whole(Matcher parts, String group) {
        return Integer.parseInt(parts.group(group));
    }
}
