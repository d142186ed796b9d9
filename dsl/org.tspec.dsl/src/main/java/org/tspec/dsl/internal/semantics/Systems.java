package org.tspec.dsl.internal.semantics;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.tspec.core.simulation.Interval;
import org.tspec.model.FmuInstance;
import org.tspec.model.Input;
import org.tspec.model.ModelPackage;
import org.tspec.model.Output;
import org.tspec.model.SystemDeclaration;
import org.tspec.model.Timestep;

/** What a {@code system} declaration amounts to. */
public final class Systems {
    private Systems() {}

    /** The communication step: the declared one, or else the smallest that an FMU proposes. */
    public static long stepNanos(SystemDeclaration system) {
        Optional<Timestep> declared = Blocks.first(system, Timestep.class);
        if (declared.isPresent()) {
            return Values.positiveNanos(declared.get().getValue());
        }
        return Blocks.all(system, FmuInstance.class)
                .flatMapToLong(
                        instance -> Problem.quietly(() -> Fmus.archive(instance)).description().stepNanos().stream())
                .min()
                .orElseThrow(() -> new Problem(
                        system,
                        ModelPackage.Literals.NAMED__NAME,
                        "missing-statement",
                        "'" + system.getName() + "' has no timestep, and no FMU of it proposes one",
                        "add one, as in: timestep 10 ms"));
    }

    /**
     * One input that a search varies.
     *
     * @param name that of the output that tracks it, or else its own
     */
    public record Channel(String name, Input input, boolean tracked, Interval range) {}

    /** The inputs that have a range. */
    public static List<Channel> channels(SystemDeclaration system) {
        return Blocks.all(system, Input.class)
                .filter(input -> input.getRange() != null)
                .map(input -> {
                    Optional<Output> tracker = trackers(system, input).findFirst();
                    return new Channel(
                            tracker.map(Output::getName).orElse(input.getName()),
                            input,
                            tracker.isPresent(),
                            Problem.quietly(() -> Values.interval(input.getRange())));
                })
                .toList();
    }

    public static Stream<Output> trackers(SystemDeclaration system, Input input) {
        return Blocks.all(system, Output.class).filter(output -> input.equals(output.getTracks()));
    }
}
