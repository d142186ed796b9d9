package org.tspec.forecast.internal.correlation;

import java.util.List;
import org.tspec.core.table.Frame;
import org.tspec.forecast.internal.program.Call;
import org.tspec.forecast.internal.program.Offer;
import org.tspec.forecast.internal.program.Reply;

/** A program's answer to {@code correlate}. */
record Coefficients(Reply reply) {
    static Call call(Frame table, String target) {
        return new Call(Offer.CORRELATE, table, List.of("--target", target), null, 0);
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
