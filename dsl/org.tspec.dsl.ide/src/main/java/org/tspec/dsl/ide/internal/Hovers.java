package org.tspec.dsl.ide.internal;

import java.nio.file.Files;
import java.util.Optional;
import org.tspec.core.diagnostic.InputException;
import org.tspec.dsl.ide.Hover;
import org.tspec.dsl.ide.SpecText;
import org.tspec.dsl.ide.Workspace;
import org.tspec.dsl.ide.internal.text.Lexeme;
import org.tspec.dsl.ide.internal.text.Reading;
import org.tspec.dsl.ide.internal.text.Slot;
import org.tspec.dsl.internal.semantics.Fmus;
import org.tspec.model.FmuInstance;
import org.tspec.model.ModelPackage;
import org.tspec.model.Named;
import org.tspec.model.Option;
import org.tspec.model.VariableReference;

/** Explains the word under the pointer. */
public final class Hovers {
    private Hovers() {}

    public static Optional<Hover> at(SpecText spec, int offset, Workspace workspace) throws InputException {
        Reading reading = Reading.of(spec.text());
        for (int index = 0; index < reading.lexemes().size(); index++) {
            Lexeme lexeme = reading.lexemes().get(index);
            Optional<Slot> role =
                    reading.role(index).filter(slot -> slot.keyword().isPresent());
            if (lexeme.offset() <= offset && offset < lexeme.end() && role.isPresent()) {
                return Optional.of(new Hover(
                        lexeme.span(), lexeme.text(), Help.keyword(role.get().rule(), lexeme.text())));
            }
        }
        Project project = Project.repaired(spec, workspace::unsavedText);
        return Mention.at(project.root(), offset)
                .flatMap(mention -> describe(mention, project)
                        .map(description -> new Hover(mention.span(), description.detail(), description.text())));
    }

    private static Optional<Description> describe(Mention mention, Project project) {
        Optional<Named> named = mention.named();
        if (named.isPresent()) {
            return named.map(declared -> Description.of(declared, project));
        }
        if (mention.feature().equals(ModelPackage.Literals.VARIABLE_REFERENCE__VARIABLE)) {
            return Description.unlessBroken(() -> Fmus.variable((VariableReference) mention.owner()))
                    .map(variable -> titled(variable.name(), Description.of(variable)));
        }
        if (mention.owner() instanceof Option option) {
            return Description.optionsAt(option).stream()
                    .filter(known -> known.key().equals(option.getKey()))
                    .map(known -> titled(known.key(), Description.of(known)))
                    .findFirst();
        }
        return mention.path()
                .map(file -> Optional.of(mention.owner())
                        .filter(FmuInstance.class::isInstance)
                        .flatMap(instance ->
                                Description.unlessBroken(() -> Description.of(Fmus.archive((FmuInstance) instance))))
                        .map(fmu -> new Description(fmu.detail(), fmu.text() + "\n" + file))
                        .orElseGet(() -> new Description(
                                String.valueOf(file.getFileName()),
                                file + (Files.exists(file) ? "" : " does not exist"))));
    }

    private static Description titled(String name, Description description) {
        return new Description(name + ": " + description.detail(), description.text());
    }
}
