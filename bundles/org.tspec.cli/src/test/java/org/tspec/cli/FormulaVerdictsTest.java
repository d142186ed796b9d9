package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** From a formula's text to its verdict and message, on a lag whose input swings around 5 and ends there. */
class FormulaVerdictsTest {
    private static final String TABLE = """
            always (u > 9 implies y > 100)                  | untested | the condition 'u > 9' never held; drive
            always if u > 9 then y > 100 else true          | untested | the condition 'u > 9' never held
            always if u < 9 then true else y > 100          | untested | the condition 'not (u < 9)' never held
            always (not u > 9 or y > 100)                   | untested | the condition 'u > 9' never held
            always (u > 9 implies not y > 0)                | untested | the condition 'u > 9' never held
            whenever u > 9 then y > 100                     | untested | the condition 'u > 9' never held
            whenever u > 5 then (u < 5 implies y > 100)     | untested | 'u < 5' never held at a sample at which it
            eventually (u > 5.5 implies y > 100)            | untested | never held together with its conclusion
            y < 9 until (u > 5.5 implies y > 100)           | untested | never held together with its conclusion
            eventually (u > 5.5 implies y > 1)              | passed   |
            eventually always (u > 5.5 implies y > 1)       | passed   |
            eventually always abs(u - 5) < 0.1              | untested | it must hold from 8 s on
            eventually always abs(y - 5) < 1.1              | passed   |
            always (u > 5.5 implies y > 0)                  | passed   |
            always (not u > 9 or not y > 9)                 | passed   |
            always (u > 9) == (y > 9)                       | passed   |
            always if u > 9 then y > 100 else y < 9         | passed   |
            always (not u > 5.5 or not y > 5.5)             | failed   | is false from 0.56 s
            """;

    @Test
    void aFormulaPassesOnlyIfItWasTested(@TempDir Path folder) throws IOException {
        var sandbox = new Sandbox(folder, "Lag");
        List<String[]> rows =
                TABLE.lines().map(line -> line.split(" *\\| *", -1)).toList();
        Sandbox.Ended ended = sandbox.run(
                """
                system Lag { fmu lag = "Lag.fmu"  timestep 10 ms  input u = lag.u  output y = lag.y }
                test T on Lag {
                    duration 10 s
                    drive u = 5 + sin(3.14159265 * time)
                """ + rows.stream().map(row -> "expect " + row[0]).collect(Collectors.joining("\n", "", "}")));
        assertThat(ended.err()).isEmpty();
        for (int index = 0; index < rows.size(); index++) {
            String[] row = rows.get(index);
            assertThat(sandbox.expectation("T", index).get("verdict").asString())
                    .as(row[0])
                    .isEqualTo(row[1]);
            assertThat(sandbox.expectation("T", index).toString()).contains(row[2]);
        }
    }
}
