package org.tspec.runner.internal;

import static org.tspec.export.CampaignFolder.RESULTS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.job.JobPlan;
import org.tspec.core.job.PlannedJob;
import org.tspec.core.job.Progress;
import org.tspec.core.result.Findings;
import org.tspec.core.result.RunResult;
import org.tspec.cosim.WorkerPool;
import org.tspec.export.CampaignFolder;
import org.tspec.export.Manifest;
import org.tspec.export.tester.FmiVersion;
import org.tspec.model.Campaign;
import org.tspec.model.Job;
import org.tspec.model.Named;
import org.tspec.model.Spec;
import org.tspec.model.Test;
import org.tspec.runner.ExportRequest;
import org.tspec.semantics.InputFiles;
import org.tspec.semantics.JobSelection;
import org.tspec.semantics.SpecLoader;
import org.tspec.semantics.campaign.Campaigns;
import org.tspec.semantics.job.DeclaredJob;
import org.tspec.semantics.test.Sweeps;
import org.tspec.syntax.SourceText;

/**
 * The steps of an export. Everything runs on the copies of the specs, so the reference results are those that the
 * recipient gets from {@code tspec run}.
 */
public final class CampaignExport {
    /** Each test has a folder with some hundred kilobytes. */
    public static final int MOST_TESTS = 2000;

    private final ExportRequest request;
    private final Campaign campaign;
    private final CampaignFolder folder;
    private final Runs runs;

    /** What an export needs from its surroundings. */
    public interface Runs {
        /** Runs the campaign of a spec; without {@code timed}, on a clock that stands still. */
        RunResult run(Path spec, Path out, boolean timed) throws IOException, InputException;

        Progress started(String job);

        WorkerPool workers() throws IOException;
    }

    public CampaignExport(ExportRequest request, Campaign campaign, CampaignFolder folder, Runs runs) {
        this.request = request;
        this.campaign = campaign;
        this.folder = folder;
        this.runs = runs;
    }

    /** The campaign with a name, or without one the only campaign, if it is small enough. */
    public static Campaign choose(Spec spec, @Nullable String name) throws InputException {
        List<Campaign> all = Campaigns.seenFrom(spec.eResource());
        List<String> names = all.stream().map(Named::getName).toList();
        Path file = SourceText.file(spec.eResource());
        if (all.isEmpty()) {
            throw new InputException(
                    "no-campaign",
                    file + " declares no campaign",
                    "add one that names the jobs to export, as in: campaign Supplier { include SpeedStep, Subtle }");
        }
        if (name == null && all.size() > 1) {
            throw new InputException(
                    "no-campaign", file + " has several campaigns", "choose with --campaign: " + Hints.list(names));
        }
        if (name != null && !names.contains(name)) {
            throw new InputException(
                    "no-campaign",
                    "--campaign " + name + ": there is no such campaign in " + file,
                    Hints.forUnknown(name, names, ""));
        }
        Campaign chosen = all.get(name == null ? 0 : names.indexOf(name));
        long cases = Campaigns.jobs(chosen).stream()
                .mapToLong(job -> job instanceof Test test ? Sweeps.count(Sweeps.axes(test)) : 0)
                .sum();
        if (cases > MOST_TESTS) {
            throw new InputException(
                    "export-too-large",
                    "'" + chosen.getName() + "' has " + cases + " test cases, and an export takes " + MOST_TESTS,
                    "sweep fewer values, or split the campaign");
        }
        return chosen;
    }

    public Manifest write() throws IOException, InputException {
        folder.requireRoom(InputFiles.real(List.of((Spec) campaign.eContainer()), _ -> true));
        var specs = new SpecCopies(campaign, request.overrides(), folder);
        List<CampaignMembers.Member> members = members(specs);
        var heading = new Manifest.Heading(
                campaign.getName(),
                specs.root(),
                request.toolVersion(),
                request.seed(),
                new TreeMap<>(request.overrides()),
                request.fmi3() ? FmiVersion.V3 : FmiVersion.V2);
        if (!members.isEmpty()) {
            Path root = specs.write(
                    members.stream().map(CampaignMembers.Member::name).toList());
            addTesters(root, members, runs.run(root, folder.staged(RESULTS), false));
            adoptResults();
        }
        Manifest manifest = folder.manifest(heading);
        if (manifest.tests().isEmpty()) {
            throw new InputException(
                    "empty-campaign",
                    "'" + campaign.getName() + "' has no test to export: "
                            + String.join(
                                    "; ",
                                    manifest.leftOut().stream()
                                            .limit(3)
                                            .map(left -> left.name() + ": " + left.reason())
                                            .toList()),
                    "look at its jobs with 'tspec run', or include others");
        }
        // A search that left something out stays in the spec, so that a run of the export does not pass without it.
        Stream<String> unfinished = manifest.leftOut().stream()
                .filter(Manifest.Omission::unfinished)
                .map(Manifest.Omission::job);
        specs.write(Stream.concat(members.stream().map(CampaignMembers.Member::name), unfinished)
                .distinct()
                .toList());
        folder.publish(manifest);
        return manifest;
    }

    /** The campaign's jobs, with the tests of what it found in the place of each search and falsification. */
    private List<CampaignMembers.Member> members(SpecCopies specs) throws IOException, InputException {
        List<Job> jobs = Campaigns.jobs(campaign);
        List<String> searching = jobs.stream()
                .filter(job -> new DeclaredJob(job).findsTests())
                .map(Named::getName)
                .toList();
        Path results = folder.staged("found");
        Map<String, Findings> found =
                searching.isEmpty() ? Map.of() : byName(runs.run(specs.write(searching), results, true));
        var tests = new CampaignMembers(specs, folder, results);
        var members = new ArrayList<CampaignMembers.Member>();
        for (Job job : jobs) {
            Findings findings = found.get(job.getName());
            if (findings != null) {
                members.addAll(tests.add(new DeclaredJob(job), findings));
            } else {
                String origin = new DeclaredJob(job).kind() + " " + job.getName();
                members.add(new CampaignMembers.Member(job.getName(), origin, List.of()));
            }
        }
        return members;
    }

    private static Map<String, Findings> byName(RunResult run) {
        var findings = new HashMap<String, Findings>();
        run.jobs().forEach(job -> findings.put(job.name(), job.findings()));
        return findings;
    }

    private void addTesters(Path root, List<CampaignMembers.Member> members, RunResult reference)
            throws IOException, InputException {
        var jobs = new HashMap<String, PlannedJob>();
        JobSelection.all(SpecLoader.load(List.of(root), Map.of()).specs()).forEach(job -> jobs.put(job.name(), job));
        Map<String, Findings> results = byName(reference);
        try (WorkerPool workers = runs.workers()) {
            for (CampaignMembers.Member member : members) {
                Findings findings = Objects.requireNonNull(results.get(member.name()));
                JobPlan plan =
                        Objects.requireNonNull(jobs.get(member.name())).plan(PlannedJob.Context.alone(request.seed()));
                new TesterExport(folder, workers, folder.staged(RESULTS), member, findings, runs.started(member.name()))
                        .add(plan);
            }
        }
    }

    /** A CI server that gathers every {@code junit.xml} must not take the reference run for one of its own. */
    private void adoptResults() throws IOException, InputException {
        Path results = folder.staged(RESULTS);
        List<String> paths;
        try (Stream<Path> files = Files.walk(results)) {
            paths = files.filter(Files::isRegularFile)
                    .map(file -> results.relativize(file).toString().replace('\\', '/'))
                    .filter(path -> !path.startsWith(".") && !path.equals("junit.xml"))
                    .sorted()
                    .toList();
        }
        for (String path : paths) {
            folder.adopt(RESULTS + "/" + path);
        }
    }
}
