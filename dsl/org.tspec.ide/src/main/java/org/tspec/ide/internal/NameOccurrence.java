package org.tspec.ide.internal;

import com.google.common.collect.Streams;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EReference;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.xtext.GrammarUtil;
import org.eclipse.xtext.Keyword;
import org.eclipse.xtext.nodemodel.ICompositeNode;
import org.eclipse.xtext.nodemodel.ILeafNode;
import org.eclipse.xtext.nodemodel.INode;
import org.eclipse.xtext.nodemodel.util.NodeModelUtils;
import org.jspecify.annotations.Nullable;
import org.tspec.ide.Span;
import org.tspec.model.ModelPackage;
import org.tspec.model.Named;
import org.tspec.model.Statement;
import org.tspec.model.SystemDeclaration;
import org.tspec.semantics.common.Inheritance;
import org.tspec.syntax.SourceText;
import org.tspec.syntax.roles.GrammarFacts;

/** One value of the model where it is written: a name, a reference, a variable, a key or a path. */
record NameOccurrence(Span span, EObject owner, EStructuralFeature feature, INode node) {
    /** The one at a cursor, which may stand just behind it. */
    static Optional<NameOccurrence> at(Resource resource, int offset) {
        ICompositeNode root = LoadedSpecs.nodes(resource);
        return Stream.of(offset, offset - 1)
                .filter(at -> at >= 0 && at < root.getTotalLength())
                .map(at -> NodeModelUtils.findLeafNodeAtOffset(root, at))
                .flatMap(leaf -> of(leaf).stream())
                .findFirst();
    }

    /** Every one in a file that is spelt as one of the names, in order. */
    static List<NameOccurrence> spelt(Resource resource, Set<String> names) {
        return Streams.stream(LoadedSpecs.nodes(resource).getLeafNodes())
                .filter(leaf -> names.contains(leaf.getText().replace("`", "")))
                .flatMap(leaf -> of(leaf).stream())
                .toList();
    }

    private static Optional<NameOccurrence> of(@Nullable ILeafNode leaf) {
        if (leaf == null || leaf.isHidden() || leaf.getGrammarElement() == null) {
            return Optional.empty();
        }
        INode node = leaf;
        while (GrammarUtil.isDatatypeRule(GrammarUtil.containingRule(node.getGrammarElement()))) {
            node = node.getParent();
        }
        org.eclipse.xtext.Assignment assignment = GrammarUtil.containingAssignment(node.getGrammarElement());
        if (assignment == null || node.getGrammarElement() instanceof Keyword) {
            return Optional.empty();
        }
        EObject owner = NodeModelUtils.findActualSemanticObjectFor(node);
        EStructuralFeature feature =
                owner == null ? null : owner.eClass().getEStructuralFeature(assignment.getFeature());
        return feature == null ? Optional.empty() : Optional.of(new NameOccurrence(spanOf(node), owner, feature, node));
    }

    /** Where a value is written; nowhere for what is built in or comes from an archive. */
    static Optional<Span> spanOf(EObject owner, EStructuralFeature feature) {
        return NodeModelUtils.findNodesForFeature(owner, feature).stream()
                .map(NameOccurrence::spanOf)
                .findFirst();
    }

    static Span spanOf(INode node) {
        return new Span(node.getOffset(), node.getLength());
    }

    private Object value() {
        Object value = owner.eGet(feature);
        return value instanceof List<?> values
                ? values.get(NodeModelUtils.findNodesForFeature(owner, feature).indexOf(node))
                : value;
    }

    /** What it declares or refers to. */
    Optional<Named> named() {
        if (feature.equals(ModelPackage.Literals.NAMED__NAME)) {
            return Optional.of((Named) owner);
        }
        return feature instanceof EReference && value() instanceof Named target && !target.eIsProxy()
                ? Optional.of(SourceText.original(target))
                : Optional.empty();
    }

    /** A statement that replaces an inherited one does so by its name, so the two count as one. */
    boolean means(Named target) {
        return named().map(NameOccurrence::firstOfItsName)
                .filter(firstOfItsName(target)::equals)
                .isPresent();
    }

    private static Named firstOfItsName(Named named) {
        if (!(named instanceof Statement statement) || !(named.eContainer() instanceof SystemDeclaration system)) {
            return named;
        }
        return Inheritance.ancestors(system).reversed().stream()
                .flatMap(ancestor -> ancestor.getStatements().stream())
                .filter(other -> Inheritance.key(other).equals(Inheritance.key(statement)))
                .map(Named.class::cast)
                .findFirst()
                .orElse(named);
    }

    /** The file that it names. */
    Optional<Path> path() {
        return GrammarFacts.isPath(feature.getName()) && value() instanceof String path
                ? LoadedSpecs.resolve(owner, path)
                : Optional.empty();
    }
}
