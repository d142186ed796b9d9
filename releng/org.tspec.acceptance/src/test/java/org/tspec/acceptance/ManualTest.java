package org.tspec.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.tspec.core.job.JobKind;
import org.tspec.core.job.JobKinds;
import org.tspec.semantics.expression.MatchOptions;
import org.tspec.semantics.log.LogOptions;
import org.tspec.semantics.option.Options;
import org.tspec.semantics.system.SystemOptions;

/** Runs what the README and the manual show. */
class ManualTest {
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)#?([^)]*)");

    private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)");

    /** A command that runs or exports all of the page's own spec. */
    private static final Pattern RUNS_PAGE = Pattern.compile("tspec (run|export) page.tspec(?! --only)");

    /** How the manual says that a command ends with another status than 0. */
    private static final Pattern STATUS = Pattern.compile("# exits with (\\d)");

    private static final Pattern PRINTS = Pattern.compile("prints \"(.*)\"");

    @TempDir
    Path folder;

    private static List<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.walk(Shell.ROOT.resolve("docs"))) {
            return Stream.concat(
                            Stream.of(Shell.ROOT.resolve("README.md"), Shell.ROOT.resolve("CHANGELOG.md")),
                            docs.filter(file -> file.toString().endsWith(".md")).sorted())
                    .toList();
        }
    }

    private static String blocks(Path page, String language) throws IOException {
        return Pattern.compile("(?s)```" + language + "\n(.*?)```")
                .matcher(Files.readString(page))
                .results()
                .map(block -> block.group(1))
                .collect(Collectors.joining("\n"));
    }

    /** A page's specs, joined, run beside every FMU. Then its commands run, in order, beside a copy of the examples. */
    @TestFactory
    Stream<DynamicTest> everySnippetRuns() throws IOException {
        return pages().stream()
                .map(page -> DynamicTest.dynamicTest(Shell.ROOT.relativize(page).toString(), () -> runSnippets(page)));
    }

    private void runSnippets(Path page) throws IOException {
        String spec = blocks(page, "tspec");
        String script = blocks(page, "sh");
        if (spec.isEmpty() && script.isEmpty()) {
            return;
        }
        Path here = Files.createTempDirectory(folder, "page");
        Shell.copyTree(Shell.FMUS, here);
        Shell.copyTree(Shell.ROOT.resolve("examples"), here.resolve("examples"));
        Files.createSymbolicLink(here.resolve("tspec"), Shell.TSPEC);
        Files.writeString(here.resolve("page.tspec"), spec);
        String ownRun = spec.isEmpty() || RUNS_PAGE.matcher(script).find() ? "" : "./tspec run page.tspec\n";
        for (String line : (ownRun + script)
                .lines()
                .filter(line -> line.startsWith("./tspec"))
                // It runs until its window is closed, and has a test of its own.
                .filter(line -> !line.startsWith("./tspec ide"))
                .toList()) {
            Matcher status = STATUS.matcher(line);
            Shell.Ended ended = Shell.run(here, "bash", "-c", line);
            assertThat(ended.status())
                    .as("%s%n%s", line, ended.output())
                    .isEqualTo(status.find() ? Integer.parseInt(status.group(1)) : 0);
            PRINTS.matcher(line)
                    .results()
                    .forEach(text -> assertThat(ended.output()).as(line).contains(text.group(1)));
        }
    }

    @Test
    void everyLinkLeadsToItsFileAndHeading() throws IOException {
        for (Path page : pages()) {
            for (MatchResult link :
                    LINK.matcher(Files.readString(page)).results().toList()) {
                Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
                assertThat(target).as("a link of %s", page).exists();
                if (!link.group(2).isEmpty()) {
                    assertThat(HEADING.matcher(Files.readString(target))
                                    .results()
                                    .map(ManualTest::anchor))
                            .as("the headings of %s, to which %s links", target, page)
                            .contains(link.group(2));
                }
            }
        }
    }

    private static String anchor(MatchResult heading) {
        return heading.group(1)
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^\\w -]", "")
                .replace(' ', '-');
    }

    @Test
    void everyExampleIsValid() throws IOException {
        try (Stream<Path> files = Files.walk(Shell.ROOT.resolve("examples"))) {
            Stream<Path> specs = files.filter(file -> file.toString().endsWith(".tspec"));
            Shell.Ended ended = Shell.run(
                    folder,
                    Stream.concat(Stream.of(Shell.TSPEC, "check"), specs).toArray());
            assertThat(ended.output().lines()).isNotEmpty().allMatch(line -> line.endsWith(": ok"));
        }
    }

    @Test
    void everyOptionIsDescribedAsItIsDeclared() throws IOException {
        var manual = new ArrayList<String>();
        for (Path page : pages()) {
            manual.addAll(Files.readAllLines(page));
        }
        assertThat(Stream.concat(
                                Stream.of(SystemOptions.ALL, MatchOptions.ALL, LogOptions.ALL, List.of(Options.TAGS)),
                                JobKinds.all().stream().map(JobKind::options))
                        .flatMap(List::stream)
                        .map(option -> "| `"
                                + String.join(
                                        " | ",
                                        option.key() + "`",
                                        option.kind().phrase(),
                                        option.fallback().phrase(),
                                        option.help())
                                + " |")
                        .filter(row -> !manual.contains(row)))
                .isEmpty();
    }
}
