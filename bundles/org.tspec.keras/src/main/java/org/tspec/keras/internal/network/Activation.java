package org.tspec.keras.internal.network;

import java.util.Arrays;
import java.util.Locale;
import java.util.function.DoubleUnaryOperator;
import org.apache.commons.math3.special.Erf;

/**
 * An activation function.
 *
 * @param slope of a leaky ReLU below 0, or of a hard sigmoid around 0; else 0
 */
public record Activation(Kind kind, float slope) {
    public static final Activation LINEAR = new Activation(Kind.LINEAR, 0);

    private static final float SELU_ALPHA = 1.6732632f;
    private static final float SELU_SCALE = 1.050701f;

    /** In lower case, these are the names in Keras. */
    public enum Kind {
        LINEAR,
        RELU,
        RELU6,
        LEAKY_RELU,
        ELU,
        SELU,
        GELU,
        SILU,
        HARD_SILU,
        MISH,
        EXPONENTIAL,
        SIGMOID,
        HARD_SIGMOID,
        TANH,
        SOFTPLUS,
        SOFTSIGN,
        SOFTMAX,
        LOG_SOFTMAX;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** The function as that major version of Keras defines it. */
    public static Activation of(Kind kind, int kerasVersion) {
        if (kind == Kind.HARD_SIGMOID) {
            return new Activation(kind, kerasVersion < 3 ? 0.2f : 1f / 6);
        }
        return new Activation(kind, kind == Kind.LEAKY_RELU ? 0.2f : 0);
    }

    boolean isElementwise() {
        return kind != Kind.SOFTMAX && kind != Kind.LOG_SOFTMAX;
    }

    /** Whether it is elementwise, and never falls. */
    boolean isMonotonic() {
        return switch (kind) {
            case GELU, SILU, HARD_SILU, MISH, SOFTMAX, LOG_SOFTMAX -> false;
            case LINEAR, RELU, RELU6, ELU, SELU, EXPONENTIAL, SIGMOID, TANH, SOFTPLUS, SOFTSIGN -> true;
            case LEAKY_RELU, HARD_SIGMOID -> slope >= 0;
        };
    }

    Batch apply(Batch sums) {
        if (kind == Kind.LINEAR) {
            return sums;
        }
        float[][] rows = new float[sums.rows().length][];
        int width = sums.shape().last();
        for (int position = 0; position < sums.positions(); position++) {
            System.arraycopy(apply(sums.vector(position)), 0, rows, position * width, width);
        }
        return sums.withRows(rows);
    }

    /** On the rows along the last axis. */
    float[][] apply(float[][] vector) {
        float[][] result = new float[vector.length][];
        if (isElementwise()) {
            Arrays.setAll(result, unit -> apply(vector[unit]));
            return result;
        }
        float[] max = RowArithmetic.max(vector);
        Arrays.setAll(result, unit -> Exponentials.exp(RowArithmetic.plus(vector[unit], max, -1)));
        float[] total = RowArithmetic.sum(result);
        if (kind == Kind.LOG_SOFTMAX) {
            float[] logarithm = each(total, StrictMath::log);
            Arrays.setAll(result, unit -> RowArithmetic.plus(RowArithmetic.plus(vector[unit], max, -1), logarithm, -1));
        } else {
            for (float[] row : result) {
                RowArithmetic.divide(row, total);
            }
        }
        return result;
    }

    /** Only for a function that is elementwise. */
    float[] apply(float[] row) {
        return switch (kind) {
            case LINEAR -> row;
            case RELU -> RowArithmetic.positive(row);
            case RELU6 -> RowArithmetic.clamped(row, 0, 6);
            case LEAKY_RELU -> RowArithmetic.plus(RowArithmetic.positive(row), negative(row), slope);
            case ELU -> elu(row, 1);
            case SELU -> RowArithmetic.rescaled(elu(row, SELU_ALPHA), 0, SELU_SCALE, 0);
            case GELU -> each(row, x -> x / 2 * Erf.erfc(-Math.clamp(x, -10, 10) / Math.sqrt(2)));
            case SILU -> RowArithmetic.times(row, Exponentials.sigmoid(row));
            case HARD_SILU -> RowArithmetic.times(row, hardSigmoid(row, 1f / 6));
            case MISH -> RowArithmetic.times(row, Exponentials.tanh(softplus(row)));
            case EXPONENTIAL -> Exponentials.exp(row);
            case SIGMOID -> Exponentials.sigmoid(row);
            case HARD_SIGMOID -> hardSigmoid(row, slope);
            case TANH -> Exponentials.tanh(row);
            case SOFTPLUS -> softplus(row);
            case SOFTSIGN -> softsign(row);
            case SOFTMAX, LOG_SOFTMAX -> throw new IllegalStateException(kind + " needs a whole vector");
        };
    }

    private static float[] negative(float[] row) {
        return RowArithmetic.clamped(row, Float.NEGATIVE_INFINITY, 0);
    }

    private static float[] elu(float[] row, float alpha) {
        return RowArithmetic.plus(
                RowArithmetic.positive(row), RowArithmetic.rescaled(Exponentials.exp(negative(row)), 1, 1, 0), alpha);
    }

    private static float[] hardSigmoid(float[] row, float slope) {
        return RowArithmetic.clamped(RowArithmetic.rescaled(row, 0, slope, 0.5f), 0, 1);
    }

    /** max(x, 0) + log(1 + exp(-|x|)), which cannot overflow. */
    private static float[] softplus(float[] row) {
        float[] small = Exponentials.exp(RowArithmetic.plus(negative(row), RowArithmetic.positive(row), -1));
        return RowArithmetic.plus(RowArithmetic.positive(row), each(small, StrictMath::log1p), 1);
    }

    private static float[] softsign(float[] row) {
        float[] result = new float[row.length];
        for (int test = 0; test < result.length; test++) {
            result[test] = row[test] / (1 + Math.abs(row[test]));
        }
        return result;
    }

    private static float[] each(float[] row, DoubleUnaryOperator function) {
        float[] result = new float[row.length];
        for (int test = 0; test < result.length; test++) {
            result[test] = Float.isNaN(row[test]) ? Float.NaN : (float) function.applyAsDouble(row[test]);
        }
        return result;
    }

    @Override
    public String toString() {
        return kind.toString();
    }
}
