package org.tspec.core.result;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.SourcePosition;
import org.tspec.core.simulation.Ports;

/**
 * A job and what it found.
 *
 * @param kind the keyword that declared it
 * @param ports the signals of its system, if it has one
 * @param elapsed wall time, which only junit.xml and the terminal show: the other files repeat exactly
 */
public record JobResult(
        String name,
        String kind,
        SourcePosition position,
        @Nullable Ports ports,
        Findings findings,
        Duration elapsed) {}
