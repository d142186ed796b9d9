package org.tspec.semantics.expression;

import java.util.LinkedHashSet;
import java.util.Set;
import org.eclipse.xtext.EcoreUtil2;
import org.tspec.model.Builtin;
import org.tspec.model.Constant;
import org.tspec.model.Expression;
import org.tspec.model.Let;
import org.tspec.model.Member;
import org.tspec.model.Parameter;
import org.tspec.model.RecordLiteral;
import org.tspec.model.Reference;
import org.tspec.semantics.game.GameValues;

/** Tells records from single values. */
public final class Shapes {
    private Shapes() {}

    /**
     * The fields that an expression has: those of the records in it, and {@link Elaborator#ANY_CHANNEL} for an operand
     * of a rule. A single value has none.
     */
    public static Set<String> fields(Expression expression) {
        var fields = new LinkedHashSet<String>();
        switch (expression) {
            case RecordLiteral record -> record.getFields().forEach(field -> fields.add(field.getKey()));
            case Member _ -> {}
            case Reference reference
            when reference.getTarget() instanceof Let let -> fields.addAll(GameValues.fields(let));
            case Reference reference
            when reference.getTarget() instanceof Constant constant && !constant.eIsProxy() ->
                fields.addAll(Constants.fields(constant));
            case Reference reference
            when reference.getTarget() instanceof Parameter parameter && parameter.getRange() == null ->
                fields.add(Elaborator.ANY_CHANNEL);
            case Reference call
            when call.getTarget() instanceof Builtin builtin && Builtins.of(builtin) == Builtins.HEADROOM -> {}
            default ->
                EcoreUtil2.typeSelect(expression.eContents(), Expression.class)
                        .forEach(operand -> fields.addAll(fields(operand)));
        }
        return fields;
    }
}
