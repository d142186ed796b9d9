package org.tspec.cosim.internal;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a worker and its FMUs printed. The worker empties the file before each simulation. */
record WorkerLog(Path file) {
    private static final int TAIL_BYTES = 8192;
    private static final int TAIL_LINES = 12;

    /** The JVM's account of a crash. It has addresses and process ids, which results must not. */
    private static final Pattern CRASH_BANNER =
            Pattern.compile("#\\R# A fatal error has been detected.*", Pattern.DOTALL);

    private static final Pattern SIGNAL = Pattern.compile("#\\s+(SIG[A-Z]+|EXCEPTION_[A-Z_]+) ");
    private static final int SIGNAL_EXIT_BASE = 128;
    private static final Map<Integer, String> SIGNALS =
            Map.of(4, "SIGILL", 6, "SIGABRT", 8, "SIGFPE", 9, "SIGKILL", 11, "SIGSEGV");

    /** The exit statuses with which Windows ends a process that the JVM could not report on. */
    private static final Map<Integer, String> WINDOWS_STATUSES = Map.of(
            0xC0000005, "EXCEPTION_ACCESS_VIOLATION",
            0xC00000FD, "EXCEPTION_STACK_OVERFLOW",
            0xC0000374, "STATUS_HEAP_CORRUPTION",
            0xC0000409, "STATUS_STACK_BUFFER_OVERRUN");

    /** The message, with the last lines of the log under it. */
    String appendedTo(String message) {
        List<String> lines = CRASH_BANNER
                .matcher(tail())
                .replaceFirst("")
                .lines()
                .filter(line -> !line.isBlank() && !line.startsWith("Picked up "))
                .map(line -> "\nlog: " + line)
                .toList();
        return message + String.join("", lines.subList(Math.max(0, lines.size() - TAIL_LINES), lines.size()));
    }

    /** Why a worker died, by its log and its exit status. */
    String exitCause(int exitStatus) {
        Matcher reported = SIGNAL.matcher(tail());
        String signal = reported.find()
                ? reported.group(1)
                : SIGNALS.getOrDefault(exitStatus - SIGNAL_EXIT_BASE, WINDOWS_STATUSES.get(exitStatus));
        return signal != null
                ? "the simulation crashed (" + signal + ")"
                : "the simulation's process exited with status " + exitStatus;
    }

    private String tail() {
        try (InputStream in = Files.newInputStream(file)) {
            in.skipNBytes(Math.max(0, Files.size(file) - TAIL_BYTES));
            return new String(in.readNBytes(TAIL_BYTES), StandardCharsets.UTF_8);
        } catch (IOException _) {
            return ""; // The failure that the log would explain is reported all the same.
        }
    }
}
