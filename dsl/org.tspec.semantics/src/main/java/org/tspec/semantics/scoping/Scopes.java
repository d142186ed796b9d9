package org.tspec.semantics.scoping;

import com.google.inject.Inject;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.xtext.EcoreUtil2;
import org.eclipse.xtext.naming.IQualifiedNameConverter;
import org.eclipse.xtext.naming.QualifiedName;
import org.eclipse.xtext.resource.EObjectDescription;
import org.eclipse.xtext.resource.IEObjectDescription;
import org.eclipse.xtext.scoping.IScope;
import org.eclipse.xtext.scoping.IScopeProvider;
import org.eclipse.xtext.scoping.impl.AbstractScope;
import org.eclipse.xtext.scoping.impl.MapBasedScope;
import org.eclipse.xtext.util.IResourceScopeCache;
import org.tspec.model.Builtin;
import org.tspec.model.Constant;
import org.tspec.model.Expect;
import org.tspec.model.FmuInstance;
import org.tspec.model.Named;
import org.tspec.model.NamedRequirement;
import org.tspec.model.Port;
import org.tspec.model.Reference;
import org.tspec.model.Statement;
import org.tspec.model.Value;
import org.tspec.model.VariableReference;
import org.tspec.semantics.common.Bindings;
import org.tspec.semantics.common.Blocks;
import org.tspec.semantics.common.LanguageFeatures;
import org.tspec.semantics.system.Ssps;
import org.tspec.semantics.system.Systems;
import org.tspec.syntax.SpecFiles;

/**
 * The names in reach of a reference. A file sees its own declarations and those of its imports, and behind them the
 * built-in ones, so that a new built-in name breaks no spec. A scope offers more than its place may use: the type
 * check then says why a name cannot stand there, which helps more than calling it unknown.
 */
public class Scopes implements IScopeProvider {
    private final SpecFiles files;
    private final IResourceScopeCache cache;

    @Inject
    Scopes(SpecFiles files, IResourceScopeCache cache) {
        this.files = files;
        this.cache = cache;
    }

    /** Names have no parts: a dot inside backticks is a character like any other. */
    public static class FlatNames extends IQualifiedNameConverter.DefaultImpl {
        @Override
        public String getDelimiter() {
            return "";
        }
    }

    @Override
    public IScope getScope(EObject context, EReference reference) {
        Class<? extends Named> kind =
                reference.getEReferenceType().getInstanceClass().asSubclass(Named.class);
        List<? extends Named> local = LanguageFeatures.all().stream()
                .flatMap(feature -> feature.localNames(context, kind))
                .toList();
        return local.isEmpty() ? general(context, kind) : new NamedScope(general(context, kind), local);
    }

    private IScope general(EObject context, Class<? extends Named> kind) {
        if (kind == Value.class) {
            return values(context);
        }
        if (kind == FmuInstance.class) {
            return instances(context);
        }
        if (Statement.class.isAssignableFrom(kind)) {
            return scope(
                    IScope.NULLSCOPE, Systems.around(context).stream().flatMap(system -> Blocks.all(system, kind)));
        }
        return declarations(context.eResource(), kind);
    }

    /** A component of a nested system answers to its path, also where the grammar has split that at the first dot. */
    private static IScope instances(EObject context) {
        List<FmuInstance> instances =
                Systems.around(context).stream().flatMap(Systems::instances).toList();
        List<IEObjectDescription> nested = context instanceof VariableReference reference
                ? instances.stream()
                        .filter(instance ->
                                !Ssps.nestedPart(instance, reference).isEmpty())
                        .map(instance -> EObjectDescription.create(
                                QualifiedName.create(instance.getName()
                                        .substring(0, instance.getName().indexOf('.'))),
                                instance))
                        .toList()
                : List.of();
        return scope(MapBasedScope.createScope(IScope.NULLSCOPE, nested), instances.stream());
    }

    private IScope values(EObject context) {
        Resource library = SpecFiles.library(context.eResource());
        boolean called = context instanceof Reference use && use.isCall();
        IScope builtins = cache.get(
                List.of(Builtin.class, called),
                library,
                () -> scope(
                        IScope.NULLSCOPE,
                        SpecFiles.declarations(library, Builtin.class)
                                .filter(builtin ->
                                        LanguageFeatures.builtin(builtin).isFunction() == called
                                                && !LanguageFeatures.builtin(builtin)
                                                        .isLocal())));
        if (called) {
            return builtins;
        }

        Stream<? extends Named> ports =
                Systems.around(context).stream().flatMap(system -> Blocks.all(system, Port.class));
        // Only a requirement on a run can read ports. Elsewhere a constant of the same name is what is meant.
        Expect expect = EcoreUtil2.getContainerOfType(context, Expect.class);
        if ((expect != null && LanguageFeatures.contextOf(expect).readsSignals())
                || Bindings.isInRequirement(context)) {
            IScope requirements = new Layered(builtins, declarations(context.eResource(), NamedRequirement.class));
            return scope(constants(requirements, context), ports);
        }
        return constants(new Layered(scope(IScope.NULLSCOPE, ports), builtins), context);
    }

    private IScope constants(IScope outer, EObject context) {
        return new Layered(outer, declarations(context.eResource(), Constant.class));
    }

    private IScope declarations(Resource resource, Class<? extends Named> kind) {
        return cache.get(
                kind,
                resource,
                () -> scope(
                        scope(IScope.NULLSCOPE, SpecFiles.declarations(SpecFiles.library(resource), kind)),
                        files.withImports(resource).stream().flatMap(file -> SpecFiles.declarations(file, kind))));
    }

    private static IScope scope(IScope outer, Stream<? extends Named> elements) {
        return new NamedScope(outer, elements.toList());
    }

    /** One scope in front of another, without copying either. */
    private static final class Layered extends AbstractScope {
        private final IScope front;

        Layered(IScope behind, IScope front) {
            super(behind, false);
            this.front = front;
        }

        @Override
        protected Iterable<IEObjectDescription> getAllLocalElements() {
            return front.getAllElements();
        }

        @Override
        protected Iterable<IEObjectDescription> getLocalElementsByName(QualifiedName name) {
            return front.getElements(name);
        }
    }
}
