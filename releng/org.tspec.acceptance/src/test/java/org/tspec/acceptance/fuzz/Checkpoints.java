package org.tspec.acceptance.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.zip.CRC32C;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.result.CaseResult;
import org.tspec.core.result.CaseResults;
import org.tspec.core.result.Findings;
import org.tspec.core.result.Verdict;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.Trace;
import org.tspec.execution.internal.Checkpoint;
import org.tspec.execution.internal.JobRecord;

/** Resumes from a checkpoint in which one file is damaged. The suffix of a sample is the name of that file. */
final class Checkpoints {
    private static final String FOLDER = ".tspec-checkpoint";
    private static final String JOURNAL = "0.journal";

    /** A journal without checksums, which gets right ones after the damage. Another version may write such a one. */
    private static final String UNSEALED = "unsealed";

    private static final Map<String, String> FINGERPRINT = Map.of("the seed", "1");
    private static final List<String> NOTE = List.of("1.5", "inf");
    private static final Trace TRACE =
            new Trace(new Grid(StepSize.ofNanos(1000), 3), Map.of("y", new double[] {1, 2, 3}));
    private static final Findings FINDINGS = new Findings(
            Verdict.FAILED,
            null,
            1,
            new CaseResults(List.of(new CaseResult("a", Verdict.FAILED, "why", "a.csv", List.of())), null));

    private final Map<String, String> files = new TreeMap<>();

    private Checkpoints() {}

    static Target target(Path scratch) throws IOException, InputException {
        Checkpoint checkpoint = Checkpoint.open(scratch, FINGERPRINT, false, _ -> {});
        JobRecord job = checkpoint.job(0, false);
        job.journal().note("round 1", NOTE);
        job.recording((name, _) -> name + ".csv").save("a", TRACE);
        job.finish(FINDINGS);
        var intact = new Checkpoints();
        var samples = new ArrayList<Sample>();
        for (String name : List.of("run.json", JOURNAL, "0.traces")) {
            intact.files.put(name, Sample.read(scratch.resolve(FOLDER).resolve(name)));
            samples.add(Sample.ofFile("-" + name, intact.files.get(name)));
        }
        samples.add(Sample.ofFile("-" + UNSEALED, intact.files.get(JOURNAL).replaceAll("(?m)^\\w+ ", "")));
        return new Target("checkpoint", samples, intact::resume);
    }

    private static String sealed(String line) {
        var checksum = new CRC32C();
        checksum.update(line.getBytes(ISO_8859_1));
        return Long.toHexString(checksum.getValue()) + " " + line + "\n";
    }

    /** What the checksums let through must be what was written. */
    private void resume(Path file) throws IOException, InputException {
        Path folder = Files.createDirectory(file.resolveSibling(FOLDER));
        for (Map.Entry<String, String> intact : files.entrySet()) {
            Sample.write(
                    folder.resolve(intact.getKey()),
                    file.toString().endsWith(intact.getKey()) ? Sample.read(file) : intact.getValue());
        }
        boolean forged = file.toString().endsWith(UNSEALED);
        if (forged) {
            Sample.write(
                    folder.resolve(JOURNAL),
                    Sample.read(file).lines().map(Checkpoints::sealed).collect(Collectors.joining()));
        }
        Checkpoint checkpoint = Checkpoint.open(file.getParent(), FINGERPRINT, true, _ -> {});
        JobRecord job = checkpoint.job(0, false);
        Optional<Findings> restored = job.restore((name, trace) -> {
            if (!Arrays.equals(trace.column("y"), TRACE.column("y"))) {
                throw new IllegalStateException("the damage to a trace went unnoticed");
            }
            return name + ".csv";
        });
        restored.ifPresent(findings -> findings.cases(findings.verdict().label()));
        boolean same = restored.orElse(FINDINGS).equals(FINDINGS)
                && job.journal().recall("round 1").orElse(NOTE).equals(NOTE);
        if (!forged && !same) {
            throw new IllegalStateException("the damage went unnoticed");
        }
        if (restored.isEmpty()) {
            throw new InputException("checkpoint", "the job is not restored", "it is run again");
        }
    }
}
