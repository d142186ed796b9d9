package org.tspec.ide;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CompletionCapabilities;
import org.eclipse.lsp4j.CompletionItemCapabilities;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidChangeWatchedFilesCapabilities;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializedParams;
import org.eclipse.lsp4j.MessageActionItem;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.RegistrationParams;
import org.eclipse.lsp4j.ShowMessageRequestParams;
import org.eclipse.lsp4j.TextDocumentClientCapabilities;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.WorkspaceClientCapabilities;
import org.eclipse.lsp4j.WorkspaceFolder;
import org.eclipse.lsp4j.launch.LSPLauncher;
import org.eclipse.lsp4j.services.LanguageClient;
import org.eclipse.lsp4j.services.LanguageServer;
import org.tspec.ide.lsp.StreamServer;

/** An editor's end of the language server. */
final class LspClient implements LanguageClient, AutoCloseable {
    /** Completes when the server ends: true if that was after a shutdown. */
    final CompletableFuture<Boolean> served;

    final LanguageServer server;
    final CompletableFuture<RegistrationParams> registered = new CompletableFuture<>();
    private final OutputStream toServer;
    private final Map<String, BlockingQueue<List<Diagnostic>>> published = new ConcurrentHashMap<>();

    LspClient(Path folder) throws IOException {
        Pipe requests = Pipe.open();
        Pipe answers = Pipe.open();
        toServer = Channels.newOutputStream(requests.sink());
        served = CompletableFuture.supplyAsync(
                () -> {
                    try (InputStream in = Channels.newInputStream(requests.source());
                            OutputStream out = Channels.newOutputStream(answers.sink())) {
                        return StreamServer.serve(in, out);
                    } catch (IOException failure) {
                        throw new UncheckedIOException(failure);
                    }
                },
                work -> Thread.ofPlatform().daemon().start(work));
        var launcher = LSPLauncher.createClientLauncher(this, Channels.newInputStream(answers.source()), toServer);
        launcher.startListening();
        server = launcher.getRemoteProxy();
        var workspace = new WorkspaceClientCapabilities();
        workspace.setDidChangeWatchedFiles(new DidChangeWatchedFilesCapabilities(true));
        var documents = new TextDocumentClientCapabilities();
        documents.setCompletion(new CompletionCapabilities(new CompletionItemCapabilities(true)));
        var params = new InitializeParams();
        params.setCapabilities(new ClientCapabilities(workspace, documents, null));
        params.setWorkspaceFolders(List.of(new WorkspaceFolder(folder.toUri().toString(), "specs")));
        server.initialize(params).join();
        server.initialized(new InitializedParams());
    }

    TextDocumentIdentifier open(Path file, String text) {
        String uri = file.toUri().toString();
        server.getTextDocumentService()
                .didOpen(new DidOpenTextDocumentParams(new TextDocumentItem(uri, "tspec", 1, text)));
        return new TextDocumentIdentifier(uri);
    }

    void edit(TextDocumentIdentifier document, TextEdit edit) {
        server.getTextDocumentService()
                .didChange(new DidChangeTextDocumentParams(
                        new VersionedTextDocumentIdentifier(document.getUri(), 2),
                        List.of(new TextDocumentContentChangeEvent(edit.getRange(), edit.getNewText()))));
    }

    /** Waits until a document has so many diagnostics. */
    List<Diagnostic> await(TextDocumentIdentifier document, int count) throws InterruptedException {
        while (true) {
            List<Diagnostic> next = queue(document.getUri()).poll(1, TimeUnit.MINUTES);
            assertThat(next)
                    .as("%d diagnostics for %s", count, document.getUri())
                    .isNotNull();
            if (next.size() == count) {
                return next;
            }
        }
    }

    private BlockingQueue<List<Diagnostic>> queue(String uri) {
        return published.computeIfAbsent(uri, _ -> new LinkedBlockingQueue<>());
    }

    @Override
    public void publishDiagnostics(PublishDiagnosticsParams params) {
        queue(params.getUri()).add(params.getDiagnostics());
    }

    @Override
    public CompletableFuture<Void> registerCapability(RegistrationParams params) {
        registered.complete(params);
        return CompletableFuture.completedFuture(null);
    }

    @Override
    public void telemetryEvent(Object event) {}

    @Override
    public void showMessage(MessageParams params) {}

    @Override
    public CompletableFuture<MessageActionItem> showMessageRequest(ShowMessageRequestParams params) {
        return CompletableFuture.completedFuture(null);
    }

    @Override
    public void logMessage(MessageParams params) {}

    @Override
    public void close() throws IOException {
        toServer.close();
    }
}
