package org.tspec.export.tester;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tspec.core.simulation.Ports;
import org.tspec.core.trace.Trace;
import org.tspec.expression.Equation;
import org.tspec.expression.SequenceAgent;
import org.tspec.expression.monitor.Requirement;
import org.tspec.fmi.Variable;
import org.tspec.game.Policy;
import org.tspec.game.PreparedPlay;

/**
 * One test, with all that it takes to drive a system and to judge it.
 *
 * @param storages by signal, the type of the system's variable behind it
 * @param inputs a column for each input of the system; its grid gives the step and the duration
 * @param given further columns that the requirements read, on that grid; those named like a signal are ignored
 * @param play whose policy overwrites inputs as the run goes, if any does
 * @param sequence what does so without a play, if anything does
 * @param timing serves only to withhold a verdict that would depend on the master
 */
public record Tester(
        String name,
        Ports ports,
        Map<String, Variable.Storage> storages,
        Trace inputs,
        Trace given,
        List<Requirement> requirements,
        @Nullable PreparedPlay play,
        @Nullable SequenceAgent sequence,
        TimingSensitivity timing) {
    public Tester {
        storages = Map.copyOf(storages);
        requirements = List.copyOf(requirements);
        if (!given.names().isEmpty() && !given.grid().equals(inputs.grid())) {
            throw new IllegalArgumentException("the inputs are on " + inputs.grid() + ", but not " + given.names());
        }
    }

    /** The names of the system's inputs. */
    public List<String> inputNames() {
        return ports.inputs().stream().map(Ports.In::name).toList();
    }

    public List<String> outputNames() {
        return ports.outputs().stream().map(Ports.Out::name).toList();
    }

    /** The inputs that it drives as the system answers. */
    public List<String> reactiveInputs() {
        if (play != null) {
            return play.policy().drives().stream().map(Policy.Drive::input).toList();
        }
        return sequence == null
                ? List.of()
                : sequence.inputs().stream().map(Equation::name).toList();
    }

    /** The tester of a case of a play. */
    public static Tester of(
            String name,
            Ports ports,
            Map<String, Variable.Storage> storages,
            PreparedPlay play,
            TimingSensitivity timing) {
        var nothing = new Trace(play.inputs().grid(), Map.of());

        return new Tester(name, ports, storages, play.inputs(), nothing, play.requirements(), play, null, timing);
    }
}
