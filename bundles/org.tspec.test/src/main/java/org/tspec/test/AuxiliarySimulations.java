package org.tspec.test;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import org.tspec.core.simulation.Experiment;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.simulation.Ports;
import org.tspec.core.simulation.Simulator;
import org.tspec.core.simulation.Stimulus;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Trace;
import org.tspec.expression.Evaluator;
import org.tspec.expression.Expr;

/** Gives each simulation of a test the signals of its {@code outputUnder}, from a further simulation for each table. */
record AuxiliarySimulations(Simulator inner, List<CasePlan.AuxiliaryOutput> uses) implements Simulator {
    static TestCase.Setup add(TestCase.Setup setup, List<CasePlan.AuxiliaryOutput> uses) {
        return uses.isEmpty()
                ? setup
                : new TestCase.Setup(
                        new AuxiliarySimulations(setup.simulator(), uses),
                        setup.parameters(),
                        setup.durationNanos(),
                        setup.drives(),
                        setup.sequence());
    }

    @Override
    public Ports ports() {
        return inner.ports();
    }

    @Override
    public Optional<String> caveat() {
        return inner.caveat();
    }

    /** A few at a time, as each needs the outcomes of several simulations. */
    @Override
    public <R> List<R> run(List<Experiment<R>> experiments, int sharedRows) {
        return experiments.stream()
                .gather(Gatherers.windowFixed(2 * inner.width()))
                .flatMap(few -> Simulator.super.run(few, sharedRows).stream())
                .toList();
    }

    @Override
    public List<Outcome> simulate(List<Stimulus> batch) {
        var drivesByTable = new LinkedHashMap<String, Map<String, Expr>>();
        uses.forEach(use -> drivesByTable.computeIfAbsent(use.table(), _ -> use.drives()));
        List<Stimulus> all = batch.stream()
                .flatMap(own -> Stream.concat(
                        Stream.of(own), drivesByTable.values().stream().map(drives -> driven(own, drives))))
                .toList();
        return inner.simulate(all).stream()
                .gather(Gatherers.windowFixed(1 + drivesByTable.size()))
                .map(outcomes -> joined(outcomes, List.copyOf(drivesByTable.keySet())))
                .toList();
    }

    /** An input that the table lacks is as in the test. */
    private static Stimulus driven(Stimulus own, Map<String, Expr> drives) {
        Grid grid = own.inputs().grid();
        var columns = new LinkedHashMap<String, double[]>();
        drives.forEach((name, drive) -> columns.put(name, Evaluator.over(grid).values(drive)));
        return new Stimulus(own.inputs().with(new Trace(grid, columns)), own.parameters(), null, own.rewirings());
    }

    /** The test's own outcome comes first, and then one for each table. */
    private Outcome joined(List<Outcome> outcomes, List<String> tables) {
        if (!(outcomes.getFirst() instanceof Outcome.Completed(Trace own))) {
            return outcomes.getFirst();
        }
        var columns = new LinkedHashMap<String, double[]>();
        for (CasePlan.AuxiliaryOutput use : uses) {
            switch (outcomes.get(1 + tables.indexOf(use.table()))) {
                case Outcome.Completed(Trace outputs) -> columns.put(use.signal(), outputs.column(use.output()));
                case Outcome.Aborted failure -> {
                    return new Outcome.Aborted(
                            "under the inputs of '" + use.table() + "', " + failure.message(), failure.cause());
                }
            }
        }
        return new Outcome.Completed(own.with(new Trace(own.grid(), columns)));
    }
}
