package org.tspec.fmi.internal;

import java.util.List;
import java.util.stream.Stream;

/** Where FMUs keep their libraries for an operating system and a processor, by the names of FMI 3. */
public record Platform(String architecture, String system) {
    public static Platform current() {
        String system = System.getProperty("os.name", "");
        return new Platform(
                System.getProperty("os.arch", "").replace("amd64", "x86_64"),
                system.startsWith("Windows") ? "windows" : system.startsWith("Mac") ? "darwin" : "linux");
    }

    public boolean isWindows() {
        return system.equals("windows");
    }

    /** The folder under binaries/ that a version of FMI prescribes. */
    public String folder(int version) {
        return version == 3 ? architecture + "-" + system : system.replace("windows", "win") + "64";
    }

    /** The prescribed place first. Some exporters use the folder of another version. */
    public List<String> libraryPaths(int version, String modelIdentifier) {
        String extension = switch (system) {
            case "windows" -> ".dll";
            case "darwin" -> ".dylib";
            default -> ".so";
        };
        return Stream.of(folder(version), folder(version == 3 ? 2 : 3))
                .map(folder -> "binaries/" + folder + "/" + modelIdentifier + extension)
                .toList();
    }
}
