package org.tspec.core.trace;

import java.io.Serializable;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Named signals on one grid. Booleans are 0 and 1. The arrays are shared, not copied: nobody writes to one once it is
 * in a trace.
 */
public final class Trace implements Serializable {
    private static final long serialVersionUID = 1L;

    private final Grid grid;
    private final Map<String, double[]> columns;

    /** Keeps the order of {@code columns}. */
    public Trace(Grid grid, Map<String, double[]> columns) {
        columns.forEach((name, values) -> {
            if (values.length != grid.rows()) {
                throw new IllegalArgumentException(name + " has " + values.length + " rows, not " + grid.rows());
            }
        });
        this.grid = grid;
        this.columns = new LinkedHashMap<>(columns);
    }

    public Grid grid() {
        return grid;
    }

    public List<String> names() {
        return List.copyOf(columns.keySet());
    }

    public double[] column(String name) {
        double[] values = columns.get(name);
        if (values == null) {
            throw new IllegalArgumentException("no signal " + name + " among " + columns.keySet());
        }
        return values;
    }

    /** This trace's signals followed by those of another on the same grid. */
    public Trace with(Trace other) {
        var joined = new LinkedHashMap<>(columns);
        joined.putAll(other.columns);
        return new Trace(grid, joined);
    }

    /** The rows from {@code from} up to but not including {@code to}, starting again at time 0. */
    public Trace slice(int from, int to) {
        var sliced = new LinkedHashMap<String, double[]>();
        columns.forEach((name, values) -> sliced.put(name, Arrays.copyOfRange(values, from, to)));
        return new Trace(new Grid(grid.step(), to - from), sliced);
    }
}
