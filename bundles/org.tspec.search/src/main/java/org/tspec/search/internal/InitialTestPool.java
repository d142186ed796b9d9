package org.tspec.search.internal;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.tspec.search.SearchConfiguration;

/** Draws initial tests. Each new one costs a simulation, so a pool that is full hands out those that it has. */
final class InitialTestPool {
    private final OperatingPointSimulator simulator;
    private final List<SearchConfiguration.Shape> shapes;
    private final int capacity;
    private final boolean sparse;
    private final RandomGenerator random;
    private final List<Program.Initial> drawn = new ArrayList<>();

    /**
     * With a capacity of 0 every test is new. If {@code sparse}, a test leaves some channels at zero: one with a narrow
     * range would otherwise keep all the others from being scaled up.
     */
    InitialTestPool(
            OperatingPointSimulator simulator,
            List<SearchConfiguration.Shape> shapes,
            int capacity,
            boolean sparse,
            RandomGenerator random) {
        this.sparse = sparse && simulator.channels().size() > 1;
        this.simulator = simulator;
        this.shapes = shapes;
        this.capacity = capacity;
        this.random = random;
    }

    Program.Initial draw() {
        if (capacity == 0) {
            return fresh();
        }
        if (drawn.size() < capacity) {
            drawn.add(fresh());
            return drawn.getLast();
        }
        return drawn.get(random.nextInt(capacity));
    }

    Program.Initial fresh() {
        if (shapes.isEmpty()) {
            OperatingPointSimulator.Channel moving = simulator
                    .channels()
                    .get(sparse ? random.nextInt(simulator.channels().size()) : 0);
            return initial(
                    simulator,
                    channel -> sparse && !channel.equals(moving) && random.nextInt(3) > 0
                            ? InputPattern.ZERO
                            : InputPattern.Corners.random(channel.amplitude(), simulator.grid(), random));
        }
        SearchConfiguration.Shape drawnShape = shapes.get(random.nextInt(shapes.size()));
        if (drawnShape.channelWise()) {
            int sign = sign();
            return initial(simulator, channel -> userDefined(drawnShape, channel, sign));
        }
        List<SearchConfiguration.Shape> single =
                shapes.stream().filter(shape -> !shape.channelWise()).toList();
        return initial(simulator, channel -> userDefined(single.get(random.nextInt(single.size())), channel, sign()));
    }

    private int sign() {
        return random.nextBoolean() ? 1 : -1;
    }

    static InputPattern userDefined(
            SearchConfiguration.Shape shape, OperatingPointSimulator.Channel channel, int sign) {
        String column =
                shape.channelWise() ? channel.name() : shape.columns().names().getFirst();
        return shape.columns().names().contains(column)
                ? new InputPattern.UserDefined(sign * channel.amplitude(), shape, column)
                : InputPattern.ZERO;
    }

    /** A test in which all other channels stay at the operating point. */
    static Program.Initial oneChannel(
            OperatingPointSimulator simulator, OperatingPointSimulator.Channel moving, InputPattern pattern) {
        return initial(simulator, channel -> channel.equals(moving) ? pattern : InputPattern.ZERO);
    }

    static Program.Initial initial(
            OperatingPointSimulator simulator, Function<OperatingPointSimulator.Channel, InputPattern> pattern) {
        var patterns = new LinkedHashMap<String, InputPattern>();
        simulator.channels().forEach(channel -> patterns.put(channel.name(), pattern.apply(channel)));
        return new Program.Initial(patterns);
    }
}
