package org.tspec.cosim.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.tspec.core.simulation.Ports;
import org.tspec.cosim.SystemModel;
import org.tspec.fmi.FmuArchive;
import org.tspec.fmi.UnpackedFmu;
import org.tspec.fmi.Variable;

/** Unpacks each FMU once and turns systems into plans. */
public final class Planner {
    private final Path scratch;
    private final Map<Path, Path> unpacked = new HashMap<>();

    public Planner(Path scratch) {
        this.scratch = scratch;
    }

    public Plan plan(SystemModel system) throws IOException {
        List<String> inputs =
                system.ports().inputs().stream().map(Ports.In::name).toList();
        List<String> outputs =
                system.ports().outputs().stream().map(Ports.Out::name).toList();
        var units = new ArrayList<Plan.Unit>();
        var uses = new HashMap<Path, Integer>();
        var routes = new Routes(system, inputs);
        for (SystemModel.Instance instance : routes.order()) {
            Path folder = unpack(instance.fmu());
            units.add(new Plan.Unit(
                    instance.name(),
                    UnpackedFmu.of(instance.fmu(), folder, uses.merge(folder, 1, Integer::sum)),
                    List.copyOf(instance.startValues()),
                    routes.stride(instance),
                    routes.feeds(instance),
                    links(instance.outputs(), outputs),
                    routes.connectedOutputs(instance)));
        }
        return new Plan(
                List.copyOf(units),
                inputs,
                outputs,
                system.timeoutNanos(),
                system.coupling().jacobi());
    }

    private Path unpack(FmuArchive fmu) throws IOException {
        Path key = fmu.file().toRealPath();
        Path folder = unpacked.get(key);
        if (folder == null) {
            folder = Files.createTempDirectory(scratch, "fmu");
            fmu.unpack(folder);
            unpacked.put(key, folder);
        }
        return folder;
    }

    private static List<Plan.Link> links(Map<String, Variable> variables, List<String> columns) {
        return variables.entrySet().stream()
                .map(entry -> new Plan.Link(entry.getValue(), columns.indexOf(entry.getKey())))
                .sorted(Comparator.comparingInt(Plan.Link::column))
                .toList();
    }
}
