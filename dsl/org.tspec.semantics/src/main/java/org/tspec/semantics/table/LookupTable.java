package org.tspec.semantics.table;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.InputException;
import org.tspec.expression.Expr;
import org.tspec.expression.Quantity;
import org.tspec.io.table.Table;
import org.tspec.model.Expression;
import org.tspec.model.Reference;
import org.tspec.model.TextLiteral;
import org.tspec.semantics.common.Definitions;
import org.tspec.semantics.common.ExpressionSite;
import org.tspec.semantics.common.FileCache;
import org.tspec.semantics.common.Problem;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.common.TypedValue;
import org.tspec.semantics.common.ValueType;
import org.tspec.semantics.expression.TypeRules;

/** {@code lookup(x, "map.csv")}: a characteristic curve from a table. */
final class LookupTable {
    private static final int MOST_POINTS = 100_000;
    private static final FileCache<LookupTable> TABLES = new FileCache<>(32, file -> new LookupTable(Table.read(file)));

    private final List<Double> from;
    private final List<Double> to;
    private final String unit;

    /** The first column may also fall from row to row. */
    private LookupTable(Table table) throws InputException {
        if (table.headings().size() < 2 || table.rows() < 2 || table.rows() > MOST_POINTS) {
            throw new InputException(
                    SignalTable.CODE,
                    "'" + table.file() + "' has " + table.headings().size() + " columns and " + table.rows()
                            + " rows of numbers",
                    "give a row of names, then 2 to " + MOST_POINTS + " rows with the argument and the value");
        }
        double[] arguments = table.numbers(0);
        double[] values = table.numbers(1);
        double direction = Math.signum(arguments[1] - arguments[0]);
        for (int row = 0; row < arguments.length; row++) {
            if (!Double.isFinite(arguments[row]) || !Double.isFinite(values[row])) {
                throw table.problem(
                        row,
                        Double.isFinite(arguments[row]) ? 1 : 0,
                        "this is no finite number",
                        "give one, or remove the row");
            }
            if (row > 0 && (direction == 0 || Math.signum(arguments[row] - arguments[row - 1]) != direction)) {
                throw table.problem(
                        row,
                        0,
                        "the first column neither only rises nor only falls",
                        "sort the rows, and give each argument once");
            }
        }
        from = ascending(arguments, direction);
        to = ascending(values, direction);
        unit = table.headings().get(1).unit();
    }

    private static List<Double> ascending(double[] column, double direction) {
        List<Double> values =
                Arrays.stream(column).map(value -> value + 0.0).boxed().toList();
        return List.copyOf(direction > 0 ? values : values.reversed());
    }

    static TypedValue call(Reference call, @Nullable String field, ExpressionSite site) {
        TypeRules.requireArity(call, Definitions.LOOKUP);
        Expression place = call.getArguments().getFirst();
        TypedValue argument = TypeRules.number(place, site.field(place, field));
        if (!(call.getArguments().getLast() instanceof TextLiteral path)) {
            throw Problem.TYPE.at(
                    call.getArguments().getLast(),
                    "expected the path of a table",
                    "write it as in: lookup(speed, \"map.csv\")");
        }
        LookupTable table = SpecException.reading(path, null, TABLES.read(path, path.getText())::orThrow);
        return TypedValue.of(
                        ValueType.UNITLESS, new Expr.Lookup(argument.expr(), table.from, table.to), List.of(argument))
                .as(Quantity.in(table.unit));
    }
}
