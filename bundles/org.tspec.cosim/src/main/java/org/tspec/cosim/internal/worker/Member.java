package org.tspec.cosim.internal.worker;

import java.util.ArrayList;
import java.util.List;
import org.tspec.core.trace.Numbers;
import org.tspec.cosim.StartValue;
import org.tspec.cosim.internal.Plan;
import org.tspec.fmi.Variable;
import org.tspec.fmi.internal.binding.FmuFailure;
import org.tspec.fmi.internal.binding.Instance;

/** One FMU instance in a simulation, wired to the system's columns. */
final class Member {
    /** An FMU may keep a real parameter in single precision, or in another unit. */
    private static final double READ_BACK_TOLERANCE = 1e-6;

    private final Plan.Unit unit;
    private final Instance instance;
    private final Bundle[] inputs;
    private final Bundle[] outputs;

    Member(Plan.Unit unit, Instance instance, double[][] inputColumns, double[][] outputColumns) throws FmuFailure {
        this.unit = unit;
        this.instance = instance;
        this.inputs = bundle(instance, unit.inputs(), inputColumns);
        this.outputs = bundle(instance, unit.outputs(), outputColumns);
    }

    /** Variables of one type, with their columns. */
    private static final class Bundle {
        final Instance.Transfer transfer;
        final double[][] columns;

        Bundle(Instance.Transfer transfer, double[][] columns) {
            this.transfer = transfer;
            this.columns = columns;
        }
    }

    private static Bundle[] bundle(Instance instance, List<Plan.Link> links, double[][] columns) throws FmuFailure {
        var bundles = new ArrayList<Bundle>();
        for (Variable.Type type : Variable.Type.values()) {
            List<Plan.Link> typed = links.stream()
                    .filter(link -> link.variable().type() == type)
                    .toList();
            if (!typed.isEmpty()) {
                bundles.add(new Bundle(
                        instance.transfer(
                                typed.stream().map(Plan.Link::variable).toList()),
                        typed.stream().map(link -> columns[link.column()]).toArray(double[][]::new)));
            }
        }
        return bundles.toArray(Bundle[]::new);
    }

    void initialize(double stopTime) throws FmuFailure {
        instance.setUpExperiment(stopTime);
        setStartValues(false);
        instance.enterInitialization();
        setStartValues(true);
        writeInputs(0);
        instance.exitInitialization();
        for (StartValue start : unit.startValues()) {
            if (start instanceof StartValue.Numeric numeric
                    && numeric.variable().causality() == Variable.Causality.PARAMETER) {
                readBack(numeric);
            }
        }
    }

    /** The standard lets inputs be set only once initialisation has begun. */
    private void setStartValues(boolean ofInputs) throws FmuFailure {
        for (StartValue start : unit.startValues()) {
            if ((start.variable().causality() == Variable.Causality.INPUT) == ofInputs) {
                switch (start) {
                    case StartValue.Numeric(var variable, double value) ->
                        instance.transfer(List.of(variable)).write(new double[][] {{value}}, 0);
                    case StartValue.Text(var variable, String value) -> instance.setText(variable, value);
                }
            }
        }
    }

    /** A parameter that the FMU ignores would make a test pass on a model that nobody asked for. */
    private void readBack(StartValue.Numeric start) throws FmuFailure {
        double[][] found = new double[1][1];
        instance.transfer(List.of(start.variable())).read(found, 0);
        if (!(Math.abs(found[0][0] - start.value()) <= READ_BACK_TOLERANCE * Math.abs(start.value()))) {
            throw new FmuFailure(unit.name() + " ignored the value " + Numbers.exact(start.value()) + " for '"
                    + start.variable().name() + "' and has " + Numbers.exact(found[0][0])
                    + "; export it with this parameter tunable");
        }
    }

    void readOutputs(int row) throws FmuFailure {
        for (Bundle bundle : outputs) {
            bundle.transfer.read(bundle.columns, row);
        }
    }

    void step(int row, double time, double size) throws FmuFailure {
        writeInputs(row);
        instance.step(time, size);
    }

    private void writeInputs(int row) throws FmuFailure {
        for (Bundle bundle : inputs) {
            bundle.transfer.write(bundle.columns, row);
        }
    }
}
