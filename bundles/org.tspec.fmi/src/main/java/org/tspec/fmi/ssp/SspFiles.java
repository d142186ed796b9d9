package org.tspec.fmi.ssp;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import javax.xml.stream.XMLStreamException;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;
import org.tspec.core.diagnostic.Diagnostic;
import org.tspec.core.diagnostic.Hints;
import org.tspec.core.diagnostic.InputException;
import org.tspec.core.trace.TempFolder;
import org.tspec.fmi.FmuArchive;
import org.tspec.fmi.InterfaceType;
import org.tspec.io.archive.XmlElement;
import org.tspec.io.archive.ZipArchive;
import org.tspec.io.scratch.ScratchFolder;

/** The files of an SSP archive, unpacked. Nothing outside the archive is ever read. */
final class SspFiles {
    static final String STRUCTURE_ROOT = "SystemStructureDescription";

    private static final String STRUCTURE = "SystemStructure.ssd";
    private static final String FMU = "application/x-fmu-sharedlibrary";
    private static final long MOST_XML_BYTES = 64 << 20;

    /** An editor checks a spec again and again, so each version of an archive is unpacked once. */
    private static final Map<Version, Path> UNPACKED = new HashMap<>();

    private static @Nullable ScratchFolder scratch;

    private record Version(Path file, FileTime modified, long size) {}

    private final Path archive;

    /** How messages name the archive. */
    private final String name;

    private final Path folder;
    private final Set<String> paths;
    private final Map<List<String>, XmlElement> parsed = new HashMap<>();

    SspFiles(Path file) throws InputException {
        this(file, "'" + file + "'");
    }

    private SspFiles(Path file, String name) throws InputException {
        archive = file;
        this.name = name;
        if (!Files.exists(file)) {
            throw new InputException(
                    "missing-file",
                    "the SSP archive " + name + " does not exist",
                    Hints.forMissingFile(file, "paths are relative to the file that holds them"));
        }
        String zipIt = "zip " + STRUCTURE + " and the resources folder beside it, not the folder that holds them";
        try (var zip = ZipArchive.unpackable(file)) {
            if (!zip.paths().contains(STRUCTURE)) {
                throw new InputException("bad-ssp", name + " has no " + STRUCTURE + " at its top level", zipIt);
            }
            paths = zip.paths();
            folder = unpack(file, zip);
        } catch (ZipException failure) {
            throw new InputException("bad-ssp", name + " is not a usable zip archive: " + failure.getMessage(), zipIt);
        } catch (IOException failure) {
            throw unreadable(file, failure);
        }
    }

    private static InputException unreadable(Path file, IOException failure) {
        return new InputException(
                "bad-ssp",
                "cannot unpack '" + file + "': " + Hints.cause(failure),
                "check the file, and that the folder for temporary files has room");
    }

    private static synchronized Path unpack(Path file, ZipArchive zip) throws IOException {
        var version = new Version(file.toRealPath(), Files.getLastModifiedTime(file), Files.size(file));
        Path folder = UNPACKED.get(version);
        if (folder == null) {
            if (scratch == null) {
                ScratchFolder created = new ScratchFolder(TempFolder.path(), "tspec-ssp-");
                Runtime.getRuntime().addShutdownHook(new Thread(() -> delete(created)));
                scratch = created;
            }
            folder = Files.createTempDirectory(scratch.path(), "ssp");
            zip.unpack(folder);
            UNPACKED.put(version, folder);
        }
        return folder;
    }

    private static void delete(ScratchFolder folder) {
        try {
            folder.close();
        } catch (IOException _) {
            // The process is ending, and there is nobody left to tell.
        }
    }

    /** An archive inside this one. */
    SspFiles nested(String path) throws InputException {
        return new SspFiles(folder.resolve(path), path + " in " + name);
    }

    /** The path of a system structure, by its file or by the name in it. An empty variant means the default. */
    String structure(String variant) throws InputException {
        if (variant.isEmpty()) {
            return STRUCTURE;
        }
        List<String> files =
                paths.stream().filter(path -> path.matches("[^/]+\\.ssd")).toList();
        for (String file : files) {
            if (file.equals(variant) || file.equals(variant + ".ssd")) {
                return file;
            }
        }
        var named = new ArrayList<String>();
        for (String file : files) {
            if (xml(file, STRUCTURE_ROOT).get("name").equals(variant)) {
                named.add(file);
            }
        }
        if (named.size() != 1) {
            throw new InputException(
                    "bad-ssp",
                    name + " has " + (named.isEmpty() ? "no" : "more than one") + " variant '" + variant + "'",
                    "name one of its files: " + Hints.list(named.isEmpty() ? files : named));
        }
        return named.getFirst();
    }

    /** The root element of a file; the same for all that ask for that file. */
    XmlElement xml(String path, String rootKind) throws InputException {
        XmlElement root = parsed.get(List.of(path, rootKind));
        if (root == null) {
            root = parse(path, rootKind);
            parsed.put(List.of(path, rootKind), root);
        }
        return root;
    }

    private XmlElement parse(String path, String rootKind) throws InputException {
        String place = path + " in " + name;
        try {
            if (Files.size(folder.resolve(path)) > MOST_XML_BYTES) {
                throw new InputException(
                        "bad-ssp", place + " is larger than " + (MOST_XML_BYTES >> 20) + " MiB", "split it");
            }
            var root = XmlElement.parse(Files.readAllBytes(folder.resolve(path)), place);
            if (!root.name().equals(rootKind)) {
                throw SspXml.broken(
                        root, "this is a " + root.name() + ", not a " + rootKind, "export the archive again");
            }
            return root;
        } catch (XMLStreamException failure) {
            throw new InputException(
                    "bad-ssp", place + " is broken" + XmlElement.explain(failure), "export the archive again");
        } catch (IOException failure) {
            throw unreadable(archive, failure);
        }
    }

    FmuArchive fmu(String base, XmlElement component) throws InputException {
        String type = component.get("type");
        if (!type.isEmpty() && !type.equals(FMU)) {
            throw SspXml.unsupported(component, "a component of the type " + type, "use an FMU, an SSD or an SSP");
        }
        if (component.get("source").isEmpty()) {
            throw SspXml.unsupported(
                    component, "a component without a source", "give '" + component.get("name") + "' an FMU");
        }
        String path = source(base, component);
        Path file = folder.resolve(path);
        Optional<InterfaceType> wanted = Stream.of(InterfaceType.values())
                .filter(each -> each.xmlName().equals(component.get("implementation")))
                .findAny();
        try {
            return FmuArchive.open(file, wanted.orElse(null));
        } catch (InputException failure) {
            Diagnostic cause = failure.diagnostic();
            throw new InputException(
                    cause.code(), component.locate(cause.message().replace(file.toString(), path)), cause.hint());
        }
    }

    /** A source is a relative URI, but tools also write plain paths with spaces and backslashes. */
    String source(String base, XmlElement referrer) throws InputException {
        if (referrer.get("sourceBase").equals("component")) {
            throw SspXml.unsupported(
                    referrer, "sourceBase=\"component\"", "move the file to the archive's resources folder");
        }
        String written = referrer.get("source").replace('\\', '/');
        String path = FilenameUtils.normalize(base + written.replace("\0", ""), true);
        if (path == null || written.matches("(?s)/.*|[A-Za-z][\\w+.-]*:.*")) {
            throw SspXml.unsupported(
                    referrer,
                    "the source '" + written + "', which leads outside the archive,",
                    "put the file into its resources folder");
        }
        try {
            path = paths.contains(path) ? path : new URI(path.replace(" ", "%20")).getSchemeSpecificPart();
        } catch (URISyntaxException _) {
            // Not a URI, so it is reported as it was written.
        }
        if (!paths.contains(path)) {
            throw SspXml.broken(referrer, "the archive has no file '" + path + "'", Hints.forUnknown(path, paths, ""));
        }
        return path;
    }
}
