package org.tspec.assess;

import org.tspec.core.expression.Expr;
import org.tspec.core.result.ExpectationResult;
import org.tspec.core.result.Verdict;

/**
 * A named formula that must hold at time 0.
 *
 * @param text the formula as the spec spells it
 */
public record Requirement(String name, String text, Expr formula) {
    /** The result where there was nothing to judge it on. */
    public ExpectationResult unjudged(Verdict verdict, String reason) {
        return new ExpectationResult(name, text, verdict, null, null, reason);
    }
}
