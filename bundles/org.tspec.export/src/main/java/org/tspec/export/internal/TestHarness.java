package org.tspec.export.internal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.simulation.Ports;
import org.tspec.core.trace.Trace;
import org.tspec.cosim.StartValue;
import org.tspec.cosim.StepSchedule;
import org.tspec.cosim.SystemModel;
import org.tspec.export.tester.FmiVersion;
import org.tspec.export.tester.InjectorFmu;
import org.tspec.export.tester.Tester;
import org.tspec.export.tester.TesterFmu;
import org.tspec.fmi.Variable;
import org.tspec.fmi.coupling.Connection;
import org.tspec.fmi.coupling.Endpoint;
import org.tspec.fmi.coupling.Transformation;

/**
 * A test as a network of FMUs: the tester, the system's instances, and an injector before each input with faults.
 *
 * @param reference the inputs and outputs of its run in TSpec
 * @param parts in the order in which they step, which starts with the tester
 */
public record TestHarness(SystemModel system, Trace reference, FmiVersion version, List<Part> parts, List<Link> links) {

    /** One FMU instance. */
    public sealed interface Part {
        String name();
    }

    /** The tester or an injector; {@code file} is its name in the test's folder. */
    @SuppressWarnings("ArrayRecordComponent") // An archive, which is never compared.
    public record GeneratedFmu(String name, boolean isTester, String file, byte[] content) implements Part {}

    /** An instance of the system; {@code file} is the path of its FMU in the campaign. */
    public record SystemFmu(String name, String file, SystemModel.Instance instance, int stride) implements Part {}

    /** A variable of a part; {@code variable} is null unless that part is {@link SystemFmu}. */
    public record End(
            String part,
            String name,
            Variable.Storage storage,
            @Nullable Variable variable) {
        static End of(Endpoint endpoint) {
            Variable variable = endpoint.variable();
            return new End(endpoint.instance(), variable.name(), variable.storage(), variable);
        }
    }

    /**
     * A connection.
     *
     * @param prompt as in {@link StepSchedule#isPrompt}
     * @param initial whether it carries values during initialisation too
     */
    public record Link(End from, End to, Transformation transformation, boolean prompt, boolean initial) {}

    /** An input or output of the system, and the variable behind it. */
    public record Signal(String name, End end) {}

    /** The tester's file gets the name {@code stem}, and the system's FMUs are copied to {@code files}. */
    public static TestHarness of(
            SystemModel system, Tester tester, Trace reference, FmiVersion version, String stem, CampaignFiles files)
            throws IOException, InputException {
        var harness = new TestHarness(system, reference, version, new ArrayList<>(), new ArrayList<>());
        harness.parts.add(
                new GeneratedFmu(harness.freeName("tester"), true, stem + ".fmu", TesterFmu.pack(tester, version)));
        Map<String, TesterFmu.Port> ports = TesterFmu.ports(tester, version);
        Function<Signal, End> testerEnd = signal -> {
            TesterFmu.Port port = Objects.requireNonNull(ports.get(signal.name()));
            return new End(harness.tester(), port.name(), port.storage(), null);
        };
        var schedule = new StepSchedule(system);
        for (SystemModel.Instance instance : schedule.order()) {
            harness.inputs().stream()
                    .filter(input -> input.end().part().equals(instance.name()))
                    .forEach(input -> harness.addLink(
                            new Link(testerEnd.apply(input), input.end(), harness.transformation(input), false, true)));
            for (Connection connection : schedule.into(instance)) {
                harness.addLink(new Link(
                        End.of(connection.source()),
                        End.of(connection.target()),
                        connection.transformation(),
                        schedule.isPrompt(connection),
                        instance.startValues().stream()
                                .map(StartValue::variable)
                                .noneMatch(connection.target().variable()::equals)));
            }
            harness.parts.add(
                    new SystemFmu(instance.name(), files.fmuOf(instance), instance, schedule.stride(instance)));
        }
        harness.outputs()
                .forEach(output -> harness.links.add(
                        new Link(output.end(), testerEnd.apply(output), harness.transformation(output), false, false)));
        return harness;
    }

    /** Between a signal and its variable, in the direction of the data. */
    Transformation transformation(Signal signal) {
        End end = signal.end();
        return system.coupling()
                .transformation(signal.name(), new Endpoint(end.part(), Objects.requireNonNull(end.variable())));
    }

    private String freeName(String wanted) {
        return system.instances().stream().anyMatch(instance -> instance.name().equals(wanted))
                ? freeName(wanted + "_")
                : wanted;
    }

    /** Adds a link to an input of the system, through an injector if that has faults. */
    private void addLink(Link link) {
        var target =
                new Endpoint(link.to().part(), Objects.requireNonNull(link.to().variable()));
        if (system.coupling().faultsOn(target).isEmpty()) {
            links.add(link);
            return;
        }
        long number = parts(GeneratedFmu.class).size();
        String name = freeName("faults" + number);
        byte[] packed = InjectorFmu.pack(
                system.coupling(), target, reference.grid(), system.ports().startNanos(), version);
        parts.add(new GeneratedFmu(name, false, "_faults" + number + ".fmu", packed));
        Variable.Storage storage = version.carrier(target.variable().storage());
        var in = new End(name, InjectorFmu.IN, storage, null);
        var out = new End(name, InjectorFmu.OUT, storage, null);
        links.add(new Link(link.from(), in, link.transformation(), link.prompt(), link.initial()));
        links.add(new Link(out, link.to(), Transformation.NONE, false, link.initial()));
    }

    public <P extends Part> List<P> parts(Class<P> kind) {
        return parts.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    /** Whether TSpec solves an algebraic loop in it, which a master that only steps the parts cannot do. */
    public boolean hasSolvedLoop() {
        var schedule = new StepSchedule(system);
        return schedule.order().stream().anyMatch(instance -> schedule.loopSize(instance) > 0);
    }

    /** The name of the tester's part. */
    String tester() {
        return parts.getFirst().name();
    }

    /** An input that feeds several variables is there once for each. */
    public List<Signal> inputs() {
        return signals(
                system.ports().inputs().stream().map(Ports.In::name),
                (instance, name) -> instance.inputs().getOrDefault(name, List.of()).stream());
    }

    public List<Signal> outputs() {
        return signals(
                system.ports().outputs().stream().map(Ports.Out::name),
                (instance, name) -> Stream.ofNullable(instance.outputs().get(name)));
    }

    private List<Signal> signals(
            Stream<String> names, BiFunction<SystemModel.Instance, String, Stream<Variable>> variables) {
        return names.flatMap(name -> system.instances().stream()
                        .flatMap(instance -> variables
                                .apply(instance, name)
                                .map(variable -> new Signal(name, End.of(new Endpoint(instance.name(), variable))))))
                .toList();
    }
}
