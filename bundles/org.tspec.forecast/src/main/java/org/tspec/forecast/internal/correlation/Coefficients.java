package org.tspec.forecast.internal.correlation;

import java.util.List;
import org.tspec.forecast.internal.program.Capability;
import org.tspec.forecast.internal.program.ProgramReply;
import org.tspec.forecast.internal.program.ProgramRequest;
import org.tspec.io.table.NumericColumns;

/** A program's answer to {@code correlate}. */
record Coefficients(ProgramReply reply) {
    static ProgramRequest call(NumericColumns table, String target) {
        return new ProgramRequest(Capability.CORRELATE, table, List.of("--target", target), null, 0);
    }

    /** NaN if the program gave none. */
    double of(String column) {
        return reply.table().has(column) ? reply.table().column(column)[0] : Double.NaN;
    }

    /** In the program's order. */
    List<String> names() {
        return reply.table().names();
    }
}
