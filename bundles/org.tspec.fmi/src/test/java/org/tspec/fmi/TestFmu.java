package org.tspec.fmi;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.tspec.fmi.internal.binding.FmiInstance;
import org.tspec.fmi.internal.binding.FmuFailure;
import org.tspec.fmi.internal.binding.FmuLoader;

/** Assembles an FMU from text, and runs it in this JVM. */
final class TestFmu {
    private final Path folder;
    private final Map<String, byte[]> entries = new LinkedHashMap<>();

    TestFmu(Path folder, String description) {
        this.folder = folder;
        with("modelDescription.xml", description);
    }

    /** An FMI 2 description of the model "Model", whose source is model.c. */
    static String fmi2(String kind, String attributes, String rest) {
        return """
                <fmiModelDescription fmiVersion="2.0" %2$s>
                <%1$s modelIdentifier="Model"><SourceFiles><File name="model.c"/></SourceFiles></%1$s>
                %3$s</fmiModelDescription>""".formatted(kind, attributes, rest);
    }

    /** An FMI 3 FMU of the model "Model", which is built from sources/model.c with VERSION defined as 3. */
    static TestFmu fmi3(Path folder, String kind, String rest) {
        return new TestFmu(folder, """
                <fmiModelDescription fmiVersion="3.0" instantiationToken="t">
                <%s modelIdentifier="Model"/>
                %s</fmiModelDescription>""".formatted(kind, rest)).with("sources/buildDescription.xml", """
                <fmiBuildDescription fmiVersion="3.0">
                <BuildConfiguration modelIdentifier="Model" platform="x86-windows"/>
                <BuildConfiguration modelIdentifier="Model"><SourceFileSet language="C99">
                <SourceFile name="model.c"/><PreprocessorDefinition name="VERSION" value="3"/>
                </SourceFileSet></BuildConfiguration></fmiBuildDescription>""");
    }

    static String source(String model) throws IOException {
        try (InputStream in = Objects.requireNonNull(TestFmu.class.getResourceAsStream("/models/" + model + ".c"))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    TestFmu with(String path, String text) {
        entries.put(path, text.getBytes(StandardCharsets.UTF_8));
        return this;
    }

    /** Compiles a library into binaries/linux64. It may link to those compiled before it. */
    TestFmu withLibrary(String name, String source, String... options) throws Exception {
        Files.writeString(folder.resolve("library.c"), source);
        var command = new ArrayList<>(
                List.of("cc", "-w", "-shared", "-fPIC", "library.c", "-L.", "-Wl,-soname," + name, "-o", name));
        command.add("-I" + System.getProperty("tspec.root")
                + "/bundles/org.tspec.fmi/src/main/resources/org/tspec/fmi/internal/source");
        command.addAll(List.of(options));
        assertThat(new ProcessBuilder(command)
                        .directory(folder.toFile())
                        .start()
                        .waitFor())
                .isZero();
        entries.put("binaries/linux64/" + name, Files.readAllBytes(folder.resolve(name)));
        return this;
    }

    TestFmu without(String path) {
        entries.remove(path);
        return this;
    }

    Path write() throws IOException {
        Path file = folder.resolve("Model.fmu");
        try (var zip = new ZipOutputStream(Files.newOutputStream(file))) {
            for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
                zip.putNextEntry(new ZipEntry(entry.getKey()));
                zip.write(entry.getValue());
            }
        }
        return file;
    }

    Unpacked unpack() throws Exception {
        return unpack(FmuArchive.open(write()), folder);
    }

    static Unpacked unpack(FmuArchive archive, Path parent) throws IOException {
        Path target = Files.createTempDirectory(parent, "unpacked");
        archive.unpack(target);
        return new Unpacked(archive, target);
    }

    record Unpacked(ModelDescription description, UnpackedFmu fmu, FmuArchive archive, Path folder) {
        Unpacked(FmuArchive archive, Path folder) throws IOException {
            this(archive.description(), UnpackedFmu.of(archive, folder, 1), archive, folder);
        }

        Unpacked withSolver(SolverType solver) throws IOException {
            return new Unpacked(archive.withSolver(solver), folder);
        }

        /** An initialised instance. */
        Running start(Map<String, Double> startValues) throws FmuFailure {
            var running = new Running(description, FmuLoader.open("model", fmu));
            try {
                running.instance().setUpExperiment(0, 100);
                for (Map.Entry<String, Double> start : startValues.entrySet()) {
                    running.set(start.getKey(), start.getValue());
                }
                running.instance().enterInitialization();
                running.instance().exitInitialization();
                return running;
            } catch (FmuFailure failure) {
                running.close();
                throw failure;
            }
        }

        Running start() throws FmuFailure {
            return start(Map.of());
        }
    }

    record Running(ModelDescription description, FmiInstance instance) implements AutoCloseable {
        Variable variable(String name) {
            return Objects.requireNonNull(description.variables().get(name), name);
        }

        void set(String name, double value) throws FmuFailure {
            instance.transfer(List.of(variable(name))).write(new double[][] {{value}}, 0);
        }

        double get(String name) throws FmuFailure {
            return getAll(name)[0];
        }

        double[] getAll(String... names) throws FmuFailure {
            double[][] columns = new double[names.length][1];
            instance.transfer(Arrays.stream(names).map(this::variable).toList()).read(columns, 0);
            return Arrays.stream(columns).mapToDouble(column -> column[0]).toArray();
        }

        /** Takes a step, and a time event at its end on the same inputs. */
        void step(double time, double size) throws FmuFailure {
            instance.step(time, size);
            instance.handleEvent();
        }

        @Override
        public void close() {
            instance.close();
        }
    }
}
