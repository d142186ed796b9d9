package org.tspec.benchmark;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.simulation.Ports;
import org.tspec.core.simulation.Stimulus;
import org.tspec.fmi.FmuArchive;
import org.tspec.fmi.Variable;

/**
 * Runs a subject in bare_loop.c.
 *
 * <p>Its plan is text. The first line has the rows, the step in ns, and the numbers of stimuli, inputs, outputs and FMUs.
 * Each FMU then has a line each for its FMI version, library, token, inputs and outputs. The last two are a count
 * followed by pairs of value reference and signal number.
 */
final class BareLoop {
    private final BenchmarkContext setup;
    private final Path folder;

    BareLoop(BenchmarkContext setup, BenchmarkSystem subject) throws IOException, InputException {
        this.setup = setup;
        this.folder = Files.createTempDirectory(setup.scratch(), subject.name());
        writePlan(subject);
        writeInputs(subject);
    }

    /** Doubles in the machine's byte order: each stimulus in turn, row by row. */
    Path inputFile() {
        return folder.resolve("inputs");
    }

    /** Shares the simulations among processes that run at once. The slowest sets the time. */
    Timing simulate(int simulations, int processes) throws IOException, InterruptedException {
        var running = new ArrayList<Process>();
        for (int index = 0; index < processes; index++) {
            running.add(Timing.start(
                    folder, setup.module("target/bare-loop"), "plan", inputFile(), simulations / processes));
        }
        var total = new Timing(0, 0);
        for (Process process : running) {
            Timing share = Timing.printedBy(process).getFirst();
            total = new Timing(Math.max(total.seconds(), share.seconds()), total.checksum() + share.checksum());
        }
        return total;
    }

    private void writePlan(BenchmarkSystem subject) throws IOException, InputException {
        Ports ports = subject.system().ports();
        var signals = new ArrayList<String>();
        ports.inputs().forEach(input -> signals.add(input.name()));
        ports.outputs().forEach(output -> signals.add(output.name()));
        var archives = new ArrayList<FmuArchive>();
        for (Path file : subject.fmus()) {
            archives.add(FmuArchive.open(file));
            variables(archives.getLast(), Variable.Causality.INPUT)
                    .map(Variable::name)
                    .filter(name -> !signals.contains(name))
                    .forEach(signals::add);
        }
        var lines = new ArrayList<String>();
        lines.add(subject.grid().rows() + " " + ports.step().nanosAt(1) + " "
                + subject.stimuli().size() + " " + ports.inputs().size() + " "
                + ports.outputs().size() + " " + archives.size());
        for (FmuArchive archive : archives) {
            Path unpacked = Files.createTempDirectory(folder, "fmu");
            archive.unpack(unpacked);
            lines.add(archive.description().fmiVersion().substring(0, 1));
            lines.add(unpacked.resolve(archive.libraryPath()).toString());
            lines.add(archive.description().guid());
            lines.add(transfer(variables(archive, Variable.Causality.INPUT), signals));
            lines.add(transfer(variables(archive, Variable.Causality.OUTPUT), signals));
        }
        Files.write(folder.resolve("plan"), lines);
    }

    private static Stream<Variable> variables(FmuArchive archive, Variable.Causality causality) {
        return archive.description().variables().values().stream()
                .filter(variable -> variable.causality() == causality);
    }

    private static String transfer(Stream<Variable> variables, List<String> signals) {
        List<String> pairs = variables
                .filter(variable -> signals.contains(variable.name()))
                .map(variable -> variable.valueReference() + " " + signals.indexOf(variable.name()))
                .toList();
        return pairs.size() + " " + String.join(" ", pairs);
    }

    private void writeInputs(BenchmarkSystem subject) throws IOException {
        List<Ports.In> inputs = subject.system().ports().inputs();
        int rows = subject.grid().rows();
        ByteBuffer bytes = ByteBuffer.allocate(subject.stimuli().size() * rows * inputs.size() * Double.BYTES)
                .order(ByteOrder.nativeOrder());
        for (Stimulus stimulus : subject.stimuli()) {
            for (int row = 0; row < rows; row++) {
                for (Ports.In input : inputs) {
                    bytes.putDouble(stimulus.inputs().column(input.name())[row]);
                }
            }
        }
        Files.write(inputFile(), bytes.array());
    }
}
