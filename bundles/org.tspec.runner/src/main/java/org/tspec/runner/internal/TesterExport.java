package org.tspec.runner.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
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
import org.tspec.export.CampaignFolder;
import org.tspec.export.ExportedTest;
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
final class TesterExport {
    private final CampaignFolder folder;
    private final SimulatorFactory simulators;
    private final Path traces;
    private final CampaignMembers.Member member;
    private final Progress progress;
    private final Findings findings;
    private final TimingExperiments timings;

    /** The paths of the traces in {@code findings} start at {@code traces}. */
    TesterExport(
            CampaignFolder folder,
            SimulatorFactory simulators,
            Path traces,
            CampaignMembers.Member member,
            Findings findings,
            Progress progress) {
        this.folder = folder;
        this.simulators = simulators;
        this.traces = traces;
        this.member = member;
        this.findings = findings;
        this.progress = progress;
        timings = new TimingExperiments(simulators::simulator);
    }

    /** A tester replays the inputs of a plain test, or holds a policy. A plan with neither gets none. */
    void add(JobPlan plan) throws IOException, InputException {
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
            TestCase subject = cases.bind(planned);
            String name = fullName(subject.name());
            Optional<CaseResult> result = judged(name, results.get(subject.name()));
            if (result.isEmpty()) {
                continue;
            }
            if (result.get().verdict() == Verdict.COMPLETED) {
                folder.noteEmpty(member.name(), name, "it expects nothing");
                continue;
            }
            Optional<PreparedCase> prepared = PreparedCase.of(List.of(subject)).getFirst();
            if (prepared.isEmpty()) {
                folder.leaveOut(member.name(), name, "a simulation that it is compared with failed");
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
                    new PreparedCase(subject, replay.inputs(), given),
                    timings.of(subject.setup(), system, reference, result.get().verdict()));
            var notes = new ArrayList<>(member.notes());
            if (!recorded.isEmpty() || !subject.peers().isEmpty()) {
                notes.add(
                        "The tester compares with outputs that were recorded at the export. TSpec simulates them anew.");
            }
            folder.add(
                    new ExportedTest(member.origin(), member.name(), system, tester, reference, result.get(), notes));
        }
    }

    private void addPolicies(PolicyCases play) throws IOException, InputException {
        PreparedPlay.Staging staging = play.prepare(progress);
        if (staging.refusal() != null) {
            folder.leaveOut(member.name(), member.name(), staging.refusal());
        }
        var system = (SystemModel) play.system();
        Map<String, CaseResult> results = results();
        for (PreparedPlay staged : staging.plays()) {
            String name = fullName(staged.name());
            Optional<CaseResult> result = judged(name, results.get(staged.name()));
            if (result.isPresent()) {
                Trace reference =
                        reference(result.get(), system, staged.inputs().grid());
                TimingSensitivity timing =
                        timings.of(staged, system, reference, result.get().verdict());
                Tester tester = Tester.of(name, system.ports(), storages(system), staged, timing);
                String note = "The tester reacts to the system. The CSV has its inputs in the reference run.";
                folder.add(new ExportedTest(
                        member.origin(), member.name(), system, tester, reference, result.get(), List.of(note)));
            }
        }
    }

    private Map<String, CaseResult> results() {
        var results = new HashMap<String, CaseResult>();
        findings.cases(member.name()).forEach(result -> results.put(result.name(), result));
        return results;
    }

    private String fullName(String caseName) {
        return caseName.equals(member.name()) ? caseName : member.name() + " " + caseName;
    }

    /** The result of a case whose simulation was completed. Any other case is left out. */
    private Optional<CaseResult> judged(String name, @Nullable CaseResult result) {
        if (result == null || result.verdict() == Verdict.ERROR || result.trace() == null) {
            String message = result == null ? findings.message() : result.message();
            folder.leaveOut(
                    member.name(), name, "it has no reference result" + (message == null ? "" : ": " + message));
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
        Path file = traces.resolve(Objects.requireNonNull(result.trace()));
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
