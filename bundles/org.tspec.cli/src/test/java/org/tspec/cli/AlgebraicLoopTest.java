package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Loops of two amplifiers, against closed forms. */
class AlgebraicLoopTest {
    private static final String SYSTEM = """
            system %1$s {
                fmu one = "%2$s.fmu"
                fmu two = "%3$s.fmu"
                connect one.y -> two.u
                connect two.y -> one.u
                timestep 10 ms
                input w = one.w
                output y = one.y
                %4$s
            }
            test %1$s on %1$s { duration 1 s  drive w = 1 + step(500 ms) }
            """;

    private Sandbox sandbox;

    @BeforeEach
    void packageTheFmus(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder);
        for (Amplifier fmu : Amplifier.values()) {
            fmu.writeTo(sandbox);
        }
    }

    /** An output shows an input one sample later. */
    private static double seenAt(int row) {
        return row > 50 ? 2 : 1;
    }

    private void assertOutput(String test, double tolerance, IntToDoubleFunction atRow) throws IOException {
        assertThat(sandbox.trace(test).get("y"))
                .as(test)
                .containsExactly(
                        IntStream.rangeClosed(0, 100).mapToDouble(atRow).toArray(), within(tolerance));
    }

    @Test
    void anExportSaysThatItsImporterMustSolveTheLoop() throws IOException {
        Path spec = sandbox.write(
                "spec.tspec",
                SYSTEM.formatted("L", "REPEATING", "REPEATING", "set two.k = 3")
                        + "test T on L { duration 1 s  expect always y < 9 }  campaign C { include T }");

        Sandbox.Ended ended = sandbox.tspec("export", spec, "--out", sandbox.path("sent"));

        assertThat(ended.status()).as(ended.out() + ended.err()).isZero();
        assertThat(sandbox.path("sent/tests/T/wiring.json")).content().contains("algebraicLoop");
        assertThat(sandbox.path("sent/README.html")).content().contains("has an algebraic loop");
    }

    @Test
    void solvesLoopsAtAnyGainWithEachKindOfFmu() throws IOException {
        List<String> pairs =
                List.of("INTEGRATED_INTEGRATED", "ANSWERING_ANSWERING", "REPEATING_REPEATING", "INTEGRATED_REPEATING");
        var spec = new StringBuilder();
        for (String pair : pairs) {
            String[] fmus = pair.split("_", 2);
            spec.append(SYSTEM.formatted("Linear" + pair, fmus[0], fmus[1], "set two.k = 3"))
                    .append(SYSTEM.formatted(
                            "Limited" + pair, fmus[0], fmus[1], "set two.k = -1000  set two.limit = 1.5"))
                    .append(SYSTEM.formatted("Dynamic" + pair, fmus[0], fmus[1], "set two.k = -4  set one.a = 1"));
        }
        Sandbox.Ended ended = sandbox.run(spec.toString(), "--jobs", "1");
        assertThat(ended.status()).as(ended.err() + ended.out()).isZero();
        assertThat(ended.err()).doesNotContain("late");
        for (String pair : pairs) {
            assertOutput("Linear" + pair, 1e-9, row -> seenAt(row) / (1 - 3));
            assertOutput("Limited" + pair, 1e-9, row -> row > 50 ? 2 - 1.5 : 1.0 / 1001);
            // 5 y = w + x and x' = -4 y. The values of the loop are held over a step, which is of the first order.
            assertOutput(
                    "Dynamic" + pair,
                    3e-3,
                    row -> (Math.exp(-0.008 * row) + (seenAt(row) - 1) * Math.exp(-0.008 * (row - 50))) / 5);
        }
    }

    @Test
    void saysWhyALoopIsNotSolvedAndWhereItGetsADelay() throws IOException {
        Sandbox.Ended ended = sandbox.run(
                SYSTEM.formatted("NoSolution", "INTEGRATED", "INTEGRATED", "")
                        + SYSTEM.formatted("NoAnswer", "LAZY", "LAZY", "set two.k = 0.5")
                        + SYSTEM.formatted("Delayed", "LAZY", "LAZY", "set two.k = 0.5  with breakLoops = true"),
                "--jobs",
                "1");
        assertThat(sandbox.job("NoSolution").toString())
                .contains("no solution was found for the algebraic loop through one, two");
        assertThat(sandbox.job("NoAnswer").toString()).contains("changes its outputs only in a step");
        assertOutput("Delayed", 1e-9, row -> row > 50 ? 4 - Math.scalb(2.0, 50 - row) : 2);
        assertThat(ended.err()).containsOnlyOnce("'one.u' gets 'two.y' one step late, which breaks an algebraic loop");
    }
}
