package org.tspec.export.tester.internal;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.UUID;
import java.util.zip.CRC32;
import org.tspec.core.trace.Grid;
import org.tspec.export.internal.ZipWriter;
import org.tspec.export.tester.FmiVersion;

/** An FMU on the C runtime, with all that sets it apart from the others. */
public final class RuntimeFmuSpec {

    private static final String MAGIC = "TSPECFMU";
    private static final int FORMAT = 3;

    private final RuntimeFmuDescription description;
    private final byte[] content;
    private final String token;

    /** {@code behaviour} is what {@code test.c} or {@code injector.c} reads. */
    public RuntimeFmuSpec(RuntimeFmuDescription description, byte[] behaviour) {
        this.description = description;
        Grid grid = description.grid();
        var data = new RuntimeDataWriter()
                .number((double) grid.step().numerator())
                .number((double) grid.step().denominator())
                .number(grid.step().ticksPerSecond())
                .integer(grid.rows());
        data.list(
                description.variables(),
                variable -> data.text(variable.name())
                        .choice(variable.storage())
                        .flag(variable.role() == ExportedVariable.Role.INPUT)
                        .flag(variable.role() == ExportedVariable.Role.PARAMETER)
                        .number(variable.start()));
        content = data.raw(behaviour).bytes();
        byte[] identity = data.raw(description.document("", List.of())).bytes();
        token = "{" + UUID.nameUUIDFromBytes(identity) + "}";
    }

    /** The GUID of FMI 2, or the instantiation token of FMI 3. */
    public String token() {
        return token;
    }

    /** What the runtime reads from its resources. */
    public byte[] dataFile() {
        byte[] checked = new RuntimeDataWriter().text(token).raw(content).bytes();
        var checksum = new CRC32();
        checksum.update(checked);
        return new RuntimeDataWriter()
                .raw(MAGIC.getBytes(StandardCharsets.US_ASCII))
                .integer(FORMAT)
                .integer((int) checksum.getValue())
                .raw(checked)
                .bytes();
    }

    public byte[] pack() {
        var runtime = new RuntimeFiles(description.version());
        var zip = new ZipWriter()
                .add("modelDescription.xml", description.document(token, runtime.compilationUnits()))
                .add("resources/tspec.bin", dataFile());
        if (description.version() == FmiVersion.V3) {
            zip.add("sources/buildDescription.xml", RuntimeFmuDescription.ofBuild(runtime.compilationUnits()));
        }
        runtime.addTo(zip);
        return zip.bytes();
    }
}
