package org.tspec.results;

import java.util.List;
import org.tspec.core.result.SignalDescription;
import org.tspec.core.trace.Trace;
import org.tspec.results.internal.ViewerPage;

/** The signal viewer of the report as an offline page of its own, for traces that are in no report. */
public final class TracePage {
    private TracePage() {}

    /**
     * Signals on one grid. They are plotted from time 0.
     *
     * @param name what the legend calls it, if it is overlaid with another
     * @param signals the units, roles and items of its columns; a column without one is an output with no unit
     */
    public record Source(String name, Trace trace, List<SignalDescription> signals) {}

    /**
     * The whole page. Sources of one name are shown together, as the channels of a log that has several clocks are. Those
     * of a second name are overlaid on them, with the difference; any further ones can be chosen in their place.
     *
     * @param violationTimes in seconds; each is marked on every plot
     */
    public static String html(String title, List<Source> sources, List<Double> violationTimes) {
        if (sources.isEmpty()) {
            throw new IllegalArgumentException("there is no trace to plot");
        }
        return ViewerPage.of(
                title,
                sources.stream()
                        .map(source -> new ViewerPage.Part(source.name(), source.trace(), source.signals()))
                        .toList(),
                violationTimes);
    }
}
