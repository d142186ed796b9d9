package org.tspec.semantics.table;

import java.io.File;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.emf.ecore.EObject;
import org.tspec.core.diagnostic.InputException;
import org.tspec.fmi.Variable;
import org.tspec.io.table.Table;
import org.tspec.io.table.TimeSeries;
import org.tspec.semantics.common.FileCache;
import org.tspec.syntax.ModelCache;
import org.tspec.syntax.SourceText;

/** Reads the tables that a spec names, each once for as long as its file stays the same. */
public final class SignalTables {
    /** The code of every problem with a table, which recording a baseline may cure. */
    public static final String CODE = "table";

    private static final FileCache<SignalTable> TABLES = new FileCache<>(8, file -> {
        Table table = Table.read(file);
        return new SignalTable(table, TimeSeries.of(table));
    });

    private SignalTables() {}

    private record Entry(long modified, long size, SignalTable recording, Map<List<Object>, double[]> columns) {}

    /** {@code path} is as {@code holder} spells it. */
    public static SignalTable read(EObject holder, String path) throws InputException {
        return entry(holder, path).recording();
    }

    /** As {@link SignalTable#numbers}, parsed once for all the cases of a sweep. */
    static double[] numbers(EObject holder, String path, int column, Variable.Storage storage) throws InputException {
        Entry entry = entry(holder, path);
        double[] values = entry.columns().get(List.<Object>of(column, storage));
        if (values == null) {
            values = entry.recording().numbers(column, storage);
            entry.columns().put(List.of(column, storage), values);
        }
        return values;
    }

    private static Entry entry(EObject holder, String path) throws InputException {
        Map<Path, Entry> entries = ModelCache.get(holder.eResource().getResourceSet(), Entry.class, HashMap::new);
        Path file = SourceText.resolve(holder, path);
        File stored = Table.storedIn(file).toFile();
        long modified = stored.lastModified();
        long size = stored.length();
        Entry entry = entries.get(file);
        if (entry == null || entry.modified() != modified || entry.size() != size) {
            entry = new Entry(modified, size, TABLES.read(holder, path).orThrow(), new HashMap<>());
            entries.put(file, entry);
        }
        return entry;
    }
}
