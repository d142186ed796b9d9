package org.tspec.acceptance.fuzz;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.trace.Grid;
import org.tspec.core.trace.StepSize;
import org.tspec.export.ExportedCampaign;
import org.tspec.fmi.FmuArchive;
import org.tspec.fmi.FmuContents;
import org.tspec.fmi.internal.description.DescriptionReader;
import org.tspec.fmi.reference.ReferenceRuns;
import org.tspec.fmi.ssp.SspReader;
import org.tspec.io.requirement.RequirementDocument;
import org.tspec.io.table.MeasurementLog;
import org.tspec.io.table.RecordedSignal;
import org.tspec.io.table.Table;
import org.tspec.io.table.TimeSeries;
import org.tspec.io.table.TimedTable;
import org.tspec.io.table.ValueTable;
import org.tspec.keras.NetworkData;
import org.tspec.keras.NetworkTask;
import org.tspec.keras.internal.data.TestSet;
import org.tspec.keras.internal.file.SavedModel;
import org.tspec.results.compare.MarginThreshold;
import org.tspec.results.compare.RunComparison;

/** The readers of the product, with samples from a checkout. */
final class Targets {
    private final Path root;
    private final Path own;

    Targets(Path root) {
        this.root = root;
        own = root.resolve("releng/org.tspec.acceptance/src/test/resources/fuzz");
    }

    List<Target> all(Path scratch) throws IOException, InputException {
        Path logs = root.resolve("bundles/org.tspec.io/src/test/resources/logs");
        return List.of(
                new Target(
                        "description",
                        files(own, "fmi.\\.xml"),
                        file -> DescriptionReader.read(Files.readAllBytes(file), "the FMU")),
                new Target("archive", List.of(archive()), Targets::readArchive),
                new Target("ssp", List.of(ssp()), SspReader::read),
                new Target("table", tables(), Targets::readTable),
                new Target("workbook", List.of(new Sample(".xlsx", listed("workbook.txt"))), Targets::readTable),
                new Target("mdf", files(logs, ".*\\.mf4"), Targets::readSignals),
                new Target("mat", files(logs, ".*\\.mat"), Targets::readSignals),
                new Target("parquet", files(logs, ".*\\.parquet"), Targets::readSignals),
                new Target("document", files(own, "requirements\\..*"), RequirementDocument::read),
                arrays(),
                Checkpoints.target(scratch),
                new Target("manifest", files(own, "manifest.json"), ExportedCampaign::read),
                new Target("results", files(own, "results.json"), this::compare));
    }

    private static List<Sample> files(Path folder, String pattern) throws IOException {
        var samples = new ArrayList<Sample>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.sorted().toList()) {
                String name = file.getFileName().toString();
                if (name.matches(pattern)) {
                    samples.add(Sample.ofFile(name.substring(name.lastIndexOf('.')), Sample.read(file)));
                }
            }
        }
        return samples;
    }

    /** Files with a blank line between them, each below a line with its name. */
    private Map<String, String> listed(String name) throws IOException {
        var parts = new TreeMap<String, String>();
        for (String part : Sample.read(own.resolve(name)).split("\n\n")) {
            parts.put(part.substring(0, part.indexOf('\n')), part.substring(part.indexOf('\n') + 1) + "\n");
        }
        return parts;
    }

    private Sample archive() throws IOException {
        Map<String, String> parts = listed("archive.txt");
        parts.put("modelDescription.xml", Sample.read(own.resolve("fmi2.xml")));
        return new Sample(".fmu", parts);
    }

    private static void readArchive(Path file) throws InputException {
        FmuContents contents = FmuContents.read(file);
        contents.platforms();
        contents.hasSources();
        try {
            ReferenceRuns.of(contents);
            FmuArchive.open(file).unpack(Files.createDirectory(file.resolveSibling("unpacked")));
        } catch (IOException failure) {
            throw new InputException("bad-fmu", String.valueOf(failure.getMessage()), "callers word this");
        }
    }

    private Sample ssp() throws IOException {
        Path folder = root.resolve("bundles/org.tspec.cli/src/test/resources/ssp");
        var parts = new TreeMap<String, String>();
        parts.put("SystemStructure.ssd", Sample.read(folder.resolve("SystemStructure.ssd")));
        parts.put("resources/site values.ssv", Sample.read(folder.resolve("values.ssv")));
        for (String name : List.of("Controller.fmu", "Plant.fmu", "Sensor.fmu")) {
            Map<String, String> fmu = Sample.unzip(root.resolve("fmus/target/fmus/" + name));
            fmu.keySet().removeIf(path -> !path.matches("modelDescription.xml|binaries/.*[^/]"));
            fmu.replaceAll((path, contents) -> path.endsWith(".xml") ? contents : "");
            parts.put("resources/" + name, new Sample(".fmu", fmu).intact());
        }
        return new Sample(".ssp", parts);
    }

    private List<Sample> tables() throws IOException {
        return listed("tables.txt").values().stream()
                .map(text -> Sample.ofFile(".csv", text))
                .toList();
    }

    /** In each way that some job reads a table. It is refused if it suits none. */
    private static void readTable(Path file) throws InputException, IOException {
        List<Target.Reader> ways =
                List.of(Targets::readSignals, Targets::readObservations, Targets::readMatrix, ValueTable::readList);
        var refusals = new ArrayList<InputException>();
        for (Target.Reader way : ways) {
            try {
                way.read(file);
            } catch (InputException refusal) {
                refusals.add(refusal);
            }
        }
        if (refusals.size() == ways.size()) {
            throw refusals.getFirst();
        }
    }

    private static void readSignals(Path file) throws InputException {
        TimedTable table = TimedTable.of(Table.read(file));
        var grid = new Grid(StepSize.ofNanos(100_000_000), 20);
        for (int column : table.signalColumns().reversed().stream().limit(20).toList()) {
            if (table.table().refusal(column).isEmpty()) {
                RecordedSignal signal = table.signal(column);
                signal.sampleWithGaps(TimeSeries.Between.LINEAR, grid, signal.bridgedNanos());
            }
        }
    }

    private static void readObservations(Path file) throws InputException {
        MeasurementLog logged = MeasurementLog.of(Table.read(file), null);
        MeasurementLog.inOrder(logged.times(null));
        for (String name : logged.names()) {
            logged.values(name);
        }
    }

    private static void readMatrix(Path file) throws InputException {
        Table table = Table.readMatrix(file);
        table.arrays(table.headings().size() - 1, 1);
    }

    /** Arrays of each type and order, as the inputs and the labels of a network that they fit. */
    private Target arrays() throws IOException, InputException {
        Path fixtures = root.resolve("bundles/org.tspec.keras/src/test/resources");
        SavedModel model = SavedModel.read(fixtures.resolve("keras/k3_dense.keras"));
        int inputs = model.input().orElseThrow().size();
        Path labels = fixtures.resolve("keras/k3_dense_y.npy");
        String shape = Sample.read(labels).replaceFirst("(?s).*'shape': \\((\\d+),.*", "($1, " + inputs + ")");
        var samples = new ArrayList<>(files(fixtures.resolve("keras"), "k3_dense_x.npy"));
        for (String type : List.of("|b1", ">i2", "<u8", "<f2")) {
            String header = "{'descr': '" + type + "', 'fortran_order': True, 'shape': " + shape + ", }\n";
            samples.add(Sample.ofFile(
                    ".npy",
                    "\u0093NUMPY\2\0" + (char) header.length() + "\0\0\0" + header
                            + "\1".repeat(2 * samples.getFirst().intact().length())));
        }
        return new Target("npy", samples, file -> {
            try {
                TestSet.open(
                        model,
                        new NetworkData(labels.resolveSibling("k3_dense_x.npy"), file, null),
                        new NetworkTask.Regression(1));
            } catch (InputException _) {
                // Few of them fit as labels.
            }
            TestSet.open(model, new NetworkData(file, labels, null), new NetworkTask.Regression(1));
        });
    }

    private void compare(Path file) throws InputException {
        var threshold = new MarginThreshold(5, true);
        RunComparison.of(own.resolve("results.json"), file, threshold).toJson();
        RunComparison.of(file, own.resolve("results.json"), threshold).toJson();
    }
}
