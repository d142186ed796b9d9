package org.tspec.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import javax.xml.xpath.XPathNodes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Only the reference forecaster downloads and loads DL4J, and only a run on a cluster Spark. */
class AddonTest {
    private static final String LARGE = ".*(deeplearning4j|nd4j|bytedeco|apache.spark).*";

    /** What a build with -Dquick reads of a POM: all but the profiles that it switches off, or that it does not name. */
    private static final String QUICK = "(/project | /project/profiles/profile[activation/property/name != '!quick'])";

    @TempDir
    Path folder;

    @Test
    void theCommandsJarHasNeitherDl4jNorSpark() throws IOException {
        try (var jar = new ZipFile(
                Shell.ROOT.resolve("releng/org.tspec.app/target/tspec.jar").toFile())) {
            assertThat(jar.stream().map(ZipEntry::getName))
                    .contains("org/tspec/forecast/MetamorphicKind.class")
                    .noneMatch(name -> name.matches(LARGE) || name.matches("org/tspec/(lstm|spark)/.*"));
        }
    }

    /** Maven downloads the libraries of tests even where it skips the tests. */
    @Test
    void noModuleOfTheQuickBuildDependsOnDl4jOrSparkInAnyScope() throws Exception {
        var modules = new ArrayList<>(texts(".", "/modules/module"));
        modules.add(".");
        assertThat(modules).contains("bundles/org.tspec.forecast").doesNotContain("addons/lstm", "addons/spark");
        for (String module : modules) {
            assertThat(texts(module, "/dependencies/dependency/groupId"))
                    .as(module)
                    .noneMatch(group -> group.matches(LARGE));
        }
        for (String addon : List.of("addons/lstm", "addons/spark")) {
            assertThat(texts(addon, "/dependencies/dependency/groupId")).anyMatch(group -> group.matches(LARGE));
        }
    }

    private static List<String> texts(String module, String path) throws Exception {
        var pom = DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(Shell.ROOT.resolve(module).resolve("pom.xml").toFile());
        var texts = new ArrayList<String>();
        XPathFactory.newDefaultInstance()
                .newXPath()
                .evaluateExpression(QUICK + path, pom, XPathNodes.class)
                .forEach(node -> texts.add(node.getTextContent()));
        return texts;
    }

    @Test
    void onlyARunOfTheReferenceForecasterAsksForTheAddOn() throws IOException {
        Path provider = Files.writeString(folder.resolve("provide"), "#!/bin/sh\necho \"$1\" >>asked\nexit 1\n");
        assertThat(provider.toFile().setExecutable(true)).isTrue();
        Files.write(
                folder.resolve("log.csv"),
                IntStream.range(0, 50)
                        .mapToObj(row -> row == 0 ? "v" : "" + row % 7)
                        .toList());
        Files.writeString(folder.resolve("job.tspec"), """
                metamorphic Ranking using Correlation { data "log.csv" }
                metamorphic Own using Forecasting { data "log.csv"  with program = "sh -c 'echo offers='" }
                metamorphic Reference using Forecasting { data "log.csv" }
                """);
        assertThat(tspec("run", "job.tspec", "--only", "Ranking", "--only", "Own")
                        .output())
                .contains("2 jobs");
        assertThat(folder.resolve("asked")).doesNotExist();

        Shell.Ended ended = tspec("run", "job.tspec", "--only", "Reference");
        assertThat(ended.status()).isEqualTo(3);
        assertThat(ended.output()).contains("run 'addons/provide lstm'");
        assertThat(folder.resolve("asked")).hasContent("lstm");
    }

    private Shell.Ended tspec(String... arguments) throws IOException {
        ProcessBuilder builder = Shell.builder(folder, Shell.TSPEC);
        var command = new ArrayList<>(builder.command());
        command.addAll(List.of(arguments));
        builder.environment().put("TSPEC_ADDONS", folder.toString());
        return Shell.finish(builder.command(command).start());
    }
}
