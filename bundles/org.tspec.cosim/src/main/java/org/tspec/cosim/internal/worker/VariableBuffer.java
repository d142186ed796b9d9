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
        List<List<Variable>> groups = variables.stream()
                .distinct()
                .collect(Collectors.groupingBy(
                        Variable::type, TreeMap::new, Collectors.partitioningBy(VariableBuffer::isSetOnChange)))
                .values()
                .stream()
                .flatMap(ofType -> ofType.values().stream())
                .filter(group -> !group.isEmpty())
                .toList();
        transfers = new FmiInstance.Transfer[groups.size()];
        cellsByType = new double[groups.size()][][];
        for (int index = 0; index < transfers.length; index++) {
            List<Variable> group = groups.get(index);
            FmiInstance.Transfer direct = instance.transfer(group);
            transfers[index] = isSetOnChange(group.getFirst()) ? new ChangeFilter(direct, group.size()) : direct;
            cellsByType[index] = new double[group.size()][1];
            for (int place = 0; place < group.size(); place++) {
                byVariable.put(group.get(place), cellsByType[index][place]);
            }
        }
    }

    /** Setting a parameter may make an FMU compute much again, and a text takes memory each time. */
    private static boolean isSetOnChange(Variable variable) {
        return variable.causality() == Variable.Causality.PARAMETER || variable.type() == Variable.Type.STRING;
    }

    private static final class ChangeFilter implements FmiInstance.Transfer {
        private final FmiInstance.Transfer direct;
        private final double[] written;

        ChangeFilter(FmiInstance.Transfer direct, int size) {
            this.direct = direct;
            written = new double[size];
            Arrays.fill(written, Double.NaN);
        }

        @Override
        public void write(double[][] columns, int row) throws FmuFailure {
            boolean changed = false;
            for (int index = 0; index < written.length; index++) {
                changed |= written[index] != columns[index][row];
                written[index] = columns[index][row];
            }
            if (changed) {
                direct.write(columns, row);
            }
        }

        @Override
        public void read(double[][] columns, int row) throws FmuFailure {
            direct.read(columns, row);
        }
    }

    /** After the instance has gone back to an earlier state, every variable is written again. */
    void forgetWritten() {
        for (FmiInstance.Transfer transfer : transfers) {
            if (transfer instanceof ChangeFilter filter) {
                Arrays.fill(filter.written, Double.NaN);
            }
        }
    }

    /** A copy of the values, in an order that stays the same. */
    double[] values() {
        return Arrays.stream(cellsByType)
                .flatMap(Arrays::stream)
                .mapToDouble(cell -> cell[0])
                .toArray();
    }

    /** See {@link FmiInstance.Transfer#vary}. */
    void vary() throws FmuFailure {
        for (int index = 0; index < transfers.length; index++) {
            transfers[index].vary(cellsByType[index], 0);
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
