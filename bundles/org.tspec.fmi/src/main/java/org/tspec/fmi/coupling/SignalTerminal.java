package org.tspec.fmi.coupling;

/** A variable behind a signal of a system, and what happens to a value between the two, in the direction of the data. */
public record SignalTerminal(Endpoint endpoint, Transformation transformation) {}
