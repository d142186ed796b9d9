package org.tspec.ide.internal;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.tspec.core.diagnostic.InputException;
import org.tspec.ide.HoverText;
import org.tspec.ide.Span;
import org.tspec.ide.SpecText;
import org.tspec.ide.Workspace;
import org.tspec.model.FmuInstance;
import org.tspec.model.ModelPackage;
import org.tspec.model.Option;
import org.tspec.model.VariableReference;
import org.tspec.semantics.common.PathPatterns;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.system.FmuLookup;
import org.tspec.syntax.Lexeme;
import org.tspec.syntax.roles.LexemeRoles;

/** Explains the word under the pointer. */
public final class HoverProvider {
    private HoverProvider() {}

    public static Optional<HoverText> at(SpecText spec, int offset, Workspace workspace) throws InputException {
        for (LexemeRoles.Parsed parsed : LexemeRoles.of(spec.text()).parsed()) {
            Lexeme lexeme = parsed.lexeme();
            if (lexeme.offset() <= offset
                    && offset < lexeme.end()
                    && parsed.role().keyword().isPresent()) {
                String help = HelpTexts.keyword(parsed.role().rule(), lexeme.text());
                return Optional.of(new HoverText(Span.of(lexeme), lexeme.text(), help));
            }
        }
        LoadedSpecs loaded = LoadedSpecs.repaired(spec, workspace::unsavedText);
        return NameOccurrence.at(loaded.root(), offset)
                .flatMap(occurrence -> occurrence
                        .named()
                        .map(named -> HelpEntry.of(named, loaded))
                        .or(() -> describeValue(occurrence))
                        .map(help -> new HoverText(occurrence.span(), help.detail(), help.text())));
    }

    private static Optional<HelpEntry> describeValue(NameOccurrence occurrence) {
        Optional<Path> path = occurrence.path();
        Optional<HelpEntry> help = switch (occurrence.owner()) {
            case VariableReference reference
            when occurrence.feature().equals(ModelPackage.Literals.VARIABLE_REFERENCE__VARIABLE) ->
                SpecException.unlessBroken(() -> FmuLookup.variable(reference))
                        .map(variable -> titled(variable.name(), HelpEntry.of(variable)));
            case Option option ->
                HelpEntry.optionsAt(option).stream()
                        .filter(known -> known.key().equals(option.getKey()))
                        .map(known -> titled(known.key(), HelpEntry.of(known)))
                        .findFirst();
            case FmuInstance instance
            when path.isPresent() ->
                SpecException.unlessBroken(() -> HelpEntry.of(FmuLookup.archive(instance)))
                        .map(fmu -> new HelpEntry(fmu.detail(), fmu.text() + "\n" + path.get()));
            default -> Optional.empty();
        };
        return help.or(() -> path.map(file -> new HelpEntry(
                String.valueOf(file.getFileName()),
                file
                        + (Files.exists(file) || PathPatterns.isPattern(occurrence.owner(), file.toString())
                                ? ""
                                : " does not exist"))));
    }

    private static HelpEntry titled(String name, HelpEntry description) {
        return new HelpEntry(name + ": " + description.detail(), description.text());
    }
}
