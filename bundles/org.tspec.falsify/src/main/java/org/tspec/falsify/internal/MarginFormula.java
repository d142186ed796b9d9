package org.tspec.falsify.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.tspec.expression.monitor.ColumnMath;

/**
 * A requirement without negations, over the margins of its comparisons. It guides the search, and decides no verdict.
 * Its methods take those margins as one column for each leaf.
 */
sealed interface MarginFormula {
    /** A conjunction is searched in at most so many parts. */
    int MOST_PARTS = 16;

    /** One comparison, by the place of its column. */
    record Leaf(int column) implements MarginFormula {}

    /** All operands hold, or some. */
    record Junction(boolean all, MarginFormula left, MarginFormula right) implements MarginFormula {}

    /**
     * The operand holds at all rows from {@code first} to {@code last} ahead, or at some.
     *
     * @param bounded whether the end of the run can cut the window off
     */
    record Window(boolean all, long first, long last, boolean bounded, MarginFormula operand)
            implements MarginFormula {}

    /** Formulas that hold together exactly if this one does, so that breaking any one is enough. */
    default List<MarginFormula> conjuncts() {
        List<MarginFormula> parts = switch (this) {
            case Leaf _ -> List.of(this);
            case Junction(boolean all, var left, var right) -> {
                List<MarginFormula> ones = left.conjuncts();
                List<MarginFormula> others = right.conjuncts();
                yield (all
                                ? Stream.concat(ones.stream(), others.stream())
                                : ones.stream()
                                        .flatMap(one -> others.stream()
                                                .<MarginFormula>map(other -> new Junction(false, one, other))))
                        .toList();
            }
            case Window(boolean all, long first, long last, boolean bounded, var operand) ->
                all
                        ? operand.conjuncts().stream()
                                .<MarginFormula>map(part -> new Window(true, first, last, bounded, part))
                                .toList()
                        : List.of(this);
        };
        return parts.size() > MOST_PARTS ? List.of(this) : parts;
    }

    /** The columns that it reads. */
    default Stream<Integer> columns() {
        return switch (this) {
            case Leaf(int column) -> Stream.of(column);
            case Junction junction ->
                Stream.concat(junction.left().columns(), junction.right().columns())
                        .distinct();
            case Window window -> window.operand().columns();
        };
    }

    /** Its robustness at each row, with that of its operands. */
    default Evaluated evaluate(double[][] margins) {
        return switch (this) {
            case Leaf(int column) -> new Evaluated(this, margins[column], List.of());
            case Junction(boolean all, var left, var right) -> {
                Evaluated one = left.evaluate(margins);
                Evaluated other = right.evaluate(margins);
                yield new Evaluated(
                        this, ColumnMath.extreme(one.values.clone(), other.values, all), List.of(one, other));
            }
            case Window(boolean all, long first, long last, boolean bounded, var operand) -> {
                Evaluated inner = operand.evaluate(margins);
                double[] values = all
                        ? ColumnMath.slidingMin(inner.values, first, last)
                        : ColumnMath.slidingMax(inner.values, first, last);
                if (!all && bounded) {
                    // What may still come after the end is no violation, and must not attract the search.
                    int cutOff = Math.clamp(values.length - last, 0, values.length);
                    Arrays.fill(values, cutOff, values.length, Double.POSITIVE_INFINITY);
                }
                yield new Evaluated(this, values, List.of(inner));
            }
        };
    }

    /** A formula on some margins. Nobody writes to the values. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
    record Evaluated(MarginFormula formula, double[] values, List<Evaluated> operands) {
        double robustness() {
            return values[0];
        }

        /**
         * The nearest way to a violation: for each column, the rows at which it must be negative. Where one of several
         * operands or rows is enough, that with the lowest margin is taken.
         */
        List<BitSet> criticalRows(int columns) {
            var critical = new ArrayList<BitSet>();
            Stream.generate(BitSet::new).limit(columns).forEach(critical::add);
            var start = new BitSet();
            start.set(0);
            require(start, critical);
            return critical;
        }

        private void require(BitSet rows, List<BitSet> critical) {
            switch (formula) {
                case Leaf(int column) -> critical.get(column).or(rows);
                case Junction junction -> {
                    var left = (BitSet) rows.clone();
                    var right = (BitSet) rows.clone();
                    if (junction.all()) {
                        rows.stream()
                                .forEach(row ->
                                        (operands.getFirst().values[row] == values[row] ? right : left).clear(row));
                    }
                    operands.getFirst().require(left, critical);
                    operands.getLast().require(right, critical);
                }
                case Window window -> operands.getFirst().require(inWindows(window, rows), critical);
            }
        }

        private BitSet inWindows(Window window, BitSet rows) {
            double[] inner = operands.getFirst().values;
            var needed = new BitSet();
            // The lowest row of a window never moves back as the window moves on.
            int lowest = 0;
            for (int row = rows.nextSetBit(0); row >= 0; row = rows.nextSetBit(row + 1)) {
                int from = Math.clamp(row + window.first(), 0, inner.length);
                int to = Math.clamp(row + window.last() + 1, from, inner.length);
                if (!window.all()) {
                    needed.set(from, to);
                    continue;
                }
                lowest = Math.max(lowest, from);
                while (lowest < to && inner[lowest] != values[row]) {
                    lowest++;
                }
                if (lowest < to) {
                    needed.set(lowest);
                }
            }
            return needed;
        }
    }
}
