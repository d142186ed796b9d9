package org.tspec.semantics.common;

import com.google.common.collect.Lists;
import com.google.common.graph.Traverser;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.EcoreUtil2;
import org.tspec.core.diagnostic.Hints;
import org.tspec.model.Block;
import org.tspec.model.DerivedSignal;
import org.tspec.model.FunctionDeclaration;
import org.tspec.model.NamedRequirement;
import org.tspec.model.Reference;
import org.tspec.model.Statement;
import org.tspec.model.TextLiteral;
import org.tspec.model.Value;
import org.tspec.syntax.SourceText;

/** The functions, derived signals and requirements that a part of a spec uses. Their text counts as written at each use. */
public final class Definitions {
    /** The built-in function whose last argument names a file. */
    public static final BuiltinName LOOKUP = new BuiltinName.Global(
            "lookup(x, file)",
            "The second column of a table over its first, at x: linear between the rows, and held outside.");

    private Definitions() {}

    /** Those that a part uses, also through each other. */
    public static List<Value> usedBy(EObject part) {
        return Lists.newArrayList(
                Traverser.<Value>forGraph(Definitions::namedIn).breadthFirst(namedIn(part)));
    }

    /** The elements of a kind in a part, in what it inherits, and in the definitions that it uses. */
    public static <T extends EObject> List<T> allIn(EObject part, Class<T> kind) {
        return Stream.concat(Stream.of(part), usedBy(part).stream())
                .flatMap(each -> directlyIn(each, kind))
                .toList();
    }

    private static <T extends EObject> Stream<T> directlyIn(EObject part, Class<T> kind) {
        return part instanceof Block block && Inheritance.hasParent(block)
                ? Body.all(block, Statement.class).flatMap(statement -> directlyIn(statement, kind))
                : EcoreUtil2.eAllOfType(part, kind).stream();
    }

    private static List<Value> namedIn(EObject part) {
        return directlyIn(part, Reference.class)
                .map(Reference::getTarget)
                .filter(used -> used instanceof FunctionDeclaration
                        || used instanceof DerivedSignal
                        || used instanceof NamedRequirement)
                .filter(used -> !used.eIsProxy())
                .toList();
    }

    /** Refuses a function or a signal that is defined by itself. */
    public static void requireNoCycle(Value definition, String hint) {
        if (usedBy(definition).contains(definition)) {
            var cycle = new ArrayList<>(List.of(definition));
            Traverser.<Value>forGraph(Definitions::namedIn)
                    .depthFirstPreOrder(definition)
                    .forEach(used -> {
                        if (!cycle.contains(used) && usedBy(used).contains(definition)) {
                            cycle.add(used);
                        }
                    });
            throw Problem.CYCLE.atName(
                    definition,
                    "'" + definition.getName() + "' depends on itself"
                            + (cycle.size() == 1
                                    ? ""
                                    : ", through "
                                            + Hints.list(cycle.stream()
                                                    .skip(1)
                                                    .map(used -> "'" + used.getName() + "'")
                                                    .toList())),
                    hint);
        }
    }

    /** The path that a part holds: in a feature of that name, or as the table of a {@code lookup}. */
    public static Optional<String> pathIn(EObject part) {
        return part instanceof TextLiteral text && LOOKUP.isUsedBy(text.eContainer())
                ? Optional.of(text.getText())
                : SourceText.pathIn(part);
    }
}
