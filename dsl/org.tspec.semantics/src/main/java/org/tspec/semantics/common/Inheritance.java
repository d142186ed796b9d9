package org.tspec.semantics.common;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.InternalEObject;
import org.eclipse.emf.ecore.util.EcoreUtil;
import org.eclipse.xtext.EcoreUtil2;
import org.eclipse.xtext.naming.QualifiedName;
import org.eclipse.xtext.resource.IEObjectDescription;
import org.eclipse.xtext.resource.XtextResource;
import org.eclipse.xtext.scoping.IScopeProvider;
import org.jspecify.annotations.Nullable;
import org.tspec.model.Assignment;
import org.tspec.model.Block;
import org.tspec.model.Connect;
import org.tspec.model.ConnectAll;
import org.tspec.model.Fault;
import org.tspec.model.FmuInstance;
import org.tspec.model.ModelPackage;
import org.tspec.model.Named;
import org.tspec.model.SetFrom;
import org.tspec.model.Statement;
import org.tspec.model.SystemDeclaration;
import org.tspec.model.With;
import org.tspec.syntax.Keywords;
import org.tspec.syntax.ModelCache;
import org.tspec.syntax.SourceText;

/**
 * The statements of a system that extends another. It gets copies of the parent's statements, whose names are linked anew
 * so that they mean what replaces a statement. A copy has the system as its container, but is not among its contents.
 */
public final class Inheritance {
    /** Of systems that extend each other. */
    private static final int LONGEST_CHAIN = 50;

    private final List<Statement> statements = new ArrayList<>();
    private final List<SpecException> problems = new ArrayList<>();
    private boolean started;

    private Inheritance() {}

    /** Whether it names a parent. This follows no reference. */
    public static boolean hasParent(Block block) {
        return block instanceof SystemDeclaration && block.eIsSet(ModelPackage.Literals.SYSTEM_DECLARATION__PARENT);
    }

    /** Its parent, that system's parent and so on; none if one of them is unknown, or they form a cycle. */
    public static List<SystemDeclaration> ancestors(SystemDeclaration system) {
        var chain = new ArrayList<SystemDeclaration>();
        for (SystemDeclaration next = system.getParent(); next != null; next = next.getParent()) {
            if (next.eIsProxy() || chain.size() == LONGEST_CHAIN) {
                return List.of();
            }
            chain.add(next);
        }
        return chain;
    }

    /** Whether it names a parent whose statements it cannot get. */
    public static boolean isBroken(SystemDeclaration system) {
        return hasParent(system) && ancestors(system).isEmpty();
    }

    /** Throws the first mistake in what a system takes from its parent. */
    public static void check(SystemDeclaration system) {
        SystemDeclaration last = system;
        for (int steps = 0; last != null && steps <= LONGEST_CHAIN; steps++) {
            last = SpecException.resolved(last).getParent();
        }
        if (last != null) {
            throw Problem.CYCLE.at(
                    system,
                    ModelPackage.Literals.SYSTEM_DECLARATION__PARENT,
                    "'" + system.getName() + "' extends itself, or a chain of more than " + LONGEST_CHAIN + " systems",
                    "let one of them extend none");
        }
        if (hasParent(system) && !of(system).problems.isEmpty()) {
            throw of(system).problems.getFirst();
        }
    }

    /** The parent's statements in their order, each replaced if the system has one of its name; then the system's others. */
    static List<Statement> statements(SystemDeclaration system) {
        return of(system).statements;
    }

    private static Inheritance of(SystemDeclaration system) {
        Inheritance inheritance = ModelCache.get(system, Inheritance.class, Inheritance::new);
        if (!inheritance.started) {
            List<Statement> inherited = isBroken(system)
                    ? List.of()
                    : hasParent(system.getParent())
                            ? statements(system.getParent())
                            : system.getParent().getStatements();
            inheritance.started = true; // Linking the copies asks for the statements.
            inheritance.merge(system, inherited);
        }
        return inheritance;
    }

    private void merge(SystemDeclaration system, List<Statement> inherited) {
        var own = new ArrayList<>(system.getStatements());
        var copier = new EcoreUtil.Copier();
        for (Statement statement : inherited) {
            Optional<Statement> replacement = own.stream()
                    .filter(other -> key(other).isPresent() && key(other).equals(key(statement)))
                    .findFirst();
            replacement.ifPresent(own::remove);
            statements.add(replacement.orElseGet(() -> (Statement) copier.copy(statement)));
        }
        statements.addAll(own);
        copier.copyReferences();
        copier.forEach((original, copy) -> {
            SourceText.markCopy(copy, original);
            if (copy.eContainer() == null) {
                ((InternalEObject) copy).eBasicSetContainer((InternalEObject) system, -1, null);
            }
            if (copy instanceof With with) {
                with.getOptions().removeIf(option -> setsOption(system, option.getKey()));
            }
        });
        copier.values().stream().filter(copy -> copy.eResource() != null).forEach(this::relink);
    }

    private static boolean setsOption(SystemDeclaration system, String key) {
        return EcoreUtil2.typeSelect(system.getStatements(), With.class).stream()
                .flatMap(with -> with.getOptions().stream())
                .anyMatch(option -> Objects.equals(option.getKey(), key));
    }

    /** What two statements have in common if one replaces the other. */
    public static Optional<String> key(Statement statement) {
        return Optional.ofNullable(
                switch (statement) {
                    case FmuInstance instance -> "fmu " + instance.getName();
                    case Named signal -> "signal " + signal.getName();
                    case Assignment assignment -> "set " + spelling(assignment.getTarget());
                    case Connect connect -> "connect " + spelling(connect.getTarget());
                    case Fault fault -> fault.getKind() + " " + spelling(fault.getTarget());
                    case ConnectAll _ -> spelling(statement);
                    case With _, SetFrom _ -> null;
                    default -> statement.eClass().getName();
                });
    }

    private static String spelling(@Nullable EObject part) {
        return part == null ? "" : SourceText.text(part).replaceAll("[`\\s]", "");
    }

    private void relink(EObject copy) {
        IScopeProvider scopes =
                ((XtextResource) copy.eResource()).getResourceServiceProvider().get(IScopeProvider.class);
        for (EReference link : copy.eClass().getEAllReferences()) {
            if (!link.isContainment()
                    && copy.eGet(link) instanceof Named old
                    && old instanceof Statement
                    && !old.eIsProxy()) {
                IEObjectDescription found =
                        scopes.getScope(copy, link).getSingleElement(QualifiedName.create(old.getName()));
                if (found == null) {
                    problems.add(Problem.UNKNOWN_NAME.at(
                            copy,
                            "'" + old.getName() + "' is no "
                                    + Keywords.declaring(link.getEReferenceType())
                                            .orElse("name") + " of this system",
                            "replace that statement too"));
                } else {
                    copy.eSet(link, found.getEObjectOrProxy());
                }
            }
        }
    }
}
