package org.tspec.dsl.internal.semantics;

import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.tspec.core.simulation.Interval;
import org.tspec.core.trace.Times;
import org.tspec.model.Expression;
import org.tspec.model.FmuInstance;
import org.tspec.model.Input;
import org.tspec.model.Output;
import org.tspec.model.Port;
import org.tspec.model.SystemDeclaration;
import org.tspec.model.SystemJob;
import org.tspec.model.Timestep;

/** What a {@code system} declaration amounts to. */
public final class Systems {
    private Systems() {}

    /** Those of its {@code fmu} statements, and the components of its SSP archives. */
    public static Stream<FmuInstance> instances(SystemDeclaration system) {
        return Stream.concat(Blocks.all(system, FmuInstance.class), Ssps.components(system));
    }

    /** The communication step: the declared one, or else the smallest that an instance has or its FMU proposes. */
    public static long stepNanos(SystemDeclaration system) {
        Optional<Timestep> declared = Blocks.first(system, Timestep.class);
        if (declared.isPresent()) {
            return Values.positiveNanos(declared.get().getValue());
        }
        if (Ssps.anyUnreadable(system)) {
            throw Problem.elsewhere();
        }
        return instances(system)
                .flatMapToLong(instance -> Problem.quietly(() -> instance.getPeriod() == null
                        ? Fmus.archive(instance).description().stepNanos().stream()
                        : LongStream.of(Values.positiveNanos(instance.getPeriod()))))
                .min()
                .orElseThrow(() -> Problem.incomplete(
                        system,
                        "'" + system.getName() + "' has no timestep, and no FMU of it proposes one",
                        "add one, as in: timestep 10 ms"));
    }

    /** The step of a job's system, whose own mistakes are reported there. */
    public static long stepNanosOf(SystemJob job) {
        return Problem.quietly(() -> stepNanos(Problem.resolved(job.getSystem())));
    }

    public static Optional<Port> port(SystemDeclaration system, String name) {
        return Blocks.all(system, Port.class)
                .filter(port -> name.equals(port.getName()))
                .findFirst();
    }

    /** The step that one instance takes. */
    public static long periodNanos(FmuInstance instance, SystemDeclaration system) {
        return instance.getPeriod() == null
                ? Problem.quietly(() -> stepNanos(system))
                : wholeSteps(instance.getPeriod(), system);
    }

    /** A time, in nanoseconds, that must be one or more of the system's steps. */
    static long wholeSteps(Expression time, SystemDeclaration system) {
        long nanos = Values.positiveNanos(time);
        long step = Problem.quietly(() -> stepNanos(system));
        if (nanos % step != 0) {
            throw new Problem(
                    time,
                    "off-grid",
                    Times.format(nanos) + " is no multiple of the timestep, " + Times.format(step),
                    "give one, such as " + Times.format(Math.ceilDiv(nanos, step) * step)
                            + ", or shorten the timestep");
        }
        if (nanos / step > Integer.MAX_VALUE) {
            throw new Problem(time, "too-large", "this is more timesteps than any run has", "shorten it");
        }
        return nanos;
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
