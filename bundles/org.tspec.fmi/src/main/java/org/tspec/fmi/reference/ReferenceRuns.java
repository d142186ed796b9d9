package org.tspec.fmi.reference;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.trace.StepSize;
import org.tspec.core.trace.Times;
import org.tspec.fmi.FmuContents;
import org.tspec.fmi.Variable;
import org.tspec.io.archive.XmlElement;
import org.tspec.io.archive.ZipArchive;

/** Reads an FMU's manifest and its experiment files. Nothing outside the archive is ever read. */
public final class ReferenceRuns {
    private static final String MANIFEST = "extra/org.fmi-standard.fmi-ls-ref/fmi-ls-manifest.xml";
    private static final String CSV = "text/csv";

    private final FmuContents fmu;
    private final ZipArchive zip;
    /** The results of experiments, which are not also those of the default experiment. */
    private final Set<String> claimed = new HashSet<>();

    private ReferenceRuns(FmuContents fmu, ZipArchive zip) {
        this.fmu = fmu;
        this.zip = zip;
    }

    private static InputException unusable(String reason) {
        return new InputException("bad-fmu", reason, "");
    }

    /** The experiments, then the results that belong to none and so to the default experiment. */
    public static List<ReferenceRun> of(FmuContents fmu) throws IOException {
        if (!fmu.paths().contains(MANIFEST)) {
            return List.of();
        }
        try (var zip = ZipArchive.unpackable(fmu.file())) {
            return new ReferenceRuns(fmu, zip).all();
        } catch (InputException failure) {
            return List.of(new ReferenceRun.Unusable(
                    "the manifest", failure.diagnostic().message()));
        }
    }

    /** The contents of a file that a run names. */
    public static byte[] read(FmuContents fmu, String path) throws IOException {
        try (var zip = ZipArchive.unpackable(fmu.file())) {
            return zip.read(path);
        }
    }

    private List<ReferenceRun> all() throws IOException, InputException {
        List<XmlElement> related = xml(MANIFEST).children("Related");
        var runs = new ArrayList<ReferenceRun>();
        for (String role : List.of("experiment(/smoke-test|/validation)?", "result(/.*)?")) {
            for (XmlElement file : related) {
                try {
                    if (file.get("role").matches(role)) {
                        runs.addAll(role.startsWith("result") ? result(file) : experiments(file));
                    }
                } catch (InputException failure) {
                    runs.add(new ReferenceRun.Unusable(
                            file.get("source"), failure.diagnostic().message()));
                }
            }
        }
        return runs;
    }

    private List<ReferenceRun> result(XmlElement file) throws InputException {
        String path = source(file, MANIFEST, CSV);

        return claimed.contains(path)
                ? List.of()
                : List.of(new ReferenceRun.Usable(file.get("source"), null, null, null, Map.of(), null, path));
    }

    private List<ReferenceRun> experiments(XmlElement file) throws IOException, InputException {
        String path = source(file, MANIFEST, "application/x-ma-[hl]s-experiments");
        var runs = new ArrayList<ReferenceRun>();
        for (XmlElement experiment : xml(path).children()) {
            if (!experiment.name().matches("(Transient)?Experiment")) {
                continue;
            }
            String name = experiment.has("name") ? experiment.get("name") : "experiment " + (runs.size() + 1);
            try {
                runs.add(experiment(name, experiment, path));
            } catch (InputException failure) {
                runs.add(new ReferenceRun.Unusable(name, failure.diagnostic().message()));
            }
        }
        if (runs.isEmpty()) {
            throw unusable("it holds no experiment of a known kind");
        }
        return runs;
    }

    /** The drafts of the format put the times and the files on the experiment, or on a child of it. */
    private ReferenceRun experiment(String name, XmlElement experiment, String base)
            throws IOException, InputException {
        var holders = new ArrayList<>(experiment.children("TransientSimulation"));
        holders.add(experiment);
        String results = file(holders, "References", base, CSV);
        if (results != null) {
            claimed.add(results);
        }
        String parameters = file(holders, "Parameters", base, "application/x-ssp-parameter-set");
        double step = seconds(holders, "stepSize").orElse(0);
        return new ReferenceRun.Usable(
                name,
                clockNanos(seconds(holders, "startTime")),
                clockNanos(seconds(holders, "stopTime")),
                step == 0 ? null : StepSize.of(checked(step, 1e-9, Times.MOST_SECONDS)),
                parameters == null ? Map.of() : parameters(parameters),
                file(holders, "Stimuli", base, CSV),
                results);
    }

    private static @Nullable Long clockNanos(OptionalDouble seconds) throws InputException {
        return seconds.isEmpty()
                ? null
                : Times.clockNanos(checked(seconds.getAsDouble(), -Times.MOST_START_SECONDS, Times.MOST_START_SECONDS));
    }

    private static double checked(double seconds, double least, double most) throws InputException {
        if (!(seconds >= least && seconds <= most)) {
            throw unusable("a time cannot be " + seconds + " s");
        }
        return seconds;
    }

    private static OptionalDouble seconds(List<XmlElement> holders, String attribute) throws InputException {
        for (XmlElement holder : holders) {
            if (holder.has(attribute)) {
                try {
                    return OptionalDouble.of(Double.parseDouble(holder.get(attribute)));
                } catch (NumberFormatException _) {
                    throw unusable("its " + attribute + " '" + holder.get(attribute) + "' is not a number");
                }
            }
        }
        return OptionalDouble.empty();
    }

    private @Nullable String file(List<XmlElement> holders, String kind, String base, String type)
            throws InputException {
        List<XmlElement> files = holders.stream()
                .flatMap(holder -> holder.children(kind).stream())
                .toList();
        if (files.size() > 1) {
            throw unusable("it has " + files.size() + " files of " + kind + ", and only one is supported");
        }
        return files.isEmpty() ? null : source(files.getFirst(), base, type);
    }

    /** As in SSP, a value for which the FMU has no variable is left out. A unit follows its value, in brackets. */
    private Map<String, String> parameters(String path) throws IOException, InputException {
        var values = new LinkedHashMap<String, String>();
        Map<String, Variable> variables = fmu.description().variables();
        for (XmlElement list : xml(path).children("Parameters")) {
            for (XmlElement parameter : list.children("Parameter")) {
                String name = parameter.get("name");
                Variable variable = variables.getOrDefault(name, variables.get(name + "[1]"));
                if (variable == null || parameter.children().isEmpty()) {
                    continue;
                }
                XmlElement typed = parameter.children().getFirst();
                Stream<XmlElement> holders = typed.has("value") ? Stream.of(typed) : typed.children("Value").stream();
                values.put(
                        name,
                        holders.map(holder -> holder.get("value")).collect(Collectors.joining(" "))
                                + (typed.has("unit") && variable.type() == Variable.Type.REAL
                                        ? " [" + typed.get("unit") + "]"
                                        : ""));
            }
        }
        return values;
    }

    /** A source is a URI relative to the file that holds it, but tools also write spaces and backslashes. */
    private String source(XmlElement referrer, String base, String types) throws InputException {
        String written = referrer.get("source");
        if (!referrer.get("type").isEmpty() && !referrer.get("type").matches(types + "(;.*)?")) {
            throw unusable("'" + written + "' is of the type " + referrer.get("type") + ", which is not supported");
        }
        try {
            URI uri = new URI(null, null, "/" + base, null)
                    .resolve(new URI(written.replace('\\', '/').replace(" ", "%20")));
            String path = String.valueOf(uri.getPath()).replaceFirst("^/", "");
            if (uri.isAbsolute() || uri.getAuthority() != null || !zip.paths().contains(path)) {
                throw unusable("'" + written + "' is not in the FMU");
            }
            return path;
        } catch (URISyntaxException _) {
            throw unusable("'" + written + "' is not a URI");
        }
    }

    private XmlElement xml(String path) throws IOException, InputException {
        try {
            return XmlElement.parse(zip.read(path), path);
        } catch (XMLStreamException failure) {
            throw unusable(path + " is broken" + XmlElement.explain(failure));
        }
    }
}
