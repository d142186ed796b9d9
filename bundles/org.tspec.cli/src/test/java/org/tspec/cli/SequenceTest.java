package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Tests that wait for the system. */
class SequenceTest {
    private static final String CAR = RequirementLanguageTest.CAR;

    private Sandbox sandbox;

    @BeforeEach
    void createSandbox(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder, "CruiseControl", "Car");
    }

    @Test
    void theNextDrivesActFromTheFirstSampleAtWhichTheConditionHolds() throws IOException {
        Sandbox.Ended ended = sandbox.run(CAR + """
                const level = 120
                test T on Car {
                    duration 30 s
                    sweep level in {100, 120}
                    sweep car.mass in {1500, 2000}
                    fault ctl.speed offset 1
                    drive voltage = 12
                    sequence {
                        drive target = 130
                        wait until speed > level within 20 s
                        expect "sees the old target": deviation < 0
                        drive target = 60
                        drive brake = true
                        wait until heldFor(mode == OVERRIDE and brake) >= 1 s and rate(speed) < 0
                        drive brake = false
                        drive voltage = 13 + elapsed / 10 s
                        wait 2 s
                        expect "override": mode == OVERRIDE and always[0 s, 1 s] not brake
                    }
                }
                """);

        assertThat(ended.status()).as(ended.out() + ended.err()).isZero();
        for (JsonNode one : sandbox.job("T").get("cases")) {
            Map<String, double[]> trace = sandbox.trace(one);
            double level = one.get("name").asString().contains("level=100") ? 100 : 120;
            int reached = IntStream.range(0, 301)
                    .filter(row -> trace.get("speed")[row] > level)
                    .findFirst()
                    .orElseThrow();
            assertThat(one.at("/expectations/0/robustness").asDouble()).isCloseTo(20 - reached / 10.0, within(1e-9));
            // The mode answers the brake one sample later, and then holds for ten more.
            int released = reached + 11;
            for (int row = 0; row <= 300; row++) {
                assertThat(trace.get("target")[row]).isEqualTo(row < reached ? 130 : 60);
                assertThat(trace.get("brake")[row]).isEqualTo(row >= reached && row < released ? 1 : 0);
                assertThat(trace.get("voltage")[row])
                        .isCloseTo(row < released ? 12 : 13 + (row - released) / 100.0, within(1e-9));
            }
        }
    }

    @Test
    void aWaitPastItsLimitFailsAndOneThatTheRunEndsIsUntested() throws IOException {
        Sandbox.Ended ended = sandbox.run(CAR + """
                test Late on Car { duration 5 s  sequence { wait until time >= 2.1 s within 2 s  drive brake = true } }
                test JustInTime on Car { duration 5 s  sequence { wait 1 s  wait until time >= 3 s within 2 s } }
                test Open on Car { duration 5 s  sequence { wait until speed > 200 within 6 s } }
                test Unfinished on Car { duration 5 s  sequence { wait 1 s  wait until brake  wait 1 s }  expect always speed < 200 }
                test Wrong on Car { duration 5 s  sequence { wait 1 s  expect "off": mode == OFF } }
                test TooLate on Car { duration 5 s  sequence { wait 5 s  drive brake = true }  expect always mode == ACTIVE }
                test Idle on Car { duration 5 s  sequence { wait 1 s  drive brake = true } }
                test Root on Car { duration 5 s  sequence { wait 1 s  wait until sqrt(-speed) > 1  wait 1 s  drive target = 60 } }
                test Log on Car { duration 5 s  sequence { wait 2 s  wait until log(-speed) > 1  wait 1 s  wait 1 s  expect brake } }
                """);

        assertThat(sandbox.job("Root").get("message").asString())
                .matches("the condition of 'wait until sqrt\\(-speed\\) > 1' in line \\d+ is NaN at 1 s; .*");
        assertThat(sandbox.expectation("Log", 1).get("message").asString())
                .matches("the sequence never got past 'wait until log.*' in line \\d+: a value is NaN at 2 s");
        assertThat(Stream.of("Late", "JustInTime", "Open", "Unfinished", "Wrong", "TooLate", "Idle")
                        .map(job -> sandbox.job(job).get("verdict").asString()))
                .containsExactly("failed", "passed", "untested", "untested", "failed", "untested", "completed");
        assertThat(sandbox.expectation("Late", 0).get("violationTime").asDouble())
                .isEqualTo(2);
        assertThat(sandbox.trace("Late").get("brake")).containsOnly(0);
        assertThat(ended.out())
                .contains(
                        "never got past 'wait until brake'",
                        "'time >= 2.1 s' is false from 0 s to 2 s",
                        "never arrives",
                        "it is false at 1 s: mode is ACTIVE");
    }

    @Test
    void anotherSystemAndARecordingRunTheSequenceToo() throws IOException {
        String spec = CAR + """
                system Heavy extends Car { set car.mass = 2500 }
                test T on Car {
                    duration 20 s
                    sequence { drive target = 130  wait until speed > 100  drive brake = true }
                    expect "recorded": speed matches "speed.csv"
                    expect "later": brake matches Heavy
                }
                """;
        assertThat(sandbox.tspec("record", sandbox.write("spec.tspec", spec)).status())
                .isZero();
        sandbox.run(spec);

        assertThat(Sandbox.columns(sandbox.path("out")
                                .resolve(
                                        sandbox.expectation("T", 2).get("trace").asString()))
                        .get("brake.expected"))
                .startsWith(0)
                .endsWith(1);
        assertThat(sandbox.expectation("T", 1).get("verdict").asString()).isEqualTo("passed");
        assertThat(sandbox.expectation("T", 2).get("verdict").asString()).isEqualTo("failed");
    }

    @Test
    void localizationRunsTheSequenceOnEachMutant() throws IOException {
        sandbox.run(CAR + """
                system Weak extends Car { set ctl.kp = 0.006  set ctl.ki = 0 }
                const level = 90
                test T on Weak {
                    duration 30 s
                    sweep level in {85, 110, 120}
                    sequence {
                        drive target = level + 10
                        wait until speed > level within 15 s
                        drive brake = true
                        wait 1 s
                        expect "override": mode == OVERRIDE
                    }
                }
                localize L on Weak { from T  suspect ctl.kp, ctl.antiWindup }
                """);

        assertThat(sandbox.job("T").get("verdict").asString()).isEqualTo("failed");
        assertThat(sandbox.job("L").get("message").asString()).contains("ctl.kp");
    }
}
