package org.tspec.ide.internal;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.eclipse.emf.ecore.EObject;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.spec.SpecPrinter;
import org.tspec.ide.Completion.Kind;
import org.tspec.ide.Span;
import org.tspec.ide.SpecText;
import org.tspec.ide.Workspace;
import org.tspec.ide.internal.ProposalCollector.Typing;
import org.tspec.io.table.ColumnHeading;
import org.tspec.io.table.Table;
import org.tspec.semantics.common.LanguageFeatures;
import org.tspec.semantics.common.SpecException;
import org.tspec.syntax.Lexeme;
import org.tspec.syntax.roles.LexemeRoles;

/** Proposes the columns of a log or a table. */
final class ColumnProposals {
    private ColumnProposals() {}

    /** Completes a string that names a column; does nothing for another. */
    static void offer(SpecText spec, Lexeme string, int cursor, Workspace workspace, ProposalCollector proposals)
            throws InputException {
        LexemeRoles before = LexemeRoles.upToCursor(spec.text().substring(0, string.offset()));
        if (before.expected().stream().noneMatch(slot -> slot.feature().equals("column"))
                || (!string.isOpen() && cursor == string.end())) {
            return;
        }
        String head = before.repaired() + " ";
        String rest = spec.text().substring(string.isOpen() ? cursor : string.end());
        LoadedSpecs loaded =
                LoadedSpecs.repaired(new SpecText(spec.file(), head + "\"x\"\n" + rest), workspace::unsavedText);
        Span replaced = Span.between(string.offset() + 1, string.isOpen() ? cursor : string.end() - 1);
        offer(
                loaded.partAt(head.length()),
                new Typing(replaced, spec.text().substring(string.offset() + 1, cursor), proposals),
                name -> string.isOpen() ? name + '"' : name);
    }

    /** Each goes by its short name, unless another has that too. */
    static void offer(EObject part, Typing typing, UnaryOperator<String> spelling) {
        Optional<Table> table = SpecException.unlessBroken(
                () -> LanguageFeatures.first(feature -> feature.tableAt(part)).orElseThrow(SpecException::elsewhere));
        List<ColumnHeading> headings = table.map(Table::headings).orElse(List.of());
        Map<String, Long> uses =
                headings.stream().collect(Collectors.groupingBy(ColumnHeading::name, Collectors.counting()));
        for (int column = 0; column < headings.size(); column++) {
            ColumnHeading heading = headings.get(column);
            String name = uses.getOrDefault(heading.name(), 0L) > 1 ? heading.text() : heading.name();
            if (!name.isEmpty()
                    && SpecPrinter.fitsString(name)
                    && table.orElseThrow().refusal(column).isEmpty()) {
                typing.offer(Kind.VARIABLE, name, spelling, () -> HelpEntry.of(heading));
            }
        }
    }
}
