package org.tspec.semantics.common;

import org.jspecify.annotations.Nullable;
import org.tspec.model.Expression;
import org.tspec.model.Job;
import org.tspec.model.SystemDeclaration;

/** Checks the types of expressions and lowers them, in one context. The first mistake is thrown as a {@link SpecException}. */
public interface Elaboration {
    ExpressionContext context();

    /** The job that gives {@code duration} its value. A rule and a requirement are checked without one too. */
    @Nullable
    Job job();

    /** The system whose signals are meant, where that is not the job's. */
    @Nullable
    SystemDeclaration peer();

    /** The same, but reading the signals of the same names in another system. */
    Elaboration on(SystemDeclaration other);

    /** Elaborates one field of an expression; with null, a record is a mistake. */
    TypedValue field(@Nullable Expression expression, @Nullable String field);

    /** Elaborates a number, a condition or text. */
    default TypedValue scalar(Expression expression) {
        return field(expression, null);
    }
}
