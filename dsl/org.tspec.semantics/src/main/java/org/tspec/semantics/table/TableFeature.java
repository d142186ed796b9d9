package org.tspec.semantics.table;

import static org.tspec.semantics.common.SpecException.quietly;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.jspecify.annotations.Nullable;
import org.tspec.core.option.OptionDefinition;
import org.tspec.io.table.RecordedSignal;
import org.tspec.io.table.Table;
import org.tspec.model.DriveFrom;
import org.tspec.model.Expression;
import org.tspec.model.Job;
import org.tspec.model.Matches;
import org.tspec.model.Reference;
import org.tspec.model.SystemJob;
import org.tspec.semantics.common.Body;
import org.tspec.semantics.common.BuiltinName;
import org.tspec.semantics.common.Definitions;
import org.tspec.semantics.common.ExpressionSite;
import org.tspec.semantics.common.LanguageFeature;
import org.tspec.semantics.common.TypedValue;
import org.tspec.semantics.common.ValueType;
import org.tspec.semantics.expression.MatchOptions;
import org.tspec.semantics.system.SystemLookup;

/** {@code matches}, {@code outputUnder} and {@code lookup}, and the duration that a job takes from its tables. */
public final class TableFeature implements LanguageFeature {
    @Override
    public List<BuiltinName> builtins() {
        return List.of(OutputUnder.FUNCTION, Definitions.LOOKUP);
    }

    @Override
    public Optional<List<OptionDefinition>> optionsOf(EObject owner) {
        return owner instanceof Matches ? Optional.of(MatchOptions.ALL) : Optional.empty();
    }

    @Override
    public Optional<TypedValue> lower(Expression expression, @Nullable String field, ExpressionSite site) {
        return switch (expression) {
            case Matches matches ->
                Optional.of(TypedValue.varying(ValueType.FORMULA, BaselineLookup.lower(matches, site)));
            case Reference call when OutputUnder.FUNCTION.isUsedBy(call) -> Optional.of(OutputUnder.call(call, site));
            case Reference call
            when Definitions.LOOKUP.isUsedBy(call) -> Optional.of(LookupTable.call(call, field, site));
            default -> Optional.empty();
        };
    }

    @Override
    public Optional<Table> tableAt(EObject part) {
        return switch (part) {
            case DriveFrom drive -> Optional.of(DriveLookup.recording(drive).table());
            case Matches matches
            when matches.getPath() != null ->
                Optional.of(BaselineLookup.recording(matches).table());
            default -> Optional.empty();
        };
    }

    /** The last sample of a job that one of its tables reaches. */
    @Override
    public Optional<Long> impliedDurationNanos(Job job) {
        if (!(job instanceof SystemJob run)) {
            return Optional.empty();
        }
        Stream<RecordedSignal> signals = Stream.concat(
                Body.all(run, DriveFrom.class).flatMap(drive -> DriveLookup.recordedSignals(drive).stream()),
                BaselineLookup.of(run)
                        .filter(matches -> matches.getPath() != null)
                        .map(matches -> quietly(() -> BaselineLookup.stored(matches))));
        return signals.map(signal -> signal.endNanos(SystemLookup.stepOf(run))).max(Comparator.naturalOrder());
    }
}
