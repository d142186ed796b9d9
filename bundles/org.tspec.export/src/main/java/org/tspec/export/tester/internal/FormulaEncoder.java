package org.tspec.export.tester.internal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Tolerance;
import org.tspec.core.trace.Trace;
import org.tspec.expression.Evaluator;
import org.tspec.expression.Expr;
import org.tspec.expression.MathFunction;
import org.tspec.expression.SignedWindow;

/**
 * Writes expressions as {@code formula.c} reads them: a node's kind, its settings, then its operands. Times become rows,
 * temporal operators become primitives, and what is known before the run becomes a column of data.
 */
final class FormulaEncoder {
    /** Those whose last digit may differ between Java and a C library. */
    private static final List<MathFunction> INEXACT = List.of(
            MathFunction.SIN,
            MathFunction.COS,
            MathFunction.EXP,
            MathFunction.LOG,
            MathFunction.POW,
            MathFunction.TANH,
            MathFunction.ATAN2);

    private final RuntimeDataWriter data;
    private final Grid grid;
    private final List<String> signals;
    private final Trace given;
    private final List<double[]> columns = new ArrayList<>();
    private final Map<String, Integer> givenIndices = new HashMap<>();

    private enum Kind {
        LITERAL,
        TIME,
        SIGNAL,
        COLUMN,
        MEASURE,
        ARITHMETIC,
        TIME_ARITHMETIC,
        COMPARISON,
        CALL,
        LOOKUP,
        NOT,
        AND,
        OR,
        CHOICE,
        WITHIN,
        REACH,
        GUARD,
        MATCHES
    }

    /** {@code signals} are those that the runtime records. The {@link #columns} are numbered on from them. */
    FormulaEncoder(RuntimeDataWriter data, Grid grid, List<String> signals, Trace given) {
        this.data = data;
        this.grid = grid;
        this.signals = signals;
        this.given = given;
    }

    /** The data that the formulas so far read. */
    List<double[]> columns() {
        return columns;
    }

    /** Writes a requirement, or a part of one. */
    void overRun(Expr formula) {
        if (formula instanceof Expr.Call call && INEXACT.contains(call.function()) && isKnown(call)) {
            writeColumn(Evaluator.over(grid).values(call));
        } else {
            write(formula, this::overRun);
        }
    }

    /** Writes an expression of an agent or of a game, which looks at one row. */
    void atPoint(Expr expression) {
        write(expression, this::atPoint);
    }

    private static boolean isKnown(Expr expression) {
        return expression.flatten().stream()
                .noneMatch(part -> part instanceof Expr.Variable || part instanceof Expr.Measure);
    }

    private void write(Expr expression, Consumer<Expr> operandWriter) {
        switch (expression) {
            case Expr.Literal(double value) -> data.choice(Kind.LITERAL).number(value);
            case Expr.Time _ -> data.choice(Kind.TIME);
            case Expr.Signal(String name) -> data.choice(Kind.SIGNAL).integer(indexOf(name));
            case Expr.Recorded(var sampler, var _) -> data.choice(Kind.COLUMN).integer(store(sampler.apply(grid)));
            case Expr.Measure measure ->
                writeWindowed(Kind.MEASURE, SignedWindow.ahead(measure.window()))
                        .choice(measure.metric())
                        .number(measure.bandPercent());
            case Expr.Arithmetic arithmetic ->
                data.choice(arithmetic.onTimes() ? Kind.TIME_ARITHMETIC : Kind.ARITHMETIC)
                        .choice(arithmetic.operator());
            case Expr.Comparison comparison -> data.choice(Kind.COMPARISON).choice(comparison.operator());
            case Expr.Call call -> data.choice(Kind.CALL).choice(call.function());
            case Expr.Lookup(var _, var from, var to) ->
                data.choice(Kind.LOOKUP).column(unboxed(from)).column(unboxed(to));
            case Expr.Not _ -> data.choice(Kind.NOT);
            case Expr.And _ -> data.choice(Kind.AND);
            case Expr.Or _ -> data.choice(Kind.OR);
            case Expr.Choice _ -> data.choice(Kind.CHOICE);
            case Expr.Within within ->
                writeWindowed(Kind.WITHIN, within.window()).choice(within.quantifier());
            case Expr.Reach reach -> writeWindowed(Kind.REACH, reach.window());
            case Expr.Guard _ -> data.choice(Kind.GUARD);
            case Expr.Matches matches -> {
                writeMatches(matches);
                return;
            }
            case Expr.Shorthand shorthand -> {
                operandWriter.accept(shorthand.definition());
                return;
            }
            case Expr.Channel _, Expr.Headroom _ ->
                throw new IllegalArgumentException("a tester cannot evaluate " + expression);
        }
        data.list(expression.operands(), operandWriter);
    }

    private static double[] unboxed(List<Double> values) {
        return values.stream().mapToDouble(Double::doubleValue).toArray();
    }

    private RuntimeDataWriter writeWindowed(Kind kind, SignedWindow window) {
        return data.choice(kind)
                .integer(cut(window.firstRow(grid.step())))
                .integer(cut(window.lastRow(grid.step())))
                .flag(window.isBounded())
                .flag(window.missesGrid(grid.step()));
    }

    /** All distances that lead out of the run on one side mean the same. */
    private int cut(long rows) {
        return Math.clamp(rows, -grid.rows(), grid.rows());
    }

    private void writeMatches(Expr.Matches matches) {
        Tolerance tolerance = matches.tolerance();
        long ahead = grid.step().lastRow(tolerance.leadingNanos());
        int tableRows = grid.rows() + cut(ahead);
        data.choice(Kind.MATCHES)
                .integer(cut(grid.step().lastRow(tolerance.laggingNanos())))
                .integer((int) Math.min(ahead, tableRows))
                .number(tolerance.absolute())
                .number(tolerance.relative())
                .flag(matches.baseline() instanceof Expr.Recorded)
                .flag(matches.throughNanos() >= grid.nanosAt(grid.rows()))
                .integer(2);
        overRun(matches.actual());
        if (matches.baseline() instanceof Expr.Recorded(var sampler, var _)) {
            // A table may go on after the run, and a signal that leads is compared with that part too.
            writeColumn(sampler.apply(new Grid(grid.step(), tableRows)));
        } else {
            overRun(matches.baseline());
        }
    }

    private void writeColumn(double[] values) {
        data.choice(Kind.COLUMN).integer(store(values)).integer(0);
    }

    private int indexOf(String signal) {
        return signals.contains(signal)
                ? signals.indexOf(signal)
                : givenIndices.computeIfAbsent(signal, name -> store(given.column(name)));
    }

    private int store(double[] values) {
        columns.add(values);
        return signals.size() + columns.size() - 1;
    }
}
