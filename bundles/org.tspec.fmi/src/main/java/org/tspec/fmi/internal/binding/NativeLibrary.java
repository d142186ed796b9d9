package org.tspec.fmi.internal.binding;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.Hints;
import org.tspec.fmi.UnpackedFmu;
import org.tspec.fmi.internal.Platform;

/** The library of one instance, with its native memory. It logs calls, and turns what they answer into failures. */
final class NativeLibrary implements AutoCloseable {
    static final int WARNING = 1;
    static final int DISCARD = 2;
    static final int FATAL = 4;

    private static final List<String> STATUSES = List.of("OK", "Warning", "Discard", "Error", "Fatal", "Pending");
    private static final Pattern MISSING = Pattern.compile("([^/:]+): cannot open shared object file.*");

    final TextPool texts;

    private final Arena arena = Arena.ofConfined();
    private final String name;
    private final String modelIdentifier;
    private final String prefix;
    private final SymbolLookup symbols;
    private final @Nullable CallLog log;
    private final Map<String, Function> functions = new HashMap<>();

    /** After a fatal status the standard allows no further call. */
    private boolean corrupt;

    /** A function that the library exports. */
    record Function(String name, MemorySegment address) {}

    /** {@code name} is the instance's name in the spec. */
    NativeLibrary(String name, UnpackedFmu fmu, TextPool texts) throws FmuFailure {
        this.name = name;
        this.texts = texts;
        modelIdentifier = fmu.modelIdentifier();
        prefix = fmu.version() == 1 ? "fmi" : "fmi" + fmu.version();
        FmuLog.forgetMessages();
        try {
            Path file = Path.of(fmu.library());
            symbols = Platform.current().isWindows() ? loadOnWindows(file) : load(file, new HashSet<>());
            log = fmu.callLog().isEmpty() ? null : new CallLog(Path.of(fmu.callLog()));
        } catch (FmuFailure failure) {
            arena.close();
            throw failure;
        } catch (IOException failure) {
            arena.close();
            throw new FmuFailure("cannot write '" + fmu.callLog() + "': " + Hints.cause(failure));
        }
    }

    /** The loader does not look beside a library for what that needs, though FMUs put it there. So that is loaded first. */
    private SymbolLookup load(Path file, Set<Path> tried) throws FmuFailure {
        while (true) {
            try {
                return SymbolLookup.libraryLookup(file, arena);
            } catch (IllegalArgumentException _) {
                String reason = NativeSupport.whyNotLoadable(file);
                Matcher missing = MISSING.matcher(reason);
                Path needed = missing.matches() ? file.resolveSibling(missing.group(1)) : file;
                if (needed.equals(file) || !Files.isRegularFile(needed) || !tried.add(needed)) {
                    throw notLoadable(reason);
                }
                load(needed, tried);
            }
        }
    }

    private SymbolLookup loadOnWindows(Path file) throws FmuFailure {
        try {
            return WindowsLoader.load(file, arena);
        } catch (IOException failure) {
            throw notLoadable(String.valueOf(failure.getMessage()));
        }
    }

    private FmuFailure notLoadable(String reason) {
        return new FmuFailure("the library of " + name + " does not load (" + reason
                + "); install what it lacks, or export the FMU for this machine");
    }

    String name() {
        return name;
    }

    /** Memory that lasts until the library is closed. */
    Arena arena() {
        return arena;
    }

    /** The address of a C string in that memory. */
    long text(String text) {
        return arena.allocateFrom(text).address();
    }

    /** Whether it exports a function; see {@link #function}. */
    boolean has(String suffix) {
        return functions.containsKey(suffix) || find(prefix + suffix).isPresent();
    }

    /** FMI 1 puts the model's name first, and so do libraries that were compiled as if for static linking. */
    private Optional<MemorySegment> find(String symbol) {
        return symbols.find(symbol).or(() -> symbols.find(modelIdentifier + "_" + symbol));
    }

    /** {@code suffix} is a function's name without the version's prefix, such as "DoStep". */
    Function function(String suffix) throws FmuFailure {
        Function function = functions.get(suffix);
        if (function == null) {
            String symbol = prefix + suffix;
            MemorySegment found = find(symbol)
                    .orElseThrow(() ->
                            new FmuFailure("the library of " + name + " lacks " + symbol + "; export the FMU again"));
            function = new Function(symbol, MemorySegment.ofAddress(found.address()));
            functions.put(suffix, function);
        }
        return function;
    }

    /** The address to call. While {@link #logs()}, the call must be followed by {@link #finish} or {@link #logResult}. */
    MemorySegment begin(Function function) {
        if (log != null) {
            log.write(function.name());
        }
        return function.address();
    }

    boolean logs() {
        return log != null;
    }

    /** Logs the end of a call, and checks its status. */
    void finish(Function function, int status, String arguments) throws FmuFailure {
        if (log != null) {
            logResult(arguments, status);
        }
        check(function, status);
    }

    void logResult(String arguments, int status) {
        logResult(arguments, " -> " + (status >= 0 && status < STATUSES.size() ? STATUSES.get(status) : status));
    }

    /** For a function that returns no status. */
    void logResult(String arguments, String result) {
        if (log != null) {
            log.write("(" + arguments + ")" + result + "\n");
        }
    }

    /** Returns the component that an instantiating function made, if it made one. */
    long instantiated(long component, UnpackedFmu fmu) throws FmuFailure {
        if (logs()) {
            logResult(
                    "instanceName=\"" + name + "\", token=\"" + fmu.guid() + "\", resources=\"" + fmu.resources()
                            + "\"",
                    component == 0 ? " -> NULL" : " -> instance");
        }
        if (component == 0) {
            throw failure("could not be instantiated");
        }
        return component;
    }

    void check(Function function, int status) throws FmuFailure {
        if (status < 0 || status > WARNING) {
            corrupt |= status == FATAL;
            String answer =
                    status > 0 && status < STATUSES.size() ? prefix + STATUSES.get(status) : "the status " + status;
            throw failure("answered " + function.name() + " with " + answer);
        }
    }

    private FmuFailure failure(String predicate) {
        return new FmuFailure(name + " " + predicate
                + (FmuLog.noteFailure()
                        ? "; its log speaks of a licence: make one available here, or export the FMU so that it needs none"
                        : ""));
    }

    boolean isCorrupt() {
        return corrupt;
    }

    @Override
    public void close() {
        arena.close();
        if (log != null) {
            log.close();
        }
    }
}
