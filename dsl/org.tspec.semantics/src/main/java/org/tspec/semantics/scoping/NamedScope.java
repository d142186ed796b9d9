package org.tspec.semantics.scoping;

import com.google.common.base.Strings;
import com.google.common.base.Suppliers;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.eclipse.xtext.naming.QualifiedName;
import org.eclipse.xtext.resource.EObjectDescription;
import org.eclipse.xtext.resource.IEObjectDescription;
import org.eclipse.xtext.scoping.IScope;
import org.eclipse.xtext.scoping.impl.AbstractScope;
import org.tspec.model.Named;

/** Named elements in front of another scope. */
final class NamedScope extends AbstractScope {
    private final Supplier<Map<String, Named>> elements;

    /** The elements are asked for only when a name is not found in front of them. */
    NamedScope(IScope outer, Supplier<Map<String, Named>> elements) {
        super(outer, false);
        this.elements = Suppliers.memoize(elements::get);
    }

    /** Of the elements of one name, the first counts. */
    static Map<String, Named> byName(Stream<? extends Named> elements) {
        var index = new LinkedHashMap<String, Named>();
        elements.filter(element -> !Strings.isNullOrEmpty(element.getName()))
                .forEachOrdered(element -> index.putIfAbsent(element.getName(), element));
        return index;
    }

    @Override
    protected Iterable<IEObjectDescription> getAllLocalElements() {
        return elements.get().keySet().stream().map(this::describe).toList();
    }

    @Override
    protected Iterable<IEObjectDescription> getLocalElementsByName(QualifiedName name) {
        return elements.get().containsKey(name.toString()) ? List.of(describe(name.toString())) : List.of();
    }

    private IEObjectDescription describe(String name) {
        return EObjectDescription.create(
                QualifiedName.create(name), elements.get().get(name));
    }
}
