package org.tspec.cli.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.Times;
import org.tspec.fmi.InterfaceType;
import org.tspec.fmi.SolverType;
import org.tspec.fmutools.FmuSession;
import org.tspec.fmutools.SimulationRequest;
import org.tspec.fmutools.SimulationResult;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** {@code tspec simulate}. The flags are those of fmusim. */
@Command(name = "simulate", description = "Simulate one FMU, and write its outputs as CSV.", sortOptions = false)
final class SimulateCommand extends FmuCommand {
    @Option(
            names = "--start-time",
            paramLabel = "SECONDS",
            converter = SecondsConverter.Moment.class,
            description = "When the run starts (default: from the FMU).")
    private @Nullable Long startNanos;

    @Option(
            names = "--stop-time",
            paramLabel = "SECONDS",
            converter = SecondsConverter.Moment.class,
            description = "When the run ends (default: from the FMU).")
    private @Nullable Long stopNanos;

    @Option(
            names = "--output-interval",
            paramLabel = "SECONDS",
            converter = SecondsConverter.Step.class,
            description = "The communication step, and the time between samples (default: from the FMU).")
    private @Nullable StepSize step;

    @Option(names = "--input-file", paramLabel = "FILE", description = "A table of times and inputs, as CSV or TSV.")
    private @Nullable Path inputFile;

    @Option(
            names = "--output-file",
            paramLabel = "FILE",
            description = "Where the result goes (default: result.csv, unless that exists).")
    private @Nullable Path outputFile;

    @Option(
            names = "--start-value",
            paramLabel = "NAME=VALUE",
            description = "Set a parameter or a start value; may be repeated.")
    private Map<String, String> startValues = new LinkedHashMap<>();

    @Option(
            names = "--output-variable",
            paramLabel = "NAME",
            description = "Record this variable; may be repeated (default: every output).")
    private List<String> outputVariables = new ArrayList<>();

    @Option(
            names = "--interface-type",
            paramLabel = "cs|me",
            converter = Interfaces.class,
            description = "Co-simulation or model exchange (default: cs, if the FMU offers it).")
    private @Nullable InterfaceType interfaceType;

    @Option(
            names = "--solver",
            paramLabel = "adaptive|stiff|euler",
            converter = Solvers.class,
            description =
                    "For model exchange: Dormand-Prince until the model proves stiff, Radau IIA, or one Euler step per time step (default: adaptive).")
    private SolverType solver = SolverType.ADAPTIVE;

    @Option(names = "--log-fmi-calls", description = "Print each call to the FMU.")
    private boolean logCalls;

    /** Reads the names that fmusim and FMPy give the interfaces. */
    static final class Interfaces implements ITypeConverter<InterfaceType> {
        @Override
        public InterfaceType convert(String text) {
            return switch (text.toLowerCase(Locale.ROOT)) {
                case "cs", "cosimulation" -> InterfaceType.CO_SIMULATION;
                case "me", "modelexchange" -> InterfaceType.MODEL_EXCHANGE;
                default -> throw new TypeConversionException("'" + text + "' is neither cs nor me");
            };
        }
    }

    /** Reads a solver's name in any case, as FMPy writes "Euler". */
    static final class Solvers implements ITypeConverter<SolverType> {
        @Override
        public SolverType convert(String text) {
            return switch (text.toLowerCase(Locale.ROOT)) {
                case "adaptive" -> SolverType.ADAPTIVE;
                case "stiff" -> SolverType.STIFF;
                case "euler" -> SolverType.EULER;
                default -> throw new TypeConversionException("'" + text + "' is not adaptive, stiff or euler");
            };
        }
    }

    SimulateCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    int execute(FmuSession session) throws InputException, IOException {
        SimulationResult result = session.simulate(
                new SimulationRequest(
                        fmu,
                        startNanos,
                        stopNanos,
                        step,
                        inputFile,
                        outputFile,
                        startValues,
                        outputVariables,
                        interfaceType,
                        solver,
                        timeoutNanos),
                logCalls ? terminal::println : null);
        String last = Times.format(result.lastNanos());
        if (result.file() != null) {
            terminal.println("Wrote " + result.file() + ": " + result.rows() + (result.rows() == 1 ? " row" : " rows")
                    + ", from "
                    + Times.format(result.firstNanos()) + " to " + last
                    + (result.endedByModel() ? ", where the model ended the run" : ""));
        } else if (result.endedByModel()) {
            // Standard output may hold the rows.
            terminal.err().println("tspec: the model ended the run at " + last);
        }
        String failure = result.failure();
        return failure == null
                ? ExitStatus.OK
                : incomplete(
                        "'" + fmu + "' did not run to the end: " + failure,
                        result.rows() == 0 ? "no result was written" : "the result has the samples up to there");
    }
}
