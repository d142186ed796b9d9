package org.tspec.io.table;

import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.regex.Pattern;
import org.tspec.core.text.Letters;

/** The decimal mark of a table. It decides only numbers such as 1,234 and 1.234, which can be read in two ways. */
enum NumberStyle {
    POINT,
    COMMA,
    UNKNOWN;

    private static final Pattern WITH_POINT = pattern("\\.", ",");
    private static final Pattern WITH_COMMA = pattern(",", "\\.");

    private static final Map<String, Double> WORDS = Map.ofEntries(
            Map.entry("true", 1.0),
            Map.entry("false", 0.0),
            Map.entry("wahr", 1.0),
            Map.entry("falsch", 0.0),
            Map.entry("vrai", 1.0),
            Map.entry("faux", 0.0),
            Map.entry("nan", Double.NaN),
            Map.entry("-nan", Double.NaN),
            Map.entry("inf", Double.POSITIVE_INFINITY),
            Map.entry("+inf", Double.POSITIVE_INFINITY),
            Map.entry("-inf", Double.NEGATIVE_INFINITY),
            Map.entry("infinity", Double.POSITIVE_INFINITY),
            Map.entry("-infinity", Double.NEGATIVE_INFINITY));

    private static Pattern pattern(String mark, String thousands) {
        return Pattern.compile("[-+\u2212]?(?:(?:\\d+(?:" + mark + "\\d*)?|" + mark + "\\d+)(?:[eE][-+]?\\d+)?"
                + "|[1-9]\\d{0,2}(?:[" + thousands + "'\u2019\u00A0\u202F]\\d{3})+(?:" + mark + "\\d+)?)");
    }

    /** The style that the cells show, or else the point if commas separate them. */
    static NumberStyle of(List<TextRow> rows, char separator) {
        boolean point = false;
        boolean comma = false;
        boolean anyComma = false;
        for (TextRow row : rows) {
            for (String cell : row.cells()) {
                if (!point && cell.indexOf('.') >= 0) {
                    point = WITH_POINT.matcher(cell).matches()
                            && !WITH_COMMA.matcher(cell).matches();
                }
                if (!comma && cell.indexOf(',') >= 0 && WITH_COMMA.matcher(cell).matches()) {
                    anyComma = true;
                    comma = !WITH_POINT.matcher(cell).matches();
                }
            }
        }
        if (point != comma) {
            return point ? POINT : COMMA;
        }
        return point || anyComma || separator != ',' ? UNKNOWN : POINT;
    }

    /** Whether the text is a number in some style. */
    static boolean isNumber(String text) {
        return POINT.parse(text).isPresent();
    }

    /** Empty if the text is no number, or if this style leaves it ambiguous. */
    OptionalDouble parse(String text) {
        boolean point = WITH_POINT.matcher(text).matches();
        boolean marked = text.indexOf('.') >= 0 || text.indexOf(',') >= 0;
        if (point && (!marked || this == POINT)) {
            return OptionalDouble.of(value(text, '.'));
        }
        boolean comma = WITH_COMMA.matcher(text).matches();
        if (point && comma && this == UNKNOWN) {
            return OptionalDouble.empty();
        }
        if (point || comma) {
            return OptionalDouble.of(value(text, comma ? ',' : '.'));
        }
        Double word = WORDS.get(Letters.lower(text));
        return word == null ? OptionalDouble.empty() : OptionalDouble.of(word);
    }

    private static double value(String text, char mark) {
        var plain = new StringBuilder(text.length());
        for (int index = 0; index < text.length(); index++) {
            char next = text.charAt(index);
            if (next == mark) {
                plain.append('.');
            } else if (next == '-' || next == '\u2212') {
                plain.append('-');
            } else if (Character.isLetterOrDigit(next)) {
                plain.append(next);
            }
        }
        return Double.parseDouble(plain.toString());
    }
}
