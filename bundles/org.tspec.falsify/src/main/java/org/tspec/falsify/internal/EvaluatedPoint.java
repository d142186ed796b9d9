package org.tspec.falsify.internal;

import org.tspec.core.simulation.Outcome;
import org.tspec.core.simulation.Stimulus;
import org.tspec.falsify.FalsifyDetails.Origin;

/** One simulation, numbered from 1. */
record EvaluatedPoint(int number, Origin origin, Stimulus stimulus, Outcome outcome) {}
