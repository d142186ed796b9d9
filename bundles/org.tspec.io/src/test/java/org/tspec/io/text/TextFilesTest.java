package org.tspec.io.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.Charset;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextFilesTest {
    /** A detector that goes by letter frequencies takes this for Latin-1, also when it is in UTF-8. */
    private static final String TEXT = "// the time of the test and of the run in \u00B5s\nconst a = 1\n";

    @ParameterizedTest
    @CsvSource({
        "UTF-8,false",
        "UTF-8,true",
        "UTF-16LE,false",
        "UTF-16LE,true",
        "UTF-16BE,false",
        "UTF-16BE,true",
        "windows-1252,false"
    })
    void decodesAndEncodesAlike(Charset charset, boolean marked) {
        String mark = marked ? "\uFEFF" : "";
        byte[] saved = (mark + TEXT).getBytes(charset);

        assertThat(TextFiles.decode(saved)).isEqualTo(TEXT);
        assertThat(TextFiles.encodeLike(saved, "5 \u20AC")).isEqualTo((mark + "5 \u20AC").getBytes(charset));
    }
}
