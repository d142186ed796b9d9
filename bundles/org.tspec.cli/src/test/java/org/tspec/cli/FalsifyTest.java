package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class FalsifyTest {
    private static final String LAG = """
            system S {
                fmu lag = "Lag.fmu"
                timestep 10 ms
                input u = lag.u in [-1, 1]
                output y = lag.y tracks u
            }
            requirement Follows on S "REQ-1": always abs(y - u) < 0.55
            """;

    @TempDir
    Path folder;

    /** Behind a ramp, a lag trails by less than the slope times its time constant: 0.6 at the most here. */
    @Test
    void theWorstInputIsTheSameForAnyWorkersAndReplays() throws IOException {
        var sandbox = new Sandbox(folder, "Lag");
        String spec = LAG + """
                falsify F on S {
                    duration 3 s
                    vary u every 1 s rate 2
                    vary lag.tau in [0.1, 0.3]
                    with budget = 60
                    expect Follows
                    expect "calm": overshoot(y, u) < 1 or rms(y) <= 1
                }
                """;
        assertThat(sandbox.run(spec, "--jobs", "2").status()).isEqualTo(1);
        String results = Files.readString(sandbox.path("out/results.json"));
        sandbox.run(spec, "--jobs", "1");
        assertThat(sandbox.path("out/results.json")).hasContent(results);
        assertThat(Files.readString(sandbox.path("out/junit.xml"))).contains("tests=\"1\" failures=\"1\"");

        JsonNode job = sandbox.job("F");
        double robustness = job.at("/cases/0/expectations/0/robustness").asDouble();
        assertThat(robustness).isBetween(0.55 - 0.62, 0.0);
        assertThat(job.at("/inputs/0/parameters/lag.tau").asDouble()).isBetween(0.26, 0.3);
        Map<String, double[]> worst = sandbox.trace("F");
        Files.copy(sandbox.path("out/F/F.csv"), sandbox.path("F.csv"));
        assertThat(sandbox.run(LAG + job.at("/inputs/0/replay").asString(), "--jobs", "1")
                        .err())
                .doesNotContain("warning");
        assertThat(sandbox.trace("FReplay").get("y")).containsExactly(worst.get("y"));
        assertThat(sandbox.job("FReplay")
                        .at("/cases/0/expectations/0/robustness")
                        .asDouble())
                .isEqualTo(robustness);
    }

    @Test
    void wholeNumbersAndBooleansVaryBesideATable() throws IOException {
        var sandbox = new Sandbox(folder, "Probe");
        sandbox.write("in.csv", "time;u;gear\n0;0,5;0\n2;0,5;0\n");
        Sandbox.Ended ended = sandbox.run("""
                system P {
                    fmu p = "Probe.fmu"
                    timestep 100 ms
                    input u = p.u
                    input gear = p.gear in [1, 5]
                    input enable = p.enable
                    output echo = p.echo
                    output gearEcho = p.gearEcho
                    output enableEcho = p.enableEcho
                }
                falsify F on P {
                    drive from "in.csv"
                    vary gear every 1 s
                    vary enable
                    vary p.offset in [0, 10]
                    vary p.inverted in [0, 1]
                    expect always[0.5 s, 2 s] (echo != 0.5 or gearEcho != 13 or not enable or enableEcho)
                }
                """, "--jobs", "1");
        assertThat(ended.status()).as(ended.err()).isEqualTo(1);
        assertThat(sandbox.trace("F").get("gearEcho")).contains(13);
        assertThat(sandbox.job("F").at("/inputs/0/replay").asString()).contains("set p.inverted = true");
    }

    /** A lag of 1 s that is driven to a level for a time reaches level × (1 - exp(-time)). */
    @Test
    void theConstantsOfASequenceVaryAndItsCounterexampleIsSaved() throws IOException {
        var sandbox = new Sandbox(folder, "Lag");
        String spec = LAG + """
                const hold = 1 s
                const level = 0.1
                falsify F on S {
                    duration 8 s
                    set lag.tau = 1
                    vary hold in [100 ms, 3 s]
                    vary level in [0, 1]
                    signal cost = if u > 0 then y - 0.2 * (heldFor(u > 0) / 1 s) else 0
                    sequence {
                        drive u = level
                        wait hold
                        drive u = 0
                        wait until y < 0.1
                    }
                    expect "peak": whenever falls(u > 0) then previous(cost) < 0.475
                }
                """;
        Sandbox.Ended ended = sandbox.run(spec, "--jobs", "1");

        assertThat(ended.status()).as(ended.err()).isEqualTo(1);
        JsonNode values = sandbox.job("F").at("/inputs/0/parameters");
        double hold = values.get("hold").asDouble() - 0.01;
        double cost = values.get("level").asDouble() * (1 - Math.exp(-hold)) - 0.2 * hold;
        assertThat(cost).isGreaterThan(0.475);
        assertThat(sandbox.job("F").get("simulations").asInt()).isLessThan(100);
        assertThat(sandbox.job("F").at("/cases/0/expectations/1/robustness").asDouble())
                .isCloseTo(0.475 - cost, within(1e-6));
        assertThat(sandbox.job("F").get("message").asString()).containsPattern("when hold = 1\\.\\d\\d? s; level = ");
        assertThat(sandbox.trace("F")).containsKey("cost");

        sandbox.tspec(
                "save",
                sandbox.path("out"),
                "--job",
                "F",
                "--finding",
                1,
                "--spec",
                sandbox.path("spec.tspec"),
                "--out",
                sandbox.path("saved.tspec"));
        assertThat(sandbox.path("saved.tspec"))
                .content()
                .contains("sweep hold in {1.", "wait until y < 0.1")
                .doesNotContain("drive from");
        sandbox.tspec("run", sandbox.path("saved.tspec"), "--out", sandbox.path("out"), "--jobs", 1);
        assertThat(sandbox.job("FReplay")
                        .at("/cases/0/expectations/1/robustness")
                        .asDouble())
                .isCloseTo(0.475 - cost, within(1e-6));
    }

    /** Two lags of 1 s differ only where the slope passes the limit of one: after a step down from near the top. */
    @Test
    void anInputIsFoundOnWhichTwoVersionsDiffer() throws IOException {
        var sandbox = new Sandbox(folder, "Lag");
        String systems = """
                system Old { fmu lag = "Lag.fmu"  timestep 5 ms  set lag.tau = 1  input u = lag.u in [-1, 1]  output y = lag.y }
                system New extends Old { timestep 10 ms  set lag.rateLimit = LIMIT }
                """;
        String job =
                "falsify F on New { duration 6 s  vary u freely  with budget = 40  expect y matches Old with absolute = 0.01 }";

        assertThat(sandbox.run(systems.replace("LIMIT", "2.1") + job, "--jobs", "1")
                        .status())
                .isZero();
        assertThat(sandbox.run(systems.replace("LIMIT", "1.7") + job, "--jobs", "1")
                        .status())
                .isEqualTo(1);

        Map<String, double[]> found = sandbox.trace("F");
        assertThat(IntStream.range(0, found.get("u").length)
                        .mapToDouble(row -> Math.abs(found.get("u")[row] - found.get("y")[row])))
                .anyMatch(slope -> slope > 1.7);
        double robustness = sandbox.expectation("F", 0).get("robustness").asDouble();
        Files.copy(sandbox.path("out/F/F.csv"), sandbox.path("F.csv"));
        sandbox.run(
                systems.replace("LIMIT", "1.7")
                        + sandbox.job("F").at("/inputs/0/replay").asString(),
                "--jobs",
                "1");
        assertThat(sandbox.expectation("FReplay", 0).get("robustness").asDouble())
                .isNegative()
                .isEqualTo(robustness);
    }

    /**
     * At full throttle the leader is at -t^2 / 2. The second car waits until the gap is 15, at t = sqrt(10), and then
     * accelerates at 1 as well; so from there the gap grows by sqrt(10) a second, and no follower ever catches up.
     */
    @Test
    void theChasingCarsMoveAsTheirClosedFormsSay() throws IOException {
        var sandbox = new Sandbox(folder, "ChasingCars");
        String cars = Files.readString(Sandbox.ROOT.resolve("examples/chasing-cars/chasing-cars.tspec"));
        Sandbox.Ended ended =
                sandbox.run(cars + """
                test Free on Cars { duration 50 s  drive throttle = 1 }
                test Braked on Cars { duration 50 s  drive throttle = 1  drive brake = 0.5 }
                """, "--only", "Free", "--only", "Braked", "--only", "CC1", "--jobs", "1");
        assertThat(ended.out()).contains("FAILED    falsify CC1");
        Map<String, double[]> free = sandbox.trace("Free");
        assertThat(free.get("y1")[500]).isCloseTo(-1250, within(1e-6));
        assertThat(free.get("y2")[500]).isCloseTo(10 - Math.pow(50 - Math.sqrt(10), 2) / 2, within(1e-6));
        assertThat(free.get("y5")[500]).isCloseTo(40 - Math.pow(50 - 4 * Math.sqrt(10), 2) / 2, within(1e-6));
        assertThat(sandbox.trace("Braked").get("y1")[500]).isCloseTo(-100 + 4 * (1 - Math.exp(-25)), within(1e-6));
    }
}
