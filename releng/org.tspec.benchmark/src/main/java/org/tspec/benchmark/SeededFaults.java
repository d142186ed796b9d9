package org.tspec.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.result.JobResult;
import org.tspec.core.result.RunResult;
import org.tspec.core.trace.Numbers;
import org.tspec.execution.RunRequest;
import org.tspec.fmi.FmuArchive;
import org.tspec.fmi.Variable;
import org.tspec.localize.LocalizeDetails;
import org.tspec.runner.Run;

/** Seeds one fault at a time in the examples, and finds where each formula ranks it. */
final class SeededFaults {
    /** The seeds of the faults that the manual reports, and of those on which the defaults were chosen. */
    static final long REPORTED = 1;

    static final long FOR_CHOOSING = 2;

    /** A limit is the healthy system's value and this share of it more, and a hundredth of a step. */
    private static final double ALLOWANCE = 0.25;

    private static final int DRAWS = 6;
    private static final List<String> FORMULAS = List.of("repair", "ochiai1", "sbi1", "ochiai2", "sbi2", "muse");

    private final BenchmarkContext setup;
    private final FaultSubject subject;
    private final List<Trial> trials;

    /** {@code ranks} has the fault's mean rank by each formula; infinite where nothing was ranked. */
    private record Trial(String subject, int elements, Map<String, Double> ranks) {}

    private SeededFaults(BenchmarkContext setup, FaultSubject subject, List<Trial> trials) {
        this.setup = setup;
        this.subject = subject;
        this.trials = trials;
    }

    static String measure(BenchmarkContext setup, long seed) throws IOException, InputException {
        var trials = new ArrayList<Trial>();
        for (FaultSubject subject : FaultSubject.ALL) {
            if (setup.effort() == Effort.FULL || trials.isEmpty()) {
                new SeededFaults(setup, subject, trials).seed(new Random(seed));
            }
        }
        var table = new StringBuilder("| Subject | Faults | Random | " + String.join(" | ", FORMULAS) + " |\n|---|"
                + "--:|".repeat(2 + FORMULAS.size()) + "\n");
        trials.stream()
                .collect(Collectors.groupingBy(Trial::subject, LinkedHashMap::new, Collectors.toList()))
                .forEach((subject, some) -> table.append(row(subject, some)));
        return table + row("**all**", trials);
    }

    private static String row(String subject, List<Trial> trials) {
        return "| " + subject + " | " + trials.size() + " | "
                + cell(trials, (trial, top) -> (double) top / trial.elements()) + " | "
                + FORMULAS.stream()
                        .map(formula -> cell(
                                trials, (trial, top) -> trial.ranks().getOrDefault(formula, Double.NaN) <= top ? 1 : 0))
                        .collect(Collectors.joining(" | "))
                + " |\n";
    }

    /** Top-1 and top-3, in percent. */
    private static String cell(List<Trial> trials, ToDoubleBiFunction<Trial, Integer> hit) {
        return Stream.of(1, 3)
                .map(top -> String.valueOf(Math.round(100
                        * trials.stream()
                                .mapToDouble(trial -> hit.applyAsDouble(trial, top))
                                .average()
                                .orElseThrow())))
                .collect(Collectors.joining(" / "));
    }

    /** Takes the elements in a random order, and gives each the first of a few random faults that breaks a limit. */
    private void seed(Random random) throws IOException, InputException {
        String limits = limits();
        Map<String, Double> parameters = parameters();
        var elements = new ArrayList<>(parameters.keySet());
        elements.addAll(new TreeSet<>(subject.connections().keySet()));
        Collections.shuffle(elements, random);
        int seeded = 0;
        for (String element : elements) {
            for (int draw = 0;
                    draw < DRAWS && seeded < (setup.effort() == Effort.FULL ? subject.faults() : 1);
                    draw++) {
                String fault = fault(element, parameters.get(element), random);
                if (localize(element, fault, limits)) {
                    seeded++;
                    break;
                }
            }
        }
    }

    /** Those that are numbers other than 0, which a factor can make wrong. */
    private Map<String, Double> parameters() throws InputException {
        var parameters = new TreeMap<String, Double>();
        for (Map.Entry<String, String> fmu : subject.fmus().entrySet()) {
            FmuArchive.open(setup.fmu(fmu.getValue())).description().variables().values().stream()
                    .filter(variable -> variable.causality() == Variable.Causality.PARAMETER && variable.start() != 0)
                    .forEach(variable -> parameters.put(fmu.getKey() + "." + variable.name(), variable.start()));
        }
        return parameters;
    }

    /** Factors lie between 1.5 and 6, or between their inverses, evenly on a scale of ratios. */
    private String fault(String element, @Nullable Double value, Random random) {
        double sign = random.nextBoolean() ? 1 : -1;
        double factor = Math.pow(1.5 * Math.pow(4, random.nextDouble()), sign);
        if (value != null) {
            return "set " + element + " = " + Numbers.exact(Numbers.rounded(value * factor, 4));
        }
        double size = subject.connections().getOrDefault(element, 1.0);
        return "fault " + element
                + switch (random.nextInt(4)) {
                    case 0 -> " gain " + Numbers.exact(Numbers.rounded(factor, 4));
                    case 1 -> " gain -1";
                    case 2 ->
                        " offset " + Numbers.exact(Numbers.rounded(sign * size * random.nextDouble(0.05, 0.5), 4));
                    default -> " delay " + random.nextInt(10, 200) + " ms";
                };
    }

    private String limits() throws IOException {
        List<JobResult> healthy = run(
                        "",
                        subject.tests(index -> subject.measures(subject.runs().get(index)).stream()
                                .map(measure -> measure + " 0")))
                .jobs();
        return subject.tests(index -> {
            Iterator<String> measures =
                    subject.measures(subject.runs().get(index)).iterator();
            return healthy.get(index).findings().details().asCases().getFirst().expectations().stream()
                    .map(result -> -Objects.requireNonNull(result.robustness()))
                    .map(value -> measures.next() + " "
                            + Numbers.exact(
                                    Numbers.rounded(value + ALLOWANCE * Math.abs(value) + subject.step() / 100, 3)));
        });
    }

    /** Returns whether a test fails. No mutant may put back the declared value, which would give the fault away. */
    private boolean localize(String element, String fault, String spec) throws IOException {
        String from = IntStream.range(0, subject.runs().size())
                .mapToObj(index -> "T" + index)
                .collect(Collectors.joining(", "));
        var found = (LocalizeDetails)
                run(fault, spec + "localize Why on Faulty { from " + from + "  with restore = false }", "Why")
                        .jobs()
                        .getFirst()
                        .findings()
                        .details();
        if (found.failing() == 0) {
            return false;
        }
        var ranks = new LinkedHashMap<String, Double>();
        FORMULAS.forEach(formula -> ranks.put(formula, meanRank(found.ranking(), element, formula)));
        System.err.println(
                fault + ": " + ranks + "; " + found.summary().stream().limit(4).toList());
        trials.add(new Trial(subject.name(), subject.elements(), ranks));
        return true;
    }

    private static double meanRank(List<LocalizeDetails.Suspect> ranking, String element, String formula) {
        ToDoubleFunction<LocalizeDetails.Suspect> score =
                suspect -> suspect.scores().by(formula);
        return ranking.stream()
                .filter(suspect ->
                        suspect.name().equals(element) || suspect.name().endsWith(" -> " + element))
                .mapToDouble(score)
                .map(own -> ranking.stream()
                                .mapToDouble(score)
                                .map(other -> other > own + 1e-12 ? 1 : other >= own - 1e-12 ? 0.5 : 0)
                                .sum()
                        + 0.5)
                .findFirst()
                .orElse(Double.POSITIVE_INFINITY);
    }

    private RunResult run(String fault, String jobs, String... only) throws IOException {
        Path spec = Files.writeString(setup.scratch().resolve("faults.tspec"), subject.system(setup, fault) + jobs);
        var request = RunRequest.local(
                List.of(spec),
                List.of(only),
                setup.scratch().resolve("out"),
                Runtime.getRuntime().availableProcessors(),
                1,
                Map.of(),
                setup.scratch());
        return new Run(request, System.err::println, System::nanoTime).execute().orElseThrow();
    }
}
