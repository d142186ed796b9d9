package org.tspec.semantics.command;

import java.nio.file.Path;
import java.util.Map;
import org.tspec.expression.Expr;
import org.tspec.test.CasePlan;

/**
 * A baseline to record, and the simulation of the test that compares with it.
 *
 * @param columns the signals that the test compares with the table, by their columns
 */
public record BaselinePlan(Path file, String test, CasePlan.Setup setup, Map<String, Expr> columns) {}
