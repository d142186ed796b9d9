package org.tspec.fmi.internal.binding;

import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.tspec.fmi.UnpackedFmu;
import org.tspec.fmi.internal.binding.NativeLibrary.Function;

/** An instance as its C functions know it. */
abstract class NativeComponent {
    final NativeLibrary library;
    final UnpackedFmu fmu;

    /** The pointer that each function takes first. */
    final long component;

    /** Whether the model has ended the run. It then takes no more inputs. */
    boolean ended;

    /** The time event that it announced at its latest event, in s; infinite if none. */
    double nextEventTime = Double.POSITIVE_INFINITY;

    /**
     * By value reference, what each array was last set to. FMI 3 sets an array only as a whole, and its other elements
     * cannot be asked for during a run: no get may follow a set within a step.
     */
    final Map<Integer, ArrayValues> arrays = new HashMap<>();

    /** Likewise for strings and binaries. */
    final Map<Integer, String[]> textArrays = new HashMap<>();

    /** Holds where the elements of an array lie; null until it is first set. */
    static final class ArrayValues {
        @Nullable
        MemorySegment latest;
    }

    /** {@code component} is what the instantiating function has just returned. */
    NativeComponent(NativeLibrary library, UnpackedFmu fmu, long component) throws FmuFailure {
        this.library = library;
        this.fmu = fmu;
        this.component = library.instantiated(component, fmu);
    }

    /** Comes before each reading of variables. */
    void prepareRead() throws FmuFailure {}

    final void setTime(double time) throws FmuFailure {
        Function setTime = library.function("SetTime");
        int status = FmiSignatures.doStep(library.begin(setTime), component, time, 0, 0);
        library.finish(setTime, status, library.logs() ? "time=" + time : "");
    }

    /** Calls a function with all its arguments. */
    final void callWith(String suffix, String logged, long... words) throws FmuFailure {
        Function function = library.function(suffix);
        library.finish(function, (int) FmiSignatures.moreWords(library.begin(function), words), logged);
    }

    /** Likewise for a function that the run can do without. Returns false if the FMU refuses it. */
    final boolean attempt(String suffix, long... words) throws FmuFailure {
        Function function = library.function(suffix);
        int status = (int) FmiSignatures.moreWords(library.begin(function), words);
        library.logResult("", status);
        if (status == NativeLibrary.FATAL) {
            library.check(function, status);
        }
        return status >= 0 && status <= NativeLibrary.WARNING;
    }

    /** Calls a function that takes only the component. */
    final void call(String suffix) throws FmuFailure {
        call(suffix, 0, 0, 0);
    }

    /** Calls a function that takes up to three pointers and sizes after the component. */
    final void call(String suffix, long first, long second, long third) throws FmuFailure {
        Function function = library.function(suffix);
        library.finish(function, FmiSignatures.words(library.begin(function), component, first, second, third, 0), "");
    }
}
