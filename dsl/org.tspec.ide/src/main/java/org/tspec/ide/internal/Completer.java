package org.tspec.ide.internal;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.eclipse.xtext.EcoreUtil2;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.spec.SpecPrinter;
import org.tspec.ide.Completion;
import org.tspec.ide.Completion.Kind;
import org.tspec.ide.Span;
import org.tspec.ide.SpecText;
import org.tspec.ide.Workspace;
import org.tspec.ide.internal.ProposalCollector.Typing;
import org.tspec.io.text.TextFiles;
import org.tspec.model.ModelPackage;
import org.tspec.model.Reference;
import org.tspec.model.SystemDeclaration;
import org.tspec.model.VariableReference;
import org.tspec.semantics.common.ExpressionContext;
import org.tspec.semantics.common.LanguageFeatures;
import org.tspec.semantics.log.LogLookup;
import org.tspec.syntax.Lexeme;
import org.tspec.syntax.LineIndex;
import org.tspec.syntax.roles.GrammarSlot;
import org.tspec.syntax.roles.LexemeRoles;

/**
 * Proposes what may stand at the cursor. The grammar says which kinds of thing fit. For those that depend on the
 * model, the half-typed statement is finished in the shortest way, and the spec is loaded like that.
 */
public final class Completer {
    private static final Set<String> TEMPORAL =
            Set.of("always", "eventually", "until", "unless", "whenever", "matches");
    private static final Set<String> PAST = Set.of("once", "historically", "since");

    private final SpecText spec;
    private final Workspace workspace;
    private final Span word;
    private final Typing typing;
    private final LexemeRoles before;

    /** What is sound of the text before the word. */
    private final String head;

    /** That of an expression at the cursor, once the spec has been loaded with one there. */
    private @Nullable ExpressionContext context;

    private Completer(SpecText spec, Workspace workspace, Typing typing) {
        this.spec = spec;
        this.workspace = workspace;
        this.typing = typing;
        word = typing.replaced();
        before = LexemeRoles.upToCursor(spec.text().substring(0, word.offset()));
        head = before.repaired() + " ";
    }

    public static List<Completion> at(SpecText spec, int offset, Workspace workspace, int most) throws InputException {
        String text = spec.text();
        int cursor = Math.clamp(offset, 0, text.length());
        var proposals = new ProposalCollector(most);
        Lexeme touched = Lexeme.split(text).stream()
                .filter(lexeme -> (lexeme.offset() < cursor && cursor <= lexeme.end())
                        || (text.startsWith(".", cursor - 1) && lexeme.offset() == cursor && lexeme.isWord()))
                .reduce((_, later) -> later)
                .orElse(null);
        if (touched != null && touched.isWord()) {
            Span word = Span.between(touched.offset(), touched.isOpen() ? cursor : touched.end());
            String prefix = text.substring(word.offset(), cursor).replace("`", "");
            new Completer(spec, workspace, new Typing(word, prefix, proposals)).offerWords();
        } else if (touched != null && touched.isString()) {
            FileProposals.offer(spec, touched, cursor, proposals);
            ColumnProposals.offer(spec, touched, cursor, workspace, proposals);
        } else if (touched == null || (!touched.isComment() && !touched.isNumber() && cursor == touched.end())) {
            new Completer(spec, workspace, new Typing(Span.at(cursor), "", proposals)).offerWords();
        }
        return proposals.best();
    }

    private void offerWords() throws InputException {
        var done = new HashSet<String>();
        for (GrammarSlot slot : before.expected()) {
            if (slot.takesName() && !slot.feature().equals("name") && done.add(slot.rule() + "." + slot.feature())) {
                offerNames(slot);
            } else if (slot.takesName() && slot.rule().equals("LogOutput") && done.add("column")) {
                ColumnProposals.offer(finished(slot).partAt(head.length()), typing, SpecPrinter::name);
            }
        }
        offerKeywords();
    }

    /** The spec with a word for the slot after the head, and with the shortest end to its statement. */
    private LoadedSpecs finished(GrammarSlot slot) throws InputException {
        String text = head + slot.keyword().orElse("x") + slot.continuation() + "\n"
                + spec.text().substring(word.end());
        return LoadedSpecs.repaired(new SpecText(spec.file(), text), workspace::unsavedText);
    }

    private void offerNames(GrammarSlot slot) throws InputException {
        LoadedSpecs loaded = finished(slot);
        NameOccurrence standIn = NameOccurrence.at(loaded.root(), head.length()).orElse(null);
        if (standIn == null) {
            return;
        }
        if (standIn.owner() instanceof Reference operand) {
            context = LanguageFeatures.contextOf(operand);
        }
        if (standIn.feature().equals(ModelPackage.Literals.VARIABLE_REFERENCE__VARIABLE)) {
            // The name of a variable may have dots, and all of it is replaced.
            int start = Math.min(standIn.span().offset(), word.offset());
            String prefix = spec.text().substring(start, word.offset()).replace("`", "") + typing.prefix();
            new NameProposals(loaded, new Typing(Span.between(start, word.end()), prefix, typing.all()))
                    .variables((VariableReference) standIn.owner());
        } else {
            new NameProposals(loaded, typing).names(standIn, spec.text().startsWith("(", word.end()));
        }
    }

    private void offerKeywords() throws InputException {
        var lines = new LineIndex(spec.text());
        int line = lines.lineAt(word.offset());
        String lead = TextFiles.withoutMark(spec.text().substring(lines.start(line), word.offset()));
        List<GrammarSlot> continuing = before.expected().stream()
                .filter(slot -> !slot.opensItem() && slot.keyword().isPresent())
                .toList();
        List<GrammarSlot> opening = lead.isBlank()
                ? before.openers()
                : before.expected().stream().filter(GrammarSlot::opensItem).toList();
        // Until a letter is typed, a new line suggests a new statement, and the middle of one suggests going on.
        boolean complete = before.expected().stream().anyMatch(GrammarSlot::opensItem);
        boolean fresh = lead.isBlank() || continuing.isEmpty();
        boolean typed = !typing.prefix().isEmpty();
        if (!fresh || !complete) {
            offerContinuing(continuing);
        }
        if (fresh || typed) {
            opening.forEach(this::offerKeyword);
            if (spec.text()
                    .substring(word.end(), Math.max(word.end(), lines.end(line)))
                    .isBlank()) {
                opening.forEach(slot -> offerTemplate(slot, lines.lineEnd() + lead.replaceFirst("\\S.*", "")));
            }
        }
        if (typed) {
            offerContinuing(continuing);
        }
    }

    /** Offers a temporal operator only where there are signals for it to look at. */
    private void offerContinuing(List<GrammarSlot> slots) throws InputException {
        for (GrammarSlot slot : slots) {
            String keyword = slot.keyword().orElseThrow();
            if (slot.rule().equals("LogOutput") && !isInLog(slot)) {
                continue;
            }
            boolean ahead = TEMPORAL.contains(keyword) && !slot.rule().equals("Wait");
            if (!(ahead || PAST.contains(keyword))
                    || (typing.starts(keyword)
                            && (ahead
                                    ? contextAt(slot).looksAhead()
                                    : contextAt(slot).readsSignals()))) {
                offerKeyword(slot);
            }
        }
    }

    private boolean isInLog(GrammarSlot slot) throws InputException {
        return LogLookup.isLog(
                EcoreUtil2.getContainerOfType(finished(slot).partAt(head.length()), SystemDeclaration.class));
    }

    private ExpressionContext contextAt(GrammarSlot slot) throws InputException {
        if (context == null) {
            context = LanguageFeatures.contextOf(finished(slot).partAt(head.length()));
        }
        return context;
    }

    private void offerKeyword(GrammarSlot slot) {
        offer(slot, Kind.KEYWORD, "keyword", UnaryOperator.identity());
    }

    /** {@code newLine} is a line end and the indentation of the cursor's line. */
    private void offerTemplate(GrammarSlot slot, String newLine) {
        slot.keyword()
                .flatMap(HelpTexts::template)
                .map(template -> template.replace("\t", "    ").replace("\n", newLine))
                .ifPresent(template -> offer(slot, Kind.TEMPLATE, "template", _ -> template));
    }

    private void offer(GrammarSlot slot, Kind kind, String detail, UnaryOperator<String> spelling) {
        slot.keyword()
                .ifPresent(keyword -> typing.offer(
                        kind, keyword, spelling, () -> new HelpEntry(detail, HelpTexts.keyword(slot.rule(), keyword))));
    }
}
