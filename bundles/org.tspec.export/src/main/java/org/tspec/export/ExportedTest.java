package org.tspec.export;

import java.util.List;
import org.tspec.core.result.CaseResult;
import org.tspec.core.trace.Trace;
import org.tspec.cosim.SystemModel;
import org.tspec.export.tester.Tester;

/**
 * One test of a campaign, and how it went in TSpec.
 *
 * @param origin the declaration that it comes from, such as {@code search Subtle}
 * @param job the job of the exported specs that runs it
 * @param reference the inputs and outputs of the run that gave {@code result}
 * @param notes what the recipient should know about it, in sentences
 */
public record ExportedTest(
        String origin,
        String job,
        SystemModel system,
        Tester tester,
        Trace reference,
        CaseResult result,
        List<String> notes) {
    public ExportedTest {
        notes = List.copyOf(notes);
    }
}
