package org.tspec.ui.internal.fmu;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.TableColumnLayout;
import org.eclipse.jface.viewers.ColumnWeightData;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableColumn;
import org.eclipse.swt.widgets.TableItem;
import org.eclipse.swt.widgets.Text;
import org.tspec.core.simulation.EnumerationType;
import org.tspec.core.trace.Numbers;
import org.tspec.fmi.Variable;

/** The variables of an FMU, under a filter. Only the rows in sight are made, as there may be tens of thousands. */
final class VariableTable {
    private static final List<Variable.Causality> ORDER = List.of(
            Variable.Causality.LOCAL,
            Variable.Causality.CALCULATED_PARAMETER,
            Variable.Causality.PARAMETER,
            Variable.Causality.OUTPUT,
            Variable.Causality.INPUT);

    private static final List<Column> COLUMNS = List.of(
            new Column("Name", 22, Variable::name),
            new Column("Causality", 11, variable -> word(variable.causality())),
            new Column("Variability", 11, variable -> word(variable.variability())),
            new Column(
                    "Type",
                    8,
                    variable -> variable.enumeration().isPresent()
                            ? "Enumeration"
                            : variable.storage().fmi3Name()),
            new Column("Start", 8, VariableTable::start),
            new Column("Unit", 8, Variable::unit),
            new Column("Range", 12, VariableTable::range),
            new Column("Description", 40, Variable::description));

    private final Text filter;
    private final Table table;
    private List<Variable> all = List.of();
    private List<Variable> shown = List.of();

    /** A column, and its share of the width. */
    private record Column(String title, int weight, Function<Variable, String> text) {}

    VariableTable(Composite form) {
        filter = new Text(form, SWT.SEARCH | SWT.ICON_SEARCH | SWT.ICON_CANCEL);
        filter.setMessage("Filter by name, causality or description");
        GridDataFactory.fillDefaults().span(2, 1).applyTo(filter);
        var frame = new Composite(form, SWT.NONE);
        GridDataFactory.fillDefaults()
                .span(2, 1)
                .grab(true, true)
                .hint(200, 100)
                .applyTo(frame);
        var layout = new TableColumnLayout();
        frame.setLayout(layout);
        table = new Table(frame, SWT.VIRTUAL | SWT.BORDER | SWT.FULL_SELECTION);
        table.setHeaderVisible(true);
        for (Column column : COLUMNS) {
            var header = new TableColumn(table, SWT.NONE);
            header.setText(column.title());
            layout.setColumnData(header, new ColumnWeightData(column.weight(), 50));
        }
        table.addListener(SWT.SetData, event -> {
            Stream<String> cells = COLUMNS.stream().map(column -> column.text().apply(shown.get(event.index)));
            ((TableItem) event.item).setText(cells.toArray(String[]::new));
        });
        filter.addModifyListener(_ -> applyFilter());
    }

    private static String start(Variable variable) {
        if (!variable.settable() || variable.type() == Variable.Type.STRING) {
            return "";
        }
        return variable.enumeration()
                .numbered(variable.start())
                .map(EnumerationType.Item::name)
                .orElseGet(() -> Numbers.exact(variable.start()));
    }

    private static String range(Variable variable) {
        if (variable.enumeration().isPresent()) {
            return variable.enumeration().describe();
        }
        return Double.isFinite(variable.min()) || Double.isFinite(variable.max())
                ? "[" + Numbers.exact(variable.min()) + ", " + Numbers.exact(variable.max()) + "]"
                : "";
    }

    private static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    /** Inputs come first, then outputs and parameters. */
    void show(List<Variable> variables) {
        all = variables.stream()
                .sorted(Comparator.comparingInt(variable -> -ORDER.indexOf(variable.causality())))
                .toList();
        applyFilter();
    }

    private void applyFilter() {
        String wanted = filter.getText().strip().toLowerCase(Locale.ROOT);
        table.removeAll();
        shown = all.stream()
                .filter(variable -> Stream.of(variable.name(), word(variable.causality()), variable.description())
                        .anyMatch(text -> text.toLowerCase(Locale.ROOT).contains(wanted)))
                .toList();
        table.setItemCount(shown.size());
    }

    void setFocus() {
        filter.setFocus();
    }
}
