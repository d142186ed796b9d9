package org.tspec.export;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.job.JobPlan;
import org.tspec.core.job.Progress;
import org.tspec.core.result.CaseResult;
import org.tspec.core.result.Findings;
import org.tspec.core.result.Verdict;
import org.tspec.core.simulation.Ports;
import org.tspec.core.simulation.SimulatorFactory;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Trace;
import org.tspec.core.trace.TraceCsv;
import org.tspec.cosim.SystemModel;
import org.tspec.export.internal.ExportedTest;
import org.tspec.export.internal.TimingExperiments;
import org.tspec.export.tester.Tester;
import org.tspec.export.tester.TimingSensitivity;
import org.tspec.fmi.Variable;
import org.tspec.game.PolicyCases;
import org.tspec.game.PreparedPlay;
import org.tspec.test.CasePlan;
import org.tspec.test.PreparedCase;
import org.tspec.test.TestCase;
import org.tspec.test.TestCases;
import org.tspec.test.TestPlan;

/** Gives each case of a job that has run its tester, and its folder in an export. */
public final class TesterExport {
    private final CampaignFolder folder;
    private final SimulatorFactory simulators;

    private final ExportedJob job;
    private final Progress progress;
    private final Findings findings;
    private final TimingExperiments timings;

    /** {@code findings} are from the reference run, whose output folder is {@link CampaignFolder#results}. */
    public TesterExport(
            CampaignFolder folder, SimulatorFactory simulators, ExportedJob job, Findings findings, Progress progress) {
        this.folder = folder;
        this.simulators = simulators;
        this.job = job;
        this.findings = findings;
        this.progress = progress;
        timings = new TimingExperiments(simulators);
    }

    /** A tester replays the inputs of a plain test, or holds a policy. A plan with neither gets none. */
    public void add(JobPlan plan) throws IOException, InputException {
        if (plan instanceof TestPlan test) {
            addCases(test);
        } else if (plan instanceof PolicyCases play) {
            addPolicies(play);
        }
    }

    private void addCases(TestPlan test) throws IOException, InputException {
        var cases = new TestCases(test.cases(), simulators);
        Map<String, CaseResult> results = results();
        List<String> recorded = test.cases().getFirst().auxiliary().stream()
                .map(CasePlan.AuxiliaryOutput::signal)
                .distinct()
                .toList();
        for (int index = 0; index < cases.count(); index++) {
            progress.report(index, cases.count(), "writing testers");
            CasePlan planned = test.cases().get(index);
            TestCase testCase = cases.bind(planned);
            String name = fullName(testCase.name());
            Optional<CaseResult> result = completed(name, results.get(testCase.name()));
            if (result.isEmpty()) {
                continue;
            }
            if (result.get().verdict() == Verdict.COMPLETED) {
                folder.noteEmpty(job.name(), name, "it expects nothing");
                continue;
            }
            Optional<PreparedCase> prepared = PreparedCase.of(List.of(testCase)).getFirst();
            if (prepared.isEmpty()) {
                folder.leaveOut(job.name(), name, "a simulation that it is compared with failed");
                continue;
            }
            var system = (SystemModel) planned.setup().system();
            PreparedCase replay = prepared.get();
            Trace reference = reference(result.get(), system, replay.inputs().grid());
            Trace given = recorded.isEmpty()
                    ? replay.given()
                    : replay.given().with(read(result.get(), reference.grid(), recorded));
            Tester tester = Tester.of(
                    name,
                    system.ports(),
                    storages(system),
                    new PreparedCase(testCase, replay.inputs(), given),
                    timings.of(testCase.setup(), system, reference, result.get().verdict()));
            List<String> notes = recorded.isEmpty() && testCase.peers().isEmpty()
                    ? List.of()
                    : List.of(
                            "The tester compares with outputs that were recorded at the export. TSpec simulates them anew.");
            folder.add(new ExportedTest(job, system, tester, reference, result.get(), notes));
        }
    }

    private void addPolicies(PolicyCases play) throws IOException, InputException {
        PreparedPlay.Staging staging = play.prepare(progress);
        if (staging.refusal() != null) {
            folder.leaveOut(job.name(), job.name(), staging.refusal());
        }
        var system = (SystemModel) play.system();
        Map<String, CaseResult> results = results();
        for (PreparedPlay prepared : staging.plays()) {
            String name = fullName(prepared.name());
            Optional<CaseResult> result = completed(name, results.get(prepared.name()));
            if (result.isPresent()) {
                Trace reference =
                        reference(result.get(), system, prepared.inputs().grid());
                TimingSensitivity timing =
                        timings.of(prepared, system, reference, result.get().verdict());
                Tester tester = Tester.of(name, system.ports(), storages(system), prepared, timing);
                String note = "The tester reacts to the system. The CSV has its inputs in the reference run.";
                folder.add(new ExportedTest(job, system, tester, reference, result.get(), List.of(note)));
            }
        }
    }

    private Map<String, CaseResult> results() {
        var results = new HashMap<String, CaseResult>();
        findings.cases(job.name()).forEach(result -> results.put(result.name(), result));
        return results;
    }

    private String fullName(String caseName) {
        return caseName.equals(job.name()) ? caseName : job.name() + " " + caseName;
    }

    /** The result of a case whose simulation was completed. Any other case is left out. */
    private Optional<CaseResult> completed(String name, @Nullable CaseResult result) {
        if (result == null || result.verdict() == Verdict.ERROR || result.trace() == null) {
            String message = result == null ? findings.message() : result.message();
            folder.leaveOut(job.name(), name, "it has no reference result" + (message == null ? "" : ": " + message));
            return Optional.empty();
        }
        return Optional.of(result);
    }

    private Trace reference(CaseResult result, SystemModel system, Grid grid) throws IOException {
        Ports ports = system.ports();
        return read(
                result,
                grid,
                Stream.concat(
                                ports.inputs().stream().map(Ports.In::name),
                                ports.outputs().stream().map(Ports.Out::name))
                        .toList());
    }

    private Trace read(CaseResult result, Grid grid, List<String> signals) throws IOException {
        Path file = folder.results().resolve(Objects.requireNonNull(result.trace()));
        return TraceCsv.read(file, grid, signals);
    }

    private static Map<String, Variable.Storage> storages(SystemModel system) {
        var storages = new HashMap<String, Variable.Storage>();
        for (SystemModel.Instance instance : system.instances()) {
            instance.inputs().forEach((signal, variable) -> storages.put(signal, variable.storage()));
            instance.outputs().forEach((signal, variable) -> storages.put(signal, variable.storage()));
        }
        return storages;
    }
}
