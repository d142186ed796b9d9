package org.tspec.ide.internal;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.Properties;
import org.tspec.semantics.common.LanguageFeatures;

/** The texts and templates of keywords. They stand in a resource beside this class, and in one beside each feature. */
public final class HelpTexts {
    private static final Properties TEXTS = new Properties();

    static {
        LanguageFeatures.all().forEach(feature -> load(feature.getClass()));
        load(HelpTexts.class);
    }

    private HelpTexts() {}

    private static void load(Class<?> owner) {
        try (InputStream in = owner.getResourceAsStream("help.properties")) {
            if (in != null) {
                TEXTS.load(new InputStreamReader(in, StandardCharsets.UTF_8));
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** What a keyword means in a rule of the grammar; empty if no resource says. */
    public static String keyword(String rule, String keyword) {
        return TEXTS.getProperty(rule + "." + keyword, TEXTS.getProperty(keyword, ""));
    }

    /** The text of an item that starts with a keyword. A tab is one level of indentation, and {@code ${}} a placeholder. */
    public static Optional<String> template(String keyword) {
        return Optional.ofNullable(TEXTS.getProperty("template." + keyword));
    }
}
