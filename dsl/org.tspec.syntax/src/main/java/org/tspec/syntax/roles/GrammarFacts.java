package org.tspec.syntax.roles;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.eclipse.xtext.AbstractElement;
import org.eclipse.xtext.AbstractRule;
import org.eclipse.xtext.Alternatives;
import org.eclipse.xtext.Assignment;
import org.eclipse.xtext.CompoundElement;
import org.eclipse.xtext.CrossReference;
import org.eclipse.xtext.GrammarUtil;
import org.eclipse.xtext.Group;
import org.eclipse.xtext.Keyword;
import org.eclipse.xtext.ParserRule;
import org.eclipse.xtext.RuleCall;
import org.eclipse.xtext.TerminalRule;
import org.tspec.syntax.Keywords;

/** Facts about the grammar. They are read from it, so that a new statement needs no change here. */
public final class GrammarFacts {

    /** Longer than any shortest text. */
    private static final String UNKNOWN = "?".repeat(1000);

    private static final Map<String, String> SAMPLES = Map.of("ID", " x", "STRING", " \"\"", "INT", " 0");
    private static final Map<AbstractRule, String> SHORTEST = new HashMap<>();

    static {
        for (boolean shorter = true; shorter; ) {
            shorter = false;
            for (ParserRule rule : GrammarUtil.allParserRules(Keywords.GRAMMAR)) {
                String text = shortest(rule.getAlternatives());
                if (text.length() < SHORTEST.getOrDefault(rule, UNKNOWN).length()) {
                    SHORTEST.put(rule, text);
                    shorter = true;
                }
            }
        }
    }

    private GrammarFacts() {}

    static AbstractElement start() {
        return Keywords.GRAMMAR.getRules().getFirst().getAlternatives();
    }

    /** Whether a feature of the model holds the path of a file. */
    public static boolean isPath(String feature) {
        return feature.equals("path") || feature.endsWith("Path") || feature.endsWith("paths");
    }

    /** Among an element's siblings, the index of a brace that items or a clause follow; else -1. */
    static int blockStart(AbstractElement element) {
        if (!(element.eContainer() instanceof Group group)) {
            return -1;
        }
        List<AbstractElement> parts = group.getElements();
        return IntStream.range(0, parts.size() - 1)
                .filter(index -> parts.get(index) instanceof Keyword brace
                        && brace.getValue().equals("{")
                        && (parts.get(index + 1) instanceof Keyword || Keywords.isItemList(parts.get(index + 1))))
                .findFirst()
                .orElse(-1);
    }

    /** The symbols of an element that always stands for exactly one lexeme, such as a name; else none. */
    static Set<String> symbols(AbstractElement element) {
        return switch (element) {
            case Keyword keyword -> Set.of("'" + keyword.getValue() + "'");
            case RuleCall call
            when call.getRule() instanceof TerminalRule ->
                Set.of("RULE_" + call.getRule().getName());
            case RuleCall call
            when GrammarUtil.isDatatypeRule(call.getRule()) ->
                choices(call.getRule().getAlternatives());
            default -> Set.of();
        };
    }

    private static Set<String> choices(AbstractElement body) {
        var all = new HashSet<String>();
        for (AbstractElement choice : body instanceof Alternatives choices ? choices.getElements() : List.of(body)) {
            Set<String> symbols = symbols(choice);
            if (symbols.isEmpty() || choice.getCardinality() != null) {
                return Set.of();
            }
            all.addAll(symbols);
        }
        return all;
    }

    /** The shortest text that an element takes, with a space before each lexeme. */
    static String shortest(AbstractElement element) {
        if (GrammarUtil.isOptionalCardinality(element)) {
            return "";
        }
        return switch (element) {
            case Keyword keyword -> " " + keyword.getValue();
            case RuleCall call
            when call.getRule() instanceof TerminalRule ->
                SAMPLES.getOrDefault(call.getRule().getName(), UNKNOWN);
            case RuleCall call -> SHORTEST.getOrDefault(call.getRule(), UNKNOWN);
            case Assignment assignment -> shortest(assignment.getTerminal());
            case CrossReference reference -> shortest(reference.getTerminal());
            case Alternatives choices ->
                choices.getElements().stream()
                        .map(GrammarFacts::shortest)
                        .min(Comparator.comparingInt(String::length))
                        .orElseThrow();
            case CompoundElement group ->
                group.getElements().stream().map(GrammarFacts::shortest).collect(Collectors.joining());
            default -> "";
        };
    }
}
