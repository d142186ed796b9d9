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
import org.tspec.assess.Replay;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.job.Progress;
import org.tspec.core.result.CaseResult;
import org.tspec.core.result.Findings;
import org.tspec.core.result.Verdict;
import org.tspec.core.simulation.Ports;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Trace;
import org.tspec.core.trace.TraceCsv;
import org.tspec.cosim.SystemModel;
import org.tspec.dsl.internal.semantics.OutputsUnder;
import org.tspec.export.CampaignFolder;
import org.tspec.export.ExportedTest;
import org.tspec.export.tester.Tester;
import org.tspec.export.tester.TimingSensitivity;
import org.tspec.fmi.Variable;
import org.tspec.game.PlayJob;
import org.tspec.game.StagedPlay;
import org.tspec.model.PlayDeclaration;
import org.tspec.model.Test;

/** Gives each case of a job that has run its tester, and its folder in an export. */
final class Testers {
    private final CampaignFolder folder;
    private final Stage stage;
    private final FoundTests.Member member;
    private final Progress progress;
    private final Findings findings;
    private final TimingExperiments timings;

    /** The paths of the traces in {@code findings} start at {@link Stage#traces()}. */
    Testers(CampaignFolder folder, Stage stage, FoundTests.Member member, Findings findings, Progress progress) {
        this.folder = folder;
        this.stage = stage;
        this.member = member;
        this.findings = findings;
        this.progress = progress;
        timings = new TimingExperiments(stage::simulator);
    }

    void add(Test test) throws IOException, InputException {
        var cases = new TestCases(test, stage::simulator, stage.seed());
        Map<String, CaseResult> results = results();
        List<String> recorded = OutputsUnder.in(test).stream()
                .map(OutputsUnder.Use::signal)
                .distinct()
                .toList();
        for (int index = 0; index < cases.count(); index++) {
            progress.report(index, cases.count(), "writing testers");
            var subject = cases.at(index);
            String name = fullName(subject.name());
            Optional<CaseResult> result = judged(name, results.get(subject.name()));
            if (result.isEmpty()) {
                continue;
            }
            if (result.get().verdict() == Verdict.COMPLETED) {
                folder.noteEmpty(member.name(), name, "it expects nothing");
                continue;
            }
            Optional<Replay> prepared = Replay.of(List.of(subject)).getFirst();
            if (prepared.isEmpty()) {
                folder.leaveOut(member.name(), name, "a simulation that it is compared with failed");
                continue;
            }
            SystemModel system = cases.systemAt(index);
            Replay replay = prepared.get();
            Trace reference = reference(result.get(), system, replay.inputs().grid());
            Trace given = recorded.isEmpty()
                    ? replay.given()
                    : replay.given().with(read(result.get(), reference.grid(), recorded));
            Tester tester = Tester.of(
                    name,
                    system.ports(),
                    storages(system),
                    new Replay(subject, replay.inputs(), given),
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

    void add(PlayDeclaration play) throws IOException, InputException {
        StagedPlay.Staging staging = ((PlayJob) new DeclaredJob(play).translate(stage)).stage(progress);
        if (staging.refusal() != null) {
            folder.leaveOut(member.name(), member.name(), staging.refusal());
        }
        SystemModel system = SystemTranslation.of(play, stage.seed());
        Map<String, CaseResult> results = results();
        for (StagedPlay staged : staging.plays()) {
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
        Path file = stage.traces().resolve(Objects.requireNonNull(result.trace()));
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
