package org.tspec.io.table;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.tspec.core.diagnostic.InputException;

/**
 * Parses and keeps the columns that are asked for. That takes a pass over all rows, so a pass takes some of the next
 * columns along: as many as are in use, which serves a caller who wants them all in a few passes.
 */
final class ColumnParser implements TableContents.ColumnSource {
    /** So many numbers are not worth a second pass. */
    private static final int FEW_CELLS = 2_000_000;

    private final RowSource texts;
    private final NumberStyle style;
    private final int rows;
    private final List<ColumnHeading> headings;
    private final Map<Integer, NumberColumn> parsed = new HashMap<>();
    private final Set<Integer> used = new HashSet<>();

    ColumnParser(RowSource texts, NumberStyle style, int rows, List<ColumnHeading> headings) {
        this.texts = texts;
        this.style = style;
        this.rows = rows;
        this.headings = headings;
    }

    @Override
    public synchronized NumberColumn column(int index) throws InputException {
        if (!parsed.containsKey(index)) {
            // Columns that may never be used must not take the memory of those that are.
            long affordable = Runtime.getRuntime().maxMemory() / 8 / Double.BYTES / rows;
            parse(IntStream.range(index, headings.size())
                    .filter(column -> !parsed.containsKey(column))
                    .limit(Math.max(1, Math.min(affordable, Math.max(used.size(), FEW_CELLS / rows))))
                    .toArray());
        }
        used.add(index);
        return Objects.requireNonNull(parsed.get(index));
    }

    @Override
    public synchronized void load(int[] indices) throws InputException {
        int[] missing = IntStream.of(indices)
                .filter(column -> !parsed.containsKey(column))
                .distinct()
                .toArray();
        if (missing.length == 1 || (missing.length > 0 && (long) rows * headings.size() <= FEW_CELLS)) {
            for (int column : missing) {
                column(column);
            }
        } else if (missing.length > 0) {
            parse(missing);
        }
    }

    @Override
    public List<String> texts(int index) throws InputException {
        var cells = new ArrayList<String>(rows);
        texts.forEach((_, row) -> cells.add(row.get(index)));
        return cells;
    }

    /** This reads the file up to its row. */
    @Override
    public String text(int row, int index) throws InputException {
        return texts.slice(row, 1).getFirst().get(index);
    }

    @Override
    public String place(int row, int index) throws InputException {
        String name = headings.get(index).text();
        return "row " + texts.slice(row, 1).getFirst().number() + ", column " + (index + 1)
                + (name.isEmpty() ? "" : " (" + name + ")");
    }

    private void parse(int[] indices) throws InputException {
        NumberColumn[] columns = IntStream.of(indices)
                .mapToObj(_ -> new NumberColumn(new double[rows]))
                .toArray(NumberColumn[]::new);
        texts.forEach((row, cells) -> {
            for (int at = 0; at < columns.length; at++) {
                columns[at].parse(row, cells.get(indices[at]), style);
            }
            return row + 1 < rows;
        });
        for (int at = 0; at < columns.length; at++) {
            parsed.put(indices[at], columns[at]);
        }
    }
}
