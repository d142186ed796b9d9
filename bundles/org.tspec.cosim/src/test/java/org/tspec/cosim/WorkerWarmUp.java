package org.tspec.cosim;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.simulation.Ports;
import org.tspec.core.simulation.Stimulus;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.Trace;
import org.tspec.fmi.FmuArchive;

/**
 * Has one worker simulate an FMU of FMI 2 and one of FMI 3, while releng/scripts/record-test-worker.sh records which
 * classes it loads. The argument is the folder of the FMUs.
 */
final class WorkerWarmUp {
    private static final long TIMEOUT_NANOS = 60_000_000_000L;

    private WorkerWarmUp() {}

    static void main(String[] arguments) throws IOException, InputException {
        var instances = new ArrayList<SystemModel.Instance>();
        var outputs = new ArrayList<Ports.Out>();
        for (String name : List.of("Lag", "Lag3")) {
            FmuArchive fmu = FmuArchive.open(Path.of(arguments[0], name + ".fmu"));
            var variables = fmu.description().variables();
            List<StartValue> starts = List.of(new StartValue.Numeric(variables.get("u"), 1));
            instances.add(new SystemModel.Instance(name, fmu, starts, Map.of(), Map.of(name, variables.get("y"))));
            outputs.add(new Ports.Out(name, "", null));
        }
        var grid = new Grid(StepSize.ofNanos(1_000_000), 1000);
        var ports = new Ports(grid.step(), 0, List.of(), outputs);
        try (var pool = new WorkerPool(1, Path.of(System.getProperty("java.io.tmpdir")))) {
            Outcome outcome = pool.simulator(new SystemModel(ports, instances, TIMEOUT_NANOS, Coupling.NONE))
                    .simulate(List.of(new Stimulus(new Trace(grid, Map.of()), Map.of(), null, Map.of())))
                    .getFirst();
            if (!(outcome instanceof Outcome.Completed)) {
                throw new IllegalStateException(outcome.toString());
            }
        }
    }
}
