package org.tspec.export.tester;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.tspec.core.simulation.Ports;
import org.tspec.core.trace.Trace;
import org.tspec.export.internal.XmlBuilder;
import org.tspec.export.tester.internal.ExportedVariable;
import org.tspec.export.tester.internal.ExportedVariable.Role;
import org.tspec.export.tester.internal.RuntimeFmuDescription;
import org.tspec.export.tester.internal.RuntimeFmuSpec;
import org.tspec.export.tester.internal.TesterEncoder;
import org.tspec.fmi.Variable.Storage;
import org.tspec.game.PolicyAgent;
import org.tspec.game.PreparedPlay;

/** Packs a {@link Tester} as a co-simulation FMU, whose outputs are the system's inputs and the other way round. */
public final class TesterFmu {
    /** The Integer output that is 1 for passed, 0 for failed, and -1 for undecided or untested. */
    public static final String VERDICT = "verdict";

    /** The Real output with the least robustness of the requirements. */
    public static final String ROBUSTNESS = "robustness";

    /** The Boolean parameter by which a master says that it passes values on as TSpec does. */
    public static final String EXACT_TIMING = "exactTiming";

    private static final Set<String> RESERVED = Set.of(VERDICT, ROBUSTNESS, EXACT_TIMING, ExportedVariable.TIME);

    private TesterFmu() {}

    /** The tester's variable for a signal. */
    public record Port(String name, Storage storage) {}

    /**
     * By signal, the inputs of the system first. A variable has its signal's name, with underscores appended if the
     * tester needs that name itself.
     */
    public static Map<String, Port> ports(Tester tester, FmiVersion version) {
        List<String> signals = Stream.concat(tester.inputNames().stream(), tester.outputNames().stream())
                .toList();
        var taken = new HashSet<>(RESERVED);
        var ports = new LinkedHashMap<String, Port>();
        for (String signal : signals) {
            String name = XmlBuilder.fit(signal);
            while ((!name.equals(signal) && signals.contains(name)) || !taken.add(name)) {
                name += "_";
            }
            Storage storage = Objects.requireNonNull(tester.storages().get(signal), signal);
            ports.put(signal, new Port(name, version.carrier(storage)));
        }
        return Collections.unmodifiableMap(ports);
    }

    /** The FMU's archive. Equal testers give equal bytes. */
    public static byte[] pack(Tester tester, FmiVersion version) {
        return runtimeSpec(tester, version).pack();
    }

    static RuntimeFmuSpec runtimeSpec(Tester tester, FmiVersion version) {
        Trace inputs = openingInputs(tester);
        List<String> reactive = tester.reactiveInputs();
        var ports = ports(tester, version).values().iterator();
        var variables = new ArrayList<ExportedVariable>();
        for (Ports.In input : tester.ports().inputs()) {
            Port port = ports.next();
            Role role = reactive.contains(input.name()) ? Role.REACTION : Role.OUTPUT;
            double start = inputs.column(input.name())[0];
            variables.add(new ExportedVariable(
                    port.name(), port.storage(), role, input.unit(), start, "An input of the system"));
        }
        for (Ports.Out output : tester.ports().outputs()) {
            Port port = ports.next();
            variables.add(new ExportedVariable(
                    port.name(), port.storage(), Role.INPUT, output.unit(), 0, "An output of the system"));
        }
        variables.add(
                new ExportedVariable(VERDICT, Storage.INT32, Role.OUTPUT, "", -1, "1 passed, 0 failed, -1 undecided"));
        variables.add(new ExportedVariable(
                ROBUSTNESS, Storage.FLOAT64, Role.OUTPUT, "", 0, "The least margin of the expectations"));
        String meaning = "True if the master passes values on as TSpec does";
        variables.add(new ExportedVariable(EXACT_TIMING, Storage.BOOLEAN, Role.PARAMETER, "", 0, meaning));
        String purpose = "Drives a system and judges it. The verdict is final at the default stop time.";
        var description = new RuntimeFmuDescription(
                tester.name(), purpose, version, inputs.grid(), tester.ports().startNanos(), variables);
        return new RuntimeFmuSpec(description, TesterEncoder.of(tester, inputs));
    }

    /** The inputs, with the agent's opening move at sample 0. */
    private static Trace openingInputs(Tester tester) {
        PreparedPlay play = tester.play();
        Trace inputs = tester.inputs();
        if (play == null) {
            return tester.sequence() == null
                    ? inputs
                    : inputs.with(tester.sequence().beforeFirstWait(inputs));
        }
        var signals = new LinkedHashMap<String, double[]>();
        inputs.names().forEach(name -> signals.put(name, inputs.column(name).clone()));
        var opened = new Trace(inputs.grid(), signals);
        tester.outputNames().forEach(output -> signals.put(output, new double[1]));
        var _ = new PolicyAgent(play.policy()).start(inputs.grid(), signals);
        return opened;
    }
}
