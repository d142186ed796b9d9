package org.tspec.cosim.internal.worker;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.DoubleStream;
import org.tspec.cosim.StartValue;
import org.tspec.cosim.internal.WorkerPlan;
import org.tspec.fmi.Variable;
import org.tspec.fmi.internal.binding.FmiInstance;
import org.tspec.fmi.internal.binding.FmuFailure;

/** Gives an instance its start values, and reads them back. Variables are named as {@code instance.variable}. */
record InstanceSetup(WorkerPlan.Unit unit, FmiInstance fmu) {
    String nameOf(Variable variable) {
        return unit.name() + "." + variable.name();
    }

    OptionalDouble givenStart(Variable variable) {
        return unit.startValues().stream()
                .filter(start -> start.variable().equals(variable))
                .flatMapToDouble(start -> start instanceof StartValue.Numeric numeric
                        ? DoubleStream.of(numeric.value())
                        : DoubleStream.empty())
                .findFirst();
    }

    /** The standard lets inputs be set only once initialisation has begun. {@code withheld} variables are left out. */
    void setStartValues(boolean ofInputs, Set<String> withheld) throws FmuFailure {
        for (StartValue start : unit.startValues()) {
            if ((start.variable().causality() == Variable.Causality.INPUT) == ofInputs
                    && !withheld.contains(nameOf(start.variable()))) {
                switch (start) {
                    case StartValue.Numeric(var variable, double value) ->
                        fmu.transfer(List.of(variable)).write(new double[][] {{value}}, 0);
                    case StartValue.Text(var variable, String value) -> fmu.setText(variable, value);
                }
            }
        }
    }

    /** Once it is initialised: its exact start values, but for inputs and for the parameters that are driven. */
    Map<String, ReadBack> readBack() throws FmuFailure {
        var values = new LinkedHashMap<String, ReadBack>();
        for (StartValue start : unit.startValues()) {
            if (start instanceof StartValue.Numeric(var variable, double given)
                    && variable.initial() == Variable.Initial.EXACT
                    && variable.causality() != Variable.Causality.INPUT
                    && unit.inputs().stream()
                            .noneMatch(feed -> feed.variable().identity().equals(variable.identity()))) {
                double[][] found = new double[1][1];
                fmu.transfer(List.of(variable)).read(found, 0);
                values.put(nameOf(variable), new ReadBack(unit.name(), variable, given, found[0][0]));
            }
        }
        return values;
    }
}
