package org.tspec.fmi.internal.solver;

/**
 * The explicit Runge-Kutta method of Dormand and Prince of order 5(4), with the dense output and the test for stiffness of
 * Hairer, Nørsett and Wanner, "Solving Ordinary Differential Equations", I, section II.6, and II, section IV.2.
 */
public final class DormandPrinceIntegrator<X extends Exception> implements Integrator<X> {
    private static final double[] NODES = {0, 1.0 / 5, 3.0 / 10, 4.0 / 5, 8.0 / 9, 1, 1};

    /** For each stage. The last one is at the solution, and is the first of the next step. */
    private static final double[][] WEIGHTS = {
        {},
        {1.0 / 5},
        {3.0 / 40, 9.0 / 40},
        {44.0 / 45, -56.0 / 15, 32.0 / 9},
        {19372.0 / 6561, -25360.0 / 2187, 64448.0 / 6561, -212.0 / 729},
        {9017.0 / 3168, -355.0 / 33, 46732.0 / 5247, 49.0 / 176, -5103.0 / 18656},
        {35.0 / 384, 0, 500.0 / 1113, 125.0 / 192, -2187.0 / 6784, 11.0 / 84}
    };

    private static final double[] ERROR_WEIGHTS = {
        71.0 / 57600, 0, -71.0 / 16695, 71.0 / 1920, -17253.0 / 339200, 22.0 / 525, -1.0 / 40
    };

    private static final double[] DENSE_WEIGHTS = {
        -12715105075.0 / 11282082432.0,
        0,
        87487479700.0 / 32700410799.0,
        -10690763975.0 / 1880347072.0,
        701980252875.0 / 199316789632.0,
        -1453857185.0 / 822651844.0,
        69997945.0 / 29380423.0
    };

    private static final int LAST = 6;

    /** The method is stable up to a step of 3.3 times the shortest time constant. Accuracy keeps it well below that. */
    private static final double STIFF_STEP = 2;

    /** By so many, and by one for each state, the steps that stability has limited must outnumber the others. */
    private static final int STIFF_STEPS = 15;

    private final OdeProblem<X> problem;
    private final double tolerance;
    private final double[] nominals;
    private final double[][] slopes;

    /** The states of each stage. */
    private final double[][] stages;

    private double startTime;
    private double endTime = Double.NaN;
    private double nextSize;
    private int stiffSteps;

    public DormandPrinceIntegrator(OdeProblem<X> problem, double tolerance, double[] nominals, double firstSize) {
        this.problem = problem;
        this.tolerance = tolerance;
        this.nominals = nominals;
        nextSize = firstSize;
        slopes = new double[NODES.length][nominals.length];
        stages = new double[NODES.length][nominals.length];
    }

    /** Whether stability, and not accuracy, has come to limit the steps. */
    public boolean isStiff() {
        return stiffSteps > STIFF_STEPS + nominals.length;
    }

    @Override
    public void restart() {
        endTime = Double.NaN;
    }

    @Override
    public double endTime() {
        return endTime;
    }

    @Override
    public Result step(double time, double[] states, double target) throws X {
        if (time == endTime) {
            System.arraycopy(slopes[LAST], 0, slopes[0], 0, states.length);
        } else if (!problem.derivatives(time, states, slopes[0])) {
            return Result.UNDEFINED;
        }
        System.arraycopy(states, 0, stages[0], 0, states.length);
        for (boolean first = true; ; first = false) {
            double end = Integrator.endOfStep(time, target, nextSize);
            double size = end - time;
            boolean defined = computeStages(time, end);
            double error = defined ? error(size) : Double.POSITIVE_INFINITY;
            double growth = Math.clamp(0.9 / StrictMath.pow(error, 0.2), 0.2, first ? 10 : 1);
            if (error <= 1) {
                // A step that the target has cut short says little about the size that the system allows.
                nextSize = growth < 1 ? size * growth : Math.max(nextSize, size * growth);
                stiffSteps = end == target
                        ? stiffSteps
                        : Math.max(0, stiffSteps + (size * fastestRate() > STIFF_STEP ? 1 : -1));
                startTime = time;
                endTime = end;
                return Result.ACCEPTED;
            }
            nextSize = size * growth;
            if (nextSize < Integrator.smallestStep(time)) {
                return defined ? Result.STEP_TOO_SMALL : Result.UNDEFINED;
            }
        }
    }

    private boolean computeStages(double time, double end) throws X {
        for (int stage = 1; stage <= LAST; stage++) {
            for (int index = 0; index < nominals.length; index++) {
                stages[stage][index] = stages[0][index] + (end - time) * combine(WEIGHTS[stage], index);
            }
            double moment = NODES[stage] == 1 ? end : time + NODES[stage] * (end - time);
            if (!problem.derivatives(moment, stages[stage], slopes[stage])) {
                return false;
            }
        }
        return true;
    }

    private double combine(double[] weights, int index) {
        double sum = 0;
        for (int stage = 0; stage < weights.length; stage++) {
            sum += weights[stage] * slopes[stage][index];
        }
        return sum;
    }

    private double scale(int index) {
        return nominals[index] + Math.max(Math.abs(stages[0][index]), Math.abs(stages[LAST][index]));
    }

    /** As a share of the tolerance. */
    private double error(double size) {
        double sum = 0;
        for (int index = 0; index < nominals.length; index++) {
            double share = size * combine(ERROR_WEIGHTS, index) / (tolerance * scale(index));
            sum += share * share;
        }
        return Double.isNaN(sum) ? Double.POSITIVE_INFINITY : Math.sqrt(sum / nominals.length);
    }

    /** Of the fastest mode, in 1/s. The last two stages show it, as they share their time. */
    private double fastestRate() {
        double response = 0;
        double distance = 0;
        for (int index = 0; index < nominals.length; index++) {
            double change = (slopes[LAST][index] - slopes[LAST - 1][index]) / scale(index);
            double move = (stages[LAST][index] - stages[LAST - 1][index]) / scale(index);
            response += change * change;
            distance += move * move;
        }
        return distance > 0 ? Math.sqrt(response / distance) : 0;
    }

    @Override
    public void interpolate(double time, double[] states) {
        double size = endTime - startTime;
        double done = (time - startTime) / size;
        double rest = 1 - done;
        for (int index = 0; index < states.length; index++) {
            double change = stages[LAST][index] - stages[0][index];
            double early = size * slopes[0][index] - change;
            double late = change - size * slopes[LAST][index] - early;
            double bulge = early + done * (late + rest * size * combine(DENSE_WEIGHTS, index));
            states[index] = stages[LAST][index] - rest * (change - done * bulge);
        }
    }
}
