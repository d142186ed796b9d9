package org.tspec.syntax;

import java.util.Optional;
import java.util.function.Supplier;
import org.eclipse.emf.common.notify.Adapter;
import org.eclipse.emf.common.notify.Notifier;

/** Keeps what is computed for a part of the model with that part, so that both go together. */
public final class ModelCache {
    private ModelCache() {}

    static <T extends Adapter> Optional<T> find(Notifier owner, Class<T> kind) {
        for (Adapter attached : owner.eAdapters()) {
            if (kind.isInstance(attached)) {
                return Optional.of(kind.cast(attached));
            }
        }
        return Optional.empty();
    }

    /** The owner's attachment of a kind, made at the first call. */
    public static <T extends Adapter> T of(Notifier owner, Class<T> kind, Supplier<T> maker) {
        return find(owner, kind).orElseGet(() -> {
            T made = maker.get();
            owner.eAdapters().add(made);
            return made;
        });
    }
}
