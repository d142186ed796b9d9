package org.tspec.ide.lsp;

import com.google.common.base.Throwables;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.RemoteEndpoint;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.launch.LSPLauncher;
import org.eclipse.lsp4j.services.LanguageClient;
import org.tspec.ide.lsp.internal.SpecLanguageServer;

/** Serves one client over a pair of streams. */
public final class StreamServer {
    private StreamServer() {}

    /** LSP4J knows every request of the protocol, and throws for those that a server does not offer. */
    private static ResponseError answer(Throwable failure) {
        return Throwables.getRootCause(failure) instanceof UnsupportedOperationException
                ? new ResponseError(ResponseErrorCode.MethodNotFound, "this server does not offer the request", null)
                : RemoteEndpoint.DEFAULT_EXCEPTION_HANDLER.apply(failure);
    }

    /** Returns when the client says exit or closes the input: true if it asked for a shutdown first. */
    public static boolean serve(InputStream in, OutputStream out) {
        ExecutorService threads =
                Executors.newCachedThreadPool(Thread.ofPlatform().daemon().factory());
        try (var server = new SpecLanguageServer()) {
            Launcher<LanguageClient> launcher = new LSPLauncher.Builder<LanguageClient>()
                    .setLocalService(server)
                    .setRemoteInterface(LanguageClient.class)
                    .setInput(in)
                    .setOutput(out)
                    .setExecutorService(threads)
                    .setExceptionHandler(StreamServer::answer)
                    .create();
            server.connect(launcher.getRemoteProxy());
            Future<Void> listening = launcher.startListening();
            threads.execute(() -> {
                try {
                    listening.get();
                } catch (InterruptedException | ExecutionException _) {
                    // However the input ended, the client is gone.
                }
                server.exit();
            });
            return server.awaitExit();
        } finally {
            threads.shutdownNow();
        }
    }
}
