package org.tspec.fmi.internal;

/** Where an FMI 2.0 FMU keeps its library for an operating system. */
public record Platform(String folder, String extension) {
    public static Platform current() {
        String system = System.getProperty("os.name", "");
        if (system.startsWith("Windows")) {
            return new Platform("win64", ".dll");
        }
        return system.startsWith("Mac") ? new Platform("darwin64", ".dylib") : new Platform("linux64", ".so");
    }

    public String libraryPath(String modelIdentifier) {
        return "binaries/" + folder + "/" + modelIdentifier + extension;
    }
}
