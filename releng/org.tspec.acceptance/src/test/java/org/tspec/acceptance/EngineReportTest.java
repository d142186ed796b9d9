package org.tspec.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.tspec.results.ReportLink;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The README's command, and reports in headless Chromium. The tests share the browser and three runs. */
class EngineReportTest {
    @TempDir
    static Path folder;

    private static JsonNode archive;
    private static List<String> otherJobs;
    private static ChromeDriver browser;

    @BeforeAll
    static void runTheExample() throws IOException {
        Shell.Ended ended = Shell.run(folder, Shell.TSPEC, "run", Shell.ROOT.resolve("examples/engine/engine.tspec"));
        assertThat(ended.status()).as(ended.output()).isZero();
        assertThat(ended.output()).contains("best fitness", "s left", "Report: tspec-out/report.html");
        archive = JsonMapper.shared()
                .readTree(folder.resolve("tspec-out/results.json"))
                .at("/jobs/1/archive");
    }

    @BeforeAll
    static void runTheOtherKindsOfJob() throws IOException {
        Path examples = Shell.ROOT.resolve("examples");
        Path spec = Files.writeString(folder.resolve("small.tspec"), """
                import "%s"
                system Sluggish {
                    fmu `<b>engine` = "%s"
                    set `<b>engine`.ki = 0.012
                    input demand = `<b>engine`.demand  output speed = `<b>engine`.speed tracks demand
                }
                test Step on Sluggish { duration 10 s  drive demand = 2500  expect "settles": always[5 s, 10 s] speed > 2490 }
                localize Why on Sluggish { from Step  suspect `<b>engine`.ki }
                search S on Engine { duration 10 s  with population = 8, offspring = 12, generations = 3, baseline = true, repeats = 2 }
                """.formatted(
                        examples.resolve("engine/engine.tspec"), Shell.FMUS.resolve("Engine.fmu")));
        Shell.Ended ended = Shell.run(
                folder,
                Shell.TSPEC,
                "run",
                spec,
                examples.resolve("highway/lane-change.tspec"),
                examples.resolve("highway/highway.tspec"),
                examples.resolve("forecast/forecast.tspec"),
                "--only=Why",
                "--only=S",
                "--only=Between",
                "--only=BetweenOnRoad",
                "--only=Linear:forecasting.8",
                "--only=Ranking:correlation.7",
                "--jobs=1",
                "--out=others");
        assertThat(ended.status()).as(ended.output()).isZero();
        otherJobs = JsonMapper.shared()
                .readTree(folder.resolve("others/results.json"))
                .get("jobs")
                .valueStream()
                .map(job -> job.get("name").asString())
                .toList();
    }

    /** Opens the report of the other kinds of job, and returns the selector of a job's section. */
    private static String openSection(String job) {
        open(folder.resolve("others/report.html"));
        return "#job-" + otherJobs.indexOf(job);
    }

    @AfterAll
    static void closeTheBrowser() {
        if (browser != null) {
            browser.quit();
        }
    }

    private static void open(Path report) {
        if (browser == null) {
            startTheBrowser();
        }
        if (!report.toUri().toString().equals(browser.getCurrentUrl())) {
            browser.get(report.toUri().toString());
        }
    }

    private static void startTheBrowser() {
        var options = new ChromeOptions()
                .setBinary(Shell.program("chromium").toFile())
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--window-size=1300,2400");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        options.setCapability("goog:loggingPrefs", Map.of("browser", "ALL"));
        browser = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(Shell.program("chromedriver").toFile())
                        .build(),
                options);
        browser.manage().timeouts().implicitlyWait(Duration.ofSeconds(20));
    }

    private WebElement find(String selector) {
        return browser.findElement(By.cssSelector(selector));
    }

    /** A number from the chart of a plot, once that is drawn. */
    private double chart(String plot, String expression) {
        find(plot + " canvas");
        return ((Number) browser.executeScript("const chart = arguments[0].chart; return " + expression, find(plot)))
                .doubleValue();
    }

    private void assertNoScriptFailed() {
        assertThat(browser.manage().logs().get("browser").getAll()).isEmpty();
    }

    @Test
    void aMergeAndAPlayAreReplayedOnTheirBoard() {
        for (String job : List.of(openSection("Between"), openSection("BetweenOnRoad"))) {
            assertThat(find(job + " [data-piece='ego']").getDomAttribute("data-at"))
                    .isEqualTo("1,1");
            find(job + " .replay input").sendKeys(Keys.END);
            assertThat(find(job + " [data-piece='ego']").getDomAttribute("data-at"))
                    .isEqualTo("9,2");
            assertThat(find(job + " .replay").getText()).contains("ego: change; reached InFront and Behind");
        }
        assertNoScriptFailed();
    }

    @Test
    void aLocalizationPlotsATestBeforeAndAfterItsBestMutant() {
        assertThat(openSection("Why")).isEqualTo("#job-0");

        assertThat(find("#job-0 tbody tr").getText()).contains("<b>engine.ki", "fixes 1 failing test");
        String plot = "[data-plot='speed before and after']";
        assertThat(chart(plot, "chart.data[2][chart.valToIdx(5)]")).isLessThan(2490);
        assertThat(chart(plot, "chart.data[3][chart.valToIdx(5)]")).isGreaterThan(2490);
        assertNoScriptFailed();
    }

    @Test
    void aRelationShowsItsChecksItsPlotAndItsCommand() {
        String ranking = openSection("Ranking");
        find(ranking + " summary").click();
        assertThat(find(ranking + " tbody").getText())
                .contains("two waves", "0, and 0.7071 for the sum", "has 0.7071068", "1e-6");
        assertThat(chart("[data-plot='Fourier loss']", "chart.data[0].at(-1)")).isEqualTo(200);
        assertThat(find(openSection("Linear") + " code").getText())
                .isEqualTo("tspec run forecast.tspec --only Linear:forecasting.8 --seed 1");
        assertNoScriptFailed();
    }

    /** Changes the fragment, as another program would, and waits until the page has followed. */
    private void follow(ReportLink link) {
        browser.executeScript("location.hash = arguments[0]", link.fragment());
        find("html[data-shown='" + link.fragment() + "']");
    }

    @Test
    void linksByNameLandAndAnEmbeddedPageShowsOnlyItsPart() {
        ReportLink search = ReportLink.toJob(otherJobs, otherJobs.indexOf("S"));
        open(folder.resolve("tspec-out/report.html"));
        browser.get(search.in(folder.resolve("others/report.html")).toString());
        String section = "#job-" + otherJobs.indexOf("S");
        find("#job-0 canvas");
        assertThat(browser.switchTo().activeElement()).isEqualTo(find(section));
        assertThat((Number) browser.executeScript(
                        "return Math.round(arguments[0].getBoundingClientRect().top)", find(section)))
                .isEqualTo(8L);
        String title = find(section + " .part h3").getText();
        ReportLink finding = search.withFinding(title.replaceAll("Finding 1: | \\(\\d+ of the archive\\)", ""));
        assertThat(find(section + " .part .anchor").getDomAttribute("href")).isEqualTo(finding.fragment());

        follow(finding.embedded(true));
        assertThat(find("body").getText()).startsWith(title).doesNotContain("TSpec report", "Archive");
        assertThat(find("body").getCssValue("background-color")).isEqualTo("rgba(30, 36, 43, 1)");
        follow(ReportLink.toJob(otherJobs, otherJobs.indexOf("Ranking"))
                .withItem("relations", "correlation.7")
                .embedded(false));
        assertThat(find("body").getText()).contains("two waves").doesNotContain(title, "Program:");
        assertThat(find("body").getCssValue("background-color")).isEqualTo("rgba(255, 255, 255, 1)");
        follow(ReportLink.toJob(List.of("Gone & <b>"), 0));
        assertThat(find(".missing").getText()).contains("no job “Gone & <b>”");
        assertNoScriptFailed();
    }

    @Test
    void theSearchFindsSubtleFailures() {
        assertThat(archive)
                .hasSize(50)
                .anyMatch(test -> test.get("falsification").asDouble() > 10
                        && test.get("controlError").asDouble() < 75);
    }

    @Test
    void everyArchivedTestCanBeSeenHoveredAndZoomed() throws IOException {
        open(folder.resolve("tspec-out/report.html"));
        assertThat(find("#overview").getText()).contains("1 completed, 1 passed", "SpeedStep", "Subtle");
        assertThat(find("#tested").getText())
                .contains("TSpec " + System.getProperty("tspec.version"), "Engine.fmu")
                .containsPattern("started \\d{4}-.* UTC");
        assertThat(chart("[data-plot='fitness by generation']", "chart.data[0].length"))
                .isEqualTo(41);
        assertThat(chart(
                        "[data-plot='falsification against control error']",
                        "chart.data[2].filter(y => y !== null).length"))
                .isGreaterThanOrEqualTo(50);

        find(".archive tbody tr:nth-child(2)").click();
        new Actions(browser).sendKeys(Keys.ARROW_DOWN).perform();
        String plot = ".selected [data-plot='speed']";
        assertThat(find(".program").getText().replaceAll("\\s", ""))
                .isEqualTo(archive.at("/2/program").asString().replace(" ", ""));

        new Actions(browser).moveToElement(find(plot + " .u-over")).perform();
        int row = (int) chart(plot, "chart.cursor.idx");
        String[] saved = Files.readAllLines(folder.resolve("tspec-out")
                        .resolve(archive.at("/2/trace").asString()))
                .get(row + 1)
                .split(",");
        assertThat(find(plot + " .u-legend").getText()).contains("reference", "expected", "actual");
        double[] shown = browser.findElements(By.cssSelector(plot + " .u-value")).stream()
                .mapToDouble(value -> Double.parseDouble(value.getText()))
                .toArray();
        assertThat(shown)
                .containsExactly(
                        IntStream.of(0, 1, 3, 2)
                                .mapToDouble(column -> Double.parseDouble(saved[column]))
                                .toArray(),
                        within(0.01));

        new Actions(browser)
                .clickAndHold()
                .moveByOffset(40, 0)
                .moveByOffset(40, 0)
                .release()
                .perform();
        assertThat(chart(plot, "chart.scales.x.max - chart.scales.x.min")).isBetween(2.0, 10.0);
        assertThat(chart(".selected [data-plot='speed deviation']", "chart.scales.x.min"))
                .isEqualTo(chart(plot, "chart.scales.x.min"));
        new Actions(browser).doubleClick().perform();
        assertThat(chart(plot, "chart.scales.x.max - chart.scales.x.min")).isEqualTo(50);
        assertNoScriptFailed();
    }

    @Test
    void findingsTheBaselineAndTheSeedsShow() {
        assertThat(find(openSection("S")).getText())
                .contains("Finding 1: speed", "Mann-Whitney U", "Over 2 seeds", "with warmup = ");
        for (String measure : new String[] {"fitness", "falsification", "control error", "distance"}) {
            assertThat(chart(
                            "[data-plot='histogram of " + measure + "']",
                            "chart.data[1].reduce((sum, share) => sum + share)"))
                    .isCloseTo(100, within(1e-6));
        }
        assertNoScriptFailed();
    }

    @Test
    void failuresAndErrorsShowAndUsersTextStaysText(@TempDir Path other) throws IOException {
        String markup = "</script><img src=x onerror=alert(1)><!-- {{data}} $1";
        Files.writeString(other.resolve("spec.tspec"), """
                system S { fmu plant = "%s"  input u = plant.u in [-2, 2]  output `%s` = plant.y tracks u }
                test `%2$s` on S { duration 1 s  drive u = 1  expect "%2$s": always `%2$s` < 0.5 }
                test Crash on S { duration 1 s  set plant.mode = 4  drive u = 2 }
                search Refused on S { duration 1 s  set plant.mode = 9  with population = 4, offspring = 4, generations = 1 }
                search Strict on S { duration 1 s  set plant.mode = 3  with population = 12, offspring = 12, generations = 1, errorThreshold = 9  expect falsification > 1 }
                """.formatted(Shell.FMUS.resolve("Faulty.fmu"), markup));
        assertThat(Shell.run(other, Shell.TSPEC, "run", "spec.tspec", "--jobs=1")
                        .status())
                .isEqualTo(3);
        open(other.resolve("tspec-out/report.html"));
        assertThat(find("#job-0").getText()).contains("test " + markup + " failed", "violated at 0.14 s");
        assertThat(find("#job-0 .u-legend").getText()).contains(markup);
        assertThat(find("#job-1").getText()).contains("input 2 is above the limit 1");
        assertThat(find("#job-2").getText()).contains("initialisation is refused");
        assertThat(find("#job-3").getText()).contains("broken by", "The worst test", "Failed simulations");
        assertThat(browser.executeScript("return document.images.length")).isEqualTo(0L);
        assertNoScriptFailed();
    }
}
