package org.tspec.results.internal;

import java.io.StringWriter;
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
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.tspec.core.result.CaseResult;
import org.tspec.core.result.JobResult;
import org.tspec.core.result.Provenance;
import org.tspec.core.result.RunResult;
import org.tspec.core.result.Verdict;
import tools.jackson.databind.JsonNode;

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

    private final XMLStreamWriter xml;
    /** How many characters one message may have. */
    private final int share;
    /** How often each name was used. GitLab drops all but the first case with one class and name. */
    private final Map<List<String>, Integer> uses = new HashMap<>();

    private JUnitXml(XMLStreamWriter xml, int share) {
        this.xml = xml;
        this.share = share;
    }

    public static String render(RunResult run) {
        long messages = run.jobs().stream()
                .flatMap(job -> job.testCases().stream())
                .filter(result -> result.verdict() != Verdict.PASSED || result.message() != null)
                .count();
        var text = new StringWriter();
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
            new JUnitXml(xml, Math.clamp(MOST_CHARACTERS / (messages + 1), 40, 20_000)).write(run);
        } catch (XMLStreamException impossible) {
            throw new IllegalStateException("writing to memory failed", impossible);
        }
        return withFewEntities(text + "\n");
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

    private void write(RunResult run) throws XMLStreamException {
        xml.writeStartDocument("UTF-8", "1.0");
        LocalDateTime start = LocalDateTime.ofInstant(
                Objects.requireNonNullElse(run.provenance().start(), Instant.EPOCH), ZoneOffset.UTC);
        open(0, "testsuites");
        writeTotals("tspec", run.jobs(), start);
        boolean first = true;
        for (JobResult job : run.jobs()) {
            open(1, "testsuite");
            writeTotals(job.name(), List.of(job), start);
            open(2, "properties");
            writeProperty("kind", job.kind());
            writeProperty("seed", run.seed());
            writeProperty("simulations", job.findings().simulations());
            if (first) {
                writeProvenance(run);
                first = false;
            }
            close(2);
            List<CaseResult> cases = job.testCases();
            String file = file(job.position().file());
            for (CaseResult result : cases) {
                write(job, file, result, job.elapsed().dividedBy(cases.size()));
            }
            close(1);
            start = start.plus(job.elapsed());
        }
        close(0);
        xml.flush();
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

    private static Duration elapsed(List<JobResult> jobs) {
        return jobs.stream().map(JobResult::elapsed).reduce(Duration.ZERO, Duration::plus);
    }

    private static String element(Verdict verdict) {
        return switch (verdict) {
            case COMPLETED -> "skipped";
            case PASSED -> "system-out";
            case UNTESTED, FAILED -> "failure";
            case ERROR -> "error";
        };
    }

    private void writeTotals(String name, List<JobResult> jobs, LocalDateTime start) throws XMLStreamException {
        List<String> elements = jobs.stream()
                .flatMap(job -> job.testCases().stream())
                .map(result -> element(result.verdict()))
                .toList();
        attribute("name", name);
        attribute("tests", elements.size());
        attribute("failures", Collections.frequency(elements, "failure"));
        attribute("errors", Collections.frequency(elements, "error"));
        attribute("skipped", Collections.frequency(elements, "skipped"));
        attribute("time", seconds(elapsed(jobs)));
        attribute("timestamp", start.truncatedTo(ChronoUnit.SECONDS).format(DateTimeFormatter.ISO_LOCAL_DATE_TIME));
    }

    /** Only suites can have properties. So that the file stays small, the first has these for the whole run. */
    private void writeProvenance(RunResult run) throws XMLStreamException {
        Provenance provenance = run.provenance();
        writeProperty("tool", provenance.tool());
        for (Map.Entry<String, String> override : run.overrides().entrySet()) {
            writeProperty("set." + override.getKey(), override.getValue());
        }
        writeNumbered("fmu", provenance.fmus());
        writeNumbered("warning", provenance.warnings());
    }

    /** A property for each field, as in "fmu.1.sha256". */
    private void writeNumbered(String prefix, List<? extends Record> items) throws XMLStreamException {
        for (int index = 0; index < items.size(); index++) {
            for (Map.Entry<String, JsonNode> field :
                    ResultsJson.MAPPER.valueToTree(items.get(index)).properties()) {
                writeProperty(
                        prefix + "." + (index + 1) + "." + field.getKey(),
                        field.getValue().asString());
            }
        }
    }

    private void writeProperty(String name, Object value) throws XMLStreamException {
        open(3, "property");
        attribute("name", name);
        attribute("value", value);
        xml.writeEndElement();
    }

    private void write(JobResult job, String file, CaseResult result, Duration time) throws XMLStreamException {
        String group = file.replaceAll("^.*/|\\.tspec$", "") + "." + job.name();
        int use = uses.merge(List.of(group, legal(result.name())), 1, Integer::sum);
        open(2, "testcase");
        attribute("name", use == 1 ? result.name() : result.name() + " (" + use + ")");
        attribute("classname", group);
        attribute("time", seconds(time));
        attribute("file", file);
        attribute("line", job.position().line());
        String element = element(result.verdict());
        if (result.verdict() == Verdict.PASSED && result.message() == null) {
            xml.writeEndElement();
            return;
        }
        String reasons = String.join("\n", result.reasons());
        open(3, element);
        if (result.verdict() != Verdict.PASSED) {
            String firstLines = result.reasons().stream()
                    .flatMap(reason -> reason.lines().limit(1))
                    .collect(Collectors.joining("; "));
            attribute(
                    "message",
                    cut(
                            firstLines.isEmpty() ? result.verdict().label() : firstLines,
                            Math.min(share, MOST_IN_ATTRIBUTE)));
            if (!element.equals("skipped")) {
                attribute("type", result.verdict().label());
            }
        }
        xml.writeCharacters(
                legal(Stream.of(cut(reasons, share), result.trace() == null ? null : "trace: " + result.trace())
                        .filter(Objects::nonNull)
                        .collect(Collectors.joining("\n"))));
        xml.writeEndElement();
        close(2);
    }

    private static String cut(String text, int most) {
        return text.length() <= most ? text : text.substring(0, most) + "... (see results.json)";
    }

    private static String seconds(Duration elapsed) {
        return BigDecimal.valueOf(elapsed.toMillis(), 3).toPlainString();
    }

    private void open(int depth, String element) throws XMLStreamException {
        xml.writeCharacters("\n" + "  ".repeat(depth));
        xml.writeStartElement(element);
    }

    private void close(int depth) throws XMLStreamException {
        xml.writeCharacters("\n" + "  ".repeat(depth));
        xml.writeEndElement();
    }

    private void attribute(String name, Object value) throws XMLStreamException {
        xml.writeAttribute(name, legal(value.toString()));
    }

    private static String legal(String text) {
        return ILLEGAL.matcher(TERMINAL_COLOUR.matcher(text).replaceAll("")).replaceAll("\uFFFD");
    }
}
