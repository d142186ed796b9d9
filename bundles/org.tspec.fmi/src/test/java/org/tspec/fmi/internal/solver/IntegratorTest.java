package org.tspec.fmi.internal.solver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The solvers against closed forms and published values. */
final class IntegratorTest {
    private static final double TOLERANCE = 1e-6;

    /** x' = f(t, x), which tells {@code jacobian} as its own, if that is not null. */
    private static final class Equations implements OdeProblem<RuntimeException> {
        private final BiFunction<Double, double[], double[]> function;
        private final @Nullable RealMatrix jacobian;
        private int evaluations;

        Equations(BiFunction<Double, double[], double[]> function, @Nullable RealMatrix jacobian) {
            this.function = function;
            this.jacobian = jacobian;
        }

        @Override
        public boolean derivatives(double time, double[] states, double[] result) {
            evaluations++;
            System.arraycopy(function.apply(time, states), 0, result, 0, result.length);
            return true;
        }

        @Override
        public boolean directionalDerivatives(double[] direction, double[] result) {
            if (jacobian != null) {
                System.arraycopy(jacobian.operate(direction), 0, result, 0, result.length);
            }
            return jacobian != null;
        }

        double[] solve(double end, double... start) {
            double[] states = start.clone();
            double[] nominals = Arrays.stream(start).map(_ -> 1).toArray();
            var integrator = new RadauIntegrator<>(this, TOLERANCE, nominals, 1e-4 * end);
            for (double time = 0; time < end; time = integrator.endTime()) {
                assertThat(integrator.step(time, states, end)).isEqualTo(Integrator.Result.ACCEPTED);
                assertThat(evaluations).isLessThan(100_000);
                integrator.interpolate(integrator.endTime(), states);
            }
            return states;
        }
    }

    /** The matrix is V D V^-1 for random V, with rates from 0.1/s to 1e6/s in D. The last factor makes it a wrong one. */
    @ParameterizedTest
    @ValueSource(doubles = {0, 1, 1000})
    void solvesRandomLinearSystemsWithNoJacobianItsOwnOrAWrongOne(double told) {
        var random = new SplittableRandom(1);
        for (int trial = 0; trial < 10; trial++) {
            int size = random.nextInt(2, 12);
            double[] rates = random.doubles(size, -1, 6)
                    .map(power -> -Math.pow(10, power))
                    .toArray();
            RealMatrix modes = MatrixUtils.createRealMatrix(
                    Stream.generate(() -> random.doubles(size, -1, 1).toArray())
                            .limit(size)
                            .toArray(double[][]::new));
            RealMatrix matrix =
                    modes.multiply(MatrixUtils.createRealDiagonalMatrix(rates)).multiply(MatrixUtils.inverse(modes));
            var system = new Equations((_, x) -> matrix.operate(x), told == 0 ? null : matrix.scalarMultiply(told));
            double[] reached = system.solve(
                    2, modes.operate(Arrays.stream(rates).map(_ -> 1).toArray()));
            assertThat(reached)
                    .containsExactly(
                            modes.operate(Arrays.stream(rates)
                                    .map(rate -> Math.exp(2 * rate))
                                    .toArray()),
                            within(TOLERANCE));
            assertThat(system.evaluations).isLessThan(3000);
        }
    }

    /** The values are those of Mazzia and Magherini's "Test Set for Initial Value Problem Solvers". */
    @Test
    void solvesVanDerPolsOscillatorAndRobertsonsReactions() {
        var oscillator = new Equations((_, x) -> new double[] {x[1], 1000 * (1 - x[0] * x[0]) * x[1] - x[0]}, null);
        assertThat(oscillator.solve(2000, 2, 0)[0]).isCloseTo(1.706167732170469, within(1e-5));
        var reactions = new Equations(
                (_, x) -> {
                    double first = -0.04 * x[0] + 1e4 * x[1] * x[2];
                    double third = 3e7 * x[1] * x[1];
                    return new double[] {first, -first - third, third};
                },
                null);
        assertThat(reactions.solve(1e11, 1, 0, 0))
                .containsExactly(new double[] {2.083e-8, 8.3e-14, 0.99999997917}, within(1e-8));
        assertThat(reactions.evaluations).isLessThan(3000);
    }

    @Test
    void theExplicitMethodFollowsASineBetweenItsStepsAndTellsStiffFromNot() {
        for (double rate : new double[] {1, 1e5}) {
            var lag = new Equations((time, x) -> new double[] {Math.cos(time) + rate * (Math.sin(time) - x[0])}, null);
            var integrator = new DormandPrinceIntegrator<>(lag, TOLERANCE, new double[] {1}, 1e-3);
            double[] states = {0};
            for (double time = 0; time < 100 && !integrator.isStiff(); time = integrator.endTime()) {
                integrator.step(time, states, 100);
                for (double moment : new double[] {0.6 * time + 0.4 * integrator.endTime(), integrator.endTime()}) {
                    integrator.interpolate(moment, states);
                    assertThat(states[0]).isCloseTo(Math.sin(moment), within(10 * TOLERANCE));
                }
            }
            assertThat(integrator.isStiff()).isEqualTo(rate > 1);
            assertThat(lag.evaluations).isLessThan(4000);
        }
    }

    /** With the Jacobian of the closed switch, Newton's method would hardly move, and seem to have converged. */
    @Test
    void noticesThatAStiffSwitchHasOpenedWithoutAnEvent() {
        var circuit = new Equations((time, x) -> new double[] {1 - (time < 1 ? 1e12 : 0) * x[0]}, null);
        assertThat(circuit.solve(3, 0)[0]).isCloseTo(2, within(1e-4));
    }
}
