package org.tspec.expression.monitor;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.tspec.core.trace.TimeWindow;
import org.tspec.expression.Expr;
import org.tspec.expression.monitor.Precondition.Trigger;

/**
 * Finds the implications of a formula, however they are spelt, and for each a formula which says that its condition
 * held where it is judged. For {@code always[A, B] (P implies Q)} that is {@code eventually[A, B] P}.
 */
public final class VacuityAnalysis {
    private static final Expr TRUE = new Expr.Literal(1);
    private static final Expr FALSE = new Expr.Literal(0);

    private VacuityAnalysis() {}

    /** An outer implication comes before those in its conclusion. */
    public static List<Trigger> triggers(Expr formula) {
        return switch (Negations.movedInward(formula)) {
            case Expr.And(var left, var right) -> both(triggers(left), triggers(right));
            case Expr.Or or when isSpeltWithOr(formula) -> disjunction(or);
            // "not (P and Q)" forbids a state. A run that stays clear of P has kept to that.
            case Expr.Or or -> alternatives(or.operands());
            case Expr.Choice choice -> choice(choice);
            case Expr.Always(var window, var operand) -> within(window, triggers(operand));
            case Expr.Eventually(var window, var operand) -> atWitness(window, operand);
            case Expr.Until until -> both(beforeRelease(until), atWitness(until.window(), until.right()));
            case Expr.Whenever(var trigger, var response) ->
                within(TimeWindow.REST_OF_RUN, implication(trigger, triggers(response)));
            default -> List.of();
        };
    }

    private static boolean isSpeltWithOr(Expr formula) {
        return formula instanceof Expr.Not(Expr.Not(var inner)) ? isSpeltWithOr(inner) : formula instanceof Expr.Or;
    }

    /** The negated operands are conditions and the others the conclusion. If all are negated, the last is that. */
    private static List<Trigger> disjunction(Expr.Or or) {
        var conditions = new ArrayList<Expr>();
        var conclusions = new ArrayList<Expr>();
        operands(or).forEach(operand -> {
            if (operand instanceof Expr.Not(var condition)) {
                conditions.add(condition);
            } else {
                conclusions.add(operand);
            }
        });
        if (conclusions.isEmpty()) {
            conclusions.add(new Expr.Not(conditions.removeLast()));
        }
        if (conclusions.equals(List.of(FALSE))) {
            return List.of(); // It says that the conditions never hold together.
        }
        List<Trigger> triggers = alternatives(conclusions);
        for (Expr condition : conditions.reversed()) {
            triggers = implication(condition, triggers);
        }
        return triggers;
    }

    private static Stream<Expr> operands(Expr formula) {
        return formula instanceof Expr.Or
                ? formula.operands().stream().flatMap(VacuityAnalysis::operands)
                : Stream.of(formula);
    }

    private static List<Trigger> implication(Expr condition, List<Trigger> ofConclusion) {
        return both(
                List.of(new Trigger(condition, condition, false)),
                changed(ofConclusion, fires -> new Expr.And(condition, fires)));
    }

    /** It is enough that one of them holds and is tested. */
    private static List<Trigger> alternatives(List<Expr> formulas) {
        if (formulas.size() == 1) {
            return triggers(formulas.getFirst());
        }
        var all = new ArrayList<Trigger>();
        var tested = new ArrayList<Expr>();
        for (Expr formula : formulas) {
            List<Trigger> own = triggers(formula);
            all.addAll(own);
            tested.add(own.stream().map(Trigger::formula).reduce(formula, Expr.And::new));
        }
        return all.isEmpty()
                ? List.of()
                : List.of(new Trigger(
                        tested.stream().reduce(Expr.Or::new).orElseThrow(),
                        all.getFirst().condition(),
                        false));
    }

    /** With {@code true} as one branch it is an implication. Otherwise a run may stay in one branch, and tests that. */
    private static List<Trigger> choice(Expr.Choice choice) {
        Expr condition = choice.condition();
        if (choice.whenTrue() instanceof Expr.Literal && choice.whenFalse() instanceof Expr.Literal) {
            return List.of();
        }
        if (choice.whenFalse().equals(TRUE)) {
            return implication(condition, triggers(choice.whenTrue()));
        }
        if (choice.whenTrue().equals(TRUE)) {
            return implication(new Expr.Not(condition), triggers(choice.whenFalse()));
        }
        return alternatives(List.of(
                new Expr.And(condition, choice.whenTrue()), new Expr.And(new Expr.Not(condition), choice.whenFalse())));
    }

    /** The left side is judged until the right side holds, which releases it only inside the window. */
    private static List<Trigger> beforeRelease(Expr.Until until) {
        Expr waiting = new Expr.Not(until.right());
        TimeWindow window = until.window();
        return window.fromNanos() == 0
                ? changed(
                        triggers(until.left()), fires -> new Expr.Until(window, waiting, new Expr.And(waiting, fires)))
                : within(new TimeWindow(0, window.toNanos()), triggers(until.left()));
    }

    /** One sample meets an {@code eventually}, and any at which a condition is false would do. Such a one does not count. */
    private static List<Trigger> atWitness(TimeWindow window, Expr operand) {
        return within(
                window,
                triggers(operand).stream()
                        .map(trigger ->
                                new Trigger(new Expr.And(operand, trigger.formula()), trigger.condition(), true))
                        .toList());
    }

    private static List<Trigger> within(TimeWindow window, List<Trigger> triggers) {
        return changed(triggers, fires -> new Expr.Eventually(window, fires));
    }

    private static List<Trigger> changed(List<Trigger> triggers, UnaryOperator<Expr> change) {
        return triggers.stream()
                .map(trigger ->
                        new Trigger(change.apply(trigger.formula()), trigger.condition(), trigger.withConclusion()))
                .toList();
    }

    private static List<Trigger> both(List<Trigger> first, List<Trigger> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
