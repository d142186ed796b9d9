package org.tspec.semantics.scoping;

import com.google.inject.Inject;
import java.util.List;
import java.util.Optional;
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
import org.jspecify.annotations.Nullable;
import org.tspec.model.Block;
import org.tspec.model.Builtin;
import org.tspec.model.Constant;
import org.tspec.model.Expect;
import org.tspec.model.FmuInstance;
import org.tspec.model.Named;
import org.tspec.model.NamedRequirement;
import org.tspec.model.OwnRelation;
import org.tspec.model.Port;
import org.tspec.model.Reference;
import org.tspec.model.Rule;
import org.tspec.model.Search;
import org.tspec.model.Statement;
import org.tspec.model.SystemDeclaration;
import org.tspec.model.SystemJob;
import org.tspec.model.Value;
import org.tspec.model.VariableReference;
import org.tspec.semantics.common.Blocks;
import org.tspec.semantics.expression.Builtins;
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
        if (kind == Value.class) {
            return GameScopes.values(context, values(context));
        }
        if (GameScopes.covers(kind)) {
            return GameScopes.members(context, kind);
        }
        if (kind == FmuInstance.class) {
            return instances(context);
        }
        if (Statement.class.isAssignableFrom(kind)) {
            return scope(IScope.NULLSCOPE, systemAround(context).stream().flatMap(system -> Blocks.all(system, kind)));
        }
        return declarations(context.eResource(), kind);
    }

    /** A component of a nested system answers to its path, also where the grammar has split that at the first dot. */
    private static IScope instances(EObject context) {
        List<FmuInstance> instances =
                systemAround(context).stream().flatMap(Systems::instances).toList();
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
                                .filter(builtin -> Builtins.of(builtin).isFunction() == called
                                        && !Builtins.of(builtin).isOfRelation())));
        if (called) {
            return builtins;
        }
        if (EcoreUtil2.getContainerOfType(context, OwnRelation.class) != null) {
            return scope(
                    constants(IScope.NULLSCOPE, context),
                    SpecFiles.declarations(library, Builtin.class)
                            .filter(builtin -> Builtins.of(builtin).isOfRelation()));
        }
        Rule rule = EcoreUtil2.getContainerOfType(context, Rule.class);
        Stream<? extends Named> ports =
                systemAround(context).stream().flatMap(system -> Blocks.all(system, Port.class));
        // Only a requirement on a run can read ports. Elsewhere a constant of the same name is what is meant.
        Expect expect = EcoreUtil2.getContainerOfType(context, Expect.class);
        if ((expect != null && !(expect.eContainer() instanceof Search)) || requirementAround(context) != null) {
            IScope requirements = new Layered(builtins, declarations(context.eResource(), NamedRequirement.class));
            return scope(constants(requirements, context), ports);
        }
        IScope outer = rule == null ? scope(IScope.NULLSCOPE, ports) : IScope.NULLSCOPE;
        IScope constants = constants(MapBasedScope.createScope(outer, builtins.getAllElements()), context);
        return rule == null ? constants : scope(constants, rule.getParameters().stream());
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

    /** The system that holds an element, or that its job runs on. */
    public static Optional<SystemDeclaration> systemAround(EObject element) {
        return switch (EcoreUtil2.getContainerOfType(element, Block.class)) {
            case SystemDeclaration system -> Optional.of(system);
            case SystemJob job -> Optional.ofNullable(job.getSystem()).filter(system -> !system.eIsProxy());
            case null, default ->
                Optional.ofNullable(requirementAround(element))
                        .map(NamedRequirement::getSystem)
                        .filter(system -> !system.eIsProxy());
        };
    }

    private static @Nullable NamedRequirement requirementAround(EObject element) {
        return EcoreUtil2.getContainerOfType(element.eContainer(), NamedRequirement.class);
    }

    static IScope scope(IScope outer, Stream<? extends Named> elements) {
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
