package org.tspec.core.trace;

import java.math.BigDecimal;
import java.math.MathContext;

/** Spells numbers the same way in every locale. */
public final class Numbers {
    private Numbers() {}

    /** A text that parses back to the same value. A whole number that an integer variable can hold has no exponent. */
    public static String exact(double value) {
        return isLargeInteger(value) ? new BigDecimal(value).toPlainString() : shortest(value);
    }

    /** Whether it is a whole number that an integer variable can hold, and that Java would write with an exponent. */
    public static boolean isLargeInteger(double value) {
        double size = Math.abs(value);
        return size >= 1e7 && size <= 0x1p64 && value == Math.rint(value);
    }

    /** Beyond this size, a real number is often whole by chance. */
    private static boolean keepsItsDigits(double value) {
        return isLargeInteger(value) && Math.abs(value) < 1e13;
    }

    private static String shortest(double value) {
        if (Double.isNaN(value)) {
            return "nan";
        }
        if (Double.isInfinite(value)) {
            return value > 0 ? "inf" : "-inf";
        }
        String text = Double.toString(value);
        if (text.endsWith(".0")) {
            return text.substring(0, text.length() - 2);
        }
        return text.indexOf('E') < 0 ? text : text.replace(".0E", "E").replace('E', 'e');
    }

    /** Appends {@link #exact}, and makes no string of the numbers that most traces have. */
    static void appendExact(double value, StringBuilder text) {
        double size = Math.abs(value);
        if (size >= 1e-3 && size < 1e7) {
            int whole = (int) value;
            if (whole == value) {
                text.append(whole);
            } else {
                text.append(value);
            }
        } else {
            text.append(Double.doubleToRawLongBits(value) == 0 ? "0" : exact(value));
        }
    }

    /** The value to four significant digits, for people to read. */
    public static String brief(double value) {
        return keepsItsDigits(value) ? exact(value) : shortest(rounded(value, 4));
    }

    /** The value to so many significant digits. A large whole number, such as a count or a code, keeps them all. */
    public static double rounded(double value, int digits) {
        return Double.isFinite(value) && !keepsItsDigits(value)
                ? new BigDecimal(value).round(new MathContext(digits)).doubleValue()
                : value;
    }
}
