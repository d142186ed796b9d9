package org.tspec.syntax;

import com.google.common.collect.Iterables;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.eclipse.emf.ecore.resource.Resource;
import org.eclipse.xtext.nodemodel.INode;
import org.eclipse.xtext.nodemodel.SyntaxErrorMessage;
import org.eclipse.xtext.parser.IParseResult;
import org.eclipse.xtext.parser.IParser;
import org.eclipse.xtext.resource.XtextResource;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.syntax.roles.LexemeRoles;
import org.tspec.syntax.roles.Passage;

/**
 * Reads on after a syntax error. The generated parser words the first error well, and then reports much that only
 * follows from it. So it is asked anew for each mistake, and the model is made of what is sound in the text.
 *
 * @param errors by position; none if the file follows the grammar
 * @param hasModel whether the model is whole but for what the errors touch
 */
public record SyntaxRecovery(List<Diagnostic> errors, boolean hasModel) {
    /** How many syntax errors of one file are shown. */
    private static final int MOST_ERRORS = 20;

    /** What became of a file that {@link SpecFiles} loaded. */
    public static SyntaxRecovery of(Resource file) {
        return ModelCache.get(file, SyntaxRecovery.class, () -> new SyntaxRecovery(List.of(), true));
    }

    /** Replaces the model of a file that was just parsed, if the text has syntax errors. */
    static void apply(XtextResource file, String text) throws IOException {
        if (!file.getParseResult().hasSyntaxErrors()) {
            return;
        }
        SourceText.setText(file, text);
        var errors = new ArrayList<Diagnostic>();
        firstError(file, file.getParseResult(), 0).ifPresent(errors::add);
        LexemeRoles reading = LexemeRoles.of(text);
        addLaterErrors(file, text, reading, errors);
        if (!reading.isClean()) {
            file.reparse(reading.repaired());
        }
        var recovery = new SyntaxRecovery(
                errors.stream().distinct().limit(MOST_ERRORS).toList(),
                !file.getParseResult().hasSyntaxErrors());
        ModelCache.get(file, SyntaxRecovery.class, () -> recovery);
    }

    private static void addLaterErrors(XtextResource file, String text, LexemeRoles reading, List<Diagnostic> errors) {
        IParser parser = file.getParser();
        String repaired = reading.repaired();
        List<Passage> passages = Passage.allOf(reading);
        int asked = 0;
        for (int index = 0; index < passages.size() && asked < MOST_ERRORS; index++) {
            Passage passage = passages.get(index);
            // What is missing at the end of one passage shows in the next.
            int end = index + 1 < passages.size() ? passages.get(index + 1).end() : text.length();
            for (int mistake : Iterables.limit(passage.mistakes(), passage.hasSoundBlocks() ? MOST_ERRORS : 1)) {
                var part = new StringBuilder();
                for (int at = passage.offset(); at < end; at++) {
                    boolean asWritten = at >= mistake || Character.isWhitespace(text.charAt(at));
                    part.append((asWritten ? text : repaired).charAt(at));
                }
                if (asked++ > 0) {
                    firstError(file, parser.parse(new StringReader(part.toString())), passage.offset())
                            .ifPresent(errors::add);
                }
            }
        }
    }

    /** {@code start} is where in the file the parsed text begins. */
    private static Optional<Diagnostic> firstError(Resource file, IParseResult parsed, int start) {
        INode node = Iterables.getFirst(parsed.getSyntaxErrors(), null);
        if (node == null) {
            return Optional.empty();
        }
        SyntaxErrorMessage error = node.getSyntaxErrorMessage();
        return Optional.of(new Diagnostic(
                Diagnostic.Severity.ERROR,
                SyntaxErrors.CODE,
                SourceText.position(file, start + node.getTotalOffset(), node.getTotalLength()),
                error.getMessage(),
                error.getIssueData() == null ? "" : error.getIssueData()[0]));
    }
}
