package org.tspec.semantics.table;

import static org.tspec.semantics.common.SpecException.quietly;
import static org.tspec.semantics.common.SpecException.resolved;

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
import org.tspec.fmi.coupling.Endpoint;
import org.tspec.io.table.RecordedSignal;
import org.tspec.io.table.SampledColumn;
import org.tspec.model.Drive;
import org.tspec.model.DriveFrom;
import org.tspec.model.Input;
import org.tspec.model.ModelPackage;
import org.tspec.model.Statement;
import org.tspec.model.SystemJob;
import org.tspec.semantics.common.Body;
import org.tspec.semantics.common.Problem;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.system.FmuLookup;
import org.tspec.semantics.system.Wiring;

/** What a {@code drive from} statement amounts to. */
public final class DriveLookup {
    private DriveLookup() {}

    public static SignalTable recording(DriveFrom drive) {
        return reading(drive, () -> SignalTable.read(drive, drive.getPath()));
    }

    /** The inputs that no statement of the job names, and that are thus left to whole tables. */
    public static List<Input> openInputs(SystemJob job) {
        List<Input> named = job.getStatements().stream()
                .flatMap(statement -> Body.inputOf(statement).stream())
                .toList();
        return Body.all(resolved(job.getSystem()), Input.class)
                .filter(input -> !named.contains(input))
                .toList();
    }

    /** The inputs that a statement drives or varies, by a formula or from a table. */
    public static Stream<Input> inputsOf(Statement statement) {
        return statement instanceof DriveFrom drive
                ? columnsOf(drive).keySet().stream()
                : Body.inputOf(statement).stream().map(SpecException::resolved);
    }

    /** Whether a job drives a variable, by a formula or from a table. */
    public static boolean drives(SystemJob job, Endpoint variable) {
        return job.getStatements().stream()
                .filter(statement -> statement instanceof Drive || statement instanceof DriveFrom)
                .flatMap(DriveLookup::inputsOf)
                .anyMatch(input -> Wiring.drives(input, variable));
    }

    /** The inputs that it drives, with their columns. */
    public static Map<Input, Integer> columns(DriveFrom drive) {
        SignalTable recording = recording(drive);
        if (drive.getInput() == null) {
            return reading(drive, () -> openColumns(drive, recording));
        }
        Input input = resolved(drive.getInput());
        return Map.of(input, reading(drive, () -> recording.requireColumn(drive.getColumn(), input)));
    }

    /** The same, where its own mistakes are reported by another check. */
    public static Map<Input, Integer> columnsOf(DriveFrom drive) {
        return quietly(() -> columns(drive));
    }

    private static Map<Input, Integer> openColumns(DriveFrom drive, SignalTable recording) throws InputException {
        List<Input> open = openInputs((SystemJob) drive.eContainer());
        Map<Input, Integer> columns = recording.columns(open);
        if (columns.isEmpty()) {
            List<String> names =
                    open.stream().map(input -> "'" + input.getName() + "'").toList();
            throw new InputException(
                    "missing-column",
                    recording.name() + " has no column for "
                            + (open.isEmpty() ? "an input that is left to drive" : Hints.list(names)) + "; it has "
                            + Hints.list(recording.signals()),
                    open.isEmpty() ? "remove this statement" : naming(open.getFirst(), drive, "NAME"));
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
                        SignalTable.drive(
                                signal(drive, input, column), isHeld(drive, input, column), drive.isSampled())));
        return signals;
    }

    /** The column of one of its inputs, at the samples of a grid. */
    public static SampledColumn sampled(DriveFrom drive, Input input, int column, Grid grid) {
        return new SampledColumn(signal(drive, input, column), SignalTable.between(isHeld(drive, input, column)), grid);
    }

    private static boolean isHeld(DriveFrom drive, Input input, int column) {
        return drive.isHeld()
                || SignalTable.isDiscrete(input)
                || recording(drive).table().isHeld(column);
    }

    /** The samples of all its columns. */
    public static List<RecordedSignal> recordedSignals(DriveFrom drive) {
        return columnsOf(drive).entrySet().stream()
                .map(column -> quietly(
                        () -> reading(drive, () -> recording(drive).timed().signal(column.getValue()))))
                .toList();
    }

    private static RecordedSignal signal(DriveFrom drive, Input input, int column) {
        Variable variable = FmuLookup.variableOf(input);
        RecordedSignal stored = reading(drive, () -> recording(drive).signal(column, variable.storage()));
        RecordedSignal signal = recording(drive).converted(stored, column, input, drive.getGain(), drive.getOffset());
        if (variable.type() != Variable.Type.REAL && !Arrays.equals(signal.values(), stored.values())) {
            throw Problem.TYPE.at(
                    drive,
                    "'" + input.getName() + "' is " + Wiring.phrase(variable) + ", which takes no gain or offset",
                    "leave them out");
        }
        return signal;
    }

    private static <T> T reading(DriveFrom drive, SpecException.FileStep<T> step) {
        try {
            return step.run();
        } catch (InputException failure) {
            Diagnostic cause = failure.diagnostic();
            throw Problem.TABLE.at(drive, ModelPackage.Literals.DRIVE_FROM__PATH, cause.message(), cause.hint());
        }
    }
}
