package org.tspec.export.tester;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tspec.core.result.CaseResult;
import org.tspec.core.trace.Trace;

/** The C runtime plays and rules as the Java agent does. {@code -Dtester.plays} sets how many games are tried. */
class RandomPlaysTest {
    private static final int PLAYS = Integer.getInteger("tester.plays", 100);

    @Test
    void drivesAndVerdictAreOurs(@TempDir Path temp) throws Exception {
        PackedFmu fmu = null;
        var endings = new ArrayList<String>();
        for (int seed = 0; seed < PLAYS; seed++) {
            var play = new RandomPlay(seed);
            for (Tester tester : play.testers()) {
                CaseResult ours = play.run();
                fmu = fmu == null ? new PackedFmu(TesterFmu.pack(tester, FmiVersion.V2), temp) : fmu;
                fmu.become(TesterFmu.runtimeSpec(tester, FmiVersion.V2));

                assertThat(replay(fmu, play.simulated, seed))
                        .as("seed %d: %s", seed, ours.message())
                        .isEqualTo(new PackedFmu.Result(
                                Testers.code(ours.verdict()), ours.margin().orElseThrow()));
                endings.add(Objects.requireNonNullElse(
                        ours.message(), "simply " + ours.verdict().label()));
            }
        }
        assertThat(String.join("\n", endings))
                .contains(
                        "simply passed",
                        "simply failed",
                        "the subject starts at",
                        "the subject went to",
                        "is unfinished",
                        "have not arrived in time",
                        "had answered as another move",
                        "fits several");
    }

    /** As the tester gives the inputs of our run in every row, the system would give it the outputs of our run. */
    private static PackedFmu.Result replay(PackedFmu fmu, Trace ours, int seed) throws Exception {
        try (PackedFmu.Run run = fmu.newRun()) {
            run.start(0);
            for (int row = 0; row < ours.grid().rows(); row++) {
                // An importer that iterates sets passing values, and these must leave no mark.
                run.set("x", 3);
                run.get("to_t");
                for (String output : RandomPlay.OUTPUTS) {
                    run.set(output, ours.column(output)[row]);
                }
                // FMI wants a step between a set and a get. Importers that leave it out get the same.
                double first = seed % 2 == 0 ? ours.grid().secondsAt(1) / 2 : 0;
                if (first > 0) {
                    run.step(first);
                }
                for (String input : RandomPlay.INPUTS) {
                    assertThat(run.get(input))
                            .as("seed %d: %s in row %d", seed, input, row)
                            .isEqualTo(ours.column(input)[row]);
                }
                run.step(ours.grid().secondsAt(1) - first);
            }
            assertThat(run.log()).isEmpty();
            return run.result();
        }
    }

    @Test
    void anImporterThatGetsBeforeItSetsIsToldThatReactionsComeLate(@TempDir Path temp) throws Exception {
        var play = RandomPlay.firstWon();
        var fmu = new PackedFmu(TesterFmu.pack(play.testers().getFirst(), FmiVersion.V3), temp);
        try (PackedFmu.Run run = fmu.newRun()) {
            run.start(0);
            for (int row = 0; row < RandomPlay.GRID.rows(); row++) {
                run.get("to_t");
                for (String output : RandomPlay.OUTPUTS) {
                    run.set(output, play.simulated.column(output)[row]);
                }
                run.step(0.1);
            }
            assertThat(run.log()).containsOnlyOnce("reaches the system a step late");
        }
    }
}
