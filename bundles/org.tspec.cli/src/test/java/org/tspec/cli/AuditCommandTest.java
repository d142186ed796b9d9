package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class AuditCommandTest {
    private static final String CRUISE = """
            const bug = false
            system Cruise {
                fmu controller = "CruiseControl.fmu"
                fmu car = "Car.fmu"
                connect controller.* -> car.*
                connect car.speed -> controller.speed
                set controller.antiWindup = not bug
                input target = controller.target in [50, 150]
                input brake = controller.brake, car.brake
                input resume = controller.resume
                output speed = car.speed tracks target
            }
            """;

    @TempDir
    Path folder;

    private Sandbox sandbox;

    @BeforeEach
    void copyFmus() throws IOException {
        sandbox = new Sandbox(
                folder, "CruiseControl", "Car", "Controller", "Plant", "Engine", "Aircraft", "Faulty", "Probe");
    }

    private List<String> defects(String job) {
        return sandbox.job(job)
                .get("symptoms")
                .valueStream()
                .filter(found -> found.get("severity").asString().equals("defect"))
                .map(found -> found.get("symptom").asString())
                .toList();
    }

    /** The loop gain is 4 exp(-0.1 s) / s, so the crossover is at 4 rad/s, and the phase is -180 degrees at 5 pi rad/s. */
    @ParameterizedTest
    @CsvSource({"false, plant.force", "true, controller.command"})
    void theMarginsAreThoseOfTheDesign(boolean jacobi, String at) throws IOException {
        Sandbox.Ended ended = sandbox.run("""
                system Servo {
                    fmu controller = "Controller.fmu"
                    fmu plant = "Plant.fmu"
                    connect controller.command -> plant.force
                    connect plant.position -> controller.measured
                    fault controller.measured delay 100 ms
                    timestep 10 ms
                    with jacobi = %s
                    input target = controller.target in [-2, 2]
                    output position = plant.position tracks target
                }
                audit Health on Servo {
                    with budget = 300
                    expect phaseMargin(%s) > 60
                    expect gainMargin(%2$s) > 15
                }
                """.formatted(jacobi, at));

        JsonNode margins = sandbox.job("Health").get("margins").get(0);
        assertThat(margins.get("at").asString()).isEqualTo(at);
        assertThat(margins.get("phaseMargin").asDouble()).isCloseTo(90 - Math.toDegrees(0.4), within(0.2));
        assertThat(margins.get("gainMargin").asDouble()).isCloseTo(20 * Math.log10(5 * Math.PI / 4), within(0.1));
        assertThat(margins.get("crossover").asDouble()).isCloseTo(4 / (2 * Math.PI), within(0.002));
        assertThat(ended.status()).isEqualTo(1);
        assertThat(sandbox.expectation("Health", 0).get("verdict").asString()).isEqualTo("passed");
        assertThat(ended.out()).contains("gainMargin(" + at + ") is 11.8");
    }

    @Test
    void aSymptomIsTheSameForAnyJobsAndReachesCompareAndACampaign() throws IOException {
        String spec = CRUISE + "audit Health on Cruise { with budget = 300 }\ncampaign Found { include Health }\n";
        sandbox.run(spec, "--only", "Health", "--set", "bug=true", "--jobs", "1");
        Path faulty = Files.copy(sandbox.path("out/results.json"), sandbox.path("faulty.json"));
        sandbox.run(spec, "--only", "Health", "--set", "bug=true", "--jobs", "2");
        assertThat(sandbox.path("out/results.json")).hasSameTextualContentAs(faulty);
        assertThat(defects("Health")).containsExactly("windup");

        assertThat(sandbox.run(spec, "--only", "Health").status()).isZero();
        assertThat(sandbox.tspec("compare", sandbox.path("out"), faulty).out())
                .containsIgnoringCase("new finding")
                .contains("windup of speed");

        Sandbox.Ended exported = sandbox.tspec(
                "export", sandbox.path("spec.tspec"), "--set", "bug=true", "--out", sandbox.path("export"));
        assertThat(exported.status()).as(exported.toString()).isZero();
        assertThat(sandbox.tspec("run", sandbox.path("export"), "--out", sandbox.path("again"))
                        .out())
                .contains("FAILED    test HealthSymptom1");
    }

    @Test
    void anEpisodeThatLeavesTheControllerOnStandbyIsMemory() throws IOException {
        sandbox.run(CRUISE
                + "audit Health on Cruise { with budget = 300  episode Brake lasts 3 s { drive brake = time < 1 s } }");

        assertThat(defects("Health")).containsExactly("memory");
        assertThat(sandbox.job("Health").get("message").asString())
                .contains("after the episode Brake, speed ends 100 km/h below");
    }

    @Test
    void onlyTheAircraftWithoutPitchDampingOscillates() throws IOException {
        Files.copy(Sandbox.ROOT.resolve("examples/aircraft/aircraft.tspec"), sandbox.path("aircraft.tspec"));
        String spec = Files.readString(Sandbox.ROOT.resolve("examples/aircraft/audit.tspec"));

        sandbox.run(spec);
        assertThat(defects("Health")).containsExactlyInAnyOrder("windup", "oscillation");
        sandbox.run(spec, "--set", "pitchDamping=true");
        assertThat(defects("Health")).containsExactly("windup");
    }

    @Test
    void theCommandClaimsADefectOnlyWithinADeclaredRange() throws IOException {
        Path engine = sandbox.path("Engine.fmu");
        Object[] audit = {"audit", engine, "--out", sandbox.path("out"), "--budget", 300};

        Sandbox.Ended guessed = sandbox.tspec(audit);
        assertThat(guessed.status()).as(guessed.toString()).isZero();
        assertThat(guessed.out()).contains("completed audit", "the range of demand, from 1000 to 3000 rpm, is guessed");

        EditedFmu.start(engine, "demand", "start=\"2000\" min=\"1200\" max=\"6000\"");
        assertThat(sandbox.tspec(audit).status()).isEqualTo(1);
        assertThat(defects("Health")).containsExactly("windup");
        assertThat(sandbox.tspec(
                                "audit",
                                engine,
                                "--out",
                                sandbox.path("out"),
                                "--budget",
                                300,
                                "--start-value",
                                "maxThrottle=30")
                        .out())
                .contains("passed    audit");

        Path spec = sandbox.write("out/Engine.tspec", "// mine");
        assertThat(sandbox.tspec(audit).status()).isEqualTo(2);
        assertThat(spec).hasContent("// mine");
    }

    @ParameterizedTest
    @CsvSource({"1, SIGSEGV", "3, y becomes NaN", "4, at 0 s", "9, at initialisation"})
    void anFmuThatFailsAtItsStartValuesHasTheSymptomCrash(int mode, String cause) {
        Sandbox.Ended ended = sandbox.tspec(
                "audit",
                sandbox.path("Faulty.fmu"),
                "--out",
                sandbox.path("out"),
                "--budget",
                3,
                "--jobs",
                1,
                "--start-value",
                "mode=" + mode,
                "--start-value",
                "limit=-1");

        assertThat(ended.status()).as(ended.toString()).isEqualTo(1);
        assertThat(defects("Health")).containsExactly("crash");
        assertThat(ended.out()).contains(cause);
    }

    @Test
    void anFmuThatDoesNotLoadHasNoSymptom() throws IOException {
        EditedFmu.breakLibrary(sandbox.path("Faulty.fmu"), same -> same);
        Sandbox.Ended ended = sandbox.tspec("audit", sandbox.path("Faulty.fmu"), "--out", sandbox.path("out"));

        assertThat(ended.status()).isEqualTo(3);
        assertThat(ended.err()).contains("does not run here");
    }

    @ParameterizedTest
    @CsvSource({"label=say \"no\", double quote", "gain=inf, finite number", "gain=-1e999, finite number"})
    void aStartValueThatNoSpecCanStateIsRefused(String flag, String cure) {
        Sandbox.Ended ended =
                sandbox.tspec("audit", sandbox.path("Probe.fmu"), "--out", sandbox.path("out"), "--start-value", flag);

        assertThat(ended.status()).isEqualTo(2);
        assertThat(ended.err()).contains("--start-value", cure);
        assertThat(sandbox.path("out/Probe.tspec")).doesNotExist();
    }

    @Test
    void aSavedTestMayEndInAnErrorOnlyIfItsSymptomIsACrash() throws IOException {
        String spec = """
                system S {
                    fmu first = "Faulty.fmu"
                    fmu second = "Faulty.fmu"
                    connect first.y -> second.u
                    set second.mode = 4
                    input u = first.u in [0, 2]
                    output y = second.y tracks u
                }
                audit Health on S { with budget = 30 }
                """;
        Object[] save = {"save", sandbox.path("out"), "--job", "Health", "--spec", sandbox.path("spec.tspec")};
        sandbox.run(spec);
        assertThat(defects("Health")).containsExactly("crash");
        assertThat(sandbox.tspec(save).out()).contains("fails now, as it should");

        String offset =
                spec.replace("set second.mode = 4", "fault second.u gain 0.9").replace("30", "80");
        sandbox.run(offset);
        assertThat(defects("Health")).containsExactly("offset");
        sandbox.write("spec.tspec", offset.replace("fault second.u gain 0.9", "set second.mode = 9"));
        assertThat(sandbox.tspec(save).out())
                .contains("Warning: the test's verdict is now 'error'", "at initialisation")
                .doesNotContain("as it should");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            accept deadzone "r"                                  | did you mean 'deadZone'?
            accept offset up to 0 "r"                            | this size must be above 0
            accept crash up to 1 "r"                             | a crash has no size
            expect phaseMargin(car.throtle) > 1                  | did you mean 'car.throttle'?
            expect gainMargin(speed) > 1                         | no end of a connection
            expect bandwidth(target) > 1                         | takes an output that tracks
            expect always speed < 1                              | an audit judges phaseMargin
            episode E lasts 1 s { drive brake = time > 2 s }     | keeps 'brake' at its start value
            episode E lasts 1 s {}                               | drives nothing
            duration 1 s                                         | at least 50 timesteps
            """)
    void aMistakeIsNamed(String statement, String message) throws IOException {
        Sandbox.Ended ended = sandbox.check(CRUISE + "audit Health on Cruise { " + statement + " }");

        assertThat(ended.status()).isEqualTo(2);
        assertThat(ended.err()).contains("spec.tspec:13:", message);
    }
}
