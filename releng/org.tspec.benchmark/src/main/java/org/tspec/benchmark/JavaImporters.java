package org.tspec.benchmark;

import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import no.ntnu.ihb.fmi4j.importer.fmi2.CoSimulationSlave;
import no.ntnu.ihb.fmi4j.importer.fmi2.Fmu;
import org.javafmi.wrapper.Simulation;
import org.javafmi.wrapper.variables.SingleRead;

/**
 * Steps the lag FMU with another Java importer, in a process of its own. The arguments are the importer, the FMU, the
 * file of inputs, the step in ns and the number of runs. Prints the seconds and the last output of each run.
 */
public final class JavaImporters {
    private JavaImporters() {}

    public static void main(String[] arguments) throws IOException {
        byte[] bytes = Files.readAllBytes(Path.of(arguments[2]));
        double[] inputs = new double[bytes.length / Double.BYTES];
        ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder()).asDoubleBuffer().get(inputs);
        double step = Long.parseLong(arguments[3]) / 1e9;
        for (int run = 0; run < Integer.parseInt(arguments[4]); run++) {
            Timing timing = arguments[0].equals("fmi4j")
                    ? withFmi4j(arguments[1], inputs, step)
                    : withJavafmi(arguments[1], inputs, step);
            System.out.println(timing.seconds() + " " + timing.checksum());
        }
    }

    private static Timing withFmi4j(String file, double[] inputs, double step) throws IOException {
        try (Fmu fmu = Fmu.from(new File(file));
                CoSimulationSlave slave = fmu.asCoSimulationFmu().newInstance()) {
            long[] u = {slave.getModelVariables().getByName("u").getValueReference()};
            long[] y = {slave.getModelVariables().getByName("y").getValueReference()};
            double[] value = new double[1];
            double[] outputs = new double[inputs.length];
            slave.simpleSetup();
            long began = System.nanoTime();
            for (int row = 0; row < inputs.length - 1; row++) {
                value[0] = inputs[row];
                slave.writeReal(u, value);
                slave.doStep(row * step, step);
                slave.readReal(y, value);
                outputs[row + 1] = value[0];
            }
            return new Timing((System.nanoTime() - began) / 1e9, outputs[outputs.length - 1]);
        }
    }

    private static Timing withJavafmi(String file, double[] inputs, double step) {
        var simulation = new Simulation(file);
        simulation.init(0);
        Simulation.WriteCall u = simulation.write("u");
        SingleRead y = simulation.read("y");
        double[] outputs = new double[inputs.length];
        long began = System.nanoTime();
        for (int row = 0; row < inputs.length - 1; row++) {
            u.with(inputs[row]);
            simulation.doStep(step);
            outputs[row + 1] = y.asDouble();
        }
        var timing = new Timing((System.nanoTime() - began) / 1e9, outputs[outputs.length - 1]);
        simulation.terminate();
        return timing;
    }
}
