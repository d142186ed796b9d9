package org.tspec.runner.internal;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.result.CaseResult;
import org.tspec.core.result.ExpectationResult;
import org.tspec.core.result.FalsifyDetails;
import org.tspec.core.result.Findings;
import org.tspec.core.result.SearchDetails;
import org.tspec.core.result.SearchFinding;
import org.tspec.core.result.Verdict;
import org.tspec.dsl.internal.semantics.Blocks;
import org.tspec.export.CampaignFolder;
import org.tspec.model.Expect;
import org.tspec.model.Falsify;
import org.tspec.model.Job;
import org.tspec.model.Search;

/** Adds what searches and falsifications found to the specs of an export, as plain tests. */
final class FoundTests {
    /** By how much a finding that its search accepts may grow before its test fails. */
    private static final double SLACK = 1.25;

    private final SpecCopies specs;
    private final CampaignFolder folder;
    private final Path results;

    /** A job of the exported campaign, and the declaration that it comes from. */
    record Member(String name, String origin, List<String> notes) {}

    /** {@code results} is the output folder of the run that found them. */
    FoundTests(SpecCopies specs, CampaignFolder folder, Path results) {
        this.specs = specs;
        this.folder = folder;
        this.results = results;
    }

    List<Member> add(Job job, Findings findings) throws IOException, InputException {
        List<Member> tests = switch (findings.details()) {
            case SearchDetails details -> addFindings((Search) job, details);
            case FalsifyDetails details -> addInputs((Falsify) job, details);
            default -> List.of();
        };
        if (findings.verdict() == Verdict.ERROR) {
            folder.leaveOut(job.getName(), job.getName(), "it was not completed: " + findings.message());
        } else if (tests.isEmpty() && !findings.verdict().isProblem()) {
            folder.noteEmpty(job.getName(), job.getName(), "it found nothing");
        } else if (tests.isEmpty()) {
            folder.leaveOut(job.getName(), job.getName(), "it did not pass, but has no finding that could be replayed");
        }
        return tests;
    }

    private List<Member> addFindings(Search search, SearchDetails details) throws IOException, InputException {
        boolean accepted = FindingTest.accepted(details);
        var tests = new ArrayList<Member>();
        for (int number = 1; number <= details.findings().size(); number++) {
            SearchFinding finding = details.findings().get(number - 1);
            SearchFinding.Replay replay = finding.replay();
            if (replay == null) {
                folder.leaveOut(
                        search.getName(), search.getName() + " finding " + number, "it is too large to be replayed");
                continue;
            }
            var tables = new HashMap<String, String>();
            for (String table : Stream.concat(Stream.of(replay.inputs()), replay.tables().stream())
                    .toList()) {
                tables.put(table, copy(search, table));
            }
            var test = new FindingTest(search, number, finding, table -> Objects.requireNonNull(tables.get(table)));
            String name = specs.claimName(test.name());
            List<String> relation = accepted
                    ? test.relation(Math.max(finding.tolerance(), SLACK * Math.abs(finding.deviation())))
                    : test.relation();
            specs.append(search, test.text(name, relation));
            tests.add(new Member(
                    name,
                    "search " + search.getName(),
                    accepted
                            ? List.of(
                                    "The search accepts this finding, so the test fails only if it grows by a quarter.")
                            : List.of()));
        }
        return tests;
    }

    private List<Member> addInputs(Falsify falsify, FalsifyDetails details) throws IOException, InputException {
        var tests = new ArrayList<Member>();
        for (FalsifyDetails.Input input : details.inputs()) {
            List<String> expectations =
                    expectations(falsify, details, details.cases().get(tests.size()));
            String number = details.inputs().size() == 1 ? "" : String.valueOf(tests.size() + 1);
            String name = specs.claimName(falsify.getName() + "Replay" + number);
            specs.append(
                    falsify,
                    FalsifyTranslator.replay(
                            name, falsify, copy(falsify, input.trace()), input.parameters(), expectations));
            tests.add(new Member(name, "falsify " + falsify.getName(), List.of()));
        }
        return tests;
    }

    /** Without those that only other inputs put to the test, which would leave this replay untested for good. */
    private List<String> expectations(Falsify falsify, FalsifyDetails details, CaseResult replayed)
            throws IOException, InputException {
        List<String> kept =
                replayed.expectations().stream().map(ExpectationResult::name).toList();
        List<Expect> expects = Blocks.all(falsify, Expect.class).toList();
        var texts = new ArrayList<String>();
        for (int index = 0; index < expects.size(); index++) {
            // The name comes from the run, as one without a label holds the paths of the copied spec.
            if (kept.contains(details.progress().get(index).name())) {
                texts.add(specs.textOf(expects.get(index)));
            }
        }
        return texts;
    }

    private String copy(Job job, String table) throws IOException, InputException {
        Path file = results.resolve(table);
        return specs.addTable(file, job.getName() + "-" + file.getFileName());
    }
}
