package org.tspec.ide;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.eclipse.xtext.AbstractElement;
import org.eclipse.xtext.Alternatives;
import org.eclipse.xtext.Assignment;
import org.eclipse.xtext.CrossReference;
import org.eclipse.xtext.GrammarUtil;
import org.eclipse.xtext.Group;
import org.eclipse.xtext.Keyword;
import org.eclipse.xtext.ParserRule;
import org.eclipse.xtext.RuleCall;
import org.eclipse.xtext.TerminalRule;
import org.tspec.syntax.Keywords;

/** Derives random texts from the grammar, so that each new statement is covered as soon as it exists. */
final class RandomSpecs {
    private static final int DEEPEST = 45;
    private static final List<String> GAPS = List.of(
            " ",
            " ",
            " ",
            " ",
            " ",
            " ",
            " ",
            "  ",
            "\t",
            "\n",
            "\n\n\n  ",
            " /* a */ ",
            " // b\n",
            "\n// c\n",
            " /* d\n e */ ");
    private static final Map<String, List<String>> SAMPLES = Map.of(
            "ID", List.of("a", "speed", "Engine", "engine"),
            "QUOTED_ID", List.of("`a b`"),
            "STRING", List.of("\"Engine.fmu\"", "\" // {\""),
            "INT", List.of("0", "12"),
            "DECIMAL", List.of("0.5", "1e-3"));

    private final Random random;
    private final List<String> words = new ArrayList<>();

    private RandomSpecs(Random random) {
        this.random = random;
    }

    /** The words of a spec. It follows the grammar, unless a predicate reads it otherwise. */
    static List<String> words(Random random) {
        var spec = new RandomSpecs(random);
        for (int declaration = 0; declaration < 3; declaration++) {
            spec.derive(
                    GrammarUtil.findRuleForName(Keywords.GRAMMAR, "Declaration").getAlternatives(), 0);
        }
        return spec.words;
    }

    /** With random white space and comments; half of the time, nearly all on one line. */
    static String join(List<String> words, Random random) {
        int calm = random.nextBoolean() ? 1 : 20;
        return words.stream()
                .map(word -> word + (random.nextInt(calm) == 0 ? GAPS.get(random.nextInt(GAPS.size())) : " "))
                .collect(Collectors.joining());
    }

    private void derive(AbstractElement element, int depth) {
        int times = 1;
        if (GrammarUtil.isOptionalCardinality(element)) {
            boolean statements = element instanceof Assignment && GrammarUtil.isMultipleCardinality(element);
            times = statements ? random.nextInt(4) : depth < DEEPEST && random.nextInt(depth < 5 ? 2 : 14) == 0 ? 1 : 0;
        }
        for (int time = 0; time < times; time++) {
            switch (element) {
                // Before a parenthesis these words are operators, so no function of their name can be called.
                case Keyword keyword
                when keyword.getValue().equals("(")
                        && !words.isEmpty()
                        && words.getLast().matches("once|historically") -> {
                    words.set(words.size() - 1, "speed");
                    words.add("(");
                }
                case Keyword keyword -> words.add(keyword.getValue());
                case RuleCall call
                when call.getRule() instanceof TerminalRule ->
                    words.add(pick(SAMPLES.get(call.getRule().getName())));
                case RuleCall call -> derive(call.getRule().getAlternatives(), depth + 1);
                case CrossReference reference -> derive(reference.getTerminal(), depth);
                case Alternatives choices -> derive(choose(choices, depth), depth);
                // These words are operators only before what clearly starts an operand.
                case Assignment assignment
                when assignment.getFeature().equals("operand")
                        && words.getLast().matches("once|historically") -> {
                    words.add("(");
                    derive(assignment.getTerminal(), depth);
                    words.add(")");
                }
                case Assignment assignment -> derive(assignment.getTerminal(), depth);
                case Group group -> group.getElements().forEach(part -> derive(part, depth));
                default -> {}
            }
        }
    }

    /** The first primary and the last choice of the other rules of expressions lead to an end. */
    private AbstractElement choose(Alternatives choices, int depth) {
        List<AbstractElement> all = choices.getElements();
        if (choices.eContainer() instanceof ParserRule rule
                && rule.getType().getClassifier().getName().equals("Expression")) {
            boolean primary = rule.getName().equals("Primary");
            if (depth > DEEPEST || (!primary && random.nextInt(6) > 0)) {
                return primary ? all.getFirst() : all.getLast();
            }
        }
        return pick(all);
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
