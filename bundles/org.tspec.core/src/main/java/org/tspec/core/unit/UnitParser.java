package org.tspec.core.unit;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the name of a unit as Modelica, Simulink and people write it: {@code N.m}, {@code m/s^2}, {@code kg m-3},
 * {@code W/(m2*K)}. A slash divides by one factor; {@code J/kg.K} can be read in two ways, and so is not read.
 */
final class UnitParser {
    private static final int LONGEST_NAME = 60;
    private static final Pattern SYMBOL = Pattern.compile("[\\p{L}%\u2030_]+|100 ?km|1(?!\\d)");
    private static final Pattern EXPONENT = Pattern.compile("\\^?([+-]?\\d{1,2})|\\^\\(([+-]?\\d{1,2})\\)");
    private static final Pattern TIMES = Pattern.compile(" ?[.*] ?| (?![/)])|-(?=\\p{L})");
    private static final Pattern DIVIDED = Pattern.compile(" ?/ ?");
    private static final Pattern OPEN = Pattern.compile("\\(");
    private static final Pattern CLOSE = Pattern.compile("\\)");
    private static final Pattern DEGREE = Pattern.compile("(?:\u00B0|\\bdeg(?:rees?)?[ _]) ?(?=[CFK]\\b)|\u00B0");
    private static final Pattern SEPARATOR = Pattern.compile("\\^|(?<!\\bm)[ .*]");

    private final String text;
    private final Matcher matcher;
    private int position;

    private UnitParser(String text) {
        this.text = text;
        matcher = SYMBOL.matcher(text);
    }

    /** What a name may mean, the likeliest first; nothing if it is not known. */
    static List<UnitDefinition> meanings(String name) {
        if (name.length() > LONGEST_NAME) {
            return List.of();
        }
        String text = normalized(name);
        List<UnitDefinition> whole = UnitSymbols.meanings(text);
        var meanings = new ArrayList<>(whole);
        if (whole.isEmpty()) {
            var parser = new UnitParser(text.startsWith("/") ? "1" + text : text);
            parser.product()
                    .filter(_ -> parser.position == parser.text.length())
                    .ifPresent(meanings::add);
        }
        if (!meanings.isEmpty() && UnitSymbols.countsRevolutions(text, meanings.getFirst())) {
            meanings.add(meanings.getFirst().times(UnitSymbols.REVOLUTION, 1));
        }
        return meanings;
    }

    /** Without the signs in which N.m differs from Nm, and m/s^2 from m/s2. But m.s is not ms. */
    static String plain(String name) {
        return name.length() > LONGEST_NAME
                ? name
                : SEPARATOR.matcher(normalized(name)).replaceAll("");
    }

    /** Superscripts become digits, each sign has one form, and brackets around the name are left out. */
    private static String normalized(String name) {
        String text = Normalizer.normalize(name.strip().replace('\u00BA', '\u00B0'), Normalizer.Form.NFKC)
                .replace('\u2212', '-')
                .replace('\u00B7', '.')
                .replace('\u22C5', '.')
                .replace('\u03BC', 'u')
                .replace("\u03A9", "Ohm")
                .replace("**", "^");
        text = text.startsWith("[") && text.endsWith("]") ? text.substring(1, text.length() - 1) : text;
        return DEGREE.matcher(text).replaceAll("deg");
    }

    private Optional<UnitDefinition> product() {
        Optional<UnitDefinition> product = power();
        boolean divided = false;
        while (product.isPresent()) {
            if (accept(DIVIDED)) {
                divided = true;
            } else if (divided || !accept(TIMES)) {
                break;
            }
            UnitDefinition left = product.get();
            int sign = divided ? -1 : 1;
            product = power().map(right -> left.times(right, sign));
        }
        return product;
    }

    private Optional<UnitDefinition> power() {
        Optional<UnitDefinition> base;
        if (accept(OPEN)) {
            base = product().filter(_ -> accept(CLOSE));
        } else {
            base = accept(SYMBOL) ? UnitSymbols.factor(matcher.group()) : Optional.empty();
        }
        if (!accept(EXPONENT)) {
            return base;
        }
        int exponent = Integer.parseInt(matcher.group(matcher.group(1) == null ? 2 : 1));
        return base.map(unit -> UnitDefinition.ONE.times(unit, exponent));
    }

    private boolean accept(Pattern token) {
        boolean found =
                matcher.usePattern(token).region(position, text.length()).lookingAt();
        if (found) {
            position = matcher.end();
        }
        return found;
    }
}
