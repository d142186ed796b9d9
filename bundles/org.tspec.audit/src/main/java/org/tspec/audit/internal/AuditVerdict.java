package org.tspec.audit.internal;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.tspec.audit.AuditDetails;
import org.tspec.audit.AuditPlan;
import org.tspec.audit.SymptomSeverity;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.result.CaseResult;
import org.tspec.core.result.ExpectationResult;
import org.tspec.core.result.Verdict;
import org.tspec.core.simulation.Ports;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Numbers;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.Trace;
import org.tspec.expression.Expr;
import org.tspec.expression.monitor.Monitor;
import org.tspec.expression.monitor.Requirement;

/**
 * Judges an audit's expectations, and the audit as a whole.
 *
 * @param doubts reasons why it cannot pass
 */
record AuditVerdict(
        AuditPlan plan,
        MessageFormatter words,
        List<AuditDetails.Finding> symptoms,
        List<AuditDetails.Margins> margins,
        List<AuditDetails.ReferenceResponse> responses,
        List<String> doubts) {
    /** Stands for an unlimited margin, as a formula takes only numbers. */
    private static final double UNLIMITED = 1e300;

    CaseResult result(boolean interrupted) {
        List<ExpectationResult> expectations =
                plan.requirements().stream().map(this::judge).toList();
        List<AuditDetails.Finding> defects = symptoms.stream()
                .filter(found -> found.severity() == SymptomSeverity.DEFECT)
                .toList();
        Verdict own = !defects.isEmpty()
                ? Verdict.FAILED
                : !isJudged() ? Verdict.COMPLETED : doubts.isEmpty() ? Verdict.PASSED : Verdict.UNTESTED;
        Verdict verdict = Verdict.worst(Stream.concat(
                Stream.of(interrupted ? Verdict.ERROR : own),
                expectations.stream().map(ExpectationResult::verdict)));
        var lines = new ArrayList<String>();
        if (interrupted) {
            lines.add("the audit was interrupted; this is what it had found");
        } else if (own == Verdict.COMPLETED) {
            lines.add(
                    hasLoop()
                            ? "no defect is claimed, as the spec has guesses"
                            : "no loop was judged, as no output tracks an input; if one should, say so in a spec with 'tracks'");
        } else if (own == Verdict.PASSED) {
            lines.add("no defect was found");
        }
        if (!defects.isEmpty()) {
            lines.add(defects.size()
                    + (defects.size() == 1 ? " defect: " : " defects, the likeliest cause first: ")
                    + defects.stream().map(AuditDetails.Finding::name).collect(Collectors.joining("; ")));
        }
        for (AuditDetails.Finding found : defects) {
            lines.add(found.message() + (found.reason() == null ? "" : " (" + found.reason() + ")"));
            found.effects().forEach(effect -> lines.add("  with the effect " + effect));
            lines.add("  usual cause: " + found.usualCause());
            lines.add("  trace: " + found.trace());
        }
        lines.addAll(doubts);
        return new CaseResult(
                plan.name(),
                verdict,
                String.join("\n", lines),
                defects.isEmpty() ? null : defects.getFirst().trace(),
                expectations);
    }

    private boolean hasLoop() {
        return words.inputs().stream().anyMatch(input -> input.output() != null);
    }

    /** Whether a defect of a loop could have been claimed. */
    private boolean isJudged() {
        return hasLoop()
                && words.inputs().stream()
                        .noneMatch(input -> plan.guessed().contains(input.name())
                                || (input.output() != null && plan.guessed().contains(input.tracker())));
    }

    /** What is guessed, and what was left alone. */
    Stream<String> remarks() {
        var remarks = new ArrayList<String>();
        for (VariedInput input : words.inputs()) {
            if (plan.guessed().contains(input.name())) {
                remarks.add("the range of " + input.name() + ", "
                        + words.move(
                                input.name(), input.range().low(), input.range().high()) + ", is guessed");
            }
            if (input.output() != null && plan.guessed().contains(input.tracker())) {
                remarks.add("that " + input.output() + " tracks " + input.name() + " is guessed");
            }
        }
        List<String> still = plan.signals().inputs().stream()
                .map(Ports.In::name)
                .filter(name ->
                        words.inputs().stream().noneMatch(input -> input.name().equals(name))
                                && !plan.drives().containsKey(name))
                .filter(name -> plan.episodes().stream()
                        .noneMatch(episode -> episode.inputs().names().contains(name)))
                .toList();
        if (!still.isEmpty()) {
            remarks.add("these inputs kept their start values: " + Hints.list(still)
                    + "; to move one, give it a range in a spec, or drive it in an episode");
        }
        return remarks.stream();
    }

    private ExpectationResult judge(Requirement requirement) {
        var figures = new LinkedHashMap<String, double[]>();
        BiConsumer<String, @Nullable Double> add = (signal, value) -> {
            if (value != null) {
                figures.put(signal, new double[] {Math.min(value, UNLIMITED)});
            }
        };
        for (AuditDetails.Margins loop : margins) {
            add.accept(AuditPlan.Figure.PHASE_MARGIN.signal(loop.at()), loop.phaseMargin());
            add.accept(AuditPlan.Figure.GAIN_MARGIN.signal(loop.at()), loop.gainMargin());
        }
        responses.forEach(
                response -> add.accept(AuditPlan.Figure.BANDWIDTH.signal(response.output()), response.bandwidth()));
        List<String> used = requirement.formula().flatten().stream()
                .flatMap(part -> part instanceof Expr.Signal(String name) ? Stream.of(name) : Stream.empty())
                .distinct()
                .toList();
        Optional<String> missing =
                used.stream().filter(name -> !figures.containsKey(name)).findFirst();
        if (missing.isPresent()) {
            return requirement.unjudged(
                    Verdict.UNTESTED,
                    missing.get()
                            + " could not be measured; that needs a closed loop that comes to rest, and answers small steps up and down alike");
        }
        ExpectationResult result = Monitor.judge(requirement, new Trace(new Grid(StepSize.NANOSECOND, 1), figures));
        Double robustness = result.robustness();
        return requirement.judged(
                result.verdict(),
                robustness != null && Math.abs(robustness) > UNLIMITED / 1e6
                        ? Double.valueOf(robustness * Double.POSITIVE_INFINITY)
                        : robustness,
                result.verdict() == Verdict.PASSED || used.isEmpty()
                        ? null
                        : used.stream()
                                .map(name -> name + " is "
                                        + Numbers.brief(Objects.requireNonNull(figures.get(name))[0])
                                                .replace("1e300", "unlimited"))
                                .collect(Collectors.joining(", ")));
    }
}
