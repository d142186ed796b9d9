package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What specs mean, seen in the traces of an FMU that echoes its inputs. */
class LanguageTest {
    private static final String PROBE = """
            system P {
                fmu probe = "Probe.fmu"
                timestep 100 ms
                input u = probe.u
                input gear = probe.gear
                input enable = probe.enable
                output echo = probe.echo
                output gearEcho = probe.gearEcho
                output enableEcho = probe.enableEcho
                output labelLength = probe.labelLength
                output clock = probe.clock
                output initialInput = probe.initialInput
                output slope = probe.`der(h)`
                output element = probe.`bus.x[3]`
                output output = probe.output
            }
            """;

    private Sandbox sandbox;

    @BeforeEach
    void createSandbox(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder, "Probe");
    }

    @Test
    void aSampleHasTheOutputsFromBeforeItsInputs() throws IOException {
        assertThat(sandbox.run(PROBE + "test T on P { duration 0.45 s  drive u = 5 + 10 * time }")
                        .err())
                .contains("warning: the last sample is at 0.4 s");
        Map<String, double[]> trace = sandbox.trace("T");
        assertThat(trace.get("time")).containsExactly(0, 0.1, 0.2, 0.3, 0.4);
        assertThat(trace.get("clock")).containsExactly(trace.get("time"), within(1e-12));
        assertThat(trace.get("u")).containsExactly(5, 6, 7, 8, 9);
        assertThat(trace.get("echo")).containsExactly(5, 5, 6, 7, 8);
        assertThat(trace.get("initialInput")).containsOnly(5);
        assertThat(List.of(trace.get("slope")[0], trace.get("element")[0], trace.get("output")[0]))
                .containsExactly(10.0, 15.0, 20.0);
        assertThat(trace.get("gear"))
                .as("an input that is not driven keeps its start value")
                .containsOnly(1);
    }

    @Test
    void everyScalarTypeReachesTheFmu() throws IOException {
        Sandbox.Ended ended = sandbox.run(PROBE + """
                test T on P {
                    duration 0.3 s
                    set probe.offset = 10
                    set probe.inverted = true
                    set probe.label = "C:\\new\\a"
                    drive gear = if time < 0.1 s then 2 else -3
                    drive enable = time >= 0.1 s
                    expect "flips": always[0.2 s, duration] not enableEcho
                }
                """);
        assertThat(ended.status()).isZero();
        assertThat(sandbox.trace("T").get("gearEcho")).containsExactly(12, 12, 7, 7);
        assertThat(sandbox.trace("T").get("enableEcho")).containsExactly(1, 1, 0, 0);
        assertThat(sandbox.trace("T").get("labelLength")).containsOnly("C:\\new\\a".length());
        assertThat(sandbox.job("T").at("/cases/0/expectations/0/robustness").asString())
                .isEqualTo("inf");
    }

    @Test
    void operatorsBindAsDocumented() throws IOException {
        List<String> truths = List.of(
                "1 + 2 * 3 == 7",
                "-2 * -3 == 6",
                "10 - 4 - 3 == 3",
                "7 % 4 * 2 == 6",
                "true or false and false",
                "not (not false and false)",
                "not 1 > 2",
                "false implies false implies false",
                "(if false then 1 else 2 + 3) == 5",
                "not (eventually false or false)",
                "not always time < 0.2 s or false",
                "time < 0.2 s until time >= 0.2 s or false",
                "0.1 s + 0.2 s == 300 ms",
                "eventually time == 3 * 0.1 s",
                "min(3, 1, 2) + max(1, 2) == floor(sqrt(10))",
                "abs(exp(0) - cos(0) + sin(0)) == 0",
                "({x: 1, y: 2} * 3).y == 6",
                "1e-3 == 0.001",
                "(1 < 2) == true");
        String expectations = truths.stream().map(truth -> "expect " + truth).collect(Collectors.joining("\n"));
        Sandbox.Ended ended = sandbox.run(PROBE + "test T on P { duration 1 s\n" + expectations + "}");
        assertThat(ended.status()).as(ended.toString()).isZero();
        assertThat(sandbox.job("T").at("/cases/0/expectations")).hasSize(truths.size());
    }

    @Test
    void constantsCanBeOverridden() throws IOException {
        String spec = PROBE + """
                const level = 1  const doubled = 2 * level  const end = 1 s  const text = "a"
                test T on P { duration end  set probe.label = text  drive u = doubled }
                """;
        assertThat(sandbox.run(spec, "--set", "level=-2.5", "--set", "end=200ms", "--set", "text=four")
                        .status())
                .isZero();
        assertThat(sandbox.trace("T").get("u")).containsExactly(-5, -5, -5);
        assertThat(sandbox.trace("T").get("labelLength")).containsOnly(4);
        assertThat(sandbox.run(spec, "--set", "levl=2").err()).contains("no such constant", "did you mean 'level'?");
        assertThat(sandbox.run(spec, "--set", "level=").status()).isEqualTo(2);
    }

    @Test
    void checkPrintsDiagnosticsAndFailsOnAnErrorOnly() throws IOException {
        assertThat(sandbox.check(PROBE + "test T on P { duration 0.45 s }").status())
                .isZero();
        assertThat(sandbox.check("const a =\ttme")).isEqualTo(new Sandbox.Ended(2, "", """
                spec.tspec:1:11: error: unknown name 'tme'
                    const a =\ttme
                             \t^^^
                    hint: did you mean 'time'?
                """));
    }
}
