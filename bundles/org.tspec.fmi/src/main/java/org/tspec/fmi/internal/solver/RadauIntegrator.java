package org.tspec.fmi.internal.solver;

import java.util.Arrays;

/**
 * The implicit Runge-Kutta method Radau IIA of order 5, with error control and dense output, after Hairer and Wanner,
 * "Solving Ordinary Differential Equations II", section IV.8. It is L-stable, and as a one-step method it loses nothing
 * at an event or at a jump of an input.
 */
public final class RadauIntegrator<X extends Exception> implements Integrator<X> {
    private static final double ROOT_6 = Math.sqrt(6);
    private static final double[] NODES = {(4 - ROOT_6) / 10, (4 + ROOT_6) / 10, 1};
    private static final double[] ERROR_WEIGHTS = {(-13 - 7 * ROOT_6) / 3, (-13 + 7 * ROOT_6) / 3, -1.0 / 3};

    /** The inverse of the method's matrix has the eigenvalues GAMMA and ALPHA ± i BETA. */
    private static final double GAMMA = 3 + Math.cbrt(9) - Math.cbrt(3);

    private static final double ALPHA = 3 + (Math.cbrt(3) - Math.cbrt(9)) / 2;
    private static final double BETA = Math.sqrt(3) * (Math.cbrt(3) + Math.cbrt(9)) / 2;

    /** Its eigenvectors. They split Newton's equations into a real and a complex system. */
    private static final double[][] FROM_EIGEN = {
        {0.09443876248897524, -0.1412552950209542, 0.03002919410514742},
        {0.2502131229653333, 0.20412935229379994, -0.3829421127572619},
        {1, 1, 0}
    };

    /** The inverse of {@link #FROM_EIGEN}. */
    private static final double[][] TO_EIGEN = {
        {4.178718591551904, 0.32768282076106237, 0.5233764454994495},
        {-4.178718591551904, -0.32768282076106237, 0.47662355450055044},
        {0.5028726349457868, -2.571926949855605, 0.5960392048282249}
    };

    private static final int MOST_ITERATIONS = 7;

    /** Newton's method ends when its error is this share of the tolerance. */
    private static final double NEWTON_TOLERANCE = 0.01;

    /** A smaller correction, as a share of the tolerance, may be rounding, and says nothing about convergence. */
    private static final double NEGLIGIBLE = 1e-4;

    /** Where the corrections shrink more slowly, the next step gets a new Jacobian. */
    private static final double SLOW_RATE = 0.1;

    /** A step that could grow by less keeps its size, and so its matrices. */
    private static final double LEAST_GROWTH = 1.2;

    private static final double MOST_GROWTH = 8;

    private final OdeProblem<X> problem;
    private final int count;
    private final double tolerance;
    private final double[] nominals;
    private final Jacobian<X> jacobian;
    private final SparseLu realSystem;
    private final SparseLu complexSystem;

    /** The states at the nodes, minus those at the start: of this attempt, and of the latest accepted step. */
    private final double[][] stages;

    private final double[][] accepted;
    private final double[][] corrections;
    private final double[] startStates;
    private final double[] slopes;
    private final double[] trial;
    private final double[] zeros;

    private double startTime;
    private double endTime = Double.NaN;
    private double nextSize;
    private double factoredSize = Double.NaN;
    private boolean needsJacobian = true;
    private boolean undefined;
    private int iterations;

    /** By how much one correction of Newton's method was smaller than the one before. */
    private double rate = 1;

    public RadauIntegrator(OdeProblem<X> problem, double tolerance, double[] nominals, double firstSize) {
        this.problem = problem;
        this.tolerance = tolerance;
        this.nominals = nominals;
        count = nominals.length;
        nextSize = firstSize;
        jacobian = new Jacobian<>(problem, tolerance, nominals);
        realSystem = new SparseLu(count);
        complexSystem = new SparseLu(count);
        stages = new double[3][count];
        accepted = new double[3][count];
        corrections = new double[3][count];
        startStates = new double[count];
        slopes = new double[count];
        trial = new double[count];
        zeros = new double[count];
    }

    @Override
    public void restart() {
        endTime = Double.NaN;
        rate = 1;
    }

    @Override
    public double endTime() {
        return endTime;
    }

    @Override
    public Result step(double time, double[] states, double target) throws X {
        if (time != endTime) {
            if (!problem.derivatives(time, states, slopes)) {
                return Result.UNDEFINED;
            }
            needsJacobian =
                    needsJacobian || isPoor(jacobian.check(time, states, slopes, Math.min(nextSize, target - time)));
        }
        double smallest = Integrator.smallestStep(time);
        boolean differentiated = false;
        boolean asked = false;
        for (int attempt = 0; ; attempt++) {
            double end = Integrator.endOfStep(time, target, nextSize);
            double size = end - time;
            if (needsJacobian) {
                // Where Newton's method fails with the model's own matrix, differences come next.
                differentiated = asked || !jacobian.askModel(time, states, slopes, size);
                if (differentiated) {
                    jacobian.differentiate(time, states, slopes);
                }
                asked = true;
                factoredSize = Double.NaN;
                needsJacobian = false;
            }
            if (factor(size) && solveStages(time, states, end)) {
                double error = estimateError(time, states, size, attempt > 0 || time != endTime);
                double safety = 0.9 * (2 * MOST_ITERATIONS + 1) / (2 * MOST_ITERATIONS + iterations);
                double growth = Math.clamp(safety / Math.sqrt(Math.sqrt(error)), 0.2, MOST_GROWTH);
                Jacobian.Fit fit = error <= 1 ? checkEnd(end, states, size) : Jacobian.Fit.POOR;
                // Where a switch has opened within the step, small corrections have proved nothing.
                if (error <= 1 && (fit != Jacobian.Fit.TOO_STEEP || (size < 8 * smallest && !undefined))) {
                    accept(time, states, end, attempt > 0 ? Math.min(1, growth) : growth);
                    needsJacobian = isPoor(fit) || (iterations > 2 && rate > SLOW_RATE);
                    return Result.ACCEPTED;
                }
                nextSize = size * (error <= 1 ? 0.3 : growth);
                needsJacobian = error <= 1 && !asked;
            } else {
                nextSize = asked || undefined ? size / 2 : nextSize;
                needsJacobian = !differentiated;
                rate = 1;
            }
            if (nextSize < smallest) {
                return undefined ? Result.UNDEFINED : Result.STEP_TOO_SMALL;
            }
        }
    }

    private static boolean isPoor(Jacobian.Fit fit) {
        return fit.compareTo(Jacobian.Fit.POOR) >= 0;
    }

    /** Checks the Jacobian at the end of an attempt, and leaves the derivatives there in the last of the corrections. */
    private Jacobian.Fit checkEnd(double end, double[] states, double size) throws X {
        for (int index = 0; index < count; index++) {
            trial[index] = states[index] + stages[2][index];
        }
        undefined = !problem.derivatives(end, trial, corrections[2]);
        return undefined ? Jacobian.Fit.TOO_STEEP : jacobian.check(end, trial, corrections[2], size);
    }

    private void accept(double time, double[] states, double end, double growth) {
        double size = end - time;
        // A step that the target has cut short says little about the size that the system allows.
        nextSize = growth < 1 ? size * growth : Math.max(nextSize, growth < LEAST_GROWTH ? size : size * growth);
        System.arraycopy(corrections[2], 0, slopes, 0, count);
        startTime = time;
        endTime = end;
        System.arraycopy(states, 0, startStates, 0, count);
        for (int node = 0; node < 3; node++) {
            System.arraycopy(stages[node], 0, accepted[node], 0, count);
        }
    }

    @Override
    public void interpolate(double time, double[] states) {
        double share = (time - startTime) / (endTime - startTime);
        System.arraycopy(startStates, 0, states, 0, count);
        for (int node = 0; node < 3; node++) {
            double own = NODES[node];
            double next = NODES[(node + 1) % 3];
            double last = NODES[(node + 2) % 3];
            double weight = share / own * ((share - next) / (own - next)) * ((share - last) / (own - last));
            for (int index = 0; index < count; index++) {
                states[index] += weight * accepted[node][index];
            }
        }
    }

    private boolean factor(double size) {
        undefined = false;
        if (!(Math.abs(size - factoredSize) <= 1e-4 * size)) {
            boolean regular = realSystem.factor(GAMMA / size, 0, jacobian.columns)
                    && complexSystem.factor(ALPHA / size, -BETA / size, jacobian.columns);
            factoredSize = regular ? size : Double.NaN;
        }
        return !Double.isNaN(factoredSize);
    }

    /** The simplified Newton method. Returns whether it has converged. */
    private boolean solveStages(double time, double[] states, double end) throws X {
        guessStages(time, states, end - time);
        double previous = Double.NaN;
        // Until a second correction shows the rate, that of the step before stands in for it, with a growing doubt.
        rate = StrictMath.pow(Math.max(rate, 1e-6), 0.8);
        for (iterations = 1; iterations <= MOST_ITERATIONS; iterations++) {
            for (int node = 0; node < 3; node++) {
                for (int index = 0; index < count; index++) {
                    trial[index] = states[index] + stages[node][index];
                }
                double moment = node == 2 ? end : time + NODES[node] * (end - time);
                if (!problem.derivatives(moment, trial, corrections[node])) {
                    undefined = true;
                    return false;
                }
            }
            double norm = correctStages(states, end - time);
            rate = iterations > 1 ? norm / previous : rate;
            if (norm <= NEGLIGIBLE || (rate < 1 && norm * rate / (1 - rate) <= NEWTON_TOLERANCE)) {
                return true;
            }
            if (!Double.isFinite(norm) || (iterations > 1 && rate >= 1)) {
                return false;
            }
            previous = norm;
        }
        return false;
    }

    /** Extends the step before, if this one follows it and is not much longer. */
    private void guessStages(double time, double[] states, double size) {
        boolean follows = time == endTime && size <= 2 * MOST_GROWTH * (endTime - startTime);
        for (int node = 0; node < 3; node++) {
            if (follows) {
                interpolate(time + NODES[node] * size, trial);
            }
            for (int index = 0; index < count; index++) {
                stages[node][index] = follows ? trial[index] - states[index] : 0;
            }
        }
    }

    /** Corrects the stages from the derivatives in {@link #corrections}. Returns the size of the correction. */
    private double correctStages(double[] states, double size) {
        for (int index = 0; index < count; index++) {
            double first = combine(TO_EIGEN[0], stages, index) / size;
            double second = combine(TO_EIGEN[1], stages, index) / size;
            double third = combine(TO_EIGEN[2], stages, index) / size;
            double single = combine(TO_EIGEN[0], corrections, index) - GAMMA * first;
            double real = combine(TO_EIGEN[1], corrections, index) - ALPHA * second - BETA * third;
            corrections[2][index] = combine(TO_EIGEN[2], corrections, index) - ALPHA * third + BETA * second;
            corrections[1][index] = real;
            corrections[0][index] = single;
        }
        realSystem.solve(corrections[0], zeros);
        complexSystem.solve(corrections[1], corrections[2]);
        Arrays.fill(zeros, 0);
        double sum = 0;
        for (int index = 0; index < count; index++) {
            for (int node = 0; node < 3; node++) {
                double change = combine(FROM_EIGEN[node], corrections, index);
                stages[node][index] += change;
                double share = change / (tolerance * (nominals[index] + Math.abs(states[index])));
                sum += share * share;
            }
        }
        return Math.sqrt(sum / (3 * count));
    }

    private static double combine(double[] weights, double[][] vectors, int index) {
        return weights[0] * vectors[0][index] + weights[1] * vectors[1][index] + weights[2] * vectors[2][index];
    }

    /** As a share of the tolerance. After a jump the plain estimate counts fast modes that the step has damped out. */
    private double estimateError(double time, double[] states, double size, boolean afterJump) throws X {
        double[] error = corrections[0];
        System.arraycopy(slopes, 0, error, 0, count);
        double norm = filterError(states, size, error);
        if (norm > 1 && afterJump) {
            for (int index = 0; index < count; index++) {
                trial[index] = states[index] + error[index];
            }
            norm = problem.derivatives(time, trial, error) ? filterError(states, size, error) : norm;
        }
        return Double.isNaN(norm) ? Double.POSITIVE_INFINITY : norm;
    }

    /** Turns the derivatives at the start into the error, and returns its norm. */
    private double filterError(double[] states, double size, double[] error) {
        for (int index = 0; index < count; index++) {
            error[index] += combine(ERROR_WEIGHTS, stages, index) / size;
        }
        realSystem.solve(error, zeros);
        Arrays.fill(zeros, 0);
        double sum = 0;
        for (int index = 0; index < count; index++) {
            double magnitude = Math.max(Math.abs(states[index]), Math.abs(states[index] + stages[2][index]));
            double share = error[index] / (tolerance * (nominals[index] + magnitude));
            sum += share * share;
        }
        return Math.sqrt(sum / count);
    }
}
