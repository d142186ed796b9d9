package org.tspec.search.internal;

/** Equation 5 of the paper: the Euclidean distance at each row, averaged, and divided by the number of channels. */
final class Distance {
    private Distance() {}

    static double between(double[][] first, double[][] second) {
        return sum(first, second, Double.POSITIVE_INFINITY) / samples(first);
    }

    /** The distance from zero. */
    static double size(double[][] values) {
        return between(values, new double[values.length][values[0].length]);
    }

    /** As {@code between(first, second) < limit}, but it stops as soon as the answer is no. */
    static boolean isBelow(double[][] first, double[][] second, double limit) {
        double total = limit * samples(first);
        return sum(first, second, total) < total;
    }

    private static double samples(double[][] channels) {
        return (double) channels.length * channels[0].length;
    }

    private static double sum(double[][] first, double[][] second, double enough) {
        double sum = 0;
        for (int row = 0; row < first[0].length && sum < enough; row++) {
            double squares = 0;
            for (int channel = 0; channel < first.length; channel++) {
                double difference = first[channel][row] - second[channel][row];
                squares += difference * difference;
            }
            sum += Math.sqrt(squares);
        }
        return sum;
    }
}
