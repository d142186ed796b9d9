package org.tspec.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** docs/reference/java-api.md. */
class JavaApiTest {
    /** Runs EngineTest on the JUnit Platform, through a class loader that has the arguments for its path. */
    private static final String LAUNCHER = """
            import java.net.*;
            import java.nio.file.Path;
            import org.junit.platform.engine.discovery.DiscoverySelectors;
            import org.junit.platform.launcher.core.*;
            import org.junit.platform.launcher.listeners.SummaryGeneratingListener;

            class Launch {
                void main(String[] path) throws Exception {
                    var loader = new URLClassLoader(
                            new URL[] {Path.of(path[0]).toUri().toURL(), Path.of(path[1]).toUri().toURL()});
                    var listener = new SummaryGeneratingListener();
                    LauncherFactory.create().execute(
                            LauncherDiscoveryRequestBuilder.request()
                                    .selectors(DiscoverySelectors.selectClass(loader.loadClass("EngineTest")))
                                    .build(),
                            listener);
                    IO.println(listener.getSummary().getTestsSucceededCount() + " passed");
                    listener.getSummary().getFailures().forEach(failure -> IO.println(failure.getException()));
                }
            }
            """;

    @TempDir
    Path folder;

    private static String block(String language) throws IOException {
        Matcher block = Pattern.compile("(?s)```" + language + "\n(.*?)```")
                .matcher(Files.readString(Shell.ROOT.resolve("docs/reference/java-api.md")));
        assertThat(block.find()).isTrue();
        return block.group(1);
    }

    private Path compile(String name, String source, String classPath) throws IOException {
        Path classes = Files.createDirectory(folder.resolve(name));
        Path file = Files.writeString(classes.resolve(name + ".java"), source);
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, "-cp", classPath, file.toString()))
                .isZero();
        return classes;
    }

    /** The jar is not even on the JVM's own class path, where the workers would find it. */
    @Test
    void theManualsClassRunsOnJUnitWithTheJarAloneAndPrintsWhatTheManualShows() throws IOException {
        Path jar = Shell.ROOT.resolve("releng/org.tspec.app/target/tspec.jar");
        String junit = Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> Path.of(entry).getFileName().toString().matches("(junit-|opentest4j|apiguardian).*"))
                .collect(Collectors.joining(File.pathSeparator));
        Path tests = compile("EngineTest", block("java"), junit + File.pathSeparator + jar);
        Path launcher = compile("Launch", LAUNCHER, junit);
        Shell.copyTree(Shell.ROOT.resolve("examples/engine"), folder.resolve("examples/engine"));
        Shell.Ended ended = Shell.run(
                folder,
                Path.of(System.getProperty("java.home"), "bin", "java"),
                "-XX:TieredStopAtLevel=1",
                "-Dguice_bytecode_gen_option=DISABLED",
                "-cp",
                junit + File.pathSeparator + launcher,
                "Launch",
                tests,
                jar);
        assertThat(ended.output().replace(folder.toRealPath() + File.separator, ""))
                .isEqualTo("1 passed\n" + block("text"));
        assertThat(folder.resolve("tspec-out/engine/report.html")).exists();
    }
}
