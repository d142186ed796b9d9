package org.tspec.semantics.formula;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.tspec.model.Binary;
import org.tspec.model.Builtin;
import org.tspec.model.Constant;
import org.tspec.model.EnumerationItem;
import org.tspec.model.Expression;
import org.tspec.model.FunctionDeclaration;
import org.tspec.model.FunctionParameter;
import org.tspec.model.Matches;
import org.tspec.model.NamedRequirement;
import org.tspec.model.Reference;
import org.tspec.semantics.common.SpecException;
import org.tspec.semantics.expression.Builtins;
import org.tspec.semantics.expression.FunctionFeature;
import org.tspec.semantics.expression.WaveFeature;
import org.tspec.semantics.formula.FormulaMistake.Correction;
import org.tspec.syntax.ExpressionText;
import org.tspec.syntax.ExpressionText.Insertion;
import org.tspec.syntax.SourceText;

/** Finds a signal that is read outside every temporal operator, figure and {@code matches}, and so at time 0 alone. */
record TimeZeroCheck(ExpressionText text) {
    private static final Set<Builtins> OF_TIME = Set.of(Builtins.TIME, Builtins.STEP, Builtins.RAMP, Builtins.PULSE);

    /** Where {@code and} joins formulas over the run, each is corrected by itself. */
    Stream<FormulaMistake> find(Expression part) {
        if (part instanceof Binary both
                && both.getOperator().equals("and")
                && ParenthesesCheck.contains(both, TimeZeroCheck::coversRun)) {
            return Stream.concat(find(both.getLeft()), find(both.getRight()));
        }
        return firstSignal(part).stream()
                .map(signal -> new FormulaMistake(
                        part,
                        FormulaMistake.TIME_ZERO,
                        "'" + SourceText.text(signal)
                                + "' is read outside 'always' and 'eventually', so at time 0 only",
                        List.of(
                                under("always", "check every sample", part),
                                under("always[0 s, 0 s]", "check time 0 only", part))));
    }

    private Correction under(String operator, String purpose, Expression part) {
        boolean joined = part.eContainer() instanceof Expression;
        boolean grouped = ParenthesesCheck.isTemporal(part) && !text.isParenthesised(part);
        String closing = (grouped ? ")" : "") + (joined ? ")" : "");
        var before = new Insertion(text.start(part), (joined ? "(" : "") + operator + (grouped ? " (" : " "));
        return Correction.of(
                purpose,
                text,
                part,
                closing.isEmpty() ? List.of(before) : List.of(before, new Insertion(text.end(part), closing)));
    }

    private static Optional<Reference> firstSignal(EObject part) {
        if (part instanceof Expression expression && coversRun(expression)) {
            return Optional.empty();
        }
        if (part instanceof Reference use
                && (use.getTarget() instanceof FunctionDeclaration || use.getTarget() instanceof FunctionParameter)) {
            return SpecException.unlessBroken(() -> FunctionFeature.writtenOut(use, null, TimeZeroCheck::firstSignal))
                    .flatMap(found -> found)
                    .flatMap(found -> found);
        }
        if (part instanceof Reference use && varies(use)) {
            return Optional.of(use);
        }
        return part.eContents().stream()
                .flatMap(inner -> firstSignal(inner).stream())
                .findFirst();
    }

    private static boolean varies(Reference use) {
        return switch (use.getTarget()) {
            case Builtin _ ->
                Builtins.usedBy(use).filter(OF_TIME::contains).isPresent()
                        || WaveFeature.CHIRP.isUsedBy(use)
                        || WaveFeature.SQUARE.isUsedBy(use);
            case Constant _, NamedRequirement _, EnumerationItem _ -> false;
            default -> true;
        };
    }

    private static boolean coversRun(Expression part) {
        return ParenthesesCheck.isAhead(part)
                || part instanceof Matches
                || Builtins.usedBy(part).filter(Builtins::isMetric).isPresent();
    }
}
