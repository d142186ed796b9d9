package org.tspec.results.internal;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.tspec.core.result.CaseResult;
import org.tspec.core.result.ExpectationResult;
import org.tspec.core.result.JobResult;
import org.tspec.core.result.RunResult;
import org.tspec.core.result.Verdict;

/** Writes junit.xml: a flat list of suites, one for each job, with a test case for each case. */
public final class JUnitXml {
    /** What XML 1.0 cannot hold, not even escaped. FMUs' logs have such characters. */
    private static final Pattern ILLEGAL =
            Pattern.compile("[^\\t\\n\\r\\x20-\\uD7FF\\uE000-\\uFFFD\\x{10000}-\\x{10FFFF}]");

    private static final Pattern TERMINAL_COLOUR = Pattern.compile("\\e\\[[\\d;]*m");

    /** Of messages, in all. GitLab ignores a file of more than 30 MB. */
    private static final int MOST_CHARACTERS = 2_000_000;

    private static final int MOST_IN_ATTRIBUTE = 500;
    private static final int MOST_ENTITIES = 50_000;

    private static final Pattern AROUND_SPEC_NAME = Pattern.compile("^.*/|\\.tspec$");

    private final StringBuilder xml = new StringBuilder("<?xml version=\"1.0\" encoding=\"UTF-8\"?>");
    /** How many characters one message may have. */
    private final int share;
    /** How often each name was used. GitLab drops all but the first case with one class and name. */
    private final Map<List<String>, Integer> uses = new HashMap<>();

    private JUnitXml(int share) {
        this.share = share;
    }

    public static String render(RunResult run) {
        List<CaseResult> all =
                run.jobs().stream().flatMap(job -> job.testCases().stream()).toList();
        long messages = all.stream().filter(JUnitXml::hasMessage).count();
        var file = new JUnitXml(Math.clamp(MOST_CHARACTERS / (messages + 1), 40, 20_000));
        LocalDateTime start = LocalDateTime.ofInstant(
                Objects.requireNonNullElse(run.provenance().start(), Instant.EPOCH), ZoneOffset.UTC);
        Duration elapsed = run.jobs().stream().map(JobResult::elapsed).reduce(Duration.ZERO, Duration::plus);
        file.open(0, "testsuites", totals("tspec", all, elapsed, start));
        Map<String, Object> further = provenance(run);
        for (JobResult job : run.jobs()) {
            file.writeSuite(job, run.seed(), start, further);
            further = Map.of();
            start = start.plus(job.elapsed());
        }
        return withFewEntities(file.xml + "\n</testsuites>\n");
    }

    private static boolean hasMessage(CaseResult result) {
        return result.verdict() != Verdict.PASSED
                || result.message() != null
                || !result.qualifiedPasses().isEmpty();
    }

    private void writeSuite(JobResult job, long seed, LocalDateTime start, Map<String, Object> furtherProperties) {
        List<CaseResult> cases = job.testCases();
        open(1, "testsuite", totals(job.name(), cases, job.elapsed(), start));
        open(2, "properties", "");
        writeProperty("kind", job.kind());
        if (!job.tags().isEmpty()) {
            writeProperty("tags", String.join(", ", job.tags()));
        }
        writeProperty("seed", seed);
        writeProperty("simulations", job.findings().simulations());
        furtherProperties.forEach(this::writeProperty);
        xml.append("\n    </properties>");
        String file = file(job.position().file());
        String group = AROUND_SPEC_NAME.matcher(file).replaceAll("") + "." + job.name();
        String shared = attribute("classname", group)
                + attribute("time", seconds(job.elapsed().dividedBy(cases.size())))
                + attribute("file", file)
                + attribute("line", job.position().line());
        for (CaseResult result : cases) {
            int use = uses.merge(List.of(group, legal(result.name())), 1, Integer::sum);
            open(2, "testcase", attribute("name", result.name() + (use == 1 ? "" : " (" + use + ")")) + shared);
            if (hasMessage(result)) {
                writeMessage(result);
            }
            xml.append("</testcase>");
        }
        xml.append("\n  </testsuite>");
    }

    private void writeMessage(CaseResult result) {
        Verdict verdict = result.verdict();
        List<String> reasons = result.reasons();
        String firstLines =
                reasons.stream().flatMap(reason -> reason.lines().limit(1)).collect(Collectors.joining("; "));
        String summary = cut(firstLines.isEmpty() ? verdict.label() : firstLines, Math.min(share, MOST_IN_ATTRIBUTE));
        open(
                3,
                element(verdict),
                (verdict == Verdict.PASSED ? "" : attribute("message", summary))
                        + (verdict.isProblem() ? attribute("type", verdict.label()) : ""));
        String sentences = Stream.concat(
                        reasons.stream(), result.qualifiedPasses().stream().map(ExpectationResult::sentence))
                .collect(Collectors.joining("\n"));
        String text = cut(sentences, share) + (result.trace() == null ? "" : "\ntrace: " + result.trace());
        xml.append(escaped(text) + "</" + element(verdict) + ">\n    ");
    }

    private static String totals(String name, List<CaseResult> cases, Duration elapsed, LocalDateTime start) {
        List<String> elements =
                cases.stream().map(result -> element(result.verdict())).toList();
        return attribute("name", name)
                + attribute("tests", elements.size())
                + attribute("failures", Collections.frequency(elements, "failure"))
                + attribute("errors", Collections.frequency(elements, "error"))
                + attribute("skipped", Collections.frequency(elements, "skipped"))
                + attribute("time", seconds(elapsed))
                + attribute(
                        "timestamp",
                        start.truncatedTo(ChronoUnit.SECONDS).format(DateTimeFormatter.ISO_LOCAL_DATE_TIME));
    }

    /** Only suites can have properties. So that the file stays small, the first has these for the whole run. */
    private static Map<String, Object> provenance(RunResult run) {
        var properties = new LinkedHashMap<String, Object>(
                Map.of("tool", run.provenance().tool()));
        run.overrides().forEach((constant, value) -> properties.put("set." + constant, value));
        putNumbered("fmu", run.provenance().fmus(), properties);
        putNumbered("warning", run.provenance().warnings(), properties);
        return properties;
    }

    /** A property for each field, as in "fmu.1.sha256". */
    private static void putNumbered(String prefix, List<? extends Record> items, Map<String, Object> properties) {
        for (int index = 0; index < items.size(); index++) {
            String item = prefix + "." + (index + 1) + ".";
            ResultsJson.MAPPER
                    .valueToTree(items.get(index))
                    .forEachEntry((field, value) -> properties.put(item + field, value.asString()));
        }
    }

    private void writeProperty(String name, Object value) {
        open(3, "property", attribute("name", name) + attribute("value", value));
        xml.append("</property>");
    }

    /** Since Java 24, its parsers refuse a file with more than 100,000 named entities. Numeric ones are not counted. */
    private static String withFewEntities(String xml) {
        return xml.chars().filter(character -> character == '&').count() < MOST_ENTITIES
                ? xml
                : xml.replace("&lt;", "&#60;")
                        .replace("&gt;", "&#62;")
                        .replace("&quot;", "&#34;")
                        .replace("&amp;", "&#38;");
    }

    /** CI servers link a path from the root of the checkout, where they run commands. No other path leaves this machine. */
    private static String file(Path spec) {
        Path here = Path.of("").toAbsolutePath();
        Path whole = spec.toAbsolutePath().normalize();
        return String.valueOf(
                        whole.startsWith(here) && here.getParent() != null
                                ? here.relativize(whole)
                                : whole.getFileName())
                .replace('\\', '/');
    }

    private static String element(Verdict verdict) {
        return switch (verdict) {
            case COMPLETED -> "skipped";
            case PASSED -> "system-out";
            case UNTESTED, FAILED -> "failure";
            case ERROR -> "error";
        };
    }

    private static String cut(String text, int most) {
        return text.length() <= most ? text : text.substring(0, most) + "... (see results.json)";
    }

    private static String seconds(Duration elapsed) {
        return BigDecimal.valueOf(elapsed.toMillis(), 3).toPlainString();
    }

    private void open(int depth, String element, String attributes) {
        xml.append("\n" + "  ".repeat(depth) + "<" + element + attributes + ">");
    }

    private static String attribute(String name, Object value) {
        return " " + name + "=\"" + escaped(value.toString()).replace("\"", "&quot;") + "\"";
    }

    private static String escaped(String text) {
        return legal(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }

    private static String legal(String text) {
        return ILLEGAL.matcher(TERMINAL_COLOUR.matcher(text).replaceAll("")).replaceAll("\uFFFD");
    }
}
