package org.tspec.export.internal;

import java.util.List;
import org.tspec.core.result.CaseResult;
import org.tspec.core.trace.Trace;
import org.tspec.cosim.SystemModel;
import org.tspec.export.ExportedJob;
import org.tspec.export.tester.Tester;

/**
 * One test of a campaign, and how it went in TSpec.
 *
 * @param job the one that runs it
 * @param reference the inputs and outputs of the run that gave {@code result}
 * @param notes what the recipient should know beyond those of the job
 */
public record ExportedTest(
        ExportedJob job, SystemModel system, Tester tester, Trace reference, CaseResult result, List<String> notes) {
    public ExportedTest {
        notes = List.copyOf(notes);
    }
}
