package org.tspec.syntax.roles;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.eclipse.emf.ecore.EClassifier;
import org.eclipse.xtext.AbstractElement;
import org.eclipse.xtext.Action;
import org.eclipse.xtext.Assignment;
import org.eclipse.xtext.GrammarUtil;
import org.eclipse.xtext.Group;
import org.eclipse.xtext.Keyword;
import org.eclipse.xtext.TypeRef;
import org.jspecify.annotations.Nullable;
import org.tspec.model.ModelPackage;
import org.tspec.syntax.Keywords;
import org.tspec.syntax.Lexeme;

/**
 * A place in the grammar that one lexeme can fill, with the rules that are open around it.
 *
 * @param opensItem whether a declaration, a statement or the like starts here
 */
public record GrammarSlot(AbstractElement element, RuleStack frame, Set<String> symbols, boolean opensItem) {

    /** Whether it lies in the item that another slot opens. */
    public boolean continues(GrammarSlot opener) {
        return frame.nesting() - (opensItem ? 1 : 0) >= opener.frame.nesting();
    }

    boolean takes(String symbol) {
        return symbols.contains(symbol);
    }

    /** The keyword of letters that stands here as a keyword, not as a name. */
    public Optional<String> keyword() {
        return element instanceof Keyword keyword
                        && Character.isLetter(keyword.getValue().charAt(0))
                ? Optional.of(keyword.getValue())
                : Optional.empty();
    }

    public boolean takesName() {
        return takes(Lexeme.ID);
    }

    /** Whether it takes a string that names a file. */
    public boolean takesPath() {
        return takes(Lexeme.STRING) && GrammarFacts.isPath(feature());
    }

    public boolean isReference() {
        return GrammarUtil.containingCrossReference(element) != null;
    }

    /** The feature of the model that the lexeme goes into; empty if none. */
    public String feature() {
        AbstractElement assigned = element;
        for (RuleStack open = frame;
                GrammarUtil.isDatatypeRule(GrammarUtil.containingRule(assigned));
                open = open.caller()) {
            assigned = open.call();
        }
        Assignment assignment = GrammarUtil.containingAssignment(assigned);
        return assignment == null ? "" : assignment.getFeature();
    }

    /** The name of the rule that holds it. */
    public String rule() {
        return GrammarUtil.containingRule(element).getName();
    }

    /** The type that its rule makes; null if that is not of the model. */
    public @Nullable EClassifier made() {
        TypeRef type = GrammarUtil.containingRule(element).getType();
        return ModelPackage.eINSTANCE.getEClassifier(type.getClassifier().getName());
    }

    /** Whether it is an operator with one operand. */
    public boolean isPrefix() {
        Assignment assignment = GrammarUtil.containingAssignment(element);
        return assignment != null
                && assignment.eContainer() instanceof Group group
                && group.getElements().getFirst() instanceof Action action
                && action.getType().getClassifier().getName().equals(ModelPackage.Literals.UNARY.getName());
    }

    /** Whether it is a brace around statements or clauses, as opposed to one around values. */
    public boolean isBlockBrace() {
        return (takes("'{'") || takes("'}'")) && GrammarFacts.blockStart(element) >= 0;
    }

    /** Whether it starts an item, or a clause between braces, such as the {@code input} of a rule. */
    public boolean opensClause() {
        if (opensItem || keyword().isEmpty()) {
            return opensItem;
        }
        AbstractElement clause = element.eContainer() instanceof Group optional
                        && optional.eContainer() instanceof Group
                        && optional.getElements().getFirst().equals(element)
                ? optional
                : element;
        int start = GrammarFacts.blockStart(clause);
        return start >= 0 && ((Group) clause.eContainer()).getElements().indexOf(clause) > start;
    }

    /** The shortest text that, after a lexeme in this slot, ends the item or begins its block. */
    public String continuation() {
        var text = new StringBuilder();
        RuleStack open = frame;
        for (AbstractElement done = element; !Keywords.isItemList(done); ) {
            if (done.eContainer() instanceof Group group) {
                List<AbstractElement> parts = group.getElements();
                for (AbstractElement next : parts.subList(parts.indexOf(done) + 1, parts.size())) {
                    if (Keywords.isItemList(next)) {
                        return text.toString();
                    }
                    text.append(GrammarFacts.shortest(next));
                }
            }
            if (done.eContainer() instanceof AbstractElement outer) {
                done = outer;
            } else {
                done = open.call();
                open = open.caller();
            }
        }
        return text.toString();
    }
}
