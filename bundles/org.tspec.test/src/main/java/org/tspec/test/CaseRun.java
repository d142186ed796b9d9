package org.tspec.test;

import org.jspecify.annotations.Nullable;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.trace.Trace;

/**
 * A case after its simulations.
 *
 * @param trace of its own system; only the inputs if that was aborted
 * @param withPeers that trace with the signals of the other systems, and with those of its sequence
 * @param failure why one of the simulations was not completed
 */
public record CaseRun(TestCase testCase, Trace trace, Trace withPeers, Outcome.@Nullable Aborted failure) {}
