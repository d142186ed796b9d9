package org.tspec.runner.api;

import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.text.Printable;

/** A spec, a file that it names, or a setting is wrong. The message has each diagnostic with its place and its hint. */
public final class InvalidSpecException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient List<Diagnostic> diagnostics;

    InvalidSpecException(List<Diagnostic> diagnostics) {
        super(diagnostics.stream()
                .flatMap(diagnostic -> diagnostic.lines().stream())
                .map(Printable::of)
                .collect(Collectors.joining("\n")));
        this.diagnostics = List.copyOf(diagnostics);
    }

    /** The errors and the warnings. A copy that was serialized has only the message, and none of these. */
    public List<Diagnostic> diagnostics() {
        return Objects.requireNonNullElse(diagnostics, List.of());
    }
}
