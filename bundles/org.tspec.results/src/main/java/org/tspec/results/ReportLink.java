package org.tspec.results;

import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** A link to a part of report.html, by names. It is spelt as the page's own links are, in links.js. */
public final class ReportLink {
    /** In the order in which a fragment has them. */
    private enum Key {
        JOB,
        OCCURRENCE,
        CASE,
        FINDING,
        GROUP,
        ITEM,
        REQUIREMENT,
        VIEW,
        THEME
    }

    private static final ReportLink TOP = new ReportLink(Map.of());

    private final Map<Key, String> values;

    private ReportLink(Map<Key, String> values) {
        this.values = values;
    }

    /**
     * Two specs may each have a job of one name, so it takes all names to tell which is meant.
     *
     * @param jobs the names of the run's jobs, in their order
     */
    public static ReportLink toJob(List<String> jobs, int index) {
        int occurrence = Collections.frequency(jobs.subList(0, index + 1), jobs.get(index));
        ReportLink link = TOP.with(Key.JOB, jobs.get(index));
        return occurrence == 1 ? link : link.with(Key.OCCURRENCE, Integer.toString(occurrence));
    }

    /** To its row in the matrix of requirements and jobs. */
    public static ReportLink toRequirement(String name) {
        return TOP.withRequirement(name);
    }

    public ReportLink withCase(String name) {
        return with(Key.CASE, name);
    }

    /** To an expectation of the case; without a case, to the case in which it fares worst. */
    public ReportLink withRequirement(String name) {
        return with(Key.REQUIREMENT, name);
    }

    public ReportLink withFinding(String name) {
        return with(Key.FINDING, name);
    }

    /** To an item of one of the job's {@linkplain org.tspec.core.result.JobDetails#groups groups}. */
    public ReportLink withItem(String group, String name) {
        return with(Key.GROUP, group).with(Key.ITEM, name);
    }

    /** For a window of another program: the page shows the linked part alone, in that program's theme. */
    public ReportLink embedded(boolean dark) {
        return with(Key.VIEW, "embedded").with(Key.THEME, dark ? "dark" : "light");
    }

    private ReportLink with(Key key, String value) {
        var more = new EnumMap<Key, String>(Key.class);
        more.putAll(values);
        more.put(key, value);
        return new ReportLink(more);
    }

    /** With its '#'. It has only ASCII, and no quote or backslash. */
    public String fragment() {
        return values.entrySet().stream()
                .map(entry -> entry.getKey().name().toLowerCase(Locale.ROOT) + "="
                        + URLEncoder.encode(entry.getValue(), StandardCharsets.UTF_8))
                .collect(Collectors.joining("&", "#", ""));
    }

    public URI in(Path report) {
        return URI.create(report.toUri() + fragment());
    }
}
