package org.tspec.falsify.internal;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import org.tspec.core.job.JobContext;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.Trace;
import org.tspec.test.CaseRun;
import org.tspec.test.TestCase;

/**
 * Keeps the runs of a search for a resumed attempt, where simulating them again would take longer than that. The clock
 * decides only what is kept, never a result.
 */
final class RunJournal {
    private static final String KEY = "run 1 ";
    /** Noting a value takes about a twentieth of this. */
    private static final long SLOW_NANOS_PER_VALUE = 2000;
    /** A resumed attempt reads the whole journal into memory: 500 MB. */
    private static final long MOST_VALUES = 47_000_000;
    /** The cause of a failure or nothing, its message, and how many columns are the run's own. Names and columns follow. */
    private static final int HEADER_FIELDS = 3;

    private final JobContext context;
    private long kept;

    RunJournal(JobContext context) {
        this.context = context;
    }

    boolean has(UUID point) {
        return context.journal().recall(KEY + point).isPresent();
    }

    Optional<CaseRun> recall(UUID point, TestCase testCase) {
        return context.journal().recall(KEY + point).map(fields -> {
            Grid grid = Grid.covering(
                    testCase.setup().durationNanos(),
                    testCase.setup().simulator().ports().step());
            var columns = new LinkedHashMap<String, double[]>();
            for (int field = HEADER_FIELDS; field < fields.size(); field += 2) {
                double[] values = new double[grid.rows()];
                ByteBuffer.wrap(Base64.getDecoder().decode(fields.get(field + 1)))
                        .asDoubleBuffer()
                        .get(values);
                columns.put(fields.get(field), values);
            }
            var all = new Trace(grid, columns);
            kept += values(all);
            Trace own = Trace.of(grid, all.names().subList(0, Integer.parseInt(fields.get(2))), all::column);
            return new CaseRun(
                    testCase,
                    own,
                    all,
                    fields.getFirst().isEmpty()
                            ? null
                            : new Outcome.Aborted(fields.get(1), Outcome.Cause.valueOf(fields.getFirst())));
        });
    }

    /** Simulates points, and returns the run of each. */
    Map<UUID, CaseRun> noting(List<UUID> points, Supplier<List<CaseRun>> simulation) {
        long start = context.nanoClock().getAsLong();
        List<CaseRun> runs = simulation.get();
        long nanos = context.nanoClock().getAsLong() - start;
        var byPoint = new HashMap<UUID, CaseRun>();
        for (CaseRun run : runs) {
            UUID point = points.get(byPoint.size());
            byPoint.put(point, run);
            long values = values(run.withPeers());
            if (nanos >= SLOW_NANOS_PER_VALUE * values && kept + values <= MOST_VALUES) {
                kept += values;
                context.journal().note(KEY + point, fields(run));
            }
        }
        return byPoint;
    }

    private static long values(Trace trace) {
        return (long) trace.grid().rows() * trace.names().size();
    }

    private static List<String> fields(CaseRun run) {
        Outcome.Aborted failure = run.failure();
        var fields = new ArrayList<>(
                failure == null ? List.of("", "") : List.of(failure.cause().name(), failure.message()));
        fields.add(String.valueOf(run.trace().names().size()));
        for (String name : run.withPeers().names()) {
            ByteBuffer bytes =
                    ByteBuffer.allocate(Double.BYTES * run.trace().grid().rows());
            bytes.asDoubleBuffer().put(run.withPeers().column(name));
            fields.addAll(List.of(name, Base64.getEncoder().encodeToString(bytes.array())));
        }
        return fields;
    }
}
