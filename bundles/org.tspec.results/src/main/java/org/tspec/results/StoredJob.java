package org.tspec.results;

import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.Collectors;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.job.JobKind;
import org.tspec.core.job.JobKinds;
import org.tspec.core.result.CaseResults;
import org.tspec.core.result.JobDetails;
import org.tspec.results.internal.RecordBinder;
import tools.jackson.databind.JsonNode;

/** A job in a results.json, or in the event {@code finished}. Its details are read when they are asked for. */
public final class StoredJob {
    private static final Set<String> HEADER_FIELDS = Arrays.stream(JobHeader.class.getRecordComponents())
            .map(RecordComponent::getName)
            .collect(Collectors.toUnmodifiableSet());

    private final JobHeader header;
    private final JsonNode fields;
    private final String source;

    /** {@code source} names the file in a message. */
    public StoredJob(JsonNode fields, String source) throws InputException {
        this.fields = fields;
        this.source = source;
        header = RecordBinder.bind(fields, JobHeader.class, source);
    }

    public JobHeader header() {
        return header;
    }

    /**
     * The details, as the {@linkplain JobKind#detailsType type of its kind}. They are {@link CaseResults} if the job had
     * nothing to show, or if its kind is not installed.
     */
    public JobDetails details() throws InputException {
        boolean nothingToShow = fields.path("cases").isEmpty()
                && fields.propertyNames().stream()
                        .allMatch(field -> field.equals("cases") || HEADER_FIELDS.contains(field));
        Class<? extends JobDetails> type = JobKinds.all().stream()
                .filter(kind -> !nothingToShow && kind.keyword().equals(header.kind()))
                .<Class<? extends JobDetails>>map(JobKind::detailsType)
                .findFirst()
                .orElse(CaseResults.class);
        return RecordBinder.bind(fields, type, source);
    }
}
