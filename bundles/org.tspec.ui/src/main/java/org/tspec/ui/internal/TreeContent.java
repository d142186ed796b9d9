package org.tspec.ui.internal;

import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.eclipse.jface.viewers.ITreeContentProvider;
import org.jspecify.annotations.Nullable;

/** The contents of a tree whose elements know their children, but not their parents. */
public record TreeContent<T>(Class<T> type, Supplier<List<T>> roots, Function<T, List<T>> children)
        implements ITreeContentProvider {
    @Override
    public Object[] getElements(Object input) {
        return roots.get().toArray();
    }

    @Override
    public Object[] getChildren(Object element) {
        return children.apply(type.cast(element)).toArray();
    }

    @Override
    public boolean hasChildren(Object element) {
        return !children.apply(type.cast(element)).isEmpty();
    }

    @Override
    public @Nullable Object getParent(Object element) {
        return null;
    }
}
