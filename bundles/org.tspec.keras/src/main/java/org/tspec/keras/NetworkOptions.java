package org.tspec.keras;

import static org.tspec.core.option.OptionDefinition.number;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.tspec.core.option.OptionDefinition;
import org.tspec.core.option.OptionDefinition.Default;
import org.tspec.core.option.OptionDefinition.Kind;
import org.tspec.localize.LocalizeOptions;

/** The options of a {@code localize} of a network. */
public final class NetworkOptions {
    public static final OptionDefinition FORMULA = new OptionDefinition(
            "formula",
            Kind.oneOf("blame", "repair", "sbi1", "ochiai1", "sbi2", "ochiai2", "muse"),
            Default.of("blame"),
            "The score that ranks a network's layers.");
    public static final OptionDefinition TASK = new OptionDefinition(
            "task",
            Kind.oneOf("classification", "regression"),
            Default.of("classification"),
            "Whether a test passes by its class, or by its distance from the label.");
    public static final OptionDefinition DELTA = number(
            "delta",
            Kind.NOT_NEGATIVE,
            0.001,
            "In a regression, the largest distance at which two values count as equal.");
    public static final OptionDefinition LABEL = new OptionDefinition(
            "label", Kind.TEXT, Default.of("the last column"), "The column with the labels, if the data is one table.");

    static final List<OptionDefinition> ALL = List.of(
            FORMULA,
            LocalizeOptions.BREAK_TIES,
            LocalizeOptions.RELEASED_MUSE,
            LocalizeOptions.SHARE,
            TASK,
            DELTA,
            LABEL);

    private NetworkOptions() {}

    /** {@code labels} is null if the inputs are a table that has them too. */
    public static NetworkPlan plan(OptionDefinition.Values options, Path model, Path inputs, @Nullable Path labels) {
        return new NetworkPlan(
                model,
                new NetworkData(inputs, labels, options.text(LABEL).orElse(null)),
                options.word(TASK).equals("regression")
                        ? new NetworkTask.Regression(options.number(DELTA))
                        : new NetworkTask.Classification(),
                LocalizeOptions.scoring(options, FORMULA));
    }
}
