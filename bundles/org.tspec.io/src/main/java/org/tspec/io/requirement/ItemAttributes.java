package org.tspec.io.requirement;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The attributes of an object of ReqIF, or the cells of a row, and what their usual names say of them. */
final class ItemAttributes {
    /** These lists have the likeliest name first, each as {@link #key} spells it. */
    private static final List<String> IDS = words(
            "foreignid id requirementid reqid puid iepuid uid identifier objectidentifier objectid anforderungsid kennung key issuekey");

    private static final List<String> NUMBERS =
            words("absolutenumber requirementnumber requirementno reqno number no nr");
    private static final List<String> TEXTS = words(
            "text objecttext primarytext requirementtext requirement statement description anforderungstext anforderung beschreibung");
    private static final List<String> TITLES = words("name title summary titel");
    private static final List<String> HEADINGS = words("chaptername objectheading heading");
    private static final List<String> KINDS = words("type objecttype ieobjecttype artifacttype category typ objekttyp");

    private static final Pattern NO_REQUIREMENT = Pattern.compile(
            "(?:heading|headline|chapter|section|folder|document|information|info|comment|note|überschrift)(?:type)?");
    private static final Pattern NO_PART_OF_KEY = Pattern.compile("^reqif\\.|[^\\p{L}\\p{N}]");
    private static final Pattern SPACES = Pattern.compile("\\h+");

    private final Map<String, String> values = new LinkedHashMap<>();

    private static List<String> words(String text) {
        return List.of(text.split(" "));
    }

    private static String key(String name) {
        return NO_PART_OF_KEY.matcher(name.toLowerCase(Locale.ROOT)).replaceAll("");
    }

    /** A blank value is as none, and the first of a name counts. */
    void put(String name, String value) {
        String plain = value.lines()
                .map(line -> SPACES.matcher(line).replaceAll(" ").strip())
                .filter(line -> !line.isEmpty())
                .collect(Collectors.joining("\n"));
        if (!plain.isEmpty()) {
            values.putIfAbsent(key(name), plain);
        }
    }

    Optional<String> get(String name) {
        return Optional.ofNullable(values.get(key(name)));
    }

    private Stream<String> all(List<String> keys) {
        return keys.stream().flatMap(key -> Stream.ofNullable(values.get(key)));
    }

    /** DOORS numbers every object, so an identifier that people gave it says more than a bare number. */
    Optional<String> id() {
        return Stream.concat(all(IDS), all(NUMBERS))
                .min(Comparator.comparing(ItemAttributes::isNumber))
                .map(id -> id.replace('\n', ' '));
    }

    /** The names of a table's columns, without those that only count its rows beside a column of identifiers. */
    static List<String> withoutCounters(List<String> names) {
        boolean hasIds = names.stream().map(ItemAttributes::key).anyMatch(IDS::contains);
        return names.stream()
                .map(name -> hasIds && NUMBERS.contains(key(name)) ? "" : name)
                .toList();
    }

    static boolean isNumber(String id) {
        return id.chars().allMatch(Character::isDigit);
    }

    Optional<String> text() {
        return Stream.concat(
                        all(TEXTS),
                        values.entrySet().stream()
                                .filter(entry -> entry.getKey().endsWith("description")
                                        && !entry.getKey().equals("changedescription"))
                                .map(Map.Entry::getValue))
                .findFirst();
    }

    /** Where no attribute has a usual name for the text, the longest that has several words is likely to be it. */
    Optional<String> longestPhrase() {
        return values.entrySet().stream()
                .filter(entry -> !entry.getKey().startsWith("foreign")
                        && entry.getValue().contains(" "))
                .map(Map.Entry::getValue)
                .max(Comparator.comparingInt(String::length));
    }

    Optional<String> title() {
        return Stream.concat(all(TITLES), all(HEADINGS)).findFirst();
    }

    /** Whether it has a heading and no text, which is how DOORS and ProR write a heading. */
    boolean isBareHeading() {
        return all(HEADINGS).findAny().isPresent() && text().isEmpty();
    }

    /** Whether an attribute says that it is deleted, or is a heading or a remark. */
    boolean isExcluded() {
        return all(KINDS).anyMatch(ItemAttributes::namesNoRequirement)
                || get("ForeignDeleted").filter(List.of("true", "1")::contains).isPresent();
    }

    /** Whether a kind of object, such as "Heading", is no requirement. */
    static boolean namesNoRequirement(String kind) {
        return NO_REQUIREMENT.matcher(key(kind)).matches();
    }
}
