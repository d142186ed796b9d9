package org.tspec.fmutools;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tspec.core.trace.StepSize;
import org.tspec.fmi.InterfaceType;
import org.tspec.fmi.SolverType;

/**
 * One run of one FMU, as the user asked for it. What is null comes from the FMU's default experiment, or has a default.
 *
 * @param startNanos on the FMU's clock, as are the stop time and the times of both files
 * @param startValues the text of each value, by the variable's name
 * @param outputVariables what to record; empty for every output
 */
public record SimulationRequest(
        Path fmu,
        @Nullable Long startNanos,
        @Nullable Long stopNanos,
        @Nullable StepSize step,
        @Nullable Path inputFile,
        @Nullable Path outputFile,
        Map<String, String> startValues,
        List<String> outputVariables,
        @Nullable InterfaceType interfaceType,
        SolverType solver,
        long timeoutNanos) {}
