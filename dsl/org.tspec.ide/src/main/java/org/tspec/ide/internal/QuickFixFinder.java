package org.tspec.ide.internal;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.spec.SpecPrinter;
import org.tspec.ide.QuickFix;
import org.tspec.ide.SourceEdit;
import org.tspec.ide.Span;
import org.tspec.ide.internal.text.LexemeRoles;
import org.tspec.syntax.Lexeme;
import org.tspec.syntax.LineIndex;
import org.tspec.syntax.SyntaxErrors;

/** Quick fixes. Each check that offers a spelling or an edit in its hint gets a fix with no further work. */
final class QuickFixFinder {
    private static final Pattern OFFER = Pattern.compile("did you mean '(.+)'\\?");
    private static final Pattern UNKNOWN_VARIABLE = Pattern.compile("has no variable '(.+)'$");

    private static final Pattern EDIT =
            Pattern.compile("(?:(replace this with|add after this|add before this): (.+)|remove this statement)$");

    private QuickFixFinder() {}

    static List<QuickFix> of(Diagnostic diagnostic, Span span, String text) {
        Matcher edit = EDIT.matcher(diagnostic.hint());
        if (edit.find()) {
            QuickFix fix = edit(edit, span, text);
            // A span ends with its line, so it may be only the start of what the hint is about.
            return LexemeRoles.upToCursor(SourceEdit.apply(text, fix.edits())).isClean() ? List.of(fix) : List.of();
        }
        Matcher offer = OFFER.matcher(diagnostic.hint());
        if (!offer.matches()) {
            return diagnostic.code().equals(SyntaxErrors.CODE) ? keyword(span, text) : List.of();
        }
        String meant = offer.group(1);
        String written = text.substring(span.offset(), span.end());
        if (written.length() > 1 && written.startsWith("\"") && written.endsWith("\"")) {
            // The offer for a missing file is a name in the same folder.
            int folder = diagnostic.code().equals("missing-file")
                    ? Math.max(written.lastIndexOf('/'), written.lastIndexOf('\\'))
                    : 0;
            int start = Math.max(0, folder) + 1;
            return fix(meant, new Span(span.offset() + start, written.length() - start - 1), meant);
        }
        Matcher variable = UNKNOWN_VARIABLE.matcher(diagnostic.message());
        if (variable.find()) {
            // Before the variable may stand the path of a nested component.
            String whole = written.replace("`", "");
            String component = whole.endsWith(variable.group(1))
                    ? whole.substring(0, whole.length() - variable.group(1).length())
                    : "";
            return fix(meant, span, SpecPrinter.afterDot(component + meant.replace("`", "")));
        }
        boolean oneWord = Lexeme.split(written).size() == 1;
        return oneWord ? fix(meant, span, SpecPrinter.name(meant.replace("`", ""))) : List.of();
    }

    private static QuickFix edit(Matcher hint, Span span, String text) {
        String code = hint.group(2);
        var lines = new LineIndex(text);
        String before = text.substring(lines.start(lines.lineAt(span.offset())), span.offset());
        return switch (hint.group(1)) {
            case null -> new QuickFix("Remove this statement", List.of(new SourceEdit(span, "")));
            case "replace this with" -> new QuickFix("Change to '" + code + "'", List.of(new SourceEdit(span, code)));
            case "add after this" ->
                new QuickFix("Add '" + code + "'", List.of(new SourceEdit(new Span(span.end(), 0), " " + code)));
            default -> {
                String gap = before.isBlank() ? (text.contains("\r\n") ? "\r\n" : "\n") + before : " ";
                yield new QuickFix(
                        "Add '" + code + "'", List.of(new SourceEdit(new Span(span.offset(), 0), code + gap)));
            }
        };
    }

    /** A misspelt keyword is refused where it stands, or passes for a name so that one of the next words is. */
    private static List<QuickFix> keyword(Span span, String text) {
        List<Lexeme> lexemes = Lexeme.split(text.substring(0, span.end()));
        var lines = new LineIndex(text);
        int lineEnd = lines.end(lines.lineAt(span.offset()));
        for (Lexeme suspect : lexemes.subList(Math.max(0, lexemes.size() - 2), lexemes.size())) {
            // A word that the parser took is replaced only if that fixes the whole line.
            int cured = suspect.offset() < span.offset() ? lineEnd : span.end();
            if (suspect.isWord() && !suspect.isKeyword()) {
                List<String> fitting = LexemeRoles.upToCursor(text.substring(0, suspect.offset())).expected().stream()
                        .flatMap(slot -> slot.keyword().stream())
                        .toList();
                Optional<String> meant = Hints.nearest(suspect.text(), fitting)
                        .filter(keyword -> fitsUpTo(cured, new SourceEdit(Span.of(suspect), keyword), text));
                if (meant.isPresent()) {
                    return fix(meant.get(), Span.of(suspect), meant.get());
                }
            }
        }
        return List.of();
    }

    private static boolean fitsUpTo(int end, SourceEdit edit, String text) {
        return LexemeRoles.upToCursor(SourceEdit.apply(text.substring(0, end), List.of(edit)))
                .isClean();
    }

    private static List<QuickFix> fix(String meant, Span span, String replacement) {
        return List.of(new QuickFix("Change to '" + meant + "'", List.of(new SourceEdit(span, replacement))));
    }
}
