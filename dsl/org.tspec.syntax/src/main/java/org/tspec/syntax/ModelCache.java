package org.tspec.syntax;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.eclipse.emf.common.notify.Adapter;
import org.eclipse.emf.common.notify.Notifier;
import org.eclipse.emf.common.notify.impl.AdapterImpl;

/** Keeps what is known of a part of the model with that part, so that both go together. */
public final class ModelCache extends AdapterImpl {
    private final Map<Object, Object> values = new HashMap<>();

    private ModelCache() {}

    /** The value under a key, made at the first call. All the values of one key must have one type. */
    @SuppressWarnings("unchecked")
    public static <T> T get(Notifier owner, Object key, Supplier<T> maker) {
        Map<Object, Object> values = of(owner).values;
        // Not computeIfAbsent, as the maker may ask for other values.
        if (!values.containsKey(key)) {
            values.put(key, maker.get());
        }
        return (T) Objects.requireNonNull(values.get(key));
    }

    private static ModelCache of(Notifier owner) {
        for (Adapter attached : owner.eAdapters()) {
            if (attached instanceof ModelCache cache) {
                return cache;
            }
        }
        var cache = new ModelCache();
        owner.eAdapters().add(cache);
        return cache;
    }
}
