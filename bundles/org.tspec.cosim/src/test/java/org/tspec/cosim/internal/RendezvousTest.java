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

class RendezvousTest {
    @TempDir
    Path folder;

    private static void assertJoined(SocketChannel worker, SocketChannel host) throws IOException {
        var wire = new WorkerProtocol(worker);
        wire.writeText("ready");
        wire.flush();
        assertThat(new WorkerProtocol(host).readText()).isEqualTo("ready");
    }

    @Test
    void aFileIsPreferredAndRemovedOnlyOnce() throws IOException {
        Path file = folder.resolve("a wire");
        WorkerSocket rendezvous = WorkerSocket.open(file);
        try (rendezvous;
                SocketChannel worker = WorkerSocket.connect(rendezvous.address());
                SocketChannel host = rendezvous.accept()) {
            assertThat(host.getLocalAddress()).isInstanceOf(UnixDomainSocketAddress.class);
            assertJoined(worker, host);
        }
        assertThat(folder).isEmptyDirectory();

        Files.createFile(file);
        rendezvous.close();
        assertThat(file).exists();
    }

    @Test
    void whereNoSocketFileCanBeMadeALoopbackPortAdmitsOnlyTheKey() throws IOException {
        try (WorkerSocket rendezvous = WorkerSocket.open(folder.resolve("missing/wire"))) {
            String address = rendezvous.address();
            String wrong = address.substring(0, address.lastIndexOf(' ') + 1) + new UUID(0, 0);
            try (SocketChannel stranger = WorkerSocket.connect(wrong);
                    SocketChannel worker = WorkerSocket.connect(address);
                    SocketChannel host = rendezvous.accept()) {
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
