package org.tspec.export.tester.internal;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.LongSupplier;
import org.tspec.core.trace.Grid;
import org.tspec.cosim.Coupling;
import org.tspec.cosim.InjectedFault;
import org.tspec.fmi.coupling.Endpoint;

/** Writes the faults on one input, as {@code injector.c} reads them. */
public final class FaultEncoder {
    /** Tells the runtime which behaviour follows. */
    private static final int INJECTOR = 1;

    private FaultEncoder() {}

    /** A delay is given in time steps, and noise as a Gaussian number for each sample of its window. */
    public static byte[] of(Coupling coupling, Endpoint target, Grid grid) {
        LongSupplier seeds = coupling.noiseSeeds(target);
        var data = new RuntimeDataWriter().integer(INJECTOR);
        data.list(coupling.faultsOn(target), fault -> {
            int first = (int) Math.min(fault.window().firstRow(grid.step()), grid.rows());
            int last = (int) Math.min(fault.window().lastRow(grid.step()), grid.rows() - 1L);
            data.choice(fault.kind()).integer(first).integer(last);
            if (fault.kind() == InjectedFault.Kind.DELAY) {
                data.integer((int) Math.min(Math.rint(fault.amount() / grid.secondsAt(1)), grid.rows()));
            } else {
                data.number(fault.amount());
            }
            if (fault.kind() == InjectedFault.Kind.NOISE) {
                var random = new SplittableRandom(seeds.getAsLong());
                double[] noise = new double[Math.max(0, last - first + 1)];
                Arrays.setAll(noise, _ -> random.nextGaussian());
                data.column(noise);
            }
        });
        return data.bytes();
    }
}
