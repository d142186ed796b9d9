package org.tspec.dsl.ide.internal;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.InputException;
import org.tspec.dsl.ide.Completion;
import org.tspec.dsl.ide.Span;
import org.tspec.dsl.ide.SpecText;
import org.tspec.dsl.ide.Workspace;
import org.tspec.dsl.ide.internal.text.Lexeme;
import org.tspec.dsl.ide.internal.text.Reading;
import org.tspec.dsl.ide.internal.text.Slot;
import org.tspec.dsl.internal.semantics.Place;
import org.tspec.dsl.internal.syntax.Lines;
import org.tspec.model.ModelPackage;
import org.tspec.model.VariableReference;

/**
 * Proposes what may stand at the cursor. The grammar says which kinds of thing fit. For those that depend on the
 * model, the half-typed statement is finished in the shortest way, and the spec is loaded like that.
 */
public final class Completer {
    private static final Set<String> TEMPORAL = Set.of("always", "eventually", "until", "whenever", "matches");

    private final SpecText spec;
    private final Workspace workspace;
    private final int cursor;
    private final Proposals proposals;

    public Completer(SpecText spec, int cursor, Workspace workspace, int most) {
        this.spec = spec;
        this.workspace = workspace;
        this.cursor = Math.clamp(cursor, 0, spec.text().length());
        this.proposals = new Proposals(most);
    }

    public List<Completion> complete() throws InputException {
        boolean afterDot = spec.text().startsWith(".", cursor - 1);
        Lexeme touched = Lexeme.split(spec.text()).stream()
                .filter(lexeme -> (lexeme.offset() < cursor && cursor <= lexeme.end())
                        || (afterDot && lexeme.offset() == cursor && lexeme.isWord()))
                .reduce((_, later) -> later)
                .orElse(null);
        if (touched == null) {
            words(new Span(cursor, 0));
        } else if (touched.isWord()) {
            words(new Span(touched.offset(), (touched.isOpen() ? cursor : touched.end()) - touched.offset()));
        } else if (touched.isString() && (touched.isOpen() || cursor < touched.end())) {
            Reading.upToCursor(spec.text().substring(0, touched.offset())).expected().stream()
                    .filter(Slot::takesPath)
                    .findFirst()
                    .ifPresent(slot -> FileProposals.offer(spec, touched, cursor, slot, proposals));
        } else if (!touched.isComment() && !touched.isNumber() && !touched.isString() && cursor == touched.end()) {
            words(new Span(cursor, 0));
        }
        return proposals.best();
    }

    private void words(Span word) throws InputException {
        Reading before = Reading.upToCursor(spec.text().substring(0, word.offset()));
        var done = new HashSet<String>();
        for (Slot slot : before.expected()) {
            if (slot.takesName() && !slot.feature().equals("name") && done.add(slot.rule() + "." + slot.feature())) {
                names(before, slot, word);
            }
        }
        keywords(before, word);
    }

    private Proposals.Typing typing(int start, Span word) {
        return new Proposals.Typing(
                new Span(start, word.end() - start),
                spec.text().substring(start, cursor).replace("`", ""));
    }

    private void names(Reading before, Slot slot, Span word) throws InputException {
        String head = before.repaired() + " ";
        String finished = head + "x" + slot.continuation() + "\n" + spec.text().substring(word.end());
        Project project = Project.repaired(new SpecText(spec.file(), finished), workspace::unsavedText);
        Optional<Mention> mention = Mention.at(project.root(), head.length());
        if (mention.isEmpty()) {
            return;
        }
        if (mention.get().feature().equals(ModelPackage.Literals.VARIABLE_REFERENCE__VARIABLE)) {
            // The name of a variable may have dots, and all of it is replaced.
            int first = before.lexemes().size();
            while (first > 0
                    && before.role(first - 1)
                            .filter(role -> role.feature().equals(slot.feature()))
                            .isPresent()) {
                first--;
            }
            int start = first < before.lexemes().size()
                    ? before.lexemes().get(first).offset()
                    : word.offset();
            new NameProposals(project, typing(start, word), proposals)
                    .variables((VariableReference) mention.get().owner());
        } else {
            boolean beforeArguments = spec.text().startsWith("(", word.end());
            new NameProposals(project, typing(word.offset(), word), proposals)
                    .names(mention.get(), placeOf(slot), beforeArguments);
        }
    }

    /** What an expression may use there; null for a statement of which that is not known here, so that all is offered. */
    private static @Nullable Place placeOf(Slot slot) {
        List<String> rules = slot.rules();
        for (String rule : rules) {
            Place place = switch (rule) {
                case "Rule" -> Place.RULE_CLAUSE;
                case "Change" -> Place.CHANGE;
                case "OwnRelation" -> Place.CLAIM;
                case "Drive", "Observe" -> rules.contains("PlayDeclaration") ? Place.TEST_EXPECTATION : Place.DRIVE;
                case "Move", "Invariant", "Ends", "Assume", "Piece", "Goal" -> Place.GAME;
                case "Let", "Objective" -> Place.OBJECTIVE;
                case "GameConstant", "GameVariable" -> Place.CONSTANT;
                case "InitialPattern" -> Place.DRIVE;
                case "Expect", "NamedRequirement" ->
                    rules.contains("Search") ? Place.SEARCH_EXPECTATION : Place.TEST_EXPECTATION;
                case "Range",
                        "Option",
                        "Constant",
                        "Duration",
                        "Assignment",
                        "Fault",
                        "SystemDeclaration",
                        "Sweep",
                        "DataFrom",
                        "Tolerance",
                        "VaryInput" -> Place.CONSTANT;
                default -> null;
            };
            if (place != null) {
                return place;
            }
        }
        return null;
    }

    private void keywords(Reading before, Span word) {
        var lines = new Lines(spec.text());
        int line = lines.lineAt(word.offset());
        String lead = spec.text().substring(lines.start(line), word.offset()).replace("\uFEFF", "");
        Proposals.Typing typing = typing(word.offset(), word);
        List<Slot> continuing =
                before.expected().stream().filter(slot -> !slot.opensItem()).toList();
        List<Slot> opening = lead.isBlank()
                ? before.openers()
                : before.expected().stream().filter(Slot::opensItem).toList();
        // Until a letter is typed, a new line suggests a new statement, and the middle of one suggests going on.
        boolean complete = before.expected().stream().anyMatch(Slot::opensItem);
        boolean fresh = lead.isBlank()
                || continuing.stream().allMatch(slot -> slot.keyword().isEmpty());
        boolean typed = !typing.prefix().isEmpty();
        if (!fresh || !complete) {
            continuing.forEach(slot -> keyword(slot, typing));
        }
        if (fresh || typed) {
            opening.forEach(slot -> keyword(slot, typing));
            if (spec.text()
                    .substring(word.end(), Math.max(word.end(), lines.end(line)))
                    .isBlank()) {
                opening.forEach(slot -> template(slot, typing, lines.lineEnd() + lead.replaceFirst("\\S.*", "")));
            }
        }
        if (typed) {
            continuing.forEach(slot -> keyword(slot, typing));
        }
    }

    private void keyword(Slot slot, Proposals.Typing typing) {
        slot.keyword()
                .filter(word ->
                        !TEMPORAL.contains(word) || placeOf(slot) == null || placeOf(slot) == Place.TEST_EXPECTATION)
                .ifPresent(word -> proposals.offer(
                        typing,
                        Completion.Kind.KEYWORD,
                        word,
                        same -> same,
                        () -> new Description("keyword", Help.keyword(slot.rule(), word))));
    }

    /** {@code newLine} is a line end and the indentation of the cursor's line. */
    private void template(Slot slot, Proposals.Typing typing, String newLine) {
        slot.keyword()
                .ifPresent(word -> Help.template(word)
                        .ifPresent(template -> proposals.offer(
                                typing,
                                Completion.Kind.TEMPLATE,
                                word,
                                () -> Proposals.withPlaceholders(
                                        Completion.Kind.TEMPLATE,
                                        word,
                                        new Description("template", Help.keyword(slot.rule(), word)),
                                        typing.replaced(),
                                        template.replace("\t", "    ").replace("\n", newLine)))));
    }
}
