package org.tspec.ui.internal.editor;

import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Objects;
import org.eclipse.core.runtime.QualifiedName;
import org.eclipse.core.runtime.content.IContentDescription;
import org.eclipse.core.runtime.content.ITextContentDescriber;
import org.jspecify.annotations.Nullable;
import org.tspec.io.text.TextFiles;

/** Has the workbench decode a spec as the engine does, and save it as UTF-8, so that no character is lost. */
public final class SpecEncoding implements ITextContentDescriber {
    private static final int MOST_BYTES = 16 << 20;
    private static final Map<Charset, byte[]> MARKS = Map.of(
            StandardCharsets.UTF_8,
            IContentDescription.BOM_UTF_8,
            StandardCharsets.UTF_16BE,
            IContentDescription.BOM_UTF_16BE,
            StandardCharsets.UTF_16LE,
            IContentDescription.BOM_UTF_16LE);

    @Override
    public int describe(InputStream contents, @Nullable IContentDescription description) throws IOException {
        if (description != null) {
            byte[] bytes = contents.readNBytes(MOST_BYTES);
            Charset charset = TextFiles.charsetOf(bytes);
            if (TextFiles.hasMark(bytes)) {
                description.setProperty(
                        IContentDescription.BYTE_ORDER_MARK, Objects.requireNonNull(MARKS.get(charset)));
            } else {
                description.setProperty(IContentDescription.CHARSET, charset.name());
            }
        }
        return VALID;
    }

    /** This is asked on saving. With no answer, the content type's UTF-8 applies. */
    @Override
    public int describe(Reader contents, @Nullable IContentDescription description) {
        return VALID;
    }

    @Override
    public QualifiedName[] getSupportedOptions() {
        return new QualifiedName[] {IContentDescription.BYTE_ORDER_MARK, IContentDescription.CHARSET};
    }
}
