package org.tspec.semantics.system;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tspec.core.result.SignalDescription;
import org.tspec.core.simulation.EnumerationType;
import org.tspec.fmi.Variable;
import org.tspec.model.Input;
import org.tspec.model.LogOutput;
import org.tspec.model.Output;
import org.tspec.model.Port;
import org.tspec.model.SystemDeclaration;
import org.tspec.model.SystemJob;
import org.tspec.semantics.common.Body;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.common.TypedValue;
import org.tspec.semantics.common.ValueType;
import org.tspec.semantics.log.LogLookup;

/** Describes the columns of a job's traces, for its plots. */
public final class SignalDescriber {
    private static final List<EnumerationType.Item> TRUTH_VALUES =
            List.of(new EnumerationType.Item("false", 0), new EnumerationType.Item("true", 1));

    private SignalDescriber() {}

    /** The inputs, the outputs, and then the derived signals, but for one that has broken since the check. */
    public static List<SignalDescription> of(SystemJob job) {
        SystemDeclaration system = SpecException.resolved(job.getSystem());
        return Stream.of(
                        Body.all(system, Input.class).map(input -> port(input, SignalDescription.INPUT, null)),
                        Body.all(system, Output.class)
                                .map(output -> port(output, SignalDescription.OUTPUT, output.getTracks())),
                        Body.all(system, LogOutput.class).map(output -> logged(output, system)),
                        SignalRules.derivedIn(job)
                                .flatMap(signal -> SpecException.unlessBroken(
                                        () -> derived(signal.getName(), SignalRules.value(signal, job)))
                                        .stream()))
                .flatMap(signals -> signals)
                .toList();
    }

    private static SignalDescription port(Port port, String role, @Nullable Input tracks) {
        Variable variable = FmuLookup.variableOf(port);
        return new SignalDescription(
                port.getName(),
                role,
                variable.unit(),
                tracks == null ? null : tracks.getName(),
                items(FmuLookup.typeOf(variable), variable.enumeration()));
    }

    private static SignalDescription logged(LogOutput output, SystemDeclaration system) {
        return new SignalDescription(
                output.getName(),
                SignalDescription.OUTPUT,
                LogLookup.unit(output, system).name(),
                null,
                items(ValueType.LOGGED, LogLookup.items(output, system)));
    }

    private static SignalDescription derived(String name, TypedValue value) {
        return new SignalDescription(
                name,
                SignalDescription.DERIVED,
                value.type().isLogical() ? "" : value.quantity().unit(),
                null,
                items(value.type(), value.quantity().enumeration()));
    }

    private static @Nullable List<EnumerationType.Item> items(ValueType type, EnumerationType enumeration) {
        if (type.isLogical()) {
            return TRUTH_VALUES;
        }
        return enumeration.isPresent() ? enumeration.items() : null;
    }
}
