package org.tspec.expression.monitor;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.tspec.core.result.ExpectationResult;
import org.tspec.core.result.Verdict;
import org.tspec.expression.Expr;

/**
 * A named formula that must hold at time 0.
 *
 * @param text the formula as the spec spells it
 * @param line where the file of its job states it, from 1
 */
public record Requirement(
        String name, String text, Expr formula, @Nullable Integer line, FormulaSource source) {
    /** A requirement that no file states, and whose parts have no text. */
    public Requirement(String name, String text, Expr formula) {
        this(name, text, formula, null, _ -> Optional.empty());
    }

    /** A result that is pinned to no moment. */
    public ExpectationResult judged(Verdict verdict, @Nullable Double robustness, @Nullable String message) {
        return new ExpectationResult(name, text, verdict, robustness, null, null, message, line);
    }

    /** The result where there was nothing to judge it on. */
    public ExpectationResult unjudged(Verdict verdict, String reason) {
        return judged(verdict, null, reason);
    }
}
