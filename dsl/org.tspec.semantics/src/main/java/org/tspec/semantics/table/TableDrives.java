package org.tspec.semantics.table;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.spec.SpecPrinter;
import org.tspec.core.trace.Grid;
import org.tspec.expression.Expr;
import org.tspec.fmi.Variable;
import org.tspec.io.table.SampledColumn;
import org.tspec.model.Drive;
import org.tspec.model.DriveFrom;
import org.tspec.model.Input;
import org.tspec.model.ModelPackage;
import org.tspec.model.SystemJob;
import org.tspec.semantics.common.Blocks;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.expression.TypeRules;
import org.tspec.semantics.system.Fmus;
import org.tspec.semantics.system.Wiring;

/** What a {@code drive from} statement amounts to. */
public final class TableDrives {
    private TableDrives() {}

    public static SignalTable recording(DriveFrom drive) {
        try {
            return SignalTables.read(drive, drive.getPath());
        } catch (InputException failure) {
            throw problem(drive, failure);
        }
    }

    /** The inputs that no statement of the job names, and that are thus left to whole tables. */
    public static List<Input> openInputs(SystemJob job) {
        List<Input> named = job.getStatements().stream()
                .flatMap(statement -> Blocks.inputOf(statement).stream())
                .toList();
        return Blocks.all(SpecException.resolved(job.getSystem()), Input.class)
                .filter(input -> !named.contains(input))
                .toList();
    }

    /** The inputs that a job drives, by a formula or from a table. */
    public static Stream<Input> drivenInputs(SystemJob job) {
        return Stream.concat(
                Blocks.all(job, Drive.class).map(drive -> SpecException.resolved(drive.getInput())),
                Blocks.all(job, DriveFrom.class)
                        .flatMap(drive -> SpecException.quietly(() -> columns(drive)).keySet().stream()));
    }

    /** The inputs that it drives, with their columns. */
    public static Map<Input, Integer> columns(DriveFrom drive) {
        SignalTable recording = recording(drive);
        var columns = new LinkedHashMap<Input, Integer>();
        try {
            if (drive.getInput() != null) {
                Input input = SpecException.resolved(drive.getInput());
                return Map.of(input, recording.requireColumn(drive.getColumn(), input));
            }
            List<Input> open = openInputs((SystemJob) drive.eContainer());
            for (Input input : open) {
                recording.column(input).ifPresent(column -> columns.put(input, column));
            }
            if (columns.isEmpty()) {
                throw new InputException(
                        "missing-column",
                        "'" + recording.table().file() + "' has no column for "
                                + (open.isEmpty()
                                        ? "an input that is left to drive"
                                        : Hints.list(open.stream()
                                                .map(input -> "'" + input.getName() + "'")
                                                .toList()))
                                + "; it has " + Hints.list(recording.signals()),
                        open.isEmpty() ? "remove this statement" : naming(open.getFirst(), drive, "NAME"));
            }
        } catch (InputException failure) {
            throw problem(drive, failure);
        }
        return columns;
    }

    /** The hint on how to drive an input from a column of another name. */
    public static String naming(Input input, DriveFrom drive, String column) {
        return "rename the column, or write: drive " + SpecPrinter.name(input.getName()) + " from \"" + drive.getPath()
                + "\" column \"" + column + "\"";
    }

    /** The signal of each input that it drives, by name. */
    public static Map<String, Expr> signals(DriveFrom drive) {
        var signals = new LinkedHashMap<String, Expr>();
        columns(drive)
                .forEach((input, column) -> signals.put(
                        input.getName(),
                        recording(drive).drive(values(drive, input, column), isHeld(drive, input, column))));
        return signals;
    }

    /** The column of one of its inputs, at the samples of a grid. */
    public static SampledColumn sampled(DriveFrom drive, Input input, int column, Grid grid) {
        return recording(drive).sampled(values(drive, input, column), isHeld(drive, input, column), grid);
    }

    private static boolean isHeld(DriveFrom drive, Input input, int column) {
        return drive.isHeld()
                || SignalTable.isDiscrete(input)
                || recording(drive).table().isHeld(column);
    }

    private static double[] values(DriveFrom drive, Input input, int column) {
        Variable variable = Fmus.variableOf(input);
        try {
            double[] numbers = SignalTables.numbers(drive, drive.getPath(), column, variable.storage());
            double[] values = SignalTable.converted(numbers, drive.getGain(), drive.getOffset());
            if (variable.type() != Variable.Type.REAL && !Arrays.equals(values, numbers)) {
                throw new SpecException(
                        drive,
                        TypeRules.CODE,
                        "'" + input.getName() + "' is " + Wiring.phrase(variable) + ", which takes no gain or offset",
                        "leave them out");
            }
            return values;
        } catch (InputException failure) {
            throw problem(drive, failure);
        }
    }

    private static SpecException problem(DriveFrom drive, InputException failure) {
        Diagnostic cause = failure.diagnostic();
        return new SpecException(
                drive, ModelPackage.Literals.DRIVE_FROM__PATH, SignalTables.CODE, cause.message(), cause.hint());
    }
}
