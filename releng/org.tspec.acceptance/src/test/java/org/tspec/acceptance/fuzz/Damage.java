package org.tspec.acceptance.fuzz;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Random changes to a file. It is held as text with a character for each byte. */
final class Damage {
    private static final int MOST_BYTES = 200_000;

    private static final Pattern NUMBER = Pattern.compile("-?\\d[\\d.]*");
    private static final Pattern WORD = Pattern.compile("[A-Za-z]+");
    private static final Pattern QUOTED = Pattern.compile("(?<=[=:]\\s?\")[^\"\n]*(?=\")");
    private static final Pattern CELL = Pattern.compile("[^,;\t\n<>]+");
    private static final Pattern LINE = Pattern.compile("(?md)^.*\n");
    private static final Pattern ELEMENT = Pattern.compile("(?s)<[\\w:]+[^<>]*/>|<([\\w:]+)[ >].*?</\\1>");
    private static final Pattern JSON_VALUE =
            Pattern.compile("(?<=[:,\\[])\\s*(\"[^\"]*\"|[\\w.-]+|\\{[^{}]*}|\\[[^\\[\\]]*])");
    private static final List<Pattern> PIECES = List.of(NUMBER, WORD, QUOTED, CELL, LINE, ELEMENT, JSON_VALUE);

    private static final List<String> NUMBERS = List.of(
            ("0 -0 -1 1 2 13 32 61 256 65536 333333 1999999 999999999 2147483647 2147483648 -2147483649 9223372036854775807"
                            + " 99999999999999999999 1e308 1e999 1e999999999 1e-999999999 4.9e-324 NaN -INF 0x10 1,5 1.2.3 1e")
                    .split(" "));
    private static final List<String> TEXTS = List.of(
            "",
            " ",
            "\n",
            "\r",
            "\t",
            "\0",
            "\"",
            "'",
            ",",
            ";",
            ".",
            "..",
            "../",
            "./",
            "/",
            "\\",
            "#",
            "%",
            "%00",
            ":",
            "a:b",
            "*",
            "?",
            "[",
            "]",
            "(",
            "{",
            "$1",
            "&#0;",
            "&#10;",
            "&x;",
            "<![CDATA[",
            "<!DOCTYPE a>",
            "<a>",
            "null",
            "true",
            "[]",
            "{}",
            "[null]",
            "ä",
            "İ",
            "٣",
            "😀",
            "\uFEFF",
            "\u2028",
            "time",
            "2024-02-30",
            "24:00:00");

    private final RandomGenerator random;

    Damage(RandomGenerator random) {
        this.random = random;
    }

    <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    boolean onceIn(int times) {
        return random.nextInt(times) == 0;
    }

    /** One change, or a few. Most keep the syntax, so that the reader gets past it. */
    String toText(String text) {
        String changed = onceIn(6) ? toBytes(text) : toPiece(text);
        return onceIn(3) ? toText(changed) : changed;
    }

    private String toPiece(String text) {
        if (text.length() > MOST_BYTES / 10) {
            return toBytes(text);
        }
        List<MatchResult> pieces = oneOf(PIECES).matcher(text).results().toList();
        if (pieces.isEmpty()) {
            return NUMBER.matcher(text).find() ? toPiece(text) : toBytes(text);
        }
        MatchResult piece = oneOf(pieces);
        String own = piece.group();
        String replacement = switch (random.nextInt(12)) {
            case 0 -> "";
            case 1 -> own + own;
            case 2, 3, 4 -> oneOf(pieces).group();
            case 5, 6, 7 -> oneOf(NUMBERS);
            case 8, 9 -> oddText();
            case 10 -> onceIn(2) ? own + oddText() : oddText() + own;
            default -> onceIn(4) ? inflated(own) : own + oneOf(pieces).group();
        };
        return text.substring(0, piece.start()) + replacement + text.substring(piece.end());
    }

    private String oddText() {
        return new String(oneOf(TEXTS).getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1);
    }

    /** Long or deeply nested, to bring out recursion, and work that grows faster than the input. */
    private String inflated(String piece) {
        int inside = piece.indexOf('>') + 1;
        int closing = piece.lastIndexOf("</");
        if (inside > 0 && closing >= inside && onceIn(2)) {
            return many(piece.substring(0, inside) + piece.substring(closing), piece.substring(0, inside))
                    + many(piece.substring(0, inside) + piece.substring(closing), piece.substring(closing));
        }
        String unit = onceIn(2) ? piece : onceIn(2) ? oddText() : piece + oddText();
        return piece + many(unit, unit) + (onceIn(2) ? piece : "");
    }

    private static String many(String measure, String unit) {
        return unit.repeat(MOST_BYTES / Math.max(1, measure.length()));
    }

    /** One change, or a few. Most keep the length, and put another number or link in the place of one. */
    String toBinary(String bytes) {
        if (onceIn(4) || bytes.length() < 2 * Long.BYTES) {
            return toBytes(bytes);
        }
        int width = 1 << random.nextInt(4);
        int start = width * random.nextInt(bytes.length() / width);
        int other = width * random.nextInt(bytes.length() / width);
        long number = oneOf(List.of(0L, 1L, -1L, random.nextLong(70), 1L << random.nextInt(8 * width), (long) other));
        byte[] word = ByteBuffer.allocate(Long.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(number)
                .array();
        String changed = bytes.substring(0, start)
                + (onceIn(3)
                        ? bytes.substring(other, other + width)
                        : new String(word, 0, width, StandardCharsets.ISO_8859_1))
                + bytes.substring(start + width);
        return onceIn(2) ? toBinary(changed) : changed;
    }

    /** As a bad disk or a broken transfer does it. */
    String toBytes(String text) {
        if (text.isEmpty()) {
            return oddText();
        }
        int start = random.nextInt(text.length());
        int end = Math.min(text.length(), start + (1 << random.nextInt(4)));
        String middle = switch (random.nextInt(8)) {
            case 0 -> "";
            case 1 -> "\0".repeat(end - start);
            case 2 -> "\u00FF".repeat(end - start);
            case 3 -> text.substring(start, end).repeat(2);
            default -> (char) (text.charAt(start) ^ (1 << random.nextInt(8))) + text.substring(start + 1, end);
        };
        return text.substring(0, start) + (onceIn(10) ? "" : middle + text.substring(end));
    }
}
