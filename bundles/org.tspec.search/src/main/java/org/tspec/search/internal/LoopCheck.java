package org.tspec.search.internal;

import static org.tspec.core.trace.SampleMath.peak;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.trace.Trace;

/**
 * The fixed tests after the evolution: each channel alone moves up and down, by its amplitude and to the ends of its
 * range. They show whether the outputs follow their references and repeat, which no relation can: a dead model is
 * perfectly linear.
 */
final class LoopCheck {
    /** Corners as shares of the duration. The ramp is for systems whose own patterns may be there to avoid steps. */
    private static final List<Double> STEP = List.of(0.1);

    private static final List<Double> RAMP = List.of(0.1, 0.5);

    /** An output follows if it ends with this share of the move less error than if it had stood still. */
    private static final double FOLLOWS = 0.1;

    /** A slow one follows from this share on, if that grew by a tenth from the third quarter of the run to the last. */
    private static final double STARTS_TO_FOLLOW = 0.01;

    private static final double GROWTH = 1.1;

    /** The operating point, and the first move. */
    private static final int REPEATED = 2;

    /** The input and the response of one channel, as deviations. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Move(double[] input, double[] response) {
        /** Over the samples from one share of the run to another: 1 if the output is on its reference, 0 if it has not moved. */
        double progress(double from, double to) {
            int last = input.length - 1;
            double error = IntStream.rangeClosed((int) Math.ceil(from * last), (int) Math.ceil(to * last))
                    .mapToDouble(row -> Math.abs(response[row] - input[row]))
                    .average()
                    .orElseThrow();
            return 1 - error / Math.abs(input[last]);
        }

        boolean follows() {
            double end = progress(0.75, 1);
            return end >= FOLLOWS || (end >= STARTS_TO_FOLLOW && end >= GROWTH * progress(0.5, 0.75));
        }
    }

    private final SearchContext context;
    private final OperatingPointSimulator simulator;
    private final Map<Program.Initial, OperatingPointSimulator.Channel> small = new LinkedHashMap<>();
    private final Map<Program, OperatingPointSimulator.Channel> large = new LinkedHashMap<>();
    private final List<String> unfollowed = new ArrayList<>();
    private @Nullable String unrepeated;

    /** With a user's patterns there are no large moves, as the user has chosen the shapes that may be scaled. */
    LoopCheck(SearchContext context) {
        this.context = context;
        simulator = context.simulator();
        boolean ownPatterns = !context.config().patterns().isEmpty();
        for (OperatingPointSimulator.Channel channel : simulator.channels()) {
            for (int sign : List.of(1, -1)) {
                InputPattern move = ProbeRuns.pattern(simulator, sign * channel.amplitude(), ownPatterns ? RAMP : STEP);
                Program.Initial initial = InitialTestPool.oneChannel(simulator, channel, move);
                small.put(initial, channel);
                if (!ownPatterns) {
                    enlarged(initial).ifPresent(program -> large.put(program, channel));
                }
            }
        }
    }

    /** Under the relation that enlarges it the most within the range, with its numbers at their top. */
    private Optional<Program> enlarged(Program.Initial initial) {
        return context.relations().stream()
                .filter(relation -> relation.operands().size() == 1)
                .<Program>map(relation -> Program.Derived.of(relation, List.of(initial), () -> 1))
                .filter(program -> simulator.isInRange(ProgramDeriver.inputOf(program, simulator))
                        && amplitude(program) > amplitude(initial))
                .max(Comparator.comparingDouble(this::amplitude));
    }

    private double amplitude(Program program) {
        return peak(ProgramDeriver.inputOf(program, simulator));
    }

    /** The most simulations that it takes. */
    int cost() {
        return small.size() + large.size() + REPEATED;
    }

    /** Tells {@code listener} of each large move. A simulation that fails is in the log, and shows nothing here. */
    void run(FitnessEvaluator evaluator, Consumer<Candidate.Measured> listener) {
        Map<Program.Initial, FollowUp> responses = evaluator.responsesTo(small.keySet());
        var tests = new ArrayList<Candidate.Measured>();
        evaluator.evaluate(List.copyOf(large.keySet()), List.of(), _ -> true, listener.andThen(tests::add));
        evaluator.restore(tests);
        for (OperatingPointSimulator.Channel channel : simulator.tracked()) {
            Stream<FollowUp> smallMoves = responses.entrySet().stream()
                    .filter(entry -> channel.equals(small.get(entry.getKey())))
                    .map(Map.Entry::getValue);
            Stream<FollowUp> largeMoves = tests.stream()
                    .filter(test -> channel.equals(large.get(test.program())))
                    .flatMap(test -> test.traces().stream())
                    .map(context::response);
            checkFollowing(channel, Stream.concat(smallMoves, largeMoves).toList());
        }
        FollowUp rest = FollowUp.given(
                simulator.noDeviation(),
                new double[simulator.tracked().size()][simulator.grid().rows()]);
        checkRepeating(Stream.concat(Stream.of(rest), responses.values().stream())
                .limit(REPEATED)
                .toList());
    }

    private void checkFollowing(OperatingPointSimulator.Channel channel, List<FollowUp> tests) {
        int index = simulator.indexOf(channel.name());
        List<Move> moves = tests.stream()
                .map(test -> new Move(test.input()[index], test.expected()[index]))
                .toList();
        if (!moves.isEmpty() && moves.stream().noneMatch(Move::follows)) {
            int last = simulator.grid().rows() - 1;
            unfollowed.add(channel.name() + " does not follow its reference: when " + channel.input() + " changes by "
                    + simulator.quantity(channel.input(), moves.getFirst().input()[last]) + ", " + channel.name()
                    + " changes by "
                    + simulator.quantity(channel.name(), moves.getFirst().response()[last])
                    + "; check the connections and 'tracks', or give a slow loop a longer duration and warmup");
        }
    }

    private void checkRepeating(List<FollowUp> earlier) {
        List<Outcome> again = context.log()
                .probe(simulator, earlier.stream().map(FollowUp::input).toList());
        for (int index = 0; index < earlier.size(); index++) {
            if (again.get(index) instanceof Outcome.Completed(Trace outputs)) {
                double[][] difference = ChannelArithmetic.plus(
                        context.deviation(simulator.tracking(outputs)),
                        -1,
                        earlier.get(index).expected());
                for (OperatingPointSimulator.Channel channel : simulator.tracked()) {
                    double most = peak(difference[simulator.indexOf(channel.name())]);
                    if (unrepeated == null && most > OperatingPointSimulator.ROUNDING * channel.amplitude()) {
                        unrepeated = "the system does not repeat: " + channel.name() + " differs by up to "
                                + simulator.quantity(channel.name(), most)
                                + " between two simulations with the same input; give its noise a fixed seed, or turn it off";
                    }
                }
            }
        }
    }

    /** A sentence on each output that does not follow its reference. */
    List<String> unfollowed() {
        return List.copyOf(unfollowed);
    }

    /** A sentence, if two simulations with the same input differ. */
    Optional<String> unrepeated() {
        return Optional.ofNullable(unrepeated);
    }
}
