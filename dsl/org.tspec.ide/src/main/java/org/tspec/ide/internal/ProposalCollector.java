package org.tspec.ide.internal;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.tspec.ide.Completion;
import org.tspec.ide.Completion.Kind;
import org.tspec.ide.Span;

/** Collects the proposals that match what is typed. A name may have it anywhere; those that start with it come first, else the order stays. */
final class ProposalCollector {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{([^}]*)}");

    private final int most;
    private final Map<String, Completion> starting = new LinkedHashMap<>();
    private final Map<String, Completion> containing = new LinkedHashMap<>();

    ProposalCollector(int most) {
        this.most = most;
    }

    List<Completion> best() {
        return Stream.concat(starting.values().stream(), containing.values().stream())
                .limit(most)
                .toList();
    }

    /** What is being typed: the stretch to replace, and the part before the cursor, without backticks. */
    record Typing(Span replaced, String prefix, ProposalCollector all) {
        boolean starts(String label) {
            return label.regionMatches(true, 0, prefix, 0, prefix.length());
        }

        /**
         * Makes the proposal only if it will be shown, as an FMU may have very many variables.
         *
         * @param spelling gives the text for the label; for a template or a function, {@code ${}} marks a placeholder
         */
        void offer(Kind kind, String label, UnaryOperator<String> spelling, Supplier<HelpEntry> about) {
            Map<String, Completion> rank = starts(label) ? all.starting : all.containing;
            boolean isName = kind != Kind.KEYWORD && kind != Kind.TEMPLATE;
            if (rank.size() < all.most && (starts(label) || (isName && isIn(label)))) {
                rank.computeIfAbsent(
                        kind + " " + label, _ -> completion(kind, label, spelling.apply(label), about.get()));
            }
        }

        private boolean isIn(String label) {
            return label.toLowerCase(Locale.ROOT).contains(prefix.toLowerCase(Locale.ROOT));
        }

        private Completion completion(Kind kind, String label, String spelt, HelpEntry about) {
            var text = new StringBuilder();
            var placeholders = new ArrayList<Span>();
            Matcher marks = PLACEHOLDER.matcher(spelt);
            while ((kind == Kind.TEMPLATE || kind == Kind.FUNCTION) && marks.find()) {
                marks.appendReplacement(text, "$1");
                placeholders.add(Span.between(text.length() - marks.group(1).length(), text.length()));
            }
            marks.appendTail(text);
            return new Completion(kind, label, about.detail(), about.text(), replaced, text.toString(), placeholders);
        }
    }
}
