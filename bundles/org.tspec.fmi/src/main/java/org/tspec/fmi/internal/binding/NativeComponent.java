package org.tspec.fmi.internal.binding;

import org.tspec.fmi.UnpackedFmu;

/** An FMI 2.0 or 3.0 instance as its C functions know it. */
abstract class NativeComponent {
    final NativeLibrary library;
    final UnpackedFmu fmu;

    /** The pointer that each function takes first. */
    final long component;

    /** Whether a co-simulation model has ended the run. It then takes no more inputs. */
    boolean ended;

    private final NativeLibrary.Function freeInstance;

    /** {@code arguments} are those of the function that {@code instantiate} names. */
    NativeComponent(NativeLibrary library, UnpackedFmu fmu, String instantiate, Object... arguments) throws FmuFailure {
        this.library = library;
        this.fmu = fmu;
        freeInstance = library.function("FreeInstance");
        component = library.instantiated(
                FmiSignatures.instantiate(library.begin(library.function(instantiate)), arguments), fmu);
    }

    /** Calls a function that takes only the component. */
    final void changeMode(NativeLibrary.Function function) throws FmuFailure {
        int status = FmiSignatures.words(library.begin(function), component, 0, 0, 0, 0);
        if (library.logs()) {
            library.logResult("", status);
        }
        library.check(function, status);
    }

    public final void close() {
        if (!library.isCorrupt()) {
            FmiSignatures.words(library.begin(freeInstance), component, 0, 0, 0, 0);
            library.logResult("", "");
        }
        library.close();
    }
}
