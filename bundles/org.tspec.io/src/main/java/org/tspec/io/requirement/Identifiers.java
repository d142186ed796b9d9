package org.tspec.io.requirement;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The identifiers of some requirements, and which of them a name or a label in a spec stands for. */
public final class Identifiers {
    /** Word processors put other hyphens and spaces in the place of the plain ones. */
    private static final String MARK = "[\\p{Pd}_.]";

    private static final Pattern SEPARATORS = Pattern.compile("[\\p{Pd}_.\\h]+");

    /** "REQ-1.2" is one word, and so "REQ-1" is none of it. */
    private static final Pattern END_OF_WORD =
            Pattern.compile("(?<=\\S)(?![\\p{L}\\p{N}]|" + MARK + "[\\p{L}\\p{N}])(?<!" + MARK + ")");

    private static final Pattern UP_TO_NUMBER =
            Pattern.compile("(\\D+)\\d[\\p{L}\\p{N}]*+(?:" + MARK + "[\\p{L}\\p{N}]++)*+");

    /** No more of a label is looked at. */
    private static final int LONGEST = 200;

    private final Map<String, String> byKey = new HashMap<>();
    private final Map<String, List<String>> byCharacters;

    /** What stands before the first digit of each, as a key. */
    private final Set<String> stems;

    public Identifiers(Collection<String> ids) {
        ids.forEach(id -> byKey.put(key(id), id));
        byCharacters = byKey.values().stream().collect(Collectors.groupingBy(Identifiers::characters));
        stems = ids.stream()
                .flatMap(id -> upToNumber(id).stream())
                .map(found -> key(found.group(1)))
                .collect(Collectors.toSet());
    }

    /** The same for all spellings of an identifier: without letter case and separators, except between digits, as 1.1 is not 11. */
    public static String key(String id) {
        String lower = id.toLowerCase(Locale.ROOT);
        return SEPARATORS.matcher(lower).replaceAll(found -> {
            boolean inNumber = found.start() > 0
                    && found.end() < lower.length()
                    && Character.isDigit(lower.charAt(found.start() - 1))
                    && Character.isDigit(lower.charAt(found.end()));
            return !inNumber ? "" : found.group().matches(MARK) ? "." : " ";
        });
    }

    private static String characters(String id) {
        return SEPARATORS.matcher(id.toLowerCase(Locale.ROOT)).replaceAll("");
    }

    /** The one that a name spells, letter case and separators aside. Where that fits several, the groups of digits decide. */
    public Optional<String> namedBy(String name) {
        List<String> alike = byCharacters.getOrDefault(characters(name), List.of());
        return Optional.ofNullable(alike.size() == 1 ? alike.getFirst() : byKey.get(key(name)));
    }

    /** The longest one with which a label starts, as a whole word. */
    public Optional<String> startOf(String label) {
        return END_OF_WORD
                .matcher(label)
                .results()
                .takeWhile(end -> end.start() <= LONGEST)
                .flatMap(end -> Stream.ofNullable(byKey.get(key(label.substring(0, end.start())))))
                .reduce((_, longer) -> longer);
    }

    /** The start of a label or a name, if that has the letters of an identifier and then a number. */
    public Optional<String> lookalikeIn(String text) {
        return upToNumber(text.strip())
                .filter(found -> stems.contains(key(found.group(1))))
                .map(MatchResult::group);
    }

    private static Optional<MatchResult> upToNumber(String text) {
        var matcher = UP_TO_NUMBER.matcher(StringUtils.left(text, LONGEST));
        return matcher.lookingAt() ? Optional.of(matcher.toMatchResult()) : Optional.empty();
    }
}
