package org.tspec.cli;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Packages amplifier.c as source FMUs, which differ in what they can do. */
enum Amplifier {
    INTEGRATED("ModelExchange", "", false),
    ANSWERING("CoSimulation", "", false),
    INTERPOLATING("CoSimulation", "canInterpolateInputs='true'", false),
    REPEATING("CoSimulation", "canGetAndSetFMUstate='true'", true),
    LAZY("CoSimulation", "", true);

    private final String kind;
    private final String capabilities;
    private final boolean lazy;

    Amplifier(String kind, String capabilities, boolean lazy) {
        this.kind = kind;
        this.capabilities = capabilities;
        this.lazy = lazy;
    }

    /** As {@code NAME.fmu}. */
    Path writeTo(Sandbox sandbox) throws IOException {
        List<String> roles = List.of(
                "x output continuous",
                "q output continuous",
                "u input continuous",
                "w input continuous",
                "k parameter tunable",
                "a parameter fixed",
                "limit parameter fixed",
                "y output continuous",
                "setsOfK output discrete");
        String variables = roles.stream()
                .map(role -> "<ScalarVariable valueReference='" + roles.indexOf(role)
                        + "' name='%s' causality='%s' variability='%s'>".formatted((Object[]) role.split(" ", 3))
                        + "<Real start='" + (role.startsWith("k") ? 1 : 0) + "'/></ScalarVariable>")
                .collect(Collectors.joining());
        Path file = sandbox.path(this + ".fmu");
        try (FileSystem zip = FileSystems.newFileSystem(file, Map.of("create", true))) {
            String source =
                    Files.readString(Sandbox.ROOT.resolve("bundles/org.tspec.cli/src/test/resources/amplifier.c"));
            Files.writeString(
                    Files.createDirectories(zip.getPath("sources")).resolve("model.c"),
                    (lazy ? "#define LAZY\n" : "") + source);
            Files.writeString(zip.getPath("modelDescription.xml"), """
                    <fmiModelDescription fmiVersion="2.0" guid="g">
                    <%1$s modelIdentifier="Model" %2$s><SourceFiles><File name="model.c"/></SourceFiles></%1$s>
                    <ModelVariables>%3$s
                    <ScalarVariable name="say" valueReference="0" causality="input"><String start=""/></ScalarVariable>
                    <ScalarVariable name="echo" valueReference="1" causality="output"><String/></ScalarVariable>
                    </ModelVariables><ModelStructure><Derivatives><Unknown/><Unknown/></Derivatives><Outputs>
                    <Unknown index="1" dependencies=""/><Unknown index="2" dependencies=""/>
                    <Unknown index="8" dependencies="3 4"/></Outputs></ModelStructure></fmiModelDescription>""".formatted(kind, capabilities, variables));
        }
        return file;
    }
}
