package org.tspec.dsl.ide;

import java.util.List;

/** A way to remove a finding. */
public record Fix(String label, List<Edit> edits) {}
