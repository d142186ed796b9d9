package org.tspec.export.tester;

import java.util.List;
import org.tspec.core.trace.Grid;
import org.tspec.cosim.Coupling;
import org.tspec.export.tester.internal.ExportedVariable;
import org.tspec.export.tester.internal.FaultEncoder;
import org.tspec.export.tester.internal.RuntimeFmuSpec;
import org.tspec.fmi.Variable;
import org.tspec.fmi.coupling.Endpoint;

/** Packs the faults on one input as a co-simulation FMU, which goes between that input and its source. */
public final class InjectorFmu {
    /** The input, for the undisturbed value. */
    public static final String IN = "in";

    /** The output, for the target. */
    public static final String OUT = "out";

    private InjectorFmu() {}

    /**
     * The FMU's archive. Equal arguments give equal bytes. Both variables have the target's unit, and the {@link
     * FmiVersion#carrier} of its type.
     *
     * @param coupling gives the faults on the target, and the seed of their noise
     * @param grid the samples of the run
     * @param startNanos the start time that the FMU proposes
     */
    public static byte[] pack(Coupling coupling, Endpoint target, Grid grid, long startNanos, FmiVersion version) {
        Variable variable = target.variable();
        Variable.Storage storage = version.carrier(variable.storage());
        List<ExportedVariable> variables = List.of(
                new ExportedVariable(
                        IN,
                        storage,
                        ExportedVariable.Role.INPUT,
                        variable.unit(),
                        variable.start(),
                        "The undisturbed value"),
                new ExportedVariable(
                        OUT,
                        storage,
                        ExportedVariable.Role.FEED_THROUGH,
                        variable.unit(),
                        0,
                        "What " + target.name() + " receives"));
        return new RuntimeFmuSpec(
                        "faults on " + target.name(),
                        "Disturbs what an input receives.",
                        version,
                        grid,
                        startNanos,
                        variables,
                        FaultEncoder.of(coupling, target, grid))
                .pack();
    }
}
