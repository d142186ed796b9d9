package org.tspec.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code tspec lsp} as a process: its streams and its exit status. */
class LspTest {
    private Process server;
    private Path log;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        log = folder.resolve("log");
        server = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "@" + Sandbox.ROOT.resolve("releng/org.tspec.app/jvm.options"),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "lsp")
                .redirectError(log.toFile())
                .start();
    }

    @AfterEach
    void stop() {
        server.destroyForcibly();
        assertThat(log).isEmptyFile();
    }

    /** Sends a message with the given fields, in which single quotes stand for double ones. */
    private void send(String fields) throws IOException {
        String message = ("{'jsonrpc':'2.0'," + fields + "}").replace('\'', '"');
        server.outputWriter()
                .append("Content-Length: " + message.length() + "\r\n\r\n" + message)
                .flush();
    }

    private String receive() throws IOException {
        BufferedReader answers = server.inputReader();
        var message = new char[Integer.parseInt(answers.readLine().replace("Content-Length: ", ""))];
        assertThat(answers.readLine()).isEmpty();
        for (int index = 0; index < message.length; index++) {
            message[index] = (char) answers.read();
        }
        return new String(message);
    }

    @Test
    void checksADocumentAndEndsOnRequest() throws IOException, InterruptedException {
        send("'id':1,'method':'initialize','params':{'capabilities':{}}");
        assertThat(receive()).contains("completionProvider");
        send("'method':'textDocument/didOpen','params':{'textDocument':{'uri':'"
                + log.resolveSibling("a.tspec").toUri() + "','languageId':'tspec','version':1,'text':'const a = b'}}");
        assertThat(receive()).contains("publishDiagnostics", "unknown-name");
        send("'id':2,'method':'shutdown'");
        assertThat(receive()).contains("\"id\":2");
        send("'method':'exit'");
        assertThat(server.waitFor()).isZero();
    }

    @Test
    void failsIfItsInputEndsWithoutAShutdown() throws IOException, InterruptedException {
        server.getOutputStream().close();
        assertThat(server.waitFor()).isOne();
    }
}
