package org.tspec.semantics.command;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.EStructuralFeature;
import org.eclipse.xtext.EcoreUtil2;
import org.eclipse.xtext.nodemodel.INode;
import org.eclipse.xtext.nodemodel.util.NodeModelUtils;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.spec.SpecPrinter;
import org.tspec.model.Constant;
import org.tspec.model.TextLiteral;
import org.tspec.semantics.common.Definitions;
import org.tspec.semantics.table.OutputUnder;

/**
 * Gives the user's own text of a part of a spec, with other paths and with other values of constants.
 *
 * @param overrides as {@code --set} gave them, which the model must have been loaded with
 */
record SpecRewriter(Map<String, String> overrides, Relocation relocation) {
    /** Gives the new path for one that a part of the spec holds. */
    @FunctionalInterface
    interface Relocation {
        String pathFor(EObject holder, String path) throws IOException, InputException;
    }

    private record Edit(int from, int to, String text) {
        Edit(INode node, String text) {
            this(node.getOffset(), node.getEndOffset(), text);
        }
    }

    String textOf(EObject part) throws IOException, InputException {
        INode node = NodeModelUtils.getNode(part);
        return textAround(part, node.getOffset(), node.getEndOffset());
    }

    /** The text between two offsets of its file that hold a part. */
    String textAround(EObject part, int from, int to) throws IOException, InputException {
        String text = NodeModelUtils.getNode(part).getRootNode().getText();
        var result = new StringBuilder();
        int done = from;
        for (Edit edit : edits(part)) {
            result.append(text, done, edit.from()).append(edit.text());
            done = edit.to();
        }
        return result.append(text, done, to).toString().replace("\r\n", "\n");
    }

    private List<Edit> edits(EObject whole) throws IOException, InputException {
        var edits = new ArrayList<Edit>();
        for (EObject part : EcoreUtil2.eAllOfType(whole, EObject.class)) {
            if (part instanceof Constant constant && overrides.containsKey(constant.getName())) {
                String value = overridden(constant);
                nodes(constant, "value").forEach(node -> edits.add(new Edit(node, value)));
            }
            for (INode node : nodes(
                    part,
                    part instanceof TextLiteral && Definitions.pathIn(part).isPresent() ? "text" : "path")) {
                String path = Definitions.pathIn(part).orElseThrow();
                edits.add(new Edit(node, SpecPrinter.string(relocation.pathFor(part, path))));
            }
        }
        for (OutputUnder.Use use : OutputUnder.in(whole)) {
            INode node = NodeModelUtils.getNode(use.call().getArguments().getLast());
            edits.add(new Edit(node, SpecPrinter.string(relocation.pathFor(use.call(), use.table()))));
        }
        edits.sort(Comparator.comparingInt(Edit::from));
        return edits;
    }

    private String overridden(Constant constant) throws InputException {
        if (!(constant.getValue() instanceof TextLiteral literal)) {
            String value = Objects.requireNonNull(overrides.get(constant.getName()));
            return value.strip() + (value.contains("//") ? "\n" : "");
        }
        if (!SpecPrinter.fitsString(literal.getText())) {
            throw new InputException(
                    "bad-override",
                    "--set " + constant.getName() + ": a spec cannot hold text with a quote or a line break",
                    "leave those out");
        }
        return SpecPrinter.string(literal.getText());
    }

    private static List<INode> nodes(EObject part, String featureName) {
        EStructuralFeature feature = part.eClass().getEStructuralFeature(featureName);
        return feature == null ? List.of() : NodeModelUtils.findNodesForFeature(part, feature);
    }
}
