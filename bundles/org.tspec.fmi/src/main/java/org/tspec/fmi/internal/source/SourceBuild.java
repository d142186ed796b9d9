package org.tspec.fmi.internal.source;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import javax.xml.stream.XMLStreamException;
import org.tspec.fmi.FmuArchive;
import org.tspec.fmi.internal.Platform;
import org.tspec.io.archive.XmlElement;
import org.tspec.io.text.TextFiles;

/** Compiles an unpacked FMU's sources into its library, with the compiler that CC names, or else with cc; on Windows, gcc. */
public final class SourceBuild {
    private static final List<String> HEADERS = List.of(
            "fmi2TypesPlatform.h",
            "fmi2FunctionTypes.h",
            "fmi2Functions.h",
            "fmi3PlatformTypes.h",
            "fmi3FunctionTypes.h",
            "fmi3Functions.h");
    private static final int MOST_MINUTES = 10;
    private static final int LINES_SHOWN = 12;

    private final FmuArchive fmu;
    private final Path sources;
    private final List<String> options = new ArrayList<>();
    private final List<String> files = new ArrayList<>();

    private SourceBuild(FmuArchive fmu, Path sources) {
        this.fmu = fmu;
        this.sources = sources;
    }

    /** Writes {@code library}, and its working files, in the {@code folder} that the FMU is unpacked in. */
    public static void compile(FmuArchive fmu, Path folder, Path library) throws IOException {
        var build = new SourceBuild(fmu, folder.resolve("sources"));
        build.readRecipe();
        Path work = Files.createTempDirectory(folder, "build");
        for (String header : HEADERS) {
            try (InputStream in = Objects.requireNonNull(SourceBuild.class.getResourceAsStream(header))) {
                Files.copy(in, work.resolve(header));
            }
        }
        // With its extension, or a compiler on Windows adds one.
        Path built = work.resolve(Objects.requireNonNull(library.getFileName()));
        var command = new ArrayList<>(compiler());
        command.addAll(List.of("-shared", "-fPIC", "-O2", "-ffp-contract=off", "-w"));
        if (Platform.current().system().equals("linux")) {
            // Or a function of the model named like one of the C library, such as step, would call that one.
            command.add("-Wl,-Bsymbolic");
        }
        command.addAll(List.of("-I" + work, "-I" + build.sources));
        command.addAll(build.options);
        command.addAll(build.files);
        command.addAll(List.of("-lm", "-o", built.toString()));
        build.run(command, work.resolve("log"));
        Files.createDirectories(Objects.requireNonNull(library.getParent()));
        Files.move(built, library);
    }

    /** CC is a list of words, unless all of it is the path of a file, as under "Program Files". */
    private static List<String> compiler() {
        String named = Objects.requireNonNullElse(System.getenv("CC"), "").strip();
        if (named.isEmpty()) {
            return List.of(Platform.current().isWindows() ? "gcc" : "cc");
        }
        return new File(named).isFile() ? List.of(named) : List.of(named.split("\\s+"));
    }

    private void readRecipe() throws IOException {
        Path recipe = sources.resolve("buildDescription.xml");
        if (Files.exists(recipe)) {
            try {
                for (XmlElement set : configuration(
                                XmlElement.parse(Files.readAllBytes(recipe), "buildDescription.xml"))
                        .children("SourceFileSet")) {
                    readFileSet(set);
                }
            } catch (XMLStreamException broken) {
                throw failure("its buildDescription.xml is broken" + XmlElement.explain(broken));
            }
        }
        if (files.isEmpty()) {
            for (String file : fmu.fmuInterface().sourceFiles()) {
                files.add(inSources(file));
            }
        }
        if (files.isEmpty()) {
            throw failure("it lists no source files for " + fmu.interfaceType().phrase() + " on this platform");
        }
    }

    /** The standard has an importer take the first configuration that fits. */
    private XmlElement configuration(XmlElement recipe) {
        return recipe.children("BuildConfiguration").stream()
                .filter(each ->
                        each.get("modelIdentifier").equals(fmu.fmuInterface().modelIdentifier()))
                .filter(each -> Platform.current().folder(3).contains(each.get("platform")))
                .findFirst()
                .orElse(XmlElement.NONE);
    }

    private void readFileSet(XmlElement set) throws IOException {
        if (!set.get("language").matches("(?i)|C\\d*")) {
            throw failure("its sources are in " + set.get("language") + ", and only C is supported");
        }
        for (XmlElement file : set.children("SourceFile")) {
            files.add(inSources(file.get("name")));
        }
        for (XmlElement folder : set.children("IncludeDirectory")) {
            options.add("-I" + inSources(folder.get("name")));
        }
        for (XmlElement macro : set.children("PreprocessorDefinition")) {
            if (!macro.get("optional").equals("true") && !macro.get("name").isEmpty()) {
                options.add("-D" + macro.get("name") + (macro.has("value") ? "=" + macro.get("value") : ""));
            }
        }
    }

    /** An absolute path, which the compiler cannot take for an option. */
    private String inSources(String name) throws IOException {
        Path path = sources.resolve(name.replace('\\', '/')).normalize();
        if (!path.startsWith(sources.normalize())) {
            throw failure("the path '" + name + "' leaves its sources folder");
        }
        return path.toString();
    }

    private void run(List<String> command, Path log) throws IOException {
        Process compiler;
        try {
            var builder = new ProcessBuilder(command)
                    .directory(sources.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile());
            builder.environment().put("TMPDIR", String.valueOf(log.getParent()));
            compiler = builder.start();
        } catch (IOException _) {
            throw failure("'" + command.getFirst() + "' does not start; install a C compiler, or name one in CC");
        }
        try {
            compiler.getOutputStream().close();
            if (!compiler.waitFor(MOST_MINUTES, TimeUnit.MINUTES)) {
                throw failure("the compiler took more than " + MOST_MINUTES + " minutes");
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw failure("the compiler was interrupted");
        } finally {
            compiler.descendants().forEach(ProcessHandle::destroyForcibly);
            compiler.destroyForcibly();
        }
        if (compiler.exitValue() != 0) {
            String said = TextFiles.decode(Files.readAllBytes(log)).replace(sources + File.separator, "sources/");
            throw failure("export it with a binary. The compiler said:\n"
                    + said.lines().limit(LINES_SHOWN).collect(Collectors.joining("\n")));
        }
    }

    private IOException failure(String cause) {
        return new IOException("'" + fmu.file() + "' has no binary for this machine and does not compile: " + cause);
    }
}
