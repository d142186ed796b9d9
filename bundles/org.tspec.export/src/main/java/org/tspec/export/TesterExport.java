package org.tspec.export;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.job.JobPlan;
import org.tspec.core.job.Progress;
import org.tspec.core.result.CaseResult;
import org.tspec.core.result.Findings;
import org.tspec.core.result.Verdict;
import org.tspec.core.simulation.Ports;
import org.tspec.core.simulation.SimulatorFactory;
import org.tspec.core.simulation.Stimulus;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Trace;
import org.tspec.core.trace.TraceCsv;
import org.tspec.cosim.SystemModel;
import org.tspec.export.internal.TimingExperiments;
import org.tspec.export.tester.Tester;
import org.tspec.export.tester.TimingSensitivity;
import org.tspec.fmi.Variable;
import org.tspec.game.PlayKind;
import org.tspec.game.PlayPlan;
import org.tspec.game.PolicyAgent;
import org.tspec.game.PreparedPlay;
import org.tspec.test.CasePlan;
import org.tspec.test.PreparedCase;
import org.tspec.test.TestCase;
import org.tspec.test.TestCases;
import org.tspec.test.TestPlan;

/** Gives each case of a job that has run its tester, and its folder in an export. */
public final class TesterExport {
    /** Samples times signals. A tester holds its inputs and several reference runs in memory. */
    private static final long MOST_VALUES = 50_000_000;

    private static final String REACTS =
            "The tester reacts to the system. The CSV has its inputs in the reference run.";

    private final CampaignFolder folder;
    private final SimulatorFactory simulators;

    private final ExportedJob job;
    private final Progress progress;
    private final Findings findings;
    private final Map<String, CaseResult> results = new HashMap<>();
    private final TimingExperiments timings;

    /** {@code findings} are from the reference run, whose output folder is {@link CampaignFolder#results}. */
    public TesterExport(
            CampaignFolder folder, SimulatorFactory simulators, ExportedJob job, Findings findings, Progress progress) {
        this.folder = folder;
        this.simulators = simulators;
        this.job = job;
        this.findings = findings;
        this.progress = progress;
        findings.cases(job.name()).forEach(result -> results.put(result.name(), result));
        timings = new TimingExperiments(simulators);
    }

    /** A tester replays the inputs of a plain test, or holds a policy. A plan with neither gets none. */
    public void add(JobPlan plan) throws IOException, InputException {
        if (plan instanceof TestPlan test) {
            addCases(test);
        } else if (plan instanceof PlayPlan play) {
            addPolicies(play);
        }
    }

    private void addCases(TestPlan test) throws IOException, InputException {
        var cases = new TestCases(test.cases().size(), simulators);
        List<String> recorded = test.cases().getFirst().auxiliary().stream()
                .map(CasePlan.AuxiliaryOutput::signal)
                .distinct()
                .toList();
        for (int index = 0; index < cases.count(); index++) {
            progress.report(index, cases.count(), "writing testers");
            CasePlan planned = test.cases().get(index);
            addCase(cases.bind(planned), (SystemModel) planned.setup().system(), recorded);
        }
    }

    /** {@code recorded} are the signals of further simulations that the case's trace holds. */
    private void addCase(TestCase testCase, SystemModel system, List<String> recorded)
            throws IOException, InputException {
        String name = fullName(testCase.name());
        Grid grid =
                Grid.covering(testCase.setup().durationNanos(), system.ports().step());
        CaseResult result = resultOf(testCase.name());
        if (result.verdict() == Verdict.COMPLETED) {
            folder.noteEmpty(job.name(), name, "it expects nothing");
            return;
        }
        if (!hasReference(name, result, system, grid)) {
            return;
        }
        Optional<PreparedCase> prepared = PreparedCase.of(List.of(testCase)).getFirst();
        if (prepared.isEmpty()) {
            folder.leaveOut(job.name(), name, "a simulation that it is compared with failed");
            return;
        }
        PreparedCase replay = prepared.get();
        Trace reference = read(result, grid, signalsOf(system));
        Trace given = recorded.isEmpty() ? replay.given() : replay.given().with(read(result, grid, recorded));
        TimingSensitivity timing = testCase.setup().sequence() == null
                ? timings.of(testCase.setup(), system, reference, result.verdict())
                : timings.ofReactive(
                        testCase.setup().simulator(), replay.stimulus(), system, reference, result.verdict());
        var tester = new Tester(
                name,
                system.ports(),
                storages(system),
                replay.inputs(),
                given,
                testCase.requirements(),
                null,
                testCase.setup().sequence(),
                timing);
        String note = "The tester compares with outputs that were recorded at the export. TSpec simulates them anew.";
        ExportedJob noted = recorded.isEmpty() && testCase.peers().isEmpty() ? job : job.withNote(note);
        folder.add(
                testCase.setup().sequence() == null ? noted : noted.withNote(REACTS),
                system,
                tester,
                reference,
                result);
    }

    private void addPolicies(PlayPlan plan) throws IOException, InputException {
        List<PreparedPlay> plays;
        try {
            plays = PlayKind.prepare(plan, progress);
        } catch (InputException refusal) {
            folder.leaveOut(job.name(), job.name(), refusal.diagnostic().message());
            return;
        }
        var system = (SystemModel) plan.system();
        for (PreparedPlay play : plays) {
            String name = fullName(play.name());
            CaseResult result = resultOf(play.name());
            if (hasReference(name, result, system, play.inputs().grid())) {
                Trace reference = read(result, play.inputs().grid(), signalsOf(system));
                var stimulus = new Stimulus(play.inputs(), Map.of(), new PolicyAgent(play.policy()), Map.of());
                TimingSensitivity timing = timings.ofReactive(system, stimulus, system, reference, result.verdict());
                Tester tester = Tester.of(name, system.ports(), storages(system), play, timing);
                folder.add(job.withNote(REACTS), system, tester, reference, result);
            }
        }
    }

    /** A case that the job did not get to is an error. */
    private CaseResult resultOf(String name) {
        return results.getOrDefault(name, new CaseResult(name, Verdict.ERROR, findings.message(), null, List.of()));
    }

    /** Whether the case's trace has every sample of a completed simulation, and fits a tester. If not, it is left out. */
    private boolean hasReference(String name, CaseResult result, SystemModel system, Grid grid) throws IOException {
        String reason;
        if (result.verdict() == Verdict.ERROR) {
            reason = "it has no reference result" + (result.message() == null ? "" : ": " + result.message());
        } else if ((long) grid.rows() * signalsOf(system).size() > MOST_VALUES) {
            reason = "it is too long for a tester, which holds " + MOST_VALUES / 1_000_000
                    + " million values (samples times signals); shorten it, or lengthen the timestep";
        } else if (result.trace() == null || linesOf(fileOf(result)) <= grid.rows()) {
            reason = "a tester needs every sample of the reference run, and this test keeps fewer";
        } else {
            return true;
        }
        folder.leaveOut(job.name(), name, reason);
        return false;
    }

    private static long linesOf(Path file) throws IOException {
        try (Stream<String> lines = Files.lines(file)) {
            return lines.count();
        }
    }

    private Path fileOf(CaseResult result) {
        return folder.results().resolve(Objects.requireNonNull(result.trace()));
    }

    private Trace read(CaseResult result, Grid grid, List<String> signals) throws IOException {
        return TraceCsv.read(fileOf(result), grid, signals);
    }

    private static List<String> signalsOf(SystemModel system) {
        Ports ports = system.ports();
        return Stream.concat(
                        ports.inputs().stream().map(Ports.In::name),
                        ports.outputs().stream().map(Ports.Out::name))
                .toList();
    }

    private String fullName(String caseName) {
        return caseName.equals(job.name()) ? caseName : job.name() + " " + caseName;
    }

    private static Map<String, Variable.Storage> storages(SystemModel system) {
        var storages = new HashMap<String, Variable.Storage>();
        for (SystemModel.Instance instance : system.instances()) {
            instance.inputs()
                    .forEach((signal, variables) ->
                            storages.putIfAbsent(signal, variables.getFirst().storage()));
            instance.outputs().forEach((signal, variable) -> storages.put(signal, variable.storage()));
        }
        return storages;
    }
}
