package org.tspec.fmi.ssp;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import javax.xml.stream.XMLStreamException;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.unit.Unit;
import org.tspec.core.unit.UnitDefinition;
import org.tspec.io.archive.XmlElement;

/** A parameter set in a file of its own, outside an archive. */
public final class ParameterFile {
    private static final int MOST_BYTES = 64 << 20;

    private ParameterFile() {}

    /**
     * A scalar, or an element of an array.
     *
     * @param number empty for a text or an item
     * @param place the file and the line, as messages name them
     */
    public record FileParameter(String name, Unit unit, String text, OptionalDouble number, String place) {}

    public static List<FileParameter> read(Path file) throws InputException {
        XmlElement set = parse(file);
        Map<String, UnitDefinition> units = SspXml.units(set);
        var values = new ArrayList<FileParameter>();
        for (XmlElement parameter : set.items("Parameters")) {
            if (parameter.children().isEmpty()) {
                throw SspXml.broken(
                        parameter, "'" + parameter.get("name") + "' has no value", "give it one, or remove it");
            }
            XmlElement typed = parameter.children().getFirst();
            List<String> texts = ParameterValue.texts(parameter);
            List<String> subscripts = ParameterValue.subscripts(parameter).orElse(List.of(""));
            if (texts.size() != subscripts.size()) {
                throw SspXml.broken(
                        typed,
                        "'" + parameter.get("name") + "' is given " + texts.size() + " values, but has "
                                + subscripts.size(),
                        "give an array its sizes with Dimension");
            }
            for (int index = 0; index < texts.size(); index++) {
                values.add(new FileParameter(
                        parameter.get("name") + subscripts.get(index),
                        Unit.named(typed.get("unit")).completedBy(units),
                        texts.get(index),
                        number(typed, texts.get(index)),
                        "'" + file + "', line " + parameter.line()));
            }
        }
        if (values.isEmpty() || !set.name().equals("ParameterSet")) {
            throw SspXml.broken(set, "this is no ParameterSet with parameters", "export the .ssv file again");
        }
        return values;
    }

    private static OptionalDouble number(XmlElement typed, String text) throws InputException {
        return switch (typed.name()) {
            case "String", "Binary" -> OptionalDouble.empty();
            case "Boolean" -> OptionalDouble.of(SspXml.truth(typed, text));
            case "Enumeration" ->
                text.matches("-?\\d+") ? OptionalDouble.of(SspXml.value(typed, text)) : OptionalDouble.empty();
            default -> OptionalDouble.of(SspXml.value(typed, text));
        };
    }

    private static XmlElement parse(Path file) throws InputException {
        try {
            if (Files.size(file) > MOST_BYTES) {
                throw new InputException(
                        "bad-ssp", "'" + file + "' is larger than " + (MOST_BYTES >> 20) + " MiB", "split it");
            }
            return XmlElement.parse(Files.readAllBytes(file), "'" + file + "'");
        } catch (IOException failure) {
            throw new InputException(
                    "missing-file",
                    "'" + file + "' cannot be read: " + Hints.cause(failure),
                    Hints.forMissingFile(file, "check the path"));
        } catch (XMLStreamException failure) {
            throw new InputException(
                    "bad-ssp", "'" + file + "' is not usable XML: " + XmlElement.explain(failure), "export it again");
        }
    }
}
