package org.tspec.ide.internal;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.nodemodel.util.NodeModelUtils;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.spec.SpecPrinter;
import org.tspec.ide.QuickFix;
import org.tspec.ide.SourceEdit;
import org.tspec.ide.Span;
import org.tspec.model.Expect;
import org.tspec.model.Expression;
import org.tspec.model.ModelPackage;
import org.tspec.model.NamedRequirement;
import org.tspec.model.NumberLiteral;
import org.tspec.semantics.formula.FormulaFeature;
import org.tspec.semantics.formula.FormulaMistake;
import org.tspec.syntax.Lexeme;
import org.tspec.syntax.LineIndex;
import org.tspec.syntax.SyntaxErrors;
import org.tspec.syntax.roles.LexemeRoles;

/** The quick fixes of a diagnostic. Each check that offers a spelling or an edit in its hint gets one with no further work. */
record QuickFixFinder(Diagnostic diagnostic, Span span, String text, LineIndex lines) {
    private static final Pattern OFFER = Pattern.compile("did you mean '(.+)'\\?");
    private static final Pattern UNKNOWN_VARIABLE = Pattern.compile("has no variable '(.+)'$");
    private static final Pattern EDIT =
            Pattern.compile("(?:(replace this with|add after this|add before this): (.+)|remove this statement)$");

    List<QuickFix> fixes(LoadedSpecs loaded) {
        return Stream.of(formulas(loaded), units(loaded), fromHint().stream())
                .flatMap(Function.identity())
                .toList();
    }

    /** Gives a unit to the plain number that must be a time, or to those that are mixed with one. */
    private Stream<QuickFix> units(LoadedSpecs loaded) {
        if (!diagnostic.hint().matches("give (it|both) a unit.*")) {
            return Stream.empty();
        }
        EObject place = loaded.partAt(span.offset());
        while (place.eContainer() instanceof Expression outer
                && NodeModelUtils.getNode(place).getEndOffset() < span.end()) {
            place = outer;
        }
        List<NumberLiteral> numbers = Stream.concat(Stream.of(place), place.eContents().stream())
                .flatMap(part -> part instanceof NumberLiteral number ? Stream.of(number) : Stream.empty())
                .filter(number -> number.getUnit() == null)
                .toList();
        if (numbers.size() != 1
                || !(place instanceof NumberLiteral || diagnostic.hint().startsWith("give both"))) {
            return Stream.empty();
        }
        NumberLiteral number = numbers.getFirst();
        Span end = Span.at(NameOccurrence.spanOf(number, ModelPackage.Literals.NUMBER_LITERAL__DIGITS)
                .orElseThrow()
                .end());
        return Stream.of(" s", " ms").map(unit -> change(number.getDigits() + unit, end, unit));
    }

    /** Each formula that the hint of a {@link FormulaMistake} proposes. */
    private Stream<QuickFix> formulas(LoadedSpecs loaded) {
        if (!FormulaMistake.CODES.contains(diagnostic.code())) {
            return Stream.empty();
        }
        return formulaAround(loaded.partAt(span.offset())).stream()
                .flatMap(formula -> FormulaFeature.mistakesIn(formula).stream())
                .filter(mistake -> NodeModelUtils.getNode(mistake.place()).getEndOffset() > span.offset())
                .limit(1)
                .flatMap(mistake -> mistake.corrections().stream())
                .map(correction -> new QuickFix(
                        "Change to '" + correction.result() + "'",
                        correction.insertions().stream()
                                .map(insertion -> new SourceEdit(Span.at(insertion.offset()), insertion.text()))
                                .toList()));
    }

    private static Optional<Expression> formulaAround(EObject part) {
        return switch (part) {
            case Expect expect -> Optional.of(expect.getCondition());
            case NamedRequirement requirement -> Optional.of(requirement.getCondition());
            default -> Optional.ofNullable(part.eContainer()).flatMap(QuickFixFinder::formulaAround);
        };
    }

    private Optional<QuickFix> fromHint() {
        Matcher edit = EDIT.matcher(diagnostic.hint());
        if (edit.find()) {
            // A span ends with its line, so it may be only the start of what the hint is about.
            return Optional.of(edit(edit.group(1), edit.group(2))).filter(this::addsNoMistake);
        }
        Matcher offer = OFFER.matcher(diagnostic.hint());
        if (offer.matches()) {
            return spelling(offer.group(1));
        }
        return diagnostic.code().equals(SyntaxErrors.CODE) ? notation().or(this::keyword) : Optional.empty();
    }

    private Optional<QuickFix> notation() {
        return NotationFixes.at(span.offset(), text, lines)
                .filter(fix -> fitsUpTo(fix.edits().getFirst().span().end(), fix));
    }

    private QuickFix edit(@Nullable String action, String code) {
        String before = text.substring(lines.start(lines.lineAt(span.offset())), span.offset());
        String gap = before.isBlank() ? lines.lineEnd() + before : " ";
        return switch (action) {
            case null -> new QuickFix("Remove this statement", span, "");
            case "replace this with" -> change(code, span, code);
            case "add after this" -> new QuickFix("Add '" + code + "'", Span.at(span.end()), " " + code);
            default -> new QuickFix("Add '" + code + "'", Span.at(span.offset()), code + gap);
        };
    }

    private Optional<QuickFix> spelling(String meant) {
        String written = span.in(text);
        if (written.length() > 1 && written.startsWith("\"") && written.endsWith("\"")) {
            // The offer for a missing file is a name in the same folder.
            int folder = diagnostic.code().equals("missing-file")
                    ? written.replace('\\', '/').lastIndexOf('/')
                    : 0;
            return Optional.of(
                    change(meant, Span.between(span.offset() + Math.max(0, folder) + 1, span.end() - 1), meant));
        }
        String name = meant.replace("`", "");
        Matcher variable = UNKNOWN_VARIABLE.matcher(diagnostic.message());
        if (variable.find()) {
            // Before the variable may stand the path of a nested component.
            String whole = written.replace("`", "");
            String component =
                    whole.endsWith(variable.group(1)) ? whole.substring(0, whole.lastIndexOf(variable.group(1))) : "";
            return Optional.of(change(meant, span, SpecPrinter.afterDot(component + name)));
        }
        boolean oneWord = Lexeme.split(written).size() == 1;
        return oneWord ? Optional.of(change(meant, span, SpecPrinter.name(name))) : Optional.empty();
    }

    /** A misspelt keyword is refused where it stands, or passes for a name so that one of the next words is. */
    private Optional<QuickFix> keyword() {
        List<Lexeme> lexemes = Lexeme.split(text.substring(0, span.end()));
        return lexemes.stream()
                .skip(Math.max(0, lexemes.size() - 2))
                .filter(suspect -> suspect.isWord() && !suspect.isKeyword())
                .flatMap(suspect -> keywordFor(suspect).stream())
                .findFirst();
    }

    private Optional<QuickFix> keywordFor(Lexeme suspect) {
        // A word that the parser took is replaced only if that fixes the whole line.
        int cured = suspect.offset() < span.offset() ? lines.end(lines.lineAt(span.offset())) : span.end();
        List<String> fitting = LexemeRoles.upToCursor(text.substring(0, suspect.offset())).expected().stream()
                .flatMap(slot -> slot.keyword().stream())
                .toList();
        return Hints.nearest(suspect.text(), fitting)
                .map(keyword -> change(keyword, Span.of(suspect), keyword))
                .filter(fix -> fitsUpTo(cured, fix));
    }

    private boolean fitsUpTo(int end, QuickFix fix) {
        // Other lines may have mistakes of their own.
        int from = lines.start(lines.lineAt(fix.edits().getFirst().span().offset()));
        return LexemeRoles.upToCursor(SourceEdit.apply(text.substring(0, end), fix.edits()))
                .isCleanFrom(from);
    }

    private boolean addsNoMistake(QuickFix fix) {
        return LexemeRoles.of(SourceEdit.apply(text, fix.edits())).mistakeCount()
                <= LexemeRoles.of(text).mistakeCount();
    }

    private static QuickFix change(String meant, Span replaced, String replacement) {
        return new QuickFix("Change to '" + meant + "'", replaced, replacement);
    }
}
