package org.tspec.report.internal;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.tspec.core.result.RunResult;
import tools.jackson.databind.node.ObjectNode;

/** Writes report.html: one offline page with its styles, its scripts and its data inside. */
public final class HtmlReport {
    private static final String OWN = "/org/tspec/report/";
    private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/";

    /** Each kind of job has a section script, which registers itself under the job's keyword. */
    private static final List<String> SCRIPTS = List.of("elements.js", "plots.js", "cases.js", "search.js", "page.js");

    private static final Pattern SLOT = Pattern.compile("\\{\\{(\\w+)}}");

    private HtmlReport() {}

    /** {@code previews} has the traces by the paths that the results name. */
    public static String render(RunResult run, Map<String, Preview> previews) {
        ObjectNode data =
                ResultsJson.tree(run).put("seed", Long.toString(run.seed())).putPOJO("traces", previews);
        Map<String, String> slots = Map.of(
                "styles",
                resource(UPLOT + "dist/uPlot.min.css") + resource(OWN + "report.css"),
                // In JSON a '<' can only be inside a string. Escaped, no user's text can end the script element.
                "data",
                ResultsJson.MAPPER.writeValueAsString(data).replace("<", "\\u003c"),
                "library",
                "/* uPlot\n" + resource(UPLOT + "LICENSE") + "*/\n" + resource(UPLOT + "dist/uPlot.iife.min.js"),
                "scripts",
                SCRIPTS.stream().map(script -> resource(OWN + script)).collect(Collectors.joining("\n")));
        return SLOT.matcher(resource(OWN + "report.html"))
                .replaceAll(slot -> Matcher.quoteReplacement(Objects.requireNonNull(slots.get(slot.group(1)))));
    }

    private static String resource(String name) {
        try (InputStream in = Objects.requireNonNull(HtmlReport.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
