package org.tspec.search;

/** The measures of one program. */
public record EvaluatedProgram(int generation, double fitness, double falsification, double controlError) {}
