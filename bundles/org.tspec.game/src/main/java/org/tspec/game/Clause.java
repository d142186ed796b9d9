package org.tspec.game;

import org.tspec.expression.Expr;

/** An expression, and how the spec spells it. */
public record Clause(String text, Expr expr) {
    /** The guard of a move that has none. */
    public static final Clause TRUE = new Clause("true", new Expr.Literal(1));
}
