package org.tspec.export.internal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.simulation.Ports;
import org.tspec.cosim.StartValue;
import org.tspec.cosim.StepSchedule;
import org.tspec.cosim.SystemModel;
import org.tspec.export.tester.FmiVersion;
import org.tspec.export.tester.InjectorFmu;
import org.tspec.export.tester.TesterFmu;
import org.tspec.fmi.Variable;
import org.tspec.fmi.coupling.Connection;
import org.tspec.fmi.coupling.Endpoint;

/** A test as a network of FMUs: the tester, the system's instances, and an injector before each input with faults. */
public final class TestHarness {
    private final ExportedTest test;
    private final FmiVersion version;
    private final List<Part> parts = new ArrayList<>();
    private final List<Link> links = new ArrayList<>();
    private final Set<String> names = new HashSet<>();
    private final Map<String, TesterFmu.Port> ports;
    private final String tester;

    /** One FMU instance. */
    public sealed interface Part {
        String name();
    }

    /** The tester or an injector; {@code file} is its name in the test's folder. */
    public record GeneratedFmu(String name, boolean isTester, String file, Content content) implements Part {}

    /** An instance of the system; {@code file} is the path of its FMU in the campaign. */
    public record SystemFmu(String name, String file, SystemModel.Instance instance, int stride) implements Part {}

    /** The bytes of an FMU. */
    public interface Content {
        byte[] bytes();
    }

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
    public record Link(End from, End to, double gain, double offset, boolean prompt, boolean initial) {
        public boolean transforms() {
            return gain != 1 || offset != 0;
        }
    }

    /** An input or output of the system, and the variable behind it. */
    public record Signal(String name, End end) {}

    public TestHarness(ExportedTest test, String stem, FmiVersion version, CampaignFiles files)
            throws IOException, InputException {
        this.test = test;
        this.version = version;
        ports = TesterFmu.ports(test.tester(), version);
        test.system().instances().forEach(instance -> names.add(instance.name()));
        tester = freeName("tester");
        byte[] packed = TesterFmu.pack(test.tester(), version);
        parts.add(new GeneratedFmu(tester, true, stem + ".fmu", () -> packed));
        var schedule = new StepSchedule(test.system());
        for (SystemModel.Instance instance : schedule.order()) {
            connectInputs(instance, schedule);
            String file = files.fmuOf(instance);
            parts.add(new SystemFmu(instance.name(), file, instance, schedule.stride(instance)));
        }
        outputs().forEach(output -> links.add(new Link(output.end(), testerEnd(output.name()), 1, 0, false, false)));
    }

    private String freeName(String wanted) {
        String name = wanted;
        while (!names.add(name)) {
            name += "_";
        }
        return name;
    }

    private End testerEnd(String signal) {
        TesterFmu.Port port = Objects.requireNonNull(ports.get(signal));
        return new End(tester, port.name(), port.storage(), null);
    }

    private void connectInputs(SystemModel.Instance instance, StepSchedule schedule) {
        for (Ports.In input : test.system().ports().inputs()) {
            Variable variable = instance.inputs().get(input.name());
            if (variable != null) {
                var target = new Endpoint(instance.name(), variable);
                addLink(new Link(testerEnd(input.name()), End.of(target), 1, 0, false, true), target);
            }
        }
        for (Connection connection : schedule.into(instance)) {
            Endpoint target = connection.target();
            boolean initial =
                    instance.startValues().stream().map(StartValue::variable).noneMatch(target.variable()::equals);
            addLink(
                    new Link(
                            End.of(connection.source()),
                            End.of(target),
                            connection.gain(),
                            connection.offset(),
                            schedule.isPrompt(connection),
                            initial),
                    target);
        }
    }

    /** Adds a link, through an injector if its target has faults. */
    private void addLink(Link link, Endpoint target) {
        if (test.system().coupling().faultsOn(target).isEmpty()) {
            links.add(link);
            return;
        }
        long number = parts.stream().filter(GeneratedFmu.class::isInstance).count();
        String name = freeName("faults" + number);
        byte[] packed = InjectorFmu.pack(
                test.system().coupling(),
                target,
                test.tester().inputs().grid(),
                test.system().ports().startNanos(),
                version);
        parts.add(new GeneratedFmu(name, false, "_faults" + number + ".fmu", () -> packed));
        Variable.Storage storage = version.carrier(target.variable().storage());
        var in = new End(name, InjectorFmu.IN, storage, null);
        var out = new End(name, InjectorFmu.OUT, storage, null);
        links.add(new Link(link.from(), in, link.gain(), link.offset(), link.prompt(), link.initial()));
        links.add(new Link(out, link.to(), 1, 0, false, link.initial()));
    }

    public ExportedTest test() {
        return test;
    }

    public FmiVersion version() {
        return version;
    }

    /** In the order in which they step, which starts with the tester. */
    public List<Part> parts() {
        return List.copyOf(parts);
    }

    public List<Link> links() {
        return List.copyOf(links);
    }

    /** The name of the tester's part. */
    public String tester() {
        return tester;
    }

    public List<Signal> inputs() {
        var ends = new HashMap<String, End>();
        test.system().instances().forEach(instance -> collect(instance, instance.inputs(), ends));
        return signals(
                test.system().ports().inputs().stream().map(Ports.In::name).toList(), ends);
    }

    public List<Signal> outputs() {
        var ends = new HashMap<String, End>();
        test.system().instances().forEach(instance -> collect(instance, instance.outputs(), ends));
        return signals(
                test.system().ports().outputs().stream().map(Ports.Out::name).toList(), ends);
    }

    private static void collect(SystemModel.Instance instance, Map<String, Variable> variables, Map<String, End> ends) {
        variables.forEach((signal, variable) -> ends.put(signal, End.of(new Endpoint(instance.name(), variable))));
    }

    private static List<Signal> signals(List<String> names, Map<String, End> ends) {
        return names.stream()
                .map(name -> new Signal(name, Objects.requireNonNull(ends.get(name))))
                .toList();
    }

    /** The heading of a signal in the CSV files: a lone FMU's own name for it, which is what FMU runners look for. */
    public String column(Signal signal) {
        return test.system().instances().size() == 1 ? signal.end().name() : signal.name();
    }
}
