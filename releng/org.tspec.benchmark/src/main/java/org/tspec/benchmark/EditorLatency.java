package org.tspec.benchmark;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.tspec.core.diagnostic.InputException;
import org.tspec.ide.LanguageServices;
import org.tspec.ide.SpecText;
import org.tspec.ide.Workspace;

/** How long the editor services take on a spec of 2,000 lines whose FMU has 50,000 variables. */
final class EditorLatency implements Workspace {
    private static final int VARIABLES = 50_000;
    private static final int LINES = 2000;
    private static final int OF_EACH = 100;
    private static final int WARM_UPS = 10;
    private static final List<String> CAUSALITIES = List.of("input", "output", "parameter", "local");

    private final LanguageServices services = new LanguageServices(this);
    private final StringBuilder table =
            new StringBuilder("| Request | First, ms | Median, ms | Median by the clock, ms |\n|---|--:|--:|--:|\n");
    private final Path file;
    private final int rounds;

    /** Makes one request, and returns the size of the answer. */
    private interface Request {
        int make(int round) throws InputException;
    }

    private EditorLatency(Path file, int rounds) {
        this.file = file;
        this.rounds = rounds;
    }

    static String measure(Path folder, int rounds) throws IOException, InputException {
        writeFmu(folder.resolve("Large.fmu"));
        return new EditorLatency(folder.resolve("large.tspec"), rounds).table(spec());
    }

    private String table(String text) throws InputException {
        var spec = new SpecText(file, text);
        int use = text.lastIndexOf("y99");
        time("Check a sound spec", 0, _ -> services.analyse(spec).findings().size());
        time(
                "Check, with a newly misspelt variable",
                1,
                round -> services.analyse(new SpecText(file, text.replace(name(1) + " ", name(1) + "_" + round + " ")))
                        .findings()
                        .size());
        time(
                "Complete a variable",
                LanguageServices.MOST_COMPLETIONS,
                _ -> complete(text, "    timestep", "    output z = a.\n"));
        time(
                "Complete a variable from the middle of its name",
                1,
                _ -> complete(text, "    timestep", "    output z = a.signal49997\n"));
        time("Complete a name in an expression", 11, _ -> complete(text, "    duration", "    expect always y9\n"));
        time("Hover", 1, _ -> (int) services.hover(spec, use).stream().count());
        int mentions = text.split("\\by99\\b", -1).length - 1;
        time("Find references", mentions, _ -> services.references(spec, use).size());
        time("Rename", 1, _ -> services.rename(spec, use, "renamed").size());
        time("Format", 1, _ -> services.format(new SpecText(file, " " + text)).size());
        time(
                "Outline",
                text.split("(?m)^\\w", -1).length - 1,
                _ -> services.outline(spec).size());
        time("Colour", 1, _ -> Math.min(1, services.tokens(text).size()));
        return table.toString();
    }

    /** Completes at the end of a half-typed line, put before the last {@code anchor}. */
    private int complete(String text, String anchor, String line) {
        int at = text.lastIndexOf(anchor);
        return services.complete(
                        new SpecText(file, text.substring(0, at) + line + text.substring(at)), at + line.length() - 1)
                .size();
    }

    private void time(String label, int expected, Request request) throws InputException {
        double[] waited = new double[WARM_UPS + rounds];
        double[] worked = new double[waited.length];
        for (int round = 0; round < waited.length; round++) {
            Map<Long, Long> before = processorNanos();
            long start = System.nanoTime();
            int size = request.make(round);
            waited[round] = (System.nanoTime() - start) / 1e6;
            worked[round] = processorNanos().entrySet().stream()
                    .mapToDouble(thread ->
                            Math.max(0, thread.getValue() - before.getOrDefault(thread.getKey(), 0L)) / 1e6)
                    .sum();
            if (size != expected) {
                throw new IllegalStateException(label + " gave " + size + " results, not " + expected);
            }
        }
        table.append(String.format(
                Locale.ROOT, "| %s | %.0f | %.0f | %.0f |%n", label, worked[0], median(worked), median(waited)));
    }

    private double median(double[] millis) {
        return Arrays.stream(millis).skip(WARM_UPS).sorted().toArray()[rounds / 2];
    }

    /** By Java thread, and so without the compiler and the collector. */
    private static Map<Long, Long> processorNanos() {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        return Arrays.stream(threads.getAllThreadIds())
                .boxed()
                .collect(Collectors.toMap(id -> id, threads::getThreadCpuTime));
    }

    private static String name(int index) {
        return "unit" + index / 100 + ".signal" + index;
    }

    /** Two connected instances with start values and ports, and tests of ten lines on them. */
    private static String spec() {
        var lines = new ArrayList<String>();
        IntStream.range(0, OF_EACH).forEach(n -> lines.add("const c" + n + " = " + n + " / 2"));
        lines.addAll(List.of(
                "", "system Large {", "    fmu a = \"Large.fmu\"", "    fmu b = \"Large.fmu\"", "    timestep 10 ms"));
        for (int n = 0; n < OF_EACH; n++) {
            lines.add("    input u" + n + " = a." + name(4 * n) + " in [-1, 1]");
            lines.add("    output y" + n + " = b." + name(4 * n + 1) + " tracks u" + n);
            lines.add("    set a." + name(4 * n + 2) + " = c" + n);
            lines.add("    connect a." + name(4 * (n + OF_EACH) + 1) + " -> b." + name(4 * n));
        }
        lines.add("}");
        for (int test = 0; lines.size() < LINES; test++) {
            lines.addAll("""

                    test T%d on Large {
                        duration 20 s
                        set b.unit0.signal2 = c#
                        drive u# = 0.2 + 0.5 * step(5 s)
                        expect "overshoot": always[5 s, 20 s] y# < c#
                        expect "settles": always[15 s, 20 s] abs(y# - u#) < 0.01
                        expect "responds": whenever u# > 0.5 then eventually[0 s, 3 s] y# > 0.4
                        expect "others": always abs(y99) < 1 and y0 > -1
                    }""".formatted(test)
                    .replace("#", String.valueOf(test % OF_EACH))
                    .lines()
                    .toList());
        }
        return String.join("\n", lines) + "\n";
    }

    /** A description with no code behind it, which is all that an editor reads. */
    private static void writeFmu(Path fmu) throws IOException {
        var xml = new StringBuilder(
                "<fmiModelDescription fmiVersion='2.0' modelName='Large' guid='1'>"
                        + "<CoSimulation modelIdentifier='Large'><SourceFiles><File name='m.c'/></SourceFiles></CoSimulation><ModelVariables>");
        var outputs = new StringBuilder();
        for (int index = 0; index < VARIABLES; index++) {
            xml.append("<ScalarVariable name='" + name(index) + "' valueReference='" + index + "' description='Signal "
                    + index
                    + "' causality='" + CAUSALITIES.get(index % 4) + (index % 4 == 2 ? "' variability='fixed" : "")
                    + "'><Real unit='m'" + (index % 2 == 0 ? " start='0'" : "") + "/></ScalarVariable>");
            outputs.append(index % 4 == 1 ? "<Unknown index='" + (index + 1) + "' dependencies=''/>" : "");
        }
        xml.append("</ModelVariables><ModelStructure><Outputs>")
                .append(outputs)
                .append("</Outputs></ModelStructure></fmiModelDescription>");
        try (var zip = new ZipOutputStream(Files.newOutputStream(fmu))) {
            zip.putNextEntry(new ZipEntry("modelDescription.xml"));
            zip.write(xml.toString().getBytes(StandardCharsets.UTF_8));
            zip.putNextEntry(new ZipEntry("sources/m.c"));
        }
    }

    @Override
    public Optional<String> unsavedText(Path other) {
        return Optional.empty();
    }

    @Override
    public List<Path> specFiles() {
        return List.of();
    }
}
