package org.tspec.search.falsify.internal;

import org.tspec.core.result.FalsifyDetails.Origin;
import org.tspec.core.simulation.Outcome;
import org.tspec.core.simulation.Stimulus;

/** One simulation, numbered from 1. */
record Trial(int number, Origin origin, Stimulus stimulus, Outcome outcome) {}
