package org.tspec.search.internal;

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
import org.tspec.core.trace.Trace;
import org.tspec.search.MetamorphicRelation;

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
        /** Over the rows from one share of the run to another: 1 if the output is on its reference, 0 if it is still. */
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

    private final ProbedSettings tuning;
    private final OperatingPointSimulator bench;
    private final Map<Program.Initial, OperatingPointSimulator.Channel> small = new LinkedHashMap<>();
    private final Map<Program, OperatingPointSimulator.Channel> large = new LinkedHashMap<>();
    private final List<String> unfollowed = new ArrayList<>();
    private @Nullable String unrepeated;

    /** With {@code ownPatterns} there are no large moves, as the user has chosen the shapes that may be scaled. */
    LoopCheck(ProbedSettings tuning, List<MetamorphicRelation> relations, boolean ownPatterns) {
        this.tuning = tuning;
        bench = tuning.bench();
        for (OperatingPointSimulator.Channel channel : bench.channels()) {
            for (int sign : List.of(1, -1)) {
                InputPattern move = ProbeRuns.pattern(bench, sign * channel.amplitude(), ownPatterns ? RAMP : STEP);
                Program.Initial initial =
                        InitialTestPool.initial(bench, other -> other.equals(channel) ? move : InputPattern.STILL);
                small.put(initial, channel);
                if (!ownPatterns) {
                    enlarged(initial, relations).ifPresent(program -> large.put(program, channel));
                }
            }
        }
    }

    /** Under the relation that enlarges it the most within the range, with its numbers at their top. */
    private Optional<Program> enlarged(Program.Initial initial, List<MetamorphicRelation> relations) {
        return relations.stream()
                .filter(relation -> relation.operands().size() == 1)
                .<Program>map(relation -> new Program.Derived(
                        relation,
                        List.of(initial),
                        relation.numbers().stream()
                                .map(number -> Breeder.numberAt(number, 1))
                                .toList()))
                .filter(program -> bench.isInRange(FollowUp.inputOf(program, bench)) && peak(program) > peak(initial))
                .max(Comparator.comparingDouble(this::peak));
    }

    private double peak(Program program) {
        return OperatingPointSimulator.peak(FollowUp.inputOf(program, bench));
    }

    /** The most simulations that it takes. */
    int cost() {
        return small.size() + large.size() + REPEATED;
    }

    /** Tells {@code witness} of each large move. A simulation that fails is in the logbook, and shows nothing here. */
    void run(FitnessEvaluator assessor, SearchLog logbook, Consumer<Candidate.Measured> witness) {
        Map<Program.Initial, FollowUp> responses = assessor.responsesTo(List.copyOf(small.keySet()));
        var tests = new ArrayList<Candidate.Measured>();
        assessor.assess(List.copyOf(large.keySet()), List.of(), _ -> true, witness.andThen(tests::add));
        assessor.restore(tests);
        for (OperatingPointSimulator.Channel channel : bench.tracked()) {
            Stream<FollowUp> smallMoves = responses.entrySet().stream()
                    .filter(entry -> channel.equals(small.get(entry.getKey())))
                    .map(Map.Entry::getValue);
            Stream<FollowUp> largeMoves = tests.stream()
                    .filter(test -> channel.equals(large.get(test.program())))
                    .flatMap(test -> test.traces().stream()
                            .map(evidence ->
                                    FollowUp.given(test.input().columns(), tuning.deviation(evidence.outputs()))));
            checkFollowing(channel, Stream.concat(smallMoves, largeMoves).toList());
        }
        FollowUp rest = FollowUp.given(
                bench.noDeviation(),
                new double[bench.tracked().size()][bench.grid().rows()]);
        checkRepeating(
                Stream.concat(Stream.of(rest), responses.values().stream())
                        .limit(REPEATED)
                        .toList(),
                logbook);
    }

    private void checkFollowing(OperatingPointSimulator.Channel channel, List<FollowUp> tests) {
        int index = bench.indexOf(channel.name());
        List<Move> moves = tests.stream()
                .map(test -> new Move(test.input()[index], test.expected()[index]))
                .toList();
        if (!moves.isEmpty() && moves.stream().noneMatch(Move::follows)) {
            int last = bench.grid().rows() - 1;
            unfollowed.add(channel.name() + " does not follow its reference: when " + channel.input() + " changes by "
                    + bench.quantity(channel.input(), moves.getFirst().input()[last]) + ", " + channel.name()
                    + " changes by "
                    + bench.quantity(channel.name(), moves.getFirst().response()[last])
                    + "; check the connections and 'tracks', or give a slow loop a longer duration and warmup");
        }
    }

    private void checkRepeating(List<FollowUp> earlier, SearchLog logbook) {
        List<Response> again =
                logbook.probe(bench, earlier.stream().map(FollowUp::input).toList());
        for (int index = 0; index < earlier.size(); index++) {
            if (again.get(index) instanceof Response.Usable(Trace outputs)) {
                double[][] difference = ChannelArithmetic.plus(
                        tuning.deviation(outputs), -1, earlier.get(index).expected());
                for (OperatingPointSimulator.Channel channel : bench.tracked()) {
                    double most = OperatingPointSimulator.peak(difference[bench.indexOf(channel.name())]);
                    if (unrepeated == null && most > OperatingPointSimulator.ROUNDING * channel.amplitude()) {
                        unrepeated = "the system does not repeat: " + channel.name() + " differs by up to "
                                + bench.quantity(channel.name(), most)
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
