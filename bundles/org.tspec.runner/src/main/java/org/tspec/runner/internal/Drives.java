package org.tspec.runner.internal;

import java.util.HashMap;
import java.util.Map;
import org.tspec.core.expression.Expr;
import org.tspec.dsl.internal.semantics.Blocks;
import org.tspec.dsl.internal.semantics.Elaborator;
import org.tspec.dsl.internal.semantics.Place;
import org.tspec.dsl.internal.semantics.Replays;
import org.tspec.model.Drive;
import org.tspec.model.DriveFrom;
import org.tspec.model.SystemJob;

/** Translates {@code drive} statements. */
final class Drives {
    private Drives() {}

    /** The signal of each input that a job drives, by an expression or from a table. */
    static Map<String, Expr> of(SystemJob job) {
        var drives = new HashMap<String, Expr>();
        Blocks.all(job, DriveFrom.class).forEach(drive -> drives.putAll(Replays.signals(drive)));
        Blocks.all(job, Drive.class)
                .forEach(drive -> drives.put(
                        drive.getInput().getName(),
                        new Elaborator(Place.DRIVE, job)
                                .scalar(drive.getValue())
                                .expr()));
        return drives;
    }
}
