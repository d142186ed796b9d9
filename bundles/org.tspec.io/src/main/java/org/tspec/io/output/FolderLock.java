package org.tspec.io.output;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.tspec.core.diagnostic.InputException;

/**
 * The sole right to write into an output folder. It is the operating system's lock on a hidden file, so it ends with its
 * process, however that ends. The file alone means nothing.
 */
public final class FolderLock implements Closeable {
    private static final String FILE = ".tspec-lock";

    /** An attempt is lost if the last holder removes the file or the folder at that moment. */
    private static final int ATTEMPTS = 3;

    /** The files that this JVM has locked. It must not open one again: closing any channel ends a POSIX lock. */
    private static final Set<Path> HELD = new HashSet<>();

    private final Path file;
    private final FileChannel channel;
    private final List<Path> createdFolders;

    private FolderLock(Path file, FileChannel channel, List<Path> createdFolders) {
        this.file = file;
        this.channel = channel;
        this.createdFolders = createdFolders;
    }

    /**
     * Locks a folder. One that does not exist is created, and is removed again if it stays empty.
     *
     * @throws InputException if another run or export holds it
     */
    public static FolderLock acquire(Path folder) throws IOException, InputException {
        List<Path> missing = Stream.iterate(folder.toAbsolutePath(), Objects::nonNull, Path::getParent)
                .takeWhile(path -> !Files.exists(path, LinkOption.NOFOLLOW_LINKS))
                .toList();
        synchronized (HELD) {
            for (int attempt = 1; ; attempt++) {
                try {
                    Path file = Files.createDirectories(folder).toRealPath().resolve(FILE);
                    FileChannel channel = lock(file, folder);
                    if (channel.size() == 0 || attempt == ATTEMPTS) {
                        HELD.add(file);
                        return new FolderLock(file, channel, missing);
                    }
                    channel.close();
                } catch (NoSuchFileException failure) {
                    if (attempt == ATTEMPTS) {
                        throw failure;
                    }
                }
            }
        }
    }

    private static FileChannel lock(Path file, Path folder) throws IOException, InputException {
        if (!HELD.contains(file)) {
            FileChannel channel = FileChannel.open(file, CREATE, WRITE, LinkOption.NOFOLLOW_LINKS);
            if (tryLock(channel)) {
                return channel;
            }
            channel.close();
        }
        throw new InputException(
                "folder-in-use",
                "another run or export is writing to '" + folder + "'",
                "wait until it has ended, or choose another folder with --out");
    }

    private static boolean tryLock(FileChannel channel) {
        try {
            return channel.tryLock() != null;
        } catch (OverlappingFileLockException _) {
            return false;
        } catch (IOException _) {
            return true; // Some network drives have no locks.
        }
    }

    @Override
    public void close() throws IOException {
        synchronized (HELD) {
            try (channel) {
                Files.deleteIfExists(file);
                // A process that has opened the file already sees by its size that it is deleted.
                channel.write(ByteBuffer.allocate(1));
            } finally {
                HELD.remove(file);
            }
            for (Path folder : createdFolders) {
                var _ = folder.toFile().delete(); // Only if it is empty.
            }
        }
    }
}
