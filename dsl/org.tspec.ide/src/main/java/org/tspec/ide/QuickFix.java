package org.tspec.ide;

import java.util.List;

/** A way to remove a finding. */
public record QuickFix(String label, List<SourceEdit> edits) {}
