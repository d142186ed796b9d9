package org.tspec.benchmark;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.tspec.benchmark.SeededFault.Kind;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.trace.Numbers;
import org.tspec.fmi.Variable;
import org.tspec.fmi.coupling.Connection;
import org.tspec.fmi.coupling.Endpoint;

/** Draws the faults of one loop, each of which fails a test. They depend on nothing but the loop. */
final class FaultSeeder {
    private static final int BUGS_PER_PART = 3;
    private static final int CONTROLLER_PARAMETERS = 2;
    private static final int CONNECTIONS = 2;

    /** So many faults of one parameter or connection are tried. */
    private static final int DRAWS = 6;

    private final ZooLoop loop;
    private final Predicate<String> wanted;
    private final List<SeededFault> seeded = new ArrayList<>();

    private FaultSeeder(ZooLoop loop, Predicate<String> wanted) {
        this.loop = loop;
        this.wanted = wanted;
    }

    /** Those whose names are wanted. */
    static List<SeededFault> faults(ZooLoop loop, Predicate<String> wanted) throws IOException, InputException {
        var seeder = new FaultSeeder(loop, wanted);
        for (String part : ZooLoop.PARTS) {
            seeder.seed("bugs of " + part, BUGS_PER_PART, loop.bugs(part), (bug, _) -> seeder.inCode(part, bug));
        }
        for (String part : ZooLoop.PARTS) {
            int count = part.equals(ZooLoop.CONTROLLER) ? CONTROLLER_PARAMETERS : 1;
            seeder.seed("parameters of " + part, count, parameters(loop, part), seeder::inParameter);
        }
        seeder.seed("connections", CONNECTIONS, loop.system().coupling().connections(), seeder::inConnection);
        return seeder.seeded;
    }

    /** How many parameters and connections a guess can choose from. */
    static int elements(ZooLoop loop) {
        return loop.system().coupling().connections().size()
                + ZooLoop.PARTS.stream()
                        .mapToInt(part -> parameters(loop, part).size())
                        .sum();
    }

    private static List<Endpoint> parameters(ZooLoop loop, String part) {
        return loop.system().instances().stream()
                .filter(instance -> instance.name().equals(part))
                .flatMap(instance -> instance.fmu().description().variables().values().stream())
                .filter(variable -> variable.causality() == Variable.Causality.PARAMETER
                        && !variable.name().equals("bug"))
                .sorted(Comparator.comparing(Variable::name))
                .map(variable -> new Endpoint(part, variable))
                .toList();
    }

    /** Takes the elements in a random order, and gives each the first of its faults that fails a test. */
    private <E> void seed(
            String what, int count, List<E> elements, BiFunction<E, RandomGenerator, List<SeededFault>> draw)
            throws IOException, InputException {
        var random = new SplittableRandom((loop.name() + " " + what).hashCode());
        var order = new ArrayList<>(elements);
        Collections.shuffle(order, random);
        List<List<SeededFault>> candidates =
                order.stream().map(element -> draw.apply(element, random)).toList();
        if (candidates.stream().flatMap(List::stream).map(SeededFault::name).noneMatch(wanted)) {
            return;
        }
        var found = new ArrayList<SeededFault>();
        for (List<SeededFault> ofOneElement : candidates) {
            for (SeededFault fault : ofOneElement) {
                if (found.size() < count && loop.failsATest(fault)) {
                    found.add(fault);
                    break;
                }
            }
        }
        if (found.size() < count) {
            System.err.println(loop.name() + ": only " + found.size() + " " + what + " fail a test, not " + count);
        }
        found.stream().filter(fault -> wanted.test(fault.name())).forEach(seeded::add);
    }

    private List<SeededFault> inCode(String part, String bug) {
        return List.of(
                new SeededFault(loop.name(), Kind.CODE, part, bug, "const " + ZooLoop.role(part) + "Bug = " + bug));
    }

    /** A factor can make only a real number other than 0 wrong. */
    private List<SeededFault> inParameter(Endpoint parameter, RandomGenerator random) {
        Variable variable = parameter.variable();
        return Stream.generate(() -> variable.start() * factor(random))
                .limit(variable.type() == Variable.Type.REAL && variable.start() != 0 ? DRAWS : 0)
                .filter(value -> value >= variable.min() && value <= variable.max())
                .map(value -> new SeededFault(
                        loop.name(),
                        Kind.PARAMETER,
                        parameter.instance(),
                        parameter.name(),
                        "set " + parameter.name() + " = " + number(value)))
                .toList();
    }

    private List<SeededFault> inConnection(Connection connection, RandomGenerator random) {
        String input = connection.target().name();
        return Stream.generate(() -> new SeededFault(
                        loop.name(),
                        Kind.CONNECTION,
                        connection.source().instance(),
                        input,
                        "fault " + input + " " + disturbance(connection, random)))
                .limit(DRAWS)
                .toList();
    }

    /** An offset is 5 to 50 % of the signal's amplitude, and a delay 0.3 to 3 % of a test. Only a delay suits any type. */
    private String disturbance(Connection connection, RandomGenerator random) {
        return switch (connection.target().variable().type() == Variable.Type.REAL ? random.nextInt(4) : 3) {
            case 0 -> "gain " + number(factor(random));
            case 1 -> "gain -1";
            case 2 -> "offset " + number(sign(random) * loop.amplitude(connection) * random.nextDouble(0.05, 0.5));
            default -> {
                long steps = (long) Math.ceil(loop.typicalRows() * random.nextDouble(0.003, 0.03));
                yield "delay " + loop.system().ports().step().formatAt(steps);
            }
        };
    }

    /** Between 1.5 and 6, or between their inverses, evenly on a scale of ratios. */
    private static double factor(RandomGenerator random) {
        return Math.pow(1.5 * Math.pow(4, random.nextDouble()), sign(random));
    }

    private static int sign(RandomGenerator random) {
        return random.nextBoolean() ? 1 : -1;
    }

    private static String number(double value) {
        return Numbers.exact(Numbers.rounded(value, 4));
    }
}
