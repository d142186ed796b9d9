package org.tspec.search.internal;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tspec.assess.Requirement;
import org.tspec.core.job.TraceStore;
import org.tspec.core.result.CaseResult;
import org.tspec.core.result.ExpectationResult;
import org.tspec.core.result.Findings;
import org.tspec.core.result.SearchDetails;
import org.tspec.core.result.Verdict;
import org.tspec.core.trace.Times;
import org.tspec.core.trace.Trace;
import org.tspec.search.SearchSettings;

/** Keeps what happens in a search, and writes it up. */
public final class Logbook {
    /** A model that nearly always crashes must not fill the disk. */
    private static final int MOST_SAVED_CRASHES = 200;

    private final String name;
    private final Bench bench;
    private final SearchSettings settings;
    private final List<Requirement> requirements;
    private final TraceStore traces;
    private final List<Watch> watches;
    private final List<SearchDetails.Evaluated> evaluated = new ArrayList<>();
    private final List<SearchDetails.Crash> crashed = new ArrayList<>();
    private double[][] rest = {};
    private int generation;
    private long crashes;
    private long outOfRange;

    /** The smallest program whose expected output is not finite, which shows a mistake in a rule. */
    private @Nullable Program undefined;

    public Logbook(
            String name, Bench bench, SearchSettings settings, List<Requirement> requirements, TraceStore traces) {
        this.name = name;
        this.bench = bench;
        this.settings = settings;
        this.requirements = requirements;
        this.traces = traces;
        this.watches = requirements.stream().map(Watch::new).toList();
    }

    /** The tracking outputs at the operating point, which expected deviations are added to. */
    void setRest(double[][] response) {
        rest = response;
    }

    public void startGeneration(int number) {
        generation = number;
    }

    void record(Candidate.Measured test) {
        evaluated.add(
                new SearchDetails.Evaluated(generation, test.fitness(), test.falsification(), test.controlError()));
        if (test.controlError() <= settings.errorThreshold()) {
            watches.forEach(watch -> watch.judge(test));
        }
    }

    void recordCrash(Program program, String message, double[][] input) {
        crashes++;
        if (crashes <= MOST_SAVED_CRASHES) {
            crashed.add(new SearchDetails.Crash(
                    program.toString(),
                    message,
                    traces.save("crash-" + crashes, bench.stimulus(input).inputs())));
        }
    }

    void recordUndefined(Program program) {
        if (undefined == null || program.size() < undefined.size()) {
            undefined = program;
        }
    }

    void countOutOfRange(int programs) {
        outOfRange += programs;
    }

    public double bestFitness() {
        return evaluated.stream()
                .mapToDouble(SearchDetails.Evaluated::fitness)
                .max()
                .orElse(0);
    }

    /** The findings of a search that could not begin, because the simulation of {@code inputs} was unusable. */
    public Findings abandon(String message, Trace inputs) {
        crashes++;
        crashed.add(new SearchDetails.Crash("the operating point", message, traces.save("crash-" + crashes, inputs)));
        return incomplete(message);
    }

    private Findings incomplete(String message) {
        List<ExpectationResult> results = requirements.stream()
                .map(requirement -> requirement.unjudged(Verdict.ERROR, "the search was not completed"))
                .toList();
        return writeUp(new CaseResult(name, Verdict.ERROR, message, null, results), List.of());
    }

    public Findings findings(Archive archive) {
        if (undefined != null) {
            return incomplete(
                    "a rule's 'expect' clause is not a finite number; look for a division by zero or the root of a negative number in: "
                            + undefined);
        }
        if (evaluated.isEmpty()) {
            return incomplete(
                    crashed.isEmpty()
                            ? "every program left the range of an input, so none was simulated; lower amplitude, or scale with headroom"
                            : "no program could be evaluated; the first failure: "
                                    + crashed.getFirst().message());
        }
        var archived = new ArrayList<SearchDetails.ArchivedTest>();
        String digits = "%0" + String.valueOf(settings.evolution().population()).length() + "d";
        for (Candidate.Measured test : archive.members()) {
            String trace = save("test-" + String.format(Locale.ROOT, digits, archived.size() + 1), test);
            archived.add(new SearchDetails.ArchivedTest(
                    test.program().toString(), test.fitness(), test.falsification(), test.controlError(), trace));
        }
        List<ExpectationResult> results = watches.stream().map(Watch::result).toList();
        String counterexample = watches.stream()
                .flatMap(watch -> watch.counterexample().stream())
                .findFirst()
                .map(test -> save("counterexample", test))
                .orElse(null);
        return writeUp(
                new CaseResult(
                        name,
                        Verdict.worst(results.stream().map(ExpectationResult::verdict)),
                        remark(),
                        counterexample,
                        results),
                archived);
    }

    private @Nullable String remark() {
        var remarks = new ArrayList<String>();
        bench.caveat().ifPresent(remarks::add);
        if (outOfRange > 0) {
            remarks.add(outOfRange + " programs left the range of an input and were not simulated");
        }
        if (crashes > 0) {
            remarks.add(crashes + " of " + bench.simulations() + " simulations failed; the first ("
                    + crashed.getFirst().trace() + "): " + crashed.getFirst().message());
        }
        return remarks.isEmpty() ? null : String.join("\n", remarks);
    }

    private String save(String fileName, Candidate.Measured test) {
        double[][] expected = Assessor.offset(test.followUp().expected(), rest, 1);
        var columns = new LinkedHashMap<String, double[]>();
        for (int channel = 0; channel < expected.length; channel++) {
            columns.put(bench.tracked().get(channel).name() + ".expected", expected[channel]);
        }
        return traces.save(
                fileName,
                bench.inputs(test.followUp().input(), 0).with(test.outputs()).with(new Trace(bench.grid(), columns)));
    }

    private Findings writeUp(CaseResult whole, List<SearchDetails.ArchivedTest> archive) {
        var details = new SearchDetails(
                archive,
                meanFitness(evaluated),
                crashes,
                List.copyOf(crashed),
                outOfRange,
                List.of(whole),
                generations(),
                List.copyOf(evaluated),
                settingsByName());
        return new Findings(whole.verdict(), whole.message(), bench.simulations(), details);
    }

    private static double meanFitness(List<SearchDetails.Evaluated> tests) {
        return tests.stream()
                .mapToDouble(SearchDetails.Evaluated::fitness)
                .average()
                .orElse(0);
    }

    private List<SearchDetails.Generation> generations() {
        var generations = new ArrayList<SearchDetails.Generation>();
        double best = 0;
        for (List<SearchDetails.Evaluated> tests : evaluated.stream()
                .collect(Collectors.groupingBy(SearchDetails.Evaluated::generation, TreeMap::new, Collectors.toList()))
                .values()) {
            best = tests.stream().mapToDouble(SearchDetails.Evaluated::fitness).reduce(best, Math::max);
            generations.add(new SearchDetails.Generation(tests.getFirst().generation(), best, meanFitness(tests)));
        }
        return generations;
    }

    private Map<String, Double> settingsByName() {
        var named = new LinkedHashMap<String, Double>();
        named.put("duration", Times.seconds(settings.durationNanos()));
        named.put("warmup", Times.seconds(settings.warmupNanos()));
        bench.channels().forEach(channel -> named.put("amplitude." + channel.name(), channel.amplitude()));
        named.put(SearchDetails.ERROR_THRESHOLD, settings.errorThreshold());
        named.put("similarity", settings.similarity());
        named.put("penaltyBase", settings.penaltyBase());
        named.put("penaltyRate", settings.penaltyRate());
        named.put("population", (double) settings.evolution().population());
        named.put("offspring", (double) settings.evolution().offspring());
        named.put("generations", (double) settings.evolution().generations());
        named.put("crossover", settings.evolution().crossover());
        named.put("mutation", settings.evolution().mutation());
        return named;
    }
}
