package org.tspec.fmutools;

import org.tspec.core.result.Verdict;

/**
 * How an FMU did on one of the reference runs that it brings along.
 *
 * @param verdict untested if the reference is missing, broken or not supported; error if the FMU failed to run it
 */
public record ReferenceRunResult(String name, Verdict verdict, String finding) {}
