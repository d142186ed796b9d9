package org.tspec.ide.internal;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import org.tspec.semantics.expression.Builtins;

/** The texts for keywords and built-in names, and the templates. Each is one table among the resources. */
public final class HelpTexts {
    private static final Properties KEYWORDS = table("keywords.properties");
    private static final Properties BUILTINS = table("builtins.properties");
    private static final Properties TEMPLATES = table("templates.properties");

    private HelpTexts() {}

    private static Properties table(String name) {
        try (InputStream in = Objects.requireNonNull(HelpTexts.class.getResourceAsStream(name), name)) {
            var table = new Properties();
            table.load(new InputStreamReader(in, StandardCharsets.UTF_8));
            return table;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** What a keyword means in a rule of the grammar; empty if the table lacks it. */
    public static String keyword(String rule, String keyword) {
        return KEYWORDS.getProperty(rule + "." + keyword, KEYWORDS.getProperty(keyword, ""));
    }

    /** What a built-in name means; empty if the table lacks it. */
    public static String builtin(Builtins builtin) {
        return BUILTINS.getProperty(builtin.word(), "");
    }

    /** The text of an item that starts with a keyword. A tab is one level of indentation, and {@code ${}} a placeholder. */
    public static Optional<String> template(String keyword) {
        return Optional.ofNullable(TEMPLATES.getProperty(keyword));
    }
}
