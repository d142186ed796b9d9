package org.tspec.export.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.trace.Times;
import org.tspec.export.Manifest;
import org.tspec.io.text.TextFiles;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Writes a campaign's manifest, and reads what a run needs of it. */
public final class ManifestJson {
    private static final String FORMAT = "tspec-campaign";
    private static final long MOST_BYTES = 32L << 20;
    private static final Pattern INSIDE =
            Pattern.compile("(?:[^./\\\\:\\x00][^/\\\\:\\x00]*/){0,8}[^./\\\\:\\x00][^/\\\\:\\x00]*");

    private ManifestJson() {}

    /** What a run needs of a manifest. {@code spec} is the path in the campaign of the file that declares it. */
    public record Summary(String spec, long seed, List<Manifest.Model> fmus) {}

    public static byte[] write(Manifest manifest) {
        Manifest.Heading heading = manifest.heading();
        ObjectNode root = JsonWriter.object()
                .put("format", FORMAT)
                .put("formatVersion", Manifest.FORMAT_VERSION)
                .put("toolVersion", heading.toolVersion())
                .put("campaign", heading.campaign())
                .put("spec", heading.spec())
                .put("seed", heading.seed())
                .put("fmiVersion", heading.fmiVersion().label());
        heading.constants().forEach(root.putObject("set")::put);
        ArrayNode fmus = root.putArray("fmus");
        manifest.fmus()
                .forEach(fmu -> fmus.addObject()
                        .put("file", fmu.file())
                        .put("sha256", fmu.sha256())
                        .put("included", fmu.included())
                        .put("fromSsp", fmu.fromSsp()));
        ArrayNode tests = root.putArray("tests");
        manifest.tests().forEach(test -> write(tests.addObject(), test));
        ArrayNode leftOut = root.putArray("leftOut");
        manifest.leftOut()
                .forEach(omission -> leftOut.addObject()
                        .put("name", omission.name())
                        .put("job", omission.job())
                        .put("reason", omission.reason())
                        .put("unfinished", omission.unfinished()));
        return JsonWriter.bytes(root);
    }

    private static void write(ObjectNode node, Manifest.Test test) {
        node.put("name", test.name())
                .put("origin", test.origin())
                .put("job", test.job())
                .put("verdict", test.verdict().label());
        JsonWriter.putNumber(node, "robustness", test.robustness());
        Manifest.Timing timing = test.timing();
        node.put("step", timing.grid().step().seconds())
                .put("duration", timing.grid().secondsAt(timing.grid().rows() - 1))
                .put("startTime", timing.clockAt(0))
                .put("stopTime", timing.stopTime())
                .put("coupling", timing.coupling())
                .put("couplingDelay", Times.seconds(timing.couplingDelayNanos()))
                .put("tester", test.file(".fmu"))
                .put("ssp", test.file(".ssp"))
                .put("inputs", test.file("_in.csv"))
                .put("reference", test.file("_ref.csv"))
                .put("options", test.file("_ref.opt"))
                .put("matlab", test.folder() + CampaignScripts.MATLAB)
                .put("wiring", test.folder() + WiringJson.FILE);
        test.notes().forEach(node.putArray("notes")::add);
    }

    /** Throws an {@link InputException} unless the file is a manifest that this version understands. */
    public static Summary read(Path file) throws InputException {
        JsonNode root = parse(file);
        if (!root.path("format").asString("").equals(FORMAT)) {
            throw damaged(file, "it has no \"format\": \"" + FORMAT + "\"");
        }
        JsonNode version = root.path("formatVersion");
        if (!version.isInt() || version.intValue() < 1) {
            throw damaged(file, "\"formatVersion\" is not a whole number from 1");
        }
        if (version.intValue() > Manifest.FORMAT_VERSION) {
            throw new InputException(
                    "campaign-too-new",
                    file + " has format " + version.intValue() + ", but this TSpec reads up to "
                            + Manifest.FORMAT_VERSION,
                    "install a newer TSpec, or run the campaign with " + CampaignScripts.PYTHON);
        }
        JsonNode seed = root.path("seed");
        if (!seed.isIntegralNumber() || !seed.canConvertToLong()) {
            throw damaged(file, "\"seed\" is not a whole number");
        }
        if (!root.path("fmus").isArray()) {
            throw damaged(file, "\"fmus\" is not a list");
        }
        var fmus = new ArrayList<Manifest.Model>();
        for (JsonNode fmu : root.path("fmus")) {
            fmus.add(new Manifest.Model(
                    path(file, fmu, "file"),
                    text(file, fmu, "sha256"),
                    fmu.path("included").asBoolean(true),
                    fmu.path("fromSsp").asBoolean(false)));
        }
        text(file, root, "campaign");
        return new Summary(path(file, root, "spec"), seed.longValue(), List.copyOf(fmus));
    }

    private static JsonNode parse(Path file) throws InputException {
        try {
            if (Files.size(file) > MOST_BYTES) {
                throw damaged(file, "it is larger than " + (MOST_BYTES >> 20) + " MiB");
            }
            return JsonWriter.parse(TextFiles.decode(Files.readAllBytes(file)));
        } catch (IOException failure) {
            throw damaged(file, Hints.cause(failure));
        } catch (JacksonException failure) {
            var place = failure.getLocation();
            throw damaged(
                    file,
                    place == null
                            ? "it is nested too deeply, or a value is too long"
                            : "its JSON breaks at line " + place.getLineNr() + ", column " + place.getColumnNr());
        }
    }

    private static String text(Path file, JsonNode object, String field) throws InputException {
        if (!object.path(field).isString()) {
            throw damaged(file, "\"" + field + "\" is missing, or is not a string");
        }
        return object.path(field).stringValue();
    }

    private static String path(Path file, JsonNode object, String field) throws InputException {
        String path = text(file, object, field);
        if (!INSIDE.matcher(path).matches()) {
            throw damaged(file, "\"" + field + "\" is not a path inside the campaign's folder");
        }
        return path;
    }

    private static InputException damaged(Path file, String why) {
        return new InputException(
                "bad-manifest",
                "cannot read " + file + " as the manifest of an exported campaign: " + why,
                "copy the campaign again from its sender, or export it again");
    }
}
