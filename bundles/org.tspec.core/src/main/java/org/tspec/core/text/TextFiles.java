package org.tspec.core.text;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/** Decodes a text file whatever editor saved it. */
public final class TextFiles {
    private TextFiles() {}

    /** The text without its byte order mark: UTF-16 if it looks so, else UTF-8 if it is valid, else Windows-1252. */
    public static String decode(byte[] bytes) {
        String text;
        try {
            text = unicodeCharset(bytes)
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes))
                    .toString();
        } catch (CharacterCodingException _) {
            text = new String(bytes, Charset.forName("windows-1252"));
        }
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }

    /** UTF-16 shows by its byte order mark, or by the zero byte in a first character from ASCII. */
    private static Charset unicodeCharset(byte[] bytes) {
        if (bytes.length < 2) {
            return StandardCharsets.UTF_8;
        }
        if ((bytes[0] == (byte) 0xFF && bytes[1] == (byte) 0xFE) || bytes[1] == 0) {
            return StandardCharsets.UTF_16LE;
        }
        if ((bytes[0] == (byte) 0xFE && bytes[1] == (byte) 0xFF) || bytes[0] == 0) {
            return StandardCharsets.UTF_16BE;
        }
        return StandardCharsets.UTF_8;
    }
}
