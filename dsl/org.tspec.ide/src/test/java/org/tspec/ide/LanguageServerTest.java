package org.tspec.ide;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionContext;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.DefinitionParams;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DidChangeWatchedFilesParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DocumentFormattingParams;
import org.eclipse.lsp4j.DocumentHighlightParams;
import org.eclipse.lsp4j.DocumentSymbol;
import org.eclipse.lsp4j.DocumentSymbolParams;
import org.eclipse.lsp4j.FileChangeType;
import org.eclipse.lsp4j.FileEvent;
import org.eclipse.lsp4j.FoldingRange;
import org.eclipse.lsp4j.FoldingRangeRequestParams;
import org.eclipse.lsp4j.FormattingOptions;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.PrepareRenameParams;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.ReferenceContext;
import org.eclipse.lsp4j.ReferenceParams;
import org.eclipse.lsp4j.Registration;
import org.eclipse.lsp4j.RenameParams;
import org.eclipse.lsp4j.SemanticTokensParams;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A session with the language server over a pair of pipes. */
class LanguageServerTest extends EditorTestBase {
    private static final String BENCH = """
            system Engine {\r
                fmu engine = "Engine.fmu"\r
                timestep 10 ms\r
                output speed = engine.speed\r
            }\r
            """;
    private static final String SPEC = """
            \uFEFFimport "bänch 1.tspec"\r
            test T on Engine {\r
                duration  1 s\r
                expect "😀": always sped < 9000\r
            }\r
            """;

    /** The emoji before it is two UTF-16 units. */
    private static final Range NAME = range(3, 24, 28);

    private LspClient client;
    private TextDocumentService service;
    private Path bench;
    private TextDocumentIdentifier spec;

    private static Range range(int line, int from, int to) {
        return new Range(new Position(line, from), new Position(line, to));
    }

    @BeforeEach
    void start() throws IOException {

        bench = editor.write("bänch 1.tspec", "\uFEFF" + BENCH);
        client = new LspClient(editor.path(""));
        service = client.server.getTextDocumentService();
        spec = client.open(editor.path("spec.tspec"), SPEC);
    }

    @AfterEach
    void stop() throws IOException {
        client.close();
    }

    @Test
    void servesEveryRequest() throws InterruptedException {
        Diagnostic typo = client.await(spec, 1).getFirst();
        assertThat(typo.getRange()).isEqualTo(NAME);
        CodeAction fix = service.codeAction(new CodeActionParams(spec, NAME, new CodeActionContext(List.of(typo))))
                .join()
                .getFirst()
                .getRight();
        client.edit(spec, fix.getEdit().getChanges().get(spec.getUri()).getFirst());
        client.await(spec, 0);

        Position name = NAME.getStart();
        var declared = new Location(bench.toUri().toString(), range(3, 11, 16));
        assertThat(service.hover(new HoverParams(spec, name))
                        .join()
                        .getContents()
                        .getRight()
                        .getValue())
                .contains("rpm");
        assertThat(service.definition(new DefinitionParams(spec, name)).join().getLeft())
                .isEqualTo(List.of(declared));
        assertThat(service.references(new ReferenceParams(spec, name, new ReferenceContext(false)))
                        .join())
                .isEqualTo(List.of(new Location(spec.getUri(), range(3, 24, 29))));
        assertThat(service.prepareRename(new PrepareRenameParams(spec, name))
                        .join()
                        .getFirst())
                .isEqualTo(range(3, 24, 29));
        assertThat(service.rename(new RenameParams(spec, name, "rpm")).join().getChanges())
                .hasSize(2)
                .containsEntry(declared.getUri(), List.of(new TextEdit(declared.getRange(), "rpm")));
        assertThatThrownBy(service.documentHighlight(new DocumentHighlightParams(spec, name))::join)
                .hasMessageContaining("does not offer");
        assertThatThrownBy(service.rename(new RenameParams(spec, name, "1"))::join)
                .hasMessageContaining("not a name");
        assertThat(service.formatting(new DocumentFormattingParams(spec, new FormattingOptions(4, true)))
                        .join())
                .isEqualTo(List.of(
                        new TextEdit(new Range(new Position(0, 23), new Position(1, 0)), "\r\n\r\n"),
                        new TextEdit(range(2, 12, 14), " ")));
        assertThat(service.documentSymbol(new DocumentSymbolParams(spec))
                        .join()
                        .getLast()
                        .getRight()
                        .getChildren())
                .map(DocumentSymbol::getName)
                .containsExactly("1 s", "😀");
        assertThat(service.foldingRange(new FoldingRangeRequestParams(spec)).join())
                .containsExactly(new FoldingRange(1, 4));
        assertThat(service.semanticTokensFull(new SemanticTokensParams(spec))
                        .join()
                        .getData())
                .startsWith(0, 1, 6, 0, 0, 0, 7, 15, 1, 0, 1, 0, 4, 0, 0, 0, 5, 1, 5, 1);
    }

    @Test
    void completesAndEndsOnRequest() {
        client.edit(spec, new TextEdit(range(2, 0, 999), "    set engine.lo"));
        CompletionItem load = service.completion(new CompletionParams(spec, new Position(2, 17)))
                .join()
                .getRight()
                .getItems()
                .getFirst();
        assertThat(load.getTextEdit().getLeft()).isEqualTo(new TextEdit(range(2, 15, 17), "load"));
        assertThat(service.completion(new CompletionParams(spec, new Position(5, 0)))
                        .join()
                        .getRight()
                        .getItems())
                .map(item -> item.getTextEdit().getLeft().getNewText())
                .contains("const ${1:name} = ${2:1}");

        client.server.shutdown().join();
        client.server.exit();
        assertThat(client.served.join()).isTrue();
    }

    @Test
    void checksAgainWhenAnImportOrAnFmuChanges() throws IOException, InterruptedException {
        assertThat(client.registered.join().getRegistrations())
                .map(Registration::getMethod)
                .containsExactly("workspace/didChangeWatchedFiles");
        client.await(spec, 1);
        TextDocumentIdentifier imported = client.open(bench, BENCH);
        client.edit(imported, new TextEdit(range(3, 11, 16), "sped"));
        client.await(spec, 0);

        Path fmu = editor.path("Engine.fmu");
        Path away = Files.move(fmu, editor.path("away"));
        client.server
                .getWorkspaceService()
                .didChangeWatchedFiles(new DidChangeWatchedFilesParams(
                        List.of(new FileEvent(fmu.toUri().toString(), FileChangeType.Deleted))));
        assertThat(client.await(spec, 1).getFirst().getCode().getLeft()).isEqualTo("broken-import");
        Files.move(away, fmu); // The client does not say so.
        client.await(spec, 0);

        service.didClose(new DidCloseTextDocumentParams(imported));
        assertThat(client.await(spec, 1).getFirst().getRange()).isEqualTo(NAME);
        client.close();
        assertThat(client.served.join()).isFalse();
    }
}
