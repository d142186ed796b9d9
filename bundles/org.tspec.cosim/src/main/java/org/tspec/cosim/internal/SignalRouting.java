package org.tspec.cosim.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongSupplier;
import org.tspec.core.trace.StepSize;
import org.tspec.cosim.Coupling;
import org.tspec.cosim.InjectedFault;
import org.tspec.cosim.StepSchedule;
import org.tspec.cosim.SystemModel;
import org.tspec.fmi.Variable;
import org.tspec.fmi.coupling.Connection;
import org.tspec.fmi.coupling.Endpoint;

/** Where each input of a system's instances gets its values. */
final class SignalRouting {
    private final Coupling coupling;
    private final StepSchedule schedule;
    private final StepSize step;
    private final List<String> columns;

    /** {@code columns} are the names of the system's inputs. */
    SignalRouting(SystemModel system, StepSchedule schedule, List<String> columns) {
        this.coupling = system.coupling();
        this.schedule = schedule;
        this.step = system.ports().step();
        this.columns = columns;
    }

    List<Variable> connectedOutputs(SystemModel.Instance instance) {
        return coupling.connections().stream()
                .map(Connection::source)
                .filter(source -> source.instance().equals(instance.name()))
                .map(Endpoint::variable)
                .distinct()
                .sorted(Comparator.comparing(Variable::name))
                .toList();
    }

    List<WorkerPlan.Feed> feeds(SystemModel.Instance instance) {
        var feeds = new ArrayList<WorkerPlan.Feed>();
        instance.inputs()
                .forEach((port, variables) -> variables.forEach(variable -> {
                    var target = new Endpoint(instance.name(), variable);
                    feeds.add(feed(
                            target,
                            new WorkerPlan.Column(columns.indexOf(port), coupling.transformation(port, target))));
                }));
        schedule.into(instance).forEach(connection -> feeds.add(feed(connection.target(), connected(connection))));
        return feeds.stream()
                .sorted(Comparator.comparing(feed -> feed.variable().name()))
                .toList();
    }

    private WorkerPlan.ConnectedOutput connected(Connection connection) {
        Endpoint source = connection.source();
        return new WorkerPlan.ConnectedOutput(
                schedule.indexOf(source.instance()),
                source.variable(),
                connection.transformation(),
                schedule.isPrompt(connection));
    }

    private WorkerPlan.Feed feed(Endpoint target, WorkerPlan.Source source) {
        LongSupplier seeds = coupling.noiseSeeds(target);
        List<WorkerPlan.ScheduledFault> faults = coupling.faultsOn(target).stream()
                .map(fault -> new WorkerPlan.ScheduledFault(
                        fault.kind(),
                        fault.kind() == InjectedFault.Kind.DELAY
                                ? Math.rint(fault.amount() / step.seconds())
                                : fault.amount(),
                        fault.window().firstRow(step),
                        fault.window().lastRow(step),
                        fault.kind() == InjectedFault.Kind.NOISE ? seeds.getAsLong() : 0))
                .toList();
        return new WorkerPlan.Feed(target.variable(), source, faults);
    }
}
