package org.tspec.ide.lsp.internal;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.tspec.ide.Analysis;
import org.tspec.ide.LanguageServices;
import org.tspec.ide.PlacedDiagnostic;
import org.tspec.syntax.UnsavedFiles;

/**
 * Keeps the client's diagnostics current. A document is checked shortly after a change to it or to a file that it
 * depends on. Not every client reports changed files, and none those outside its folders, so they are polled too.
 */
final class DiagnosticPublisher implements AutoCloseable {
    private static final long DELAY_MILLIS = 100;
    private static final long POLL_MILLIS = 2000;

    private final OpenDocuments documents;
    private final LanguageServices services;
    private final Consumer<PublishDiagnosticsParams> publisher;
    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().daemon().factory());
    private final Set<String> due = ConcurrentHashMap.newKeySet();

    private final Map<String, Checked> latest = new ConcurrentHashMap<>();

    private record Checked(OpenDocument document, List<PlacedDiagnostic> findings) {}

    /** By document, the size and time of each dependency when it was checked. Only {@link #thread} uses it. */
    private final Map<String, Map<Path, String>> stamps = new HashMap<>();

    @SuppressWarnings("FutureReturnValueIgnored") // It runs until the thread is shut down.
    DiagnosticPublisher(
            OpenDocuments documents, LanguageServices services, Consumer<PublishDiagnosticsParams> publisher) {
        this.documents = documents;
        this.services = services;
        this.publisher = publisher;
        thread.scheduleWithFixedDelay(this::poll, POLL_MILLIS, POLL_MILLIS, TimeUnit.MILLISECONDS);
    }

    /** Clients ask for fixes at every move of the cursor, so the last check is used if it was of this version. */
    List<PlacedDiagnostic> findings(OpenDocument document) {
        Checked checked = latest.get(document.uri());
        return checked != null && checked.document().equals(document)
                ? checked.findings()
                : services.analyse(document.spec()).findings();
    }

    /** A document was opened, edited or closed. */
    void documentChanged(String uri) {
        schedule(uri);
        fileChanged(documents.pathOf(uri));
    }

    /** A file or a folder was made, changed or deleted. */
    void fileChanged(Path file) {
        thread.execute(() -> {
            Path changed = UnsavedFiles.identity(file);
            stamps.forEach((uri, files) -> {
                if (files.keySet().stream()
                        .anyMatch(used -> used.startsWith(file)
                                || UnsavedFiles.identity(used).startsWith(changed))) {
                    schedule(uri);
                }
            });
        });
    }

    private void poll() {
        stamps.forEach((uri, files) -> {
            if (!files.equals(stampsOf(files.keySet()))) {
                schedule(uri);
            }
        });
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The services throw nothing, and the result goes to the client.
    private void schedule(String uri) {
        if (due.add(uri)) {
            thread.schedule(() -> check(uri), DELAY_MILLIS, TimeUnit.MILLISECONDS);
        }
    }

    private void check(String uri) {
        due.remove(uri);
        OpenDocument document = documents.opened(uri).orElse(null);
        if (document == null) {
            stamps.remove(uri);
            latest.remove(uri);
            publisher.accept(new PublishDiagnosticsParams(uri, List.of()));
            return;
        }
        // Taken first, so that a file which changes during the check is seen to have changed.
        Map<Path, String> before = stampsOf(stamps.getOrDefault(uri, Map.of()).keySet());
        Analysis analysis = services.analyse(document.spec());
        Map<Path, String> now = stampsOf(analysis.dependencies());
        now.replaceAll(before::getOrDefault);
        stamps.put(uri, now);
        latest.put(uri, new Checked(document, analysis.findings()));
        if (documents.opened(uri).filter(document::equals).isPresent()) {
            publisher.accept(new PublishDiagnosticsParams(
                    uri,
                    analysis.findings().stream()
                            .map(finding -> ProtocolConverter.diagnostic(finding, document))
                            .toList(),
                    document.version()));
        }
    }

    private static Map<Path, String> stampsOf(Set<Path> files) {
        var stamps = new HashMap<Path, String>();
        for (Path file : files) {
            stamps.put(file, file.toFile().length() + " " + file.toFile().lastModified());
        }
        return stamps;
    }

    @Override
    public void close() {
        thread.shutdownNow();
    }
}
