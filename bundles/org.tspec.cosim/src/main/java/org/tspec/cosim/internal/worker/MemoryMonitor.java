package org.tspec.cosim.internal.worker;

import com.sun.management.OperatingSystemMXBean;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;

/** Tells when an FMU's leaks have made this process worth replacing. It sees nothing on macOS. */
final class MemoryMonitor {
    private static final long TOLERATED_GROWTH_KIB = 256L << 10;
    private static final long PAUSE_NANOS = 50_000_000;
    private static final boolean IS_WINDOWS = File.separatorChar == '\\';

    private long firstKib = -1;
    private long lastLookNanos;

    /** To be asked after each simulation. The size after the first one is the measure. */
    boolean hasLeaked() {
        long now = System.nanoTime();
        if (firstKib >= 0 && now - lastLookNanos < PAUSE_NANOS) {
            return false;
        }
        lastLookNanos = now;
        long kib = residentKib();
        firstKib = firstKib < 0 ? kib : firstKib;
        return kib - firstKib > TOLERATED_GROWTH_KIB;
    }

    private static long residentKib() {
        if (IS_WINDOWS) {
            // There this is the memory that is private to the process. Elsewhere it counts what is only reserved.
            return ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class)
                            .getCommittedVirtualMemorySize()
                    >> 10;
        }
        try {
            for (String line : Files.readAllLines(Path.of("/proc/self/status"))) {
                if (line.startsWith("VmRSS:")) {
                    return Long.parseLong(line.substring("VmRSS:".length(), line.length() - "kB".length())
                            .strip());
                }
            }
            return 0;
        } catch (IOException _) {
            return 0;
        }
    }
}
