package org.tspec.semantics.expression;

import java.util.List;
import org.eclipse.emf.ecore.EObject;
import org.tspec.semantics.common.SpecException;

/** Where an expression stands, which decides the names that it may use. */
public enum ExpressionContext {
    CONSTANT("this value must be known before the run"),
    DRIVE("a drive is a function of time and constants"),
    TEST_EXPECTATION("a test judges its inputs and outputs"),
    SEARCH_EXPECTATION("a search judges falsification, controlError and fitness"),
    GAME("the rules and scenarios of a game read its variables and constants"),
    OBJECTIVE("an objective reads the game's variables, constants and turn"),
    CHANGE("a change is a function of cell, row and constants"),
    CLAIM("a relation compares after with a function of before and constants"),
    RULE_CLAUSE("a rule works on its parameters, time and duration");

    private final String reason;

    ExpressionContext(String reason) {
        this.reason = reason;
    }

    /** Refuses a name that is used at none of the allowed places. */
    public void require(EObject use, String name, ExpressionContext... allowed) {
        if (!List.of(allowed).contains(this)) {
            throw new SpecException(use, "misplaced", "'" + name + "' cannot be used here", reason);
        }
    }
}
