package org.tspec.cosim.internal.worker;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.tspec.fmi.Variable;
import org.tspec.fmi.internal.binding.FmiInstance;
import org.tspec.fmi.internal.binding.FmuFailure;

/** The values of some variables of an instance, each in an array of one, moved with one call for each type. */
final class VariableBuffer {
    private final Map<Variable, double[]> byVariable = new HashMap<>();
    private final FmiInstance.Transfer[] transfers;
    private final double[][][] cellsByType;

    VariableBuffer(FmiInstance instance, List<Variable> variables) throws FmuFailure {
        List<List<Variable>> groups = List.copyOf(variables.stream()
                .distinct()
                .collect(Collectors.groupingBy(Variable::type, TreeMap::new, Collectors.toList()))
                .values());
        transfers = new FmiInstance.Transfer[groups.size()];
        cellsByType = new double[groups.size()][][];
        for (int index = 0; index < transfers.length; index++) {
            List<Variable> group = groups.get(index);
            transfers[index] = instance.transfer(group);
            cellsByType[index] = new double[group.size()][1];
            for (int place = 0; place < group.size(); place++) {
                byVariable.put(group.get(place), cellsByType[index][place]);
            }
        }
    }

    double[] of(Variable variable) {
        return Objects.requireNonNull(byVariable.get(variable));
    }

    /** From now on, writes a variable straight from another's cell. */
    void share(Variable variable, double[] cell) {
        double[] own = byVariable.put(variable, cell);
        for (double[][] cells : cellsByType) {
            int place = Arrays.asList(cells).indexOf(own);
            if (place >= 0) {
                cells[place] = cell;
            }
        }
    }

    /** Mostly there is one type, and a loop over one shows in the time of a trivial FMU's step. */
    void write() throws FmuFailure {
        if (transfers.length == 1) {
            transfers[0].write(cellsByType[0], 0);
            return;
        }
        for (int index = 0; index < transfers.length; index++) {
            transfers[index].write(cellsByType[index], 0);
        }
    }

    void read() throws FmuFailure {
        if (transfers.length == 1) {
            transfers[0].read(cellsByType[0], 0);
            return;
        }
        for (int index = 0; index < transfers.length; index++) {
            transfers[index].read(cellsByType[index], 0);
        }
    }
}
