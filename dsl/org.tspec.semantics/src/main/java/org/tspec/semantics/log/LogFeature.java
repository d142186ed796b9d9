package org.tspec.semantics.log;

import java.util.List;
import java.util.Optional;
import org.eclipse.emf.ecore.EObject;
import org.tspec.core.option.OptionDefinition;
import org.tspec.io.table.Table;
import org.tspec.model.Job;
import org.tspec.model.LogOutput;
import org.tspec.model.SystemDeclaration;
import org.tspec.model.SystemJob;
import org.tspec.semantics.common.LanguageFeature;

/** The options of a log, its length as a test's duration, and its columns for the editors. */
public final class LogFeature implements LanguageFeature {
    @Override
    public Optional<List<OptionDefinition>> optionsOf(EObject owner) {
        return owner instanceof SystemDeclaration system && LogLookup.isLog(system)
                ? Optional.of(LogOptions.ALL)
                : Optional.empty();
    }

    @Override
    public Optional<Long> impliedDurationNanos(Job job) {
        return job instanceof SystemJob test && LogLookup.isLog(test.getSystem())
                ? Optional.of(LogTranslator.lengthNanos(test))
                : Optional.empty();
    }

    @Override
    public Optional<Table> tableAt(EObject part) {
        return part instanceof LogOutput && part.eContainer() instanceof SystemDeclaration system
                ? Optional.of(LogLookup.first(system, _ -> true))
                : Optional.empty();
    }
}
