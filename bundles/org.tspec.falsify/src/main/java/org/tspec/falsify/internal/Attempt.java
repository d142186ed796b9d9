package org.tspec.falsify.internal;

import org.tspec.falsify.FalsifyDetails.Origin;

/** One simulation of the search, numbered from 1. */
record Attempt(int number, Origin origin, EvaluatedPoint evaluated) {}
