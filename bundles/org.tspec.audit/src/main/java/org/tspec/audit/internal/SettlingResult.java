package org.tspec.audit.internal;

/**
 * How an output ends in an experiment whose inputs are constant from the row {@code since} on.
 *
 * @param reference the input that the output tracks
 */
record SettlingResult(Response run, int since, VariedInput reference, TailStatistics tail, State state) {
    enum State {
        FOLLOWS,
        /** It is on its way to its reference, or its swing dies out. */
        MOVES,
        /** It is at rest, away from its reference. */
        OFF,
        OSCILLATES,
        /** It moves away from its reference. */
        DIVERGES,
        FAILED
    }

    static SettlingResult of(Response run, int since, VariedInput reference) {
        double span = reference.span();
        TailStatistics tail = TailStatistics.of(
                run.output(reference.tracker()), (since + run.rows()) / 2, Thresholds.NEGLIGIBLE * span);
        double level = run.schedule().level(reference.name());
        State state = run.failed() ? State.FAILED : state(tail, level, span, 0);
        if (state == State.OFF || state == State.DIVERGES || state == State.OSCILLATES) {
            double resolution = ResolutionEstimator.estimate(run.output(reference.tracker()));
            state = state(tail, level, span, resolution < Thresholds.NOISE * span ? resolution : 0);
        }
        return new SettlingResult(run, since, reference, tail, state);
    }

    /** A loop hunts by a step or so of a {@code resolution} that is too fine to be a symptom. */
    private static State state(TailStatistics tail, double level, double span, double resolution) {
        if (tail.swings(span) && tail.swing() > 1.6 * resolution) {
            return tail.decays() ? State.MOVES : State.OSCILLATES;
        }
        double error = Math.abs(tail.last() - level);
        if (error < Math.max(Thresholds.ERROR * span, 1.6 * resolution)) {
            boolean restless =
                    Math.abs(tail.drift()) + (tail.crossings() < 8 ? tail.scatter() : 0) > Thresholds.ERROR * span / 2;
            return restless || (tail.period() > 0 && tail.growth() > 1.5) ? State.MOVES : State.FOLLOWS;
        }
        boolean nears = error < Math.abs(tail.first() - level);
        boolean creeps = nears && Math.abs(tail.drift()) > 4 * tail.scatter();
        if (Math.abs(tail.drift()) < (creeps ? 0.002 : 0.02) * error || tail.remaining() < 0.15 * error) {
            return tail.crossings() < 8 && tail.scatter() > 0.2 * error ? State.MOVES : State.OFF;
        }
        return nears ? State.MOVES : State.DIVERGES;
    }

    double level() {
        return run.schedule().level(reference.name());
    }

    /** The output minus its reference. */
    double error() {
        return tail.last() - level();
    }

    String output() {
        return reference.tracker();
    }

    int tailRow() {
        return (since + run.rows()) / 2;
    }

    boolean isAtRest() {
        return state == State.FOLLOWS || state == State.OFF;
    }
}
