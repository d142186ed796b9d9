package org.tspec.semantics.scoping;

import static org.tspec.semantics.scoping.NamedScope.byName;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.xtext.EcoreUtil2;
import org.eclipse.xtext.naming.IQualifiedNameConverter;
import org.eclipse.xtext.resource.XtextResource;
import org.eclipse.xtext.scoping.IScope;
import org.eclipse.xtext.scoping.IScopeProvider;
import org.tspec.model.Block;
import org.tspec.model.Builtin;
import org.tspec.model.Constant;
import org.tspec.model.DerivedSignal;
import org.tspec.model.Expect;
import org.tspec.model.FmuInstance;
import org.tspec.model.FunctionDeclaration;
import org.tspec.model.Input;
import org.tspec.model.InputOrConstant;
import org.tspec.model.LogOutput;
import org.tspec.model.Named;
import org.tspec.model.NamedRequirement;
import org.tspec.model.Port;
import org.tspec.model.Reference;
import org.tspec.model.SspTopSystem;
import org.tspec.model.Statement;
import org.tspec.model.SystemJob;
import org.tspec.model.Value;
import org.tspec.model.VariableReference;
import org.tspec.model.Wait;
import org.tspec.semantics.common.Body;
import org.tspec.semantics.common.BuiltinName;
import org.tspec.semantics.common.Environment;
import org.tspec.semantics.common.LanguageFeatures;
import org.tspec.semantics.log.LogLookup;
import org.tspec.semantics.system.EnumerationLookup;
import org.tspec.semantics.system.FmuLookup;
import org.tspec.semantics.system.SspLookup;
import org.tspec.semantics.system.SystemLookup;
import org.tspec.syntax.ModelCache;
import org.tspec.syntax.SpecFiles;

/**
 * The names in reach of a reference. A file sees its own declarations and those of its imports, and behind them the
 * built-in ones, so that a new built-in name breaks no spec. A scope offers more than its place may use: the type
 * check then says why a name cannot stand there, which helps more than calling it unknown.
 */
public class SpecScopeProvider implements IScopeProvider {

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
        // Only an FMU knows its items, and none is opened for a name that a spec declares.
        IScope scope = kind == Value.class && !(context instanceof Reference use && use.isCall())
                ? new NamedScope(IScope.NULLSCOPE, () -> byName(EnumerationLookup.itemsAt(context)))
                : IScope.NULLSCOPE;
        for (Map<String, Named> layer : layers(context, kind).reversed()) {
            scope = new NamedScope(scope, () -> layer);
        }
        return new NamedScope(
                scope,
                () -> byName(LanguageFeatures.all().stream().flatMap(feature -> feature.localNames(context, kind))));
    }

    /** The names that belong to no feature. Each layer hides those after it. */
    private static List<Map<String, Named>> layers(EObject context, Class<? extends Named> kind) {
        if (kind == Value.class) {
            return values(context);
        }
        if (kind == InputOrConstant.class) {
            return List.of(inSystem(context, Input.class), declarations(context, Constant.class));
        }
        if (kind == FmuInstance.class) {
            return instances(context);
        }
        return List.of(Statement.class.isAssignableFrom(kind) ? inSystem(context, kind) : declarations(context, kind));
    }

    /** A component of a nested system answers to its path, also where the grammar has split that at the first dot. */
    private static List<Map<String, Named>> instances(EObject context) {
        List<FmuInstance> instances = SystemLookup.around(context).stream()
                .flatMap(SystemLookup::instances)
                .toList();
        var nested = new LinkedHashMap<String, Named>();
        for (FmuInstance instance : instances) {
            if (context instanceof VariableReference reference
                    && !FmuLookup.nestedPart(instance, reference).isEmpty()) {
                nested.putIfAbsent(StringUtils.substringBefore(instance.getName(), '.'), instance);
            }
        }
        Stream<SspTopSystem> tops = SystemLookup.around(context).stream()
                .filter(_ -> EcoreUtil2.getContainerOfType(context, Port.class) != null)
                .flatMap(SspLookup::topSystems);
        return List.of(byName(instances.stream()), nested, byName(tops));
    }

    private static List<Map<String, Named>> values(EObject context) {
        Resource library = SpecFiles.library(context.eResource());
        boolean called = context instanceof Reference use && use.isCall();
        Map<String, Named> builtins = ModelCache.get(
                library,
                List.of(Builtin.class, called),
                () -> byName(SpecFiles.declarations(library, Builtin.class).filter(element -> {
                    BuiltinName builtin = LanguageFeatures.builtin(element);
                    return builtin.isFunction() == called && !builtin.isLocal();
                })));
        if (called) {
            return List.of(declarations(context, FunctionDeclaration.class), builtins);
        }
        Map<String, Named> ports = inSystem(
                context, LogLookup.isLog(SystemLookup.around(context).orElse(null)) ? LogOutput.class : Port.class);
        Block block = EcoreUtil2.getContainerOfType(context, Block.class);
        Map<String, Named> derived = byName(Stream.concat(
                inSystem(context, DerivedSignal.class).values().stream(),
                block instanceof SystemJob ? Body.all(block, DerivedSignal.class) : Stream.empty()));
        Map<String, Named> constants = declarations(context, Constant.class);
        // Only a requirement on a run can read ports. Elsewhere a constant of the same name is what is meant.
        Statement statement = EcoreUtil2.getContainerOfType(context, Statement.class);
        boolean onRun = statement instanceof Expect
                ? LanguageFeatures.contextOf(statement).readsSignals()
                : Environment.isShared(context)
                        || (statement instanceof Wait wait && EcoreUtil.isAncestor(wait.getCondition(), context));
        return onRun
                ? List.of(ports, derived, constants, declarations(context, NamedRequirement.class), builtins)
                : LanguageFeatures.contextOf(context).readsSignals()
                        ? List.of(constants, ports, derived, builtins)
                        : List.of(constants, builtins, ports, derived);
    }

    private static Map<String, Named> inSystem(EObject context, Class<? extends Named> kind) {
        return SystemLookup.around(context)
                .map(system -> ModelCache.get(
                        system, List.of(SpecScopeProvider.class, kind), () -> byName(Body.all(system, kind))))
                .orElse(Map.of());
    }

    private static Map<String, Named> declarations(EObject context, Class<? extends Named> kind) {
        var file = (XtextResource) context.eResource();
        return file.getCache()
                .get(
                        kind,
                        file,
                        () -> byName(Stream.concat(
                                SpecFiles.visibleIn(file, kind),
                                SpecFiles.declarations(SpecFiles.library(file), kind))));
    }
}
