package org.tspec.semantics.command;

import java.nio.file.Path;
import java.util.Map;
import org.tspec.core.simulation.SystemDefinition;
import org.tspec.expression.Expr;

/**
 * A baseline to record, and the simulation of the test that compares with it.
 *
 * @param drives inputs as functions of time; an input that it lacks stays at rest
 * @param columns the signals that the test compares with the table, by their columns
 */
public record BaselinePlan(
        Path file,
        String test,
        SystemDefinition system,
        long durationNanos,
        Map<String, Expr> drives,
        Map<String, Expr> columns) {}
