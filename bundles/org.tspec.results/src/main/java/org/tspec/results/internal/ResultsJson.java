package org.tspec.results.internal;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.tspec.core.result.DocumentCoverage;
import org.tspec.core.result.JobDetails;
import org.tspec.core.result.JobResult;
import org.tspec.core.result.Provenance;
import org.tspec.core.result.RunResult;
import org.tspec.core.result.SystemWiring;
import org.tspec.core.result.Verdict;
import org.tspec.core.trace.Numbers;
import org.tspec.results.JobHeader;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;

/** Writes results.json. It holds no clock time and no path of the machine, so the same run gives the same bytes. */
public final class ResultsJson {
    public static final int FORMAT = 1;

    /** Writes by the conventions of results.json: no nulls, verdicts in lower case, and infinity as a text. */
    public static final JsonMapper MAPPER = JsonMapper.builder()
            .disable(MapperFeature.SORT_PROPERTIES_ALPHABETICALLY)
            .enable(MapperFeature.INFER_RECORD_GETTERS_FROM_COMPONENTS_ONLY)
            .changeDefaultPropertyInclusion(inclusion -> inclusion.withValueInclusion(JsonInclude.Include.NON_NULL))
            .addModule(new SimpleModule()
                    .addSerializer(Double.class, new DoubleWriter())
                    .addSerializer(double.class, new DoubleWriter())
                    .addSerializer(Verdict.class, new VerdictWriter()))
            .build();

    private ResultsJson() {}

    public static void write(RunResult run, Writer out) throws IOException {
        var printer = new DefaultPrettyPrinter(
                        Separators.createDefaultInstance().withObjectNameValueSpacing(Separators.Spacing.AFTER))
                .withObjectIndenter(new DefaultIndenter("  ", "\n"));
        write(document(run, run.seed(), details -> details), MAPPER.writer().with(printer), out);
        out.write('\n');
    }

    /** Jackson wraps a failure to write, such as a full disk, in an unchecked exception of its own. */
    static void write(Object value, ObjectWriter writer, Writer out) throws IOException {
        try {
            writer.without(StreamWriteFeature.AUTO_CLOSE_TARGET).writeValue(out, value);
        } catch (JacksonException failure) {
            if (failure.getCause() instanceof IOException cause) {
                throw cause;
            }
            throw failure;
        }
    }

    /** The whole file, with what {@code details} makes of the details of each job. */
    static Document document(RunResult run, Object seed, Function<JobDetails, Object> details) {
        return new Document(
                FORMAT,
                run.provenance().tool(),
                seed,
                run.verdict(),
                run.overrides().isEmpty() ? null : run.overrides(),
                run.provenance().fmus(),
                run.provenance().systems().isEmpty() ? null : run.provenance().systems(),
                run.provenance().warnings(),
                run.provenance().documents().isEmpty() ? null : run.provenance().documents(),
                run.jobs().stream()
                        .map(job -> new Job(
                                JobHeader.of(job), details.apply(job.findings().details())))
                        .toList());
    }

    /** One job, as the file has it. */
    public static JsonNode tree(JobResult job) {
        return MAPPER.valueToTree(new Job(JobHeader.of(job), job.findings().details()));
    }

    record Document(
            int format,
            String tool,
            Object seed,
            Verdict verdict,
            @Nullable Map<String, String> set,
            List<Provenance.Fmu> fmus,
            @Nullable List<SystemWiring> systems,
            List<Provenance.Warning> warnings,
            @Nullable List<DocumentCoverage> documents,
            List<Job> jobs) {}

    record Job(
            @JsonUnwrapped JobHeader header, @JsonUnwrapped Object details) {}

    /** JSON has no number for infinity. */
    private static final class DoubleWriter extends ValueSerializer<Double> {
        @Override
        public void serialize(Double value, JsonGenerator json, SerializationContext context) {
            if (Numbers.isLargeInteger(value)) {
                json.writeNumber(new BigDecimal(value).toBigInteger());
            } else if (Double.isFinite(value)) {
                json.writeNumber(value);
            } else {
                json.writeString(Numbers.exact(value));
            }
        }
    }

    private static final class VerdictWriter extends ValueSerializer<Verdict> {
        @Override
        public void serialize(Verdict verdict, JsonGenerator json, SerializationContext context) {
            json.writeString(verdict.label());
        }
    }
}
