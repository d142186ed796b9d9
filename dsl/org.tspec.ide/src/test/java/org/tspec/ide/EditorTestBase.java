package org.tspec.ide;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a folder and services of its own. */
abstract class EditorTestBase {
    EditorFixture editor;

    @BeforeEach
    void openEditor(@TempDir Path folder) throws IOException {
        editor = new EditorFixture(folder);
    }

    @AfterEach
    void closeEditor() {
        editor.close();
    }
}
