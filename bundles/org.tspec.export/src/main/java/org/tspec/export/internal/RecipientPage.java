package org.tspec.export.internal;

import static org.tspec.export.internal.XmlBuilder.escaped;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.tspec.core.result.Verdict;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.Times;
import org.tspec.export.Manifest;

/** The page that tells someone without TSpec what a campaign holds, and how to run it. */
public final class RecipientPage {
    private static final String STYLE = """
            :root { color-scheme: light dark; --line: #8885; }
            body { font: 15px/1.5 system-ui, sans-serif; max-width: 64rem; margin: 2rem auto; padding: 0 1rem; }
            table { border-collapse: collapse; width: 100%; }
            th, td { text-align: left; vertical-align: top; padding: .35rem .6rem; border-bottom: 1px solid var(--line); }
            td:first-child, .hash { overflow-wrap: anywhere; }
            .figure { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums; }
            pre { background: #8882; padding: .6rem .8rem; overflow-x: auto; }
            small { display: block; opacity: .8; }
            .passed { color: light-dark(#116329, #56d364); }
            .failed { color: light-dark(#b3261e, #ff8a80); font-weight: 600; }
            """;

    private static final String HOW_TO_RUN = """
            <h2>Run the tests</h2>
            <p>Each test has a <b>tester FMU</b>. It drives the inputs of the system, watches the outputs, and judges
            them. Its output <code>verdict</code> is 1 for passed, 0 for failed and -1 for undecided. Its output
            <code>robustness</code> is the margin, below 0 for a violation. Both are final at the tester's default stop
            time, one step after the test ends.</p>
            <h3>With Python</h3>
            <p>Install FMPy (<code>pip install fmpy</code>), then run this in the campaign's folder. Add
            <code>--fmu NEW.fmu</code> to test another version of a model.</p>
            <pre>python run_with_fmpy.py</pre>
            <h3>With any FMI tool</h3>
            <p>Open the test's SSP, or connect the tester as the test's <code>wiring.json</code> says; that also has the
            values of parameters, and the FMUs that inject faults. Use the test's step as a
            fixed communication step, run to the stop time, and read <code>verdict</code>. If the tool skips steps, the
            verdict stays -1. It also stays -1 if it depends on the order in which the tool steps the FMUs, unless you
            set the tester's parameter <code>exactTiming</code> to say that the order is that of wiring.json. The
            testers of a release run on 64-bit Linux and Windows. Where one has no library for your system, compile the C
            sources that it holds.</p>
            <h3>With Simulink</h3>
            <p>In the test's folder, call <code>replay('my_model')</code>. It feeds the inputs to the root Inport blocks,
            and compares the root Outport blocks with the reference results. <b>This script has not been run in
            MATLAB.</b></p>
            <h3>With TSpec</h3>
            <pre>tspec run . --out new-results
            tspec compare results new-results</pre>
            <p>Add <code>--fmu NEW.fmu</code> to the run to test another version of a model.</p>
            """;

    private RecipientPage() {}

    public static String of(Manifest manifest) {
        Manifest.Heading heading = manifest.heading();
        String title = "Test campaign " + escaped(heading.campaign());
        return "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
                + "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                + "<title>" + title + "</title>\n<style>\n" + STYLE + "</style>\n<h1>" + title + "</h1>\n"
                + summary(manifest)
                + "<h2>Tests</h2>\n<table>\n<tr><th>Test<th>Verdict<th class=\"figure\">Robustness"
                + "<th class=\"figure\">Step<th class=\"figure\">Stop time<th>Files\n"
                + each(manifest.tests(), RecipientPage::row) + "</table>\n"
                + leftOut(manifest.leftOut())
                + models(manifest.fmus())
                + HOW_TO_RUN
                + "</html>\n";
    }

    private static String summary(Manifest manifest) {
        Manifest.Heading heading = manifest.heading();
        String verdicts = Verdict.tally(manifest.tests().stream().map(Manifest.Test::verdict));
        String constants = heading.constants().entrySet().stream()
                .map(constant -> "<code>" + escaped(constant.getKey() + " = " + constant.getValue()) + "</code>")
                .collect(Collectors.joining(", "));
        return "<p>When TSpec " + escaped(heading.toolVersion()) + " exported these tests: " + verdicts
                + ". The seed is " + heading.seed() + (constants.isEmpty() ? "" : ", with " + constants)
                + ". The testers are FMI " + heading.fmiVersion().label()
                + " co-simulation FMUs.</p>\n<p>"
                + String.join(
                        " · ",
                        link("results/report.html", "Report with plots"),
                        link(heading.spec(), "Spec"),
                        link(Manifest.FILE, "Manifest"))
                + "</p>\n";
    }

    private static String row(Manifest.Test test) {
        String verdict = test.verdict().label();
        Manifest.Timing timing = test.timing();
        String delay = timing.couplingDelayNanos() == 0
                ? ""
                : "<small>delay " + Times.format(timing.couplingDelayNanos()) + "</small>";
        return "<tr><td>" + escaped(test.name()) + "<small>From " + escaped(test.origin()) + ". "
                + escaped(String.join(" ", test.notes())) + "</small><td class=\"" + verdict + "\">" + verdict
                + "<td class=\"figure\">" + (Double.isNaN(test.robustness()) ? "" : Numbers.brief(test.robustness()))
                + "<td class=\"figure\">" + timing.grid().step().format() + delay
                + "<td class=\"figure\">"
                + (timing.startNanos() == 0 ? "" : "<small>from " + Times.format(timing.startNanos()) + "</small>")
                + Numbers.exact(timing.stopTime()) + " s" + "<td>"
                + String.join(
                        " ",
                        link(test.file(".fmu"), "tester"),
                        link(test.file(".ssp"), "SSP"),
                        link(test.file("_in.csv"), "inputs"),
                        link(test.file("_ref.csv"), "reference"),
                        link(test.folder() + CampaignScripts.MATLAB, "MATLAB"))
                + "\n";
    }

    private static String leftOut(List<Manifest.Omission> omissions) {
        return omissions.isEmpty()
                ? ""
                : "<h2>Left out</h2>\n<p>These have no tester, so the campaign does not cover them.</p>\n<ul>\n"
                        + each(
                                omissions,
                                left -> "<li><b>" + escaped(left.name()) + "</b>: " + escaped(left.reason()) + "\n")
                        + "</ul>\n";
    }

    private static String models(List<Manifest.Model> models) {
        String missing = models.stream().allMatch(Manifest.Model::included)
                ? ""
                : "<p><b>The models are not included.</b> Put yours at these paths. Then <code>python "
                        + CampaignScripts.PYTHON + " --ssps FOLDER</code> writes SSPs that hold them.</p>\n";
        return "<h2>Models</h2>\n" + missing + "<table>\n<tr><th>File<th>SHA-256 of the version that was tested\n"
                + each(
                        models,
                        model -> "<tr><td>"
                                + (model.included() ? link(model.file(), model.file()) : escaped(model.file()))
                                + "<td class=\"hash\"><code>" + model.sha256() + "</code>\n")
                + "</table>\n";
    }

    private static <T> String each(List<T> items, Function<T, String> html) {
        return items.stream().map(html).collect(Collectors.joining());
    }

    /** The paths of a campaign are plain ASCII, and need no encoding as URLs. */
    private static String link(String path, String label) {
        return "<a href=\"" + escaped(path) + "\">" + escaped(label) + "</a>";
    }
}
