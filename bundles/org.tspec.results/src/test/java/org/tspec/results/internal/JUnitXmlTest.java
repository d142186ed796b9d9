package org.tspec.results.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.tspec.core.diagnostic.SourcePosition;
import org.tspec.core.result.CaseResult;
import org.tspec.core.result.CaseResults;
import org.tspec.core.result.Findings;
import org.tspec.core.result.JobDefinition;
import org.tspec.core.result.JobResult;
import org.tspec.core.result.Provenance;
import org.tspec.core.result.RunResult;
import org.tspec.core.result.Verdict;
import org.xml.sax.InputSource;

class JUnitXmlTest {
    private static final Provenance PROVENANCE =
            new Provenance("9.9", Instant.parse("2030-01-02T03:04:00Z"), List.of(), List.of(), List.of());

    private static JobResult job(String file, Verdict verdict, List<CaseResult> cases) {
        return new JobResult(
                "J",
                "test",
                new SourcePosition(Path.of(file), 7, 1, 1, ""),
                null,
                new JobDefinition(List.of(), Map.of()),
                new Findings(verdict, "of the job", cases.size(), new CaseResults(cases, null)),
                Duration.ofSeconds(10));
    }

    private static CaseResult result(String name, Verdict verdict, String message) {
        return new CaseResult(name, verdict, message, null, List.of());
    }

    private static String render(JobResult... jobs) {
        return JUnitXml.render(new RunResult(1, List.of(jobs), Map.of(), PROVENANCE));
    }

    private static String at(String xml, String path) throws Exception {
        return XPathFactory.newInstance()
                .newXPath()
                .evaluate(
                        path,
                        DocumentBuilderFactory.newInstance()
                                .newDocumentBuilder()
                                .parse(new InputSource(new StringReader(xml))));
    }

    @Test
    void suitesHaveTimesAndCasesHaveUniqueNamesAndNoPathOfTheMachine() throws Exception {
        List<CaseResult> cases = List.of(result("a=1", Verdict.FAILED, "\u001B[31mred\u001B[0m <\u0000\nlog"));
        String xml =
                render(job("specs/s.tspec", Verdict.FAILED, cases), job("/elsewhere/s.tspec", Verdict.FAILED, cases));
        assertThat(at(xml, "//testsuite[1]/@timestamp")).isEqualTo("2030-01-02T03:04:00");
        assertThat(at(xml, "//testsuite[2]/@timestamp")).isEqualTo("2030-01-02T03:04:10");
        assertThat(at(xml, "//testsuite[1]/testcase/@file")).isEqualTo("specs/s.tspec");
        assertThat(at(xml, "//testsuite[2]/testcase/@file")).isEqualTo("s.tspec");
        assertThat(at(xml, "//testsuite[2]/testcase[@classname='s.J']/@name")).isEqualTo("a=1 (2)");
        assertThat(at(xml, "//failure[@type='failed']/@message")).isEqualTo("red <\uFFFD");
    }

    @Test
    void untestedIsAFailureAndCompletedIsSkipped() throws Exception {
        JobResult untested = job("s.tspec", Verdict.UNTESTED, List.of(result("J", Verdict.UNTESTED, "why")));
        JobResult completed = job("s.tspec", Verdict.COMPLETED, List.of(result("J", Verdict.COMPLETED, "found")));
        String counts = "concat(/*/@failures, /*/@skipped, //skipped/@message, '/', //failure/@type)";
        assertThat(at(render(untested), counts)).isEqualTo("10/untested");
        assertThat(at(render(completed), counts)).isEqualTo("01found/");
    }

    @Test
    void anInterruptedJobIsNotGreenForTheCasesThatPassed() throws Exception {
        String xml = render(job("s.tspec", Verdict.ERROR, List.of(result("a=1", Verdict.PASSED, null))));
        assertThat(at(xml, "concat(/*/@tests, /*/@errors, //error/@message)")).isEqualTo("21of the job");
    }

    @Test
    void tenThousandLongLogsStayWithinWhatGitLabReads() throws Exception {
        String log = "<".repeat(5000);
        List<CaseResult> cases = IntStream.range(0, 10_000)
                .mapToObj(index -> result("n=" + index, Verdict.ERROR, log))
                .toList();
        String xml = render(job("s.tspec", Verdict.ERROR, cases));
        assertThat(xml.getBytes(StandardCharsets.UTF_8).length).isLessThan(30_000_000);
        assertThat(at(xml, "count(//testcase/error)")).isEqualTo("10000");
    }
}
