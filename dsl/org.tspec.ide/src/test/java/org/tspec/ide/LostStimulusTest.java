package org.tspec.ide;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A stimulus that never arrives is an error with a quick fix, and one that does is left alone. */
class LostStimulusTest extends EditorTestBase {
    private static final String SYSTEMS = """
            const t0 = 0 s
            system E { fmu e = "Engine.fmu" timestep 10 ms input u = e.demand output y = e.speed }
            system Slow { fmu a = "M.fmu" every 100 ms timestep 10 ms input u = a.u output y = a.y }
            system Fine { fmu a = "M.fmu" timestep 0.005 ms input u = a.u output y = a.y }
            system Two { fmu a = "Two.fmu" timestep 10 ms input u = a.u input brake = a.brake output y = a.y }
            system Part { fmu a = "Two.fmu" timestep 10 ms input u = a.u output y = a.y }
            system Late { fmu a = "M.fmu" timestep 10 ms input u = a.u output y = a.y fault a.u gain 2 during [20 s, 30 s] }
            system Apart { fmu a = "M.fmu" fmu b = "M.fmu" timestep 10 ms input u = a.u input v = b.u output x = a.y output y = b.y }
            system Chain { fmu a = "M.fmu" fmu b = "M.fmu" connect a.y -> b.u timestep 10 ms input u = a.u output y = b.y }
            system Tapped { fmu a = "M.fmu" fmu b = "M.fmu" connect a.y -> b.u timestep 10 ms input u = a.u output y = a.y }
            """;

    @BeforeEach
    void writeFiles() throws IOException {
        editor.fmu("M.fmu", "u input", "y output");
        editor.fmu("Two.fmu", "u input", "brake input", "y output");
        editor.fmu("Monitor.fmu", "u input");
        editor.write("ms.csv", "time,u\n0,0\n1000,1\n10000,1\n");
        editor.write("late.csv", "time [s],u\n0,0\n15,0\n15,1\n20,1\n");
        editor.write("forever.csv", "time,u\n0,0\n1,0\n1,1\n100000,1\n");
        editor.write("spike.csv", "time,u,y\n0,0,0\n5.002,0,0\n5.004,9,9\n5.006,0,0\n8,0,0\n8,1,1\n10,1,1\n");
        editor.write("brief.csv", "time,u\n0,0\n1.02,0\n1.02,1\n1.06,1\n1.06,0\n10,0\n");
        editor.write("mps.csv", "time,u [m/s],y [m/s]\n0,0,0\n5,1,1\n10,1,1\n");
        editor.write("spelt.csv", "time,u [1/min],y [RPM]\n0,0,0\n10,1,1\n");
        editor.write("pedal.csv", "time,u,Pedal_pct\n0,0,0\n10,1,1\n");
        editor.write("both.csv", "time,u,brake\n0,0,0\n10,1,0\n20,1,1\n");
        editor.write("long.csv", log("time,u", 0.25));
        editor.write("hour.csv", log("time [s],u", 1));
    }

    private static String log(String names, double spacing) {
        return IntStream.range(0, 5000)
                .mapToObj(row -> row * spacing + "," + row % 7 + "\n")
                .collect(Collectors.joining("", names + "\n", ""));
    }

    /** {@code job} is the name of a system, and then statements. */
    private static String spec(String job) {
        return SYSTEMS + "test T on " + job.replaceFirst(" ", " { duration 10 s ") + " }\n";
    }

    /** {@code fixed} is a part of the spec after the quick fix, or null if none is offered. */
    private void assertRefused(String text, String message, String fixed) {
        List<PlacedDiagnostic> findings = editor.findings(text);
        assertThat(findings).hasSize(1);
        assertThat(findings.getFirst().diagnostic().isError()).isTrue();
        assertThat(findings.getFirst().diagnostic().message()).contains(message);
        if (fixed == null) {
            assertThat(findings.getFirst().fixes()).isEmpty();
        } else {
            String after = SourceEdit.apply(
                    text, findings.getFirst().fixes().getFirst().edits());
            assertThat(after).contains(fixed);
            assertThat(editor.findings(after)).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            E drive u = 1 + step(20 s)                       | the last step of 'e' starts at 9.99 s | u = 1 + 0
            E drive u = step(10 s)                           | never arrives                  | u = 0
            E drive u = step(1 s) + step(10 s)               | never arrives                  | step(1 s) + 0
            E drive u = ramp(9.99 s, 12 s)                   | never arrives                  | u = 0
            E drive u = delay(step(6 s), 6 s)                | never arrives                  | delay(0, 6 s)
            E drive u = delay(time, 11 s) / 1 s              | never arrives                  | u = 0 / 1 s
            E drive u = if time > 20 s then 1 else 0         | never arrives                  | if false then
            E drive u = if 20 s > time then 0 else 1         | never arrives                  | if true then
            E drive u = if time == 1.005 s then 1 else 0     | 1.005 s is no sample           | if false then
            E drive u = pulse(1.001 s, 1.005 s)              | takes its inputs every 0.01 s  | pulse(1.001 s, 1.02 s)
            E drive u = 1 + max(0, time / 1 s - 20)         | the same value at every sample | u = 1 + 0
            E drive u = floor(time / 20 s)                   | the same value at every sample | u = 0
            E drive u = if abs(time - 1.005 s) < 1 ms then 1 else 0 | holds at no sample      | if false then
            E drive u = pulse(5 s, 5 s)                      | does not end after its start   | u = 0
            Slow drive u = pulse(1.02 s, 1.06 s)             | takes its inputs every 0.1 s   | pulse(1.02 s, 1.2 s)
            E drive u = step(1.001 s) - step(1.005 s)        | from 1.001 s to 1.005 s        |
            E drive u = ramp(1 s, 1.002 s) - ramp(1.002 s, 1.004 s) | holds no sample         |
            E drive u = if time > 1 s and time < 1.005 s then 1 else 0 | holds at no sample   | if false then
            E drive u = sin(6.2831853 * 100 * time / 1 s)    | repeats every 0.01 s           |
            E drive u = sin(6.2831853 * 50 * time / 1 s)     | repeats every 0.02 s           |
            E drive u = if time % 10 ms < 5 ms then 1 else 0 | repeats every 0.01 s           |
            E drive u = step(t0) sweep t0 in {1 s, 20 s}     | with t0=20: this never arrives |
            E drive u = delay(max(0, time / 1 s - 6), 6 s)   | the same value at every sample | delay(0, 6 s)
            E drive u = delay(step(1.001 s) - step(1.005 s), 1 s) | from 2.001 s to 2.005 s   |
            E drive u = delay(time, 1 s) / 1 s + (step(1.001 s) - step(1.005 s)) | from 1.001 s to 1.005 s |
            E drive u = {a: step(20 s)}.a                    | never arrives                  | {a: 0}.a
            Fine drive u = max(0, time / 1 s - 20)           | the same value at every sample | u = 0
            E drive u = max(t0, time - 20 s) / 1 s sweep t0 in {1 s, 2 s} | in every case: this has the same value |
            E drive u = max(t0, time - 20 s) / 1 s sweep e.load in {1, 2} | the same value at every sample | u = 0 / 1 s
            E drive u = 1 sweep t0 in {1 s, 2 s}             | changes nothing                | u = 1  }
            E drive u = 1 set e.demand = 5                   | is driven from time 0          | u = 1  }
            Chain set b.u = 5                                | only during initialisation     | 5 initially
            Chain set a.u = 5 initially                      | is not connected               |
            E fault e.demand stuck during [1 s, 1.005 s]     | holds one sample               |
            Late drive u = 1                                 | ends before this fault         |
            E drive from "ms.csv"                            | of which this run uses 0.1 %   | "ms.csv" truncated
            E drive from "late.csv" held                     | first new value at 15 s        | held truncated
            E drive from "spike.csv"                         | a spike to 9 at 5.004 s        | "spike.csv" sampled
            Slow drive from "brief.csv"                      | samples at 1 s and 1.1 s       | "brief.csv" sampled
            E expect y matches "spike.csv" with absolute = 1 | is never compared              | "spike.csv" sampled with
            E expect always[4 s, 6 s] y matches "spike.csv" held | is never compared          | held sampled
            E expect always[0 s, 5 s] u matches "ms.csv"     | of which this run uses 0.1 %   |
            E drive from "mps.csv"                           | is in m/s                      | drive u from "mps.csv" gain 1 }
            E drive u from "mps.csv" column "y" held         | is in m/s                      | "y" gain 1 held
            E expect y matches "mps.csv" with absolute = 1   | is in m/s                      | gain 1 with
            Two drive from "pedal.csv"                       | nothing uses its column Pedal_pct | set a.brake = 0 drive
            Part drive from "both.csv"                       | which is not replayed          | set a.brake = 0 drive
            Apart drive u = 1 expect always y < 1            | drives a and judges b          |
            Tapped fault b.u gain 2                          | never arrives at an output     |
            """)
    void refusesAJob(String job, String message, String fixed) {
        assertRefused(spec(job), message, fixed);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            set b.u = 1                                   | nothing connects 'a' to the system | output a_y = a.y fmu a
            input u = a.u output x = a.y                  | its outputs answer no input        | set b.u = 0 fmu b
            connect b.y -> a.u                            | and nothing drives 'b.u'           | output a_y = a.y fmu a
            """)
    void refusesASystem(String statements, String message, String fixed) {
        assertRefused(
                "system S { fmu a = \"M.fmu\" fmu b = \"M.fmu\" timestep 1 s output y = b.y " + statements + " }",
                message,
                fixed);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "E drive u = step(0 s) + step(9.99 s) + ramp(0 s, 100 s) + pulse(2 s, 100 s) + pulse(1 s, 1.001 s)",
                "E drive u = step(2 s) - step(10 s)",
                "E drive u = if time < 2 s then 0 else if time < duration then 5 else 0",
                "E drive u = if time >= 2 s and time < 100 s then 1 else 0",
                "E drive u = ramp(1.001 s, 1.002 s) + step(1.003 s) + sin(100 * time / 1 s) + cos(314.159265 * time / 1 s)",
                "E drive u = 0 * step(20 s) + (if t0 > 0 s then step(20 s) else step(1 s))",
                "E drive u = pulse(1 s, 1 s + t0) sweep t0 in {1 s, 2 s}",
                "E drive u = pulse(1 s, 1 s + t0) + max(0 s, time - t0) / 1 s sweep t0 in {0 s, 20 s}",
                "E drive u = delay(step(1 s) - step(9 s), 1 s) + rate(ramp(1 s, 2 s)) * 1 s",
                "Slow drive u = delay(pulse(1.02 s, 1.06 s), 60 ms)",
                "E drive from \"long.csv\"",
                "E drive from \"hour.csv\"",
                "E drive from \"forever.csv\"",
                "E drive from \"brief.csv\"",
                "E drive from \"spelt.csv\" expect y matches \"spelt.csv\"",
                "E expect always[6 s, 10 s] y matches \"spike.csv\"",
                "E expect y matches \"spike.csv\" with absolute = 10",
                "E expect always u matches \"hour.csv\"",
                "Two drive u from \"both.csv\" drive brake from \"both.csv\"",
                "Apart drive u = 1 expect always x > y",
                "Tapped drive u = 1 expect always y < 2"
            })
    void acceptsAJob(String job) {
        assertThat(editor.findings(spec(job))).isEmpty();
    }

    @Test
    void anFmuWithoutOutputsMayWatchTheOthers() {
        assertThat(editor.findings("""
                system S { fmu a = "M.fmu" fmu m = "Monitor.fmu" connect a.y -> m.u timestep 1 s output y = a.y }
                test T on S { duration 2 s fault m.u gain 2 }
                """)).isEmpty();
    }

    @Test
    void noFixIsOfferedForTheWrongPlace() {
        assertRefused(
                "requirement R on E: y matches \"spike.csv\"\n" + spec("E expect R"), "in the requirement 'R'", null);
        assertRefused(spec("E drive u = step(\n20 s)"), "never arrives", null);
    }
}
