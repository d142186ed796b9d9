package org.tspec.results.internal;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tspec.core.result.SignalDescription;
import org.tspec.core.trace.Trace;

/** Writes a page that has only the signal viewer. */
public final class ViewerPage {
    private static final Pattern SLOT = Pattern.compile("\\{\\{\\w+}}");

    private ViewerPage() {}

    /** A trace with the name that it has in the legend. */
    public record Part(String name, Trace trace, List<SignalDescription> signals) {}

    private record PlottedPart(String name, TracePreview preview, List<SignalDescription> signals) {}

    /** What viewer-page.js reads. */
    private record ViewerData(String title, List<PlottedPart> parts, List<Double> times) {}

    public static String of(String title, List<Part> parts, List<Double> times) {
        List<PlottedPart> plotted = parts.stream()
                .map(part -> new PlottedPart(part.name(), TracePreview.of(part.trace()), part.signals()))
                .toList();
        return page(new ViewerData(title, plotted, times));
    }

    private static String page(Object data) {
        return Stream.of(SLOT.splitWithDelimiters(ViewerAssets.own(List.of("viewer.html")), 0))
                .map(part -> switch (part) {
                    case "{{styles}}" -> ViewerAssets.own(List.of("report.css")) + ViewerAssets.styles();
                    // In JSON a '<' can only be inside a string. Escaped, no user's text can end the script element.
                    case "{{data}}" ->
                        ResultsJson.MAPPER.writeValueAsString(data).replace("<", "\\u003c");
                    case "{{library}}" -> ViewerAssets.library();
                    case "{{scripts}}" ->
                        ViewerAssets.own(
                                Stream.of(List.of("elements.js"), ViewerAssets.SCRIPTS, List.of("viewer-page.js"))
                                        .flatMap(List::stream)
                                        .toList());
                    default -> part;
                })
                .collect(Collectors.joining());
    }
}
