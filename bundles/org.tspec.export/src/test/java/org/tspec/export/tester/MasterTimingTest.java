package org.tspec.export.tester;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tspec.core.result.Verdict;
import org.tspec.core.trace.TimeWindow;
import org.tspec.core.trace.Trace;
import org.tspec.expression.ComparisonOperator;
import org.tspec.expression.Expr;

/** A tester beside a first-order lag, under masters that step the two in each order. */
class MasterTimingTest {
    private static final int ROWS = 40;

    private enum Master {
        JACOBI,
        TESTER_LAST,
        TESTER_FIRST
    }

    @TempDir
    Path temp;

    private static double next(double y, double u, double gain) {
        return y + 0.2 * (gain * u - y);
    }

    private static Trace response(Trace inputs, double start) {
        double[] y = new double[ROWS];
        y[0] = start;
        for (int row = 1; row < ROWS; row++) {
            y[row] = next(y[row - 1], inputs.column("u")[row - 1], 1);
        }
        return Testers.column("y", y);
    }

    /** Expects y below a limit in the rows up to one. */
    private static Tester tester(Trace inputs, double start, int lastRow, double limit, boolean holds) {
        Expr below = Testers.compare(new Expr.Signal("y"), ComparisonOperator.LESS, limit);
        Tester plain =
                Testers.of(inputs, "y", start, new Expr.Always(new TimeWindow(0, lastRow * 100_000_000L), below));
        return new Tester(
                plain.name(),
                plain.ports(),
                plain.storages(),
                inputs,
                plain.given(),
                plain.requirements(),
                null,
                null,
                TimingSensitivity.ofUncoupled(
                        holds ? Verdict.PASSED : Verdict.FAILED,
                        response(inputs, start),
                        response(TimingSensitivity.oneStepEarly(inputs), start)));
    }

    private static int verdict(PackedFmu fmu, Master master, double start, double gain, boolean exact)
            throws Exception {
        try (PackedFmu.Run run = fmu.newRun()) {
            run.start(0, Map.of("y", start, "exactTiming", exact ? 1.0 : 0.0));
            double y = start;
            for (int row = 0; row < ROWS; row++) {
                double before = run.get("u");
                run.set("y", master == Master.TESTER_LAST ? next(y, before, gain) : y);
                run.step(0.1);
                y = next(y, master == Master.TESTER_FIRST ? run.get("u") : before, gain);
            }
            int verdict = run.result().verdict();
            assertThat(run.log().contains("cannot judge")).isEqualTo(verdict == -1);
            return verdict;
        }
    }

    private static Trace stepAt(int first) {
        double[] u = new double[ROWS];
        for (int row = first; row < ROWS; row++) {
            u[row] = 1;
        }
        return Testers.column("u", u);
    }

    private List<Integer> verdicts(Tester tester, double gain) throws Exception {
        var fmu = new PackedFmu(TesterFmu.pack(tester, FmiVersion.V2), temp);
        var verdicts = new ArrayList<Integer>();
        for (Master master : Master.values()) {
            verdicts.add(verdict(fmu, master, 0, gain, false));
        }
        return verdicts;
    }

    /** The step of row 10 shows in row 11, as 0.2. */
    @Test
    void aVerdictThatHangsOnOneStepIsGivenOnlyWithOurTiming() throws Exception {
        assertThat(verdicts(tester(stepAt(10), 0, 10, 0.1, true), 1)).containsExactly(1, -1, -1);
    }

    @Test
    void aClearVerdictIsTheSameInEveryOrder() throws Exception {
        Tester tester = tester(stepAt(10), 0, 30, 1.1, true);
        assertThat(verdicts(tester, 1)).containsExactly(1, 1, 1);
        assertThat(verdicts(tester, 1.05)).containsExactly(1, 1, 1);
        assertThat(verdicts(tester, 1.3)).containsExactly(0, 0, 0);
    }

    @Test
    void aMasterThatVouchesForItsTimingGetsTheVerdictOnAChangedModel() throws Exception {
        var fmu = new PackedFmu(TesterFmu.pack(tester(stepAt(10), 0, 11, 0.25, true), FmiVersion.V3), temp);
        assertThat(verdict(fmu, Master.JACOBI, 0, 1.5, false)).isEqualTo(-1);
        assertThat(verdict(fmu, Master.JACOBI, 0, 1.5, true)).isZero();
    }

    @Test
    void noOrderGivesTheOppositeVerdictOnTheExportedModel() throws Exception {
        var random = new SplittableRandom(5);
        var fmu = new PackedFmu(TesterFmu.pack(tester(stepAt(1), 0, 1, 1, true), FmiVersion.V2), temp);
        int withheld = 0;
        for (int trial = 0; trial < 100; trial++) {
            Trace inputs = Testers.column("u", random.doubles(ROWS, 0, 2).toArray());
            double start = random.nextDouble(2);
            int lastRow = random.nextInt(ROWS);
            double[] y = response(inputs, start).column("y");
            double peak = Arrays.stream(y, 0, lastRow + 1).max().orElseThrow();
            double limit = peak + random.nextDouble(-0.05, 0.05);
            int right = peak < limit ? 1 : 0;
            fmu.become(TesterFmu.runtimeSpec(tester(inputs, start, lastRow, limit, right == 1), FmiVersion.V2));
            assertThat(verdict(fmu, Master.JACOBI, start, 1, false)).isEqualTo(right);
            for (Master master : List.of(Master.TESTER_LAST, Master.TESTER_FIRST)) {
                int verdict = verdict(fmu, master, start, 1, false);
                assertThat(verdict).as("trial %d, %s", trial, master).isIn(right, -1);
                withheld += verdict == -1 ? 1 : 0;
            }
        }
        assertThat(withheld).isBetween(5, 100);
    }
}
