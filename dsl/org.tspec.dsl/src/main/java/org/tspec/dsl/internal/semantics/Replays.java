package org.tspec.dsl.internal.semantics;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.expression.Expr;
import org.tspec.dsl.internal.syntax.ValueConverters;
import org.tspec.fmi.Variable;
import org.tspec.model.Drive;
import org.tspec.model.DriveFrom;
import org.tspec.model.Input;
import org.tspec.model.ModelPackage;
import org.tspec.model.SystemJob;
import org.tspec.model.VaryInput;

/** What a {@code drive from} statement amounts to. */
public final class Replays {
    private Replays() {}

    public static Recording recording(DriveFrom drive) {
        try {
            return Recordings.read(drive, drive.getPath());
        } catch (InputException failure) {
            throw problem(drive, failure);
        }
    }

    /** The inputs that no statement of the job names, and that are thus left to whole tables. */
    public static List<Input> openInputs(SystemJob job) {
        List<Input> named = Stream.of(
                        Blocks.all(job, Drive.class).map(Drive::getInput),
                        Blocks.all(job, DriveFrom.class).map(DriveFrom::getInput),
                        Blocks.all(job, VaryInput.class).map(VaryInput::getInput))
                .flatMap(inputs -> inputs)
                .toList();
        return Blocks.all(Problem.resolved(job.getSystem()), Input.class)
                .filter(input -> !named.contains(input))
                .toList();
    }

    /** The inputs that it drives, with their columns. */
    public static Map<Input, Integer> columns(DriveFrom drive) {
        Recording recording = recording(drive);
        var columns = new LinkedHashMap<Input, Integer>();
        try {
            if (drive.getInput() != null) {
                Input input = Problem.resolved(drive.getInput());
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
        return "rename the column, or write: drive " + ValueConverters.quoteIfNeeded(input.getName()) + " from \""
                + drive.getPath() + "\" column \"" + column + "\"";
    }

    /** The signal of each input that it drives, by name. */
    public static Map<String, Expr> signals(DriveFrom drive) {
        var signals = new LinkedHashMap<String, Expr>();
        columns(drive).forEach((input, column) -> {
            Variable.Storage storage =
                    Problem.quietly(() -> Fmus.variable(input.getBinding())).storage();
            try {
                double[] values = Recordings.numbers(drive, drive.getPath(), column, storage);
                Recording recording = recording(drive);
                boolean held = drive.isHeld()
                        || Recording.isDiscrete(input)
                        || recording.table().isHeld(column);
                signals.put(input.getName(), recording.drive(values, held));
            } catch (InputException failure) {
                throw problem(drive, failure);
            }
        });
        return signals;
    }

    private static Problem problem(DriveFrom drive, InputException failure) {
        Diagnostic cause = failure.diagnostic();
        return new Problem(
                drive, ModelPackage.Literals.DRIVE_FROM__PATH, Recordings.CODE, cause.message(), cause.hint());
    }
}
