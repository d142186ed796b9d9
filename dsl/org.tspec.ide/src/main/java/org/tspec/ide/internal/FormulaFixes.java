package org.tspec.ide.internal;

import java.util.List;
import java.util.Optional;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.xtext.nodemodel.ILeafNode;
import org.eclipse.xtext.nodemodel.util.NodeModelUtils;
import org.eclipse.xtext.resource.XtextResource;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.ide.QuickFix;
import org.tspec.ide.SourceEdit;
import org.tspec.ide.Span;
import org.tspec.model.Expect;
import org.tspec.model.Expression;
import org.tspec.model.NamedRequirement;
import org.tspec.semantics.formula.FormulaFeature;
import org.tspec.semantics.formula.FormulaMistake;

/** Offers each formula that the hint of a {@link FormulaMistake} proposes. */
final class FormulaFixes {
    private FormulaFixes() {}

    /** None for a diagnostic of another kind. */
    static List<QuickFix> of(Diagnostic diagnostic, Span span, Resource file) {
        if (!FormulaMistake.CODES.contains(diagnostic.code())) {
            return List.of();
        }
        ILeafNode leaf = NodeModelUtils.findLeafNodeAtOffset(
                ((XtextResource) file).getParseResult().getRootNode(), span.offset());
        return formulaAround(NodeModelUtils.findActualSemanticObjectFor(leaf)).stream()
                .flatMap(formula -> FormulaFeature.mistakesIn(formula).stream())
                .filter(mistake -> NodeModelUtils.getNode(mistake.place()).getEndOffset() > span.offset())
                .limit(1)
                .flatMap(mistake -> mistake.corrections().stream())
                .map(correction -> new QuickFix(
                        "Change to '" + correction.result() + "'",
                        correction.insertions().stream()
                                .map(insertion -> new SourceEdit(new Span(insertion.offset(), 0), insertion.text()))
                                .toList()))
                .toList();
    }

    private static Optional<Expression> formulaAround(EObject part) {
        return switch (part) {
            case Expect expect -> Optional.of(expect.getCondition());
            case NamedRequirement requirement -> Optional.of(requirement.getCondition());
            default -> Optional.ofNullable(part.eContainer()).flatMap(FormulaFixes::formulaAround);
        };
    }
}
