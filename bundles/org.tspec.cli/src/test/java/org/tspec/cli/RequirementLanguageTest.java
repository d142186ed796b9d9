package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The requirements of mode logic, from the text of a spec to the verdict. */
class RequirementLanguageTest {
    static final String CAR = """
            system Car {
                fmu ctl = "CruiseControl.fmu"
                fmu car = "Car.fmu"
                connect ctl.throttle -> car.throttle
                connect car.speed -> ctl.speed
                timestep 100 ms
                input target = ctl.target in [50, 150]
                input brake = ctl.brake, car.brake
                input resume = ctl.resume
                input voltage = ctl.voltage
                output speed = car.speed
                output throttle = ctl.throttle
                output mode = ctl.mode
                output fault = ctl.fault
                signal deviation = speed - target
            }
            """;

    private Sandbox sandbox;

    @BeforeEach
    void createSandbox(@TempDir Path folder) throws IOException {
        sandbox = new Sandbox(folder, "CruiseControl", "Car", "ChasingCars", "Probe");
    }

    @Test
    void functionsOfNumbersAndTimesHaveTheirUsualValues() throws IOException {
        sandbox.write("map.csv", "x;y [N]\n10;0\n4;6\n0;2\n");
        Sandbox.Ended ended = sandbox.run(CAR + """
                function near(a, b) = abs(a - b) < 1e-12
                function twice(x) = 2 * x
                const once = 1  const count = 2  const since = 3  const min = 4  const historically = 5
                test T on Car {
                    duration 4 s
                    drive target = 80 + time
                    drive voltage = 12 + square(1 s) + chirp(0.1, 2)
                    drive brake = pulse(1 s, 2 s) or step(3 s)
                    expect near(log(exp(2)), 2) and pow(2, 10) == 1024 and sign(-3) == -1 and near(atan2(1, -1), 3 * pi / 4)
                    expect round(2.5) == 3 and round(-2.5) == -3 and round(0.49999999999999994) == 0
                    expect near(tanh(1), (exp(2) - 1) / (exp(2) + 1)) and clamp(7, 0, 5) == 5 and clamp(-1, 0, 5) == 0
                    expect 1 h == 60 min and 1.5 min == 90 s and 2500 us == 2.5 ms and twice(twice(1 s)) == 4 s
                    expect lookup(-1, "map.csv") == 2 and lookup(2, "map.csv") == 4 and lookup(7, "map.csv") == 3
                    expect near(mean(target), 82) and maximum(target, 1 s, 2 s) == 82 and minimum(target) == 80
                    expect near(final(integral(target)), 328) and final(count(rises(brake))) == 2
                    expect final(count(falls(brake), 2 s)) == 1 and maximum(heldFor(brake), 0 s, 2.5 s) == 900 ms
                    expect always (not brake since[0 s, 2 s] brake) == (time >= 1 s)
                    expect once + count + since + min == 2 * historically expect min(min, once) == once
                }
                """);

        assertThat(ended.status()).as(ended.out() + ended.err()).isZero();
        Map<String, double[]> trace = sandbox.trace("T");
        for (int row = 0; row <= 40; row++) {
            double time = row / 10.0;
            double chirp = Math.sin(2 * Math.PI * (0.1 * time + 1.9 * time * time / 8));
            assertThat(trace.get("voltage")[row]).isCloseTo(12 + (row % 10 < 5 ? 1 : -1) + chirp, within(1e-9));
            assertThat(trace.get("deviation")[row]).isEqualTo(trace.get("speed")[row] - trace.get("target")[row]);
        }
        // The car has the pedal too: closing the throttle alone slows it by less than 3 km/h in a second.
        assertThat(trace.get("speed")[10] - trace.get("speed")[20]).isGreaterThan(10);
    }

    @Test
    void aModeInTheConditionLeavesTheMarginOfTheRest() throws IOException {
        sandbox.run(CAR + """
                const high = 100
                function during(condition, claim) = whenever condition then claim
                test T on Car {
                    duration 30 s
                    signal active = mode == ACTIVE
                    sweep high in {107, 111, 104}
                    drive target = high
                    expect whenever mode == ACTIVE then speed < 106
                    expect always (mode >= 1 implies speed < 106)
                    expect always not (active and speed >= 106)
                    expect during(active, speed < 106)
                    expect always (mode != ACTIVE or speed < 106)
                    expect always throttle < 20 and speed < 106 or not active
                }
                """);

        JsonNode cases = sandbox.job("T").get("cases");
        assertThat(cases.valueStream().map(one -> one.get("name").asString()))
                .containsExactly("high=111", "high=107", "high=104");
        for (JsonNode one : cases) {
            double peak = Arrays.stream(sandbox.trace(one).get("speed")).max().orElseThrow();
            assertThat(one.get("expectations")).allSatisfy(result -> {
                assertThat(result.get("robustness").asDouble()).isCloseTo(106 - peak, within(1e-9));
                assertThat(result.get("unit").asString()).isEqualTo("km/h");
            });
        }
    }

    @Test
    void triggersThatTheEndCutsOffPassUnlessAResponseIsDue() throws IOException {
        sandbox.run(CAR + """
                test T on Car {
                    duration 10 s
                    drive brake = pulse(2 s, 3 s) + step(9.8 s)
                    expect whenever voltage <= 16 and not fault then always[0 s, 3 s] not fault
                    expect whenever rises(brake) then always[0 s, 1 s] voltage < 16
                    expect whenever rises(brake) then eventually[0 s, 2 s] not brake
                    expect whenever rises(brake) and time > 5 s then always[0 s, 1 s] voltage < 16
                    expect whenever rises(brake) then always[0 s, 1 s] time < 9.95 s
                    expect always[0 s, 11 s] (brake implies always[0 s, 1 s] voltage < 16)
                }
                """);

        assertThat(verdicts("T")).containsExactly("passed", "passed", "untested", "untested", "failed", "untested");
        assertThat(sandbox.expectation("T", 0).get("message").asString())
                .startsWith("30 triggers were cut off")
                .contains("from 7.1 s on");
        assertThat(sandbox.expectation("T", 1).get("message").asString()).startsWith("1 trigger was cut off");
    }

    @Test
    void aFailureIsExplainedWhereTheSignalsWentWrong() throws IOException {
        Sandbox.Ended ended = sandbox.run(CAR + """
                test T on Car {
                    duration 40 s
                    drive voltage = 13 - 4 * pulse(27.8 s, 29 s)
                    drive brake = pulse(1 s, 2 s)
                    expect always[0 s, 10 s] eventually[0 s, 8 s] ((always[0 s, 5 s] target > 9) implies always[5 s, 20 s] voltage > 10)
                    expect voltage > 0 until[0 s, 5 s] mode == FAULT
                    expect voltage > 10 until mode == FAULT
                    expect voltage > 10 unless resume
                    expect whenever changes(mode) then previous(mode) == OFF
                }
                """);

        JsonNode nested = sandbox.expectation("T", 0);
        assertThat(List.of(
                        nested.get("violationTime").asDouble(),
                        nested.at("/cause/start").asDouble()))
                .containsOnly(27.8);
        assertThat(ended.out())
                .contains("'mode == FAULT' is false from 0 s to 5 s", "the right side of 'until' never came")
                .contains("voltage is 9 V; 'mode == FAULT' never came", "voltage is 9 V; 'resume' had not come by then")
                .contains("previous(mode) is ACTIVE");
    }

    @Test
    void anItemHasTheNumberOfTheEnumerationThatItMeets() throws IOException {
        Archives.edit(sandbox, "Probe", "<Integer start=\"0\"", "<Integer start=\"1\"");
        Archives.enumerate(sandbox, "Probe", "gear|offset", 1, 10, 20);
        Sandbox.Ended ended = sandbox.run(CAR + """
                const wanted = ECO
                system Both extends Car { fmu m = "Probe.fmu"  input gear = m.gear  output sum = m.gearEcho  set m.offset = OFF }
                test T on Both {
                    duration 1 s
                    sweep m.offset in {OFF, SPORT}
                    signal planned = if time < 500 ms then OFF else wanted
                    drive gear = if time < 500 ms then OFF else wanted
                    expect always gear == planned and sum >= 0 and mode != OFF and (gear == OFF) == (gear == 1)
                }
                """, "--set", "wanted=SPORT");

        assertThat(ended.status()).as(ended.out() + ended.err()).isZero();
        JsonNode first = sandbox.job("T").get("cases").get(0);
        assertThat(first.get("name").asString()).isEqualTo("offset=OFF");
        assertThat(sandbox.trace(first).get("gear")).startsWith(1).endsWith(20);
        assertThat(sandbox.trace(first).get("sum")).endsWith(21);

        Sandbox.Ended mixed = sandbox.check(CAR + """
                system Both extends Car { fmu m = "Probe.fmu"  input gear = m.gear  output sum = m.gearEcho }
                system Renumbered { fmu m = "Probe.fmu"  input mode = m.gear }
                test T on Both { duration 1 s  expect always gear == mode  expect always mode != 7 }
                test U on Car { duration 1 s  expect mode matches Renumbered }
                """);
        assertThat(mixed.err())
                .contains(
                        "in which OFF has different numbers",
                        "no item with the value 7",
                        "has another number in 'Renumbered'");
    }

    @Test
    void aSystemThatExtendsAnotherIsLikeItsEditedCopy() throws IOException {
        sandbox.write(
                "base/car.tspec",
                CAR.replace("= \"C", "= \"../C")
                        .replace("timestep", "set ctl.kp = 0.02  set ctl.ki = 0.02  timestep")
                        .replace("ctl.throttle -> car.throttle", "ctl.* -> car.*"));
        Files.copy(sandbox.path("CruiseControl.fmu"), sandbox.path("Next.fmu"));
        EditedFmu.start(sandbox.path("Next.fmu"), "target", "start=\"95\"");
        String copy = CAR.replace("Car {", "Copy { set ctl.kp = 0.1  set ctl.ki = 0.02")
                .replace("CruiseControl", "Next")
                .replace("100 ms", "50 ms")
                .replace("-> car.throttle", "-> car.throttle gain 0.5")
                .replace("speed - target", "target - speed");
        Sandbox.Ended ended = sandbox.run("import \"base/car.tspec\"\n" + copy + """
                system Next extends Car { fmu ctl = "Next.fmu"  set ctl.kp = 0.1 }
                system Last extends Next {
                    timestep 50 ms  signal deviation = target - speed  connect ctl.throttle -> car.throttle gain 0.5
                }
                requirement Slow on Car: always[0 s, 1 s] deviation > 0
                test Inherited on Last { duration 5 s  expect Slow }
                test Copied on Copy { duration 5 s  expect Slow }
                test Parent on Car { duration 5 s  expect always target == 80 }
                """);

        assertThat(ended.status()).as(ended.out() + ended.err()).isZero();
        assertThat(sandbox.trace("Inherited")).usingRecursiveComparison().isEqualTo(sandbox.trace("Copied"));
    }

    @Test
    void eachFormulaOfTheManualsTableIsValid() throws IOException {
        List<String> formulas = Pattern.compile("(?m)\\| `(.*)` \\|$")
                .matcher(Files.readString(Sandbox.ROOT.resolve("docs/reference/requirements.md")))
                .results()
                .map(row -> "expect " + row.group(1))
                .toList();
        Files.copy(Sandbox.ROOT.resolve("examples/cruise/comfort.csv"), sandbox.path("comfort.csv"));

        Sandbox.Ended ended = sandbox.check("import \"" + Sandbox.ROOT.resolve("examples/cruise/requirements.tspec")
                + "\"\ntest Table on Car { duration 60 s\n" + String.join("\n", formulas) + "\n}");

        assertThat(formulas).hasSizeGreaterThan(20);
        assertThat(ended.err()).isEmpty();
        assertThat(ended.status()).isZero();
    }

    private List<String> verdicts(String job) {
        return sandbox.job(job)
                .at("/cases/0/expectations")
                .valueStream()
                .map(result -> result.get("verdict").asString())
                .toList();
    }
}
