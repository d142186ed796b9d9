package org.tspec.runner;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tspec.core.result.Verdict;

class BaselineRecorderTest {
    private final List<String> notes = new ArrayList<>();
    private Workspace workspace;

    @BeforeEach
    void copyFmu(@TempDir Path folder) throws IOException {
        workspace = new Workspace(folder, "Lag");
    }

    private BaselineRecorder.Ending record(Path spec, Map<String, String> overrides, boolean update)
            throws IOException {
        notes.clear();
        return new BaselineRecorder(workspace.path(""), _ -> {}, notes::add)
                .record(List.of(spec), overrides, List.of(), 1, update);
    }

    @Test
    void recordingWritesWhatIsMissingAndNeverAUsersFile() throws IOException {
        Path spec = workspace.write("spec.tspec", """
                system Lag { fmu lag = "Lag.fmu" timestep 100 ms input u = lag.u output y = lag.y }
                const size = 1
                test T on Lag { duration 1 s drive u = size expect y matches "base/y.csv" expect 2 * y matches "base/y.csv" column "twice" }
                """);
        Path baseline = workspace.path("base/y.csv");

        assertThat(record(spec, Map.of(), false)).isEqualTo(BaselineRecorder.Ending.RECORDED);
        assertThat(notes).containsExactly("Recorded " + baseline + " from T: 11 rows of u, y, twice.");
        assertThat(workspace.runOf(spec).run().result().verdict()).isEqualTo(Verdict.PASSED);
        assertThat(workspace.runOf(spec).set("size", 2).run().result().verdict())
                .isEqualTo(Verdict.FAILED);

        String first = Files.readString(baseline);
        assertThat(record(spec, Map.of("size", "2"), false)).isEqualTo(BaselineRecorder.Ending.REFUSED);
        assertThat(baseline).hasContent(first);

        Files.writeString(baseline, first.replace("\n", "\r\n"));
        assertThat(record(spec, Map.of("size", "2"), true)).isEqualTo(BaselineRecorder.Ending.RECORDED);
        assertThat(Files.readAllLines(baseline).get(2)).isEqualTo("0,2,0,0");

        for (String own : List.of(first + "1.1,1,1,2\n", "time,y\n0,0\n", "")) {
            Files.writeString(baseline, own);
            assertThat(record(spec, Map.of(), true)).isEqualTo(BaselineRecorder.Ending.REFUSED);
            assertThat(notes.getFirst()).startsWith("Kept " + baseline);
            assertThat(Files.readString(baseline)).isEqualTo(own);
        }
    }

    @Test
    void aBaselineWhoseSpikeANewTimestepMissesIsReplaced() throws IOException {
        String fine = """
                system S { fmu m = "Lag.fmu"  timestep 10 ms  input u = m.u  output y = m.y }
                test A on S { duration 2 s  drive u = pulse(1.02 s, 1.04 s)  expect u matches "b.csv" }
                """;
        Path spec = workspace.write("spec.tspec", fine);
        assertThat(record(spec, Map.of(), false)).isEqualTo(BaselineRecorder.Ending.RECORDED);

        workspace.write("spec.tspec", fine.replace("10 ms", "100 ms").replace("1.02 s", "1 s"));
        record(spec, Map.of(), true);
        assertThat(notes.getFirst()).contains("21 rows");
    }
}
