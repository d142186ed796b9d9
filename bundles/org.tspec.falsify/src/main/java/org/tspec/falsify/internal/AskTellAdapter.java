package org.tspec.falsify.internal;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import org.apache.commons.math3.analysis.MultivariateFunction;
import org.jspecify.annotations.Nullable;

/**
 * Turns an optimiser that calls its objective into one that is asked for points, so that the points of several can be
 * simulated as a batch. It runs in a thread of its own, and sees nothing but the values that it is told.
 */
final class AskTellAdapter implements AutoCloseable {
    private static final double[] END = {};

    private final BlockingQueue<double[]> points = new LinkedBlockingQueue<>();
    private final BlockingQueue<Double> values = new LinkedBlockingQueue<>();
    private final Thread thread;

    AskTellAdapter(Consumer<MultivariateFunction> optimiser) {
        thread = Thread.ofVirtual().start(() -> {
            try {
                optimiser.accept(point -> {
                    points.add(point.clone());
                    return take(values);
                });
            } catch (RuntimeException _) {
                // It was closed, or its model of a flat or jumping function broke down. Either way its run is over.
            } finally {
                points.add(END);
            }
        });
    }

    /** The next point, whose value must be told before another is asked for; null if the optimiser has ended. */
    double @Nullable [] ask() {
        double[] point = take(points);
        return point.length == 0 ? null : point;
    }

    void tell(double value) {
        values.add(value);
    }

    private static <T> T take(BlockingQueue<T> queue) {
        try {
            return queue.take();
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }

    @Override
    public void close() {
        thread.interrupt();
    }
}
