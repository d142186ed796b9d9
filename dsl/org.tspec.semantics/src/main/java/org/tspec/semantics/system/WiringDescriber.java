package org.tspec.semantics.system;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.tspec.core.result.SystemWiring;
import org.tspec.core.simulation.Ports;
import org.tspec.cosim.StepSchedule;
import org.tspec.cosim.SystemModel;
import org.tspec.fmi.coupling.Connection;
import org.tspec.fmi.coupling.Endpoint;
import org.tspec.model.Job;
import org.tspec.model.SystemDeclaration;
import org.tspec.model.SystemJob;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.log.LogLookup;

/** Describes the systems of a run, for their diagrams. */
public final class WiringDescriber {
    private WiringDescriber() {}

    /** Each system of FMUs that one of the jobs is on, once. */
    public static List<SystemWiring> of(List<Job> jobs) {
        Map<SystemDeclaration, List<Integer>> places = new LinkedHashMap<>();
        for (int place = 0; place < jobs.size(); place++) {
            if (jobs.get(place) instanceof SystemJob job && !LogLookup.isLog(job.getSystem())) {
                places.computeIfAbsent(job.getSystem(), _ -> new ArrayList<>()).add(place);
            }
        }
        return places.values().stream()
                .flatMap(on ->
                        SpecException.unlessBroken(() -> describe((SystemJob) jobs.get(on.getFirst()), on)).stream())
                .toList();
    }

    private static SystemWiring describe(SystemJob job, List<Integer> places) {
        SystemModel system = SystemTranslator.of(job, 0);
        var schedule = new StepSchedule(system);
        Ports ports = system.ports();
        return new SystemWiring(
                job.getSystem().getName(),
                places,
                ports.step().seconds(),
                schedule.order().stream()
                        .map(instance -> new SystemWiring.WiredFmu(
                                instance.name(),
                                String.valueOf(instance.fmu().file().getFileName()),
                                schedule.stride(instance) == 1
                                        ? null
                                        : ports.step().secondsAt(schedule.stride(instance))))
                        .toList(),
                system.coupling().connections().stream()
                        .map(connection -> describe(connection, schedule))
                        .toList(),
                ports.inputs().stream()
                        .flatMap(input -> targets(input.name(), schedule))
                        .toList(),
                ports.outputs().stream()
                        .flatMap(output -> source(output.name(), schedule))
                        .toList());
    }

    private static Stream<SystemWiring.WiredPort> targets(String input, StepSchedule schedule) {
        return schedule.order().stream()
                .flatMap(instance -> instance.inputs().getOrDefault(input, List.of()).stream()
                        .map(variable -> new SystemWiring.WiredPort(input, instance.name(), variable.name())));
    }

    private static Stream<SystemWiring.WiredPort> source(String output, StepSchedule schedule) {
        return schedule.order().stream()
                .flatMap(instance -> Stream.ofNullable(instance.outputs().get(output))
                        .map(variable -> new SystemWiring.WiredPort(output, instance.name(), variable.name())));
    }

    private static SystemWiring.WiredConnection describe(Connection connection, StepSchedule schedule) {
        return new SystemWiring.WiredConnection(
                describe(connection.source()),
                describe(connection.target()),
                schedule.isDelayed(connection),
                schedule.isSolved(connection),
                connection.gain() == 1 ? null : connection.gain(),
                connection.offset() == 0 ? null : connection.offset());
    }

    private static SystemWiring.WiredVariable describe(Endpoint end) {
        return new SystemWiring.WiredVariable(end.instance(), end.variable().name());
    }
}
