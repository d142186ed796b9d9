package org.tspec.core.trace;

import java.io.Serializable;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Named signals on one grid. Booleans are 0 and 1. The arrays are shared, not copied: nobody writes to one once it is
 * in a trace. The signals of a long run lie in a temporary file, so ask for one at a time, and keep it while you need it.
 */
public final class Trace implements Serializable {
    private static final long serialVersionUID = 2L;

    /** Of one signal, which must fit into memory: 400 MB. */
    public static final long MOST_SAMPLES = 50_000_000;
    /** Samples times signals, which must fit into a temporary file: 40 GB. */
    public static final long MOST_VALUES = 5_000_000_000L;

    private final Grid grid;
    private final Map<String, SampleStore> columns = new LinkedHashMap<>();

    /** Made only when they are asked for, as most systems hold their inputs. They stay in this process. */
    private transient @Nullable Map<String, Supplier<Optional<Waveform>>> waveforms;

    private transient @Nullable List<String> texts;

    /** Keeps the order of {@code columns}. */
    public Trace(Grid grid, Map<String, double[]> columns) {
        this.grid = grid;
        columns.forEach((name, values) -> {
            if (values.length != grid.rows()) {
                throw new IllegalArgumentException(name + " has " + values.length + " rows, not " + grid.rows());
            }
            this.columns.put(name, SampleStore.of(values));
        });
    }

    /** A trace whose samples are still to be {@linkplain #fill filled in}, by its maker alone. */
    public static Trace empty(Grid grid, List<String> names) {
        var trace = new Trace(grid, Map.of());
        Iterator<SampleStore> stores =
                SampleStore.allocate(grid.rows(), names.size()).iterator();
        names.forEach(name -> trace.columns.put(name, stores.next()));
        return trace;
    }

    /** A trace of signals that are computed one after the other, so that only one of a long run is in memory. */
    public static Trace of(Grid grid, List<String> names, Function<String, double[]> signals) {
        Trace trace = empty(grid, names);
        names.forEach(name -> trace.fill(name, 0, signals.apply(name)));
        return trace;
    }

    /** Sets samples of a signal, from an index on. The trace may keep the array. */
    public void fill(String name, int from, double[] values) {
        store(name).write(from, values);
    }

    /** Says how a signal goes on between its samples. For the trace's maker alone. */
    public void setWaveform(String name, Supplier<Optional<Waveform>> waveform) {
        waveforms = waveforms == null ? new HashMap<>() : waveforms;
        waveforms.put(name, waveform);
    }

    /** Empty for a signal that is held between its samples. */
    public Optional<Waveform> waveform(String name) {
        return waveforms == null
                ? Optional.empty()
                : waveforms.getOrDefault(name, Optional::empty).get();
    }

    /** Gives some signals of this trace the waveforms that they have in another. */
    private Trace withWaveformsOf(Trace source, Collection<String> names) {
        if (source.waveforms != null || waveforms != null) {
            names.forEach(name -> setWaveform(
                    name,
                    source.waveforms == null ? Optional::empty : source.waveforms.getOrDefault(name, Optional::empty)));
        }
        return this;
    }

    /** For the trace's maker alone. */
    public void setTexts(List<String> all) {
        texts = all;
    }

    /** A sample of a string or a binary is its index in this list. */
    public List<String> texts() {
        return texts == null ? List.of() : texts;
    }

    public Grid grid() {
        return grid;
    }

    public List<String> names() {
        return List.copyOf(columns.keySet());
    }

    public double[] column(String name) {
        return column(name, 0, grid.rows());
    }

    /** So many samples of a signal, from an index on. */
    public double[] column(String name, int from, int count) {
        return store(name).read(from, count);
    }

    private SampleStore store(String name) {
        SampleStore store = columns.get(name);
        if (store == null) {
            throw new IllegalArgumentException("no signal " + name + " among " + columns.keySet());
        }
        return store;
    }

    /** This trace's signals followed by those of another on the same grid. */
    public Trace with(Trace other) {
        var joined = new Trace(grid, Map.of());
        joined.columns.putAll(columns);
        joined.columns.putAll(other.columns);
        return joined.withWaveformsOf(this, names()).withWaveformsOf(other, other.names());
    }

    /** Some of its signals, in the given order. */
    public Trace select(List<String> names) {
        var chosen = new Trace(grid, Map.of());
        names.forEach(name -> chosen.columns.put(name, store(name)));
        return chosen.withWaveformsOf(this, names);
    }

    /** The rows from {@code from} up to but not including {@code to}, starting again at time 0. */
    public Trace slice(int from, int to) {
        Trace part = of(new Grid(grid.step(), to - from), names(), name -> column(name, from, to - from));
        part.texts = texts;
        return from == 0 ? part.withWaveformsOf(this, names()) : part;
    }

    /** The first sample, and every {@code stride}-th after it. */
    public Trace thinned(int stride) {
        var step = new StepSize(
                Math.multiplyExact(grid.step().numerator(), stride), grid.step().denominator());
        var coarse = new Grid(step, Math.ceilDiv(grid.rows(), stride));
        return of(coarse, names(), name -> {
            double[] all = column(name);
            return IntStream.range(0, coarse.rows())
                    .mapToDouble(row -> all[row * stride])
                    .toArray();
        });
    }
}
