package org.tspec.semantics.job;

import java.util.HashMap;
import java.util.Map;
import org.tspec.expression.Expr;
import org.tspec.model.Drive;
import org.tspec.model.DriveFrom;
import org.tspec.model.SystemJob;
import org.tspec.semantics.common.Blocks;
import org.tspec.semantics.common.ExpressionContext;
import org.tspec.semantics.expression.Elaborator;
import org.tspec.semantics.table.TableDrives;

/** Translates {@code drive} statements. */
public final class Drives {
    private Drives() {}

    /** The signal of each input that a job drives, by an expression or from a table. */
    public static Map<String, Expr> of(SystemJob job) {
        var drives = new HashMap<String, Expr>();
        Blocks.all(job, DriveFrom.class).forEach(drive -> drives.putAll(TableDrives.signals(drive)));
        Blocks.all(job, Drive.class)
                .forEach(drive -> drives.put(
                        drive.getInput().getName(),
                        new Elaborator(ExpressionContext.DRIVE, job)
                                .scalar(drive.getValue())
                                .expr()));
        return drives;
    }
}
