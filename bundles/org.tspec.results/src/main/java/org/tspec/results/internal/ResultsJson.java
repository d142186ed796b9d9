package org.tspec.results.internal;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.io.IOException;
import java.io.Writer;
import org.tspec.core.result.CaseResults;
import org.tspec.core.result.Findings;
import org.tspec.core.result.JobResult;
import org.tspec.core.result.RunResult;
import org.tspec.core.result.Verdict;
import org.tspec.core.simulation.Ports;
import org.tspec.core.trace.Numbers;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Writes results.json. It holds no clock time and no path of the machine, so the same run gives the same bytes. */
public final class ResultsJson {
    private static final int FORMAT = 1;

    static final JsonMapper MAPPER = JsonMapper.builder()
            .disable(MapperFeature.SORT_PROPERTIES_ALPHABETICALLY)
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
        MAPPER.writer()
                .with(printer)
                .without(StreamWriteFeature.AUTO_CLOSE_TARGET)
                .writeValue(out, tree(run));
        out.write('\n');
    }

    static ObjectNode tree(RunResult run) {
        ObjectNode root = MAPPER.createObjectNode()
                .put("format", FORMAT)
                .put("tool", run.provenance().tool())
                .put("seed", run.seed())
                .put("verdict", run.verdict().label());
        if (!run.overrides().isEmpty()) {
            run.overrides().forEach(root.putObject("set")::put);
        }
        root.putPOJO("fmus", run.provenance().fmus())
                .putPOJO("warnings", run.provenance().warnings());
        ArrayNode jobs = root.putArray("jobs");
        run.jobs().forEach(job -> jobs.add(shallowTree(job)));
        return root;
    }

    public static ObjectNode tree(JobResult job) {
        return head(job).setAll(MAPPER.<ObjectNode>valueToTree(job.findings().details()));
    }

    /** As {@link #tree(JobResult)}, for {@link #MAPPER} alone to write: the many cases of a sweep get no nodes. */
    private static ObjectNode shallowTree(JobResult job) {
        if (!(job.findings().details() instanceof CaseResults(var cases, var requirements))) {
            return tree(job);
        }
        ObjectNode node = head(job).putPOJO("cases", cases);
        return requirements == null ? node : node.putPOJO("requirements", requirements);
    }

    private static ObjectNode head(JobResult job) {
        Findings findings = job.findings();
        ObjectNode node = MAPPER.createObjectNode()
                .put("name", job.name())
                .put("kind", job.kind())
                .put("verdict", findings.verdict().label());
        if (findings.message() != null) {
            node.put("message", findings.message());
        }
        node.put("simulations", findings.simulations())
                .put("file", String.valueOf(job.position().file().getFileName()))
                .put("line", job.position().line())
                .set("definition", MAPPER.valueToTree(job.definition()));
        if (job.ports() != null) {
            ArrayNode signals = node.putArray("signals");
            job.ports()
                    .inputs()
                    .forEach(input -> signals.addObject()
                            .put("name", input.name())
                            .put("role", "input")
                            .put("unit", input.unit()));
            for (Ports.Out output : job.ports().outputs()) {
                ObjectNode signal = signals.addObject()
                        .put("name", output.name())
                        .put("role", "output")
                        .put("unit", output.unit());
                if (output.tracks() != null) {
                    signal.put("tracks", output.tracks());
                }
            }
        }
        return node;
    }

    /** JSON has no number for infinity. */
    private static final class DoubleWriter extends ValueSerializer<Double> {
        @Override
        public void serialize(Double value, JsonGenerator json, SerializationContext context) {
            if (Double.isFinite(value)) {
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
