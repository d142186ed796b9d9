package org.tspec.export.tester;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.Executors;
import java.util.zip.CRC32;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.tspec.expression.Expr;
import org.tspec.fmi.internal.binding.FmuFailure;

/** The runtime refuses a data file that is not its own, and survives any. A crash would end this process. */
class DamagedDataTest {
    private static final int FORMAT_AT = 8;
    private static final int CHECKSUM_AT = 12;
    private static final int HEADER = 16;

    @TempDir
    Path temp;

    private PackedFmu fmu;
    private byte[] data;

    @BeforeEach
    void pack() throws Exception {
        use(TesterFmu.pack(Testers.belowTen(0), FmiVersion.V2));
    }

    private void use(byte[] archive) throws Exception {
        fmu = new PackedFmu(archive, temp);
        data = Files.readAllBytes(fmu.dataFile());
    }

    private String refusal() {
        try (PackedFmu.Run run = fmu.newRun()) {
            assertThatThrownBy(() -> run.start(0)).hasMessage("it could not be instantiated");
            return run.log();
        }
    }

    private String refusalOf(byte[] content) throws Exception {
        fmu.replaceData(content);
        return refusal();
    }

    private static byte[] withFittingChecksum(byte[] content) {
        var checksum = new CRC32();
        checksum.update(content, HEADER, content.length - HEADER);
        ByteBuffer.wrap(content).order(ByteOrder.LITTLE_ENDIAN).putInt(CHECKSUM_AT, (int) checksum.getValue());
        return content;
    }

    @Test
    void aChangeOfAnyByteIsRefused() throws Exception {
        for (int index = 0; index < data.length; index++) {
            byte[] changed = data.clone();
            changed[index] ^= (byte) (1 << index % 8);
            assertThat(refusalOf(changed))
                    .contains(index >= FORMAT_AT && index < CHECKSUM_AT ? "is from another version" : "is damaged");
        }
    }

    @Test
    void anyOtherLengthIsRefusedWhateverTheChecksum() throws Exception {
        assertThat(refusalOf(new byte[0])).contains("is damaged");
        for (int length = HEADER; length < data.length + 8; length++) {
            if (length != data.length) {
                assertThat(refusalOf(withFittingChecksum(Arrays.copyOf(data, length))))
                        .contains("is damaged");
            }
        }
    }

    @Test
    void theDataOfAnotherTesterIsRefused() throws Exception {
        assertThat(refusalOf(TesterFmu.runtimeSpec(Testers.belowTen(1), FmiVersion.V2)
                        .dataFile()))
                .contains("belong to different FMUs");
    }

    @Test
    void aMissingFileIsNamed() throws Exception {
        Files.delete(fmu.dataFile());
        assertThat(refusal()).contains("cannot read tspec.bin", "50% of a fmu");
    }

    @Test
    void aFormulaThatCouldOverflowTheStackIsRefused() throws Exception {
        Expr formula = new Expr.Signal("y");
        for (int level = 0; level < 1000; level++) {
            formula = new Expr.Not(formula);
        }
        Tester tester = Testers.of(Testers.column("u", 0), "y", 0, formula);
        try (var pool = Executors.newSingleThreadExecutor(task -> new Thread(null, task, "deep", 1 << 26))) {
            fmu.become(pool.submit(() -> TesterFmu.runtimeSpec(tester, FmiVersion.V2))
                    .get());
        }
        assertThat(refusal()).contains("nested too deeply");
    }

    @Test
    void changesBehindAFittingChecksumAreRefusedOrRunToTheEnd() throws Exception {
        var random = new SplittableRandom(1);
        Tester agent = RandomPlay.firstWon().testers().getFirst();
        int refused = 0;
        int tries = 600;
        for (int attempt = 0; attempt < tries; attempt++) {
            Tester tester = attempt % 2 == 0 ? agent : new RandomRun(attempt).tester;
            var runtimeSpec = TesterFmu.runtimeSpec(tester, FmiVersion.V2);
            fmu.become(runtimeSpec);
            byte[] changed = runtimeSpec.dataFile();
            // The formulas and the policy are at the end, in words of four bytes.
            int index = changed.length
                    - 4 * random.nextInt(1, 1 + Math.min(changed.length - HEADER, tester == agent ? 9999 : 200) / 4);
            changed[index + (random.nextInt(4) == 0 ? 3 : 0)] = (byte) random.nextInt(-1, 18);
            fmu.replaceData(withFittingChecksum(changed));
            try (PackedFmu.Run run = fmu.newRun()) {
                refused += runs(run, tester) ? 0 : 1;
            }
        }
        assertThat(refused).isBetween(tries / 10, tries * 9 / 10);
    }

    private static boolean runs(PackedFmu.Run run, Tester tester) throws Exception {
        try {
            run.start(0);
        } catch (FmuFailure _) {
            assertThat(run.log()).contains("tspec.bin");
            return false;
        }
        for (int row = 0; row < tester.inputs().grid().rows(); row++) {
            run.step(tester.inputs().grid().secondsAt(1));
        }
        return true;
    }
}
