package org.tspec.io.internal.mdf;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import org.tspec.io.internal.channel.UnusableLogException;

/**
 * How the raw values of a channel become physical ones.
 *
 * @param formula gives NaN for a value that stands for a text
 * @param labels the texts of single raw values
 * @param hasTexts whether some values stand for texts
 * @param identity whether the values that stand for no text stay as they are
 * @param refusal why it cannot be applied; empty if it can
 */
record ValueConversion(
        DoubleUnaryOperator formula,
        String unit,
        Map<Double, String> labels,
        boolean hasTexts,
        boolean identity,
        String refusal) {
    static final ValueConversion NONE = new ValueConversion(raw -> raw, "", Map.of(), false, true, "");

    private static final int IDENTITY = 0;
    private static final int LINEAR = 1;
    private static final int RATIONAL = 2;
    private static final int ALGEBRAIC = 3;
    private static final int INTERPOLATED = 4;
    private static final int NEAREST = 5;
    private static final int RANGES = 6;
    private static final int VALUE_TO_TEXT = 7;
    private static final int RANGE_TO_TEXT = 8;
    private static final int BIT_FIELD_TO_TEXT = 11;

    private static final int FIRST_REFERENCE = 4;
    private static final ValueConversion TEXT = new ValueConversion(_ -> Double.NaN, "", Map.of(), true, true, "");

    /** A channel that has only states keeps their raw values. Beside numbers, a text such as "no signal" is no sample. */
    void apply(double[] values) {
        if (identity && (!hasTexts || Arrays.stream(values).map(formula).allMatch(Double::isNaN))) {
            return;
        }
        for (int row = 0; row < values.length; row++) {
            values[row] = Double.isNaN(values[row]) ? values[row] : formula.applyAsDouble(values[row]);
        }
    }

    /** {@code whole} says that the raw values are integers, whose ranges include their upper ends. */
    static ValueConversion read(BlockFile file, long address, boolean whole) throws IOException {
        return address == 0 ? NONE : read(file, address, whole, false);
    }

    private static ValueConversion read(BlockFile file, long address, boolean whole, boolean nested)
            throws IOException {
        BlockFile.MdfBlock block = file.block(address, "CC");
        ByteBuffer data = block.data();
        int type = data.get(0);
        double[] values = new double[Short.toUnsignedInt(data.getShort(6))];
        data.position(24).asDoubleBuffer().get(values);
        int least = switch (type) {
            case LINEAR, INTERPOLATED, NEAREST -> 2;
            case RATIONAL -> 6;
            case RANGES -> 1;
            default -> 0;
        };
        if (values.length < least) {
            throw UnusableLogException.damaged("the conversion at byte " + address + " lacks numbers");
        }
        String unit = file.text(block.link(1));
        return switch (type) {
            case IDENTITY, BIT_FIELD_TO_TEXT -> numeric(raw -> raw, unit, true);
            case LINEAR -> numeric(raw -> raw * values[1] + values[0], unit, values[0] == 0 && values[1] == 1);
            case RATIONAL ->
                numeric(
                        raw -> (values[0] * raw * raw + values[1] * raw + values[2])
                                / (values[3] * raw * raw + values[4] * raw + values[5]),
                        unit,
                        Arrays.equals(values, new double[] {0, 1, 0, 0, 0, 1}));
            case INTERPOLATED, NEAREST -> numeric(raw -> lookUp(values, raw, type == INTERPOLATED), unit, false);
            case RANGES ->
                numeric(
                        raw -> values[Math.min(3 * entryOf(values, 3, raw, whole) + 2, values.length - 1)],
                        unit,
                        false);
            case VALUE_TO_TEXT, RANGE_TO_TEXT ->
                nested ? TEXT : withTexts(file, block, values, type == VALUE_TO_TEXT ? 1 : 2, whole);
            default ->
                new ValueConversion(
                        raw -> raw,
                        unit,
                        Map.of(),
                        false,
                        false,
                        type == ALGEBRAIC
                                ? "is converted by the formula '" + file.text(block.link(FIRST_REFERENCE)) + "'"
                                : "has a conversion of the type " + type);
        };
    }

    private static ValueConversion numeric(DoubleUnaryOperator formula, String unit, boolean identity) {
        return new ValueConversion(formula, unit, Map.of(), false, identity, "");
    }

    /** Each entry has {@code width} keys, and a text or a conversion. One more serves all other values. */
    private static ValueConversion withTexts(
            BlockFile file, BlockFile.MdfBlock block, double[] keys, int width, boolean whole) throws IOException {
        var entries = new ArrayList<ValueConversion>();
        var labels = new TreeMap<Double, String>();
        for (int entry = 0; entry <= keys.length / width; entry++) {
            long link = block.link(FIRST_REFERENCE + entry);
            boolean text =
                    link == 0 || !file.header(link, "TX", "MD", "CC").kind().equals("CC");
            entries.add(text ? TEXT : read(file, link, whole, true));
            if (text && entry < keys.length / width && keys[entry * width] == keys[entry * width + width - 1]) {
                labels.put(keys[entry * width], file.text(link));
            }
        }
        String unit = file.text(block.link(1));
        return new ValueConversion(
                raw -> entries.get(entryOf(keys, width, raw, whole)).formula().applyAsDouble(raw),
                unit.isEmpty() ? firstText(entries, ValueConversion::unit) : unit,
                labels,
                true,
                entries.stream().allMatch(ValueConversion::identity),
                firstText(entries, ValueConversion::refusal));
    }

    private static String firstText(List<ValueConversion> entries, Function<ValueConversion, String> part) {
        return entries.stream()
                .map(part)
                .filter(text -> !text.isEmpty())
                .findFirst()
                .orElse("");
    }

    /** The entry whose key or range has a value; or the number of entries. */
    private static int entryOf(double[] table, int width, double raw, boolean whole) {
        int entries = table.length / width;
        for (int entry = 0; entry < entries; entry++) {
            double low = table[entry * width];
            double high = table[entry * width + Math.min(1, width - 1)];
            if (raw >= low && (raw < high || (raw == high && (whole || low == high)))) {
                return entry;
            }
        }
        return entries;
    }

    /** In pairs of a key and a value, by rising keys. Halfway between two, the lower is the nearest. */
    private static double lookUp(double[] pairs, double raw, boolean interpolate) {
        int low = 0;
        int high = pairs.length / 2 - 1;
        if (raw <= pairs[0] || raw >= pairs[2 * high]) {
            return pairs[raw <= pairs[0] ? 1 : 2 * high + 1];
        }
        while (high - low > 1) {
            int middle = (low + high) >>> 1;
            if (pairs[2 * middle] <= raw) {
                low = middle;
            } else {
                high = middle;
            }
        }
        double share = (raw - pairs[2 * low]) / (pairs[2 * high] - pairs[2 * low]);
        return interpolate
                ? pairs[2 * low + 1] + share * (pairs[2 * high + 1] - pairs[2 * low + 1])
                : pairs[2 * (share > 0.5 ? high : low) + 1];
    }
}
