package org.tspec.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** FMPy, with no Java on its path, gets our verdicts and margins from what TSpec exports. */
class ExportedCampaignTest {
    private static final Pattern LINE = Pattern.compile("(\\w+) +(.*): robustness (\\S+)");

    private static final String SPEC = """
            import "examples/engine/overspeed.tspec"
            import "examples/highway/highway.tspec"

            system Limited {
                fmu lag = "Lag.fmu"
                set lag.y0 = 95
                set lag.tau = 1
                set lag.rateLimit = 20
                timestep 50 ms
                input u = lag.u in [0, 200]
                output y = lag.y tracks u
            }
            search Brief on Limited {
                duration 10 s
                with warmup = 0.5 s, amplitude = 10, errorThreshold = 1000
                with population = 10, offspring = 16, generations = 4
            }

            system Loop {
                fmu controller = "Controller.fmu" every 10 ms
                fmu plant = "Plant.fmu"
                fmu sensor = "Sensor.fmu"
                connect controller.command -> plant.force gain 0.9 offset 0.01
                connect plant.* -> sensor.*
                connect sensor.measured -> controller.measured
                set controller.kp = 5
                timestep 2 ms
                input target = controller.target in [-2, 2]
                output position = plant.position tracks target
            }

            test Disturbed on Loop {
                duration 1 s
                drive target = 0.2 + step(0.1 s)
                fault controller.measured noise 0.01
                fault plant.force delay 20 ms during [0 s, 0.6 s]
                expect eventually[0.9 s, 1 s] position > 0.1
            }

            campaign All { include SpeedStep, FullThrottle, Brief, Between, Disturbed }
            """;

    @TempDir
    static Path folder;

    @BeforeAll
    static void exportAll() throws IOException {
        Shell.copyTree(Shell.FMUS, folder);
        Shell.copyTree(Shell.ROOT.resolve("examples"), folder.resolve("examples"));
        Files.writeString(folder.resolve("all.tspec"), SPEC);
        export("all.tspec", "--campaign", "All", "--out", "first");
        Files.move(folder.resolve("first"), folder.resolve("at the supplier"));
    }

    private static void export(Object... arguments) throws IOException {
        Shell.Ended ended = Shell.run(
                folder,
                Stream.concat(Stream.of(Shell.TSPEC, "export", "--jobs", 1), Stream.of(arguments))
                        .toArray());
        assertThat(ended.status()).as(ended.output()).isZero();
    }

    private static Shell.Ended python(Object... arguments) throws IOException {
        ProcessBuilder builder = Shell.builder(
                folder,
                Stream.concat(Stream.of(Shell.fmpy("python")), Stream.of(arguments))
                        .toArray());
        builder.environment().clear();
        return Shell.finish(builder.start());
    }

    /** Runs a campaign's script, compares each test with the manifest, and returns "verdict name" for each. */
    private static List<String> verdictsInFmpy(String campaign, int status, Object... flags) throws IOException {
        Shell.Ended ended = python(Stream.concat(Stream.of(campaign + "/run_with_fmpy.py"), Stream.of(flags))
                .toArray());
        assertThat(ended.status()).as(ended.output()).isEqualTo(status);
        List<Matcher> lines = ended.output()
                .lines()
                .map(LINE::matcher)
                .filter(Matcher::matches)
                .toList();
        JsonNode ours = JsonMapper.shared()
                .readTree(folder.resolve(campaign).resolve("manifest.json"))
                .get("tests");
        assertThat(lines).as(ended.output()).hasSize(ours.size());
        for (int index = 0; index < ours.size(); index++) {
            Matcher line = lines.get(index);
            assertThat(line.group(1)).isEqualTo(ours.get(index).get("verdict").asString());
            assertThat(Double.parseDouble(line.group(3)))
                    .as(line.group(2))
                    .isCloseTo(ours.get(index).get("robustness").asDouble(), within(1e-9));
        }
        return lines.stream().map(line -> line.group(1) + " " + line.group(2)).toList();
    }

    @Test
    void requirementsFindingsAgentsAndFaultsGetOurVerdicts() throws IOException {
        assertThat(verdictsInFmpy("at the supplier", 1))
                .contains(
                        "passed SpeedStep",
                        "failed FullThrottle",
                        "failed BriefFinding1",
                        "passed BetweenOnRoad",
                        "passed Disturbed");
    }

    @Test
    void anAgentFailsACarThatKeepsTooFarBackInFmi3() throws IOException {
        export("examples/highway/highway.tspec", "--set", "headway=15.5", "--fmi-version", 3, "--out", "far");
        assertThat(verdictsInFmpy("far", 1)).containsExactly("failed BetweenOnRoad");
    }

    @Test
    void aFindingThatItsSearchAcceptsPassesOnTheRecipientsOwnModel() throws IOException {
        Files.writeString(
                folder.resolve("accepted.tspec"),
                SPEC.replace("generations = 4", "generations = 4 expect falsification < 10000")
                        .replaceAll("import .*", "")
                        .replaceFirst("include .*}", "include Brief }"));
        export("accepted.tspec", "--campaign", "All", "--without-fmus", "--out", "accepted");

        assertThat(python("accepted/run_with_fmpy.py").output()).contains("Lag.fmu is missing");
        assertThat(verdictsInFmpy("accepted", 0, "--fmu", "Lag.fmu")).contains("passed BriefFinding1");
    }

    @Test
    void theScriptGivesNoPassForWhatItDidNotRun() throws IOException {
        Path copy = folder.resolve("incomplete");
        Shell.copyTree(folder.resolve("at the supplier"), copy);
        Path file = copy.resolve("manifest.json");
        var manifest = (ObjectNode) JsonMapper.shared().readTree(file);
        manifest.withArray("tests")
                .removeIf(test -> !test.get("name").asString().equals("SpeedStep"));
        manifest.withArray("leftOut")
                .addObject()
                .put("name", "Lost")
                .put("job", "Sweep")
                .put("reason", "it crashed")
                .put("unfinished", true);
        Files.writeString(file, manifest.toString());
        assertThat(verdictsInFmpy("incomplete", 3)).containsExactly("passed SpeedStep");
        assertThat(verdictsInFmpy("incomplete", 0, "SpeedStep")).containsExactly("passed SpeedStep");
        assertThat(python("incomplete/run_with_fmpy.py", "SpeedStep", "Sweep").status())
                .isEqualTo(3);
        assertThat(python("incomplete/run_with_fmpy.py", "--fmu", "Plant.fmu=Plant.fmu")
                        .output())
                .contains("names no model of these tests");

        Files.writeString(copy.resolve("fmus/system.ssp"), "a newer version");
        ((ObjectNode) manifest.at("/fmus/0")).put("fromSsp", true);
        manifest.withArray("fmus")
                .addObject()
                .put("file", "fmus/system.ssp")
                .put("sha256", "0")
                .put("fromSsp", false);
        Files.writeString(file, manifest.toString());
        Shell.Ended ended = python("incomplete/run_with_fmpy.py", "SpeedStep");
        assertThat(ended.status()).isEqualTo(2);
        assertThat(ended.output()).contains("fmus/system.ssp has changed");
    }

    /** FMPy's own master for SSP knows nothing of ours, and validates against the standard's schemas as it reads. */
    @Test
    void theSspsAreValidAndRunInAMasterThatIsNotOurs() throws IOException {
        Shell.Ended ended = python("-c", """
                import pathlib
                from fmpy.ssp.simulation import simulate_ssp
                from fmpy.ssp.ssd import read_ssd
                tests = pathlib.Path("at the supplier/tests")
                print(len([read_ssd(str(ssp), validate=True) for ssp in tests.glob("*/*.ssp")]) >= 5)
                for name in "SpeedStep", "FullThrottle":
                    print(int(simulate_ssp(str(tests / name / f"{name}.ssp"), stop_time=20.01, step_size=0.01)["verdict"][-1]))
                """);
        // This master exchanges nothing before its first step.
        String warning = "[WARNING] the importer gave no outputs of the system at the start; "
                + "those of the next step stand in for them";
        assertThat(ended.output().lines()).containsExactly("True", warning, "1", warning, "0");
    }

    @Test
    void theCrossCheckFilesGiveTheReferenceInFmpy() throws IOException {
        Shell.Ended ended = python("-c", """
                import fmpy, numpy
                from fmpy.util import read_csv, read_ref_opt_file
                stem = "at the supplier/tests/SpeedStep/SpeedStep"
                options, reference = read_ref_opt_file(stem + "_ref.opt"), read_csv(stem + "_ref.csv")
                result = fmpy.simulate_fmu("at the supplier/fmus/Engine.fmu", input=read_csv(stem + "_in.csv"),
                    stop_time=options["StopTime"], output_interval=options["StepSize"])
                print(numpy.abs(result["speed"] - reference["speed"]).max())
                """);
        assertThat(Double.parseDouble(ended.output())).isLessThan(1e-6);
    }
}
