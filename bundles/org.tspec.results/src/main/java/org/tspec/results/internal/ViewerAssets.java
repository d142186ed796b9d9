package org.tspec.results.internal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.io.IOUtils;

/** What a page must hold to show the signal viewer. The page's own styles come before these, and elements.js too. */
final class ViewerAssets {
    private static final String OWN = "/org/tspec/results/";
    private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/";

    /** In the folder of the report's own scripts. */
    static final List<String> SCRIPTS = List.of("plots.js", "evidence.js");

    private ViewerAssets() {}

    static String styles() {
        return resource(UPLOT + "dist/uPlot.min.css") + own(List.of("viewer.css"));
    }

    /** uPlot with its licence. */
    static String library() {
        return "/* uPlot\n" + resource(UPLOT + "LICENSE") + "*/\n" + resource(UPLOT + "dist/uPlot.iife.min.js");
    }

    /** Files of the report's folder, joined. */
    static String own(List<String> names) {
        return names.stream().map(name -> resource(OWN + name)).collect(Collectors.joining("\n"));
    }

    static String resource(String name) {
        try {
            return IOUtils.resourceToString(name, StandardCharsets.UTF_8);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
