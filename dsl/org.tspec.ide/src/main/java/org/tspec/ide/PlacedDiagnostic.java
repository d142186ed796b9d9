package org.tspec.ide;

import java.util.List;
import org.tspec.core.diagnostic.Diagnostic;

/**
 * A diagnostic at its place in the text.
 *
 * @param line from 1
 */
public record PlacedDiagnostic(Span span, int line, Diagnostic diagnostic, List<QuickFix> fixes) {}
