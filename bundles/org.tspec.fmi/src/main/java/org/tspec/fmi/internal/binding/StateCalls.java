package org.tspec.fmi.internal.binding;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.MemorySegment;

/** Moves the state of an instance to and from bytes, which outlive its library. */
final class StateCalls {
    private static final long MOST_BYTES = 256L << 20;

    private final NativeComponent instance;
    private final NativeLibrary library;

    /** FMI 2 and 3 spell the word differently. */
    private final String state;

    /** Where the FMU puts its pointer to a state. */
    private final MemorySegment handle;

    StateCalls(NativeComponent instance) {
        this.instance = instance;
        library = instance.library;
        state = instance.fmu.version() == 2 ? "FMUstate" : "FMUState";
        handle = library.arena().allocate(JAVA_LONG);
    }

    byte[] save() throws FmuFailure {
        MemorySegment size = library.arena().allocate(JAVA_LONG);
        call("Get" + state, handle.address(), 0, 0);
        call("Serialized" + state + "Size", handle.get(JAVA_LONG, 0), size.address(), 0);
        if (Long.compareUnsigned(size.get(JAVA_LONG, 0), MOST_BYTES) > 0) {
            throw new FmuFailure("the state of " + library.name() + " is too large to keep");
        }
        MemorySegment bytes = library.arena().allocate(size.get(JAVA_LONG, 0), Long.BYTES);
        call("Serialize" + state, handle.get(JAVA_LONG, 0), bytes.address(), bytes.byteSize());
        call("Free" + state, handle.address(), 0, 0);
        return bytes.toArray(JAVA_BYTE);
    }

    void restore(byte[] saved) throws FmuFailure {
        MemorySegment bytes = library.arena().allocate(saved.length, Long.BYTES).copyFrom(MemorySegment.ofArray(saved));
        call(
                (instance.fmu.version() == 2 ? "DeSerialize" : "Deserialize") + state,
                bytes.address(),
                saved.length,
                handle.address());
        call("Set" + state, handle.get(JAVA_LONG, 0), 0, 0);
        call("Free" + state, handle.address(), 0, 0);
    }

    private void call(String suffix, long subject, long target, long extra) throws FmuFailure {
        NativeLibrary.Function function = library.function(suffix);
        int status = FmiSignatures.words(library.begin(function), instance.component, subject, target, extra, 0);
        library.logResult("", status);
        library.check(function, status);
    }
}
