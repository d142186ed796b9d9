package org.tspec.results.internal;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.tspec.core.job.JobKinds;
import org.tspec.core.result.CaseResult;
import org.tspec.core.result.CaseResults;
import org.tspec.core.result.JobDetails;
import org.tspec.core.result.PassRate;
import org.tspec.core.result.RunResult;
import tools.jackson.databind.util.RawValue;

/** Writes report.html: one offline page with its styles, its scripts and its data inside. */
public final class HtmlReport {
    private static final String OWN = "/org/tspec/results/";
    private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/";

    /** What the sections of all kinds of job may use. */
    private static final List<String> SHARED_SCRIPTS = List.of(
            "elements.js",
            "theme.js",
            "links.js",
            "plots.js",
            "evidence.js",
            "statistics.js",
            "cases.js",
            "matrix.js",
            "documents.js",
            "provenance.js");

    private static final List<String> STYLES =
            List.of(UPLOT + "dist/uPlot.min.css", OWN + "theme.css", OWN + "report.css");

    private static final Pattern SLOT = Pattern.compile("\\{\\{\\w+}}");

    /** Of a job's cases, the first so many are listed, and the first so many of those are plotted. */
    private static final int LISTED_CASES = 1000;

    private static final int PLOTTED_CASES = 20;

    private HtmlReport() {}

    /** The paths of the traces that the page does not plot. */
    private static Set<String> unplotted(RunResult run) {
        return run.jobs().stream()
                .flatMap(job -> job.findings().details().asCases().stream().skip(PLOTTED_CASES))
                .flatMap(result -> Stream.concat(
                        Stream.ofNullable(result.trace()),
                        result.expectations().stream().flatMap(expectation -> Stream.ofNullable(expectation.trace()))))
                .collect(Collectors.toSet());
    }

    /** The first cases of a job that may have very many, with the number and the summary of all. */
    private record ListedCases(
            List<CaseResult> cases,
            @Nullable List<String> requirements,
            @Nullable PassRate passRate,
            int caseCount,
            List<String> summary) {}

    private static Object shortened(JobDetails details) {
        return details instanceof CaseResults(var cases, var requirements, var passRate)
                ? new ListedCases(
                        cases.stream().limit(LISTED_CASES).toList(),
                        requirements,
                        passRate,
                        cases.size(),
                        details.summary())
                : details;
    }

    /** What the page's scripts read. */
    private record PageData(
            @JsonUnwrapped ResultsJson.Document results,
            List<RequirementMatrix.Row> matrix,
            @Nullable String time,
            CommandPaths paths,
            Map<String, RawValue> traces) {}

    /** Without {@code sections}, the page has only each job's verdict and message, and is a fraction of the size. */
    public static void write(RunResult run, CommandPaths paths, SavedTraces traces, boolean sections, Writer out)
            throws IOException {
        for (String part : SLOT.splitWithDelimiters(resource(OWN + "report.html"), 0)) {
            switch (part) {
                case "{{styles}}" ->
                    out.write(STYLES.stream().map(HtmlReport::resource).collect(Collectors.joining()));
                case "{{data}}" -> writeData(run, paths, traces, out);
                case "{{library}}" -> out.write(sections ? library() : "");
                case "{{scripts}}" ->
                    out.write(scripts(sections).map(HtmlReport::resource).collect(Collectors.joining("\n")));
                default -> out.write(part);
            }
        }
    }

    private static void writeData(RunResult run, CommandPaths paths, SavedTraces traces, Writer out)
            throws IOException {
        Instant start = run.provenance().start();
        var data = new PageData(
                // A number of JavaScript cannot hold every seed.
                ResultsJson.document(run, Long.toString(run.seed()), HtmlReport::shortened),
                RequirementMatrix.of(run),
                start == null ? null : start.truncatedTo(ChronoUnit.SECONDS).toString(),
                paths,
                traces.previewsWithout(unplotted(run)));
        // In JSON a '<' can only be inside a string. Escaped, no user's text can end the script element.
        var escaping = new Writer() {
            @Override
            public void write(char[] text, int offset, int length) throws IOException {
                out.write(new String(text, offset, length).replace("<", "\\u003c"));
            }

            @Override
            public void flush() {}

            @Override
            public void close() {}
        };
        ResultsJson.write(data, ResultsJson.MAPPER.writer(), escaping);
    }

    private static String library() {
        return "/* uPlot\n" + resource(UPLOT + "LICENSE") + "*/\n" + resource(UPLOT + "dist/uPlot.iife.min.js");
    }

    /** The page's own script comes last, as it draws the sections. */
    private static Stream<String> scripts(boolean sections) {
        return Stream.of(
                        SHARED_SCRIPTS.stream().map(script -> OWN + script),
                        JobKinds.all().stream()
                                .filter(_ -> sections)
                                .flatMap(kind -> kind.reportScripts().stream())
                                .distinct(),
                        Stream.of(OWN + "page.js"))
                .flatMap(scripts -> scripts);
    }

    private static String resource(String name) {
        try {
            return IOUtils.resourceToString(name, StandardCharsets.UTF_8);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
