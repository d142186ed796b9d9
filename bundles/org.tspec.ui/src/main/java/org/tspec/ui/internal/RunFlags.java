package org.tspec.ui.internal;

import java.util.ArrayList;
import java.util.List;
import org.eclipse.core.runtime.CoreException;

/**
 * The settings that a run and an export share, as the user typed them.
 *
 * @param workers empty for one per core
 * @param constants each as {@code NAME=VALUE}
 */
public record RunFlags(String seed, String workers, List<String> constants) {
    private static final int MOST_WORKERS = 1024;

    /** As flags of the {@code tspec} command. Throws if a setting is wrong. */
    public List<String> arguments() throws CoreException {
        return arguments("--set");
    }

    /** The same, for a command that takes the constants under another flag. */
    public List<String> arguments(String constantFlag) throws CoreException {
        var arguments = new ArrayList<>(List.of("--seed=" + number("The seed", seed)));
        if (!workers.isEmpty()) {
            long count = number("The number of workers", workers);
            if (count < 1 || count > MOST_WORKERS) {
                throw TSpecPlugin.failure("The number of workers must be from 1 to " + MOST_WORKERS + ", or empty.");
            }
            arguments.add("--jobs=" + count);
        }
        for (String constant : constants) {
            if (constant.indexOf('=') < 1) {
                throw TSpecPlugin.failure("Write the constant '" + constant + "' as NAME = VALUE.");
            }
            arguments.add(constantFlag + "=" + constant.strip().replaceFirst("\\s*=\\s*", "="));
        }
        return arguments;
    }

    private static long number(String what, String text) throws CoreException {
        try {
            return Long.parseLong(text);
        } catch (NumberFormatException _) {
            throw TSpecPlugin.failure(what + " must be a whole number.");
        }
    }
}
