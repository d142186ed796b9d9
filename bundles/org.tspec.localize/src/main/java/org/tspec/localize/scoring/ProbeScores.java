package org.tspec.localize.scoring;

/**
 * The scores of a network's layer that do not come from its mutants. Like the repair score, the first two are shares of
 * the failing tests.
 *
 * @param retune what many small changes of the layer fix together
 * @param blur what the layer loses of the difference between the labels
 * @param rule the weight of the gravest design rule that the layer breaks
 */
public record ProbeScores(double retune, double blur, double rule) {}
