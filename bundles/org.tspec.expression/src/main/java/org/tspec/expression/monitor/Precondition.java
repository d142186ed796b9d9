package org.tspec.expression.monitor;

import java.util.List;
import java.util.stream.Stream;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.TimeWindow;
import org.tspec.core.trace.Trace;
import org.tspec.expression.Evaluator;
import org.tspec.expression.Expr;

/**
 * What a run must show before a formula that holds on it counts as passed. Each is a formula itself, so that the
 * monitor, a falsification and an exported tester apply the same ones.
 */
public sealed interface Precondition {
    /** It must be true at time 0. */
    Expr formula();

    /**
     * The condition of an implication holds at a sample at which the implication is judged.
     *
     * @param formula its robustness says how near the condition came to holding
     * @param withConclusion whether the conclusion must hold there too, as the formula needs only one such sample
     */
    record Trigger(Expr formula, Expr condition, boolean withConclusion) implements Precondition {}

    /** A condition that must come and stay, if it holds at the last sample, has held since {@code fromNanos}. */
    record Persistence(Expr formula, Expr condition, long fromNanos) implements Precondition {}

    /** All those of a formula, for a run on a grid. */
    static List<Precondition> of(Expr formula, Grid grid) {
        return Stream.<Precondition>concat(
                        triggers(formula).stream(),
                        PersistenceAnalysis.of(formula, grid).stream().map(stay -> persistence(stay, grid)))
                .toList();
    }

    /** Those that do not depend on the grid. An outer implication comes before those in its conclusion. */
    static List<Trigger> triggers(Expr formula) {
        return VacuityAnalysis.implications(formula).stream()
                .map(found -> new Trigger(
                        FormulaRewriter.withMargins(found.fires()), found.condition(), found.withConclusion()))
                .toList();
    }

    private static Persistence persistence(PersistenceAnalysis.Stay stay, Grid grid) {
        Expr atEnd = new Expr.Always(new TimeWindow(grid.nanosAt(grid.rows() - 1), Long.MAX_VALUE), stay.condition());
        Expr stayed = new Expr.Always(new TimeWindow(stay.fromNanos(), Long.MAX_VALUE), stay.condition());
        return new Persistence(new Expr.Or(new Expr.Not(atEnd), stayed), stay.condition(), stay.fromNanos());
    }

    default boolean isMet(Trace trace) {
        return StlEvaluator.truth(Evaluator.over(trace)).values(formula())[0] > 0;
    }
}
