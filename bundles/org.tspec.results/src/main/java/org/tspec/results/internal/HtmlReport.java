package org.tspec.results.internal;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tspec.core.job.JobKinds;
import org.tspec.core.result.CaseResult;
import org.tspec.core.result.CaseResults;
import org.tspec.core.result.JobDetails;
import org.tspec.core.result.RunResult;
import tools.jackson.databind.node.ObjectNode;

/** Writes report.html: one offline page with its styles, its scripts and its data inside. */
public final class HtmlReport {
    private static final String OWN = "/org/tspec/results/";
    private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/";

    /** What the sections of all kinds of job may use. */
    private static final List<String> SHARED_SCRIPTS =
            List.of("elements.js", "plots.js", "evidence.js", "cases.js", "matrix.js", "provenance.js");

    private static final Pattern SLOT = Pattern.compile("\\{\\{(\\w+)}}");

    /** Of a job's cases, the first so many are listed, and the first so many of those are plotted. */
    private static final int LISTED_CASES = 1000;

    private static final int PLOTTED_CASES = 20;

    private HtmlReport() {}

    /** The paths of the traces that the page does not plot. */
    public static Set<String> unplotted(RunResult run) {
        return run.jobs().stream()
                .flatMap(job -> job.findings().details().asCases().stream().skip(PLOTTED_CASES))
                .flatMap(result -> Stream.concat(
                        Stream.ofNullable(result.trace()),
                        result.expectations().stream().flatMap(expectation -> Stream.ofNullable(expectation.trace()))))
                .collect(Collectors.toSet());
    }

    private static ObjectNode data(RunResult run) {
        // A number of JavaScript cannot hold every seed.
        ObjectNode data = ResultsJson.MAPPER
                .<ObjectNode>valueToTree(ResultsJson.document(run, HtmlReport::shortened))
                .put("seed", Long.toString(run.seed()))
                .putPOJO("matrix", RequirementMatrix.of(run));
        Instant start = run.provenance().start();
        if (start != null) {
            data.put("time", start.truncatedTo(ChronoUnit.SECONDS).toString());
        }
        return data;
    }

    /** The first cases of a job that may have very many, with the number and the summary of all. */
    private record ListedCases(
            List<CaseResult> cases, @Nullable List<String> requirements, int caseCount, List<String> summary) {}

    private static Object shortened(JobDetails details) {
        return details instanceof CaseResults(var cases, var requirements)
                ? new ListedCases(
                        cases.stream().limit(LISTED_CASES).toList(), requirements, cases.size(), details.summary())
                : details;
    }

    /** {@code previews} has the traces by the paths that the results name. */
    public static String render(RunResult run, Map<String, TracePreview> previews) {
        ObjectNode data = data(run).putPOJO("traces", previews);
        Map<String, String> slots = Map.of(
                "styles",
                resource(UPLOT + "dist/uPlot.min.css") + resource(OWN + "report.css"),
                // In JSON a '<' can only be inside a string. Escaped, no user's text can end the script element.
                "data",
                ResultsJson.MAPPER.writeValueAsString(data).replace("<", "\\u003c"),
                "library",
                "/* uPlot\n" + resource(UPLOT + "LICENSE") + "*/\n" + resource(UPLOT + "dist/uPlot.iife.min.js"),
                "scripts",
                scripts().map(HtmlReport::resource).collect(Collectors.joining("\n")));
        return SLOT.matcher(resource(OWN + "report.html"))
                .replaceAll(slot -> Matcher.quoteReplacement(Objects.requireNonNull(slots.get(slot.group(1)))));
    }

    /** The page's own script comes last, as it draws the sections. */
    private static Stream<String> scripts() {
        return Stream.of(
                        SHARED_SCRIPTS.stream().map(script -> OWN + script),
                        JobKinds.all().stream()
                                .flatMap(kind -> kind.reportScripts().stream())
                                .distinct(),
                        Stream.of(OWN + "page.js"))
                .flatMap(scripts -> scripts);
    }

    private static String resource(String name) {
        try (InputStream in = Objects.requireNonNull(HtmlReport.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
