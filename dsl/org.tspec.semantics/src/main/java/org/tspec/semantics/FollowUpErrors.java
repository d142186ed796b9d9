package org.tspec.semantics;

import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.resource.Resource;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.semantics.common.Problem;
import org.tspec.syntax.Lexeme;
import org.tspec.syntax.SourceText;
import org.tspec.syntax.roles.LexemeRoles;
import org.tspec.syntax.roles.Passage;
import org.tspec.syntax.roles.Passage.Item;

/**
 * Tells which errors may only follow from syntax errors, as the model lacks the text that those touch. Nothing is said
 * of what is <i>broken</i>: damaged itself, or using a broken name. A declaration is <i>incomplete</i> if it has a
 * broken statement or uses an incomplete name; there only those errors count that a statement has by itself.
 */
final class FollowUpErrors {
    private static final Set<String> OWN_MISTAKES = Stream.of(
                    Problem.UNKNOWN_NAME,
                    Problem.CAUSALITY,
                    Problem.UNKNOWN_OPTION,
                    Problem.MISSING_FILE,
                    Problem.EMPTY_RANGE)
            .map(Problem::code)
            .collect(Collectors.toSet());

    /** The codes of these also stand for errors that depend on other statements. */
    private static final Pattern OWN_MESSAGES =
            Pattern.compile("expected .*, but this is .*|this mixes a time .*|.* has no variable '.*");

    /** These bring in names that their text does not show. */
    private static final Set<String> SOURCES = Set.of("ssp", "log");

    private static final Pattern WORD = Pattern.compile("[\\p{L}_][\\p{L}\\d_]*");

    private final Resource file;
    private final List<Passage> own;
    private final Set<String> broken = new HashSet<>();
    private final Set<String> incomplete = new HashSet<>();

    /** The words of the damaged text, each of which it may declare. */
    private final Set<String> lost = new HashSet<>();

    /** Whether any name may be declared in the damaged text. */
    private boolean lostAnyName;

    /** {@code files} are the file and all that it imports. */
    FollowUpErrors(Resource file, List<Resource> files) {
        this.file = file;
        own = passages(file);
        List<Passage> all = files.stream()
                .flatMap(each -> (each.equals(file) ? own : passages(each)).stream())
                .toList();
        all.forEach(this::noteLostNames);
        for (int known = -1; known < broken.size() + incomplete.size(); ) {
            known = broken.size() + incomplete.size();
            all.forEach(this::spread);
        }
    }

    private static List<Passage> passages(Resource file) {
        return Passage.allOf(LexemeRoles.of(SourceText.textOf(file)));
    }

    boolean mayBeOne(Diagnostic error) {
        int offset = SourceText.offset(file, Objects.requireNonNull(error.position()));
        Passage passage = own.reversed().stream()
                .filter(each -> each.offset() <= offset)
                .findFirst()
                .orElse(null);
        if (passage == null || isBroken(passage)) {
            return true;
        }
        Item item = passage.items().reversed().stream()
                .filter(each -> each.offset() <= offset)
                .findFirst()
                .orElseThrow();
        if (error.code().equals(Problem.UNKNOWN_NAME.code())) {
            return lostAnyName
                    || isBroken(item)
                    || item.lexemes().stream().anyMatch(word -> word.offset() == offset && lost.contains(word.name()));
        }
        return isBroken(item) || ((lostAnyName || isIncomplete(passage)) && !isOwnMistake(error));
    }

    private static boolean isOwnMistake(Diagnostic error) {
        return OWN_MISTAKES.contains(error.code())
                || OWN_MESSAGES.matcher(error.message()).matches();
    }

    private void noteLostNames(Passage passage) {
        Item head = passage.items().getFirst();
        Lexeme keyword = head.lexemes().getFirst();
        lostAnyName |= (head.damaged() && nameOf(head).isEmpty() && keyword.isWord());
        for (Item item : passage.items()) {
            if (item.damaged() || !passage.hasSoundBlocks()) {
                for (Lexeme lexeme : item.lexemes()) {
                    lost.add(lexeme.name());
                    lostAnyName |= lexeme.text().contains("import");
                    WORD.matcher(lexeme.text())
                            .results()
                            .map(MatchResult::group)
                            .forEach(lost::add);
                }
            }
        }
    }

    private void spread(Passage passage) {
        Optional<String> name = nameOf(passage.items().getFirst());
        if (isBroken(passage)) {
            name.ifPresent(broken::add);
        } else if (isIncomplete(passage)) {
            name.ifPresent(incomplete::add);
            passage.items().stream()
                    .filter(this::isBroken)
                    .forEach(item -> nameOf(item).ifPresent(broken::add));
        }
    }

    private boolean isBroken(Passage passage) {
        return !passage.hasSoundBlocks()
                || isBroken(passage.items().getFirst())
                || passage.items().stream().anyMatch(FollowUpErrors::hidesNames);
    }

    private static boolean hidesNames(Item item) {
        return item.damaged()
                && (SOURCES.contains(item.lexemes().getFirst().text())
                        || (item.declares() && nameOf(item).isEmpty()));
    }

    /** A campaign depends on jobs that it does not name: the plays of its merges. */
    private boolean isIncomplete(Passage passage) {
        return passage.items().getFirst().lexemes().getFirst().is("campaign")
                || passage.items().stream().anyMatch(item -> isBroken(item) || uses(item, incomplete));
    }

    private boolean isBroken(Item item) {
        return item.damaged() || uses(item, broken);
    }

    private static boolean uses(Item item, Set<String> names) {
        return item.lexemes().stream().skip(1).anyMatch(lexeme -> lexeme.isWord() && names.contains(lexeme.name()));
    }

    /** The name that an item declares, if that can be told. */
    private static Optional<String> nameOf(Item item) {
        return item.lexemes().stream()
                .skip(1)
                .findFirst()
                .filter(name ->
                        item.declares() && name.isWord() && !name.isOpen() && !(item.damaged() && name.isKeyword()))
                .map(Lexeme::name);
    }
}
