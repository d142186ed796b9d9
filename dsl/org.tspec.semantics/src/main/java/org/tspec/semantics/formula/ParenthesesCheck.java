package org.tspec.semantics.formula;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.eclipse.xtext.EcoreUtil2;
import org.tspec.model.Binary;
import org.tspec.model.Conditional;
import org.tspec.model.Expression;
import org.tspec.model.Matches;
import org.tspec.model.Temporal;
import org.tspec.model.Unary;
import org.tspec.model.Until;
import org.tspec.model.Whenever;
import org.tspec.semantics.common.Definitions;
import org.tspec.semantics.formula.FormulaMistake.Correction;
import org.tspec.syntax.ExpressionText;
import org.tspec.syntax.ExpressionText.Insertion;

/**
 * Finds an operator that reaches over an {@code and} or an {@code or} to a temporal formula which a reader may take for
 * a requirement of its own, as in {@code eventually A and always B}.
 */
record ParenthesesCheck(ExpressionText text) {
    /** The outermost ones only, as parentheses there change what the inner operators reach. */
    Stream<FormulaMistake> find(Expression part) {
        Optional<FormulaMistake> own = switch (part) {
            case Temporal temporal -> reachToRight(temporal, temporal.getOperator(), temporal.getOperand());
            case Whenever whenever -> reachToRight(whenever, "whenever", whenever.getResponse());
            case Conditional choice -> reachToRight(choice, "else", choice.getWhenFalse());
            case Until until -> reachToLeft(until).or(() -> reachToRight(until, until.getOperator(), until.getRight()));
            default -> Optional.empty();
        };
        return own.map(Stream::of)
                .orElseGet(() -> EcoreUtil2.typeSelect(part.eContents(), Expression.class).stream()
                        .flatMap(this::find));
    }

    private Optional<FormulaMistake> reachToRight(Expression holder, String word, Expression operand) {
        return connectives(operand)
                .filter(connective -> isAmbiguous(word, connective))
                .findFirst()
                .map(connective -> mistake(
                        holder, word, connective, around(text.start(holder), text.end(connective.getLeft())), operand));
    }

    private Optional<FormulaMistake> reachToLeft(Until until) {
        return until.getLeft() instanceof Binary left && isOpenJunction(left) && isTemporal(left)
                ? Optional.of(mistake(
                        until, until.getOperator(), left, around(text.start(left.getRight()), text.end(until)), left))
                : Optional.empty();
    }

    private boolean isAmbiguous(String word, Binary connective) {
        Expression right = connective.getRight();
        if (connective.getOperator().equals("implies")) {
            // It holds at any sample at which its condition is false. Under "always" it is the usual way to write.
            return word.equals("eventually") || word.equals("once");
        }
        if (word.equals("whenever")
                && Stream.of(connective.getLeft(), right)
                        .allMatch(side -> text.isParenthesised(side) && isTemporal(side))) {
            return false; // A list of responses.
        }
        // What only looks back is no requirement of its own, but may be one of several conditions.
        return (looksBack(word) ? isTemporal(right) : looksAhead(right))
                || (word.equals("eventually") && contains(right, Matches.class::isInstance))
                || (connective.eContainer() instanceof Until until && connective.equals(until.getLeft()));
    }

    /** The connectives that stand in no parentheses, from left to right. */
    private Stream<Binary> connectives(Expression part) {
        if (text.isParenthesised(part)) {
            return Stream.empty();
        }
        return switch (part) {
            case Binary binary
            when isOpenJunction(binary) || binary.getOperator().equals("implies") ->
                Stream.of(connectives(binary.getLeft()), tighter(binary), connectives(binary.getRight()))
                        .flatMap(found -> found);
            case Until until -> Stream.concat(connectives(until.getLeft()), connectives(until.getRight()));
            case Unary unary -> connectives(unary.getOperand());
            case Temporal temporal -> connectives(temporal.getOperand());
            case Whenever whenever -> connectives(whenever.getResponse());
            case Conditional choice -> connectives(choice.getWhenFalse());
            default -> Stream.empty();
        };
    }

    /** In {@code A or B and always C} the temporal formula follows the {@code and}, so the {@code or} is not the cause. */
    private Stream<Binary> tighter(Binary connective) {
        return isOpenJunction(connective)
                        && connective.getRight() instanceof Binary right
                        && isOpenJunction(right)
                        && isTemporal(right)
                        && !isTemporal(firstOperand(right))
                ? Stream.empty()
                : Stream.of(connective);
    }

    private Expression firstOperand(Expression part) {
        return part instanceof Binary binary && isOpenJunction(binary) ? firstOperand(binary.getLeft()) : part;
    }

    private boolean isOpenJunction(Binary binary) {
        return List.of("and", "or").contains(binary.getOperator()) && !text.isParenthesised(binary);
    }

    private FormulaMistake mistake(
            Expression holder, String word, Binary connective, List<Insertion> apart, Expression operand) {
        String joint = "'" + connective.getOperator() + "'";
        return new FormulaMistake(
                holder,
                FormulaMistake.PARENTHESES,
                "it is unclear whether '" + word + "' reaches over the " + joint,
                List.of(
                        Correction.of("keep the " + joint + " outside '" + word + "'", text, holder, apart),
                        Correction.of("keep it inside", text, holder, around(text.start(operand), text.end(operand)))));
    }

    private static List<Insertion> around(int start, int end) {
        return List.of(new Insertion(start, "("), new Insertion(end, ")"));
    }

    static boolean isTemporal(Expression part) {
        return contains(
                part, inner -> inner instanceof Temporal || inner instanceof Until || inner instanceof Whenever);
    }

    /** Whether an operator is one of those that look back. */
    static boolean looksBack(String operator) {
        return List.of("once", "historically", "since").contains(operator);
    }

    /** Whether a part is itself a temporal operator that looks ahead. */
    static boolean isAhead(Expression part) {
        return part instanceof Whenever
                || (part instanceof Temporal temporal && !looksBack(temporal.getOperator()))
                || (part instanceof Until until && !looksBack(until.getOperator()));
    }

    private static boolean looksAhead(Expression part) {
        return Definitions.allIn(part, Expression.class).stream().anyMatch(ParenthesesCheck::isAhead);
    }

    static boolean contains(Expression part, Predicate<Expression> test) {
        return EcoreUtil2.eAllOfType(part, Expression.class).stream().anyMatch(test);
    }
}
