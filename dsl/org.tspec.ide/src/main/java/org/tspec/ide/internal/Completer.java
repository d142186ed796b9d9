package org.tspec.ide.internal;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.eclipse.xtext.nodemodel.ICompositeNode;
import org.eclipse.xtext.nodemodel.util.NodeModelUtils;
import org.eclipse.xtext.resource.XtextResource;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.InputException;
import org.tspec.ide.Completion;
import org.tspec.ide.Span;
import org.tspec.ide.SpecText;
import org.tspec.ide.Workspace;
import org.tspec.ide.internal.text.GrammarSlot;
import org.tspec.ide.internal.text.LexemeRoles;
import org.tspec.io.text.TextFiles;
import org.tspec.model.ModelPackage;
import org.tspec.model.Reference;
import org.tspec.model.VariableReference;
import org.tspec.semantics.common.ExpressionContext;
import org.tspec.semantics.common.LanguageFeatures;
import org.tspec.syntax.Lexeme;
import org.tspec.syntax.LineIndex;

/**
 * Proposes what may stand at the cursor. The grammar says which kinds of thing fit. For those that depend on the
 * model, the half-typed statement is finished in the shortest way, and the spec is loaded like that.
 */
public final class Completer {
    private static final Set<String> TEMPORAL = Set.of("always", "eventually", "until", "whenever", "matches");

    private final SpecText spec;
    private final Workspace workspace;
    private final int cursor;
    private final ProposalCollector proposals;

    /** That of an expression at the cursor, once the spec has been loaded with one there. */
    private @Nullable ExpressionContext context;

    public Completer(SpecText spec, int cursor, Workspace workspace, int most) {
        this.spec = spec;
        this.workspace = workspace;
        this.cursor = Math.clamp(cursor, 0, spec.text().length());
        this.proposals = new ProposalCollector(most);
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
            LexemeRoles.upToCursor(spec.text().substring(0, touched.offset())).expected().stream()
                    .filter(GrammarSlot::takesPath)
                    .findFirst()
                    .ifPresent(slot -> FileProposals.offer(spec, touched, cursor, slot, proposals));
        } else if (!touched.isComment() && !touched.isNumber() && !touched.isString() && cursor == touched.end()) {
            words(new Span(cursor, 0));
        }
        return proposals.best();
    }

    private void words(Span word) throws InputException {
        LexemeRoles before = LexemeRoles.upToCursor(spec.text().substring(0, word.offset()));
        var done = new HashSet<String>();
        for (GrammarSlot slot : before.expected()) {
            if (slot.takesName() && !slot.feature().equals("name") && done.add(slot.rule() + "." + slot.feature())) {
                names(before, slot, word);
            }
        }
        keywords(before, word);
    }

    private ProposalCollector.Typing typing(int start, Span word) {
        return new ProposalCollector.Typing(
                new Span(start, word.end() - start),
                spec.text().substring(start, cursor).replace("`", ""));
    }

    /** The spec with a word for the slot after {@code head}, and with the shortest end to its statement. */
    private LoadedSpecs finished(String head, GrammarSlot slot, Span word) throws InputException {
        String text = head + slot.keyword().orElse("x") + slot.continuation() + "\n"
                + spec.text().substring(word.end());
        return LoadedSpecs.repaired(new SpecText(spec.file(), text), workspace::unsavedText);
    }

    private void names(LexemeRoles before, GrammarSlot slot, Span word) throws InputException {
        String head = before.repaired() + " ";
        LoadedSpecs loaded = finished(head, slot, word);
        Optional<NameOccurrence> occurrence = NameOccurrence.at(loaded.root(), head.length());
        if (occurrence.isEmpty()) {
            return;
        }
        if (occurrence.get().owner() instanceof Reference operand) {
            context = LanguageFeatures.contextOf(operand);
        }
        if (occurrence.get().feature().equals(ModelPackage.Literals.VARIABLE_REFERENCE__VARIABLE)) {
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
            new NameProposals(loaded, typing(start, word), proposals)
                    .variables((VariableReference) occurrence.get().owner());
        } else {
            boolean beforeArguments = spec.text().startsWith("(", word.end());
            new NameProposals(loaded, typing(word.offset(), word), proposals).names(occurrence.get(), beforeArguments);
        }
    }

    private void keywords(LexemeRoles before, Span word) throws InputException {
        var lines = new LineIndex(spec.text());
        int line = lines.lineAt(word.offset());
        String lead = TextFiles.withoutMark(spec.text().substring(lines.start(line), word.offset()));
        ProposalCollector.Typing typing = typing(word.offset(), word);
        List<GrammarSlot> continuing =
                before.expected().stream().filter(slot -> !slot.opensItem()).toList();
        List<GrammarSlot> opening = lead.isBlank()
                ? before.openers()
                : before.expected().stream().filter(GrammarSlot::opensItem).toList();
        // Until a letter is typed, a new line suggests a new statement, and the middle of one suggests going on.
        boolean complete = before.expected().stream().anyMatch(GrammarSlot::opensItem);
        boolean fresh = lead.isBlank()
                || continuing.stream().allMatch(slot -> slot.keyword().isEmpty());
        boolean typed = !typing.prefix().isEmpty();
        if (!fresh || !complete) {
            keywords(continuing, before, word);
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
            keywords(continuing, before, word);
        }
    }

    /** Offers a temporal operator only where signals are judged. */
    private void keywords(List<GrammarSlot> slots, LexemeRoles before, Span word) throws InputException {
        ProposalCollector.Typing typing = typing(word.offset(), word);
        for (GrammarSlot slot : slots) {
            String keyword = slot.keyword().orElse("");
            if (!TEMPORAL.contains(keyword)
                    || (typing.starts(keyword) && contextAt(slot, before, word).readsSignals())) {
                keyword(slot, typing);
            }
        }
    }

    private ExpressionContext contextAt(GrammarSlot slot, LexemeRoles before, Span word) throws InputException {
        if (context == null) {
            String head = before.repaired() + " ";
            ICompositeNode root = ((XtextResource) finished(head, slot, word).root())
                    .getParseResult()
                    .getRootNode();
            context = LanguageFeatures.contextOf(NodeModelUtils.findActualSemanticObjectFor(
                    NodeModelUtils.findLeafNodeAtOffset(root, head.length())));
        }
        return context;
    }

    private void keyword(GrammarSlot slot, ProposalCollector.Typing typing) {
        slot.keyword()
                .ifPresent(word -> proposals.offer(
                        typing,
                        Completion.Kind.KEYWORD,
                        word,
                        same -> same,
                        () -> new HelpEntry("keyword", HelpTexts.keyword(slot.rule(), word))));
    }

    /** {@code newLine} is a line end and the indentation of the cursor's line. */
    private void template(GrammarSlot slot, ProposalCollector.Typing typing, String newLine) {
        slot.keyword()
                .ifPresent(word -> HelpTexts.template(word)
                        .ifPresent(template -> proposals.offer(
                                typing,
                                Completion.Kind.TEMPLATE,
                                word,
                                () -> ProposalCollector.withPlaceholders(
                                        Completion.Kind.TEMPLATE,
                                        word,
                                        new HelpEntry("template", HelpTexts.keyword(slot.rule(), word)),
                                        typing.replaced(),
                                        template.replace("\t", "    ").replace("\n", newLine)))));
    }
}
