package org.tspec.cosim.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.simulation.Ports;
import org.tspec.cosim.Coupling;
import org.tspec.cosim.StepSchedule;
import org.tspec.cosim.SystemModel;
import org.tspec.fmi.FmuArchive;
import org.tspec.fmi.InterfaceType;
import org.tspec.fmi.UnpackedFmu;
import org.tspec.fmi.coupling.Endpoint;

/** Unpacks each FMU once and turns systems into plans. */
public final class WorkerPlanner {
    private final Path scratch;
    private final Map<Path, Path> unpacked = new HashMap<>();

    /** The archive of each folder in {@link #unpacked}. */
    private final Map<String, Path> archives = new HashMap<>();

    /** The archives that {@link #relocate} has read, each for one interface. */
    private final Map<Map.Entry<Path, InterfaceType>, FmuArchive> opened = new HashMap<>();

    public WorkerPlanner(Path scratch) {
        this.scratch = scratch;
    }

    public synchronized WorkerPlan plan(SystemModel system) throws IOException {
        List<String> inputs =
                system.ports().inputs().stream().map(Ports.In::name).toList();
        List<String> outputs =
                system.ports().outputs().stream().map(Ports.Out::name).toList();
        var units = new ArrayList<WorkerPlan.Unit>();
        var uses = new HashMap<Path, Integer>();
        var schedule = new StepSchedule(system);
        var routing = new SignalRouting(system, schedule, inputs);
        for (SystemModel.Instance instance : schedule.order()) {
            Path folder = unpack(instance.fmu());
            units.add(new WorkerPlan.Unit(
                    instance.name(),
                    UnpackedFmu.of(instance.fmu(), folder, uses.merge(folder, 1, Integer::sum)),
                    List.copyOf(instance.startValues()),
                    schedule.stride(instance),
                    schedule.loopSize(instance),
                    routing.feeds(instance),
                    outputColumns(instance, system.coupling(), outputs),
                    routing.connectedOutputs(instance)));
        }
        return new WorkerPlan(
                List.copyOf(units),
                inputs,
                outputs,
                system.ports().startNanos(),
                system.timeoutNanos(),
                system.coupling().jacobi());
    }

    /** The FMU file of each unit, for a plan that this planner made. */
    synchronized List<Path> archives(WorkerPlan plan) {
        return plan.units().stream()
                .map(unit -> Objects.requireNonNull(archives.get(unit.fmu().folder())))
                .toList();
    }

    /** The plan of another machine for this one, given copies of its {@link #archives}. */
    synchronized WorkerPlan relocate(WorkerPlan plan, List<Path> copies) throws IOException {
        var units = new ArrayList<WorkerPlan.Unit>();
        var uses = new HashMap<Path, Integer>();
        for (WorkerPlan.Unit unit : plan.units()) {
            FmuArchive fmu = open(copies.get(units.size()), unit.fmu().interfaceType())
                    .withSolver(unit.fmu().solver());
            Path folder = unpack(fmu);
            units.add(unit.on(UnpackedFmu.of(fmu, folder, uses.merge(folder, 1, Integer::sum))
                    .with(unit.fmu().structure())));
        }
        return new WorkerPlan(
                List.copyOf(units),
                plan.inputs(),
                plan.outputs(),
                plan.startNanos(),
                plan.timeoutNanos(),
                plan.jacobi());
    }

    private FmuArchive open(Path file, InterfaceType type) throws IOException {
        FmuArchive fmu = opened.get(Map.entry(file, type));
        if (fmu == null) {
            try {
                fmu = FmuArchive.open(file, type);
            } catch (InputException failure) {
                throw new IOException(
                        failure.getMessage() + "; " + failure.diagnostic().hint(), failure);
            }
            opened.put(Map.entry(file, type), fmu);
        }
        return fmu;
    }

    private Path unpack(FmuArchive fmu) throws IOException {
        Path key = fmu.file().toRealPath();
        Path folder = unpacked.get(key);
        if (folder == null) {
            folder = Files.createTempDirectory(scratch, "fmu");
            fmu.unpack(folder);
            unpacked.put(key, folder);
            archives.put(folder.toAbsolutePath().toString(), key);
        }
        return folder;
    }

    private static List<WorkerPlan.OutputColumn> outputColumns(
            SystemModel.Instance instance, Coupling coupling, List<String> columns) {
        return instance.outputs().entrySet().stream()
                .map(entry -> new WorkerPlan.OutputColumn(
                        entry.getValue(),
                        columns.indexOf(entry.getKey()),
                        coupling.transformation(entry.getKey(), new Endpoint(instance.name(), entry.getValue()))))
                .sorted(Comparator.comparingInt(WorkerPlan.OutputColumn::column))
                .toList();
    }
}
