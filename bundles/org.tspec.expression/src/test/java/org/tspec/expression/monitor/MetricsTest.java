package org.tspec.expression.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;
import org.tspec.core.result.Verdict;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.TimeWindow;
import org.tspec.core.trace.Times;
import org.tspec.core.trace.Trace;
import org.tspec.expression.ComparisonOperator;
import org.tspec.expression.Evaluator;
import org.tspec.expression.Expr;
import org.tspec.expression.Measurement;
import org.tspec.expression.Metric;

/** Step responses with closed forms, sampled every millisecond. The reference steps from 10 at 1 s. */
class MetricsTest {
    private static final double TAU = 0.2;

    private static double lag(double time) {
        return 1 - Math.exp(-time / TAU);
    }

    private static DoubleUnaryOperator ringing(double damping) {
        double damped = Math.sqrt(1 - damping * damping);
        return time -> 1 - Math.exp(-damping * 10 * time) / damped * Math.sin(damped * 10 * time + Math.acos(damping));
    }

    private static Trace response(DoubleUnaryOperator unit, double size, double seconds) {
        Grid grid = Grid.covering(Times.nanos(seconds), StepSize.ofNanos(1_000_000));
        double[] reference = new double[grid.rows()];
        double[] signal = new double[grid.rows()];
        Arrays.setAll(reference, row -> row < 1000 ? 10 : 10 + size);
        Arrays.setAll(signal, row -> row < 1000 ? 10 : 10 + size * unit.applyAsDouble(grid.secondsAt(row) - 1));
        return new Trace(grid, Map.of("y", signal, "r", reference));
    }

    private static Expr.Measure measure(Metric metric) {
        return new Expr.Measure(metric, List.of(new Expr.Signal("y"), new Expr.Signal("r")), 2, TimeWindow.REST_OF_RUN);
    }

    private static double value(Metric metric, Trace trace) {
        Measurement measured = Evaluator.over(trace).measure(measure(metric));
        assertThat(measured.doubt()).isNull();
        return measured.value();
    }

    private static Expr below(Metric metric, double limit) {
        return new Expr.Comparison(ComparisonOperator.LESS, measure(metric), new Expr.Literal(limit));
    }

    private static Verdict verdict(Expr formula, Trace trace) {
        return Monitor.judge(new Requirement("r", "", formula), trace).verdict();
    }

    @Test
    void theFiguresAreThoseOfTheTextbookForStepsUpAndDown() {
        for (double size : new double[] {500, -0.25}) {
            Trace first = response(MetricsTest::lag, size, 6);
            assertThat(value(Metric.OVERSHOOT, first)).isZero();
            assertThat(value(Metric.RISE_TIME, first)).isCloseTo(TAU * Math.log(9), within(1e-5));
            assertThat(value(Metric.SETTLING_TIME, first)).isCloseTo(TAU * Math.log(50), within(1e-3));
            assertThat(value(Metric.STEADY_STATE_ERROR, response(time -> 0.8 * lag(time), size, 6)))
                    .isCloseTo(0.2 * Math.abs(size), within(1e-5));
            for (double damping : new double[] {0.2, 0.5, 0.7}) {
                assertThat(value(Metric.OVERSHOOT, response(ringing(damping), size, 6)))
                        .isCloseTo(100 * Math.exp(-Math.PI * damping / Math.sqrt(1 - damping * damping)), within(1e-2));
            }
        }
    }

    /** Wherever the run is cut off, a limit that the whole response breaks is not passed. */
    @Test
    void noRunIsShortEnoughToPass() {
        for (double damping : new double[] {0.1, 0.3, 0.5, 0.7}) {
            Trace whole = response(ringing(damping), 1, 9);
            for (Metric metric : List.of(Metric.OVERSHOOT, Metric.RISE_TIME, Metric.SETTLING_TIME)) {
                Expr formula = below(metric, 0.9 * value(metric, whole));
                assertThat(verdict(formula, whole)).isEqualTo(Verdict.FAILED);
                for (int rows = 990; rows < 5000; rows += 29) {
                    assertThat(verdict(formula, whole.slice(0, rows)))
                            .as("%s, damping %s, %d rows", metric, damping, rows)
                            .isNotEqualTo(Verdict.PASSED);
                }
            }
        }
    }

    @Test
    void withoutAStepNothingIsTested() {
        Trace flat = response(MetricsTest::lag, 0, 6);
        for (Metric metric :
                List.of(Metric.OVERSHOOT, Metric.RISE_TIME, Metric.SETTLING_TIME, Metric.STEADY_STATE_ERROR)) {
            assertThat(verdict(below(metric, 100), flat)).isEqualTo(Verdict.UNTESTED);
            assertThat(verdict(new Expr.Not(below(metric, 100)), flat)).isEqualTo(Verdict.UNTESTED);
        }
    }

    @Test
    void aResponseThatNeverSettlesFailsOnceItsTimeIsUp() {
        Expr settles = below(Metric.SETTLING_TIME, 3);
        assertThat(verdict(settles, response(time -> 0.8 * lag(time), 1, 6))).isEqualTo(Verdict.FAILED);
        assertThat(verdict(settles, response(time -> 0.8 * lag(time), 1, 3))).isEqualTo(Verdict.UNTESTED);
        assertThat(verdict(below(Metric.OVERSHOOT, 5), response(_ -> 0, 1, 6))).isEqualTo(Verdict.UNTESTED);
        assertThat(verdict(below(Metric.RISE_TIME, 1), response(_ -> 0, 1, 6))).isNotEqualTo(Verdict.PASSED);
    }

    @Test
    void theWorstOfSeveralStepsCounts() {
        double[] reference = {0, 4, 4, 4, 4, 4, 4, 4, 2, 2, 2, 2, 2, 2, 2};
        double[] signal = {0, 0, 5, 4, 4, 4, 4, 4, 4, 1, 2, 2, 2, 2, 2};
        assertThat(value(
                        Metric.OVERSHOOT,
                        new Trace(new Grid(StepSize.ofNanos(10), 15), Map.of("y", signal, "r", reference))))
                .isEqualTo(50);
    }
}
