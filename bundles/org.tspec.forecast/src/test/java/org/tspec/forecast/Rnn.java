package org.tspec.forecast;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** A small recurrent network with a linear head, trained by Adam: as cheap a stand-in for an LSTM as there is. */
final class Rnn {
    private static final int UNITS = 4;
    private static final int BIAS = UNITS;
    private static final int RECURRENT = 2 * UNITS;
    private static final int HEAD = RECURRENT + UNITS * UNITS;
    private static final double RATE = 0.02;

    private final int horizon;
    private final int readStep;
    private final double[] weights;
    private final double[] firstMoment;
    private final double[] secondMoment;
    private int steps;

    /** Scaled values, and those that follow them. */
    record Window(double[] inputs, double[] targets) {}

    /** The head reads the state after {@code readStep} inputs. */
    Rnn(int horizon, int readStep, SplittableRandom random) {
        this.horizon = horizon;
        this.readStep = readStep;
        weights = random.doubles(HEAD + horizon * (UNITS + 1L), -0.5, 0.5).toArray();
        firstMoment = new double[weights.length];
        secondMoment = new double[weights.length];
    }

    int steps() {
        return steps;
    }

    double[] forecast(double[] inputs) {
        return head(states(inputs)[readStep]);
    }

    private double[][] states(double[] inputs) {
        double[][] states = new double[readStep + 1][UNITS];
        for (int step = 0; step < readStep; step++) {
            for (int unit = 0; unit < UNITS; unit++) {
                double sum = weights[unit] * inputs[step] + weights[BIAS + unit];
                for (int other = 0; other < UNITS; other++) {
                    sum += weights[RECURRENT + unit * UNITS + other] * states[step][other];
                }
                states[step + 1][unit] = sum / Math.sqrt(1 + sum * sum);
            }
        }
        return states;
    }

    private double[] head(double[] state) {
        double[] outputs = new double[horizon];
        for (int output = 0; output < horizon; output++) {
            outputs[output] = weights[HEAD + output * (UNITS + 1) + UNITS];
            for (int unit = 0; unit < UNITS; unit++) {
                outputs[output] += weights[HEAD + output * (UNITS + 1) + unit] * state[unit];
            }
        }
        return outputs;
    }

    /** An empty batch has a gradient of zero, as in TensorFlow, and still takes a step. */
    void fit(List<Window> batch) {
        double[] gradient = new double[weights.length];
        batch.forEach(window -> addGradient(window, 2.0 / batch.size() / horizon, gradient));
        steps++;
        double first = 1 - Math.pow(0.9, steps);
        double second = 1 - Math.pow(0.999, steps);
        for (int index = 0; index < weights.length; index++) {
            firstMoment[index] = 0.9 * firstMoment[index] + 0.1 * gradient[index];
            secondMoment[index] = 0.999 * secondMoment[index] + 0.001 * gradient[index] * gradient[index];
            weights[index] -= RATE * firstMoment[index] / first / (Math.sqrt(secondMoment[index] / second) + 1e-8);
        }
    }

    private void addGradient(Window window, double factor, double[] gradient) {
        double[][] states = states(window.inputs());
        double[] outputs = head(states[readStep]);
        double[] byState = new double[UNITS];
        for (int output = 0; output < horizon; output++) {
            double error = factor * (outputs[output] - window.targets()[output]);
            gradient[HEAD + output * (UNITS + 1) + UNITS] += error;
            for (int unit = 0; unit < UNITS; unit++) {
                gradient[HEAD + output * (UNITS + 1) + unit] += error * states[readStep][unit];
                byState[unit] += error * weights[HEAD + output * (UNITS + 1) + unit];
            }
        }
        for (int step = readStep; step > 0; step--) {
            double[] later = byState.clone();
            Arrays.fill(byState, 0);
            for (int unit = 0; unit < UNITS; unit++) {
                double rest = 1 - states[step][unit] * states[step][unit];
                double bySum = later[unit] * rest * Math.sqrt(Math.max(0, rest));
                gradient[unit] += bySum * window.inputs()[step - 1];
                gradient[BIAS + unit] += bySum;
                for (int other = 0; other < UNITS; other++) {
                    gradient[RECURRENT + unit * UNITS + other] += bySum * states[step - 1][other];
                    byState[other] += bySum * weights[RECURRENT + unit * UNITS + other];
                }
            }
        }
    }
}
