package org.tspec.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.tspec.core.diagnostic.InputException;
import org.tspec.fmi.FmuArchive;
import org.tspec.io.table.Table;

/** Integrates stiff models of OpenModelica with the default solver and with FMPy's CVode, at one tolerance. */
final class StiffModels {
    private static final List<String> MODELS =
            List.of("Robertson", "VanDerPol", "Oregonator", "FurnaceWall", "Rectifier", "Multiplier");
    private static final double TOLERANCE = 1e-6;
    private static final double REFERENCE_TOLERANCE = 1e-11;

    private StiffModels() {}

    static void measure(BenchmarkContext setup, Consumer<String> lines)
            throws IOException, InputException, InterruptedException {
        // So that the launcher has nothing to build while it is timed.
        var _ = setup.command("--version").seconds();
        lines.accept(
                "\n| Model | States | Error of TSpec | Error of CVode | TSpec, s | FMPy, s | Ratio |\n|---|--:|--:|--:|--:|--:|--:|");
        for (String model : setup.effort() == Effort.QUICK ? MODELS.subList(0, 1) : MODELS) {
            Path fmu = setup.fmu("stiff/" + model);
            var _ = cvode(setup, fmu, REFERENCE_TOLERANCE, "reference.csv").seconds();
            double[] seconds = TimedCommand.medians(
                    setup.effort().rounds,
                    setup.command("simulate", fmu, "--output-file", "tspec.csv"),
                    cvode(setup, fmu, TOLERANCE, "fmpy.csv"));
            lines.accept(String.format(
                    Locale.ROOT,
                    "| %s | %d | %.0e | %.0e | %.2f | %.2f | %.2f |",
                    model,
                    FmuArchive.open(fmu).description().structure().states(),
                    error(setup, "tspec.csv"),
                    error(setup, "fmpy.csv"),
                    seconds[0],
                    seconds[1],
                    seconds[0] / seconds[1]));
        }
    }

    private static TimedCommand cvode(BenchmarkContext setup, Path fmu, double tolerance, String result) {
        return TimedCommand.of(
                setup.scratch(),
                setup.python("fmpy"),
                setup.module("src/main/python/cvode.py"),
                fmu,
                tolerance,
                result);
    }

    /** The largest over all samples and outputs, as a share of the output's largest magnitude. */
    private static double error(BenchmarkContext setup, String result) throws InputException {
        Table reference = Table.read(setup.scratch().resolve("reference.csv"));
        Table table = Table.read(setup.scratch().resolve(result));
        if (table.rows() != reference.rows()) {
            throw new IllegalStateException(result + " has " + table.rows() + " rows, not " + reference.rows());
        }
        double error = 0;
        for (int column = 0; column < reference.headings().size(); column++) {
            double[] right = reference.numbers(column);
            double[] found = table.numbers(
                    table.requireColumn(reference.headings().get(column).name()));
            double scale = Arrays.stream(right).map(Math::abs).max().orElseThrow();
            for (int row = 0; row < right.length; row++) {
                error = Math.max(error, Math.abs(found[row] - right[row]) / scale);
            }
        }
        return error;
    }
}
