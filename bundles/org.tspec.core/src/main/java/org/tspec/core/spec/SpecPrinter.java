package org.tspec.core.spec;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.tspec.core.trace.Numbers;

/** Spells names, strings, statements and blocks as a spec must have them. */
public final class SpecPrinter {
    /** The words that can be a name only in backticks. The language never reserves another. */
    public static final Set<String> RESERVED =
            Set.of("always and else eventually false if implies matches not or then true until whenever".split(" "));

    private static final String LETTER = "A-Za-z_\\u00C0-\\u00D6\\u00D8-\\u00F6\\u00F8-\\u1FFF\\u3040-\\uD7AF";
    private static final Pattern WORD = Pattern.compile("[" + LETTER + "][0-9" + LETTER + "]*");

    /** Of the 16 digits of a double, those that a few operations leave right. */
    private static final int SOUND_DIGITS = 12;

    private SpecPrinter() {}

    /** The name of a declaration or a signal. Backticks have no escapes, so it must hold none, and no line break. */
    public static String name(String name) {
        return WORD.matcher(name).matches() && !RESERVED.contains(name) ? name : '`' + name + '`';
    }

    /** A variable of an FMU instance. After the dot, further dots and reserved words need no backticks. */
    public static String variable(String instance, String variable) {
        return name(instance) + "." + afterDot(variable);
    }

    /** A variable or a field as it is written after a dot, where any word will do. */
    public static String afterDot(String name) {
        return Arrays.stream(name.split("\\.", -1)).allMatch(WORD.asMatchPredicate()) ? name : '`' + name + '`';
    }

    /** A computed number, without the digits that only rounding gave it: 3 * 1.2 is 3.6, not 3.5999999999999996. */
    public static String number(double value) {
        return Numbers.exact(value == Math.rint(value) ? value : Numbers.rounded(value, SOUND_DIGITS));
    }

    /** Whether a {@link #string} can hold the text. Strings have no escapes. */
    public static boolean fitsString(String text) {
        return text.matches("[^\"\r\n]*");
    }

    /** A text or a path. One that does not {@linkplain #fitsString fit} gives a syntax error. */
    public static String string(String text) {
        return '"' + text + '"';
    }

    /** A comment to the end of the line. Line breaks in the text become spaces. */
    public static String comment(String text) {
        return "// " + text.replaceAll("\\R", " ");
    }

    /** The line that imports a spec, and a blank one. */
    public static String importOf(String path) {
        return "import " + string(path) + "\n\n";
    }

    public static String driveFrom(String table) {
        return "drive from " + string(table);
    }

    /** Double quotes in the label become single ones. */
    public static String expect(String label, String condition) {
        return "expect " + string(label.replace('"', '\'')) + ": " + condition;
    }

    public static String test(String name, String system, List<String> statements) {
        return block("test " + name(name) + " on " + name(system), statements);
    }

    /** A declaration, up to the end of its last line. A statement of several lines indents the later ones itself. */
    public static String block(String header, List<String> statements) {
        return statements.stream()
                .map(statement -> "    " + statement + "\n")
                .collect(Collectors.joining("", header + " {\n", "}\n"));
    }
}
