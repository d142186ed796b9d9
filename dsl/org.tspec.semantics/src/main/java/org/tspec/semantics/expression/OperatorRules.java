package org.tspec.semantics.expression;

import java.util.List;
import java.util.stream.Stream;
import org.tspec.core.simulation.EnumerationType;
import org.tspec.expression.ArithmeticOperator;
import org.tspec.expression.ComparisonOperator;
import org.tspec.expression.Expr;
import org.tspec.expression.MathFunction;
import org.tspec.expression.Quantity;
import org.tspec.model.Binary;
import org.tspec.model.Conditional;
import org.tspec.model.Unary;
import org.tspec.semantics.common.Problem;
import org.tspec.semantics.common.TypedValue;
import org.tspec.semantics.common.ValueType;

/** Type-checks and lowers the operators, given their operands. */
final class OperatorRules {

    private OperatorRules() {}

    static TypedValue binary(Binary binary, TypedValue left, TypedValue right) {
        return switch (binary.getOperator()) {
            case "+" -> arithmetic(binary, ArithmeticOperator.ADD, left, right);
            case "-" -> arithmetic(binary, ArithmeticOperator.SUBTRACT, left, right);
            case "*" -> arithmetic(binary, ArithmeticOperator.MULTIPLY, left, right);
            case "/" -> arithmetic(binary, ArithmeticOperator.DIVIDE, left, right);
            case "%" -> arithmetic(binary, ArithmeticOperator.REMAINDER, left, right);
            case "<" -> comparison(binary, ComparisonOperator.LESS, left, right);
            case "<=" -> comparison(binary, ComparisonOperator.LESS_OR_EQUAL, left, right);
            case ">" -> comparison(binary, ComparisonOperator.GREATER, left, right);
            case ">=" -> comparison(binary, ComparisonOperator.GREATER_OR_EQUAL, left, right);
            case "==" -> comparison(binary, ComparisonOperator.EQUAL, left, right);
            case "!=" -> comparison(binary, ComparisonOperator.NOT_EQUAL, left, right);
            default -> connective(binary, left, right);
        };
    }

    private static TypedValue arithmetic(
            Binary binary, ArithmeticOperator operator, TypedValue left, TypedValue right) {
        List<TypedValue> operands = numbers(binary, left, right);
        boolean scales = operator == ArithmeticOperator.MULTIPLY || operator == ArithmeticOperator.DIVIDE;
        ValueType type = scales ? TypeRules.derived(operands) : TypeRules.common(binary, operands);
        var expr = new Expr.Arithmetic(operator, left.expr(), right.expr(), isOnTimes(left, right));
        Quantity common = TypeRules.quantity(operands);
        boolean whole = common.whole() && operator != ArithmeticOperator.DIVIDE;
        // A factor may change the unit, as in speed * 3.6.
        return TypedValue.of(type, expr, operands)
                .as(new Quantity(scales ? "" : common.unit(), whole, EnumerationType.NONE));
    }

    /** A signal scaled by a time is no time, and must keep every bit. */
    private static boolean isOnTimes(TypedValue left, TypedValue right) {
        boolean both = left.type().involvesTime() && right.type().involvesTime();
        boolean one = left.type().involvesTime() || right.type().involvesTime();
        return both || (one && (left.constant() || right.constant()));
    }

    private static List<TypedValue> numbers(Binary binary, TypedValue left, TypedValue right) {
        return List.of(TypeRules.number(binary.getLeft(), left), TypeRules.number(binary.getRight(), right));
    }

    private static TypedValue comparison(
            Binary binary, ComparisonOperator operator, TypedValue left, TypedValue right) {
        boolean equality = operator == ComparisonOperator.EQUAL || operator == ComparisonOperator.NOT_EQUAL;
        if (equality && isLoggedCondition(left, right)) {
            return comparison(
                    binary,
                    operator,
                    TypeRules.formula(binary.getLeft(), left),
                    TypeRules.formula(binary.getRight(), right));
        }
        if (left.type().isLogical()
                && right.type().isNumeric()
                && binary.getLeft() instanceof Binary inner
                && inner.getOperator().matches("[<>=!]=?")) {
            throw Problem.TYPE.at(
                    binary, "comparisons cannot be chained", "write each one out, as in: 1 < x and x < 2");
        }
        if (equality && left.type().isLogical()) {
            TypeRules.condition(binary.getLeft(), left);
            TypeRules.condition(binary.getRight(), right);
        } else {
            TypeRules.common(binary, numbers(binary, left, right));
        }
        Expr compared = new Expr.Comparison(operator, left.expr(), right.expr());
        boolean items = equality
                && Stream.of(left, right)
                        .anyMatch(side -> side.quantity().enumeration().isPresent());
        if (items) {
            EnumerationRules.requireComparable(binary, left, right);
            EnumerationRules.requireComparable(binary, right, left);
        }
        if (left.type().isLogical() || items) {
            // Two conditions, or two items, are the same or not; there is no margin between them.
            compared = compared.withoutMargin();
        }
        boolean whole = Stream.of(left, right)
                .allMatch(side -> side.constant() || side.quantity().whole());
        return TypedValue.of(ValueType.BOOLEAN, compared, List.of(left, right))
                .as(new Quantity(TypeRules.quantity(List.of(left, right)).unit(), whole, EnumerationType.NONE));
    }

    /** Whether a column of a log meets a condition, and so is one. */
    private static boolean isLoggedCondition(TypedValue one, TypedValue other) {
        return (one.type() == ValueType.LOGGED && other.type().isLogical())
                || (other.type() == ValueType.LOGGED && one.type().isLogical());
    }

    private static TypedValue connective(Binary binary, TypedValue left, TypedValue right) {
        List<TypedValue> operands =
                List.of(TypeRules.formula(binary.getLeft(), left), TypeRules.formula(binary.getRight(), right));
        Expr first = operands.getFirst().expr();
        Expr second = operands.getLast().expr();
        Expr expr = switch (binary.getOperator()) {
            case "and" -> new Expr.And(first, second);
            case "or" -> disjunction(first, second);
            default -> new Expr.Or(new Expr.Not(first), second);
        };
        return TypedValue.of(logical(operands), expr, operands);
    }

    /** "not A or not B" forbids both at once. As a disjunction it would be an implication, which needs A to be tested. */
    private static Expr disjunction(Expr left, Expr right) {
        return left instanceof Expr.Not(var one) && right instanceof Expr.Not(var other)
                ? new Expr.Not(new Expr.And(one, other))
                : new Expr.Or(left, right);
    }

    private static ValueType logical(List<TypedValue> operands) {
        return operands.stream().anyMatch(operand -> operand.type() == ValueType.FORMULA)
                ? ValueType.FORMULA
                : ValueType.BOOLEAN;
    }

    static TypedValue unary(Unary unary, TypedValue operand) {
        if (unary.getOperator().equals("not")) {
            TypedValue negated = TypeRules.formula(unary.getOperand(), operand);
            return TypedValue.of(negated.type(), new Expr.Not(negated.expr()), List.of(negated));
        }
        TypeRules.number(unary.getOperand(), operand);
        return unary.getOperator().equals("+")
                ? operand
                : TypedValue.of(
                                operand.type(),
                                new Expr.Call(MathFunction.NEGATE, List.of(operand.expr())),
                                List.of(operand))
                        .as(TypeRules.quantity(List.of(operand)));
    }

    static TypedValue choice(Conditional conditional, TypedValue test, TypedValue whenTrue, TypedValue whenFalse) {
        TypedValue condition = TypeRules.condition(conditional.getCondition(), test);
        if (whenTrue.type() == ValueType.ITEM && whenFalse.type() == ValueType.ITEM) {
            return EnumerationRules.choice(condition, whenTrue, whenFalse);
        }
        if (isLoggedCondition(whenTrue, whenFalse)) {
            return choice(
                    conditional,
                    test,
                    TypeRules.formula(conditional.getWhenTrue(), whenTrue),
                    TypeRules.formula(conditional.getWhenFalse(), whenFalse));
        }
        ValueType type;
        if (whenTrue.type().isLogical()) {
            type = logical(List.of(whenTrue, TypeRules.formula(conditional.getWhenFalse(), whenFalse)));
        } else {
            type = TypeRules.common(
                    conditional,
                    List.of(
                            TypeRules.number(conditional.getWhenTrue(), whenTrue),
                            TypeRules.number(conditional.getWhenFalse(), whenFalse)));
        }
        return TypedValue.of(
                        type,
                        new Expr.Choice(condition.expr(), whenTrue.expr(), whenFalse.expr()),
                        List.of(condition, whenTrue, whenFalse))
                .as(
                        whenTrue.quantity().equals(whenFalse.quantity())
                                ? whenTrue.quantity()
                                : TypeRules.quantity(List.of(whenTrue, whenFalse)));
    }
}
