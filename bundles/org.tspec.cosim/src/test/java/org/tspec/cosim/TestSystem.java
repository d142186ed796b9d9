package org.tspec.cosim;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.simulation.EnumerationType;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.simulation.Ports;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.TimeWindow;
import org.tspec.core.trace.Times;
import org.tspec.fmi.FmuArchive;
import org.tspec.fmi.coupling.Connection;
import org.tspec.fmi.coupling.Endpoint;

/** Assembles a system from the FMUs of the build. Its ports are named as their variables, such as {@code plant.force}. */
public final class TestSystem {
    private final Path folder;
    private final long stepNanos;
    private final Map<String, SystemModel.Instance> instances = new LinkedHashMap<>();
    private final List<Connection> connections = new ArrayList<>();
    private final Map<String, Long> periodsNanos = new HashMap<>();
    private final List<InjectedFault> faults = new ArrayList<>();
    private boolean jacobi;
    private long timeoutNanos = Times.nanos(120);

    /** It takes the FMUs in {@code folder} before those of the build. */
    public TestSystem(Path folder, double stepSeconds) {
        this.folder = folder;
        stepNanos = Times.nanos(stepSeconds);
    }

    private static Path file(Path folder, String model) throws IOException {
        Path file = folder.resolve(model + ".fmu");
        return Files.exists(file)
                ? file
                : Files.copy(Path.of(System.getProperty("tspec.root"), "fmus/target/fmus", model + ".fmu"), file);
    }

    /** Replaces what a pattern matches in the description of the FMU in {@code folder}. */
    public static void edit(Path folder, String model, String pattern, String replacement) throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(file(folder, model))) {
            Path description = zip.getPath("modelDescription.xml");
            String text = Files.readString(description);
            assertThat(text).containsPattern(pattern);
            Files.writeString(description, text.replaceAll(pattern, replacement));
        }
    }

    public TestSystem fmu(String name, String model) throws IOException, InputException {
        instances.put(
                name,
                new SystemModel.Instance(
                        name,
                        FmuArchive.open(file(folder, model)),
                        new ArrayList<>(),
                        new TreeMap<>(),
                        new TreeMap<>()));
        return this;
    }

    public TestSystem every(String name, int steps) {
        periodsNanos.put(name, steps * stepNanos);
        return this;
    }

    public TestSystem connect(String source, String target) {
        connections.add(new Connection(endpoint(source), endpoint(target), 1, 0));
        return this;
    }

    public TestSystem set(String name, double value) {
        owner(name).startValues().add(new StartValue.Numeric(endpoint(name).variable(), value));
        return this;
    }

    public TestSystem input(String name) {
        owner(name).inputs().put(name, List.of(endpoint(name).variable()));
        return this;
    }

    public TestSystem output(String name) {
        owner(name).outputs().put(name, endpoint(name).variable());
        return this;
    }

    public TestSystem fault(String target, InjectedFault.Kind kind, double amount, TimeWindow window) {
        faults.add(new InjectedFault(endpoint(target), kind, amount, window));
        return this;
    }

    public TestSystem jacobi(boolean on) {
        jacobi = on;
        return this;
    }

    public TestSystem timeout(double seconds) {
        timeoutNanos = Times.nanos(seconds);
        return this;
    }

    private SystemModel.Instance owner(String name) {
        return instances.get(name.substring(0, name.indexOf('.')));
    }

    private Endpoint endpoint(String name) {
        return new Endpoint(
                owner(name).name(),
                owner(name).fmu().description().variables().get(name.substring(name.indexOf('.') + 1)));
    }

    public SystemModel build() {
        var inputs = new ArrayList<Ports.In>();
        var outputs = new ArrayList<Ports.Out>();
        for (SystemModel.Instance instance : instances.values()) {
            instance.inputs()
                    .keySet()
                    .forEach(name -> inputs.add(new Ports.In(name, "", null, 0, false, EnumerationType.NONE)));
            instance.outputs().keySet().forEach(name -> outputs.add(new Ports.Out(name, "", null)));
        }
        return new SystemModel(
                new Ports(StepSize.ofNanos(stepNanos), 0, inputs, outputs),
                List.copyOf(instances.values()),
                timeoutNanos,
                new Coupling(connections, periodsNanos, jacobi, faults, 7));
    }

    /** Fails unless the simulation was completed. */
    public static double[] signal(Outcome outcome, String name) {
        assertThat(outcome).isInstanceOf(Outcome.Completed.class);
        return ((Outcome.Completed) outcome).outputs().column(name);
    }

    /** Fails unless the simulation was aborted. */
    public static String failure(Outcome outcome) {
        assertThat(outcome).isInstanceOf(Outcome.Aborted.class);
        return ((Outcome.Aborted) outcome).message();
    }
}
