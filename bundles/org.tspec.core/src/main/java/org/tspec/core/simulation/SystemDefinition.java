package org.tspec.core.simulation;

import java.util.Map;

/** A system in a plan. What it consists of is known only to the {@code SimulatorFactory} that simulates it. */
public interface SystemDefinition {
    Ports ports();

    /** The numbers that its variables are given before the start, by {@code instance.variable}. */
    Map<String, Double> startValues();

    /** Whether another variant of the system differs only in its {@link #startValues}, which a stimulus can set. */
    boolean hasSameStructure(SystemDefinition variant);
}
