package org.tspec.audit.internal;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.tspec.audit.AuditPlan;
import org.tspec.audit.SymptomSeverity;
import org.tspec.core.result.Symptom;
import org.tspec.core.trace.Numbers;

/** Turns observations into symptoms: one of each kind and output, with its effects folded into it, and its severity. */
record RootCauseAnalyzer(AuditPlan plan, MessageFormatter words) {
    /**
     * A symptom that no other explains.
     *
     * @param reason why it is no defect, or why it is one in spite of an {@code accept}
     */
    record Cause(
            Observation seen,
            SymptomSeverity severity,
            @Nullable String reason,
            List<Observation> effects) {}

    /** The defects first, then what is accepted, then the notes. */
    List<Cause> of(List<Observation> observations) {
        List<Observation> ordered = observations.stream()
                .collect(Collectors.groupingBy(
                        seen -> List.of(seen.symptom(), seen.output(), isLoss(seen)),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .map(this::representative)
                .sorted(Comparator.comparing(Observation::symptom).thenComparingDouble(seen -> -share(seen)))
                .toList();
        var causes = new ArrayList<Cause>();
        // What explains a symptom of an earlier kind takes its place.
        for (Observation seen : ordered) {
            Cause cause = graded(seen);
            Optional<Cause> earlier =
                    causes.stream().filter(other -> absorbs(other, seen)).findFirst();
            if (earlier.isPresent()) {
                earlier.get().effects().add(seen);
                continue;
            }
            List<Cause> explained = causes.stream()
                    .filter(other -> absorbs(cause, other.seen())
                            && other.effects().stream().allMatch(effect -> mayHide(cause, effect)))
                    .toList();
            explained.forEach(other -> {
                cause.effects().add(other.seen());
                cause.effects().addAll(other.effects());
            });
            causes.add(explained.isEmpty() ? causes.size() : causes.indexOf(explained.getFirst()), cause);
            causes.removeAll(explained);
        }
        return causes.stream()
                .sorted(Comparator.comparing((Cause cause) -> cause.seen().symptom() == Symptom.SATURATION)
                        .thenComparing(Cause::severity))
                .toList();
    }

    /** The smallest input that shows a symptom clearly, with the largest size that any has shown. A limit says more than a lag. */
    private Observation representative(List<Observation> alike) {
        Observation largest = Collections.max(alike, Comparator.comparingDouble(Observation::size));
        if (largest.symptom() == Symptom.SATURATION) {
            return alike.stream()
                    .filter(seen -> seen.evidence().shown().terms().isEmpty())
                    .findFirst()
                    .orElse(largest);
        }
        Observation shown = alike.stream()
                .filter(seen -> seen.size() >= largest.size() / 4)
                .min(Comparator.comparing((Observation seen) ->
                                seen.evidence().run().schedule().playback() != null)
                        .thenComparingDouble(seen ->
                                Numbers.rounded(seen.evidence().run().schedule().stepped(), 3))
                        .thenComparingInt(seen -> seen.evidence()
                                                .run()
                                                .schedule()
                                                .moves()
                                        > largest.evidence().run().schedule().moves()
                                ? 1
                                : 0)
                        .thenComparingDouble(seen -> -seen.size()))
                .orElse(largest);
        String more = largest.size() > 1.1 * shown.size()
                ? "; on other inputs it misses what is expected by up to " + words.size(shown.output(), largest.size())
                : "";
        return new Observation(
                shown.symptom(),
                shown.output(),
                largest.size(),
                shown.sentence() + more,
                shown.evidence(),
                shown.trait());
    }

    private static boolean isLoss(Observation seen) {
        return seen.trait() == Observation.Trait.LOST_AFTER_STEPS;
    }

    private double share(Observation seen) {
        return reference(seen).map(input -> seen.size() / input.span()).orElse(0.0);
    }

    private Optional<VariedInput> reference(Observation seen) {
        return words.inputs().stream()
                .filter(input -> seen.output().equals(input.output()))
                .findFirst();
    }

    private boolean absorbs(Cause cause, Observation effect) {
        return explains(cause, effect) && mayHide(cause, effect);
    }

    /** A defect that is folded into a defect still fails the audit. Into any other symptom it goes only if that was accepted, and causes it. */
    private boolean mayHide(Cause cause, Observation effect) {
        if (cause.severity() == SymptomSeverity.DEFECT || graded(effect).severity() != SymptomSeverity.DEFECT) {
            return true;
        }
        boolean exceedsItsOwnLimit = plan.acceptances().stream().anyMatch(one -> concerns(one, effect));
        if (cause.severity() == SymptomSeverity.NOTE || exceedsItsOwnLimit) {
            return false;
        }
        // The search has already allowed for every known symptom in what it calls unexplained.
        return cause.seen().output().equals(effect.output())
                ? effect.symptom() != Symptom.UNEXPLAINED && explains(cause, effect)
                : swingsAlong(cause.seen(), effect);
    }

    /** Whether the effect is an oscillation, in whose own experiment the cause's output swings with the same period. */
    private static boolean swingsAlong(Observation cause, Observation effect) {
        if (effect.symptom() != Symptom.OSCILLATION
                || (cause.symptom() != Symptom.OSCILLATION && cause.symptom() != Symptom.DEAD_ZONE)) {
            return false;
        }
        Evidence evidence = effect.evidence();
        TailStatistics driving = TailStatistics.of(evidence.run().output(cause.output()), evidence.from(), 0);
        TailStatistics driven = TailStatistics.of(evidence.run().output(effect.output()), evidence.from(), 0);
        return driving.swing() >= cause.size() / 4
                && Math.abs(driving.period() - driven.period()) <= 0.1 * driven.period();
    }

    /** Only a defect explains what is much larger than itself. */
    private boolean explains(Cause cause, Observation effect) {
        Observation seen = cause.seen();
        if (effect.symptom() == Symptom.SATURATION || seen.symptom() == Symptom.SATURATION) {
            // In a dead zone, an output stops short of the ends of its range too.
            return seen.symptom() == Symptom.DEAD_ZONE
                    && seen.output().equals(effect.output())
                    && effect.size() <= 1.2 * seen.size();
        }
        boolean defect = cause.severity() == SymptomSeverity.DEFECT;
        if (reference(effect).isEmpty() && effect.symptom() != Symptom.CRASH) {
            return reference(seen).isPresent() || (seen.output().equals(effect.output()) && defect);
        }
        double ratio = share(effect) / share(seen);
        if (!seen.output().equals(effect.output()) && effect.symptom() != Symptom.CRASH) {
            // Through the plant, a fault of one loop shows in the others at the same inputs.
            boolean sameRun = seen.evidence()
                    .run()
                    .schedule()
                    .equals(effect.evidence().run().schedule());
            return reference(seen).isPresent() && ratio <= 1 && (sameRun || (defect && ratio < 0.5));
        }
        return explainsAtOneOutput(seen, effect, defect);
    }

    private boolean explainsAtOneOutput(Observation seen, Observation effect, boolean defect) {
        double ratio = share(effect) / share(seen);
        if (seen.trait() == Observation.Trait.SHIFTS_REST && effect.symptom() == Symptom.OFFSET) {
            return ratio <= 2;
        }
        if (effect.trait() == Observation.Trait.SHIFTS_REST && seen.symptom() == Symptom.OFFSET) {
            return ratio < 0.5;
        }
        // A loop that hunts across a gap in its actuator hides small steps too, but the hunting is what is seen.
        if (seen.trait() == Observation.Trait.LIMIT_CYCLE && effect.symptom() == Symptom.DEAD_ZONE) {
            return defect
                    && ratio <= 6
                    && effect.trait() != Observation.Trait.RESOLUTION
                    && graded(effect).severity() == SymptomSeverity.DEFECT;
        }
        if (seen.symptom() == Symptom.TIME_DEPENDENCE && isLoss(effect)) {
            return defect;
        }
        // What steps leave behind may add up until the output is lost.
        if (seen.symptom() == Symptom.MEMORY && effect.symptom() == Symptom.RUNAWAY) {
            return defect && ratio <= 3 && effect.evidence().run().schedule().stepped() > 0;
        }
        if (seen.symptom() == Symptom.RUNAWAY && effect.symptom() == Symptom.MEMORY) {
            return defect
                    && (ratio < 1.0 / 3 || seen.evidence().run().schedule().stepped() == 0);
        }
        if (isLoss(effect) && effect.symptom() != Symptom.CRASH) {
            return defect
                    && (seen.symptom() == Symptom.WINDUP
                            || (isLoss(seen) && seen.symptom() == Symptom.OSCILLATION)
                            || (seen.symptom() == effect.symptom() && ratio <= 12));
        }
        if (isLoss(seen) && effect.symptom() != Symptom.CRASH) {
            return defect
                    && effect.symptom() != Symptom.WINDUP
                    && effect.symptom() != Symptom.OSCILLATION
                    && ratio <= 1;
        }
        return switch (effect.symptom()) {
            case CRASH ->
                defect
                        && seen.symptom() == Symptom.RUNAWAY
                        && seen.evidence().run().failed();
            case UNEXPLAINED -> defect || ratio <= 2;
            case TIME_DEPENDENCE,
                    RUNAWAY,
                    OSCILLATION,
                    MEMORY,
                    DEAD_ZONE,
                    OFFSET,
                    JUMP,
                    ASYMMETRY,
                    WINDUP,
                    SATURATION ->
                ratio
                        <= (defect
                                ? reach(seen.symptom(), effect.symptom())
                                : Math.min(2, reach(seen.symptom(), effect.symptom())));
        };
    }

    /** Up to how many times its own size a symptom explains another of the same output. */
    private static double reach(Symptom cause, Symptom effect) {
        double any = Double.POSITIVE_INFINITY;
        boolean ofShape =
                Set.of(Symptom.JUMP, Symptom.ASYMMETRY, Symptom.MEMORY).contains(effect);
        return switch (cause) {
            case TIME_DEPENDENCE -> effect == Symptom.DEAD_ZONE ? 0.4 : effect == Symptom.OSCILLATION ? 2.5 : any;
            case RUNAWAY -> effect == Symptom.TIME_DEPENDENCE ? 0 : any;
            case OSCILLATION ->
                effect == Symptom.RUNAWAY || effect == Symptom.DEAD_ZONE
                        ? 0
                        : effect == Symptom.TIME_DEPENDENCE ? 0.4 : 12;
            case DEAD_ZONE -> effect == Symptom.OSCILLATION ? 1 : effect == Symptom.RUNAWAY ? 0 : 2.5;
            case MEMORY -> effect == Symptom.OFFSET ? 2 : ofShape || effect == Symptom.WINDUP ? any : 0;
            case OFFSET -> effect == Symptom.MEMORY ? 0.5 : ofShape ? 3 : effect == Symptom.WINDUP ? 1 : 0;
            case JUMP ->
                effect == Symptom.ASYMMETRY || effect == Symptom.WINDUP ? 3 : effect == Symptom.DEAD_ZONE ? 0.4 : 0;
            case ASYMMETRY -> effect == Symptom.WINDUP ? 5 : 0;
            case WINDUP, CRASH, UNEXPLAINED, SATURATION -> 0;
        };
    }

    private Cause graded(Observation seen) {
        Optional<String> accepted = plan.acceptances().stream()
                .filter(one -> concerns(one, seen))
                .filter(one -> seen.size() <= one.limit() * (1 + 1e-9))
                .map(AuditPlan.Acceptance::reason)
                .findFirst();
        if (seen.symptom() == Symptom.SATURATION) {
            return new Cause(seen, SymptomSeverity.NOTE, null, new ArrayList<>());
        }
        if (accepted.isPresent()) {
            return new Cause(seen, SymptomSeverity.ACCEPTED, accepted.get(), new ArrayList<>());
        }
        OptionalDouble exceeded = plan.acceptances().stream()
                .filter(one -> concerns(one, seen))
                .mapToDouble(AuditPlan.Acceptance::limit)
                .max();
        Optional<String> doubt = guess(seen)
                .or(() -> Optional.of("too small to be sure")
                        .filter(_ -> seen.symptom() == Symptom.UNEXPLAINED && share(seen) < ResidualSearch.DEFECT));
        return new Cause(
                seen,
                doubt.isPresent() ? SymptomSeverity.NOTE : SymptomSeverity.DEFECT,
                doubt.orElse(
                        exceeded.isEmpty()
                                ? null
                                : "its size of " + words.size(seen.output(), seen.size()) + " is more than the "
                                        + words.size(seen.output(), exceeded.getAsDouble()) + " that is accepted"),
                new ArrayList<>());
    }

    private static boolean concerns(AuditPlan.Acceptance acceptance, Observation seen) {
        return acceptance.symptom() == seen.symptom()
                && (acceptance.output() == null || seen.output().equals(acceptance.output()));
    }

    /** Every experiment has every input somewhere in its range, so any guessed range may be the cause. A start value is no guess. */
    private Optional<String> guess(Observation seen) {
        if (seen.symptom() != Symptom.CRASH && plan.guessed().contains(seen.output())) {
            return Optional.of("no defect is claimed, as it is only guessed that " + seen.output()
                    + reference(seen).map(input -> " tracks " + input.name()).orElse(" should come to rest"));
        }
        if (seen.symptom() == Symptom.CRASH && !seen.evidence().run().schedule().usesGuessedRange(plan)) {
            return Optional.empty();
        }
        return words.inputs().stream()
                .filter(input -> plan.guessed().contains(input.name()))
                .findFirst()
                .map(input -> "no defect is claimed, as the range of " + input.name() + " is guessed");
    }
}
