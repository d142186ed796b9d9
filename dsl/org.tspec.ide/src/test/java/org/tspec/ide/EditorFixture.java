package org.tspec.ide;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** A user's folder with the engine's FMU, and the services on it. In a text, | marks the cursor. */
final class EditorFixture implements Workspace, AutoCloseable {
    static final Path ROOT = Path.of(System.getProperty("tspec.root"));

    static final String SYSTEM = """
            // The engine on its bench.
            system Engine {
                fmu engine = "Engine.fmu"
                input demand = engine.demand in [1200, 6000]
                output speed = engine.speed tracks demand
                timestep 10 ms
            }
            """;

    private static final Logger LOG = Logger.getLogger("org.tspec.ide");

    final LanguageServices services = new LanguageServices(this);
    final Map<Path, String> unsaved = new ConcurrentHashMap<>();
    private final Path folder;

    /** The services answer with nothing after a fault of their own, which must not pass for an answer. */
    private final List<Throwable> faults = new CopyOnWriteArrayList<>();

    private final Handler listener = new Handler() {
        @Override
        public void publish(LogRecord entry) {
            faults.add(entry.getThrown());
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
    };

    EditorFixture(Path folder) throws IOException {
        this.folder = folder.toRealPath();
        Files.copy(ROOT.resolve("fmus/target/fmus/Engine.fmu"), path("Engine.fmu"));
        LOG.addHandler(listener);
    }

    Path path(String name) {
        return folder.resolve(name);
    }

    Path write(String name, String text) throws IOException {
        Files.createDirectories(path(name).getParent());
        return Files.writeString(path(name), text);
    }

    /** Saves an FMU that has a description and sources. Each variable is "name causality". */
    void fmu(String name, String... variables) throws IOException {
        var xml = new StringBuilder(
                "<fmiModelDescription fmiVersion='2.0' modelName='M' guid='1'><CoSimulation modelIdentifier='M'>"
                        + "<SourceFiles><File name='m.c'/></SourceFiles></CoSimulation><ModelVariables>");
        for (String variable : variables) {
            String[] words = variable.split(" ");
            xml.append("<ScalarVariable name='%s' causality='%s' valueReference='%d'><Real %s/></ScalarVariable>"
                    .formatted(words[0], words[1], xml.length(), words[1].equals("input") ? "start='0'" : ""));
        }
        try (var zip = new ZipOutputStream(Files.newOutputStream(path(name)))) {
            zip.putNextEntry(new ZipEntry("modelDescription.xml"));
            zip.write((xml + "</ModelVariables><ModelStructure/></fmiModelDescription>")
                    .getBytes(StandardCharsets.UTF_8));
            zip.putNextEntry(new ZipEntry("sources/m.c"));
        }
    }

    SpecText spec(String marked) {
        return new SpecText(path("spec.tspec"), marked.replace("|", ""));
    }

    List<Completion> complete(String marked) {
        return services.complete(spec(marked), marked.indexOf('|'));
    }

    List<String> labels(String marked) {
        return complete(marked).stream().map(Completion::label).distinct().toList();
    }

    List<PlacedDiagnostic> findings(String text) {
        return services.analyse(spec(text)).findings();
    }

    String format(String text) {
        return SourceEdit.apply(text, services.format(new SpecText(path("spec.tspec"), text)));
    }

    static String at(String text, Span span) {
        return text.substring(span.offset(), span.end());
    }

    /** The examples and the library. */
    static List<Path> shippedSpecs() throws IOException {
        var specs = new ArrayList<>(SpecFormatter.specsIn(ROOT.resolve("examples")));
        specs.addAll(SpecFormatter.specsIn(ROOT.resolve("dsl/org.tspec.syntax/src/main")));
        return specs;
    }

    @Override
    public Optional<String> unsavedText(Path file) {
        return Optional.ofNullable(unsaved.get(file));
    }

    @Override
    public List<Path> specFiles() {
        try {
            return SpecFormatter.specsIn(folder);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public void close() {
        LOG.removeHandler(listener);
        assertThat(faults).isEmpty();
    }
}
