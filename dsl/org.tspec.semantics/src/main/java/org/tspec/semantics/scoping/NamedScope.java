package org.tspec.semantics.scoping;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.eclipse.xtext.naming.QualifiedName;
import org.eclipse.xtext.resource.EObjectDescription;
import org.eclipse.xtext.resource.IEObjectDescription;
import org.eclipse.xtext.scoping.IScope;
import org.eclipse.xtext.scoping.impl.AbstractScope;
import org.jspecify.annotations.Nullable;
import org.tspec.model.Named;

/**
 * Named elements, of which the first of each name counts. Most scopes are made for one reference, so only one that is
 * asked a second time builds an index.
 */
final class NamedScope extends AbstractScope {
    private final List<? extends Named> elements;
    private boolean asked;
    private @Nullable Map<String, Named> index;

    NamedScope(IScope outer, List<? extends Named> elements) {
        super(outer, false);
        this.elements = elements;
    }

    @Override
    protected Iterable<IEObjectDescription> getAllLocalElements() {
        return index().values().stream().map(NamedScope::describe).toList();
    }

    @Override
    protected Iterable<IEObjectDescription> getLocalElementsByName(QualifiedName name) {
        String wanted = name.toString();
        Stream<? extends Named> found = asked
                ? Stream.ofNullable(index().get(wanted))
                : elements.stream().filter(element -> !wanted.isEmpty() && wanted.equals(element.getName()));
        asked = true;
        return found.limit(1).map(NamedScope::describe).toList();
    }

    private Map<String, Named> index() {
        if (index == null) {
            index = new LinkedHashMap<>();
            for (Named element : elements) {
                if (element.getName() != null && !element.getName().isEmpty()) {
                    index.putIfAbsent(element.getName(), element);
                }
            }
        }
        return index;
    }

    private static IEObjectDescription describe(Named element) {
        return EObjectDescription.create(QualifiedName.create(element.getName()), element);
    }
}
