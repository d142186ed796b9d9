package org.tspec.cosim.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkerSocketTest {
    @TempDir
    Path folder;

    private static void assertJoined(SocketChannel worker, SocketChannel host) throws IOException {
        var protocol = new WorkerProtocol(worker);
        protocol.writeObject("ready");
        protocol.flush();
        assertThat(new WorkerProtocol(host).readObject(String.class)).isEqualTo("ready");
    }

    @Test
    void aFileIsPreferredAndRemovedOnlyOnce() throws IOException {
        Path file = folder.resolve("a wire");
        WorkerSocket socket = WorkerSocket.open(file);
        try (socket;
                SocketChannel worker = WorkerSocket.connect(socket.address());
                SocketChannel host = socket.accept()) {
            assertThat(host.getLocalAddress()).isInstanceOf(UnixDomainSocketAddress.class);
            assertJoined(worker, host);
        }
        assertThat(folder).isEmptyDirectory();

        Files.createFile(file);
        socket.close();
        assertThat(file).exists();
    }

    @Test
    void whereNoSocketFileCanBeMadeALoopbackPortAdmitsOnlyTheKey() throws IOException {
        try (WorkerSocket socket = WorkerSocket.open(folder.resolve("missing/wire"))) {
            String address = socket.address();
            String wrong = address.substring(0, address.lastIndexOf(' ') + 1) + new UUID(0, 0);
            try (SocketChannel stranger = WorkerSocket.connect(wrong);
                    SocketChannel worker = WorkerSocket.connect(address);
                    SocketChannel host = socket.accept()) {
                assertThat(host.getLocalAddress())
                        .isInstanceOfSatisfying(
                                InetSocketAddress.class,
                                local -> assertThat(local.getAddress().isLoopbackAddress())
                                        .isTrue());
                assertThat(stranger.read(ByteBuffer.allocate(1))).isEqualTo(-1);
                assertJoined(worker, host);
            }
        }
    }
}
