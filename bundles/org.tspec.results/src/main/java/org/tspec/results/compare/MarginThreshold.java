package org.tspec.results.compare;

import java.math.BigDecimal;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.trace.Numbers;

/**
 * How far a margin may move without being listed.
 *
 * @param amount in percent of the old margin if {@code relative}, or else in the margin's own unit
 */
public record MarginThreshold(double amount, boolean relative) {
    /** Reads a text such as "5%" or "0.01". */
    public static MarginThreshold parse(String text) throws InputException {
        boolean relative = text.endsWith("%");
        double amount;
        try {
            amount = new BigDecimal(text.substring(0, text.length() - (relative ? 1 : 0))
                            .strip())
                    .doubleValue();
        } catch (NumberFormatException _) {
            amount = -1;
        }
        if (amount < 0) {
            throw new InputException(
                    "usage",
                    "--threshold cannot be '" + text + "'",
                    "give a share of the old margin, such as 5%, or a distance in its unit, such as 0.01");
        }
        return new MarginThreshold(amount, relative);
    }

    /** For two margins that differ. A move to or from infinity is beyond any threshold. */
    boolean isExceededBy(double before, double after) {
        return !Double.isFinite(before)
                || !Double.isFinite(after)
                || Math.abs(after - before) > (relative ? Math.abs(before) * amount / 100 : amount);
    }

    @Override
    public String toString() {
        return Numbers.exact(amount) + (relative ? "%" : "");
    }
}
