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
import org.tspec.ide.Span;

/** Collects the proposals that match what is typed. Those that start with it come first, else the order stays. */
final class ProposalCollector {
    private final int most;
    private final Map<String, Completion> starting = new LinkedHashMap<>();
    private final Map<String, Completion> containing = new LinkedHashMap<>();

    /** What is being typed: the stretch to replace, and the part before the cursor, without backticks. */
    record Typing(Span replaced, String prefix) {
        boolean starts(String label) {
            return label.regionMatches(true, 0, prefix, 0, prefix.length());
        }
    }

    ProposalCollector(int most) {
        this.most = most;
    }

    /** Makes the proposal only if it will be shown, as an FMU may have very many variables. */
    void offer(Typing typing, Completion.Kind kind, String label, Supplier<Completion> proposal) {
        if (typing.starts(label)) {
            add(starting, kind, label, proposal);
        } else if (kind == Completion.Kind.VARIABLE && containing.size() < most && contains(label, typing.prefix())) {
            add(containing, kind, label, proposal);
        }
    }

    /** Offers plain text. */
    void offer(
            Typing typing,
            Completion.Kind kind,
            String label,
            UnaryOperator<String> spelling,
            Supplier<HelpEntry> about) {
        offer(typing, kind, label, () -> {
            HelpEntry description = about.get();
            return new Completion(
                    kind,
                    label,
                    description.detail(),
                    description.text(),
                    typing.replaced(),
                    spelling.apply(label),
                    List.of());
        });
    }

    private static boolean contains(String label, String part) {
        return label.toLowerCase(Locale.ROOT).contains(part.toLowerCase(Locale.ROOT));
    }

    private void add(Map<String, Completion> rank, Completion.Kind kind, String label, Supplier<Completion> proposal) {
        if (rank.size() < most) {
            rank.computeIfAbsent(kind + " " + label, _ -> proposal.get());
        }
    }

    List<Completion> best() {
        return Stream.concat(starting.values().stream(), containing.values().stream())
                .limit(most)
                .toList();
    }

    /** A proposal from text in which {@code ${}} marks the placeholders. */
    static Completion withPlaceholders(
            Completion.Kind kind, String label, HelpEntry about, Span replaced, String template) {
        var text = new StringBuilder();
        var placeholders = new ArrayList<Span>();
        Matcher marks = Pattern.compile("\\$\\{([^}]*)}").matcher(template);
        int done = 0;
        while (marks.find()) {
            text.append(template, done, marks.start());
            placeholders.add(new Span(text.length(), marks.group(1).length()));
            text.append(marks.group(1));
            done = marks.end();
        }
        text.append(template, done, template.length());
        return new Completion(
                kind, label, about.detail(), about.text(), replaced, text.toString(), List.copyOf(placeholders));
    }
}
