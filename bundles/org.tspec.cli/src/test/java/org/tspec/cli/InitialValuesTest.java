package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** FMUs that compute their initial outputs only as initialisation ends, against closed forms. */
class InitialValuesTest {
    private Sandbox sandbox;

    @BeforeEach
    void createSandbox(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder, "Deferred", "Probe");
    }

    private void run(String spec) throws IOException {
        Sandbox.Ended ended = sandbox.run(spec, "--jobs", "1");
        assertThat(ended.status()).as(ended.err() + ended.out()).isZero();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void eachFmuOfAChainStartsFromItsSource(boolean jacobi) throws IOException {
        Archives.enumerate(sandbox, "Probe", "gear", 1, 10, 20);
        run("""
                system S {
                    fmu z = "Deferred.fmu"  fmu p = "Probe.fmu"  fmu a = "Deferred.fmu"
                    connect z.y -> p.u  connect z.mode -> p.gear  connect p.echo -> a.u
                    set z.bias = 1  set p.gain = 2  timestep 500 ms  with jacobi = %s
                    input u = z.u  output y = a.y  output integral = a.integral  output gear = p.gearEcho
                }
                test T on S { duration 1 s  drive u = 2 }""".formatted(jacobi));
        assertThat(sandbox.trace("T").get("y")).containsExactly(6, 6, 6);
        assertThat(sandbox.trace("T").get("integral")).containsExactly(0, 3, 6);
        assertThat(sandbox.trace("T").get("gear")).containsExactly(10, 10, 10);
    }

    /** a.y = a.gain * b.y + 1, and b.y = b.gain * a.y + 4. */
    @Test
    void aCycleStartsFromItsSolutionOrIsAnError() throws IOException {
        Archives.enumerate(sandbox, "Probe", "gear", 1, 10, 20);
        sandbox.run("""
                system S {
                    fmu a = "Deferred.fmu"  fmu b = "Deferred.fmu"
                    connect a.y -> b.u  connect b.y -> a.u
                    set a.bias = 1  set b.bias = 4  timestep 500 ms
                    output first = a.y  output second = b.y  output integral = a.integral
                }
                system Modes {
                    fmu a = "Probe.fmu"  fmu b = "Deferred.fmu"
                    connect a.echo -> b.u  connect b.mode -> a.gear
                    timestep 500 ms  output gear = a.gearEcho
                }
                test State on S { duration 1 s  set b.gain = 0 }
                test Algebraic on S { duration 1 s  set b.gain = -0.25 }
                test Unsettled on S { duration 1 s  set b.gain = -1 }
                test Given on S { duration 1 s  set b.gain = -1  set a.u = 1.5 initially }
                test Mode on Modes { duration 1 s }""", "--jobs", "1");
        assertThat(sandbox.trace("State").get("first")).containsExactly(5, 5, 5);
        assertThat(sandbox.trace("State").get("integral")).containsExactly(0, 2, 4);
        assertThat(sandbox.trace("Algebraic").get("first")).containsExactly(new double[] {4, 4, 4}, within(1e-5));
        assertThat(sandbox.job("Unsettled").toString())
                .contains("the value of a.u still changes", "'set ... initially'");
        assertThat(sandbox.trace("Given").get("second")).containsExactly(1.5, 1.5, 1.5);
        assertThat(sandbox.trace("Mode").get("gear")).containsExactly(10, 10, 10);
    }

    @Test
    void aStateThatIgnoresItsStartValueIsAnErrorButOneThatAnEventChangesIsNot() throws IOException {
        Archives.edit(sandbox, "Probe", "(name=\"ignored\"[^>]*)\"parameter\"", "$1\"local\"");
        Archives.edit(sandbox, "Deferred", "(name=\"count\"[^>]*)\"parameter\"", "$1\"local\"");
        sandbox.run("""
                system P { fmu p = "Probe.fmu"  output y = p.echo }
                system D { fmu d = "Deferred.fmu"  output n = d.count }
                test Ignored on P { duration 1 s  set p.ignored = 2 }
                test Counted on D { duration 1 s  set d.count = 5 }""", "--jobs", "1");
        assertThat(sandbox.job("Ignored").toString())
                .contains("error", "p ignored the value 2 for 'ignored' and has 1");
        assertThat(sandbox.trace("Counted").get("n")).containsExactly(6, 7, 8);
    }

    @Test
    void aGuessTakesAStartValue() throws IOException {
        Archives.edit(sandbox, "Deferred", "(name=\"bias\"[^>]*)\"parameter\"(.*)\"exact\"", "$1\"local\"$2\"approx\"");
        Sandbox.Ended ended = sandbox.tspec(
                "simulate",
                sandbox.path("Deferred.fmu"),
                "--start-value",
                "bias=-2",
                "--output-file",
                sandbox.path("y.csv"));
        assertThat(ended.status()).as(ended.err()).isZero();
        assertThat(Sandbox.columns(sandbox.path("y.csv")).get("y")).containsOnly(-2);
    }
}
