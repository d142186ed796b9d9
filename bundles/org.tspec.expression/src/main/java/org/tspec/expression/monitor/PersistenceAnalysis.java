package org.tspec.expression.monitor;

import java.util.ArrayList;
import java.util.List;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.TimeWindow;
import org.tspec.expression.Expr;
import org.tspec.expression.monitor.Precondition.Persistence;

/**
 * Finds each {@code always} without an end whose start an {@code eventually} or an {@code until} may put off. At the last
 * sample it would say nothing about staying. So its condition must hold for the last fifth of the run, as for a
 * settling time; or, if that is shorter, for as long as its start could be put off.
 */
public final class PersistenceAnalysis {
    private static final int PARTS = 5;

    private final Grid grid;
    private final List<Persistence> found = new ArrayList<>();

    private PersistenceAnalysis(Grid grid) {
        this.grid = grid;
    }

    public static List<Persistence> of(Expr formula, Grid grid) {
        var analysis = new PersistenceAnalysis(grid);
        analysis.visit(formula, 0);
        return analysis.found;
    }

    /** {@code slack} is the number of samples by which the operators around the formula may put it off. */
    private void visit(Expr formula, long slack) {
        switch (Negations.movedInward(formula)) {
            case Expr.Always(var window, var operand) -> {
                if (slack > 0 && !window.isBounded()) {
                    found.add(persistence(operand, slack));
                }
                visit(operand, slack);
            }
            case Expr.Whenever whenever -> visit(StlEvaluator.asAlways(whenever), slack);
            case Expr.Eventually(var window, var operand) -> visit(operand, slack + length(window));
            case Expr.Until(var window, var left, var right) -> {
                visit(left, slack);
                visit(right, slack + length(window));
            }
            case Expr.Not(Expr.Until(var window, var left, var right)) -> {
                visit(new Expr.Not(left), slack + length(window));
                visit(new Expr.Always(window, new Expr.Not(right)), slack);
            }
            case Expr.Not _ -> {}
            case Expr other -> other.operands().forEach(operand -> visit(operand, slack));
        }
    }

    private long length(TimeWindow window) {
        return Math.clamp(window.lastRow(grid.step()) - window.firstRow(grid.step()), 0, grid.rows());
    }

    private Persistence persistence(Expr condition, long slack) {
        int last = grid.rows() - 1;
        long from = grid.nanosAt(Math.max(0, last - Math.clamp(slack, 1, Math.max(1, last / PARTS))));
        Expr atEnd = new Expr.Always(new TimeWindow(grid.nanosAt(last), Long.MAX_VALUE), condition);
        Expr stayed = new Expr.Always(new TimeWindow(from, Long.MAX_VALUE), condition);
        return new Persistence(new Expr.Or(new Expr.Not(atEnd), stayed), condition, from);
    }
}
