package org.tspec.semantics.common;

import org.jspecify.annotations.Nullable;
import org.tspec.core.simulation.EnumerationType;
import org.tspec.expression.Expr;
import org.tspec.model.Expression;
import org.tspec.model.Job;
import org.tspec.model.SystemDeclaration;

/** Where a feature lowers an expression, and how it has the operands checked and lowered. The first mistake is thrown as a {@link SpecException}. */
public interface ExpressionSite {
    ExpressionContext context();

    /** The job that gives {@code duration} its value. A rule and a requirement are checked without one too. */
    @Nullable
    Job job();

    /** The system whose signals are meant, where that is not the job's. */
    @Nullable
    SystemDeclaration peer();

    /** The same, but reading the signals of the same names in another system. */
    ExpressionSite on(SystemDeclaration other);

    /** The same, for the condition of an implication. What has no margin of use there only decides whether a sample counts. */
    ExpressionSite inCondition();

    /** The same, for a value that meets a variable of an enumeration, and so may be the name of one of its items. */
    ExpressionSite meeting(EnumerationType enumeration);

    /** The value of a signal of the run. */
    Expr signal(String name);

    /** Elaborates one field of an expression; with null, a record is a mistake. */
    TypedValue field(@Nullable Expression expression, @Nullable String field);

    /** Elaborates a number, a condition or text. */
    default TypedValue scalar(Expression expression) {
        return field(expression, null);
    }
}
