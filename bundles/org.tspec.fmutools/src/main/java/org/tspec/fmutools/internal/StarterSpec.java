package org.tspec.fmutools.internal;

import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.trace.Trace;
import org.tspec.cosim.WorkerPool;
import org.tspec.fmi.FmuArchive;
import org.tspec.fmutools.StarterResult;

/** A first spec for an FMU, in a new file beside it. */
public final class StarterSpec {
    private static final Pattern UNFIT_FOR_A_STRING = Pattern.compile("[\"\\\\\\p{Cc}]");

    private final FmuArchive fmu;

    public StarterSpec(FmuArchive fmu) throws InputException {
        this.fmu = fmu;
        if (UNFIT_FOR_A_STRING.matcher(String.valueOf(fmu.file().getFileName())).find()) {
            throw new InputException(
                    "bad-fmu",
                    "a spec cannot name the file '" + fmu.file() + "'",
                    "rename it, without double quotes, backslashes or line breaks");
        }
    }

    public OutputFile destination() throws InputException {
        return new OutputFile(
                fmu.file().resolveSibling(SingleFmuSystem.name(fmu.file()) + ".tspec"),
                false,
                "move that file away, or copy the FMU to another folder");
    }

    public StarterResult write(OutputFile destination, long timeoutNanos, WorkerPool workers, List<String> builtinNames)
            throws IOException {
        var prober = new FmuProber(fmu, timeoutNanos, workers);
        return switch (prober.atRest()) {
            case Outcome.Aborted aborted ->
                new StarterResult.Failed(SingleFmuSystem.failureMessage(aborted, timeoutNanos));
            case Outcome.Completed(Trace rest) -> {
                ProbeResults probes = prober.probe(rest);
                destination.write(out -> out.write(StarterSpecWriter.of(fmu, probes, builtinNames)));
                yield new StarterResult.Written(
                        destination.file(), !probes.trackings().isEmpty());
            }
        };
    }
}
