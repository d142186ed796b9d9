package org.tspec.export.tester;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.trace.Trace;
import org.tspec.export.tester.internal.RuntimeFmuSpec;
import org.tspec.fmi.FmuArchive;
import org.tspec.fmi.UnpackedFmu;
import org.tspec.fmi.internal.binding.FmiInstance;
import org.tspec.fmi.internal.binding.FmuFailure;
import org.tspec.fmi.internal.binding.FmuLoader;

/** An exported FMU, unpacked to be run in this process. */
final class PackedFmu {
    final FmuArchive archive;
    final Path folder;
    private String token;

    /** What a tester says. */
    record Result(int verdict, double robustness) {}

    PackedFmu(byte[] bytes, Path temp) throws IOException, InputException {
        folder = Files.createTempDirectory(temp, "50% of a fmu");
        archive = FmuArchive.open(Files.write(Files.createTempFile(temp, "packed", ".fmu"), bytes));
        archive.unpack(folder);
        token = archive.description().guid();
    }

    /** Becomes another FMU with the same variables, which is much quicker than packing that. */
    void become(RuntimeFmuSpec runtimeSpec) throws IOException {
        token = runtimeSpec.token();
        replaceData(runtimeSpec.dataFile());
    }

    Path dataFile() {
        return folder.resolve("resources/tspec.bin");
    }

    void replaceData(byte[] data) throws IOException {
        Files.delete(dataFile());
        Files.write(dataFile(), data);
    }

    /** Nothing is loaded before {@link Run#start}. */
    Run newRun() {
        return new Run();
    }

    /** Gives a tester the outputs of a system, row by row. */
    Result judge(Trace outputs) throws IOException, FmuFailure {
        try (Run run = newRun()) {
            run.start(0);
            for (int row = 0; row < outputs.grid().rows(); row++) {
                run.feed(outputs, row);
                run.step(outputs.grid().secondsAt(1));
            }
            return run.result();
        }
    }

    /** One instance. While it is open, it keeps what goes to standard error, where the binding logs. */
    final class Run implements AutoCloseable {
        private final PrintStream standardError = System.err;
        private final ByteArrayOutputStream log = new ByteArrayOutputStream();
        private final Map<String, FmiInstance.Transfer> transfers = new HashMap<>();
        private FmiInstance instance;
        private double time;

        private Run() {
            System.setErr(new PrintStream(log, true, StandardCharsets.UTF_8));
        }

        void start(double startTime) throws IOException, FmuFailure {
            start(startTime, Map.of());
        }

        void start(double startTime, Map<String, Double> initialInputs) throws IOException, FmuFailure {
            UnpackedFmu fmu = UnpackedFmu.of(archive, folder, 1);
            instance = FmuLoader.open(
                    "it",
                    new UnpackedFmu(
                            fmu.library(),
                            fmu.folder(),
                            token,
                            fmu.modelIdentifier(),
                            fmu.version(),
                            fmu.interfaceType(),
                            fmu.solver(),
                            fmu.capabilities(),
                            fmu.structure(),
                            0,
                            ""));
            time = startTime;
            instance.setUpExperiment(startTime, startTime + 1000);
            instance.enterInitialization();
            for (Map.Entry<String, Double> input : initialInputs.entrySet()) {
                set(input.getKey(), input.getValue());
            }
            instance.exitInitialization();
        }

        void set(String name, double value) throws FmuFailure {
            transfer(name).write(new double[][] {{value}}, 0);
        }

        void feed(Trace trace, int row) throws FmuFailure {
            for (String name : trace.names()) {
                set(name, trace.column(name)[row]);
            }
        }

        double get(String name) throws FmuFailure {
            double[][] value = {{0}};
            transfer(name).read(value, 0);
            return value[0][0];
        }

        /** The clock is a sum of steps, and drifts as that of many importers does. */
        void step(double size) throws FmuFailure {
            instance.step(time, size);
            time += size;
        }

        Result result() throws FmuFailure {
            return new Result((int) get("verdict"), get("robustness"));
        }

        String log() {
            return log.toString(StandardCharsets.UTF_8);
        }

        private FmiInstance.Transfer transfer(String name) throws FmuFailure {
            if (!transfers.containsKey(name)) {
                transfers.put(
                        name,
                        instance.transfer(
                                List.of(archive.description().variables().get(name))));
            }
            return transfers.get(name);
        }

        @Override
        public void close() {
            if (instance != null) {
                instance.close();
            }
            System.setErr(standardError);
        }
    }
}
