package org.tspec.fmi.internal.binding;

import java.lang.foreign.MemorySegment;
import java.util.List;
import org.tspec.fmi.InterfaceType;
import org.tspec.fmi.UnpackedFmu;

/** Loads an FMU's library, and instantiates it for its version of FMI and its interface. */
public final class FmuLoader {
    private FmuLoader() {}

    /** Links what every simulation needs, for a worker that has nothing else to do yet. */
    public static void prepare() {
        MemorySegment harmless = NativeSupport.libc("labs");
        int _ = FmiSignatures.words(harmless, 0, 0, 0, 0, 0);
        long _ = FmiSignatures.moreWords(harmless, 0);
        int _ = FmiSignatures.setUp(harmless, 0, 0, 0, 0);
        int _ = FmiSignatures.doStep(harmless, 0, 0, 0, 0);
        long _ = FmiCallbacks.fmi2Struct();
        CLibrary.flushOutput();
    }

    /** {@code name} is the instance's name in the spec. */
    public static FmiInstance open(String name, UnpackedFmu fmu) throws FmuFailure {
        return open(name, fmu, new TextPool(List.of()));
    }

    /** Likewise for an instance whose strings and binaries are signals. */
    public static FmiInstance open(String name, UnpackedFmu fmu, TextPool texts) throws FmuFailure {
        var library = new NativeLibrary(name, fmu, texts);
        boolean steps = fmu.interfaceType() == InterfaceType.CO_SIMULATION;
        try {
            if (fmu.version() == 1) {
                return steps ? Fmi1Instance.open(library, fmu) : new EventDrivenInstance(new Fmi1Model(library, fmu));
            }
            if (fmu.version() == 2) {
                var instance = new Fmi2Instance(library, fmu);
                return steps ? instance : new EventDrivenInstance(instance);
            }
            var instance = new Fmi3Instance(library, fmu);
            instance.configure();
            return instance.usesEventMode ? new EventDrivenInstance(instance) : instance;
        } catch (FmuFailure failure) {
            library.close();
            throw failure;
        }
    }
}
