package org.tspec.cosim.internal;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.net.URI;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Where the host waits for one worker. That is a Unix domain socket if the system and the folder allow one, which
 * Windows before 2018, Wine and some network drives do not. Otherwise it is a loopback port. Any local program can
 * reach that, so there the worker first shows a key.
 */
public final class WorkerSocket implements Closeable {
    /** Carries the address to the worker. Unlike a command line, the environment is hidden from other users. */
    public static final String VARIABLE = "TSPEC_WIRE";

    /** Unix domain sockets allow about 100 bytes of path. */
    private static final int LONGEST_SOCKET_PATH = 96;

    /** Spelt out, so that both ends mean the same one whichever version of IP they prefer. */
    private static final InetAddress LOOPBACK = InetAddress.ofLiteral("127.0.0.1");

    private static final String PORT = "port ";
    private static final int KEY_MILLIS = 10_000;

    private final ServerSocketChannel server;
    private final @Nullable Path file;
    private final String address;
    private boolean closed;

    private WorkerSocket(ServerSocketChannel server) throws IOException {
        this.server = server;
        file = server.getLocalAddress() instanceof UnixDomainSocketAddress socket ? socket.getPath() : null;
        address = file != null
                ? file.toUri().toString()
                : PORT + server.socket().getLocalPort() + " " + UUID.randomUUID();
    }

    /** Listens at the file {@code wanted} if that is possible. */
    static WorkerSocket open(Path wanted) throws IOException {
        try {
            boolean fits = wanted.toString().getBytes(StandardCharsets.UTF_8).length <= LONGEST_SOCKET_PATH;
            return bind(
                    ServerSocketChannel.open(StandardProtocolFamily.UNIX),
                    fits ? UnixDomainSocketAddress.of(wanted) : null);
        } catch (UnsupportedOperationException | IOException _) {
            return bind(ServerSocketChannel.open(), new InetSocketAddress(LOOPBACK, 0));
        }
    }

    private static WorkerSocket bind(ServerSocketChannel server, @Nullable SocketAddress address) throws IOException {
        try {
            return new WorkerSocket(server.bind(address));
        } catch (IOException failure) {
            server.close();
            throw failure;
        }
    }

    /** What {@link #connect} needs. */
    String address() {
        return address;
    }

    /** Waits for the worker, or fails when this is closed. */
    SocketChannel accept() throws IOException {
        while (true) {
            SocketChannel caller = server.accept();
            if (file != null || showsKey(caller)) {
                return caller;
            }
            caller.close();
        }
    }

    private boolean showsKey(SocketChannel caller) {
        byte[] expected = address.getBytes(StandardCharsets.US_ASCII);
        try {
            caller.setOption(StandardSocketOptions.TCP_NODELAY, true);
            caller.socket().setSoTimeout(KEY_MILLIS);
            return MessageDigest.isEqual(
                    expected, caller.socket().getInputStream().readNBytes(expected.length));
        } catch (IOException _) {
            return false;
        }
    }

    /** The worker's end. */
    public static SocketChannel connect(String address) throws IOException {
        if (!address.startsWith(PORT)) {
            return SocketChannel.open(UnixDomainSocketAddress.of(Path.of(URI.create(address))));
        }
        int port = Integer.parseInt(address.substring(PORT.length(), address.lastIndexOf(' ')));
        SocketChannel channel = SocketChannel.open(new InetSocketAddress(LOOPBACK, port));
        channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
        channel.write(StandardCharsets.US_ASCII.encode(address));
        return channel;
    }

    /** Safe on any thread, any number of times. A connection that was accepted stays open. */
    @Override
    public synchronized void close() throws IOException {
        server.close();
        // Only once, for the next worker may listen at the same file.
        if (!closed && file != null) {
            Files.deleteIfExists(file);
        }
        closed = true;
    }
}
