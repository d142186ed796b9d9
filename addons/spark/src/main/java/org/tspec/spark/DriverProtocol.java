package org.tspec.spark;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * What passes between the command and the driver, in the encoding of {@link DataOutputStream}. A list starts with its
 * size, and so does a block of bytes.
 *
 * <ol>
 *   <li>The driver writes its version.
 *   <li>The command writes a {@link Program}, and the driver a status.
 *   <li>Any number of times, the command writes a {@link Batch}, and the driver a status and, if that is good, a block
 *       for each task.
 * </ol>
 *
 * A status is true and the number of cores, or false, a cause and a cure.
 */
final class DriverProtocol {
    private static final int VERSION = 1;

    /** Even at three bytes a character this fits {@link DataOutputStream#writeUTF}. */
    private static final int LONGEST_TEXT = 2_000;

    private final DataInputStream in;
    private final DataOutputStream out;

    /** The class that answers tasks on an executor, as {@link SimulationTask} describes it, and the jars that it needs. */
    record Program(String className, List<Path> jars) {}

    /** Tasks, and the files that each of them needs. */
    record Batch(List<Path> files, List<byte[]> tasks) {}

    DriverProtocol(InputStream in, OutputStream out) {
        this.in = new DataInputStream(new BufferedInputStream(in));
        this.out = new DataOutputStream(new BufferedOutputStream(out));
    }

    Program open() throws IOException {
        out.writeInt(VERSION);
        out.flush();
        return new Program(in.readUTF(), readPaths());
    }

    Batch readBatch() throws IOException {
        List<Path> files = readPaths();
        var tasks = new ArrayList<byte[]>();
        for (int left = in.readInt(); left > 0; left--) {
            tasks.add(new byte[in.readInt()]);
            in.readFully(tasks.getLast());
        }
        return new Batch(files, tasks);
    }

    private List<Path> readPaths() throws IOException {
        var paths = new ArrayList<Path>();
        for (int left = in.readInt(); left > 0; left--) {
            paths.add(Path.of(in.readUTF()));
        }
        return paths;
    }

    void answer(int cores, List<byte[]> answers) throws IOException {
        out.writeBoolean(true);
        out.writeInt(cores);
        for (byte[] answer : answers) {
            out.writeInt(answer.length);
            out.write(answer);
        }
        out.flush();
    }

    void refuse(ClusterException failure) throws IOException {
        String cause = String.valueOf(failure.getMessage());
        out.writeBoolean(false);
        out.writeUTF(cause.substring(0, Math.min(cause.length(), LONGEST_TEXT)));
        out.writeUTF(failure.cure());
        out.flush();
    }
}
