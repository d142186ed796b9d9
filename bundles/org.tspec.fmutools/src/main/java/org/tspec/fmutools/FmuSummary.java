package org.tspec.fmutools;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.tspec.core.simulation.EnumerationType;
import org.tspec.core.text.Letters;
import org.tspec.core.trace.Numbers;
import org.tspec.fmi.FmuContents;
import org.tspec.fmi.ModelDescription;
import org.tspec.fmi.Variable;

/** What an FMU says of itself, as lines for a terminal. */
final class FmuSummary {
    private static final int MOST_LISTED = 40;
    private static final int MOST_LISTED_LOCALS = 10;
    private static final int MOST_LISTED_ITEMS = 12;
    private static final int LONGEST_DESCRIPTION = 70;

    /** A longer cell pushes the rest of its own row aside, and not every row. */
    private static final int WIDEST_COLUMN = 40;

    private static final Pattern BREAKS = Pattern.compile("[\\s\\p{Cc}\\p{Zl}\\p{Zp}]+");

    private final FmuContents contents;
    private final VariableLookup variables;
    private final boolean everyVariable;
    private final List<String> lines = new ArrayList<>();

    private FmuSummary(FmuContents contents, boolean everyVariable) {
        this.contents = contents;
        this.everyVariable = everyVariable;
        variables = new VariableLookup(contents);
    }

    static List<String> of(FmuContents contents, boolean everyVariable) {
        var summary = new FmuSummary(contents, everyVariable);
        summary.addFacts();
        summary.addVariables("Inputs", Variable.Causality.INPUT);
        summary.addVariables("Outputs", Variable.Causality.OUTPUT);
        summary.addVariables("Parameters", Variable.Causality.PARAMETER);
        summary.addVariables("Calculated parameters", Variable.Causality.CALCULATED_PARAMETER);
        summary.addVariables("Local variables", Variable.Causality.LOCAL);
        if (!contents.description().warnings().isEmpty()) {
            summary.lines.addAll(List.of("", "Warnings"));
            contents.description().warnings().forEach(warning -> summary.lines.add("  " + warning));
        }
        return summary.lines;
    }

    /** An FMU's text on one line, shortened to so many characters. */
    static String oneLine(String text, int longest) {
        String flat = BREAKS.matcher(text).replaceAll(" ").strip();
        return flat.codePointCount(0, flat.length()) <= longest
                ? flat
                : flat.substring(0, flat.offsetByCodePoints(0, longest - 3)) + "...";
    }

    private void addFacts() {
        ModelDescription description = contents.description();
        addFact("Model", description.modelName());
        addFact("Description", description.description());
        addFact("FMI version", description.fmiVersion());
        addFact("Exported by", description.generationTool());
        description.interfaces().forEach((type, offered) -> {
            var facts = new ArrayList<>(offered.capabilities());
            offered.fixedStep().ifPresent(step -> facts.add("fixed step " + step.format()));
            addFact("Interface", type.phrase() + (facts.isEmpty() ? "" : " (" + String.join(", ", facts) + ")"));
        });
        var platforms = new ArrayList<>(contents.platforms());
        if (contents.hasSources()) {
            platforms.add("C sources");
        }
        addFact("Platforms", platforms.isEmpty() ? "none" : String.join(", ", platforms));
        var experiment = new StringJoiner(", ").setEmptyValue("none");
        description.startTime().ifPresent(time -> experiment.add("start " + Numbers.exact(time) + " s"));
        description.stopTime().ifPresent(time -> experiment.add("stop " + Numbers.exact(time) + " s"));
        description.step().ifPresent(step -> experiment.add("step " + step.format()));
        description.tolerance().ifPresent(tolerance -> experiment.add("tolerance " + Numbers.exact(tolerance)));
        addFact("Experiment", experiment.toString());
        if (description.structure().states() + description.structure().eventIndicators() > 0) {
            addFact(
                    "States",
                    description.structure().states() + " continuous, "
                            + description.structure().eventIndicators() + " event indicators");
        }
    }

    private void addFact(String label, String text) {
        if (!text.isBlank()) {
            lines.add(StringUtils.rightPad(label, 13) + oneLine(text, 500));
        }
    }

    private void addVariables(String title, Variable.Causality causality) {
        Map<String, List<Variable>> group = variables.declared(causality);
        boolean inner = causality == Variable.Causality.LOCAL || causality == Variable.Causality.CALCULATED_PARAMETER;
        if (group.isEmpty() && inner) {
            return;
        }
        lines.addAll(List.of("", title + " (" + group.size() + ")"));
        int most = inner ? MOST_LISTED_LOCALS : MOST_LISTED;
        List<Map.Entry<String, List<Variable>>> listed = group.entrySet().stream()
                .limit(everyVariable ? group.size() : most)
                .toList();
        List<String> rows = aligned(listed.stream()
                .map(entry -> cells(entry.getKey(), entry.getValue()))
                .toList());
        for (int index = 0; index < rows.size(); index++) {
            lines.add(rows.get(index));
            addItems(listed.get(index).getValue().getFirst().enumeration().items());
        }
        if (rows.size() < group.size()) {
            lines.add("  and " + (group.size() - rows.size()) + " more; --all lists them");
        }
    }

    private void addItems(List<EnumerationType.Item> items) {
        if (items.isEmpty()) {
            return;
        }
        int shown = everyVariable ? items.size() : Math.min(items.size(), MOST_LISTED_ITEMS);
        String listed = items.stream()
                .limit(shown)
                .map(item -> oneLine(item.name(), Integer.MAX_VALUE) + " = " + Numbers.exact(item.value()))
                .collect(Collectors.joining(", "));
        lines.add("      items: " + listed
                + (shown < items.size() ? ", and " + (items.size() - shown) + " more; --all lists them" : ""));
    }

    private static String startText(Variable variable) {
        return variable.enumeration()
                .numbered(variable.start())
                .map(EnumerationType.Item::name)
                .orElseGet(() -> VariableLookup.startText(variable));
    }

    private List<String> cells(String name, List<Variable> elements) {
        Variable first = elements.getFirst();
        String type = (first.enumeration().isPresent()
                        ? "Enumeration"
                        : first.storage().fmi3Name())
                + (elements.size() > 1 ? elements.getLast().name().substring(name.length()) : "");
        String starts = elements.stream().limit(20).map(FmuSummary::startText).collect(Collectors.joining(" "));
        boolean bounded = Double.isFinite(first.min()) || Double.isFinite(first.max());
        return List.of(
                oneLine(name, Integer.MAX_VALUE),
                type,
                first.isStructural()
                        ? "structural"
                        : Letters.lower(first.variability().name()),
                (first.settable() && VariableLookup.isNumeric(first)) || first.isStructural()
                        ? "= " + oneLine(starts, 30)
                        : "",
                oneLine(first.unit(), WIDEST_COLUMN),
                bounded ? "in [" + Numbers.exact(first.min()) + ", " + Numbers.exact(first.max()) + "]" : "",
                oneLine(VariableLookup.description(first), everyVariable ? Integer.MAX_VALUE : LONGEST_DESCRIPTION));
    }

    /** Rows of cells as indented lines, with the cells below one another. */
    static List<String> aligned(List<List<String>> rows) {
        var lines = new ArrayList<String>();
        var widths = new HashMap<Integer, Integer>();
        for (List<String> row : rows) {
            for (int column = 0; column < row.size(); column++) {
                widths.merge(column, Math.min(WIDEST_COLUMN, row.get(column).length()), Math::max);
            }
        }
        for (List<String> row : rows) {
            var line = new StringBuilder();
            for (int column = 0; column < row.size(); column++) {
                int width = widths.getOrDefault(column, 0);
                line.append(width == 0 ? "" : "  " + StringUtils.rightPad(row.get(column), width));
            }
            lines.add(line.toString().stripTrailing());
        }
        return lines;
    }
}
