package org.tspec.report.internal;

import java.io.StringWriter;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.tspec.core.result.CaseResult;
import org.tspec.core.result.JobResult;
import org.tspec.core.result.RunResult;
import org.tspec.core.result.Verdict;

/** Writes junit.xml: a suite for each job and a test case for each case. Untested is written as skipped. */
public final class JUnitXml {
    /** What XML 1.0 cannot hold, not even escaped. FMUs' logs have such characters. */
    private static final Pattern ILLEGAL =
            Pattern.compile("[^\\t\\n\\r\\x20-\\uD7FF\\uE000-\\uFFFD\\x{10000}-\\x{10FFFF}]");

    private final XMLStreamWriter xml;

    private JUnitXml(XMLStreamWriter xml) {
        this.xml = xml;
    }

    public static String render(RunResult run) {
        var text = new StringWriter();
        try {
            new JUnitXml(XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text)).write(run);
        } catch (XMLStreamException impossible) {
            throw new IllegalStateException("writing to memory failed", impossible);
        }
        return text + "\n";
    }

    private void write(RunResult run) throws XMLStreamException {
        xml.writeStartDocument("UTF-8", "1.0");
        open(0, "testsuites");
        writeTotals("tspec", run.jobs());
        for (JobResult job : run.jobs()) {
            open(1, "testsuite");
            writeTotals(job.name(), List.of(job));
            for (CaseResult result : job.findings().cases(job.name())) {
                write(job, result);
            }
            close(1);
        }
        close(0);
        xml.flush();
    }

    private void writeTotals(String name, List<JobResult> jobs) throws XMLStreamException {
        List<Verdict> verdicts = jobs.stream()
                .flatMap(job -> job.findings().cases(job.name()).stream())
                .map(CaseResult::verdict)
                .toList();
        attribute("name", name);
        attribute("tests", verdicts.size());
        attribute("failures", Collections.frequency(verdicts, Verdict.FAILED));
        attribute("errors", Collections.frequency(verdicts, Verdict.ERROR));
        attribute("skipped", Collections.frequency(verdicts, Verdict.UNTESTED));
        attribute("time", seconds(jobs.stream().map(JobResult::elapsed).reduce(Duration.ZERO, Duration::plus)));
    }

    private void write(JobResult job, CaseResult result) throws XMLStreamException {
        String file = String.valueOf(job.position().file().getFileName());
        open(2, "testcase");
        attribute("name", result.name());
        attribute("classname", file.replaceFirst("\\.tspec$", "") + "." + job.name());
        attribute(
                "time",
                seconds(job.elapsed().dividedBy(job.findings().cases(job.name()).size())));
        attribute("file", file);
        attribute("line", job.position().line());
        if (result.verdict() != Verdict.PASSED) {
            List<String> reasons = result.reasons();
            open(
                    3,
                    result.verdict() == Verdict.FAILED
                            ? "failure"
                            : result.verdict() == Verdict.ERROR ? "error" : "skipped");
            attribute(
                    "message",
                    reasons.stream().flatMap(reason -> reason.lines().limit(1)).collect(Collectors.joining("; ")));
            xml.writeCharacters(legal(String.join("\n", reasons)));
            xml.writeEndElement();
        } else if (result.message() != null) {
            open(3, "system-out");
            xml.writeCharacters(legal(result.message()));
            xml.writeEndElement();
        }
        close(2);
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
        return ILLEGAL.matcher(text).replaceAll("\uFFFD");
    }
}
